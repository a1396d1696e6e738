"""The chain rule and the nudge that explain a gradient, held to the step's own value and to NumPy."""

from decimal import Decimal
from random import Random

import numpy as np
import pytest

from tests.support.chains import TINY, assert_explained
from tests.support.networks import random_layers, random_network
from tests.support.random_problems import numbers, random_descent, random_softmax, random_training
from tests.support.sheets import SKILLS, layer, network
from tutor.engine.chain import chain_for
from tutor.engine.notation import in_symbols
from tutor.engine.nudge import Nudger
from tutor.errors import InputError
from tutor.problems.files import from_keys


@pytest.mark.parametrize("skill", SKILLS)
def test_every_gradient_of_a_skill_is_the_sum_of_its_paths_and_the_limit_of_its_nudges(skill):
    for seed in range(4):
        sheet = SKILLS[skill].draw(seed)[1]
        assert_explained(sheet)
        looks_like_one = [step for step in sheet.asked if step.symbol.startswith(("∂", "δ", "dL/"))]
        assert [step.id for step in looks_like_one if not (step.derivative or step.answer.symbolic)] == []


def random_wide_training(rng):
    """With hidden softmax layers, twins, the output as the loss, and weights of 0 that put units on their corners."""
    sizes = [rng.randint(1, 4) for _ in range(rng.randint(2, 4))] + [1]
    activations = rng.choices(["relu", "leaky-relu", "tanh", "softmax", "linear"], k=len(sizes) - 2)
    layers = random_layers(rng, sizes, [*activations, rng.choice(["relu", "sigmoid", "linear"])], places=0)
    keys = {"kind": "network", "x": numbers(rng, sizes[0], places=0), "layers": layers, "twins": rng.random() < 0.5}
    keys |= rng.choice([{"loss": "output"}, {"loss": "absolute", "target": 1}, {"loss": "squared", "target": 0}])
    return keys | {"relu_at_zero": rng.randint(0, 1), "delta_sign": rng.choice([1, -1]), "eta": 0.1}


@pytest.mark.parametrize(
    ("generate", "problems"),
    [(random_training, 25), (random_wide_training, 25), (random_descent, 25), (random_softmax, 50)],
)
def test_so_is_every_gradient_of_a_random_problem(generate, problems):
    checked = 0
    for seed in range(problems):
        try:
            sheet = from_keys(generate(Random(seed))).build()
        except InputError:  # it diverges, or has a key that is of no use to it
            continue
        checked += assert_explained(sheet)
    assert checked > 50


FUNCTIONS = {
    "relu": lambda z: np.maximum(z, 0),
    "leaky-relu": lambda z: np.maximum(z, 0.1 * z),
    "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
    "tanh": np.tanh,
    "linear": lambda z: z,
    "softmax": lambda z: np.exp(z) / np.exp(z).sum(),
}
LOSSES = {
    "half-squared": lambda y, t: ((y - t) ** 2).sum() / 2,
    "squared": lambda y, t: ((y - t) ** 2).sum(),
    "absolute": lambda y, t: abs(y - t).sum(),
    "binary-cross-entropy": lambda y, t: -(t * np.log(y) + (1 - t) * np.log(1 - y)).sum(),
    "cross-entropy": lambda y, t: -(t * np.log(y)).sum(),
}


def loss_in_numpy(keys, step_id, nudge):
    """With a nudge to the weight, bias or net input that the step differentiates by."""
    kind, *place = step_id.split(".")
    depth, unit, *sender = (int(index) - 1 for index in place)
    a = np.array(keys["x"], float)
    for at, each in enumerate(keys["layers"]):
        z = np.array(each["weights"]) @ a + np.array(each.get("bias", 0))
        if at == depth:
            z[unit] += nudge * (a[sender[0]] if kind == "dw" else 1)
        a = FUNCTIONS[each["activation"]](z)
    return LOSSES[keys["loss"]](a, np.array(keys["target"]))


def test_a_nudge_gives_the_loss_that_numpy_does():
    checked = 0
    for keys in filter(lambda keys: "loss" in keys, (random_network(Random(seed)) for seed in range(40))):
        sheet = from_keys(keys).build()
        for step in filter(lambda step: step.derivative, sheet.steps.values()):
            chain = chain_for(sheet, step)
            nudger = Nudger(chain)
            for size in nudger.sizes[::5]:
                old, new = (loss_in_numpy(keys, step.id, by) for by in (0, float(size)))
                nudge = nudger.nudge(size)
                assert float(nudge.value(chain.of.id)) == pytest.approx(new, abs=1e-9)
                assert float(nudge.ratio) == pytest.approx((new - old) / float(size), abs=1e-7)
                checked += 1
    assert checked > 1000


def relu_chain(bias, **keys):
    sheet = network([1], layer([[1]], "relu", [bias]), layer([[3]], "linear"), loss="half-squared", target=2, **keys)
    return chain_for(sheet, sheet.steps["delta.1.1"])


def test_the_factors_are_written_as_they_are_taught():
    sheet = network([1], layer([[0]], "sigmoid"), layer([[2], [4]], "linear"), loss="half-squared", target=[0, 1])
    chain = chain_for(sheet, sheet.steps["delta.1.1"])
    written = [
        [(in_symbols(chain.formula(factor), chain.value), float(factor.value)) for factor in path.factors]
        for path in chain.paths
    ]
    assert written == [
        [("h·(1 − h)", 0.25), ("w(h→y₁)", 2), ("y₁ − t₁", 1)],
        [("h·(1 − h)", 0.25), ("w(h→y₂)", 4), ("y₂ − t₂", 1)],
    ]


@pytest.mark.parametrize(("slope", "gradient"), [(0, 0), (1, -6)])
def test_a_relu_at_zero_follows_the_problems_rule_and_is_known_to_be_on_its_corner(slope, gradient):
    chain = relu_chain(-1, relu_at_zero=slope)
    assert (chain.total, [ref.symbol for ref in Nudger(chain).nudge(TINY).corners_left]) == (gradient, ["h"])


def test_a_nudge_knows_when_it_wakes_an_inactive_unit():
    nudger = Nudger(relu_chain(-1.3))
    short, long = nudger.nudge(Decimal("0.2")), nudger.nudge(Decimal("0.4"))
    assert (short.change, short.corners_crossed, short.corners_left) == (0, [], [])
    assert float(long.change) == pytest.approx((1.7**2 - 2**2) / 2)
    assert [ref.symbol for ref in long.corners_crossed] == ["h"]


def test_a_probability_is_never_nudged_out_of_its_range():
    sheet = network([1], layer([[3]], "sigmoid"), loss="binary-cross-entropy", target=1, factors=True)
    nudger = Nudger(chain_for(sheet, sheet.steps["da.1.1"]))
    assert all(0 < nudger.start + size < 1 for size in nudger.sizes)


def test_many_paths_are_counted_and_taken_in_groups():
    rng = Random(1)
    layers = random_layers(rng, [2, 5, 5, 5, 5, 3], ["tanh"] * 5)
    sheet = network([1, 2], *layers, loss="squared", target=[1, 0, 1])
    chain = chain_for(sheet, sheet.steps["dw.1.1.1"])
    assert (chain.path_count, [path.size for path in chain.paths]) == (5 * 5 * 5 * 3, [75] * 5)
