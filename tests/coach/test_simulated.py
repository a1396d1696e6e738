"""Simulated learners, each sitting a review a day on an injected clock."""

import pytest

from tests.support.learners import Expert, Guesser, Misled, prove_topics, sit
from tests.support.sheets import SKILLS
from tutor.engine.suspects import exposes
from tutor.practice.coach.review import ready_skills
from tutor.store.rating import is_live
from tutor.topics import PAST_PAPERS, gate_skill_ids, skill_ids


@pytest.fixture
def session(session):
    """The lessons are behind these learners. `test_course.py` follows a newcomer."""
    return prove_topics(session)


def ready(session):
    return ready_skills(session.store.progress(), session.today)


def test_an_expert_is_soon_ready_in_the_starred_skills_and_then_in_all(session, clock):
    met = sit(session, clock, Expert())
    assert ready(session) == set()  # one day proves nothing
    met += sit(session, clock, Expert())
    assert ready(session) >= set(skill_ids(PAST_PAPERS))
    while ready(session) != set(gate_skill_ids()):
        met += sit(session, clock, Expert())
        assert len(met) <= 3 * len(gate_skill_ids()) + 14
    assert len(met) <= 3 * len(gate_skill_ids())


def test_a_guesser_is_never_ready(session, clock):
    for _ in range(20):
        sit(session, clock, Guesser())
        assert ready(session) == set()


@pytest.fixture(scope="module")
def sheets_of_every_skill():
    return [skill.draw(seed)[1] for skill in SKILLS.values() for seed in range(4)]


@pytest.mark.parametrize("mistake", ["dead-unit-passes", "biases-forgotten"])
def test_a_fixed_misconception_tops_the_notebook_and_draws_problems_that_expose_it(
    session, clock, sheets_of_every_skill, mistake
):
    for _ in range(4):
        sit(session, clock, Misled(mistake))
    top, record = session.store.progress().commonest_mistakes()[0]
    assert (top, is_live(record, session.today)) == (mistake, True)
    met = [problem for _ in range(3) for problem in sit(session, clock, Misled(mistake))]
    uniform = [exposes(sheet, mistake) for sheet in sheets_of_every_skill]
    assert sum(exposes(problem.sheet, mistake) for problem in met) / len(met) >= 2 * sum(uniform) / len(uniform)
    for _ in range(2):  # and once it is understood, it clears in two days
        assert is_live(session.store.progress().mistakes[mistake], session.today)
        sit(session, clock, Expert())
    assert not is_live(session.store.progress().mistakes[mistake], session.today)


def test_after_a_month_away_a_sitting_is_of_ordinary_length(session, clock):
    lengths = [len(sit(session, clock, Expert())) for _ in range(5)]
    clock.advance(days=30)
    assert len(sit(session, clock, Expert())) == lengths[0] == 16


def test_a_slow_sitting_ends_at_twenty_minutes(session, clock):
    learner = Expert()
    learner.seconds = 240
    assert len(sit(session, clock, learner)) == 5
