"""How a skill moves between the levels of help."""

import pytest

from tests.coach.drilling import finish
from tests.support.learners import right


@pytest.mark.parametrize(("help", "moved_to"), [({}, "layers"), ({"hinted": 1}, None), ({"missed": 99}, "example")])
def test_a_level_is_announced_only_when_it_changes(session, help, moved_to):
    session.practise("forward.relu", seed=1)
    finish(session, **help)
    assert session.moved_to == moved_to


def test_having_every_step_shown_after_a_miss_moves_a_skill_down(session):
    session.practise("parameters.width", seed=1)
    while step := session.drill.step:
        session.submit("98765")
        for _ in range(4):
            session.hint()
        session.submit(right(session.drill.sheet, step))
    tally = session.drill.tally()
    assert (tally.misses, tally.shown) == (3, 3)
    assert session.store.progress().skills["parameters.width"].level == "example"


def test_help_fades_with_success_and_returns_with_misses(session):
    session.practise("forward.relu", seed=1)
    played = []
    for missed in (0, 0, 0, 1, 99, 99, 0):
        played.append(session.drill.level)
        finish(session, missed=missed)
        session.next()
    assert [*played, session.drill.level] == [
        "steps",
        "layers",
        "answer",
        "answer",
        "layers",
        "steps",
        "example",
        "steps",
    ]


def test_passing_through_the_example_level_gives_no_clue(session):
    session.practise("separability.points", 3)
    session.drill.set_level("example")
    assert session.drill.step.clues
    assert [rung for rung, _ in session.drill.hints()] == ["idea"]
