import math
from random import Random

import pytest

from tests.support.networks import random_layers
from tests.support.oracle import Oracle
from tests.support.sheets import case, last_mark, layer, network
from tests.support.smooth_networks import PAIRINGS, SMOOTH, random_problem
from tutor.engine.working import Working
from tutor.problems.files import from_keys


@pytest.mark.parametrize(("output", "loss"), PAIRINGS)
def test_every_value_agrees_with_matrices_and_finite_differences(output, loss):
    for seed in range(6):
        keys = random_problem(Random(f"{output} {loss} {seed}"), output, loss)
        sheet, expected = from_keys(keys).build(), Oracle(keys).solve()
        ours = {id: float(sheet.exact[id]) for id in sheet.steps if not id.startswith(("da.", "slope."))}
        assert ours == pytest.approx(expected, rel=1e-5, abs=1e-6), keys


@pytest.mark.parametrize("activation", ["step", *SMOOTH])
def test_forward_passes_agree_with_matrices(activation):
    rng = Random(activation)
    keys = {"kind": "network", "x": [[1, -2], [0.5, 0]], "layers": random_layers(rng, [2, 3, 2], [activation] * 2)}
    sheet = from_keys(keys).build()
    assert {id: float(sheet.exact[id]) for id in sheet.steps} == pytest.approx(Oracle(keys).solve())


@pytest.mark.parametrize(
    ("x", "weights"), [([1, 1, 1], [0.3, -0.1, -0.2]), ([3, 1], ["1/3", -1]), ([1, 1], ["e^(ln 3)", -3])]
)
def test_a_tie_is_exact(x, weights):
    assert network(x, layer([weights], "step")).exact["a.1.1"] == 1
    for rule in (0, 1):
        assert network(x, layer([weights], "relu"), loss="output", relu_at_zero=rule).exact["delta.1.1"] == rule


def test_the_absolute_loss_has_slope_0_at_0():
    assert network([2], layer([[1]], "linear"), loss="absolute", target=2).exact["dw.1.1.1"] == 0


@pytest.mark.parametrize(("logit", "target", "loss"), [(1000, 0, 1000), (-1000, 1, 1000), (1000, 1, 0), (40, 0, 40)])
def test_binary_cross_entropy_holds_for_huge_logits(logit, target, loss):
    sheet = network([1], layer([[logit]], "sigmoid"), loss="binary-cross-entropy", target=target)
    assert float(sheet.exact["loss"]) == pytest.approx(loss)


def test_binary_cross_entropy_holds_over_a_saturated_softmax():
    sheet = network([1], layer([[60], [-60]], "softmax"), loss="binary-cross-entropy", target=[0, 1])
    assert float(sheet.exact["loss"]) == pytest.approx(240)


def test_softmax_holds_for_huge_logits():
    sheet = network([1], layer([[1000], [-1000], [999]], "softmax"), loss="cross-entropy", target=[0, 1, 0])
    assert float(sheet.exact["loss"]) == pytest.approx(2000 + math.log(1 + 1 / math.e))
    working = Working(sheet)
    for step in sheet.asked:
        assert last_mark(sheet, f"{step.id}={working.text(step, sheet.value(step))}").verdict == "right"


def ids(steps):
    return " ".join(step.id for step in steps)


def test_the_order_of_steps_and_what_is_asked():
    sheet = case("chain-relu")
    assert ids(sheet.asked) == (
        "z.1.1 a.1.1 z.2.1 loss delta.2.1 delta.1.1 dw.2.1.1 dw.1.1.1 w.2.1.1 b.2.1 w.1.1.1 b.1.1"
    )
    assert ids(sheet.ask) == "w.2.1.1 b.2.1 w.1.1.1 b.1.1"
    assert ids(case("forward-relu").asked) == "z.1.1 a.1.1 z.1.2 a.1.2 a.2.1"
    assert ids(case("cs231n-circuit").ask) == "dw.1.1.1 dw.1.1.2 db.1.1"


def test_ask_covers_only_what_it_needs():
    assert ids(case("chain-sigmoid").asked) == "z.1.1 a.1.1 z.2.1 delta.2.1 delta.1.1 dw.1.1.1"


@pytest.mark.parametrize(
    ("keys", "stated"),
    [
        ({}, "L = (y − t)² for the output y and the target t = 1. The learning rate is η = 0.5."),
        ({}, "At a net input of 0, take the slope as 0."),
        ({"relu_at_zero": 1}, "At a net input of 0, take the slope as 1."),
        ({"delta_sign": -1}, "δ = −∂L/∂z"),
        ({"train_bias": False}, "The bias stays fixed"),
        ({"l2": 0.2}, "(λ/2)‖w‖²"),
        ({"l2": 0.2, "l2_half": False}, "L + λ‖w‖²"),
        ({"epochs": 2, "ask": ["loss@2"]}, "Find the loss after one update."),
    ],
)
def test_the_question_states_its_conventions(keys, stated):
    assert stated in network([2], layer([[1]], "relu", [-2]), loss="squared", target=1, eta=0.5, **keys).question


def test_the_question_gives_each_kind_of_relu_its_own_slope_at_0():
    sheet = network([0], layer([[1]], "relu"), layer([[1]], "leaky-relu"), leak=0.25, loss="output")
    assert sheet.exact["delta.2.1"] == 0.25
    assert "take the slope as 0 for a ReLU and as α for a leaky ReLU." in sheet.question
