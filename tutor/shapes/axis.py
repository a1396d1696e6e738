"""A plot's scale along one direction."""

from itertools import product
from math import ceil, floor, log10
from typing import NamedTuple


class Axis(NamedTuple):
    low: float  # at the centre of the first cell
    high: float  # and of the last
    cells: int
    stride: float  # between labels

    def at(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low) * (self.cells - 1)

    def value(self, cell: float) -> float:
        return self.low + cell / (self.cells - 1) * (self.high - self.low)

    def ticks(self) -> list[tuple[int, str]]:
        marks = range(ceil(self.low / self.stride - 1e-9), floor(self.high / self.stride + 1e-9) + 1)
        return [(round(self.at(mark * self.stride)), f"{mark * self.stride:g}".replace("-", "−")) for mark in marks]


def fitted_axis(low: float, high: float, cells: int, per_label: int) -> Axis:
    size = max(abs(low), 1)
    if high - low <= 1e-9 * size:  # a single value gets a window round it
        low, high = low - size, high + size
    least = (high - low) / (cells - 1) * per_label
    strides = (multiple * 10.0 ** floor(log10(least)) for multiple in (1, 2, 5, 10))
    return Axis(low, high, cells, next(stride for stride in strides if stride >= least * 0.999))


def evenly_ticked_axis(low: float, high: float, cells: int, per_label: int) -> Axis:
    """Returns an axis whose ticks fall on whole cells, evenly apart. Its range grows as little as that allows."""
    fitted = fitted_axis(low, high, cells, per_label)
    power = 10.0 ** floor(log10(fitted.stride))
    axes = []
    for multiple, per_tick in product((1, 2, 5, 10, 20), range(per_label, 4 * per_label)):
        per_cell = multiple * power / per_tick
        first, last = floor(fitted.low / per_cell + 1e-9), ceil(fitted.high / per_cell - 1e-9)
        if (spare := cells - 1 - (last - first)) >= 0:
            if first:  # an axis that starts at 0 stays there
                first -= spare // 2
            axes.append(Axis(first * per_cell, (first + cells - 1) * per_cell, cells, multiple * power))
    readable = (axis for axis in axes if len(axis.ticks()) > 1)
    return min(readable, key=lambda axis: round((axis.high - axis.low) / power, 6), default=fitted)


def lattice_axis(low: float, high: float, room: int, most_per_unit: int, per_label: int) -> Axis:
    """Returns an axis with whole numbers on whole cells, and a margin where there is room for one."""
    span = max(round(high - low), 1)
    per_unit = min(room // (span + 1), most_per_unit)
    if per_unit < 2 and room > 2 * span:  # a second cell for each unit is worth more than a margin
        per_unit = 2
    if not per_unit:
        return fitted_axis(low, high, room, per_label)
    margin = min((room - span * per_unit - 1) // 2, max(per_unit - 1, 1))
    axis = fitted_axis(low - margin / per_unit, high + margin / per_unit, span * per_unit + 2 * margin + 1, per_label)
    return axis._replace(stride=max(axis.stride, 1))
