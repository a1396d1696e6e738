"""Backpropagation."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal

from msgspec.structs import replace

from tutor.engine.worksheet import Worksheet
from tutor.problems.givens import Num
from tutor.problems.network import Network
from tutor.topics import pencil
from tutor.topics.skill import Draft, Skill

_LABELS, _REAL_TARGETS = (0, 1), (1, 2, 3, 0.5, -1, 0)


def _training(
    rng: Random,
    sizes: Sequence[int],
    activations: Sequence[str],
    *,
    biased: bool,
    loss: str | None = None,
    no_calculator: bool = False,
    awake: bool = False,
) -> Iterator[Network]:
    """Networks of one structure, under one choice of conventions, ready for a step of descent."""
    loss = loss or rng.choice(["half-squared", "half-squared", "half-squared", "squared"])
    delta_sign: Literal[1, -1] = -1 if rng.random() < 0.12 else 1
    pool = pencil.HALVES if no_calculator else pencil.pool_for(*activations)
    rates = (
        (0.5, 2, 0.4, 0.8)
        if activations[-1] == "sigmoid"
        else (0.1, 0.2, 0.5)
        if "sigmoid" in activations
        else (0.1, 0.2)
    )
    while True:
        x, layers = (pencil.inputs(rng, pool, sizes[0]), pencil.layers(rng, pool, sizes, activations, biased=biased))
        if no_calculator:
            pencil.balance(layers[0], x)
        if awake and activations[0] == "relu":
            pencil.awaken(layers[0], x)
        targets: list[Num] = list(rng.sample(_LABELS if activations[-1] == "sigmoid" else _REAL_TARGETS, sizes[-1]))
        target: list[Num | list[Num]] | Num = [*targets] if sizes[-1] > 1 else targets[0]
        yield Network(x=[*x], layers=layers, target=target, loss=loss, eta=rng.choice(rates), delta_sign=delta_sign)


def _learns(sheet: Worksheet) -> bool:
    """Whether the error is modest and reaches every value asked for."""
    moved = all(sheet.exact[step.id] != sheet.exact[step.replaces] for step in sheet.ask if step.replaces)
    return moved and 0 < sheet.exact["loss"] <= 9 and pencil.alive(sheet)


def neuron(rng: Random) -> Iterator[Draft]:
    inputs, no_calculator, train_bias = rng.choice([1, 2, 2]), rng.random() < 0.3, rng.random() < 0.8
    loss = rng.choice(["half-squared", "half-squared", "squared", "binary-cross-entropy", "binary-cross-entropy"])
    ask = [f"w.1.1.{i + 1}" for i in range(inputs)] + ["b.1.1"] * train_bias
    for network in _training(rng, (inputs, 1), ["sigmoid"], biased=True, loss=loss, no_calculator=no_calculator):
        yield Draft(replace(network, factors=True, train_bias=train_bias, ask=ask), suits=_learns)


def chain(rng: Random) -> Iterator[Draft]:
    hidden, no_calculator = rng.choice([("relu", False)] * 3 + [("sigmoid", True), ("sigmoid", False), ("tanh", False)])
    for network in _training(rng, (1, 1, 1), [hidden, "linear"], biased=True, awake=True, no_calculator=no_calculator):
        yield Draft(network, ["slope-dropped"] if hidden == "relu" else [], _learns)


def hidden(rng: Random) -> Iterator[Draft]:
    function, no_calculator = rng.choice(
        [("relu", False)] * 3 + [("sigmoid", True), ("sigmoid", False), ("tanh", False)]
    )
    outputs, biased = rng.choice([1, 1, 2]), no_calculator or rng.random() < 0.8
    all_may_be_active = function == "relu" and rng.random() < 0.5
    ask = ["delta.1.1", "delta.1.2", f"w.1.{rng.randint(1, 2)}.{rng.randint(1, 2)}"]
    for network in _training(rng, (2, 2, outputs), [function, "linear"], biased=biased, no_calculator=no_calculator):
        yield Draft(
            replace(network, ask=ask), ["dead-unit-passes", "slope-dropped"] if all_may_be_active else [], _learns
        )


def output(rng: Random) -> Iterator[Draft]:
    on_the_corner = rng.random() < 0.15
    relu_at_zero: Literal[0, 1] = 1 if on_the_corner and rng.random() < 0.5 else 0
    ask = [f"dw.1.{unit}.{rng.randint(1, 2)}" for unit in (1, 2)]
    if rng.random() < 0.5:
        ask.insert(0, f"dw.2.1.{rng.randint(1, 2)}")
    pool = pencil.WHOLE._replace(weights=(1, 2, 3, 4, -1, -2, -3))

    def suits(sheet: Worksheet) -> bool:
        lowest, highest = sorted(pencil.net_inputs(sheet, 1))
        return highest > 0 and sheet.exact["z.2.1"] > 0 and (lowest == 0 if on_the_corner else lowest < 0)

    while True:
        x, layers = (pencil.inputs(rng, pool, 2), pencil.layers(rng, pool, (2, 2, 1), ["relu"] * 2, biased=False))
        if on_the_corner:
            layers[0].weights[rng.randrange(2)] = [x[1], -int(x[0])]
        network = Network(x=[*x], layers=layers, loss="output", ask=ask, letters=True, relu_at_zero=relu_at_zero)
        yield Draft(network, ["dead-unit-passes"] if on_the_corner else ["relu-zero-confused"], suits)


def step(rng: Random) -> Iterator[Draft]:
    sizes, activations, biased = rng.choice(
        [
            ((2, 1), ["linear"], True),
            ((2, 1), ["sigmoid"], True),
            ((1, 1, 1), ["relu", "linear"], True),
            ((2, 1, 1), ["relu", "linear"], False),
            ((1, 2, 1), ["relu", "linear"], False),
            ((1, 1, 1), ["sigmoid", "linear"], False),
        ]
    )

    def improves(sheet: Worksheet) -> bool:
        all_active = activations[0] != "relu" or min(pencil.net_inputs(sheet, 1)) > 0
        return all_active and _learns(sheet) and 0 < sheet.exact["loss@2"] < sheet.exact["loss"]

    for network in _training(rng, sizes, activations, biased=biased, awake=True):
        eta = rng.choice([0.1, 0.05]) if activations[0] in ("relu", "linear") else network.eta  # or it overshoots
        yield Draft(replace(network, eta=eta, epochs=2, ask=["loss", "loss@2"]), suits=improves)


def symmetry(rng: Random) -> Iterator[Draft]:
    inputs, function, biased = (rng.choice([1, 2]), rng.choice(["relu", "relu", "sigmoid", "tanh"]), rng.random() < 0.5)
    source = rng.randint(1, inputs)
    ask = ["w.2.1.1", "w.2.1.2", f"w.1.1.{source}", f"w.1.2.{source}"]
    for network in _training(rng, (inputs, 2, 1), [function, "linear"], biased=biased):
        first, second = network.layers
        first.weights[1], second.weights[0][1] = first.weights[0], second.weights[0][0]
        if isinstance(first.bias, list):
            first.bias[1] = first.bias[0]
        yield Draft(replace(network, ask=ask), suits=_learns, repeats=True)


_IN_AN_UPDATE = ("error-reversed", "half-confused", "input-dropped", "wrong-end", "ascent", "eta-dropped")
_GOING_BACK = ("new-weight-used", "weight-dropped")

SKILLS = [
    Skill("backprop.neuron", neuron, (*_IN_AN_UPDATE, "slope-dropped", "slope-of-z", "slope-with-cross-entropy")),
    Skill("backprop.chain", chain, (*_IN_AN_UPDATE, *_GOING_BACK, "slope-dropped", "slope-of-z")),
    Skill(
        "backprop.hidden",
        hidden,
        (*_IN_AN_UPDATE, *_GOING_BACK, "slope-dropped", "slope-of-z", "dead-unit-passes", "path-missed"),
    ),
    Skill(
        "backprop.output",
        output,
        ("dead-unit-passes", "relu-zero-confused", "weight-dropped", "input-dropped", "wrong-end"),
    ),
    Skill("backprop.step", step, (*_IN_AN_UPDATE, *_GOING_BACK, "stale-weights")),
    Skill("backprop.symmetry", symmetry, (*_IN_AN_UPDATE, *_GOING_BACK)),
]
