"""Thresholds, gains, columns and the further losses and steps, mixed together."""

from random import Random

import pytest

from tests.support.chains import assert_explained
from tests.support.networks import random_layers, random_target
from tests.support.oracle import Oracle
from tests.support.random_problems import COURSE_LOSSES, numbers, with_other_conventions
from tests.support.sheets import layer, network
from tutor import texts
from tutor.errors import InputError
from tutor.problems.files import from_keys

SMOOTH = ("bipolar-sigmoid", "sigmoid", "tanh", "linear", "leaky-relu", "softmax")
LOSSES = (*COURSE_LOSSES, "half-squared", "binary-cross-entropy", "cross-entropy")


def random_problem(rng, loss):
    last = rng.choice(["sigmoid", "softmax"] if "entropy" in loss else SMOOTH)
    activations = [*rng.choices(SMOOTH, k=rng.randint(0, 2)), last]
    sizes = [rng.randint(1, 3) for _ in activations] + [rng.randint(2, 3)]
    samples = rng.randint(1, 3)
    keys = {
        "kind": "network",
        "x": [numbers(rng, sizes[0], places=4) for _ in range(samples)],
        "target": [random_target(rng, loss, sizes[-1]) for _ in range(samples)],
        "layers": random_layers(rng, sizes, activations, places=5),
        "loss": loss,
        "batch": "each" if loss == "rmse" else rng.choice(["mean", "sum", "each", 2]),
        "l2": rng.choice([0, 0.3]),
        "train_bias": rng.random() < 0.8,
        "delta_sign": rng.choice([1, -1]),
        "factors": rng.random() < 0.3,
    }
    return with_other_conventions(
        rng, keys | ({"eta": 0.03, "epochs": rng.randint(1, 2)} if rng.random() < 0.8 else {})
    )


@pytest.mark.parametrize("loss", LOSSES)
def test_every_value_agrees_with_matrices_and_finite_differences(loss):
    for seed in range(8):
        keys = random_problem(Random(f"{loss} {seed}"), loss)
        sheet = from_keys(keys).build()
        ours = {id: float(sheet.exact[id]) for id in sheet.steps if not id.startswith(("da.", "slope."))}
        assert ours == pytest.approx(Oracle(keys).solve(), rel=1e-5, abs=1e-6), keys
        assert {idea for step in sheet.steps.values() for idea in step.idea.split()} <= texts.ideas().keys()


@pytest.mark.parametrize("loss", LOSSES)
def test_why_explains_every_gradient(loss):
    for seed in range(2):
        assert assert_explained(from_keys(random_problem(Random(f"why {loss} {seed}"), loss)).build())


def test_why_holds_trained_weights_still_for_an_input_gradient():
    keys = {"loss": "squared", "target": 1, "eta": 0.1, "epochs": 2, "input_gradient": True}
    assert assert_explained(network([2], layer([[0.3]], "sigmoid", [0.2]), **keys)) == 8


def test_a_sign_unit_gives_1_at_0():
    sheet = network([[1], [2]], {"weights": [[1]], "threshold": 2, "activation": "sgn"})
    assert (sheet.exact["a.1.1"], sheet.exact["a.1.1@2"]) == (-1, 1)


def test_a_hinge_with_a_one_hot_target_is_the_multiclass_one():
    sheet = network([1], layer([[3.2], [5.1], [-1.7]], "linear"), loss="hinge", target=[1, 0, 0])
    assert [float(sheet.exact[id]) for id in ("loss", "delta.1.1", "delta.1.2", "delta.1.3")] == [2.9, -1, 1, 0]


UNIT = {"weights": [[1, 2]], "activation": "linear"}


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"weights_by": "column"}, "x has 2 values, but each column has 1. It would fit transposed"),
        ({"weights_by": "diagonal"}, "weights_by: expected one of row, column"),
        ({"layers": [UNIT | {"gain": 0}]}, "layer 1 gain: expected a number above 0"),
        ({"loss": "hinge", "target": 0}, "target: hinge takes the targets −1 and 1"),
        ({"loss": "rmse", "x": [[1, 2], [3, 4]], "target": [1, 2]}, "not over a batch"),
        (
            {"layers": [UNIT | {"activation": "sign"}], "loss": "mse", "target": 1},
            "no gradient passes through the sign",
        ),
    ],
)
def test_what_makes_no_sense_is_refused(keys, said):
    with pytest.raises(InputError, match=said):
        from_keys({"kind": "network", "x": [1, 2], "layers": [UNIT]} | keys).build()
