"""A table that fills in, with bars where it has them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from rich.text import Text

from tutor.engine.figures import Bar, Cell, Entry, HeldBack, Table, Tick, Words
from tutor.engine.formula import Const, Ref
from tutor.engine.numbers import show
from tutor.ui.ascii import as_shown
from tutor.ui.pictures.rows import shown_width
from tutor.ui.pictures.view import View
from tutor.ui.text import side_by_side


class _Spacing(NamedTuple):
    gap: int
    reserve: int  # the least width of a column whose values are still to come
    bar: int  # 0 to leave the bars out


_READABLE = _Spacing(2, 1, 0)
_SPACINGS = [
    _Spacing(6, 7, 32),
    _Spacing(3, 5, 20),
    _Spacing(2, 4, 16),
    _Spacing(2, 1, 12),
    _Spacing(2, 1, 6),
    _READABLE,
    _Spacing(1, 1, 0),
]
_AIRY_HEIGHT = 16  # from here up, rows and columns are set further apart
_BETWEEN_HALVES = 6  # columns

_Column = list[Text]  # its heading, and then its entries, all of one width


def draw_table(table: Table, view: View, width: int, height: int) -> list[Text]:
    """A table that is too tall keeps only the rows round those in play. One that is too wide is folded into bands."""
    lines = _in_one_piece(table, view, width, height)
    if len(lines) > height and _is_all_given(table) and 2 * readable_width(table, view) + _BETWEEN_HALVES <= width:
        return _in_halves(table, view, width, height)
    return lines


def _is_all_given(table: Table) -> bool:
    """Whether its rows are cases of the question, and not stages of the working."""
    return len(table.rows) > 1 and all(row and isinstance(row[0], Const) for row in table.rows)


def _in_halves(table: Table, view: View, width: int, height: int) -> list[Text]:
    """Puts the two halves of a tall table, such as a truth table, side by side."""
    middle = (len(table.rows) + 1) // 2
    room = (width - _BETWEEN_HALVES) // 2
    halves = (table._replace(rows=rows) for rows in (table.rows[:middle], table.rows[middle:]))
    return side_by_side([_in_one_piece(half, view, room, height) for half in halves], _BETWEEN_HALVES)


def _in_one_piece(table: Table, view: View, width: int, height: int) -> list[Text]:
    heading_rows = 1 if table.headings else 0
    rows = _rows_to_show(table, view, height - heading_rows)
    columns, gap = _fitted_columns(table.headings, rows, view, width, height)
    bands = _bands(columns, gap, width)
    if len(bands) > 1:
        rows = _rows_to_show(table, view, height // len(bands) - heading_rows)
        columns, gap = _fitted_columns(table.headings, rows, view, width, height)
        bands = _bands(columns, gap, width)
    if any(_width(band, gap) > width for band in bands):
        return []
    view.drawn.update(entry.id for row in rows for entry in row if isinstance(entry, Ref))
    spare = height // len(bands) - heading_rows - len(rows)
    lines = []
    for band in bands:
        heading, *body = (Text(" " * gap).join(row) for row in zip(*band, strict=True))
        if height >= _AIRY_HEIGHT and spare > len(rows):
            body = [line for row in body for line in (Text(), row)][1:]
        if table.headings:
            lines += [heading, Text("─" * heading.cell_len, "faint")] if spare > 0 else [heading]
        lines += body
    return lines


def readable_width(table: Table, view: View) -> int:
    """Returns the least width that keeps two spaces between columns.

    With one space, the entries 2 and −1 can be read as 2 − 1.
    """
    return _width(_columns(table.headings, table.rows, view, _READABLE), _READABLE.gap)


def _rows_to_show(table: Table, view: View, room: int) -> list[list[Entry]]:
    """Returns every row that the step needs, whatever the room, and then those nearest to the one in play."""
    if view.bare or room >= len(table.rows):
        return table.rows

    holds = [{entry.id for entry in row if isinstance(entry, Ref) and view.matters(entry.id)} for row in table.rows]
    last_needed = max((index for index, ids in enumerate(holds) if ids), default=len(holds) - 1)
    centre = next((index for index, ids in enumerate(holds) if view.wanted & ids), last_needed)
    nearest = sorted(range(len(holds)), key=lambda index: abs(index - centre))
    needed: list[int] = []
    held: set[str] = set()  # a sample comes round in every epoch, and once is enough
    for index in nearest:
        has_constant = any(isinstance(entry, Const) for entry in table.rows[index])  # the rule has no name for one
        if has_constant or holds[index] - held:
            needed.append(index)
            held |= holds[index]
    others = [index for index in nearest if index not in needed]
    return [table.rows[index] for index in sorted((needed + others)[: max(room, len(needed), 1)])]


def _fitted_columns(
    headings: Sequence[str], rows: list[list[Entry]], view: View, width: int, height: int
) -> tuple[list[_Column], int]:
    """Returns the columns and the gap between them, at the widest spacing that fits or else at the narrowest."""
    for spacing in _SPACINGS if height >= _AIRY_HEIGHT else _SPACINGS[1:]:
        columns = _columns(headings, rows, view, spacing)
        if _width(columns, spacing.gap) <= width:
            break
    return columns, spacing.gap


def _columns(headings: Sequence[str], rows: list[list[Entry]], view: View, spacing: _Spacing) -> list[_Column]:
    trial = replace(view, drawn=set())  # nothing counts as drawn until the table is known to fit
    columns = []
    for heading, *entries in zip_longest(headings, *rows, fillvalue=""):
        cells = [Text(as_shown(str(heading)), "muted"), *(_entry(entry, trial, spacing.bar) for entry in entries)]
        fills_in = any(isinstance(entry, Ref) and entry.id not in view.givens for entry in entries)
        widest = max(spacing.reserve if fills_in else 0, *map(shown_width, cells))
        if widest:
            columns.append([Text.assemble(" " * (widest - cell.cell_len), cell) for cell in cells])
    return columns


def _width(columns: Sequence[_Column], gap: int) -> int:
    return sum(column[0].cell_len + gap for column in columns) - gap


def _bands(columns: list[_Column], gap: int, width: int) -> list[list[_Column]]:
    """The first column names the rows, so each band repeats it."""
    bands = [columns[:2]]
    for column in columns[2:]:
        if _width([*bands[-1], column], gap) > width:
            bands.append(columns[:1])
        bands[-1].append(column)
    return bands


def _entry(entry: Entry, view: View, bar_width: int) -> Text:
    match entry:
        case str():
            return Text(as_shown(entry), "muted")
        case Words(text):
            return Text(text)
        case Ref():
            return view.cell(Cell(entry.id, "" if view.reached(entry.id) else "·"))
        case HeldBack(inner, after):
            if view.shown(after):
                return _entry(inner, view, bar_width)
            return _bar(None, bar_width if isinstance(inner, Bar) else 0)
        case Tick(error):
            size = view.number(error)
            if size is None:
                return Text(" ")
            return Text("✗", "bad") if size else Text("✓", "good")
        case Bar():
            length = view.number(entry.length)
            return _bar(None if length is None else float(length), bar_width)
    value = view.number(entry)
    return Text("·", "faint") if value is None else Text(show(value))


def _bar(length: float | None, width: int) -> Text:
    filled = round(min(max(length or 0, 0), 1) * width)
    bar = "▆" * (filled - 1) + "▶" if filled and length and length > 1 else "▆" * filled
    return Text.assemble((bar, "accent"), ("·" * (width - len(bar)), "faint"))
