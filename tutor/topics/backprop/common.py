"""Small networks to train, and the mistakes made in training them."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal

from tutor.engine.worksheet import Worksheet
from tutor.problems.givens import Num
from tutor.problems.network import Network
from tutor.topics import pencil

_LABELS, _REAL_TARGETS = (0, 1), (1, 2, 3, 0.5, -1, 0)
IN_AN_UPDATE = ("error-reversed", "half-confused", "input-dropped", "wrong-end", "ascent", "eta-dropped")
GOING_BACK = ("new-weight-used", "weight-dropped")


def networks(
    rng: Random,
    sizes: Sequence[int],
    activations: Sequence[str],
    *,
    biased: bool,
    loss: str | None = None,
    no_calculator: bool = False,
    mostly_active: bool = False,
) -> Iterator[Network]:
    """Yields networks of one structure, under one choice of conventions, ready for a step of descent."""
    loss = loss or rng.choice(["half-squared", "half-squared", "half-squared", "squared"])
    delta_sign: Literal[1, -1] = -1 if rng.random() < 0.12 else 1
    pool = pencil.HALVES if no_calculator else pencil.pool_for(*activations)
    if activations[-1] == "sigmoid":
        rates = [0.5, 2, 0.4, 0.8]
    elif "sigmoid" in activations:
        rates = [0.1, 0.2, 0.5]
    else:
        rates = [0.1, 0.2]
    while True:
        x = pencil.inputs(rng, pool, sizes[0])
        layers = pencil.layers(rng, pool, sizes, activations, biased=biased)
        if no_calculator:
            pencil.zero_the_net_inputs(layers[0], x)
        if mostly_active and activations[0] == "relu":
            pencil.make_units_active(layers[0], x)
        targets: list[Num] = list(rng.sample(_LABELS if activations[-1] == "sigmoid" else _REAL_TARGETS, sizes[-1]))
        target: list[Num | list[Num]] | Num = [*targets] if sizes[-1] > 1 else targets[0]
        yield Network(x=[*x], layers=layers, target=target, loss=loss, eta=rng.choice(rates), delta_sign=delta_sign)


def learns(sheet: Worksheet) -> bool:
    """Returns whether the error is modest and reaches every value asked for."""
    moved = all(sheet.exact[step.id] != sheet.exact[step.replaces] for step in sheet.ask if step.replaces)
    return moved and 0 < sheet.exact["loss"] <= 9 and pencil.relus_pass_something(sheet)
