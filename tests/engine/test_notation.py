"""Formulas are written as a person would write them."""

import pytest

from tutor.engine.calculus import derivative
from tutor.engine.formula import Ref
from tutor.engine.notation import in_symbols
from tutor.engine.reading import read_formula


@pytest.mark.parametrize(("loss", "written"), [("0.5w^2", "w"), ("-0.5w^2", "−w"), ("-w", "−1")])
def test_a_derivative_shows_a_1_only_where_it_stands_alone(loss, written):
    assert in_symbols(derivative(read_formula(loss, ["w"]), "w"), {}.__getitem__) == written


@pytest.mark.parametrize(("symbol", "squared"), [("x₁", "x₁²"), ("x₁⁽¹⁾", "(x₁⁽¹⁾)²"), ("R²", "(R²)²")])
def test_a_power_does_not_run_into_another_superscript(symbol, squared):
    assert in_symbols(Ref("x", symbol) ** 2, {}.__getitem__) == squared
