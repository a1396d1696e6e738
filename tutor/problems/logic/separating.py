"""Settles whether one unit can separate two sets of points. It works in fractions, so either answer is a proof."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from math import ceil, floor
from typing import NamedTuple

Spot = tuple[Fraction, ...]


class Unit(NamedTuple):
    weights: tuple[Fraction, ...]
    bias: Fraction

    def z(self, inputs: Sequence[Fraction]) -> Fraction:
        return dot(self.weights, inputs) + self.bias


class Overlap(NamedTuple):
    """A place that is a weighted mean of some points of one class, and also of some points of the other.

    A unit's z there would be on both sides of 0 at once, so no unit separates the classes.
    """

    place: Spot
    positive: list[Spot]
    negative: list[Spot]


def dot(these: Sequence[Fraction | int], those: Sequence[Fraction | int]) -> Fraction:
    return Fraction(sum(a * b for a, b in zip(these, those, strict=True)))


def separate(positive: Sequence[Spot], negative: Sequence[Spot]) -> Unit | Overlap:
    """Returns a unit with small weights, whose z is above 0 on one set and below 0 on the other, if there is one."""
    size = len([*positive, *negative][0])
    if not (positive and negative):
        return Unit((Fraction(0),) * size, Fraction(1 if positive else -1))
    # Look for shares of the points that add up to 1 in each class, and give the same mean in both.
    columns: list[Sequence[Fraction | int]] = [[*spot, 1, 0] for spot in positive]
    columns += [[*(-part for part in spot), 0, 1] for spot in negative]
    shares, prices = _nearest_solution(columns, [*[0] * size, 1, 1])
    if shares is None:
        return _with_small_weights([-price for price in prices[:size]], positive, negative)
    place = tuple(dot(shares[: len(positive)], parts) for parts in zip(*positive, strict=True))
    return Overlap(
        place,
        [spot for spot, share in zip(positive, shares, strict=False) if share],
        [spot for spot, share in zip(negative, shares[len(positive) :], strict=True) if share],
    )


def _nearest_solution(
    columns: Sequence[Sequence[Fraction | int]], wanted: Sequence[int]
) -> tuple[list[Fraction] | None, list[Fraction]]:
    """Returns shares of the columns, none below 0, that add up to `wanted`. This is the first phase of simplex.

    If there are none, it gives each row's price, which by Farkas's lemma is a direction that separates the classes.
    """
    height, width = len(wanted), len(columns)
    rows = [
        [Fraction(value) for value in (*row, *(at == other for other in range(height)), wanted[at])]
        for at, row in enumerate(zip(*columns, strict=True))
    ]
    gains = [sum(column, Fraction(0)) for column in zip(*rows, strict=True)]
    basis = list(range(width, width + height))
    # Bland's rule, the first column and then the first row that will do, can't go round in a circle.
    while (entering := next((at for at in range(width) if gains[at] > 0), None)) is not None:
        limits = [(row[-1] / row[entering], basis[at], at) for at, row in enumerate(rows) if row[entering] > 0]
        leaving = min(limits)[2]
        pivot = [value / rows[leaving][entering] for value in rows[leaving]]
        *rows, gains = ([a - row[entering] * b for a, b in zip(row, pivot, strict=True)] for row in (*rows, gains))
        rows[leaving], basis[leaving] = pivot, entering
    if gains[-1]:
        return None, gains[width:-1]
    found = {column: row[-1] for column, row in zip(basis, rows, strict=True)}
    return [found.get(column, Fraction(0)) for column in range(width)], []


def _with_small_weights(direction: Sequence[Fraction], positive: Sequence[Spot], negative: Sequence[Spot]) -> Unit:
    """Rounds the direction to whole numbers, more and more finely until they separate the classes too."""
    longest, scale = max(map(abs, direction)), 1
    while not (unit := unit_along([round(part / longest * scale) for part in direction], positive, negative)):
        scale += 1 + scale // 10
    return unit


def unit_along(weights: Sequence[int], positive: Sequence[Spot], negative: Sequence[Spot]) -> Unit | None:
    """Returns a unit with these weights and a short bias that separates the two sets, or None if no bias does."""
    low = max(dot(weights, spot) for spot in negative)
    high = min(dot(weights, spot) for spot in positive)
    if low >= high:
        return None
    middle = (low + high) / 2
    steps = (Fraction(1, halves * 10**places) for places in count() for halves in (1, 2))
    near = (rounding(middle / step) * step for step in steps for rounding in (floor, ceil))
    threshold = next(value for value in near if low < value < high)
    return Unit(tuple(map(Fraction, weights)), -threshold)
