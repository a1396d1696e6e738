"""Draws perceptrons and points, under each convention."""

from collections.abc import Iterator
from random import Random

from tutor.engine.formula import Call, Formula, total
from tutor.engine.worksheet import Mistake
from tutor.problems.givens import Num
from tutor.problems.perceptron import Perceptron
from tutor.topics import pencil

_COORDINATES = (-3, -2, -1, 1, 2, 3)
_WEIGHTS = (-3, -2, -1, 1, 2, 3, 0.5)
_BIASES = (-3, -2, -1, 1, 2, 3)
IN_A_RULE = ("bias-dropped", "rule-confused", "not-updated", "error-reversed", "input-dropped")


def distinct_points(rng: Random, count: int, inputs: int = 2) -> list[list[Num]]:
    while True:
        points: list[list[Num]] = [list(rng.choices(_COORDINATES, k=inputs)) for _ in range(count)]
        if len(set(map(tuple, points))) == count:
            return points


def perceptrons(rng: Random, samples: int, *, on_the_boundary: bool, inputs: int = 2) -> Iterator[Perceptron]:
    """Yields perceptrons under one choice of conventions. With `on_the_boundary`, the first sample has z = 0."""
    low = rng.choice([0, -1, -1])
    rule = rng.choice(["mistake", "mistake", "error"]) if low else "error"
    tie = rng.choice([1, 1, low, low, 0])
    eta = rng.choice([1, 1, 0.5, 2, 0.1])
    while True:
        x = distinct_points(rng, samples, inputs)
        weights = list[Num](rng.choices(_WEIGHTS, k=inputs))
        bias = pencil.bias_for_a_zero(weights, x[0]) if on_the_boundary else rng.choice(_BIASES)
        target = rng.choices([low, 1], k=samples)
        yield Perceptron([*x], [*weights], [*target], bias, eta, labels=(low, 1), tie=tie, rule=rule)


def length(vector: list[Formula]) -> Formula:
    return Call("sqrt", total(part**2 for part in vector))


def length_mistakes(vector: list[Formula]) -> list[Mistake]:
    return [
        Mistake("root-dropped", total(part**2 for part in vector)),
        Mistake("length-as-sum", total(Call("abs", part) for part in vector)),
    ]
