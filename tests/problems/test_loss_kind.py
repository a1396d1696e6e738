"""The loss of given predictions, against NumPy and finite differences."""

from functools import partial
from random import Random

import numpy as np
import pytest

from tests.support.chains import assert_explained
from tests.support.networks import random_target
from tests.support.oracle import LOSSES, slope
from tutor import texts
from tutor.errors import InputError
from tutor.problems.files import from_keys


def expected_loss(keys, y):
    name, t = keys["loss"], np.array(keys["target"], float)
    function = partial(LOSSES[name], margin=keys["margin"]) if "hinge" in name else LOSSES[name]
    if "mean" in name or name == "rmse":
        return function(y.ravel(), t.ravel())
    each = [function(*sample) / np.log(keys.get("log_base", np.e)) for sample in zip(y, t, strict=True)]
    return np.sum(each) if keys.get("batch") == "sum" else np.mean(each)


@pytest.mark.parametrize("name", [name for name in LOSSES if name != "output"])
def test_the_loss_and_its_gradients_agree_with_numpy(name):
    rng = Random(name)
    for _ in range(8):
        samples, outputs = rng.randint(1, 3), rng.randint(2, 3)
        y = np.array([[round(rng.uniform(0.05, 0.95), 5) for _ in range(outputs)] for _ in range(samples)])
        keys = {"kind": "loss", "loss": name, "y": y.tolist(), "margin": rng.choice([1, 0.3])}
        keys["target"] = [random_target(rng, name, outputs) for _ in range(samples)]
        keys |= rng.choice([{}, {"batch": "sum"}]) if samples > 1 else {}
        keys |= rng.choice([{}, {"log_base": 2}, {"log_base": 10}]) if "entropy" in name else {}
        sheet, loss = from_keys(keys).build(), partial(expected_loss, keys, y)
        expected = [loss(), *(slope(loss, y, index) for index in np.ndindex(y.shape))]
        assert [float(sheet.exact[step.id]) for step in sheet.ask] == pytest.approx(expected, abs=1e-6), keys
        assert assert_explained(sheet) == y.size
        assert {idea for step in sheet.steps.values() for idea in step.idea.split()} <= texts.ideas().keys()


def test_with_a_batch_rule_each_value_of_a_plain_list_is_a_sample():
    sheet = from_keys({"kind": "loss", "y": [0.9, 0.2], "target": [1, 0], "loss": "bce", "batch": "mean"}).build()
    assert float(sheet.exact["loss"]) == pytest.approx(-(np.log(0.9) + np.log(0.8)) / 2)
    assert list(sheet.steps) == ["loss.1", "loss.2", "loss", "dy.1", "dy.2"]


def test_a_target_may_be_a_class_number():
    sheet = from_keys({"kind": "loss", "y": [[2, 4, 1], [0.5, 3, 2.5]], "target": [1, 2], "loss": "hinge"}).build()
    assert [sheet.exact[id] for id in ("loss.1", "loss.2", "loss")] == [3, 0.5, 1.75]


def test_perfect_predictions_have_no_loss_and_no_gradient():
    sheet = from_keys({"kind": "loss", "y": [1, 2], "target": [1, 2], "loss": "rmse"}).build()
    assert [sheet.exact[id] for id in sheet.steps] == [0, 0, 0]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"target": [1, 0, 0]}, "target: expected a value for each value of y"),
        ({"target": 0}, "the true class, from 1 to 2"),
        ({"y": [], "target": []}, "y: expected from 1 to 500 values"),
        ({"y": [2, 1]}, "takes probabilities"),
        ({"y": [0, 1]}, "the loss is infinite"),
        ({"loss": "output"}, "loss: expected one of"),
        ({"log_base": 3}, "log_base: expected one of e, 10, 2"),
    ],
)
def test_what_makes_no_sense_is_refused(keys, said):
    with pytest.raises(InputError, match=said):
        from_keys({"kind": "loss", "y": [0.5, 0.5], "target": [1, 0], "loss": "cross-entropy"} | keys).build()
