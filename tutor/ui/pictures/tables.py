"""Matrices, side by side."""

from collections.abc import Sequence
from itertools import product, zip_longest

from rich.text import Text

from tutor.engine.figures import Cell, Matrix, Tables
from tutor.ui.pictures.view import View
from tutor.ui.widgets.text import fitted, indented

_SPACINGS = [(4, 4), (2, 1)]  # between matrices, and the least width of a column


def draw_tables(tables: Tables, view: View, width: int, height: int) -> list[Text]:
    if any(len(matrix.rows) + 2 > height for group in tables.groups for matrix in group):
        return []
    in_one_band = (tuple(matrix for group in tables.groups for matrix in group),)
    for bands, (gap, least) in product((tables.groups, in_one_band), _SPACINGS):
        trial = View(view.shown, view.wanted, view.lit)  # nothing counts as drawn unless it all fits
        blocks = [[_matrix(matrix, trial, least) for matrix in band] for band in bands]
        lines = [line for band in blocks for line in _side_by_side(band, gap, width)]
        if len(lines) <= height and max(line.cell_len for line in lines) <= width:
            view.drawn |= trial.drawn
            return lines
    return []


def _matrix(matrix: Matrix, view: View, least: int) -> list[Text]:
    columns = [
        max(least, *(view.width(Cell(id), 0) for id in column)) for column in zip(*matrix.rows, strict=True)
    ]
    style = "accent" if any(id in view.wanted for row in matrix.rows for id in row) else "muted"
    inside = " " * (sum(columns) + len(columns) + 1)
    lines = [Text(f"┌{inside}┐", style)]
    for row in matrix.rows:
        cells = [view.cell(Cell(id, "" if view.reached(id) else "·")) for id in row]
        for cell, column in zip(cells, columns, strict=True):
            cell.pad_left(column - cell.cell_len + 1)
        lines.append(Text.assemble(("│", style), *cells, (" │", style)))
    lines.append(Text(f"└{inside}┘", style))
    name, at = f"{matrix.name} = ", (len(lines) - 1) // 2
    return [
        Text.assemble((name if y == at else " " * len(name), "strong"), line) for y, line in enumerate(lines)
    ]


def _side_by_side(blocks: Sequence[list[Text]], gap: int, width: int) -> list[Text]:
    widths = [block[0].cell_len for block in blocks]
    lines = [
        Text(" " * gap).join(fitted(part, each, pad=True) for part, each in zip(parts, widths, strict=True))
        for parts in zip_longest(*blocks, fillvalue=Text())
    ]
    return indented(lines, max(0, (width - lines[0].cell_len) // 2))
