"""The progress screen's bar charts, with their scales and dates written on them."""

from collections.abc import Sequence
from datetime import date, timedelta
from math import ceil

from rich.text import Text

from tutor import plain
from tutor.practice.coach.report import RECENT_DAYS, Series
from tutor.store.records import PaperRecord
from tutor.ui.text import blank_if, indented, spread, wrap
from tutor.ui.widgets.standing import bar_cell, latest_that_fit, score_bars
from tutor.words import short_date

_SCALE = 5  # columns, with the axis
_LEAST_ROWS = 2  # of bars, so that both ends of the scale have a label
_AIRY = 20  # rows, from which a blank line parts the charts
_ROUND = 10  # a scale ends at a multiple of this
_WEEK = 7


def daily_charts(all_series: Sequence[Series], today: date, width: int, height: int) -> list[Text]:
    """Draws the charts one under another, over the dates that they share."""
    columns = _days_by_column(width - _SCALE)
    gap = blank_if(height >= _AIRY)
    rows = max((height - 1 + len(gap)) // len(all_series) - 1 - len(gap), _LEAST_ROWS)
    lines = []
    for series in all_series:
        lines += [*gap, _title(series, width), *_bars(series, columns, rows)]
    return [*lines[len(gap) :], *indented([_dates(columns, today)], _SCALE)]


def score_chart(papers: Sequence[PaperRecord], width: int, height: int) -> list[Text]:
    if not papers:
        return wrap("Your scores will show here after your first paper.", width, "muted")
    bars = score_bars(papers, width, max(height - 1, _LEAST_ROWS))
    shown = latest_that_fit(papers, width)
    first, last = short_date(shown[0].day), short_date(shown[-1].day)
    return [*bars, Text(f"On {last}" if first == last else f"From {first} to {last}", "muted")]


def _days_by_column(columns: int) -> list[int | None]:
    """Returns how many days ago each column is, or None for a gap between bars.

    Days that don't fit are left out, oldest first.
    """
    if columns >= 2 * RECENT_DAYS - 1:
        return [each for ago in reversed(range(RECENT_DAYS)) for each in (ago, None)][:-1]
    days = min(columns, RECENT_DAYS)
    return [days - 1 - column * days // columns for column in range(columns)]


def _dates(columns: Sequence[int | None], today: date) -> Text:
    """Returns the axis of dates: the first day's, and then one for each week as far as they fit."""
    line, room = "", len(columns) - len("  today")
    for column, ago in enumerate(columns):
        if ago is not None and (not line or (ago + 1) % _WEEK == 0) and column == columns.index(ago):
            label = short_date(today - timedelta(ago))
            if not line or len(line) + 2 <= column <= room - len(label):
                line = line.ljust(column) + label
    return spread(Text(line, "muted"), Text("today", "muted"), len(columns))


def _title(series: Series, width: int) -> Text:
    latest = Text("nothing yet", "muted")
    if series.known:
        value = series.known[-1]
        latest = Text.assemble(
            ("latest ", "muted"), f"<{series.written(1)}" if 0 < value < 1 else series.written(value)
        )
    return spread(Text.assemble((series.name, "strong"), (f" {series.about}", "muted")), latest, width)


def _bars(series: Series, columns: Sequence[int | None], rows: int) -> list[Text]:
    top = ceil(series.top / _ROUND) * _ROUND
    scale = {rows - 1: str(top) if series.known else "", 0: "0"}
    style = "good" if series.most else "accent"
    lines = []
    for row in reversed(range(rows)):
        line = Text.assemble((scale.get(row, "").rjust(_SCALE - 1), "muted"), ("│", "faint"))
        cells = (" " if ago is None else _cell(series.values[-1 - ago], top, row, rows) for ago in columns)
        bars = Text("".join(cells), style)
        bars.highlight_regex("[·.][·. ]*", "faint")
        lines.append(Text.assemble(line, bars))
    return lines


def _cell(value: float | None, top: float, row: int, rows: int) -> str:
    """Returns the part of a day's bar in this row, counted from the bottom. A day with no practice is a dot."""
    if value is not None:
        return bar_cell(value / top, row, rows)
    if row > 0:
        return " "
    return "." if plain.wanted() else "·"  # which ASCII would spell as a times sign
