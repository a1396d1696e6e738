"""A step's formula gives its hints and a worked line that is true as it is written."""

import re
from random import Random

import pytest

from tests.support.networks import random_network
from tests.support.sheets import case
from tutor.engine.marking import Marker
from tutor.engine.reading import read_number
from tutor.engine.working import Working
from tutor.practice.drill import Drill
from tutor.practice.problem import draw
from tutor.problems.files import from_keys
from tutor.topics.perceptron.bound import Bound
from tutor.topics.softmax.two_class import TwoClass


@pytest.mark.parametrize(
    ("problem", "id", "symbols", "line"),
    [
        ("forward-relu", "z.1.1", "w(x₁→h₁)·x₁ + w(x₂→h₁)·x₂ + b(h₁)", "z(h₁) = 1×1 + (−1)×2 + 0.5 = −0.5"),
        ("forward-relu", "a.1.1", "ReLU(z(h₁))", "h₁ = ReLU(−0.5) = 0"),
        ("forward-relu", "a.2.1", "w(h₁→y)·h₁ + w(h₂→y)·h₂ + b(y)", "y = 2×0 + 1×3 + 0.5 = 3.5"),
        ("neuron-truncated", "a.1.1", "1/(1 + e^−z(y))", "y = 1/(1 + e^−(−0.2)) ≈ 0.4502"),
        ("chain-relu", "loss", "½(y − t)²", "L = ½×(2 − 1)² = 0.5"),
        ("chain-sigmoid", "delta.1.1", "δ(y)·w(h→y)·h·(1 − h)", "δ(h) = 1×4×0.5×(1 − 0.5) = 1"),
        ("neuron-eta-2", "w.1.1.1", "w(x→y) − η·∂L/∂w(x→y)", "new w(x→y) = 0 − 2×(−0.125) = 0.25"),
    ],
)
def test_one_formula_gives_the_symbols_and_the_worked_line(problem, id, symbols, line):
    sheet = case(problem)
    working, step = Working(sheet), sheet.find(id)
    assert working.symbols(step) == symbols
    assert str(working.line(step, sheet.value(step))) == line


@pytest.mark.parametrize("seed", range(30))
def test_every_line_is_true_as_written_and_its_value_is_accepted(seed):
    sheet = from_keys(random_network(Random(seed)) | {"delta_sign": (-1) ** seed}).build()
    working, in_turn = Working(sheet), Marker(sheet)
    for step in sheet.asked:
        line = working.line(step, sheet.value(step))
        assert in_turn.enter(step, line.value).verdict == "right"
        assert Marker(sheet).mark(step, line.value).verdict == "right"
        if line.numbers and not re.search("ReLU|sign|δ", line.numbers):  # these are not on the calculator
            shown = read_number(line.value)
            assert abs(read_number(line.numbers).value - shown.value) * 2 <= shown.unit


def test_a_line_with_a_rounded_operand_is_not_called_equal():
    sheet = Bound([[3, 2], [-1, 0]], [1, -1], [2, 2], 1).build()  # R² = 14 and γ = 1/3
    assert str(Working(sheet).solution(sheet.ask)[0][1]) == "(R/γ)² = 14/0.33333² ≈ 126"


def test_a_symbol_that_is_a_sum_keeps_its_brackets():
    sheet, backwards = TwoClass(2, 0.5).build(), TwoClass(0.8, 1, backwards=True).build()
    assert Working(sheet).symbols(sheet.find("p.1")) == "1/(1 + e^−(z₁ − z₂))"
    assert Working(backwards).symbols(backwards.find("z.1")) == "z₂ + (z₁ − z₂)"


def test_a_ticked_line_multiplies_out_whichever_digits_the_learner_used():
    drill = Drill(draw("backprop.neuron", 187971))
    for typed in ("-1.35", "0.206", "-4.854", "0.164", "-0.794"):  # −4.854 × 0.164 is −0.796
        drill.submit(typed)
    assert str(drill.earned.lines[-1][1]) == "δ(y) = (−4.8574)×0.1635 ≈ −0.794"


def test_a_line_that_no_digits_make_true_stays_in_symbols():
    drill = Drill(draw("backprop.neuron", 187971))
    for typed in ("-1.35", "0.206", "-4.854", "0.164", "-0.795"):
        drill.submit(typed)
    assert str(drill.earned.lines[-1][1]) == "δ(y) = ∂L/∂y·∂y/∂z ≈ −0.795"
