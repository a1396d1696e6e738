"""What a board holds at every step, for every skill and size."""

from random import Random

import pytest

from tests.pictures.boards import (
    NUMBER,
    PHONE,
    SIZES,
    USUAL,
    WIDE,
    assert_holds,
    at_step,
    own,
    played,
    problem_of,
    rows_of,
)
from tests.support.networks import random_layers
from tests.support.sheets import CASES, SKILLS
from tutor.practice.problem import load
from tutor.ui.widgets.board import givens_board

WORKED_SKILLS = [skill for skill in SKILLS if not skill.endswith("concepts")]


def needed(drill):
    """With no help, the givens that the question states in words are not repeated."""
    ids = drill.in_play()[1] if drill.step else ()
    return [drill.earned.shown(id) for id in ids if drill.level != "answer" or id not in drill.sheet.stated]


@pytest.mark.parametrize("skill", WORKED_SKILLS)
@pytest.mark.draws_screens
def test_every_number_that_a_step_needs_is_on_a_board_that_fits(skill):
    for drill in played(problem_of(skill, 0)):
        for width, height in SIZES:
            rows = rows_of(drill, (width, height))
            assert_holds(rows, needed(drill), width)
            assert len(rows) <= height, "\n".join(rows)


@pytest.mark.parametrize("skill", WORKED_SKILLS)
@pytest.mark.parametrize("level", ["layers", "answer"])
@pytest.mark.draws_screens
def test_with_less_help_every_number_is_still_there(skill, level):
    for drill in played(problem_of(skill, 1), level):
        for width, height in SIZES[:4]:
            assert_holds(rows_of(drill, (width, height)), needed(drill), width)


@pytest.mark.parametrize("skill", WORKED_SKILLS)
def test_an_exam_question_has_all_its_givens_and_its_terms(skill):
    sheet = problem_of(skill, 1).sheet
    steps = sheet.behind(sheet.ask)
    ids = {id for step in steps for id in step.formula.needs if id in sheet.givens} - sheet.stated
    terms = "Give the answer to two decimal places, with no unit"
    for width, height in SIZES:
        rows = [line.plain for line in givens_board(sheet, steps, terms, width, height)]
        assert_holds(rows, [sheet.givens[id] for id in ids], width)
        assert terms in " ".join(rows)


@pytest.mark.parametrize("path", sorted(CASES.glob("*.toml")), ids=lambda path: path.stem)
def test_published_problems_can_be_worked(path):
    for drill in played(load(str(path))):
        for size in (PHONE, USUAL):
            assert_holds(rows_of(drill, size), needed(drill), size[0])


@pytest.mark.parametrize("level", ["steps", "answer"])
def test_a_network_too_large_to_draw_can_still_be_worked(level):
    layers = random_layers(Random(1), [6, 14, 2], ["relu", "linear"])
    for drill in played(own(kind="network", x=[1, 2, 3, 4, 5, 6], layers=layers), level):
        for size in (PHONE, USUAL):
            assert_holds(rows_of(drill, size), needed(drill), size[0])


@pytest.mark.parametrize("size", [PHONE, USUAL, WIDE])
def test_no_later_value_is_given_away(size):
    for drill in played(load(str(CASES / "mazur.toml"))):
        known = {drill.earned.shown(id) for id in drill.earned.numbers}
        stage = drill.step.stage if drill.step else ""
        assert set(NUMBER.findall("\n".join(rows_of(drill, size)).replace(stage, ""))) <= known


def test_at_a_second_update_the_weight_that_it_starts_from_is_not_called_new():
    keys = {"equations": ["L = (w*x - 1)^2"], "values": {"w": 1, "x": 3}, "train": ["w"], "eta": 0.1, "steps": 2}
    problem = own(kind="graph", optimiser="nesterov", **keys)
    # The first gradient is 2 × 2 × 3 = 12, so the first update leaves v = 12 and w = −0.2.
    rule = rows_of(at_step(problem, "ahead.w@2"), WIDE)[-1]
    assert "─ w = −0.2 " in rule
    assert "old v(w) = 12 " in rule


def test_values_that_do_not_fit_in_the_rule_stay_together_beneath_it():
    rows = rows_of(next(played(problem_of("perceptron.output", 3))), (44, 12))
    assert rows[-2:] == ["── Sample 1 ".ljust(44, "─"), "w₁ = −3  w₂ = −3  w₃ = −3  b = 3"]
