"""Matrices, side by side."""

from itertools import product

from rich.text import Text

from tutor.engine.figures import Cell, Matrices, Matrix
from tutor.ui.pictures.view import View
from tutor.ui.text import centred, side_by_side, width_of

_SPACINGS = [(4, 4), (2, 1)]  # between matrices, and the least width of a column


def draw_matrices(matrices: Matrices, view: View, width: int, height: int) -> list[Text]:
    if any(len(matrix.rows) + 2 > height for group in matrices.groups for matrix in group):
        return []
    in_one_band = (tuple(matrix for group in matrices.groups for matrix in group),)
    for bands, (gap, least) in product((matrices.groups, in_one_band), _SPACINGS):
        rows = [side_by_side([_matrix(matrix, view, least) for matrix in band], gap) for band in bands]
        widest = max(map(width_of, rows))
        lines = [line for row in rows for line in centred(row, widest)]
        if len(lines) <= height and widest <= width:
            return lines
    return []


def _matrix(matrix: Matrix, view: View, least: int) -> list[Text]:
    columns = [max(least, *(view.width(Cell(id), 0) for id in column)) for column in zip(*matrix.rows, strict=True)]
    style = "accent" if any(id in view.wanted for row in matrix.rows for id in row) else "muted"
    inside = " " * (sum(columns) + len(columns) + 1)
    lines = [Text(f"┌{inside}┐", style)]
    for row in matrix.rows:
        cells = [view.cell(Cell(id, "" if view.reached(id) or not id else "·")) for id in row]
        for cell, column in zip(cells, columns, strict=True):
            cell.pad_left(column - cell.cell_len + 1)
        lines.append(Text.assemble(("│", style), *cells, (" │", style)))
    lines.append(Text(f"└{inside}┘", style))
    name, at = f"{matrix.name} = ", (len(lines) - 1) // 2
    return [Text.assemble((name if y == at else " " * len(name), "strong"), line) for y, line in enumerate(lines)]
