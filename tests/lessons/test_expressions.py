"""A page's expressions are only read, and a faulty one is refused."""

from decimal import Decimal

import pytest

from tutor.practice.lessons.pages import Page
from tutor.practice.lessons.values import Values, formulas_of

PAGE = Page(
    id="a",
    title="",
    text="",
    values={"w": -2, "z": "3*w", "L": "z**2 + w"},
    problem={"kind": "perceptron", "x": [5], "weights": ["{w}"]},
    from_problem={"net": "z"},
)
VALUES = Values(PAGE, formulas_of(PAGE), {"w": Decimal(-2)})


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("{z} and {(z)} and {(L)} and {z/7:2}", "−6 and (−6) and 34 and −0.86"),
        ("{slope(L, w)}, {slope(L, z)}, {slope(slope(L, w), w)}", "−35, −12, 18"),
        ("{at(L, w=1)}, {at(L, z=1)}", "10, −1"),
        ("{-7 < z < w}{z < w < -7}{z > 0 or not w > 0}{5 if z == -6 else 6}", "1015"),
        ("{net}", "−10"),
    ],
)
def test_words_are_filled_in(text, filled):
    assert VALUES.fill(text) == filled


def test_what_depends_on_a_hidden_value_is_hidden_too():
    assert VALUES.fill("{w} {z} {L + 1}", hidden={"z"}) == "−2 ? ?"


@pytest.mark.parametrize(
    "expression", ["v", "w.real", "open('x')", "[w]", "slope(L, v)", "at(L, v=1)", "slope(net, w)"]
)
def test_anything_else_is_refused(expression):
    with pytest.raises(ValueError, match=r"page|problem"):
        VALUES.of(expression)
