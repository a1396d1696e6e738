"""The marking rule, clause by clause. The expected values were worked separately from the engine."""

import pytest

from tests.benchmarks import marking
from tests.support.sheets import case, last_mark, layer, network
from tutor.engine.answers import Number
from tutor.engine.formula import Const
from tutor.engine.worksheet import Step, Worksheet


@pytest.mark.parametrize(
    ("problem", "pairs", "verdict"),
    [
        # σ(0.5) = 0.622459…
        *(("forward-sigmoid", [f"a.1.1={typed}"], "right") for typed in ("0.62", "0.623", "0.6224", "62.2%")),
        ("forward-sigmoid", ["a.1.1=0.6224593312018546"], "right"),
        ("forward-sigmoid", ["a.1.1=1/(1+0.607)"], "right"),
        ("forward-sigmoid", ["a.1.1=1/(1+e^-0.5)"], "right"),
        ("forward-sigmoid", ["a.1.1=1/(1+0.6)"], "imprecise"),
        ("forward-sigmoid", ["a.1.1=0.621"], "imprecise"),  # e^-0.5 taken as 0.61
        ("forward-sigmoid", ["a.1.1=622/1000"], "right"),
        ("forward-sigmoid", ["a.1.1=0.32*2"], "imprecise"),
        ("forward-sigmoid", ["a.1.1=0.7"], "wrong"),
        ("forward-sigmoid", ["a.1.1=0.632"], "wrong"),
        ("forward-sigmoid", ["a.1.1=six"], "unreadable"),
        # Short, exact numbers must be equal.
        ("forward-relu", ["a.2.1=3.500"], "right"),
        ("forward-relu", ["a.2.1=7/2"], "right"),
        *(("forward-relu", [f"a.2.1={typed}"], "wrong") for typed in ("3.501", "3.49", "4", "3")),
        # Follow-through, from a rounded value and from a wrong one.
        ("forward-sigmoid", ["a.1.1=0.62", "a.1.2=0.73", "z.2.1=0.35"], "right"),
        ("forward-sigmoid", ["a.1.1=0.62", "a.1.2=0.73", "z.2.1=0.3535"], "right"),
        ("forward-sigmoid", ["a.1.1=0.378", "a.2.1=0.527"], "carried"),
        ("forward-sigmoid", ["a.1.1=0.378", "a.2.1=0.587"], "right"),
        ("forward-sigmoid", ["a.1.1=0.378", "a.2.1=0.9"], "wrong"),
        ("forward-sigmoid", ["a.1.1=what", "a.2.1=0.587"], "right"),
        ("forward-relu", ["z.1.1=-1", "a.1.1=0"], "right"),
        # Mazur: ∂L/∂w = 0.000438…, δ = 0.1384…, and a weight goes from 0.15 to 0.14978.
        ("mazur", ["dw.1.1.1=0"], "imprecise"),
        ("mazur", ["dw.1.1.1=0.000"], "imprecise"),
        ("mazur", ["dw.1.1.1=4.39e-4"], "right"),
        ("mazur", ["dw.2.1.1=0.08"], "imprecise"),
        ("mazur", ["w.1.1.1=0.150"], "imprecise"),
        ("mazur", ["w.1.1.1=0.1498"], "right"),
        ("mazur", ["w.1.1.1=0.14971"], "imprecise"),
    ],
)
def test_verdict(problem, pairs, verdict):
    assert last_mark(case(problem), *pairs).verdict == verdict


def test_an_imprecise_value_says_which_earlier_one_needs_more_and_the_rework_is_accepted():
    sheet = network([1], layer([[7.8]], "sigmoid"), loss="binary-cross-entropy", target=1)  # y = 0.99959
    mark = last_mark(sheet, "a.1.1=1.000", "delta.1.1=0.000")
    assert mark.verdict == "imprecise"
    assert "5 decimals" in mark.message
    assert "more of y too: use 0.999590" in mark.message
    assert last_mark(sheet, "a.1.1=1.000", "delta.1.1=-0.00041").verdict == "right"


def test_digits_that_a_mistake_gives_too_earn_nothing_unless_they_are_the_plain_rounding():
    sheet = network([1], layer([[1.2336]], "linear", [0.0003]))  # 1.2339, or 1.2336 with no bias
    assert last_mark(sheet, "a.1.1=1.234").verdict == "right"
    sheet = network([1], layer([[1.2331]], "linear", [0.0008]))
    mark = last_mark(sheet, "a.1.1=1.233")
    assert (mark.verdict, mark.mistakes) == ("imprecise", ["bias-dropped"])


def test_arithmetic_that_spells_out_a_mistake_is_wrong_however_close_it_comes():
    sheet = network([1], layer([[-0.4]], "tanh"), loss="half-squared", target=-0.68)
    mark = last_mark(sheet, "a.1.1=-0.38", "delta.1.1=(-0.38+0.68)*(1-(-0.4)^2)")  # 0.252, for 0.257
    assert (mark.verdict, mark.mistakes[0]) == ("wrong", "slope-of-z")


def test_the_neighbour_of_a_short_exact_value_earns_nothing():
    sheet = network([1], layer([["ln 3"]], "sigmoid"))
    assert [last_mark(sheet, f"a.1.1={typed}").verdict for typed in ("0.75", "0.76")] == ["right", "imprecise"]


def test_a_value_that_is_tiny_by_design_goes_by_significant_figures():
    sheet = Worksheet()
    sheet.add(Step("g", "g", "", (Const(1) / 4) ** 10, "", answer=Number(tiny=True)))  # 9.5367e-7
    verdicts = {typed: last_mark(sheet, f"g={typed}").verdict for typed in ("9.5e-7", "0.25^10", "1e-6", "0", "3.8e-6")}
    assert list(verdicts.values()) == ["right", "right", "imprecise", "imprecise", "wrong"]


@pytest.mark.parametrize("problems", [marking.generated, marking.unfiltered])
def test_simulated_learners_are_treated_as_promised(problems):
    trial = problems(30, seed=7)
    assert marking.missed_targets(trial, is_generated=problems is marking.generated) == []
