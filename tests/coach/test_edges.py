"""Moves between levels, and a skill that has only been watched."""

import pytest

from tests.coach.test_standing import finish
from tests.support.learners import right
from tutor.store.rating import is_solid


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


def test_a_skill_that_has_only_been_watched_is_not_solid(session):
    session.fixed_level = "example"
    session.practise("forward.relu", seed=1)
    assert not is_solid(finish(session))
