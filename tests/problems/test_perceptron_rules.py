"""Thresholds, Adaline, Hebb's rule, several classes and training to convergence, against a working in NumPy."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest

from tests.support.paper.page import at
from tests.support.random_problems import numbers
from tests.support.sheets import last_mark
from tutor import texts
from tutor.errors import InputError
from tutor.problems.files import from_keys

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]
AND = {"kind": "perceptron", "x": CORNERS, "target": [0, 0, 0, 1], "weights": [0, 0]}


def exact(values):
    return np.vectorize(lambda value: Fraction(str(value)), otypes=[object])(np.array(values, object))


def worked(keys):
    """Each step's value. The bias or threshold is the weight of a last input of 1 or −1."""
    extra, name = (-1, "theta") if "threshold" in keys else (1, "b")
    weights = np.column_stack([np.atleast_2d(exact(keys["weights"])), exact(keys.get("threshold", keys.get("bias")))])
    samples, eta, rule = exact([[*x, extra] for x in keys["x"]]), exact(keys["eta"]).item(), keys.get("rule")
    edge, found, time, seen, updates = exact(keys.get("dead_zone", 0)).item(), {}, 0, [], 0
    while len(seen) < keys["epochs"] if keys["epochs"] != "converge" else weights.tolist() not in seen:
        seen.append(weights.tolist())
        for x, t in zip(samples, keys.get("target", [None] * len(samples)), strict=True):
            time += 1
            z, learns = weights @ x, np.array([*x[:-1], x[-1] * keys["train_bias"]])
            if len(weights) > 1:
                y = len(z) - np.argmax(z[::-1]) if keys["tie"] == "last" else np.argmax(z) + 1
                signals = np.array([int(c == t) - int(c == y) for c in range(1, len(z) + 1)])
                values = {f"z.{c}": each for c, each in enumerate(z, 1)}
            else:
                y = 1 if z[0] > edge else -1 if z[0] < -edge else 0 if "dead_zone" in keys else keys["tie"]
                t = y if t is None else t
                signals = [{"error": t - y, "mistake": t * (t != y), "adaline": t - z[0], "hebb": t}[rule]]
                values = {"z": z[0], "net": z[0] + weights[0, -1], "loss": (t - z[0]) ** 2}
                found["total" + at(len(seen))] = found.get("total" + at(len(seen)), 0) + values["loss"]
            weights, updates = weights + eta * np.outer(signals, learns), updates + (t != y)
            for c, row in enumerate(weights, 1):
                place = f".{c}" * (len(weights) > 1)
                values |= {f"w{place}.{i}": w for i, w in enumerate(row[:-1], 1)} | {name + place: row[-1]}
            found |= {id + at(time): value for id, value in (values | {"y": y}).items()}
    return found | {"updates": updates}, time


def random_problem(rng, rule):
    inputs, samples, places = rng.randint(1, 3), rng.randint(1, 4), rng.choice([0, 0, 1])
    keys = {"kind": "perceptron", "x": [numbers(rng, inputs, 2, 0) for _ in range(samples)]}
    keys |= {"eta": rng.choice([1, 0.5]), "train_bias": rng.random() < 0.8}
    keys["epochs"] = rng.choice([1, 2] if rule in ("adaline", "hebb") else [1, 2, "converge", "converge"])
    if rule == "classes":
        classes = range(1, rng.randint(3, 5))
        keys |= {"weights": [numbers(rng, inputs, 1, places) for _ in classes], "tie": rng.choice(["first", "last"])}
        return keys | {"bias": numbers(rng, len(classes), 1, 0), "target": rng.choices(classes, k=samples)}
    keys |= {"weights": numbers(rng, inputs, 2, places), rng.choice(["bias", "threshold"]): rng.randint(-1, 2)}
    keys |= {"labels": [-1, 1], "rule": rule} | rng.choice([{"tie": 1}, {"tie": -1}, {"tie": 0}, {"dead_zone": 1}])
    return keys if rule == "hebb" and rng.random() < 0.4 else keys | {"target": rng.choices([-1, 1], k=samples)}


@pytest.mark.parametrize("rule", ["error", "mistake", "adaline", "hebb", "classes"])
def test_every_value_agrees_with_matrices(rule):
    for seed in range(40):
        keys = random_problem(Random(f"{rule} {seed}"), rule)
        sheet, (expected, presented) = from_keys(keys).build(), worked(keys)
        assert {id: Fraction(sheet.exact[id]) for id in sheet.steps} == {id: expected[id] for id in sheet.steps}, keys
        assert max(step.scene for step in sheet.steps.values()) == presented
        assert {idea for step in sheet.steps.values() for idea in step.idea.split()} <= texts.ideas().keys()


def gate(targets, **keys):
    return from_keys({"kind": "perceptron", "x": CORNERS, "weights": [0, 0], "target": targets, **keys}).build()


def test_the_solution_says_how_training_ended():
    assert gate([0, 1, 1, 1], epochs="converge").remark == "Epoch 4 makes no update, so training has converged."
    assert "training never converges" in gate([0, 1, 1, 0], epochs="converge").remark


@pytest.mark.parametrize(
    ("rule", "first"), [("adaline", "z loss w.1 w.2 b z@2"), ("hebb", "w.1 w.2 b w.1@2 w.2@2 b@2")]
)
def test_a_drill_asks_only_for_what_the_rule_uses(rule, first):
    assert [step.id for step in gate([-1, 1, 1, 1], rule=rule).asked][:6] == first.split()


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"epochs": "converge", "weights": [-9, -9], "eta": 0.001}, "after 200 epochs, the limit"),
        ({"epochs": "converge", "rule": "adaline"}, "give a number of epochs"),
        ({"epochs": "many"}, 'a whole number from 1, or "converge"'),
        ({"weights": [[1, 2], [3, 4]]}, "the number of each sample's class, from 1 to 2"),
        ({"weights": [[1, 2], [3, 4]], "threshold": 1}, "threshold is not used"),
        ({"weights": [[1, 2], [3]]}, "2 values in each class's row"),
        ({"bias": [1, 2]}, "bias: expected 1 value"),
        ({"dead_zone": 0.2}, "with labels"),
    ],
)
def test_what_makes_no_sense_is_refused(keys, said):
    with pytest.raises(InputError, match=said):
        gate([0, 1, 1, 1], **keys)


def test_hebbs_rule_can_use_a_smooth_output():
    samples, weights = np.array([[1, -2, 1.5], [1, -0.5, -2]]), np.array([1, -1, 0.0])
    keys = {"kind": "perceptron", "x": samples.tolist(), "weights": weights.tolist(), "train_bias": False}
    sheet = from_keys(keys | {"rule": "hebb", "activation": "bipolar-sigmoid"}).build()
    for x in samples:
        weights += np.tanh(weights @ x / 2) * x
    assert [float(sheet.exact[step.id]) for step in sheet.ask] == pytest.approx(weights)


def test_a_perceptron_learns_the_and_gate_over_several_epochs():
    sheet = gate([0, 0, 0, 1], epochs=6, eta=0.1, then="converged")
    assert [float(sheet.exact[id]) for id in ("w.1@24", "w.2@24", "b@24")] == [0.2, 0.1, -0.3]
    assert last_mark(sheet, "first=E").verdict == "right"


def test_each_other_tie_rule_is_offered_as_a_convention():
    givens = from_keys({"kind": "perceptron", "x": [1], "weights": [0], "labels": [-1, 1], "tie": -1})
    assert [words for words, _ in givens.other_conventions(["y"])][:2] == ["y = 0 at z = 0", "y = 1 at z = 0"]


def test_adalines_that_share_one_target_are_told_to_give_a_target_each():
    adalines = {"kind": "perceptron", "x": [1, 1], "weights": [[0.05, 0.2], [0.1, 0.2]], "rule": "adaline"}
    with pytest.raises(InputError, match="a target for each unit"):
        from_keys(adalines | {"target": -1}).build()
    sheet = from_keys(adalines | {"target": [-1, -1]}).build()
    assert float(sheet.exact["w.2.1"]) == pytest.approx(0.1 + (-1 - 0.3))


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
    ],
)
def test_bad_givens_get_a_message_that_names_the_cause(keys, said):
    with pytest.raises(InputError) as error:
        from_keys(keys).build()
    assert said in str(error.value)
