"""Simulated learners, each sitting a review a day on an injected clock."""

from itertools import pairwise
from random import Random

import pytest

from tests.support.sheets import SKILLS
from tutor.engine.answers import Choice, Witness
from tutor.engine.diagnosis import Suspect, exposes
from tutor.engine.rework import Rework
from tutor.engine.working import Working
from tutor.practice.coach import standing
from tutor.practice.coach.review import MOST_PROBLEMS, Review, ready_skills, record_puzzle
from tutor.topics import PAST_PAPERS, skill_ids


@pytest.fixture(autouse=True)
def no_syncing(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)  # thousands of saves


def right(sheet, step):
    return Working(sheet).text(step, sheet.value(step))


class Expert:
    seconds = 75

    def work(self, session):
        while session.drill.level != "answer":
            session.next_level()
        while step := session.drill.step:
            session.submit(right(session.drill.sheet, step))


class Guesser:
    """Guesses once at everything, at the answer level where luck could count, and then gives the problem up."""

    seconds, rng = 20, Random(1)

    def work(self, session):
        while session.drill.level != "answer":
            session.next_level()
        while (step := session.drill.step) and not session.drill.tally().misses:
            if isinstance(step.answer, Choice):
                count = self.rng.choice([1, 2, 2, 3]) if step.answer.many else 1
                session.submit("".join(self.rng.sample(step.answer.letters, count)))
            elif isinstance(step.answer, Witness):
                session.submit(self.rng.choice(["impossible", "1, 1, -1.5", "1, 1, -0.5"]))
            else:
                session.submit(self.rng.choice(["0", "1", "-1", "2", "0.500"]) if step.answer.numeric else "2, 3")


class Misled:
    """Makes one mistake wherever it applies, and gets through at the second try."""

    seconds = 75

    def __init__(self, mistake):
        self.mistake = mistake

    def work(self, session):
        drill = session.drill
        sheet = drill.sheet
        made = [(step, each) for step in sheet.covered for each in step.mistakes if each.id == self.mistake]
        while step := drill.step:
            if drill.level == "example":
                session.go_on()
                continue
            rework = Rework(sheet, {id: value for id, value in drill.earned.numbers.items() if id in sheet.steps})
            value = (Suspect(made).applied_to(rework) if made else rework).outcome(step)
            again = drill.attempt.misses or drill.marked or value is None or isinstance(step.answer, Choice)
            session.submit(right(sheet, step) if again else Working(sheet).text(step, value))


def sit(session, clock, learner):
    review, met = Review(session), []
    review.start()
    while not review.over:
        clock.advance(seconds=learner.seconds)
        met.append(review.puzzle.problem if review.puzzle else session.drill.problem)
        if puzzle := review.puzzle:
            puzzle.point(puzzle.wrong_line)
            puzzle.correct(right(puzzle.sheet, puzzle.step))
            record_puzzle(session, puzzle)
        else:
            learner.work(session)
        review.advance()
    assert all(pick.why for pick in review.picks)
    assert all(one.skill != next.skill for one, next in pairwise(met))
    clock.advance(days=1)
    return met


def ready(session):
    return ready_skills(session.store.progress())


def test_an_expert_is_soon_ready_in_the_starred_skills_and_then_in_all(session, clock):
    met = sit(session, clock, Expert())
    assert ready(session) == set()  # one day proves nothing
    met += sit(session, clock, Expert())
    assert ready(session) >= set(skill_ids(PAST_PAPERS))
    while ready(session) != set(SKILLS):
        met += sit(session, clock, Expert())
        assert len(met) <= 3 * len(SKILLS) + MOST_PROBLEMS
    print(len(met), "problems")
    assert len(met) <= 3 * len(SKILLS)


def test_a_guesser_is_never_ready(session, clock):
    for _ in range(35):
        sit(session, clock, Guesser())
        assert ready(session) == set()


@pytest.mark.parametrize("mistake", ["dead-unit-passes", "ascent", "biases-forgotten", "half-confused"])
def test_a_fixed_misconception_tops_the_notebook_and_draws_problems_that_expose_it(session, clock, mistake):
    for _ in range(4):
        sit(session, clock, Misled(mistake))
    top, record = session.store.progress().commonest_mistakes()[0]
    assert (top, standing.is_live(record)) == (mistake, True)
    met = [problem for _ in range(3) for problem in sit(session, clock, Misled(mistake))]
    uniform = [exposes(skill.draw(seed)[1], mistake) for skill in SKILLS.values() for seed in range(4)]
    assert sum(exposes(problem.sheet, mistake) for problem in met) / len(met) >= 2 * sum(uniform) / len(uniform)
    for _ in range(2):  # and once it is understood, it clears in two days
        assert standing.is_live(session.store.progress().mistakes[mistake])
        sit(session, clock, Expert())
    assert not standing.is_live(session.store.progress().mistakes[mistake])


def test_after_a_month_away_a_sitting_is_of_ordinary_length(session, clock):
    lengths = [len(sit(session, clock, Expert())) for _ in range(5)]
    clock.advance(days=30)
    assert len(sit(session, clock, Expert())) == lengths[0] == MOST_PROBLEMS


def test_a_slow_sitting_ends_at_twenty_minutes(session, clock):
    learner = Expert()
    learner.seconds = 240
    assert len(sit(session, clock, learner)) == 5
