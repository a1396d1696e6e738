"""The review, its summary and the notebook, through the screens."""

import re
from datetime import timedelta
from functools import partial

import pytest
from textual import events

from tests.support.learners import Misled, prove_topics, right, sit
from tests.support.sheets import CASES
from tests.support.student import PHONE, SIZES, student_at, student_drilling
from tests.support.terminal import NN_TUTOR, Terminal
from tutor import texts
from tutor.engine.slips import SLIPS
from tutor.practice.coach.puzzle import Puzzle
from tutor.practice.problem import load
from tutor.store.records import MistakeRecord
from tutor.topics import gate_skill_ids

EVERY_SIZE = [(44, 20), *SIZES, (200, 50)]


async def solve(student, session):
    while step := session.drill.step:
        await student.types(right(session.drill.sheet, step) + "\r")


@pytest.fixture
def two_mistakes(session):
    """A bias left out twice, and an activation skipped once."""
    session.begin(load(CASES / "forward-relu.toml"), level="steps")
    for typed in ("-1", "y", "-0.5", "-0.5", "0", "4", "y"):
        session.submit(typed)
    session.skip()


async def test_a_first_review_from_home_to_its_summary(session, clock):
    async with student_at(prove_topics(session)) as student:
        assert re.search("▸ r +Review +20 minutes", student.sees)
        await student.types("\r")
        assert "a new skill. It was set in GATE DA 2025" in student.sees
        for _ in range(14):
            clock.advance(seconds=85)
            await solve(student, session)
            await student.types("\r")
        for size in EVERY_SIZE:
            await student.resizes(*size)
            assert "14 problems in" in student.sees
            assert "✓ 14 with no help" in student.sees
            assert "enter done" in student.sees
        assert student.sees.count("✓") == 1 + 14
        await student.resizes(44, 20)
        await student.presses("end")
        assert f"0 of {len(gate_skill_ids())} skills exam-ready" in student.sees
        await student.types("\r")
        assert "done today" in student.sees


async def test_a_summary_tells_each_outcome_and_leads_back_into_the_round(session):
    async with student_at(session) as student:
        await student.types("r", "ctrl+n", "y")  # past the lesson
        while session.drill.step:  # the first is an example
            await student.types("\r")
        await student.types("\r?")
        await solve(student, session)
        await student.types("\r/skip\r/stop\r")
        assert ("2 problems in under a minute" in student.sees, "1 lesson" in student.sees) == (True, False)
        assert "◐ 1 with a hint or a slip ○ 1 watched – 1 skipped" in student.reads
        assert [student.sees.count(mark) for mark in "✓◐○–"] == [0, 2, 2, 2]
        await student.types("r")
        assert "Review 4 · 20 min left" in student.sees


async def test_a_review_keeps_its_place_through_the_day_and_a_skipped_one_is_not_done(session, new_session, clock):
    async with student_at(prove_topics(session)) as student:
        await student.types("r", "ctrl+n", "ctrl+n", "escape")
    async with student_at(later := new_session()) as student:
        await student.types("r")
        assert "Review 3 · 20 min left" in student.sees
        assert later.drill.problem.key == session.drill.problem.key
        await student.presses(*["ctrl+n"] * 12)
        assert ("Try another" in student.sees, "done today" in student.sees) == (True, False)
    clock.advance(days=1)
    async with student_at(new_session()) as student:
        await student.types("r")
        assert "Review 1 · 20 min left" in student.sees


async def test_leaving_a_review_by_the_menu_keeps_its_place_and_what_is_typed(session):
    async with student_at(prove_topics(session), size=PHONE) as student:
        await student.types("r/level: steps\r")
        await solve(student, session)
        await student.types("\r")
        problem = session.drill.problem
        await student.types("77//notebook\r")
        assert "Your notebook is empty" in student.sees, student.sees
        await student.types("/review\r")
        assert ("Review 2 · 20 min left" in student.sees, "= 77" in student.sees) == (True, True)
        assert session.drill.problem.key == problem.key


async def test_a_problem_of_ones_own_does_not_take_over_the_next_days_review(session, new_session, clock):
    async with student_drilling(prove_topics(session), "mazur") as student:
        await student.types("0.3775\r")
    clock.advance(days=1)
    async with student_at(later := new_session()) as student:
        assert re.search("▸ r +Review.*\n +c +Continue +mazur", student.sees)
        await student.types("\r")
        assert later.drill.problem.skill != "own"


@pytest.mark.usefixtures("two_mistakes")
async def test_the_notebook_leads_to_practice_and_to_find_the_error(session):
    async with student_at(session) as student:
        await student.types("n")
        assert re.search(r"▸ bias left out +2 times +to fix\s+activation skipped +1 time +to fix", student.sees)
        assert re.search(r"Latest +z\(h₂\) = 4 is 2×1 \+ 1×2", student.sees)
        assert re.search("Cure +A unit adds its bias", student.sees)
        await student.types("\r")
        for _ in range(2):
            assert "bias-dropped" in {each.id for step in session.drill.sheet.covered for each in step.mistakes}
            await student.presses("ctrl+n")
        await student.types("\x1bf?")
        case = Puzzle.left_with(session, "bias-dropped").task
        await student.presses(*["down"] * (case.wrong_line + 1), "enter")
        assert re.search("The slip comes earlier|That line has no error", student.sees)
        await student.presses("up", "enter")
        await student.types(right(case.sheet, case.step) + "\r")
        assert "Found and corrected" in student.sees
        assert "leaves out the bias" in student.reads
        await student.types("\r")
        assert "▸ bias left out" in student.sees


@pytest.mark.usefixtures("two_mistakes")
async def test_a_click_selects_a_mistake_which_stays_selected_at_every_size_and_a_second_opens_it(session):
    async with student_at(session) as student:
        await student.types("n")
        await student.clicks("activation skipped")
        for size in EVERY_SIZE:
            await student.resizes(*size)
            for said in ("▸ activation skipped", "1 time, last on 10 Jan", "Cure", "To fix", " f find th"):
                assert said in student.sees, student.sees
        await student.clicks("activation skipped")
        assert "Notebook ›" in student.sees


async def test_a_long_notebook_scrolls_with_the_wheel_and_its_fixed_mistakes_come_last(session):
    ids, mistakes = list(texts.mistakes())[:30], session.store.progress().mistakes
    for count, id in enumerate(reversed(ids), 1):
        mistakes[id] = MistakeRecord(count, session.today, "forward.relu", "z = 1 is wrong.")
    mistakes[ids[0]].avoided_on = [session.today - timedelta(days) for days in (2, 1)]
    async with student_at(session) as student:
        await student.types("n")
        assert "29 to fix · 1 fixed" in student.sees
        assert f"▸ {texts.mistake_name(ids[1])}" in student.sees
        assert (ids[1] in SLIPS, "find the error" in student.sees) == (True, False)
        for _ in range(10):
            student.mouse(events.MouseScrollDown, 10, 4)
            await student.waits()
        assert re.search(f"{re.escape(texts.mistake_name(ids[0]))} +30 times +fixed", student.sees)


async def test_an_empty_notebook_says_what_it_is_for_and_its_keys_do_nothing(session):
    async with student_at(session) as student:
        await student.types("n\rf\t")
        for size in EVERY_SIZE:
            await student.resizes(*size)
            assert ("Your notebook is empty" in student.sees, "step." in student.sees) == (True, True)
        assert "practise" not in student.sees.splitlines()[-1]


def test_a_typed_key_and_a_change_of_screen_send_few_bytes(session, new_session, clock, home):
    for _ in range(2):
        sit(prove_topics(session), clock, Misled("biases-forgotten"))
    with Terminal([NN_TUTOR], home) as terminal:
        bytes_for = partial(terminal.bytes_for, quiet=0.15)
        bytes_for("", "Topics")
        screens = [bytes_for("s", "This skill"), bytes_for("\t", "Day by day"), bytes_for("d", "When is your exam?")]
        bytes_for("1", "date: 1")
        keys = [bytes_for("2", "date: 12")]
        screens += [bytes_for("\x1b", "Exam scores"), bytes_for("\x1b", "Topics"), bytes_for("n", "This mistake")]
        screens.append(bytes_for("f", "goes wrong first?"))
        bytes_for("?", "Look for this")
        case = Puzzle.left_with(new_session(), "biases-forgotten").task
        bytes_for(f"{case.wrong_line + 1}\r1", "= 1 ")
        keys.append(bytes_for("2", "= 12 "))
        screens += [bytes_for("\x1b", "This mistake"), bytes_for("\x1b", "Topics"), bytes_for("r", "Review 1")]
    assert max(keys) <= 300, keys
    assert max(screens) <= 15_000, screens
