"""When the snapshot is written, and when it is trusted."""

import io
import json

import pytest

from tests.store.recording import saved_seconds, study
from tests.support.folders import from_the_journal, lock_held
from tutor.store import folder, journal, snapshot, transfer
from tutor.store.folder import Store
from tutor.store.records import Progress


def covers_the_journal(store):
    return snapshot.decode((store.folder / snapshot.NAME).read_bytes()).place == store.journal.end()


def test_it_is_written_as_the_app_ends(store):
    assert not covers_the_journal(store)
    store.close()
    assert covers_the_journal(store)


def test_it_is_written_once_enough_events_have_followed_it(store):
    store.record(*(study(1) for _ in range(200)))
    assert covers_the_journal(store)


@pytest.mark.parametrize(("change", "seconds"), [({}, 0), ({"made_by": "0.0.1"}, 3), ({"version": 3}, 3)])
def test_it_is_trusted_only_if_this_release_made_it(store, home, change, seconds):
    path = home / snapshot.NAME
    snapshot.write(path, Progress(), store.journal.end())  # so a total of 0 shows that it was trusted
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change, separators=(",", ":")))
    assert saved_seconds(home) == seconds


def test_one_that_names_no_place_is_damaged(store, home):
    snapshot.write(home / snapshot.NAME, store.progress(), journal.Place())
    assert (saved_seconds(home), (home / "progress.json.damaged-1").exists()) == (3, True)


def test_one_from_another_folder_is_not_taken_for_this_journals(store, home, tmp_path, clock):
    other = Store(tmp_path / "other", clock)
    other.record(study(4))
    other.record(study(5))
    other.close()
    (home / snapshot.NAME).write_bytes((other.folder / snapshot.NAME).read_bytes())
    assert saved_seconds(home) == 3 + 9  # what it holds is rescued, and the journal's own events still count


@pytest.fixture
def closing_beside(store, home, clock, monkeypatch):
    """Has a terminal with 8 unsaved seconds close, without the lock, just before the named function next runs."""
    monkeypatch.setattr(folder, "_A_MOMENT", 0)
    monkeypatch.setattr(folder, "LONG_WAIT", 0)
    closing = Store(home, clock)
    with lock_held(home):
        closing.record(study(8))

    def interrupt(owner, name):
        function = getattr(owner, name)

        def interrupted(*args):
            monkeypatch.setattr(owner, name, function)
            assert closing.close() == ""
            return function(*args)

        monkeypatch.setattr(owner, name, interrupted)

    return interrupt


@pytest.mark.parametrize("before", ["is_even", "append", "end"])
def test_it_does_not_hide_what_was_appended_while_a_save_was_stuck(store, home, closing_beside, monkeypatch, before):
    monkeypatch.setattr(folder, "_LONGEST_TAIL", 0)
    closing_beside(journal.Journal, before)
    store.record(study(4))
    assert saved_seconds(home) == 15
    assert store.progress() == from_the_journal(home)


def test_it_does_not_hide_what_was_appended_during_a_long_import(store, home, tmp_path, clock, closing_beside):
    away = Store(tmp_path / "away", clock)
    away.record(study(4))
    incoming = transfer.read_export(io.BytesIO(transfer.export(away)))
    closing_beside(journal.Journal, "append")
    transfer.merge(store, incoming)
    assert saved_seconds(home) == 15
