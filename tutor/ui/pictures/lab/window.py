"""The part of the plane that a picture shows, and the shading of a network's values over it."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tutor.lab.data import GATES, Table
from tutor.lab.functions import Array
from tutor.lab.setup import Task
from tutor.lab.training import Run
from tutor.shapes.axis import Axis
from tutor.shapes.plot import Kind, Stroke
from tutor.ui.medium import Medium, medium
from tutor.ui.palette import NEGATIVES, NEUTRAL, POSITIVES, THIRDS, on_shade
from tutor.ui.pictures.canvas import Canvas
from tutor.ui.pictures.plot.frame import Frame
from tutor.ui.pictures.plot.strokes import in_halves

Classes = NDArray[np.int64]

_SHADES = np.array([(NEUTRAL, *shades) for shades in (NEGATIVES, POSITIVES, THIRDS)], dtype=object)
_STRENGTHS = (0.1, 0.45, 0.85)  # at which each of a class's three shades begins
# Without colour, a class is a pattern that repeats along the row, and class 0 is left blank.
_PATTERNS = {Medium.BLOCKS: (" ", "░", "/"), Medium.ASCII: (" ", "+ ", ".")}
# A unit's small picture is filled on both sides, so that its edges show.
_SMALL_PATTERNS = {Medium.BLOCKS: ("·", "▒"), Medium.ASCII: (".", "#")}
_MARGIN = 1.1


def frame_for(run: Run, columns: int, rows: int) -> Frame:
    """Returns a frame that holds every point.

    A plane has one scale both ways, and shows more in whichever direction has the room.
    """
    table = run.table
    if table.task is Task.CURVE:
        across, up = _reach(table.spots), _reach(table.answers)
        return Frame(_axis(0, across, columns, 1), _axis(0, up, rows, 1), 0, columns)
    middle, reach, stride = (0.5, 0.95, 1) if run.setup.data in GATES else (0, _reach(table.spots), 2)
    shape = columns / (2 * rows)  # a cell is twice as tall as it is wide
    across, up = reach * max(shape, 1), reach * max(1 / shape, 1)
    return Frame(_axis(middle, across, columns, stride), _axis(middle, up, rows, stride), 0, columns)


def spots_in(frame: Frame, table: Table) -> Array:
    """Returns the x of each column for a curve, or else the centre of each half cell, row by row from the top."""
    across = np.linspace(frame.across.low, frame.across.high, frame.across.cells)
    if table.task is Task.CURVE:
        return across[:, None]
    up = [frame.spot(0, half / 2 - 0.25)[1] for half in range(2 * frame.up.cells)]
    return np.column_stack([np.tile(across, len(up)), np.repeat(up, len(across))])


def shade(canvas: Canvas, frame: Frame, classes: Classes, strengths: Array, *, is_small: bool = False) -> None:
    """Shades the frame, given a class and a strength for each of `spots_in`.

    A strength runs from 0, on a boundary, to 1.
    """
    columns, left = frame.across.cells, frame.left
    if medium() is not Medium.COLOUR:
        of_class = (_SMALL_PATTERNS if is_small else _PATTERNS)[medium()]
        for y, row in enumerate(np.where(strengths > 0, classes, 0).reshape(-1, columns)[1::2].tolist()):
            patterns = (of_class[each] for each in row)
            canvas.write(left, y, "".join(each[x % len(each)] for x, each in enumerate(patterns)), "faint")
        return
    # A network that is unsure everywhere still has a boundary, so the unshaded band narrows to show it.
    begins = (min(_STRENGTHS[0], strengths.max() / 6), *_STRENGTHS[1:])
    levels = np.digitize(strengths, begins, right=True)
    halves = _SHADES[classes, levels].reshape(-1, columns)
    # Only a boundary is drawn to half a cell. The steps within a class would double the bytes that a frame costs.
    sides = np.where(levels, classes, -1).reshape(-1, columns)
    upper_halves = np.where(sides[::2] == sides[1::2], halves[1::2], halves[::2])
    for y, (uppers, lowers) in enumerate(zip(upper_halves.tolist(), halves[1::2].tolist(), strict=True)):
        for x, (upper, lower) in enumerate(zip(uppers, lowers, strict=True), left):
            canvas.shade(x, y, lower)
            if upper != lower:
                canvas.write(x, y, "▀", upper)


def shade_by_sign(canvas: Canvas, frame: Frame, values: Array) -> None:
    """Shades a small picture of values that run from −1 to 1."""
    shade(canvas, frame, (values >= 0).astype(np.int64), np.abs(values), is_small=True)


def draw_curve(canvas: Canvas, frame: Frame, spots: Array, heights: Array) -> None:
    far = 10 * (frame.up.high - frame.up.low)  # a curve that has blown up is cut off well outside the picture
    points = list(zip(spots[:, 0].tolist(), heights.clip(-far, far).tolist(), strict=True))
    stroke = Stroke(Kind.CURVE, list(pairwise(points)))
    for (x, y), glyph in in_halves(stroke, frame, "===" if medium() is Medium.ASCII else "▀▄█").items():
        canvas.write(frame.left + x, y, glyph, "accent")


def backdrop(canvas: Canvas, frame: Frame) -> None:
    """Sets a small picture with no shading apart from its neighbours."""
    if medium() is not Medium.COLOUR:
        return
    for y in range(frame.up.cells):
        for x in range(frame.across.cells):
            canvas.shade(frame.left + x, y, NEUTRAL)


def swatch(of_class: int, mark: str, role: str) -> list[tuple[str, str]]:
    """Returns a class's mark on its shade, for a legend."""
    if medium() is Medium.COLOUR:
        return [(f" {mark} ", on_shade(role, _SHADES[of_class, 2]))]
    pattern = _PATTERNS[medium()][of_class][0]
    return [(pattern, "faint"), (mark, role), (pattern, "faint")]


def _reach(values: Array) -> float:
    return _MARGIN * max(float(np.abs(values).max()), 1)


def _axis(middle: float, reach: float, cells: int, stride: float) -> Axis:
    to_the_last_centre = reach * (1 - 1 / cells)
    return Axis(middle - to_the_last_centre, middle + to_the_last_centre, cells, stride)
