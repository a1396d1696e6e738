"""Tables and matrices. One that is too wide for the page is cut into bands of columns."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from tutor.engine import figures
from tutor.engine.formula import Formula, Ref
from tutor.engine.numbers import show
from tutor.printing.document import Matrix, Table
from tutor.printing.figures.givens import Givens
from tutor.printing.figures.sizes import PAGE_WIDTH, text_width
from tutor.printing.maths import maths
from tutor.printing.prose import prose

_COLUMN_GAP = 16  # points
_MOST_ROWS = 16  # of a table or a matrix that is kept in one piece
_FULL_SIZE = 10 / 9  # of a matrix's entries, against a label


def is_small(table: Table) -> bool:
    return len(table.rows) <= _MOST_ROWS


def draw_table(table: figures.Table, givens: Givens) -> Iterator[Table]:
    """Without the columns that only the screen fills in, such as its bars. With no number in it, it is left out."""
    rows = [[_entry(entry, givens) for entry in row] for row in table.rows]
    entries = (entry for row in table.rows for entry in row)
    if any(isinstance(entry, Formula) and givens.number(entry) is not None for entry in entries):
        yield from banded(table.headings, rows)


def _entry(entry: figures.Entry, givens: Givens) -> str:
    match entry:
        case str():
            return entry
        case figures.Words():
            return entry.text
        case figures.HeldBack(entry=Ref() as held_back) if held_back.id not in givens.texts:
            return givens.text_or_blank(held_back.id)
        case Ref():
            return givens.text_or_blank(entry.id)
        case Formula() if (value := givens.number(entry)) is not None:
            return show(value)
    return ""


def banded(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[Table]:
    """The first column names the rows, so each band repeats it."""
    first, *others = zip_longest(headings, *rows, fillvalue="")
    bands = [[first]]
    for column in (each for each in others if any(each[1:])):
        if bands[-1][1:] and _width([*bands[-1], column]) > PAGE_WIDTH:
            bands.append([first])
        bands[-1].append(column)
    for band in bands:
        top, *body = ([prose(text) for text in row] for row in zip(*band, strict=True))
        yield Table(top if headings else [], body)


def _width(columns: Sequence[Sequence[str]]) -> float:
    return sum(max(map(text_width, column)) + _COLUMN_GAP for column in columns)


def draw_matrix(matrix: figures.Matrix, givens: Givens) -> list[Matrix | Table]:
    """A large one becomes a table with numbered rows and columns. One that is all to be found has boxes instead."""
    if not any(givens.text(id) for row in matrix.rows for id in row):
        return []
    rows = [[givens.text_or_blank(id) or "·" for id in row] for row in matrix.rows]
    width = _FULL_SIZE * (text_width(f"{matrix.name} = ") + _width(list(zip(*rows, strict=True))))
    if len(rows) <= _MOST_ROWS and width <= PAGE_WIDTH:
        return [Matrix(prose(matrix.name), [[maths(text) for text in row] for row in rows])]
    headings = [matrix.name, *(f"column {number}" for number in range(1, len(rows[0]) + 1))]
    return [*banded(headings, [[f"row {number}", *row] for number, row in enumerate(rows, 1)])]
