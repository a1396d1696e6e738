"""Typed arithmetic is checked term by term."""

import pytest

from tests.support.sheets import last_mark, layer, network

SUM = network([3, -3], layer([[-3, 3]], "sigmoid", [2]))  # z = −9 − 9 + 2
DELTA = network([2], layer([[0.3]], "sigmoid", [0.2]), loss="half-squared", target=0.1)  # y = 0.690


@pytest.mark.parametrize("typed", ["-9-6+2", "2-6-9", "(-3)*3-6+2", "z = -9 - 6 + 2 = -13"])
def test_the_wrong_term_is_pointed_to_and_no_cause_is_claimed_for_it(typed):
    mark = last_mark(SUM, f"z.1.1={typed}")
    assert "has −6 where the formula" in mark.message
    assert "which is" in mark.message
    assert (mark.explained, mark.sure) == (True, None)


@pytest.mark.parametrize(
    ("typed", "mistake"), [("-9+9+2", "term-sign"), ("-9+2", "term-dropped"), ("-3*3+3*-3", "bias-dropped")]
)
def test_arithmetic_that_shows_the_cause_makes_it_sure(typed, mistake):
    assert last_mark(SUM, f"z.1.1={typed}").sure.ids == (mistake,)


def test_right_terms_with_a_wrong_total():
    assert "Every term is right" in last_mark(SUM, "z.1.1=-9-9+2=-15").message


def test_a_term_too_many():
    assert "an extra term: 7." in last_mark(SUM, "z.1.1=-9-9+2+7").message


def test_a_wrong_factor_is_pointed_to_and_rounded_ones_are_not():
    message = last_mark(DELTA, "a.1.1=0.68997", "delta.1.1=0.59*0.69*0.41").message
    assert "has 0.41 where the formula has 1 − y" in message


def test_a_wrong_term_is_found_inside_a_function():
    assert "has 0.55 where the formula" in last_mark(DELTA, "z.1.1=0.8", "a.1.1=1/(1+0.55)").message


def test_an_untyped_value_is_not_given_away():
    message = last_mark(DELTA, "a.1.1=1/(1+0.55)").message
    assert ("e^−z(y)" in message, "0.8" in message) == (True, False)


def test_arithmetic_that_is_set_out_another_way_is_judged_by_its_value_alone():
    assert last_mark(SUM, "z.1.1=-17.7*2").message == "−35.4 is not right."


@pytest.mark.parametrize(
    ("first", "said"), [("12.3", "has 3 where the formula"), ("12.1", "has 12.1 and 3 where the formula")]
)
def test_a_long_term_may_be_rounded(first, said):
    sheet = network([1, 1, 1], layer([[12.379, 5, 7]], "linear"))
    assert said in last_mark(sheet, f"z.1.1={first}+3+7").message


def test_two_terms_typed_as_one_are_not_blamed():
    sheet = network([1, 1, 1], layer([[6, -1.5, -0.5]], "linear", [2]))
    assert "has 2.5 where the formula" in last_mark(sheet, "z.1.1=4.5-0.5+2.5").message


def test_another_valid_form_is_not_taken_apart():
    assert "arithmetic" not in last_mark(DELTA, "z.1.1=0.8", "a.1.1=e^0.8/(2+e^0.8)").message


def test_a_cause_that_fits_the_value_is_not_claimed_against_the_arithmetic():
    sheet = network([0.7818], layer([[0.4]], "linear", [0.1]))  # the value is what dropping the bias gives
    mark = last_mark(sheet, "z.1.1=0.21272+0.1")
    assert (mark.mistakes, "has 0.21272 where the formula" in mark.message) == ([], True)


def test_arithmetic_makes_no_cause_sure_while_earlier_steps_are_untyped():
    sheet = network([1], layer([[3]], "linear"), layer([[2]], "linear"), layer([[4]], "linear", [1]))
    assert last_mark(sheet, "z.2.1=6", "z.3.1=24-1").sure
    assert not last_mark(sheet, "z.3.1=24-1").sure
