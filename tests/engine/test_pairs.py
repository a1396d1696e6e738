"""The search for two mistakes together."""

from itertools import combinations
from random import Random

import pytest

from tests.engine.small_sheets import add_step
from tests.support.sheets import last_mark
from tutor.engine.formula import Const
from tutor.engine.marking import Marker
from tutor.engine.pairs import likeliest_first
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.files import from_keys


def pairs_named(keys, id, typed):
    sheet = from_keys(keys).build()
    return [set(finding.ids) for finding in Marker(sheet).mark(sheet.find(id), typed).findings]


def test_every_pair_comes_once():
    rng = Random(1)
    results = [0, 1, 1, *(rng.uniform(-5, 5) for _ in range(9))]
    assert sorted(likeliest_first(results, 1, 2.5, 0)) == list(combinations(range(12), 2))


def test_errors_that_add_or_multiply_to_the_typed_value_come_first():
    results = [13, 10.7, 30, -10, 9.1]
    assert next(likeliest_first(results, 10, 13.7, 0)) == (0, 1)
    assert next(likeliest_first(results, 10, -30, 0)) == (2, 3)


def test_a_mistake_behind_a_dead_unit_shows_once_the_gradient_is_let_through():
    keys = {"kind": "graph", "equations": ["a = w*x", "h = relu(a)", "f = 2.3h"], "values": {"w": -1.7, "x": 3.1}}
    assert {"dead-unit-passes", "wrong-factor"} in pairs_named(keys, "grad.w", "-3.91")  # 2.3 × 1 × (−1.7)


def sum_of_two(first_mistakes, second_mistakes):
    """Returns a sheet on which v = a + b = 89 + 11. The two lists give the mistakes at a and at b."""
    sheet = Worksheet()
    a = add_step(sheet, "a", Const(89), *first_mistakes, family="a")
    add_step(sheet, "v", a + add_step(sheet, "b", Const(11), *second_mistakes, family="b"))
    return sheet


@pytest.mark.parametrize(("second", "is_found"), [("ascent", True), ("not-updated", False)])
def test_a_pair_is_two_different_mistakes(second, is_found):
    sheet = sum_of_two([Mistake("not-updated", Const(189))], [Mistake(second, Const(34))])
    assert any(len(finding.ids) == 2 for finding in last_mark(sheet, "v=223").findings) is is_found


def test_a_mistake_that_makes_no_difference_is_not_named_beside_another():
    sheet = Worksheet()
    u = add_step(sheet, "u", Const(89), Mistake("ascent", Const(50)))
    add_step(sheet, "v", 7 * u, Mistake("not-updated", Const(626)))
    assert last_mark(sheet, "v=626").mistakes == ["not-updated"]


def test_the_pairs_that_were_not_tried_count_towards_the_chance_of_a_match():
    at_a = [Mistake("not-updated", Const(89 + 1000 * each)) for each in range(1, 61)]
    at_b = [Mistake("ascent", Const(11 + each)) for each in range(1, 61)]
    pair = last_mark(sum_of_two(at_a, at_b), "v=5107").findings[0]
    assert pair.chance >= 60 * 60 / (9.22 * 5007)  # each of the 3600 sums could have been the one that is out by 5007
