"""The order in which a review sets lessons, examples and skills."""

from graphlib import TopologicalSorter
from itertools import pairwise
from random import Random
from unittest.mock import patch

import pytest

from tests.support.clock import Clock
from tests.support.folders import solve
from tests.support.learners import GATE_TOPICS, Follower, Misled, minutes_of_rounds, prove_topics, sit
from tutor import texts
from tutor.practice.coach import course
from tutor.practice.coach.choosing import LessonPick, choose
from tutor.practice.coach.review import Review
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.practice.lessons.index import PageLink
from tutor.practice.session import Session
from tutor.practice.skills import is_concept_skill, topic_id
from tutor.store.events import GoalChosen, MinutesChosen, PageTurned
from tutor.store.folder import Store
from tutor.store.rating import rate
from tutor.store.records import Goal, Progress
from tutor.topics import PAST_PAPERS, TOPICS, skill_ids


def followed(session, clock, days, learner=None):
    """Each day's picks, with their levels."""
    logs = [[] for _ in range(days)]
    for log in logs:
        sit(session, clock, learner or Follower(), log)
    return logs


def name(pick):
    return pick.topic if isinstance(pick, LessonPick) else pick.skill


@pytest.fixture(scope="module")
def fortnight(tmp_path_factory):
    """Of a newcomer who presses only Enter."""
    clock = Clock()
    session = Session(Store(tmp_path_factory.mktemp("home"), clock), Random(0), clock.ticks)
    with patch("os.fsync", lambda _: None):  # `no_syncing` lasts for only one test, so it comes too late for this
        return followed(session, clock, 14)


def test_the_prerequisites_exist_and_go_round_in_no_circle():
    order = TopologicalSorter({skill: course.needs(skill) for skill in skill_ids()}).static_order()
    assert sorted(order) == sorted(skill_ids())
    assert all(set(texts.topic(topic).needs) <= set(TOPICS[:at]) for at, topic in enumerate(TOPICS))


def test_a_newcomer_begins_with_a_lesson_an_example_and_a_try(fortnight):
    assert [(name(pick), level) for pick, level in fortnight[0][:3]] == [
        ("perceptron", "lesson"),
        ("perceptron.output", "example"),
        ("perceptron.output", "steps"),
    ]


def test_nothing_comes_before_its_lesson_its_example_or_what_it_needs(fortnight):
    met = []
    for pick, level in (each for day in fortnight for each in day):
        if level != "lesson" and pick.skill not in met:
            assert {topic_id(pick.skill), *course.needs(pick.skill)} <= set(met)
            assert level == "example" or is_concept_skill(pick.skill)
        met.append(name(pick))
    lessons = [pick for day in fortnight for pick, level in day if level == "lesson"]
    assert [lesson.topic for lesson in lessons if not lesson.page] == GATE_TOPICS
    assert met.index("forward.relu") < met.index("backprop")
    assert not any(one in TOPICS and next in TOPICS for one, next in pairwise(met))


def test_revision_is_mixed_in_and_every_starred_skill_is_met_within_a_fortnight(fortnight):
    picks = [[pick for pick, level in day if level != "lesson"] for day in fortnight]
    assert all(any(pick.is_revision for pick in day) for day in picks[1:])
    assert {pick.skill for day in picks for pick in day} >= set(skill_ids(PAST_PAPERS))


@pytest.mark.parametrize(("goal", "starred"), [(Goal.GATE, True), (Goal.COURSE, False)])
def test_the_goal_decides_whether_starred_skills_lead(session, clock, goal, starred):
    prove_topics(session).store.record(GoalChosen(goal))
    first = [problem.skill for problem in sit(session, clock, Follower())[:5]]
    assert first == skill_ids(PAST_PAPERS if starred else "")[:5]


@pytest.mark.parametrize(("minutes", "seconds", "problems"), [(10, 30, 20), (45, 100, 27), (10, 200, 3), (30, 200, 9)])
def test_minutes_a_day_set_the_length_of_a_round(session, clock, minutes, seconds, problems):
    prove_topics(session).store.record(MinutesChosen(minutes))
    learner = Follower()
    learner.seconds = seconds
    assert len(sit(session, clock, learner)) == problems


def test_a_lesson_that_fills_the_round_ends_it_and_its_practice_opens_the_next(session, clock):
    session.store.record(MinutesChosen(5))
    first, second = ([level for _, level in day] for day in followed(session, clock, 2))
    assert (first, second[:2]) == (["lesson"], ["example", "steps"])


@pytest.mark.parametrize("seconds", [45, 200])
def test_by_the_clock_a_round_takes_the_minutes_chosen(tmp_path, seconds):
    assert minutes_of_rounds(tmp_path, 20, seconds, days=3) == pytest.approx([20] * 3, abs=2 + seconds / 60)


def test_revision_does_not_crowd_the_lessons_out_of_short_rounds(session, clock):
    session.store.record(MinutesChosen(10))
    learner = Misled("bias-dropped")
    learner.seconds = 100
    lessons = {pick.topic for day in followed(session, clock, 10, learner) for pick, level in day if level == "lesson"}
    assert len(lessons) >= 3


def test_a_round_that_a_lesson_has_filled_is_done_and_the_next_goes_on_with_that_lesson(session):
    (review := Review(session)).start()
    session.store.record(*(PageTurned("perceptron", "page", number, 9, seconds=250) for number in range(2, 7)))
    review.stop()
    (again := Review(session)).start()
    today = session.store.progress().reviews[session.today]
    assert (today.rounds, today.seconds, again.why) == (1, 0, "You left this lesson here.")


def test_proved_topics_have_no_lesson_or_example_but_the_others_have_both(session, clock):
    prove_topics(session, set(TOPICS) - {"softmax"})
    log = [each for day in followed(session, clock, 2) for each in day]
    assert name(log[0][0]) == "softmax"
    assert {topic_id(name(pick)) for pick, level in log if level in ("lesson", "example")} == {"softmax"}
    assert next(level for pick, level in log if name(pick) == "parameters.total") == "answer"


@pytest.mark.parametrize(("problems", "known"), [(2, []), (3, ["backprop"])])
def test_three_good_problems_replace_a_lesson_and_fewer_still_come_due(session, clock, problems, known):
    for _ in range(problems):
        solve(session, "backprop.chain")
    clock.advance(days=2)
    progress = session.store.progress()
    assert [topic for topic in TOPICS if not course.needs_lesson(progress, topic)] == known
    assert (course.is_newcomer(progress), choose(progress, session.today, []).skill) == (False, "backprop.chain")


def test_misses_and_one_right_answer_in_a_paper_take_away_no_lesson(session):
    progress, today = Progress(), session.today
    for _ in range(5):
        progress.tallies_for("losses.squared", "answer", today)[0].problems += 1
        rate(progress, "losses.squared", 0.3, today, proved=False)
    progress.tallies_for("losses.network", "exam", today)[0].correct += 1
    rate(progress, "losses.network", 1, today, proved=True)
    assert course.needs_lesson(progress, "losses")
    assert not course.Course(progress).allows("losses.network")


def test_a_paper_that_was_sat_too_soon_takes_away_no_lesson_or_example(session, clock):
    Sitting.open(session, Plan(sources=["perceptron.output"], questions=2, seed=1)).submit()
    assert session.store.progress().skills["perceptron.output"].standing == 0
    clock.advance(days=1)
    first, *_ = day = followed(session, clock, 1)[0]
    assert (name(first[0]), next(level for pick, level in day if name(pick) == "perceptron.output")) == (
        "perceptron",
        "example",
    )


def test_a_stubborn_mistake_leads_to_its_page_once_and_then_to_a_problem(session, clock, monkeypatch):
    monkeypatch.setattr("tutor.practice.coach.cures.page_curing", lambda id, topic, _: PageLink(topic, f"on-{id}", ""))
    log = [pick for day in followed(prove_topics(session), clock, 4, Misled("ascent")) for pick, _ in day]
    (at,) = (at for at, pick in enumerate(log) if isinstance(pick, LessonPick))
    assert (log[at].page, log[at + 1].mistake, "3 times" in log[at].why) == ("on-ascent", "ascent", True)
    assert session.store.progress().mistakes["ascent"].count > 4


def test_each_extra_page_is_set_once_just_before_the_skill_that_needs_it(session, clock):
    session.store.record(GoalChosen(Goal.COURSE))
    log = [pick for day in followed(session, clock, 8) for pick, _ in day]
    pages = [(at, pick.page) for at, pick in enumerate(log) if isinstance(pick, LessonPick) and pick.page]
    assert [page for _, page in pages[:2]] == ["distance", "threshold"]
    for at, page in pages:
        assert list(map(name, log)).index(f"perceptron.{page}") == at + 1
