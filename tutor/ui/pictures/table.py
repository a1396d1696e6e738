"""A table that fills in, with bars where it has them."""

from itertools import zip_longest

from rich.text import Text

from tutor.engine.figures import Bar, Cell, Entry, Later, Table
from tutor.engine.formula import Ref
from tutor.engine.numbers import show
from tutor.ui.pictures.view import View

_SPACINGS = [(3, 5, 20), (2, 4, 16), (2, 1, 12), (1, 1, 8)]  # the gap, a value's least width, a bar's


def draw_table(table: Table, view: View, width: int, height: int) -> list[Text]:
    room = height - 2 * bool(table.headings)
    ruled = room >= len(table.rows)
    room += bool(table.headings) and not ruled
    if room < 2:
        return []
    in_play = (
        index
        for index, row in enumerate(table.rows)
        if any(isinstance(each, Ref) and each.id in view.wanted for each in row)
    )
    last = max(next(in_play, len(table.rows) - 1) + 1, room)
    rows = table.rows[last - room : last]
    for gap, least, bar in _SPACINGS:
        cells = [[_entry(entry, view, bar) for entry in row] for row in rows]
        columns = zip_longest([Text(heading) for heading in table.headings], *cells, fillvalue=Text())
        holds_values = [
            any(isinstance(each, Ref) and each.id not in view.givens for each in column)
            for column in zip_longest(*rows, table.headings)
        ]
        widths = [max(least * wide, *map(len, column)) for column, wide in zip(columns, holds_values, strict=True)]
        if (whole := sum(widths) + gap * (len(widths) - 1)) <= width:
            head = [[Text(heading, "muted") for heading in table.headings]] if table.headings else []
            lines = [
                Text(" " * gap).join(
                    Text.assemble(" " * (each - len(cell)), cell) for cell, each in zip(row, widths, strict=False)
                )
                for row in head + cells
            ]
            return [lines[0], Text("─" * whole, "faint"), *lines[1:]] if head and ruled else lines
    return []


def _entry(entry: Entry, view: View, bar_width: int) -> Text:
    match entry:
        case str():
            return Text(entry, "muted")
        case Ref():
            return view.cell(Cell(entry.id, "" if view.reached(entry.id) else "·"))
        case Later(inner, after):
            return (
                _entry(inner, view, bar_width) if view.shown(after) else _bar(None, bar_width * isinstance(inner, Bar))
            )
        case Bar():
            length = view.number(entry.length)
            return _bar(None if length is None else float(length), bar_width)
    value = view.number(entry)
    return Text("·", "faint") if value is None else Text(show(value))


def _bar(length: float | None, width: int) -> Text:
    filled = round(min(max(length or 0, 0), 1) * width)
    bar = "▆" * (filled - 1) + "▶" if length and length > 1 else "▆" * filled
    return Text.assemble((bar, "accent"), ("·" * (width - len(bar)), "faint"))
