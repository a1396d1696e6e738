"""The "Why?" screen: the ways in and out, what it costs, and what it holds back."""

import pytest

from tests.support.sheets import CASES
from tests.support.student import PHONE, SIZES, WIDE, student_at, student_drilling
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.practice.problem import load, own
from tutor.problems.files import from_keys
from tutor.store.drills import WORKED
from tutor.ui.screens.drill import DrillScreen
from tutor.ui.screens.lesson import LessonScreen
from tutor.ui.screens.own.solution import SolutionScreen
from tutor.ui.screens.why import WhyScreen

# z(h) = 2, h = 2, y = (6, −2), L = 17, δ(y) = (5, −3) and δ(h) = 5×3 + (−3)×(−1) = 18.
TWO_PATHS = {
    "kind": "network",
    "x": [1],
    "layers": [{"weights": [[2]], "activation": "relu"}, {"weights": [[3], [-1]], "activation": "linear"}],
    "loss": "half-squared",
    "target": [1, 1],
    "ask": ["dw.1.1.1"],
}
UP_TO_THE_HIDDEN_DELTA = ["2", "2", "6", "-2", "5", "-3"]


def student_on_two_paths(session, answers, size=(80, 24), level="steps", **keys):
    session.fixed_level = level
    session.begin(own(from_keys(TWO_PATHS | keys)))
    for answer in answers:
        session.submit(answer)
    return student_at(session, DrillScreen, size=size)


async def reads_every_part(student):
    read = []
    for _ in range(5):
        read.append(student.reads)
        await student.presses("tab")
    return " ".join(read)


@pytest.mark.parametrize("size", SIZES)
async def test_a_done_delta_shows_its_paths_their_sum_and_a_nudge_for_nothing(session, size):
    async with student_on_two_paths(session, [*UP_TO_THE_HIDDEN_DELTA, "18"], size) as student:
        await student.types("!", "up")
        read = await reads_every_part(student)
        for said in ("z(h) → h → y₁ → L", "z(h) → h → y₂ → L", "δ(h) = 15 + 3 = 18", "w(h→y₂) = −1 a weight (given)"):
            assert said in read
        await student.presses("right")  # L = ½(5.3² + 3.1²)
        for said in ("up by 0.1.", "L 17 → 18.85", "change in L 1.85", "change ÷ nudge 18.5", "∂L/∂z(h) 18", "tangent"):
            assert said in student.reads
    assert session.drill.tally().hints == 0


async def test_the_step_in_hand_costs_one_hint_once_it_is_agreed_to_even_across_a_restart(session, new_session):
    async with student_on_two_paths(session, UP_TO_THE_HIDDEN_DELTA) as student:
        await student.types("!")
        assert ("counts as a hint" in student.reads, "y₁ → L" in student.reads) == (True, False)
        assert session.drill.tally().hints == 0
        await student.types("\r")
        assert "y₁ → L" in student.reads
        await student.types("\x1b!\r\x1b")
    again = new_session()
    async with student_on_two_paths(again, []) as student:
        await student.types("!")
        assert "y₁ → L" in student.reads
        await student.types("\x1b18\r")
    tally = again.drill.tally()
    assert (tally.steps, tally.first_tries, tally.hints, tally.shown) == (7, 6, 1, 0)


@pytest.mark.parametrize("size", SIZES)
async def test_the_value_is_held_back_until_it_is_asked_for_and_then_counts_as_shown(session, size):
    async with student_on_two_paths(session, UP_TO_THE_HIDDEN_DELTA, size) as student:
        await student.types("!\r")
        read = await reads_every_part(student)
        assert ("L 17 → 17.1805" in read, " 18" in read, "tangent" in read) == (True, False, False)
        await student.types("?")
        assert "15 + 3 = 18" in await reads_every_part(student)
        await student.types("\x1b\r")
    assert (session.drill.work.attempts["delta.1.1"].hints, session.drill.tally().shown) == (WORKED, 1)


async def test_at_the_answer_level_it_tells_no_value_that_is_yet_to_find_and_the_problem_proves_nothing(session):
    async with student_on_two_paths(session, [], WIDE, level="answer") as student:
        await student.types("!\r")
        assert "Press ?" not in student.reads
        words = (await reads_every_part(student)).split()
        assert ("y₁" in words, {"6", "−2", "17", "5", "18"} & set(words)) == (True, set())
        await student.types("\x1b18\r")
    assert (session.drill.step, session.drill.proved) == (None, False)


async def test_escape_comes_back_from_the_lesson_to_the_half_typed_answer(session):
    async with student_drilling(session, "forward.relu", 1, size=PHONE) as student:
        await student.types("1+2!l")
        assert isinstance(student.app.screen, LessonScreen)
        assert "net-input" in " ".join(student.app.screen.lesson.page.page.explains)
        await student.types("\x1b\x1b")
        assert "= 1+2" in student.reads


@pytest.mark.parametrize("keys", ["why\r", "Why?", "/why\r"])
async def test_it_also_opens_by_its_name_with_no_miss_and_no_hint(session, keys):
    async with student_drilling(session, "forward.relu", 1) as student:
        await student.types(keys)
        assert isinstance(student.app.screen, WhyScreen)
        await student.types("\x1b")
        assert "= why" not in student.reads.lower()
    assert session.drill.attempt.unaided


async def test_it_says_why_a_gradient_is_zero_and_when_a_nudge_crosses_a_corner(session):
    layers = [{"weights": [[-0.3]], "activation": "relu"}, TWO_PATHS["layers"][1]]
    answers = ["-0.3", "0", "0", "0", "-1", "-1", "0"]
    async with student_on_two_paths(session, answers, layers=layers, delta_sign=1) as student:
        await student.types("!", "up")
        assert "The unit h is inactive" in student.reads
        await student.presses("right", "right")
        assert "L does not move at all" in student.reads
        await student.presses("right")
        assert "crosses a corner of h" in student.reads


async def test_a_delta_of_the_other_sign_is_minus_the_sum(session):
    async with student_on_two_paths(session, ["2", "2", "6", "-2", "-5", "3", "-18"], delta_sign=-1) as student:
        await student.types("!", "up")
        assert "δ(h) = −(15 + 3) = −18" in student.reads


async def test_a_wide_drill_explains_the_step_just_done_until_a_hint_is_taken(session):
    async with student_on_two_paths(session, UP_TO_THE_HIDDEN_DELTA, WIDE) as student:
        await student.types("18\r")
        assert "Nudge z(h) up by 0.01." in student.reads
        await student.types("?")
        assert "Nudge" not in student.reads


async def test_every_step_of_a_worked_solution_is_open(session):
    sheet = load(f"{CASES / 'mazur'}.toml").sheet
    async with student_at(session, lambda: SolutionScreen(sheet, "backprop")) as student:
        await student.types("!f∂L/∂w(h₁→y₁)\r")
        assert "≈ 0.0822" in student.reads  # Mazur's 0.082167


async def test_it_opens_when_going_over_a_paper_and_not_while_one_is_sat(session):
    Sitting.open(session, Plan(questions=3, seed=1)).submit()
    async with student_at(session) as student:
        await student.types("e", "up")
        await student.types("\r\r!")
        assert isinstance(student.app.screen, WhyScreen)
        await student.types("\x1b\x1b\x1b\x1be1!")
        assert ("Why?" in student.reads, "Question 1" in student.reads or "Q1" in student.reads) == (False, True)


async def test_each_path_of_a_batch_is_drawn_with_its_own_sample(session):
    layers = [{"weights": [[2]], "activation": "linear"}]
    problem = own(from_keys(TWO_PATHS | {"x": [[7], [9]], "layers": layers}))
    async with student_at(session, lambda: SolutionScreen(problem.sheet, "backprop")) as student:
        await student.types("!", "end")
        assert ("x⁽¹⁾ = 7 ━" in student.reads, "x⁽²⁾ = 9 ━" in student.reads) == (True, False)
        await student.presses("tab")
        assert ("x⁽¹⁾ = 7 ━" in student.reads, "x⁽²⁾ = 9 ━" in student.reads) == (False, True)
