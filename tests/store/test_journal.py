"""The journal's two files: torn lines, damage, and the events that are read from them."""

import pytest

from tests.store.recording import saved_seconds, seconds_in, study
from tests.support.folders import disk_full, journal_lines
from tutor.store import journal
from tutor.store.events import Balance
from tutor.store.folder import Store

LATER = 1_900_000_000_000  # a stamp


def line(seconds, stamp=LATER):
    return journal.encode([study(seconds, stamp=stamp, by="other")])


def add_to(paths, data):
    for path in paths:
        path.write_bytes(path.read_bytes() + data)


@pytest.mark.parametrize("cut", [1, 20])
def test_a_torn_last_line_is_not_counted_and_does_not_spoil_the_next(store, home, cut):
    add_to(store.journal.paths, line(100)[:-cut])
    assert saved_seconds(home) == 3
    store.record(study(4))
    assert ([each["seconds"] for each in journal_lines(home)[1:]], store.notice) == ([1, 2, 4], "")


def test_a_line_that_is_damaged_in_both_files_is_set_aside_and_mentioned(store, home):
    add_to(store.journal.paths, b"\0\0\0\n" + line(4))
    later = Store(home)
    assert (seconds_in(later.progress()), "repaired" in later.notice) == (7, True)
    assert len(journal_lines(home)) == 4


def test_files_that_end_with_different_events_both_get_all_of_them(store, home):
    original, copy = store.journal.paths
    add_to([original], line(4))
    add_to([copy], line(8, LATER + 1))
    assert saved_seconds(home) == 15
    assert (original.read_bytes(), len(journal_lines(home))) == (copy.read_bytes(), 5)


def test_a_damaged_file_is_not_completed_as_if_it_were_only_behind(store, home):
    store.close()
    original, copy = store.journal.paths
    whole = original.read_bytes()
    copy.write_bytes(whole[:40] + b"\0" + whole[41:-10])
    assert saved_seconds(home) == 3
    assert copy.read_bytes() == whole


def test_an_open_app_notices_a_journal_that_was_replaced_by_one_of_the_same_size(store, home):
    for path in store.journal.paths:
        (home / "new").write_bytes(path.read_bytes().replace(b'"seconds":2', b'"seconds":8'))
        (home / "new").replace(path)
    assert seconds_in(store.progress()) == 9


def test_a_long_journal_is_read_in_pieces_without_losing_a_line(store, home, monkeypatch):
    monkeypatch.setattr(journal, "_PIECE", 150)
    store.record(*(study(10) for _ in range(5)))
    (home / "progress.json").unlink()
    assert saved_seconds(home) == 53


def test_events_are_listed_once_each_and_in_order_with_those_that_are_not_yet_saved(store):
    add_to(store.journal.paths, line(8, stamp=5) * 2)
    with disk_full():
        store.record(study(4))
        assert [event.seconds for event in store.events()] == [8, 1, 2, 4]


def test_an_unsaved_event_still_counts_after_another_terminal_has_saved(store, home, clock):
    clock.advance(seconds=1)
    with disk_full():
        store.record(study(4))
    clock.advance(seconds=1)
    Store(home, clock).record(study(8))
    assert seconds_in(store.progress()) == 15


def test_a_save_catches_up_with_what_another_terminal_has_saved_meanwhile(store, home, clock):
    Store(home, clock).record(study(4))
    store.close()
    assert b'"seconds":7' in (home / "progress.json").read_bytes()


def test_a_lost_journal_is_rescued_only_once_however_many_terminals_notice(store, home, clock):
    other = Store(home, clock)
    other.progress()
    for path in store.journal.paths:
        path.unlink()
    with disk_full():
        rescues = [each.events() for each in (store, other)]
    assert rescues[0] == rescues[1]
    store.save()
    before = (home / "journal.jsonl").read_bytes()
    (home / "progress.json").unlink()
    other.save()
    assert (home / "journal.jsonl").read_bytes() == before
    assert ([type(event) for event in other.events()], saved_seconds(home)) == ([Balance], 3)
