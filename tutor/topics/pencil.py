"""Draws numbers and layers that suit a pencil. A bias of 0 or an input of 1 would hide a mistake."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from random import Random
from typing import NamedTuple

from tutor.engine.worksheet import Worksheet
from tutor.problems.givens import Num, number
from tutor.problems.layers import Layer
from tutor.topics.skill import is_an_output_of


class Pool(NamedTuple):
    inputs: Sequence[float]
    weights: Sequence[float]
    biases: Sequence[float]


WHOLE = Pool(inputs=(2, 3, 4, -1, -2, -3), weights=(1, 2, 3, 0.5, -1, -2, -3, -0.5), biases=(1, 2, 0.5, -1, -2, -0.5))
# Small enough to keep gradients modest, and exact.
HALVES = Pool(inputs=(2, 3, -1, -2, 0.5), weights=(1, 2, 0.5, 1.5, -1, -2, -0.5), biases=(1, 0.5, -1, -0.5))
# Small enough to keep a sigmoid or tanh off its flat ends.
TENTHS = Pool(
    inputs=(2, 0.5, 1.5, -1, -2, -0.5),
    weights=(0.2, 0.4, 0.5, 0.6, 0.8, 1.5, -0.3, -0.4, -0.5, -0.6, -1),
    biases=(0.1, 0.2, 0.3, 0.5, -0.1, -0.2, -0.4, -0.5),
)


def pool_for(*activations: str) -> Pool:
    return TENTHS if {"sigmoid", "tanh"} & set(activations) else HALVES


def inputs(rng: Random, pool: Pool, count: int) -> list[Num]:
    return list(rng.sample(pool.inputs, count))


def layers(rng: Random, pool: Pool, sizes: Sequence[int], activations: Sequence[str], *, biased: bool) -> list[Layer]:
    return [
        Layer(
            weights=[list(rng.choices(pool.weights, k=senders)) for _ in range(units)],
            activation=activation,
            bias=list(rng.choices(pool.biases, k=units)) if biased else None,
        )
        for (senders, units), activation in zip(pairwise(sizes), activations, strict=True)
    ]


def zero_the_net_inputs(layer: Layer, received: Sequence[Num]) -> None:
    """Sets the biases so that every z is 0. Then σ is 0.5 and σ′ is 0.25, with no calculator."""
    layer.bias = [bias_for_a_zero(row, received) for row in layer.weights]


def bias_for_a_zero(weights: Sequence[Num], received: Sequence[Num]) -> Num:
    return as_a_given(-weighted_sum(weights, received))


def make_units_active(layer: Layer, received: Sequence[Num]) -> None:
    """Negates the weights of each unit whose weighted sum is negative, so that few ReLUs are inactive."""
    layer.weights = [
        [as_a_given(-number(weight)) for weight in row] if weighted_sum(row, received) < 0 else row
        for row in layer.weights
    ]


def weighted_sum(weights: Sequence[Num], values: Sequence[Num]) -> Decimal:
    return sum((number(w) * number(x) for w, x in zip(weights, values, strict=True)), Decimal(0))


def as_a_given(value: Decimal) -> Num:
    """Returns the value as a problem file would hold it: 2 and not 2.0."""
    return int(value) if value == int(value) else float(value)


def net_inputs(sheet: Worksheet, layer: int) -> list[Decimal]:
    return [sheet.exact[id] for id, step in sheet.steps.items() if step.group == f"z.{layer}"]


def relus_pass_something(sheet: Worksheet) -> bool:
    """Returns whether each ReLU layer passes something on, and none of its units sits on the corner."""
    groups: dict[str, list[Decimal]] = {}
    for step in sheet.covered:
        if is_an_output_of(step, "relu"):
            groups.setdefault(step.group, []).append(sheet.exact[step.formula.needs[0]])
    return all(max(zs) > 0 and all(zs) for zs in groups.values())
