"""Forward passes."""

from collections.abc import Iterator
from random import Random

from tutor.problems.collapse import Collapse
from tutor.problems.layers import Layer
from tutor.problems.network import Network
from tutor.topics import pencil
from tutor.topics.skill import Draft, Skill


def relu(rng: Random) -> Iterator[Draft]:
    sizes = rng.choice([(2, 2, 1), (2, 2, 1), (3, 2, 1), (2, 3, 1), (2, 2, 2), (2, 2, 2, 1)])
    activations = ["relu"] * (len(sizes) - 2) + ["linear"]
    biased, may_all_be_active = rng.random() < 0.85, rng.random() < 0.2
    excused = ("activation-skipped", "bias-after-activation") if may_all_be_active else ()
    while True:
        layers = pencil.layers(rng, pencil.WHOLE, sizes, activations, biased=biased)
        yield Draft(Network(x=[*pencil.inputs(rng, pencil.WHOLE, sizes[0])], layers=layers), excused, pencil.alive)


def sigmoid(rng: Random) -> Iterator[Draft]:
    no_calculator = rng.random() < 0.25
    hidden = "sigmoid" if no_calculator else rng.choice(["sigmoid", "sigmoid", "tanh"])
    sizes = rng.choice([(2, 2, 1), (2, 2, 1), (3, 2, 1), (2, 1, 1)])
    activations = [hidden, rng.choice(["sigmoid", "linear"])]
    pool = pencil.HALVES if no_calculator else pencil.TENTHS
    while True:
        x, layers = (pencil.inputs(rng, pool, sizes[0]), pencil.layers(rng, pool, sizes, activations, biased=True))
        if no_calculator:
            pencil.balance(layers[0], x)
            if activations[1] == "sigmoid":
                pencil.balance(layers[1], [0.5] * sizes[1])
        yield Draft(Network(x=[*x], layers=layers), ["sigmoid-sign"] if no_calculator else [])


def batch(rng: Random) -> Iterator[Draft]:
    samples, sizes, activation = rng.choice(
        [(2, (2, 2), "relu"), (2, (3, 2), "relu"), (3, (2, 2), "linear"), (2, (2, 3), "linear"), (3, (3, 2), "linear")]
    )
    while True:
        x = [pencil.inputs(rng, pencil.WHOLE, sizes[0]) for _ in range(samples)]
        layers = pencil.layers(rng, pencil.WHOLE, sizes, [activation], biased=True)
        if len(set(map(tuple, x))) == samples:
            yield Draft(Network(x=[*x], layers=layers, matrices=True), suits=pencil.alive)


def collapse(rng: Random) -> Iterator[Draft]:
    if rng.random() < 0.4:
        yield from _collapse_with_missing_edges(rng)
    sizes, biased = rng.choice([(2, 2, 2), (2, 2, 2), (2, 2, 1), (3, 2, 1), (2, 3, 1)]), rng.random() < 0.8
    while True:
        yield Draft(Collapse(layers=pencil.layers(rng, pencil.WHOLE, sizes, ["linear"] * 2, biased=biased)))


def _collapse_with_missing_edges(rng: Random) -> Iterator[Draft]:
    sizes = rng.choice([(3, 3, 2, 1), (2, 3, 2, 1), (2, 3, 1), (3, 3, 1), (3, 2, 2)])

    def sparse(senders: int, units: int) -> Layer:
        weight = rng.choice([1, 2, 3, 4])
        while True:
            edges = [[units == 1 or rng.random() < 0.7 for _ in range(senders)] for _ in range(units)]
            if all(map(any, edges)) and all(map(any, zip(*edges, strict=True))):
                return Layer([[weight * edge for edge in row] for row in edges], "relu")

    while True:
        layers = list(map(sparse, sizes, sizes[1:]))
        if any(0 in row for layer in layers for row in layer.weights):
            yield Draft(Collapse(layers=layers), excused=["weights-transposed"])


_IN_A_PASS = ("bias-dropped", "weights-transposed", "activation-skipped", "bias-after-activation")

SKILLS = [
    Skill("forward.relu", relu, _IN_A_PASS),
    Skill("forward.sigmoid", sigmoid, (*_IN_A_PASS, "sigmoid-sign", "wrong-activation")),
    Skill("forward.batch", batch, _IN_A_PASS),
    Skill(
        "forward.collapse",
        collapse,
        ("product-reversed", "weights-transposed", "bias-not-carried", "bias-dropped", "missing-edge-used"),
    ),
]
