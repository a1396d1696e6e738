"""The perceptron, count, softmax and descent kinds, on what their generators never draw."""

import math
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.sheets import last_mark
from tests.support.worked import slope
from tutor.engine.working import Working
from tutor.errors import InputError
from tutor.problems.files import from_keys
from tutor.topics.activations.common import Item
from tutor.topics.activations.value import Values

AND = {"kind": "perceptron", "x": [[0, 0], [0, 1], [1, 0], [1, 1]], "target": [0, 0, 0, 1], "weights": [0, 0]}
BOWL = {"kind": "descent", "loss": "(w-3)^2", "start": {"w": 0}, "eta": 0.25}


def build(keys, **more):
    return from_keys(keys | more).build()


def test_a_perceptron_learns_and_over_several_epochs():
    sheet = build(AND, epochs=6, eta=0.1, then="converged")
    assert [float(sheet.exact[id]) for id in ("w.1@24", "w.2@24", "b@24")] == [0.2, 0.1, -0.3]
    assert last_mark(sheet, "first=E").verdict == "right"


@pytest.mark.parametrize("logits", [[1000, 999], [-1000, -1001], [150, 149], [20, 19]])
def test_softmax_holds_for_huge_logits(logits):
    sheet = build({"kind": "softmax", "logits": logits, "class": 2})
    assert float(sheet.exact["loss"]) == pytest.approx(math.log(1 + math.e))
    for step in sheet.asked:
        typed = Working(sheet).text(step, sheet.value(step))
        assert last_mark(sheet, f"{step.id}={typed}").verdict == "right"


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


def test_rounding_does_not_excuse_more_and_more_as_a_descent_converges():
    sheet = build(BOWL, eta=0.1, steps=20)  # w = 2.965
    assert [last_mark(sheet, f"w@20={typed}").verdict for typed in ("2.97", "3.50")] == ["right", "wrong"]


def test_a_value_that_rounding_has_put_far_out_earns_nothing():
    sheet = build({"kind": "softmax", "logits": [3, -1], "class": 2})  # p = 0.018, L = 4.018 and −ln 0.02 = 3.91
    assert [last_mark(sheet, f"loss={typed}").verdict for typed in ("4.018", "3.91")] == ["right", "imprecise"]


def test_variables_keep_their_names_and_move_together():
    sheet = build(BOWL, loss="w1^2 + 3w1 w2 + x", start={"w1": 1, "W2": 2, "x": 0}, eta=0.1)
    assert {id: sheet.exact[id] for id in ("w1", "w2", "x")} == {
        "w1": Decimal("0.2"),
        "w2": Decimal("1.7"),
        "x": Decimal("-0.1"),
    }


@given(st.text("0123.+-*/^()w e|²", max_size=10))
def test_any_loss_gives_a_worksheet_or_a_clear_error(loss):
    with suppress(InputError):
        assert build(BOWL, loss=loss, start={"w": 2}, steps=2).exact["w@2"].is_finite()


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (AND | {"target": [0, 0, 0, 2]}, "target: expected only the labels 0 and 1"),
        (AND | {"target": [0, 1]}, "target: expected 4 values"),
        (AND | {"weights": [1]}, "weights: expected 2 values"),
        (AND | {"labels": [-1, 1], "target": [-1, -1, -1, 1]}, "rule is missing"),
        (AND | {"labels": [1, 2]}, "labels: expected"),
        (AND | {"tie": -1}, "tie: expected"),
        (AND | {"epochs": 10**9}, "too large"),
        ({"kind": "count", "sizes": [4]}, "sizes: expected"),
        ({"kind": "count", "sizes": [4, 0]}, "sizes, entry 2: expected"),
        ({"kind": "softmax", "logits": [1, 2], "class": 0}, "class: expected a number from 1 to 2"),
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
        build(keys)
    assert said in str(error.value)


def test_each_activation_has_its_value():
    """Directly, as a generator would quietly pass over a function whose values came out absurd."""
    items = [Item(function, -0.5) for function in ("step", "sigmoid", "tanh", "relu", "leaky-relu")]
    sheet = Values(items, 0.1).build()
    assert [float(sheet.value(step)) for step in sheet.ask] == pytest.approx(
        [0, 0.377541, -0.462117, 0, -0.05], abs=1e-6
    )


def test_a_descent_stops_after_the_steps_that_it_states():
    sheet = from_keys({"kind": "descent", "loss": "w^2", "start": {"w": 8}, "eta": 0.25, "steps": 2}).build()
    assert (sheet.task, [sheet.value(step) for step in sheet.ask]) == ("Find w after 2 steps.", [2])


def test_each_other_tie_rule_is_offered_as_a_convention():
    givens = from_keys({"kind": "perceptron", "x": [1], "weights": [0], "labels": [-1, 1], "tie": -1})
    assert [words for words, _ in givens.other_conventions(["y"])][:2] == ["y = 0 at z = 0", "y = 1 at z = 0"]
