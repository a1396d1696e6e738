"""Decimal arithmetic keeps a tie exact, where floats would tip it to one side."""

from decimal import Decimal
from itertools import permutations

import pytest

from tutor.engine.formula import Const, Sum
from tutor.problems.files import from_keys

ONE_FROM_THIRDS = 3 * (Const(1) / 3)


@pytest.mark.parametrize("terms", list(permutations([Const(0), ONE_FROM_THIRDS, Const(-1)])))
def test_terms_that_cancel_give_0_in_any_order(terms):
    assert Sum(*terms).evaluate(Decimal) == 0


def test_a_tiny_sum_of_tiny_terms_is_kept():
    assert Sum(Const(0), Const(Decimal("3e-40")), Const(Decimal("-1e-40"))).evaluate(Decimal) == Decimal("2e-40")


def test_a_perceptron_fires_on_a_tie_whose_first_input_is_0():
    sheet = from_keys({"kind": "perceptron", "x": [0, 3], "weights": [1, "1/3"], "bias": -1}).build()
    assert (sheet.exact["z"], sheet.exact["y"]) == (0, 1)
