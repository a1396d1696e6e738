"""Matrices, side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rich.text import Text

from tutor.engine.figures import Cell, Matrices, Matrix
from tutor.ui.ascii import as_shown
from tutor.ui.pictures.view import View
from tutor.ui.text import centred, side_by_side, width_of


class _Spacing(NamedTuple):
    gap: int  # between matrices
    column: int  # the least width of a column
    capped: bool = True  # its brackets take a row above and a row below
    airy: bool = False  # there is a blank row between its rows
    between: int = 2  # columns; with only one, the entries 2 and −1 can be read as 2 − 1


_AIRY, _ROOMY, _CLOSE = _Spacing(6, 5, airy=True), _Spacing(4, 3), _Spacing(2, 1)
_SMALL = _Spacing(2, 1, capped=False)
_SMALLEST = _SMALL._replace(between=1)

_Groups = Sequence[Sequence[Matrix]]


def draw_matrices(matrices: Matrices, view: View, width: int, height: int) -> list[Text]:
    """A matrix that is wider than the picture is left out."""
    trial = replace(view, drawn=set())
    groups = [[each for each in group if _width(each, trial, _SMALLEST) <= width] for group in matrices.groups]
    for shown, spacing in _forms(groups, view):
        if any(_width(matrix, trial, spacing) > width for group in shown for matrix in group):
            continue
        bands = [band for group in shown for band in _bands(group, trial, spacing, width)]
        is_folded = len(bands) > len(shown)
        rows = sum(max(_height(matrix, spacing) for matrix in band) for band in bands)
        if rows <= height and not (is_folded and spacing in (_AIRY, _ROOMY)):
            break
    blocks = [side_by_side([_matrix(matrix, view, spacing) for matrix in band], spacing.gap) for band in bands]
    widest = max(map(width_of, blocks), default=0)
    apart = [Text()] if rows + len(blocks) - 1 <= height and (spacing.airy or not spacing.capped) else []
    return [line for block in blocks for line in apart + centred(block, widest)][len(apart) :]


def _forms(groups: _Groups, view: View) -> Iterator[tuple[_Groups, _Spacing]]:
    """Yields the ways to draw the matrices, fullest first. The last has only those that the step needs."""
    every = [matrix for group in groups for matrix in group]
    yield groups, _AIRY
    for shown in (groups, [every]):
        yield shown, _ROOMY
        yield shown, _CLOSE
    yield groups, _SMALL
    yield [every], _SMALL
    if view.bare:
        yield [every], _SMALLEST
        return
    for ids in ({*view.needed, *view.wanted}, view.needed):
        kept = [matrix for matrix in every if any(id in ids for row in matrix.rows for id in row)]
        yield [kept], _CLOSE
        yield [kept], _SMALL
    yield [kept], _SMALLEST


def _bands(group: Sequence[Matrix], view: View, spacing: _Spacing, width: int) -> list[list[Matrix]]:
    """Splits the group into bands, each with as many matrices as fit in the width."""
    bands: list[list[Matrix]] = []
    room = 0
    for matrix in group:
        needed = _width(matrix, view, spacing)
        if needed > room:
            bands.append([])
            room = width
        bands[-1].append(matrix)
        room -= needed + spacing.gap
    return bands


def _columns(matrix: Matrix, view: View, spacing: _Spacing) -> list[int]:
    columns = zip(*matrix.rows, strict=True)
    return [max(spacing.column, *(view.width(Cell(id), 0) for id in column)) for column in columns]


def _width(matrix: Matrix, view: View, spacing: _Spacing) -> int:
    return (
        len(as_shown(f"{matrix.name} = "))
        + _row_width(_columns(matrix, view, spacing), spacing)
        + (4 if spacing.capped else 2)
    )


def _row_width(columns: Sequence[int], spacing: _Spacing) -> int:
    return sum(columns) + spacing.between * (len(columns) - 1)


def _height(matrix: Matrix, spacing: _Spacing) -> int:
    rows = 2 * len(matrix.rows) - 1 if spacing.airy else len(matrix.rows)
    return rows + 2 if spacing.capped else rows


def _matrix(matrix: Matrix, view: View, spacing: _Spacing) -> list[Text]:
    columns = _columns(matrix, view, spacing)
    style = "accent" if any(id in view.wanted for row in matrix.rows for id in row) else "muted"
    inside = " " * (_row_width(columns, spacing) + 2)
    left, right = ("│ ", " │") if spacing.capped else ("[", "]")
    lines: list[Text] = []
    for row in matrix.rows:
        cells = [view.cell(Cell(id, "" if view.reached(id) or not id else "·")) for id in row]
        for cell, column in zip(cells, columns, strict=True):
            cell.pad_left(column - cell.cell_len)
        if lines and spacing.airy:
            lines.append(Text(f"│{inside}│", style))
        lines.append(Text.assemble((left, style), Text(" " * spacing.between).join(cells), (right, style)))
    if spacing.capped:
        lines = [Text(f"┌{inside}┐", style), *lines, Text(f"└{inside}┘", style)]
    name, at = as_shown(f"{matrix.name} = "), (len(lines) - 1) // 2
    return [Text.assemble((name if y == at else " " * len(name), "strong"), line) for y, line in enumerate(lines)]
