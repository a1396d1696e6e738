"""One unit of a network, as a card or, where room is short, a single line."""

from typing import NamedTuple

from tutor.engine.figures import Cell, Row, Unit
from tutor.ui.pictures.canvas import Canvas
from tutor.ui.pictures.view import View


class Spacing(NamedTuple):
    reserve: int  # cells kept for a value to come
    gap: int  # between values
    wire: int  # between layers


def ids(*rows: Row) -> set[str]:
    return {cell.id for row in rows for cell in row}


class Card:
    def __init__(self, unit: Unit, view: View, spacing: Spacing, *, details: bool) -> None:
        self.unit, self.view, self.spacing = unit, view, spacing
        self.table = [unit.weights, *(unit.details if details else ())]
        self.columns = [
            max(view.width(cell, spacing.reserve) for cell in column)
            for column in zip(*self.table, strict=True)
        ]
        self.value_widths = [view.width(cell, spacing.reserve) for cell in unit.values]
        self.height = len(self.table) + bool(unit.values) + 2
        self.port = 1  # the row at which wires meet it

    def width(self) -> int:
        rows = (
            sum(widths) + self.spacing.gap * (len(widths) - 1) for widths in (self.columns, self.value_widths)
        )
        return max(*rows, len(self.unit.name) + 3) + 4

    def draw(self, canvas: Canvas, x: int, y: int, width: int) -> None:
        unit, view = self.unit, self.view
        focus = bool(view.wanted & ids(unit.values, *unit.details))
        style, right, bottom = "accent" if focus else "faint", x + width - 1, y + self.height - 1
        canvas.trace([[(x, y), (right, y), (right, bottom), (x, bottom), (x, y)]], style, heavy=focus)
        canvas.write(x + 2, y, f" {unit.name} ", "lit" if focus else "strong")
        rows = [(row, self.columns) for row in self.table] + [(unit.values, self.value_widths)]
        for down, (row, widths) in enumerate(rows, 1):
            for cell, across in zip(row, self._offsets(widths, width - 4), strict=True):
                canvas.place(x + 2 + across, y + down, view.cell(cell))

    def _offsets(self, widths: list[int], room: int) -> list[int]:
        """Equal columns where everything fits them, so that rows line up; else packed."""
        gap, count = self.spacing.gap, max(len(self.columns), len(self.value_widths))
        pitch = (room + gap) // count
        if max(self.columns + self.value_widths) + gap <= pitch:
            return [pitch * index for index in range(len(widths))]
        gap = min((room - sum(widths)) // max(len(widths) - 1, 1), gap + 2)
        return [sum(widths[:index]) + gap * index for index in range(len(widths))]


class Chip:
    """A unit out of play: its output, and whichever of its values the step needs."""

    height, port = 1, 0

    def __init__(self, unit: Unit, view: View) -> None:
        self.unit, self.view = unit, view
        self.cells = [cell for cell in unit.values if cell.id == unit.output or view.in_play(cell.id)]
        if not unit.output:
            self.cells.insert(0, Cell(label=unit.name))

    def width(self) -> int:
        return sum(self.view.width(cell, 0) + 1 for cell in self.cells) + 3

    def draw(self, canvas: Canvas, x: int, y: int, width: int) -> None:
        canvas.write(x, y, "(" + " " * (width - 2) + ")", "faint")
        for cell in self.cells:
            canvas.place(x + 2, y, self.view.cell(cell))
            x += self.view.width(cell, 0) + 1
