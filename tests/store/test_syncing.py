"""A power cut keeps only what was synced, so every write to the journal must be synced before the store goes on."""

import os
import shutil
from pathlib import Path

import pytest

from tests.store.recording import study
from tutor.store.folder import Store


@pytest.fixture
def syncs(home, monkeypatch):
    """Each sync, as the inode of the file and the bytes that the system had been given for it."""
    found = []

    def fsync(descriptor):
        inode = os.fstat(descriptor).st_ino
        (path,) = (path for path in home.iterdir() if path.stat().st_ino == inode)
        found.append((inode, path.read_bytes()))

    monkeypatch.setattr("os.fsync", fsync)
    return found


def as_it_is(path):
    return path.stat().st_ino, path.read_bytes()


def test_an_event_is_synced_to_both_files(store, syncs):
    store.record(study(4))
    assert syncs == [as_it_is(path) for path in store.journal.paths]


@pytest.mark.parametrize("damage", [lambda data: data[:-20], lambda data: data[:-20] + b"?" + data[-19:] + b"?\n"])
def test_a_repair_is_synced(store, home, syncs, damage):
    copy = home / "journal.copy"
    copy.write_bytes(damage(copy.read_bytes()))
    Store(home).progress()
    assert as_it_is(copy) in syncs


def test_both_new_headers_are_synced_before_any_new_line(home, syncs):
    shutil.copytree(Path(__file__).with_name("format-2"), home)
    raised = (home / "journal.jsonl").read_bytes().replace(b'"version":2', b'"version":4', 1)
    Store(home).record(study(1))
    assert [data for _, data in syncs[:2]] == [raised, raised]
