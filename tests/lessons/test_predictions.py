"""A predicted number is never marked wrong when it is right, and a wrong one gets a true reply."""

from decimal import Decimal

import pytest

from tutor.engine.verdicts import Verdict
from tutor.practice.lessons.pages import Page, Predict, WrongValue
from tutor.practice.lessons.predictions import judge
from tutor.practice.lessons.values import Values, formulas_of


def reply(answer, typed, **keys):
    page = Page(id="a", title="", text="", values={"x": 3})
    task = Predict(ask="", then="", symbol="y", answer=answer, hint="Think.", **keys)
    return judge(task, Values(page, formulas_of(page), {"x": Decimal(3)}), typed)


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("sigmoid(1)", "0.73"),
        ("sigmoid(1)", "0,731"),
        ("sigmoid(1)", "1/(1+e^-1)"),
        ("sigmoid(1)", "73%"),
        ("2/3", "0.66"),
        ("-1/8", "−0.13"),
        ("-1/8", "y = -1/8"),
        ("sigmoid(ln(x))", "0.7499"),
        ("x*45", "135"),
        ("x - 3", "0"),
    ],
)
def test_a_right_value_is_right_however_it_is_written(answer, typed):
    assert reply(answer, typed).verdict is Verdict.RIGHT


@pytest.mark.parametrize(
    ("answer", "typed", "words"),
    [
        ("x*45", "136", "too high. Think."),
        ("0.25", "0.24", "too low. Think."),
        ("-x", "3", "look at the sign"),
        ("sigmoid(1)", "0.7", "more digits"),
        ("sigmoid(1)", "1", "too high"),
        ("x", "three", "is not a number"),
    ],
)
def test_any_other_value_is_told_what_is_wrong_with_it(answer, typed, words):
    verdict, text = reply(answer, typed)
    assert verdict is not Verdict.RIGHT and words in text


def test_a_foreseen_slip_gets_its_own_reply_with_the_pages_numbers_in_it():
    wrong = [WrongValue(value="2*x", reply="That is 2×{x}.")]
    assert reply("x**2", "6", wrong=wrong) == (Verdict.WRONG, "That is 2×3.")


def test_a_value_that_is_read_off_a_picture_may_be_a_little_out():
    assert [reply("x", typed, within=0.5).verdict for typed in ("3.4", "3.6")] == [Verdict.RIGHT, Verdict.WRONG]
