"""The characters that draw a line or a curve."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil, floor

from tutor.shapes.plot import Spot, Stroke
from tutor.ui.pictures.canvas import Point
from tutor.ui.pictures.plot.frame import Frame

_UPPER, _LOWER = 1, 2


def in_halves(stroke: Stroke, frame: Frame, glyphs: str) -> dict[Point, str]:
    """Draws the stroke to half a cell. `glyphs` are those for a cell's upper half, its lower half, and both."""
    halves: dict[Point, int] = defaultdict(int)
    for start, end in stroke.segments:
        (x1, y1), (x2, y2) = frame.cell(start), frame.cell(end)
        for x, half in _grid_points((x1, 2 * y1 + 0.5), (x2, 2 * y2 + 0.5), frame.across.cells, 2 * frame.up.cells):
            halves[x, half // 2] |= _LOWER if half % 2 else _UPPER
    return {cell: glyphs[filled - 1] for cell, filled in halves.items()}


def in_dots(stroke: Stroke, frame: Frame) -> dict[Point, str]:
    return dict.fromkeys(in_slashes(stroke, frame), "•")


def in_slashes(stroke: Stroke, frame: Frame) -> dict[Point, str]:
    """Draws the stroke as a thin line, of whichever character leans as it does."""
    cells: dict[Point, str] = {}
    for start, end in stroke.segments:
        points = _grid_points(frame.cell(start), frame.cell(end), frame.across.cells, frame.up.cells)
        cells |= dict.fromkeys(points, slash(start, end, frame))
    return cells


def slash(start: Spot, end: Spot, frame: Frame) -> str:
    (x1, y1), (x2, y2) = frame.cell(start), frame.cell(end)
    across, down = x2 - x1, y2 - y1
    if abs(down) > 3 * abs(across):
        return "|"
    if abs(across) > 3.5 * abs(down):
        return "-"
    return "\\" if across * down > 0 else "/"


def _grid_points(start: Spot, end: Spot, columns: int, rows: int) -> Iterator[Point]:
    """Yields one point of the grid for each column that a segment passes or, if it is steep, for each row."""
    if abs(end[1] - start[1]) > abs(end[0] - start[0]):
        yield from ((x, y) for y, x in _grid_points(start[::-1], end[::-1], rows, columns))
        return
    (x1, y1), (x2, y2) = sorted((start, end))
    slope = (y2 - y1) / (x2 - x1) if x2 > x1 else 0
    for x in _whole_numbers(x1, x2, columns):
        y = floor(y1 + slope * (x - x1) + 0.5 - 1e-9)
        if 0 <= y < rows:
            yield x, y


def _whole_numbers(low: float, high: float, count: int) -> range:
    """Returns the whole numbers from `low` to `high` that are also below `count` and not negative."""
    return range(max(ceil(low - 1e-9), 0), min(floor(high + 1e-9), count - 1) + 1)
