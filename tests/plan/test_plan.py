"""What the plan decides, and that the review keeps to it."""

import re
from copy import deepcopy
from datetime import date, timedelta
from functools import cache
from itertools import groupby
from pathlib import Path

import pytest

from tests.support.aspirants import EXAM_DAY, STRONG, WEAK, Aspirant, at_random, by_the_plan
from tests.support.learners import Follower, sit
from tutor.practice.coach.choosing import LessonPick, choose
from tutor.practice.coach.course import needs
from tutor.practice.exam.setter import set_paper
from tutor.practice.plan import words
from tutor.practice.plan.forecast import DayKind, Forecast
from tutor.practice.plan.mocks import REAL_QUESTIONS, STANDARD
from tutor.practice.plan.pace import pace_of
from tutor.practice.plan.papers import paper_for
from tutor.practice.plan.planner import Status, StudyPlan
from tutor.store.events import ExamDaySet
from tutor.store.folder import Store
from tutor.store.rating import rate
from tutor.store.records import Goal, MistakeRecord, PaperRecord, Progress, Tally
from tutor.topics import PAST_PAPERS, TOPICS, gate_skill_ids, skill_ids

STARRED = set(skill_ids(PAST_PAPERS))


def newcomer(days, minutes=20, **more):
    return StudyPlan(Progress(exam_day=EXAM_DAY, daily_minutes=minutes, **more), EXAM_DAY - timedelta(days))


def after(days, of=35, ability=STRONG, seed=2, way=by_the_plan):
    """Returns a student who has studied on each of the first `days`, in a run `of` so many. A test may change them."""
    return deepcopy(_student_after(days, of, ability, seed, way))


@cache
def _student_after(days, of, ability, seed, way):
    """Tests that follow the same student for different lengths of time share the days that they have in common."""
    if not days:
        student = Aspirant(ability, of, seed)
        student.missed = set()
        return student
    student = after(days - 1, of, ability, seed, way)
    student.live_a_day(way)
    return student


def plan_of(student, days_later=0):
    return StudyPlan(student.progress, student.today + timedelta(days_later))


def test_pace_is_a_stated_default_until_ten_problems_and_then_the_learners_own(session, clock):
    learner = Follower()
    learner.seconds = 240
    sit(session, clock, learner)
    assert "assumes 2.5 minutes" in dict(words.notes(StudyPlan(session.store.progress(), session.today)))["Pace"]
    while (tally := session.store.progress().tally(skill_ids())).problems < 10:
        sit(session, clock, learner)
    pace = pace_of(session.store.progress(), session.today)
    assert pace.is_measured
    assert 4 < pace.problem_minutes == pytest.approx(tally.seconds / 60 / tally.problems)  # with the examples' time


def test_days_off_are_allowed_for_and_an_old_break_is_forgotten():
    def attendance(*days_ago):
        days = {EXAM_DAY - timedelta(ago): Tally(steps=1) for ago in days_ago}
        days[EXAM_DAY - timedelta(7)] = Tally(seconds=8)  # a problem was only opened
        return pace_of(Progress(days=days), EXAM_DAY).attendance

    assert attendance(2, 4, 6, 8, 10) == 0.5
    assert attendance(1, 2, 3, 4, 5, 60) == 1


def test_less_time_leaves_more_out_and_the_starred_skills_go_last():
    plans = [newcomer(days, 30) for days in (300, 35, 14, 3)]
    sizes = [len(plan.left_out) for plan in plans]
    assert (sizes[0], sizes) == (0, sorted(set(sizes)))
    assert [plan.status for plan in plans[::3]] == [Status.WITHIN_REACH, Status.SHORT_OF_TIME]
    assert plans[1].kept > STARRED
    for plan in plans:
        assert plan.kept <= set(gate_skill_ids())
        assert all(set(needs(skill)) <= plan.kept for skill in plan.kept)


def test_the_example_in_the_manual_is_what_the_plan_says():
    manual = (Path(__file__).parents[2] / "docs" / "plan.md").read_text(encoding="utf-8")
    days = (date(2027, 2, 6) - date(2027, 1, 5)).days
    usual, longer = newcomer(days, 20), newcomer(days, 45)
    first_sentence = words.verdict(Forecast(usual)).partition(". ")[0]
    assert f'"{first_sentence}." It leaves out {len(usual.left_out)} other skills.' in manual
    assert f"Now it leaves out only {len(longer.left_out)}." in manual


def test_it_says_why_days_of_revision_leave_no_room_and_why_no_day_off_is_marked():
    notes = dict(words.notes(newcomer(32)))
    assert re.search(r"not spare time.* ★ skills alone need about \d+ problems", notes["Time"])
    assert "You choose your days off" in notes["Pace"]
    assert "Time" not in dict(words.notes(newcomer(300, 30)))


def test_a_late_topics_basic_skill_is_kept_before_an_early_topics_advanced_one():
    kept = [newcomer(days, 30).kept for days in range(30, 120, 3)]
    assert any("backprop.hidden" in each and "perceptron.derive" not in each for each in kept)
    assert all("backprop.hidden" in each for each in kept if "perceptron.derive" in each)


def test_the_minutes_that_it_suggests_would_do():
    minutes = newcomer(14).minutes_needed()
    assert [newcomer(14, each).has_time for each in (minutes, minutes // 2)] == [True, False]
    assert newcomer(1).minutes_needed() is None  # a skill is proved on two days


def test_on_track_takes_the_learners_own_pace_and_time_to_spare():
    assert newcomer(300, 240).status is Status.WITHIN_REACH
    student = after(4, seed=0)
    said = [StudyPlan(student.progress, student.today, minutes).status for minutes in range(5, 60)]
    assert [status for status, _ in groupby(said)] == [Status.SHORT_OF_TIME, Status.WITHIN_REACH, Status.ON_TRACK]


def test_on_the_eve_a_target_that_slipped_is_set_until_it_is_ready_again():
    student = after(34)
    assert student.stars_ready() == 1
    for _ in range(2):
        rate(student.progress, "descent.function", 0, student.today, proved=False)
    picks = []
    while "descent.function" not in plan_of(student).work.ready:
        picks.append(choose(student.progress, student.today, picks))
        rate(student.progress, picks[-1].skill, 1, student.today, proved=True)
    why = {pick.why for pick in picks if pick.skill == "descent.function"}
    assert why == {"Your plan sets this today, so that it can be ready in time."}


def test_missed_days_shrink_the_plan():
    student = after(3, seed=1)
    assert set(plan_of(student).left_out) < set(plan_of(student, days_later=20).left_out)


def test_a_slower_learner_has_more_left_out():
    student = after(5, seed=0)
    before = plan_of(student).left_out
    for record in student.progress.skills.values():
        for tally in record.by_level.values():
            tally.seconds *= 3
    assert set(before) < set(plan_of(student).left_out)


@pytest.mark.parametrize(("ability", "days"), [(WEAK, 14), (STRONG, 14), (STRONG, 3)])
def test_the_review_sets_nothing_that_is_left_out_and_nothing_new_in_the_last_days(ability, days):
    def watched(student):
        plan, pick = plan_of(student), by_the_plan(student)
        if not isinstance(pick, LessonPick) and "your turn" not in pick.why:
            assert pick.skill not in plan.left_out
            assert pick.skill in plan.work.begun or not plan.is_a_last_day
        assert not (isinstance(pick, LessonPick) and plan.is_a_last_day)
        seen.add((bool(plan.left_out), plan.is_a_last_day))
        return pick

    seen = set()
    after(days, days, ability, seed=0, way=watched)
    assert seen >= {(True, False), (True, True)}


def test_the_last_days_are_mocks_mistakes_and_formulas():
    student = after(32)
    days = Forecast(plan_of(student)).week_from(student.today)
    assert [day.kind for day in days] == [DayKind.MOCK, DayKind.MOCK, DayKind.RECAP, DayKind.EXAM]
    assert [(day.has_mistakes, day.has_formulas) for day in days[1:3]] == [(True, False), (True, True)]
    assert days[1].mock == REAL_QUESTIONS
    student.progress.mistakes["ascent"] = MistakeRecord(1, student.today, "descent.function", "")
    picks = []
    for _ in range(4):
        picks.append(choose(student.progress, student.today, picks))
    assert [pick.mistake for pick in picks] == ["", "ascent", "", "ascent"]


def test_a_mock_waits_for_a_learner_who_was_away_but_not_for_one_who_passed_it_by():
    student = after(19)
    assert [bool(plan_of(student, later).mock_to_sit) for later in range(4)] == [True, True, True, False]
    student.progress.days[student.today] = Tally(seconds=60)
    assert not plan_of(student, 1).mock_to_sit


@pytest.mark.parametrize("minutes", [10, 20, 30, 60])
def test_a_mock_takes_about_the_minutes_that_the_plan_gives_it(minutes, clock):
    student = after(8, 14)
    plan = StudyPlan(student.progress, EXAM_DAY - timedelta(3), minutes)
    for mock in (plan.mock_to_sit, STANDARD, REAL_QUESTIONS):
        paper = set_paper(paper_for(mock, plan), 1, clock())
        assert (len(paper.questions), paper.seconds / 60) == (mock.questions, pytest.approx(mock.minutes, rel=0.2))
        assert paper.title == mock.title
        assert mock.preset or not {question.skill for question in paper.questions} & set(plan.left_out)


def having_drilled(skills, days):
    """Returns the plan of a learner who took no lesson, and did one problem of each skill three weeks ago."""
    progress, then = Progress(exam_day=EXAM_DAY, daily_minutes=45), EXAM_DAY - timedelta(days + 21)
    for skill in skills:
        progress.tallies_for(skill, "steps", then)[0].problems += 1
        rate(progress, skill, 0.3, then, proved=False)
    return StudyPlan(progress, EXAM_DAY - timedelta(days))


def test_the_lesson_of_a_target_that_is_begun_is_still_planned_and_set():
    progress = having_drilled(STARRED, 14).progress
    progress.placed = {topic: "" for topic in TOPICS if topic != "losses"}
    plan = StudyPlan(progress, EXAM_DAY - timedelta(14))
    assert Forecast(plan).on(plan.today).lessons == ["losses"]
    assert words.what_is_next(plan) == "Take 1 more lesson before a mock"
    picks = []
    while not isinstance(pick := choose(progress, plan.today, picks), LessonPick) and len(picks) < 3:
        picks.append(pick)
    assert pick.topic == "losses"


def test_the_eve_has_nothing_new_even_if_a_target_is_one_problem_away():
    progress = having_drilled(["descent.function", "parameters.total"], 1).progress
    progress.placed = dict.fromkeys(TOPICS, "")
    plan = StudyPlan(progress, EXAM_DAY - timedelta(1))
    assert (plan.status, words.about(Forecast(plan).on(plan.today))) == (Status.LAST_DAYS, "Your mistakes · Formulas")


def test_a_mock_that_depends_on_lessons_is_not_promised_and_says_what_it_waits_for():
    early, on_its_day = newcomer(20, 45), newcomer(9, 45)
    assert words.about(Forecast(early).on(on_its_day.today)).startswith("Mock paper, if you keep up")
    assert words.what_is_next(early) == "Try 9 more ★ skills before a mock"
    assert "no mock today" not in words.verdict(Forecast(early))
    waits_for = r"no mock today, because \d+ lessons, 9 ★ skills and \d+ other skills that they need must come first"
    assert re.search(waits_for, words.verdict(Forecast(on_its_day)))
    assert words.what_is_next(plan_of(after(20))) == "The next mock is on 28 Jan"


def test_a_paper_that_was_handed_in_early_shortens_what_today_holds_and_the_plan_says_so():
    plan = newcomer(14, 45, papers={"quick": PaperRecord(EXAM_DAY - timedelta(14), "Paper", 0, 15, answered=9)})
    assert plan.timetable.review_minutes(plan.today) == plan.progress.minutes_of_the_round(plan.today) == 18
    assert "review is shorter" in words.verdict(Forecast(plan))


def test_a_newcomer_with_one_day_is_taught_something(session, clock):
    session.store.record(ExamDaySet(session.today + timedelta(1)))
    assert STARRED & {problem.skill for problem in sit(session, clock, Follower())}


@pytest.mark.parametrize(("days", "minutes"), [(1, 20), (1, 45), (3, 20), (14, 5), (35, 5)])
def test_what_it_says_that_it_reaches_fits_in_the_days(days, minutes):
    plan = newcomer(days, minutes)
    assert "the plan reaches" in words.verdict(Forecast(plan))
    assert 0 < sum(step.minutes for step in plan.first_steps) <= days * minutes


def test_with_five_minutes_it_promises_only_a_start_and_a_lesson_takes_two_days():
    assert "make a start" in words.verdict(Forecast(newcomer(1, 5)))
    plan = newcomer(35, 5)
    assert [day.lessons for day in Forecast(plan).week_from(plan.today)[:3]] == [["perceptron"], ["perceptron"], []]


def test_a_course_has_no_stars_and_no_word_of_marks():
    plan = newcomer(35, goal=Goal.COURSE)
    assert "core skills" in words.verdict(Forecast(plan))
    assert "Marks" not in dict(words.notes(plan))


@pytest.mark.parametrize(
    ("exam_day", "status", "said"),
    [
        (None, "no-date", "Set a date"),
        (date(2026, 1, 1), "date-passed", "Set a new date"),
        (0, "exam-today", "Good luck"),
        (2, "short-of-time", "the plan reaches"),
        (date.max, "within-reach", "keep them fresh"),
    ],
)
def test_the_command_says_something_useful_whatever_the_date(cli, home, exam_day, status, said):
    store = Store(home)
    store.record(ExamDaySet(store.today + timedelta(exam_day) if isinstance(exam_day, int) else exam_day))
    (_, data, _), (code, text, _) = cli("plan", "--json"), cli("plan")
    assert (code, data["status"], data["week"][0]["day"]) == (0, status, str(store.today))
    text = " ".join(text.split())
    assert all(each in text for each in (said, "★ marks a skill"))
    assert ("5 of the 100 marks" in text) == (status != "exam-today")


def test_in_a_small_simulation_the_plan_beats_random_practice_on_the_starred_shapes_in_the_same_time():
    for ability in (STRONG, WEAK):
        planned, random = (after(14, 14, ability, 0, way) for way in (by_the_plan, at_random))
        assert planned.seconds_studied == pytest.approx(random.seconds_studied, rel=0.06)
        assert planned.score(STARRED) > random.score(STARRED)
