"""Matrices, side by side."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text

from tutor.engine.figures import Cell, Matrix, Tables
from tutor.ui.pictures.view import View
from tutor.ui.widgets.text import fitted, indented

_GAP = 4
_LEAST_COLUMN = 4


def draw_tables(tables: Tables, view: View, width: int, height: int) -> list[Text]:
    if any(len(matrix.rows) + 2 > height for group in tables.groups for matrix in group):
        return []
    trial = View(view.shown, view.wanted, view.lit)  # nothing counts as drawn unless it all fits
    groups = [[_matrix(matrix, trial) for matrix in group] for group in tables.groups]
    for bands in (groups, [[block for group in groups for block in group]]):
        lines = [Text(), *(line for band in bands for line in _side_by_side(band, width))]
        if len(lines) - 1 <= height and max(line.cell_len for line in lines) <= width:
            view.drawn |= trial.drawn
            return lines[-height:]
    return []


def _matrix(matrix: Matrix, view: View) -> list[Text]:
    columns = [
        max(_LEAST_COLUMN, *(view.width(Cell(id), 0) for id in column))
        for column in zip(*matrix.rows, strict=True)
    ]
    style = "accent" if any(id in view.wanted for row in matrix.rows for id in row) else "muted"
    inside = " " * (sum(columns) + len(columns) + 1)
    lines = [Text(f"┌{inside}┐", style)]
    for row in matrix.rows:
        cells = [view.cell(Cell(id)) for id in row]
        for cell, column in zip(cells, columns, strict=True):
            cell.pad_left(column - cell.cell_len + 1)
        lines.append(Text.assemble(("│", style), *cells, (" │", style)))
    lines.append(Text(f"└{inside}┘", style))
    name, at = f"{matrix.name} = ", (len(lines) - 1) // 2
    return [
        Text.assemble((name if y == at else " " * len(name), "strong"), line) for y, line in enumerate(lines)
    ]


def _side_by_side(blocks: Sequence[list[Text]], width: int) -> list[Text]:
    widths = [block[0].cell_len for block in blocks]
    lines = [
        Text(" " * _GAP).join(fitted(part, each, pad=True) for part, each in zip(parts, widths, strict=True))
        for parts in zip_longest(*blocks, fillvalue=Text())
    ]
    return indented(lines, max(0, (width - lines[0].cell_len) // 2))
