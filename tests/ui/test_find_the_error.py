"""Find the error, driven by keys and read as text."""

import re
from functools import cache
from random import Random

import pytest
from textual import events

from tests.support.learners import Misled, prove_topics, right, sit
from tests.support.sheets import SKILLS
from tests.support.student import PHONE, SIZES, USUAL, WIDE, student_at
from tutor.engine.working import Working
from tutor.practice.coach.find_error import FindError
from tutor.practice.coach.puzzle import Puzzle
from tutor.practice.problem import draw
from tutor.ui.screens.coach.find_error import FindErrorScreen

SMALLEST = (44, 20)
SEED = 3  # of a forward pass whose mistake is in neither the first line nor the last


def planted(skill, seed):
    problem = draw(skill, seed)
    return FindError.planted(
        problem, Random(seed), {each.id for step in problem.sheet.covered for each in step.mistakes}
    )


@cache
def longest_seed(skill):
    """Of the first few problems, the one with most to show; None for a skill that has no such problems."""
    cases = {seed: case for seed in range(1, 9) if (case := planted(skill, seed))}
    return max(cases, key=lambda seed: len(cases[seed].sheet.question) + 20 * len(cases[seed].lines), default=None)


def student_checking(session, case, size=USUAL):
    return student_at(session, lambda: FindErrorScreen(Puzzle(session, case)), size=size)


def pane(student, id):
    """Its text, with no frame and no scrollbar."""
    region = student.app.screen.query_one(f"#{id}").scrollable_content_region
    return " ".join(
        " ".join(line[region.x : region.right] for line in student.sees.splitlines()[region.y : region.bottom]).split()
    )


def numbers_in(text):
    return set(re.findall(r"−?\d+(?:\.\d+)?(?:e−?\d+)?(?:/\d+)?", text))


def assert_can_be_judged(student, case, line):
    sheet, (step, written) = case.sheet, case.lines[line]
    working, givens = pane(student, "solution"), f"{pane(student, 'question')} {pane(student, 'figure')}"
    assert " ".join(sheet.question.split()) in givens, student.sees
    assert student.app.screen.query_one("#figure").max_scroll_y == 0, student.sees
    assert re.search(f"[▸✗] {line + 1} {re.escape(str(written))}", working), student.sees
    for id in () if step.clues else Working(sheet).source(step).formula.needs:
        if id in sheet.givens:
            assert numbers_in(sheet.givens[id]) <= numbers_in(givens), f"{id} is missing from\n{student.sees}"
    for symbol, value, source in case.operands(line):
        is_on_its_line = source is not None and f"{source + 1} {case.lines[source][1]}" in working
        assert is_on_its_line or f"{symbol} = {value}" in working, f"{symbol} is missing from\n{student.sees}"


WITH_WORKING = [skill for skill in SKILLS if longest_seed(skill)]


@pytest.mark.parametrize("skill", WITH_WORKING[::6])
async def test_every_number_that_judges_a_line_is_on_screen_with_it_at_every_size(session, skill):
    case = planted(skill, longest_seed(skill))
    async with student_checking(session, case) as student:
        await student.presses("up")  # to the last line, which is furthest from the values that it uses
        for size in ((200, 50), WIDE, (110, 20), USUAL, PHONE, SMALLEST):
            await student.resizes(*size)
            assert "goes wrong first?" in student.sees
            assert_can_be_judged(student, case, len(case.lines) - 1)
            if size >= WIDE:
                assert all(str(line) in pane(student, "solution") for _, line in case.lines)


@pytest.mark.parametrize("skill", WITH_WORKING)
async def test_in_the_smallest_window_each_line_can_be_judged_and_the_wrong_one_corrected(session, skill):
    case = planted(skill, longest_seed(skill))
    async with student_checking(session, case, SMALLEST) as student:
        assert "goes wrong first?" in student.sees
        for line in range(len(case.lines)):
            await (student.types(str(line + 1)) if line < 9 else student.presses("down"))
            assert_can_be_judged(student, case, line)
        await student.presses_at_once("1", *["down"] * case.wrong_line, "enter")
        assert_can_be_judged(student, case, case.wrong_line)
        assert f"▸ {case.step.symbol} =" in student.sees
        await student.types(right(case.sheet, case.step) + "\r")
        assert " ".join(f"Found and corrected. {case.explanation}".split()) in student.reads


def test_a_lines_operands_are_the_workings_own_values_even_where_they_are_wrong():
    case = planted("backprop.hidden", 4)
    later = range(case.wrong_line + 1, len(case.lines))
    carried = {each.value for line in later for each in case.operands(line) if each.line == case.wrong_line}
    assert carried == {case.lines[case.wrong_line][1].value} != {right(case.sheet, case.step)}


async def test_a_value_that_the_working_does_not_write_down_is_given_under_the_line_that_uses_it(session):
    case = planted("perceptron.epoch", 1)
    line, (symbol, value, _) = next(
        (line, each) for line in range(len(case.lines)) for each in case.operands(line) if each.line is None
    )
    async with student_checking(session, case, WIDE) as student:
        assert f"with {symbol}" not in student.sees
        await student.presses(*["down"] * line)
        assert f"with {symbol} = {value}" in student.sees


@pytest.mark.parametrize("size", [SMALLEST, *SIZES], ids=str)
async def test_wrong_lines_hints_and_a_wrong_value_each_get_their_words(session, size):
    case = planted("forward.relu", SEED)
    async with student_checking(session, case, size) as student:
        await student.types(f"{case.wrong_line}\r")
        assert "That line has no error" in student.sees
        await student.types(f"{case.wrong_line + 2}\r")
        assert "The slip comes earlier" in pane(student, "said")
        await student.types("?")
        assert "Look for this:" in student.sees
        await student.types(f"{case.wrong_line + 1}\r98765\r")
        assert "✗ 98765" in student.sees
        assert f"▸ {case.step.symbol} =" in student.sees
        assert_can_be_judged(student, case, case.wrong_line)
        await student.types("?")
        assert case.help in pane(student, "said")
        assert "enter go on" in student.sees
        await student.types("\r")
        assert "Found and corrected" in student.sees
        await student.types("\r")
        assert "Topics" in student.sees


async def test_a_resize_keeps_the_line_and_what_is_typed(session):
    case = planted("backprop.hidden", 1)
    async with student_checking(session, case) as student:
        await student.presses(*["down"] * case.wrong_line, "enter")
        await student.types("1+2", "tab")
        assert "Someone's working" not in student.sees
        for size in (WIDE, SMALLEST, (110, 20), (30, 10), USUAL):
            await student.resizes(*size)
            if size >= SMALLEST:
                assert re.search(r"= 1\+2 +→ 3", student.sees)
                assert_can_be_judged(student, case, case.wrong_line)


async def test_the_wheel_scrolls_the_working_and_a_click_chooses_a_line(session):
    case = planted("backprop.hidden", 1)
    last = str(case.lines[-1][1])[:20]
    async with student_checking(session, case, SMALLEST) as student:
        assert last not in student.sees
        for _ in range(4):
            student.mouse(events.MouseScrollDown, 10, 16)
            await student.waits()
        await student.clicks(last)
        assert "The slip comes earlier" in student.reads
        assert_can_be_judged(student, case, len(case.lines) - 1)


async def test_it_can_be_skipped_from_the_menu(session):
    async with student_checking(session, planted("forward.relu", SEED)) as student:
        await student.types("/skip\r")
        assert "Topics" in student.sees
    progress = session.store.progress()
    assert (progress.skills["forward.relu"].standing, progress.unfinished) == (0, {})


@pytest.mark.parametrize("leaving", ["\x1b", "//progress\r"], ids=["escape", "the menu"])
async def test_it_is_taken_up_where_it_was_left(session, new_session, clock, leaving):
    for _ in range(2):
        sit(prove_topics(session), clock, Misled("biases-forgotten"))
    async with student_at(session) as student:
        await student.types("nf?")
        case = Puzzle.left_with(session, "biases-forgotten").task
        await student.types(f"{case.wrong_line + 1}\r12" + leaving)
        assert "Find the error" not in student.sees
    for route in ("nf", "r"):  # from the notebook, and as the review's first problem
        async with student_at(new_session()) as student:
            await student.types(route)
            assert f"▸ {case.step.symbol} = 12 " in student.sees
            assert_can_be_judged(student, case, case.wrong_line)
    async with student_at(new_session()) as student:
        await student.types("r\b\b" + right(case.sheet, case.step) + "\r\r")
        assert "Review 2 · 20 min left" in student.sees
