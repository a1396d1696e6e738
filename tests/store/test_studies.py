"""Lessons, the welcome's answers and the placement, through merges, rescues and resets."""

import pytest

from tests.support.folders import send
from tutor.store.events import (
    GoalChosen,
    LessonLeft,
    MinutesChosen,
    PageTurned,
    PlacementAnswered,
    PlacementBegan,
    SkillReset,
    Welcomed,
)
from tutor.store.folder import Store
from tutor.store.records import Goal, LessonRecord, PlacementRecord

PLACED = {"forward": "forward.relu"}


@pytest.fixture
def store(session):
    session.store.record(
        GoalChosen(Goal.COURSE),
        MinutesChosen(30),
        Welcomed(),
        PlacementBegan(7),
        PlacementAnswered(7, "forward", "forward.relu", right=True),
        PlacementAnswered(7, "losses", "losses.delta", right=False),
        PageTurned("perceptron", "c", 3, 9, done="b"),
        LessonLeft(60, cure_for="ascent"),
    )
    return session.store


@pytest.fixture
def away(tmp_path, clock):
    clock.advance(minutes=1)
    store = Store(tmp_path / "away", clock)
    store.record(PlacementBegan(8), PlacementAnswered(8, "descent", "descent.function", right=True))
    store.record(PageTurned("perceptron", "b", 2, 9, done="a"), PageTurned("softmax", finished=True))
    return store


def lose_the_journal(store):
    """So that its progress is rescued as a balance."""
    store.close()
    for path in store.journal.paths:
        path.unlink()
    assert [type(event).__name__ for event in Store(store.folder).events()] == ["Balance"]


@pytest.mark.parametrize("as_a_balance", [False, True])
def test_all_of_it_reaches_another_machine(store, tmp_path, as_a_balance):
    if as_a_balance:
        lose_the_journal(store)
    send(store.folder, tmp_path / "new")
    progress = Store(tmp_path / "new").progress()
    assert (progress.goal, progress.round_minutes, progress.welcomed) == ("course", 30, True)
    assert (progress.placed, progress.placement) == (PLACED, PlacementRecord(7, {"forward": True, "losses": False}))
    assert (progress.lessons, progress.cures_shown) == ({"perceptron": LessonRecord("c", 3, 9, ["b"])}, {"ascent"})
    assert (progress.skills, progress.mistakes) == ({}, {})


@pytest.mark.parametrize("as_balances", [False, True])
def test_two_machines_keep_what_either_has_proved_or_finished(store, away, as_balances):
    for each in (store, away) if as_balances else ():
        lose_the_journal(each)
    send(store.folder, away.folder)
    send(away.folder, store.folder)
    progress = Store(store.folder).progress()
    assert progress == Store(away.folder).progress()
    assert (progress.placed, progress.round_minutes) == (PLACED | {"descent": "descent.function"}, 30)
    assert (sorted(progress.lessons["perceptron"].done), progress.lessons["softmax"].finished) == (["a", "b"], True)


def test_a_second_go_at_a_question_in_another_terminal_proves_nothing(store):
    store.record(PlacementAnswered(7, "losses", "losses.delta", right=True))
    assert store.progress().placed == PLACED


@pytest.mark.parametrize("as_a_balance", [False, True])
def test_a_reset_of_everything_keeps_only_the_settings(store, as_a_balance):
    if as_a_balance:
        lose_the_journal(store)
    Store(store.folder).reset_all()
    progress = Store(store.folder).progress()
    assert (progress.goal, progress.round_minutes) == ("course", 30)
    assert not any((progress.welcomed, progress.placed, progress.placement, progress.lessons, progress.cures_shown))


@pytest.mark.parametrize(("skill", "placed"), [("forward.relu", {}), ("forward.batch", PLACED)])
def test_a_reset_of_a_skill_takes_back_only_what_that_skill_proved(store, skill, placed):
    store.record(SkillReset(skill))
    assert (store.progress().placed, store.progress().lessons["perceptron"].page) == (placed, "c")
