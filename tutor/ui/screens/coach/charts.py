"""The progress screen's bar charts, with their scales and dates written on them."""

from collections.abc import Sequence
from datetime import date, timedelta

from rich.text import Text

from tutor.practice.coach.report import RECENT_DAYS, Series
from tutor.store.records import PaperRecord
from tutor.ui.text import indented, spread, wrap
from tutor.ui.widgets.standing import colour_of, score_bars

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LEAST_ROWS = 2  # of bars, so that both ends of the scale have a label
_AIRY = 20  # rows, from which a blank line parts the charts


def daily_charts(all_series: Sequence[Series], today: date, width: int, height: int) -> list[Text]:
    """One under another, over the dates that they share. Where not all the days fit, the oldest are left out."""
    if not any(series.known for series in all_series):
        return wrap("Your practice time, accuracy and pace will show here once you have practised.", width, "muted")
    scale_width = max(len(series.written(series.top)) for series in all_series)
    columns = width - scale_width - 1
    days = min(columns, RECENT_DAYS)
    day_at = [RECENT_DAYS - days + column * days // columns for column in range(columns)]
    dates = spread(Text(f"{today - timedelta(days - 1):%d %b}", "muted"), Text("today", "muted"), columns)
    gap = [Text()] if height >= _AIRY else []
    rows = max((height - 1) // len(all_series) - 1 - len(gap), _LEAST_ROWS)
    lines = []
    for series in all_series:
        lines += [*gap, _title(series, width), *_bars(series, day_at, rows, scale_width)]
    return [*lines, *indented([dates], scale_width + 1)]


def score_chart(papers: Sequence[PaperRecord], width: int, height: int) -> list[Text]:
    if not papers:
        return wrap("Your scores will show here once you have sat a paper.", width, "muted")
    bars = score_bars(papers, width, max(height - 1, _LEAST_ROWS))
    shown = papers[-len(bars[-1].plain.split()) :]  # those that fit have a percentage each
    first, last = f"{shown[0].day:%d %b}", f"{shown[-1].day:%d %b}"
    return [*bars, Text(f"On {last}" if first == last else f"From {first} to {last}", "muted")]


def _title(series: Series, width: int) -> Text:
    latest = Text.assemble(("latest ", "muted"), series.written(series.known[-1])) if series.known else Text()
    return spread(Text.assemble((series.name, "strong"), (f" {series.about}", "muted")), latest, width)


def _bars(series: Series, day_at: Sequence[int], rows: int, scale_width: int) -> list[Text]:
    """`day_at` gives the day that each column shows."""
    scale, top = {rows - 1: series.written(series.top), 0: "0"}, series.top
    lines = []
    for row in reversed(range(rows)):
        cells = [_cell(value, top, row, rows, is_a_share=bool(series.most)) for value in series.values]
        label = (scale.get(row, "").rjust(scale_width), "muted")
        lines.append(Text.assemble(label, ("│", "faint"), *(cells[day] for day in day_at)))
    return lines


def _cell(value: float | None, top: float, row: int, rows: int, *, is_a_share: bool) -> tuple[str, str]:
    """The part of a day's bar that lies in this row, counted from the bottom, and its style."""
    if value is None:
        return ("·", "faint") if row == 0 else (" ", "")
    eighths = max(round(value / top * rows * 8), 1) - 8 * row
    if eighths <= 0:
        return " ", ""
    return _EIGHTHS[min(eighths, 8)], colour_of(value / top) if is_a_share else "accent"
