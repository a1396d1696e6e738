"""Steps are worked again from a learner's values, with their rounding, or with a mistake."""

from decimal import Decimal

import pytest

from tests.engine.small_sheets import add_step, one_step, working_to
from tutor.engine.formula import Const, Ref
from tutor.engine.rework import Habit
from tutor.engine.worksheet import Worksheet

B, DOUBLE = Ref("b", "b"), Ref("double", "double")


@pytest.fixture
def sheet():
    """a = 1, b = a + 1 and c = 3b. `double` is 2a, which c does not need."""
    sheet = Worksheet()
    a = add_step(sheet, "a", Const(1))
    add_step(sheet, "double", 2 * a)
    add_step(sheet, "c", 3 * add_step(sheet, "b", a + 1))
    return sheet


def test_a_given_that_never_ends_is_rounded_too():
    sheet = Worksheet()
    add_step(sheet, "v", 30 * sheet.given("x", "x", Decimal(1) / 3, "1/3"))
    assert working_to(sheet, "v", Habit(2))["v"] == Decimal("9.9")


def test_a_quotient_inside_a_step_is_rounded_only_by_someone_who_rounds_there():
    sheet = one_step(Const(1) / 3 * 30)
    assert [working_to(sheet, "v", Habit(2, inside=inside))["v"] for inside in (False, True)] == [10, Decimal("9.9")]


def test_a_second_mistake_keeps_the_first(sheet):
    assert working_to(sheet, "c").swapping({"c": 5 * B}).swapping({"b": Const(7)})["c"] == 35


def test_the_last_steps_start_from_the_values_of_those_before_them(sheet):
    assert working_to(sheet, "c", a="10").last(1, Habit(2))["c"] == 33


def test_a_value_that_only_a_mistake_names_follows_on_from_what_was_typed(sheet):
    assert working_to(sheet, "c", a="10").swapping({"c": 3 * DOUBLE})["c"] == 60
