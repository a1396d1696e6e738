"""When a cause is sure. With one candidate, a whole number that is out by d matches by chance once in 9.2 × d."""

from decimal import Decimal

import pytest

from tests.support.sheets import last_mark
from tutor.engine.chance import chance_of_hitting
from tutor.engine.formula import Const
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.files import from_keys


def sheet_with(*wrong_values):
    """Returns a sheet on which v = 7 × u = 623, and each known mistake gives one of these values for v."""
    sheet = Worksheet()
    u = sheet.step("u", "u", "", "", Const(89))
    sheet.step("v", "v", "", "", 7 * u, *(Mistake("not-updated", Const(value)) for value in wrong_values))
    return sheet


@pytest.mark.parametrize(
    ("typed", "right", "chance"), [("4", "5", 0.109), ("0.378", "0.622", 0.00044), ("2.5", "1", 0.036)]
)
def test_more_matching_digits_mean_less_chance(typed, right, chance):
    assert chance_of_hitting(Decimal(typed), Decimal(right)) == pytest.approx(chance, rel=0.02)


@pytest.mark.parametrize(("value", "sure"), [(627, True), (626, False)])
def test_a_cause_at_the_step_is_sure_below_a_chance_of_three_percent(value, sure):
    assert last_mark(sheet_with(value), "u=89", f"v={value}").causes[0].sure is sure


@pytest.mark.parametrize(("value", "sure"), [(664, True), (655, False)])
def test_a_cause_over_untyped_steps_is_sure_below_a_chance_of_three_in_a_thousand(value, sure):
    assert last_mark(sheet_with(value), f"v={value}").causes[0].sure is sure


def test_each_further_candidate_is_one_more_way_to_match_by_chance():
    assert not last_mark(sheet_with(627, 500), "u=89", "v=627").sure


@pytest.mark.parametrize(("others", "is_mentioned"), [(10, True), (20, False)])
def test_a_slip_over_untyped_steps_is_mentioned_only_below_a_chance_of_one_in_five(others, is_mentioned):
    mark = last_mark(sheet_with(*range(1000, 1000 + others)), "v=632")  # two digits swapped, and out by 9
    assert (mark.mistakes, "swapped" in mark.message) == (["digits-swapped"], is_mentioned)


@pytest.mark.parametrize(("typed", "right", "gap"), [("5", "7", 1), ("15", "25", 5), ("4", "5.1234", 0.01)])
def test_the_gap_between_possible_slips_depends_on_both_values(typed, right, gap):
    chance = gap / (float(right) - float(typed)) / 9.21
    assert chance_of_hitting(Decimal(typed), Decimal(right)) == pytest.approx(chance, rel=0.001)


def test_a_match_that_needed_rounding_is_as_likely_as_its_window_is_wide():
    assert chance_of_hitting(Decimal("0.378"), Decimal("0.622"), Decimal("0.01")) == pytest.approx(0.00445, rel=0.001)


def test_a_wrong_label_could_be_a_guess():
    mark = last_mark(from_keys({"kind": "perceptron", "x": [1], "weights": [0]}).build(), "z=0", "y=0")
    assert (mark.mistakes[0], mark.sure) == ("tie-reversed", None)
