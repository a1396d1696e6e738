"""The data sets, and the inputs that a network is given for a point."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tutor.lab.functions import Array
from tutor.lab.setup import Data, Extras, Setup, Task

REACH = 2.0  # without noise, every input lies between −2 and 2
GATES = {Data.AND: (0, 0, 0, 1), Data.OR: (0, 1, 1, 1), Data.NAND: (1, 1, 1, 0), Data.XOR_GATE: (0, 1, 1, 0)}
_FEWEST_TO_SPLIT = 10  # points; a truth table needs all of its rows for training


class Table(NamedTuple):
    """All of a data set, before it is split."""

    task: Task
    spots: Array  # a row for each point: x₁ and x₂, or a curve's one x
    answers: Array  # each point's class, counted from 0, or a curve's height
    classes: tuple[str, ...] = ()  # their names
    title: str = ""  # of a file
    note: str = ""  # what was done to a file's numbers

    @property
    def can_be_split(self) -> bool:
        return len(self.spots) >= _FEWEST_TO_SPLIT


class Points(NamedTuple):
    spots: Array
    answers: Array
    x: Array  # the network's inputs
    t: Array  # its targets


def make(setup: Setup, rng: Generator) -> Table:
    if setup.data in GATES:
        corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], float)
        return Table(Task.TWO_CLASSES, corners, np.array(GATES[setup.data], float), ("0", "1"))
    if setup.data is Data.CURVE:
        x = rng.uniform(-REACH, REACH, setup.points)
        return Table(Task.CURVE, x[:, None], np.sin(2 * x) + 0.25 * x + rng.normal(0, setup.noise, setup.points))
    task, names = (Task.THREE_CLASSES, "012") if setup.data is Data.THREE else (Task.TWO_CLASSES, "01")
    classes = np.arange(setup.points, dtype=float) % len(names)
    spots = _CLOUDS[setup.data](classes, rng)
    return Table(task, spots + rng.normal(0, setup.noise, spots.shape), classes, tuple(names))


def split(table: Table, setup: Setup, rng: Generator) -> tuple[Points, Points]:
    """Returns the training points and the test points."""
    count = len(table.spots)
    order = rng.permutation(count) if table.can_be_split else np.arange(count)
    tested = round(count * setup.test_share) if table.can_be_split else 0

    def points(rows: NDArray[np.int64]) -> Points:
        spots, answers = table.spots[rows], table.answers[rows]
        return Points(spots, answers, inputs_for(spots, setup.extras), targets_for(answers, table.task))

    return points(order[tested:]), points(order[:tested])


def inputs_for(spots: Array, extras: Extras) -> Array:
    columns = [spots]
    if extras in (Extras.SQUARES, Extras.QUADRATIC):
        columns.append(spots**2)
    if extras in (Extras.PRODUCT, Extras.QUADRATIC):
        columns.append(spots.prod(axis=1, keepdims=True))
    if extras is Extras.SINES:
        columns.append(np.sin(3 * spots))
    return np.hstack(columns)


def targets_for(answers: Array, task: Task) -> Array:
    return np.eye(3)[answers.astype(int)] if task is Task.THREE_CLASSES else answers[:, None]


def _polar(radii: Array | float, angles: Array | float) -> Array:
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def _ring(inner: Array | float, outer: Array | float, count: int, rng: Generator) -> Array:
    """Returns points that are spread evenly between two circles."""
    return _polar(np.sqrt(rng.uniform(inner**2, outer**2, count)), rng.uniform(0, 2 * np.pi, count))


def _blobs(classes: Array, rng: Generator) -> Array:
    return _polar(np.where(classes, 1.15, -1.15), 0.6) + _ring(0, 0.9, len(classes), rng)


def _xor(classes: Array, rng: Generator) -> Array:
    across = rng.choice([-1.0, 1.0], len(classes))
    signs: Array = np.column_stack([across, np.where(classes, -across, across)])
    return signs * rng.uniform(0.2, REACH, signs.shape)


def _circle(classes: Array, rng: Generator) -> Array:
    return _ring(np.where(classes, 0, 1.45), np.where(classes, 0.95, REACH), len(classes), rng)


def _spiral(classes: Array, rng: Generator) -> Array:
    along = np.sqrt(rng.uniform(0.01, 1, len(classes)))
    return _polar(REACH * along, np.pi * (2.5 * along + classes)) + _ring(0, 0.12, len(classes), rng)


def _three(classes: Array, rng: Generator) -> Array:
    return _polar(1.2, np.pi / 2 + 2 * np.pi / 3 * classes) + _ring(0, 0.85, len(classes), rng)


_CLOUDS: dict[Data, Callable[[Array, Generator], Array]] = {
    Data.BLOBS: _blobs,
    Data.XOR: _xor,
    Data.CIRCLE: _circle,
    Data.SPIRAL: _spiral,
    Data.THREE: _three,
}
