"""A plane, a curve or contours, with points and lines on it."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import hypot, isfinite

from rich.text import Text

from tutor.engine.figures import Line, Plot, Point
from tutor.engine.formula import Formula
from tutor.ui.pictures.axis import Axis, fitted_axis, lattice_axis
from tutor.ui.pictures.braille import Ink, Spot
from tutor.ui.pictures.canvas import Canvas
from tutor.ui.pictures.view import View

_MOST_COLUMNS, _MOST_ROWS = 56, 13
_LEAST_COLUMNS, _LEAST_ROWS = 8, 4
_SAMPLES = 60  # along a curve
_RINGS = 4


def draw_plot(plot: Plot, view: View, width: int, height: int) -> list[Text]:
    rows = min(height - 2, _MOST_ROWS)
    if rows < _LEAST_ROWS:
        return []
    points = [(spot, point) for point in plot.points if (spot := _place(view, point.across, point.up))]
    low, high = _widened(plot.across, [x for (x, _), _ in points if plot.path])
    samples = [low + (high - low) * index / _SAMPLES for index in range(_SAMPLES + 1)]
    curve = [(x, _height(view, plot.curve, x)) for x in samples] if plot.curve else []
    heights = [y for _, y in curve if y is not None] or [0]
    bottom, top = _widened(plot.up or (min(heights), max(heights)), [y for (_, y), _ in points if plot.path])
    if plot.lattice and rows <= top - bottom < _MOST_ROWS:
        return []  # with under a row to a unit, points would sit beside the wrong labels
    up = lattice_axis(bottom, top, rows, 3, 1) if plot.lattice else fitted_axis(bottom, top, rows - 1 | 1, 2)
    left = max((len(label) for _, label in up.ticks()), default=0) + 1
    columns = min(width - left - (0 if plot.title else len(plot.axes[0]) + 1), _MOST_COLUMNS)
    if columns < _LEAST_COLUMNS:
        return []
    if plot.lattice:
        across = lattice_axis(low, high, columns, max(4, 3 * round(up.at(1) - up.at(0))), 3)
    else:
        across = fitted_axis(
            low, high, min(columns, rows * 5 // 2) if plot.contours else columns, 8 if columns > 30 else 4
        )
    graph = _Graph(view, across, up, left, min(width, left + across.cells + len(plot.axes[0]) + 1))
    graph.frame(plot)
    if plot.contours:
        graph.contours(plot.contours)
    graph.curve(curve)
    graph.lines([line for line in plot.lines if not line.after or view.shown(line.after)])
    if plot.path:
        graph.path([spot for spot, _ in points])
    graph.points(points)
    return graph.canvas.lines()


def _widened(window: tuple[float, float], values: list[float]) -> tuple[float, float]:
    return min(window[0], *values, window[0]), max(window[1], *values, window[1])


def _height(view: View, formula: Formula, *at: float) -> float | None:
    value = view.number(formula, *at)
    return float(value) if value is not None and isfinite(value) and abs(value) < 1e150 else None


def _place(view: View, across: Formula, up: Formula) -> Spot | None:
    x, y = _height(view, across), _height(view, up)
    return None if x is None or y is None else (x, y)


class _Graph:
    """The plot's area lies under a row for its legend, and over one for its scale."""

    def __init__(self, view: View, across: Axis, up: Axis, left: int, width: int) -> None:
        self.view, self.across, self.up, self.left = view, across, up, left
        self.canvas = Canvas(width, up.cells + 2)
        self._legend_at = 0

    def cell(self, spot: Spot) -> Spot:
        return self.across.at(spot[0]), self.up.cells - 1 - self.up.at(spot[1])

    def frame(self, plot: Plot) -> None:
        canvas, left, rows, columns = self.canvas, self.left, self.up.cells, self.across.cells
        x0 = left + min(max(round(self.across.at(0)), 0), columns - 1)
        y0 = rows - min(max(round(self.up.at(0)), 0), rows - 1)
        canvas.trace([(left, y0), (left + columns - 1, y0)], lit=False)
        canvas.trace([(x0, 1), (x0, rows)], lit=False)
        for y, label in self.up.ticks():
            canvas.write(left - 1 - len(label), rows - y, label, "muted")
        for x, label in self.across.ticks():
            start = left + x - (len(label) - 1 if plot.lattice else len(label) // 2)
            canvas.write(min(start, canvas.width - len(label)), rows + 1, label, "muted")
        for (x, _), (y, _) in product(self.across.ticks(), self.up.ticks()) if plot.lattice else ():
            if left + x != x0 and rows - y != y0:
                canvas.write(left + x, rows - y, "·", "faint")
        if canvas.width > left + columns + len(plot.axes[0]):
            canvas.write(left + columns + 1, y0, plot.axes[0], "muted")
        self._legend(plot.axes[1], "muted")
        self._legend(plot.title, "strong")

    def curve(self, samples: list[tuple[float, float | None]]) -> None:
        ink = self._ink()
        for (x1, y1), (x2, y2) in pairwise(samples):
            if y1 is not None and y2 is not None and abs(y2 - y1) < 0.9 * (self.up.high - self.up.low):  # not a jump
                ink.line(self.cell((x1, y1)), self.cell((x2, y2)))
        self._lay(ink, "muted")

    def contours(self, formula: Formula) -> None:
        """Levels are spaced so that a bowl's rings are evenly apart."""
        corners = product(range(0, self.across.cells + 1, 2), range(self.up.cells))
        heights = {
            (x, y): _height(self.view, formula, self.across.value(x), self.up.value(self.up.cells - 1 - y))
            for x, y in corners
        }
        known = sorted(height for height in heights.values() if height is not None)
        if not known:
            return
        ink, span = self._ink(), known[len(known) * 3 // 4] - known[0]
        for level in (known[0] + span * (ring / _RINGS) ** 2 for ring in range(1, _RINGS + 1)):
            for x, y in heights:
                crossings = list(_crossings(heights, [(x, y), (x + 2, y), (x + 2, y + 1), (x, y + 1), (x, y)], level))
                for start, end in zip(crossings[::2], crossings[1::2], strict=False):
                    ink.line(start, end)
        self._lay(ink, "faint")

    def lines(self, lines: list[Line]) -> None:
        for line in lines:
            a, b, c = (_height(self.view, part) for part in (line.a, line.b, line.c))
            if a is None or b is None or c is None or not (a or b):
                continue
            across = self.across
            up = self.up
            ink = self._ink()
            style = "muted" if line.faint else "accent"
            if line.around and (x := _height(self.view, line.around)) is not None:
                reach = (across.high - across.low) / 5
                ends = [(end, -(a * end + c) / b) for end in (x - reach, x + reach)]
            elif abs(b) * (up.high - up.low) >= abs(a) * (across.high - across.low):
                ends = [(x, -(a * x + c) / b) for x in (across.value(-1), across.value(across.cells))]
            else:
                ends = [(-(b * y + c) / a, y) for y in (up.value(-1), up.value(up.cells))]
            ink.line(self.cell(ends[0]), self.cell(ends[1]), dashed=line.faint)
            self._lay(ink, style)
            if self.view.shown(line.sided_after):
                self._mark_positive_side(a, b, c, style)
            self._legend(line.label and f"{'⠐⠐' if line.faint else '⠒⠒'} {line.label}", style)

    def path(self, spots: list[Spot]) -> None:
        ink = self._ink()
        for start, end in pairwise(spots):
            ink.line(self.cell(start), self.cell(end))
        self._lay(ink, "accent")

    def points(self, points: list[tuple[Spot, Point]]) -> None:
        cells = [(self.left + round(x), 1 + round(y)) for x, y in (self.cell(spot) for spot, _ in points)]
        for (x, y), (_, point) in reversed(list(zip(cells, points, strict=True))):  # the first to arrive is named
            fits = x + len(point.label) < self.canvas.width
            self.canvas.write(x + 1 if fits else x - len(point.label), y, point.label)
        for (x, y), (_, point) in zip(cells, points, strict=True):
            if not (1 <= y <= self.up.cells and self.left <= x):
                continue
            side = None if point.positive is None else self.view.number(point.positive)
            glyph = "◆" if side is None else "●" if side > 0 else "○"
            self.canvas.write(x, y, glyph, "lit" if any(map(self.view.in_play, point.across.needs)) else "strong")

    def _mark_positive_side(self, a: float, b: float, c: float, style: str) -> None:
        """Plus signs just off the line, on a plane."""
        length = hypot(a, b)
        across = a / length
        up = b / length
        offset = 0.9 - c / length
        for along in (-2.5, 0.5, 2.5):
            x, y = map(round, self.cell((across * offset - up * along, up * offset + across * along)))
            if 0 <= x < self.across.cells and 0 <= y < self.up.cells:
                self.canvas.write(self.left + x, 1 + y, "+", style)

    def _legend(self, text: str, style: str) -> None:
        if text and self._legend_at + len(text) <= self.canvas.width:
            self.canvas.write(self._legend_at, 0, text, style)
            self._legend_at += len(text) + 2

    def _ink(self) -> Ink:
        return Ink(self.across.cells, self.up.cells)

    def _lay(self, ink: Ink, style: str) -> None:
        ink.lay(self.canvas, self.left, 1, style)


def _crossings(
    heights: dict[tuple[int, int], float | None], ring: list[tuple[int, int]], level: float
) -> Iterator[Spot]:
    """Where a level cuts the sides of one square of the grid."""
    for start, end in pairwise(ring):
        a, b = heights.get(start), heights.get(end)
        if a is not None and b is not None and (a < level) != (b < level):
            share = (level - a) / (b - a)
            yield start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
