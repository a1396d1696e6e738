"""The same events give the same progress, in whatever order they arrive and however often."""

from datetime import date

from tests.store.recording import seconds_in, study
from tutor.store import fold
from tutor.store.drills import Attempt, Posed, Work
from tutor.store.events import AllReset, Balance, Began, LessonLeft, Moved, RoundEnded, ThemeChosen
from tutor.store.records import Progress


def test_events_with_one_stamp_are_put_in_order_by_their_terminals():
    events = [ThemeChosen("light", stamp=5, by="a"), ThemeChosen("dark", stamp=5, by="b")]
    assert fold.rebuild(events).theme == fold.rebuild(reversed(events)).theme == "dark"


def test_only_a_rebuild_can_place_an_event_that_is_no_later_than_the_last():
    progress = fold.rebuild([study(1, stamp=5, by="b")])
    assert [fold.advance(progress, [study(2, stamp=stamp, by="a")]) for stamp in (4, 5, 6)] == [False, False, True]
    assert seconds_in(progress) == 3


def test_a_reset_forgets_the_last_event_that_it_saw_and_keeps_the_next():
    events = [study(1, stamp=5, by="a"), study(2, stamp=6, by="a"), AllReset({"a": 5}, stamp=7, by="b")]
    assert seconds_in(fold.rebuild(events)) == 2


def test_a_second_beginning_of_a_run_does_not_erase_its_answers():
    posed = Posed("key", "forward.relu", {})
    answered = Moved("run", "forward.relu", Work(attempts={"z": Attempt("1")}), stamp=2, by="a")
    events = [Began("run", posed, Work(), stamp=1, by="a"), answered, Began("run", posed, Work(), stamp=3, by="b")]
    assert fold.rebuild(events).unfinished["run"].work.passed == 1


def test_a_round_that_two_terminals_end_counts_once():
    events = [LessonLeft(60, stamp=1, by="a"), RoundEnded(stamp=2, by="a"), RoundEnded(stamp=3, by="b")]
    assert fold.rebuild(events).reviews[date.min].rounds == 1


def test_a_balance_keeps_a_choice_to_stay_within_gate():
    events = [
        Balance(Progress(beyond_gate=wanted), stamp=stamp, by="a")
        for stamp, wanted in enumerate([True, False, None], 1)
    ]
    assert fold.rebuild(events).beyond_gate is False
