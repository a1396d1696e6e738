"""The welcome, the placement, and a review's lessons, through the screens."""

import re
import shutil
from datetime import date
from pathlib import Path

import pytest

from tests.support.learners import prove_topics, right
from tests.support.student import SIZES, student_at
from tutor.practice.coach.placement import question_for
from tutor.practice.lessons.pages import lesson
from tutor.store.events import PageTurned
from tutor.store.records import MistakeRecord
from tutor.topics import TOPICS


def answer_for(session, topic):
    _, problem, step = question_for(topic, session.store.progress().placement.seed)
    return right(problem.sheet, step)


@pytest.mark.parametrize("size", [(44, 20), *SIZES])
async def test_four_enters_lead_a_newcomer_to_the_first_lesson(session, size):
    async with student_at(session, size=size) as student:
        assert re.search("▸ b +Start here", student.sees)
        for said in ("“none”", "do more.", "all that you need.", "begins with a lesson"):
            await student.types("\r")
            assert said in student.reads
        assert "Perceptron › Lesson" in student.sees
    progress = session.store.progress()
    assert (progress.goal, progress.exam_day, progress.round_minutes) == ("gate", date(2027, 2, 6), 20)


async def test_typed_answers_are_kept_and_bad_ones_are_refused(session):
    async with student_at(session) as student:
        await student.presses("enter", "down")
        for typed, said in (("soon\r", "Write it as"), ("1 Jan 2020\r", "has passed"), ("3/5/2027\r", "How long")):
            await student.presses("ctrl+u")
            await student.types(typed)
            assert said in student.reads
        await student.types("0\r")
        assert "from 5 to 240" in student.reads
        await student.types("\b25\r\x1b")
        assert "▸ 25 minutes" in student.sees
    progress = session.store.progress()
    assert (progress.goal, progress.exam_day, progress.round_minutes) == ("course", date(2027, 5, 3), 25)


@pytest.mark.parametrize("keys", [["r"], ["enter", "ctrl+n"]])
async def test_the_questions_can_be_skipped_and_home_then_names_the_page(session, keys):
    async with student_at(session) as student:
        await student.presses(*keys, "tab", "tab", "escape")
        place = f"3 of {len(lesson('perceptron').main_pages)}"
        assert f"Lesson: Perceptron, page {place}" in student.sees
        await student.types("\r")
        assert (place in student.sees, "You left this lesson here" in student.sees) == (True, True)
        await student.presses("ctrl+n", "y")
        assert ("Review 1 · 20 min left" in student.sees, session.drill.level) == (True, "example")
    assert session.store.progress().exam_day is None


async def test_a_lesson_that_is_worked_through_leads_to_an_example_and_counts_in_the_summary(session):
    pages = lesson("perceptron").main_pages
    session.store.record(*(PageTurned("perceptron", pages[-1].id, len(pages), len(pages), each.id) for each in pages))
    async with student_at(session) as student:
        await student.presses("enter", "tab")
        assert "This lesson in brief" in student.sees and "Lab: " in student.sees
        await student.types("\r")
        while session.drill.step:
            await student.types("\r")
        await student.types("\x1b")
        assert "1 lesson and 1 problem in" in student.sees
        assert re.search("Next lesson +Separability", student.sees)


async def test_the_answers_can_be_changed_from_progress_and_from_the_menu(session):
    async with student_at(prove_topics(session)) as student:
        await student.types("sg\r30\r\r")
        assert "exam in 27 days" in student.sees
        await student.types("\x1b")
        assert "30 minutes, chosen for you" in student.sees
        await student.types("/your goal\rnone\r\r", "down", "enter")  # and forget the placement
        assert "Lesson: Perceptron" in student.sees
    assert (session.store.progress().exam_day, session.store.progress().round_minutes) == (None, 30)


async def test_a_folder_from_an_earlier_release_gets_no_welcome(session, home):
    shutil.copytree(Path(__file__).parents[1] / "store/format-2", home)
    async with student_at(session) as student:
        await student.types("\r")
        assert session.drill.problem.skill == "forward.sigmoid"


@pytest.mark.parametrize("size", SIZES)
async def test_a_placement_that_is_left_and_taken_up_again_ends_in_a_summary(session, new_session, size):
    async with student_at(session, size=size) as student:
        await student.types("\r\r\r", "down", "enter")
        await student.types(answer_for(session, TOPICS[0]) + "\r")
        assert "That is right" in student.reads
        await student.types("\r1, 2", "escape")
    async with student_at(later := new_session(), size=size) as student:
        assert "1 answer so far" in student.reads
        await student.types("\r")
        assert ("2 of 10" in student.sees, "= 1, 2" in student.sees) == (True, True)
        await student.presses("ctrl+u")
        await student.types("\r\r")
        assert "Activations" in student.sees and "ReLU" not in student.sees
        await student.types("98765\r")
        assert f"The answer is {answer_for(later, TOPICS[2])}" in student.reads
        await student.types("\r\r\r")
        assert "You proved 1 of the 10 topics" in student.reads
        assert (student.sees.count("lesson skipped"), student.sees.count("lesson to come")) == (1, 9)
        assert "begin with the lesson “Separability”" in student.reads
        await student.types("\r")
        assert "Separability › Lesson" in student.sees
    assert (later.store.progress().skills, later.store.progress().mistakes) == ({}, {})


@pytest.mark.parametrize("keys", ["f", "nl"])
async def test_home_and_the_notebook_lead_to_the_page_that_cures_a_stubborn_mistake(session, keys):
    page = next(page for page in lesson("perceptron").pages if page.cures)
    progress = prove_topics(session).store.progress()
    progress.mistakes[page.cures[0]] = MistakeRecord(3, session.today, "perceptron.update", "w = 1 is wrong.")
    async with student_at(session) as student:
        await student.types(keys)
        assert ("Lesson" in student.sees.splitlines()[0], page.title in student.sees) == (True, True)
        await student.types("\x1b")
        assert f"Press l for the page “{page.title}”" in student.reads
