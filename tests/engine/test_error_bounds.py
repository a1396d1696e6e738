"""The bounds on what rounding can do. Each expected value is a derivative or a sum that was worked by hand."""

from decimal import Decimal
from math import e, exp, log, log10

import pytest

from tests.engine.small_sheets import a_multiple, add_step, working_to
from tutor.engine.formula import Call, Const
from tutor.engine.leeway import Leeway
from tutor.engine.rework import Habit
from tutor.engine.routes import other_routes
from tutor.engine.sensitivity import Sensitivity
from tutor.engine.worksheet import Worksheet
from tutor.problems.files import from_keys

THREE_DECIMALS = Habit(3)
SIGMOID_OF_1 = 1 / (1 + exp(-1))


def test_the_effect_of_a_value_is_the_sum_over_its_uses():
    sheet = Worksheet()
    a = add_step(sheet, "a", Const(1) / 3)
    add_step(sheet, "v", 5 * a - a)
    assert Sensitivity(working_to(sheet, "v")).effects["a"] == 4


def test_the_errors_of_the_numbers_on_the_way_add_up_whatever_their_signs():
    sheet = Worksheet()
    add_step(sheet, "v", 7 * add_step(sheet, "a", Const(1) / 3) - add_step(sheet, "b", Const(1) / 7))
    # a may lose 0.001, which moves v by 0.007. 7a and b may each lose 0.001, and v's own rounding does not count.
    assert Sensitivity(working_to(sheet, "v")).worst_error(THREE_DECIMALS, any_route=False) == Decimal("0.009")


def test_only_the_worst_of_the_other_routes_counts():
    sheet = Worksheet()
    a, b, c = (sheet.given(text, text, Decimal(text)) for text in ("0.4567", "0.2345", "0.1234"))
    add_step(sheet, "v", a * b * c)
    sensitivity = Sensitivity(working_to(sheet, "v"))
    extra = sensitivity.worst_error(THREE_DECIMALS) - sensitivity.worst_error(THREE_DECIMALS, any_route=False)
    assert extra == Decimal("0.0004567")  # bc is rounded, and then multiplied by a


@pytest.mark.parametrize(
    ("formula", "written"),
    [
        (Const(2) + 3 + 7 + 1, [(5, 1), (12, 1)]),  # a running total
        (Const(5) / 8, [(1 / 8, 5)]),
        (3 * (Const(2) + 5), [(6, 1), (15, 1)]),  # the bracket is multiplied out
        (Call("ln", Const(7)), [(log10(7), log(10)), (log(10), log10(7))]),
        (Call("exp", Const(3)), [(e, 3 * e**2)]),
        (Call("tanh", Const(1) / 2), [(SIGMOID_OF_1, 2), (1 + exp(-1), 2 * SIGMOID_OF_1**2)]),  # as 2σ(2z) − 1
    ],
)
def test_another_route_lists_each_number_that_it_writes_down_with_its_effect(formula, written):
    routes = other_routes(formula, lambda node: node.evaluate(Decimal), lambda node: node)
    assert [pytest.approx(pair) for pair in written] in [[tuple(map(float, each)) for each in r] for r in routes]


def leeway(sheet, id, places, **typed):
    own = working_to(sheet, id, **typed)
    return Leeway(own, working_to(sheet, id), sheet.exact[id], places)


def test_rounding_to_the_nearest_loses_half_of_the_last_place():
    low, high = leeway(a_multiple(6, Const(Decimal("0.33333"))), "v", 3, u="0.33333").at_typed_digits
    assert (low, high) == (Decimal("1.99698"), Decimal("2.00298"))  # 1.99998 ± 6 × 0.0005


def test_the_textbook_route_may_round_or_cut_off():
    assert leeway(a_multiple(6, Const(2) / 3), "v", 3).on_the_textbook_route == (Decimal("3.996"), Decimal("4.002"))


def test_nobody_is_taken_to_have_worked_to_one_decimal():
    assert leeway(a_multiple(10, Const(5) / 21), "v", 1).on_the_textbook_route == (Decimal("2.3"), Decimal("2.4"))


def test_an_updated_weight_is_measured_from_its_last_known_value_or_by_its_last_change():
    keys = {"kind": "descent", "loss": "w^2", "start": {"w": 1}, "eta": 0.95, "steps": 2}  # w is 1, −0.9, 0.81
    sheet = from_keys(keys).build()
    untyped, typed = leeway(sheet, "w@2", 3), leeway(sheet, "w@2", 3, w="-0.9")
    assert (untyped.origin, untyped.size, typed.origin) == (1, Decimal("1.71"), Decimal("-0.9"))
