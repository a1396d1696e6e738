"""The plan's screen, and what it adds to home."""

import re
from datetime import date, timedelta

import pytest

from tests.support.folders import answer, solve
from tests.support.learners import prove_topics
from tests.support.student import PHONE, SIZES, student_at
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.store.events import ExamDaySet, MinutesChosen
from tutor.topics import PAST_PAPERS, skill_ids


@pytest.fixture
def aspirant(session, clock, monkeypatch):
    """They met every ★ skill a month ago, and their exam is in two days."""
    monkeypatch.setattr("os.fsync", lambda _: None)
    for skill in skill_ids(PAST_PAPERS):
        solve(prove_topics(session), skill)
    clock.advance(days=30)
    session.store.record(ExamDaySet(session.today + timedelta(2)))
    return session


async def test_the_date_and_the_minutes_change_the_plan_and_enter_starts_today(session):
    async with student_at(session) as student:
        await student.types("/plan")
        assert student.sees.count("Your days and mocks") == 1
        await student.types("\r")
        assert all(each in student.sees for each in ("No exam date yet", "★ marks a skill"))
        await student.types("d24 Jan 27\r")
        assert all(each in student.sees for each in ("Time is short", "exam in 14 days", "EXAM"))
        await student.types("m2\r")
        assert "from 5 to 240" in student.sees
        await student.types("40\r")
        assert ("Within reach" in student.sees, session.store.progress().round_minutes) == (True, 240)
        await student.presses("space", "right")
        assert "The week of 11 Jan" in student.sees
        assert "…" not in student.sees
        await student.types("\r")
        assert "Plan › Perceptron › Lesson" in student.sees


@pytest.mark.parametrize("keys", [["space"], ["down"] * 4])
async def test_what_is_left_out_can_be_read_on_a_phone(session, keys):
    session.store.record(ExamDaySet(session.today + timedelta(3)))
    async with student_at(session, size=PHONE) as student:
        await student.types("t")
        read = ""
        for _ in range(4):
            await student.presses(*keys)
            read += student.reads
        assert "Backpropagation: all of it" in read
        await student.presses(*["pageup"] * 9)
        assert "Calendar" in student.sees
        await student.presses("pagedown")
        assert "Calendar" not in student.sees


async def test_a_mock_day_offers_the_mock_and_its_time_comes_out_of_the_review(aspirant):
    async with student_at(aspirant) as student:
        assert re.search("▸ k +Mock +Real questions", student.sees)
        assert "20 minutes, chosen" not in student.sees
        await student.types("r")
        assert "mock is waiting" in student.reads
        await student.presses("escape")
        await student.types("k")
        (paper,) = aspirant.store.progress().held_papers.values()
        assert paper.title == "Real questions"
        await student.types("1" if paper.questions[0].kind == "NAT" else "a", "enter", "ctrl+s", "y")
        await student.types("/home\r")
        assert ("Mock" in student.sees, "Topics" in student.sees) == (False, True)
        assert aspirant.store.progress().minutes_of_the_round(aspirant.today) == max(20 - round(1.8 * paper.marks), 5)


async def test_an_unfinished_paper_comes_first_and_all_of_home_stays_in_view(session):
    solve(prove_topics(session), "descent.function")
    session.store.record(ExamDaySet(session.today + timedelta(14)))
    session.practise("backprop.output")
    answer(session)
    sitting = Sitting.open(session, Plan(questions=2, sources=["forward.relu"], seed=1))
    async with student_at(session) as student:
        assert re.search("▸ k +Your paper .*unfinished.*\n.*Review .*Through ReLUs", student.sees)
        assert re.search("Gradient descent .* proved", student.sees)
        assert all(each in student.sees for each in ("0 of 9 ★ skills exam-ready", "Progress"))
        await student.types("\r")
        assert sitting.paper.title in student.sees
        assert "Topics" not in student.sees


async def test_home_counts_all_that_is_due_and_says_how_much_the_review_will_not_set(session, clock):
    for skill in ("perceptron.update", "descent.function", "forward.batch"):
        solve(session, skill)
    clock.advance(days=5)
    for exam_day, due in ((None, "3 due"), (session.today + timedelta(4), "3 due, 1 on hold")):
        session.store.record(ExamDaySet(exam_day))
        async with student_at(session) as student:
            assert re.search(f"Review .* {due} *\n", student.sees)
            assert student.sees.count(" 1 due") == 3
            assert ("or set an exam date" in student.sees) == (exam_day is None)
            if exam_day:
                await student.types("s", *["right"] * 3, "down", "down")
                assert all(each in student.sees for each in (due, "on hold: your plan leaves it out"))


@pytest.mark.parametrize(("minutes", "is_warned"), [(5, True), (20, False)])
async def test_a_lesson_that_is_longer_than_the_round_says_so(session, minutes, is_warned):
    session.store.record(MinutesChosen(minutes))
    async with student_at(session, size=PHONE) as student:
        await student.types("r")
        assert ("Esc keeps your page" in student.reads) == is_warned


async def test_no_two_rows_at_home_share_a_key(aspirant, clock):
    for _ in ("a mock day", "the eve"):
        async with student_at(aspirant) as student:
            keys = re.findall(r"^ [▸ ] (\w)  [A-Z]", student.sees, re.MULTILINE)
            assert len(keys) == len(set(keys)) > 12
        clock.advance(days=1)


async def test_the_eve_offers_the_formulas_and_counts_their_time(aspirant, clock):
    clock.advance(days=1)
    async with student_at(aspirant) as student:
        await student.types("\r")
        assert "› Formulas" in student.sees
        clock.advance(minutes=4)
        await student.presses("escape")
        await student.types("r")
        assert "16 min left" in student.sees


@pytest.mark.parametrize("exam_day", [date(2027, 1, 10), date(2027, 2, 21), date.max])
async def test_the_exam_is_on_the_calendar_at_every_size(session, exam_day):
    session.store.record(ExamDaySet(exam_day))
    async with student_at(session) as student:
        await student.types("t")
        for size in SIZES:
            await student.resizes(*size)
            assert "EXAM" in student.sees, student.sees
