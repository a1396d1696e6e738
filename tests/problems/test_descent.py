"""Gradient descent on a function that is written out: its slopes, its steps, and how they are marked."""

import math
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.sheets import last_mark
from tests.support.worked import slope
from tutor.errors import InputError
from tutor.problems.files import from_keys

BOWL = {"kind": "descent", "loss": "(w-3)^2", "start": {"w": 0}, "eta": 0.25}
DESCENT = {"kind": "descent", "loss": "theta^2", "eta": 0.25}


def build(keys, **more):
    return from_keys(keys | more).build()


@pytest.mark.parametrize(
    ("loss", "function"),
    [
        ("L = 3w² − 2w + 1", lambda w: 3 * w**2 - 2 * w + 1),
        ("½(2W-1)^3", lambda w: (2 * w - 1) ** 3 / 2),
        ("(w-4)^2/3 + w/2", lambda w: (w - 4) ** 2 / 3 + w / 2),
        ("w/(1+w^2)", lambda w: w / (1 + w**2)),
        ("w e^-w", lambda w: w * math.exp(-w)),
        ("ln(1+exp(-2w))", lambda w: math.log(1 + math.exp(-2 * w))),
        ("-ln w + sqrt(3w)", lambda w: -math.log(w) + math.sqrt(3 * w)),
        ("tanh(w)^2 - |w-2|", lambda w: math.tanh(w) ** 2 - abs(w - 2)),
        ("2^w + w^w + w^-2 + log2(w)", lambda w: 2**w + w**w + w**-2 + math.log2(w)),
        ("-w*w*0.5", lambda w: -w * w / 2),
        ("7", lambda w: 7),
    ],
)
def test_derivatives_agree_with_finite_differences(loss, function):
    assert float(build(BOWL, loss=loss, start={"w": 1.3}).exact["dw"]) == pytest.approx(slope(function, 1.3))


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


LOSSES = {
    "max(0,1-x y)": lambda x, y: max(0, 1 - x * y),
    "min(x^2, y, 1.5) + 2max{x, -y}": lambda x, y: min(x**2, y, 1.5) + 2 * max(x, -y),
    "(ReLU(2x + y) - 1)^2": lambda x, y: (max(0, 2 * x + y) - 1) ** 2,
    "-ln(σ(2x - y))": lambda x, y: -math.log(sigmoid(2 * x - y)),
    "x sigmoid(relu(y) x)": lambda x, y: x * sigmoid(max(0, y) * x),
}


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(("x", "y"), [(0.3, 0.7), (-1.1, 0.4), (1.4, 2.3), (0.9, -2.2)])
def test_slopes_through_kinks_and_activations_agree_with_finite_differences(loss, x, y):
    sheet, f, h = from_keys(DESCENT | {"loss": loss, "start": {"x": x, "y": y}}).build(), LOSSES[loss], 1e-6
    slopes = [(f(x + h, y) - f(x - h, y)) / (2 * h), (f(x, y + h) - f(x, y - h)) / (2 * h)]
    assert [float(sheet.exact[id]) for id in ("dx", "dy")] == pytest.approx(slopes, abs=1e-6)
    assert "take the slope" not in sheet.question


@pytest.mark.parametrize(("loss", "slope"), [("relu(θ)", 0), ("max(2θ, 3θ)", 2), ("min(3θ, 2θ)", 3)])
def test_at_a_kink_the_question_says_which_slope_to_take(loss, slope):
    sheet = from_keys(DESCENT | {"loss": loss, "theta": 0}).build()
    assert sheet.exact["dtheta"] == slope
    assert "take the slope" in sheet.question


def test_in_a_descent_theta_is_the_start():
    assert from_keys(DESCENT | {"theta": 2}).build().exact["theta"] == 1


def test_variables_keep_their_names_and_move_together():
    sheet = build(BOWL, loss="w1^2 + 3w1 w2 + x", start={"w1": 1, "W2": 2, "x": 0}, eta=0.1)
    assert {id: sheet.exact[id] for id in ("w1", "w2", "x")} == {
        "w1": Decimal("0.2"),
        "w2": Decimal("1.7"),
        "x": Decimal("-0.1"),
    }


def test_a_descent_stops_after_the_steps_that_it_states():
    sheet = from_keys({"kind": "descent", "loss": "w^2", "start": {"w": 8}, "eta": 0.25, "steps": 2}).build()
    assert (sheet.task, [sheet.value(step) for step in sheet.ask]) == ("Find w after 2 steps.", [2])


def test_rounding_does_not_excuse_more_and_more_as_a_descent_converges():
    sheet = build(BOWL, eta=0.1, steps=20)  # w = 2.965
    assert [last_mark(sheet, f"w@20={typed}").verdict for typed in ("2.97", "3.50")] == ["right", "wrong"]


@given(st.text("0123.+-*/^()w e|²", max_size=10))
def test_any_loss_gives_a_worksheet_or_a_clear_error(loss):
    with suppress(InputError):
        assert build(BOWL, loss=loss, start={"w": 2}, steps=2).exact["w@2"].is_finite()


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (BOWL | {"loss": "(v-3)^2"}, "“v” is not a number"),
        (BOWL | {"loss": "e^-2w"}, "inside or outside"),
        (BOWL | {"loss": "ln 2w"}, "inside or outside"),
        (BOWL | {"loss": "w1^2"}, "A number follows a variable"),
        (BOWL | {"loss": "(w-3)^2 = 0"}, "equation"),
        (BOWL | {"start": {"e": 1}}, "can't name a variable"),
        (BOWL | {"loss": "ln w"}, "dw has no value"),
        (BOWL | {"eta": 5, "steps": 500}, "diverges"),
        (BOWL | {"steps": 10**9}, "too large"),
    ],
)
def test_bad_givens_get_a_message_that_names_the_cause(keys, said):
    with pytest.raises(InputError) as error:
        from_keys(keys).build()
    assert said in str(error.value)
