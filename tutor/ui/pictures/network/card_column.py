"""A layer of a network: each unit as a card or, where room is short, a single line."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from tutor.engine.figures import Cell, Row, Unit
from tutor.ui.pictures.canvas import Canvas
from tutor.ui.pictures.network.units import all_ids
from tutor.ui.pictures.view import View


class Spacing(NamedTuple):
    reserve: int  # cells kept for a value to come
    gap: int  # between values
    wire: int  # between layers
    aligned: bool  # z, the output and δ line up under the weights


class Box(NamedTuple):
    unit: Unit
    table: Sequence[Row]  # the weights, and any gradients under them; empty for a single line

    @property
    def height(self) -> int:
        if not self.table:
            return 1
        rows = len(self.table) + 1 if self.unit.values else len(self.table)
        return rows + 2  # with its frame

    @property
    def port(self) -> int:
        """The row at which wires meet it."""
        return 1 if self.table else 0


class Column:
    def __init__(self, title: str, boxes: Sequence[Box], view: View, spacing: Spacing, apart: int) -> None:
        self.title, self.boxes, self.view, self.spacing = title, boxes, view, spacing
        cards = [box for box in boxes if box.table]
        table = [row for box in cards for row in box.table]
        values = [box.unit.values for box in cards]
        self._table_stops = self._stops(table + values if spacing.aligned else table)
        self._value_stops = self._table_stops if spacing.aligned else self._stops(values)
        inside = [self._table_stops[-1] - spacing.gap, self._value_stops[-1] - spacing.gap]
        inside += [len(box.unit.name) + 3 for box in cards]
        inside += [sum(view.width(cell, 0) + 1 for cell in self._brief(box.unit)) - 1 for box in boxes if not box.table]
        self.width = max(max(inside) + 4, len(title))
        self.offsets = list(accumulate((box.height + apart for box in boxes), initial=0))
        self.height = self.offsets[-1] - apart

    def draw(self, canvas: Canvas, x: int, top: int) -> None:
        canvas.write(x + 1 if self.width > len(self.title) else x, 0, self.title, "muted")
        for box, offset in zip(self.boxes, self.offsets, strict=False):
            draw_box = self._draw_card if box.table else self._draw_brief
            draw_box(canvas, box, x, top + offset)

    def _stops(self, rows: Iterable[Row]) -> list[int]:
        """Returns the column at which each cell of these rows starts, and where one more would."""
        columns = zip_longest(*rows, fillvalue=Cell())
        widths = (max(self.view.width(cell, self.spacing.reserve) for cell in column) for column in columns)
        return list(accumulate((width + self.spacing.gap for width in widths), initial=0))

    def _draw_card(self, canvas: Canvas, box: Box, x: int, y: int) -> None:
        unit = box.unit
        right = x + self.width - 1
        bottom = y + box.height - 1
        focus = bool(self.view.wanted & all_ids(unit))
        canvas.trace([(x, y), (right, y), (right, bottom), (x, bottom), (x, y)], lit=focus)
        canvas.write(x + 2, y, f" {unit.name} ", "lit" if focus else "strong")
        rows = [(row, self._table_stops) for row in box.table] + [(unit.values, self._value_stops)]
        for down, (row, stops) in enumerate(rows, 1):
            for cell, across in zip(row, stops, strict=False):
                if row is not unit.gradients or self.view.reached(self.view.current(cell).id):
                    canvas.place(x + 2 + across, y + down, self.view.cell(cell))

    def _brief(self, unit: Unit) -> list[Cell]:
        """A unit out of play shows its output, and whichever of its values the step needs."""
        cells = [cell for cell in unit.values if cell.id == unit.output or self.view.matters(cell.id)]
        return cells if any(cell.id == unit.output for cell in cells) else [Cell(label=unit.name), *cells]

    def _draw_brief(self, canvas: Canvas, box: Box, x: int, y: int) -> None:
        canvas.write(x, y, "(" + " " * (self.width - 2) + ")", "faint")
        for cell in self._brief(box.unit):
            canvas.place(x + 2, y, self.view.cell(cell))
            x += self.view.width(cell, 0) + 1
