"""The weeks up to the exam, as a calendar. A day gone by has a tick if it had study, and otherwise no mark at all."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from rich.text import Text

from tutor import texts
from tutor.practice.plan import words
from tutor.practice.plan.forecast import Day, DayKind, Forecast
from tutor.practice.plan.pace import has_studied_on
from tutor.ui.text import fitted, pickable, wrap
from tutor.words import counted

_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_FULL_WEEKS, _LEAST_BOX_WEEKS, _WEEKS_WITH_NO_EXAM = 5, 3, 6
_MONTH, _CELL = 4, 5  # columns of the small calendar
SMALL_WIDTH = _MONTH + 7 * _CELL
_LEAST_BOX_ROWS, _MOST_BOX_ROWS = 2, 10


class Mark(NamedTuple):
    glyph: str
    name: str
    style: str


MARKS = {
    DayKind.LESSON: Mark("●", "lesson", "accent"),
    DayKind.NEW_SKILLS: Mark("○", "new", "accent"),
    DayKind.REVISION: Mark("·", "revise", "muted"),
    DayKind.MOCK: Mark("◆", "mock", "warn"),
    DayKind.RECAP: Mark("◐", "recap", "good"),
    DayKind.EXAM: Mark("▶", "exam", "lit"),
}


def week_of(day: date) -> int:
    """Weeks are numbered from the first Monday of the calendar."""
    return (day.toordinal() - 1) // 7


def monday_of(week: int) -> date:
    return date.fromordinal(7 * week + 1)


class Calendar:
    def __init__(self, forecast: Forecast) -> None:
        self._forecast = forecast
        self._today = forecast.plan.today
        self._exam_day = forecast.plan.timetable.exam_day
        self.this_week = week_of(self._today)
        at_least = self.this_week + _WEEKS_WITH_NO_EXAM - 1
        self.last_week = (
            week_of(self._exam_day) if self._exam_day else max(at_least, week_of(forecast.all_met_by or self._today))
        )

    def small(self, selected: int, rows: int) -> list[Text]:
        """Draws a row for each week, in at most this many rows."""
        lines = [Text(" " * _MONTH + "".join(f" {name[:2]:{_CELL - 1}}" for name in _WEEKDAYS), "muted")]
        month = ""
        for week in self._weeks(selected, rows - 1):
            if week is None:
                lines.append(Text(f"{'':{_MONTH}} …", "muted"))
                month = ""
                continue
            days = self._days_of(week)
            name = f"{days[-1]:%b}"
            label = Text(f"{name if name != month else '':{_MONTH - 1}}", "muted")
            pointer, month = Text("▸" if week == selected else " ", "lit"), name
            lines.append(pickable(Text.assemble(label, pointer, *map(self._small_cell, days)), week))
        return lines

    def large(self, selected: int, width: int, height: int) -> list[Text]:
        """Draws a box for each day, with what the day holds."""
        inner = (width - 8) // 7
        weeks = self._weeks(selected, (height - 2) // (_LEAST_BOX_ROWS + 1), _LEAST_BOX_WEEKS)
        gaps = weeks.count(None)
        rows = min((height - 2 - 2 * gaps) // (len(weeks) - gaps) - 1, _MOST_BOX_ROWS)

        def rule(left: str, between: str, right: str) -> Text:
            return Text(left + between.join(["─" * inner] * 7) + right, "faint")

        lines = [Text("".join(f"  {name:{inner - 1}}" for name in _WEEKDAYS), "muted")]
        for at, week in enumerate(weeks):
            if week is None:
                lines += [rule("╰", "┴", "╯"), Text("…".center(7 * inner + 8), "muted")]
                continue
            lines.append(rule("├", "┼", "┤") if at and weeks[at - 1] is not None else rule("╭", "┬", "╮"))
            boxes = [self._box(day, inner, rows) for day in self._days_of(week)]
            boxes += [[Text(" " * inner)] * rows] * (7 - len(boxes))
            wall = Text("│", "faint")
            edge = Text("┃", "accent") if week == selected else wall
            lines += [
                pickable(Text.assemble(edge, *_between(wall, row), edge), week) for row in zip(*boxes, strict=True)
            ]
        return [*lines, rule("╰", "┴", "╯")]

    def legend(self, width: int) -> list[Text]:
        lines = [Text()]
        for kind, mark in MARKS.items():
            if kind is DayKind.EXAM or (not self._exam_day and kind in (DayKind.MOCK, DayKind.RECAP)):
                continue
            entry = Text.assemble((mark.glyph, mark.style), (f" {mark.name}  ", "muted"))
            if lines[-1].cell_len + entry.cell_len - 2 > width:
                lines.append(Text())
            lines[-1].append_text(entry)
        return lines

    def _weeks(self, selected: int, most: int, least: int = 1) -> list[int | None]:
        """Returns the weeks to show.

        Past weeks fill out a short plan. In a long one, None stands for the weeks that are left out before the exam's.
        """
        most = max(most, 3)
        began = week_of(min(self._forecast.plan.progress.days, default=self._today))
        shown = max(min(self.last_week - began + 1, _FULL_WEEKS, most), least)
        first = min(self.this_week, self.last_week - shown + 1)
        if self.last_week - first >= most:
            first = min(max(first, selected - most + 3), self.last_week - most + 1)
        if self.last_week - first < most:
            return [*range(first, self.last_week + 1)]
        return [*range(first, first + most - 2), None, self.last_week]

    def _days_of(self, week: int) -> list[date]:
        return [date.fromordinal(n) for n in range(7 * week + 1, min(7 * week + 7, date.max.toordinal()) + 1)]

    def _is_planned(self, day: date) -> bool:
        return self._today <= day <= (self._exam_day or date.max)

    def _minutes_studied(self, day: date) -> int | None:
        progress = self._forecast.plan.progress
        if day >= self._today or not has_studied_on(progress, day):
            return None
        return max(round(progress.days[day].seconds / 60), 1)

    def _small_cell(self, day: date) -> Text:
        if day == self._exam_day:
            return Text.assemble(_highlighted("EXAM", "warn"), " ")
        if not self._is_planned(day):
            return Text.assemble((f" {day.day:2}", "faint"), ("✓ " if self._minutes_studied(day) else "  ", "good"))
        mark = MARKS[self._forecast.on(day).kind]
        if day == self._today:
            return Text.assemble(_highlighted(f" {day.day:2}{mark.glyph}", "accent"), " ")
        return Text.assemble(f" {day.day:2}", (mark.glyph, mark.style), " ")

    def _box(self, day: date, width: int, rows: int) -> list[Text]:
        number = f" {day.day} {day:%b}" if day.day == 1 or not day.weekday() else f" {day.day}"
        if not self._is_planned(day):
            minutes = self._minutes_studied(day)
            lines = [Text(number, "faint"), Text(f" ✓ {minutes} min" if minutes else "", "good")]
        elif day == self._exam_day:
            lines = [_highlighted(f" {words.dated(day, day)}".ljust(width), "warn"), Text(" EXAM", "lit")]
            lines += [Text(" Good luck!", "muted")]
        else:
            planned = self._forecast.on(day)
            mark = MARKS[planned.kind]
            head = Text.assemble((number.ljust(width - 2), "strong"), (mark.glyph, mark.style))
            if day == self._today:
                head = _highlighted(f" Today{mark.glyph:>{width - 7}} ", "accent")
            lines = [head, *_contents(planned, width, rows - 1)]
        return [fitted(line, width, pad=True) for line in (lines + [Text()] * rows)[:rows]]


def _contents(day: Day, width: int, rows: int) -> list[Text]:
    """It names the new skills if there is room, and otherwise counts them."""
    above = [Text(" Mock" if day.is_mock_certain else " Mock?", "warn")] if day.mock else []
    for topic in day.lessons:
        title = texts.topic(topic).title
        above.append(Text(f" {title if len(title) < width else topic.capitalize()}", "accent"))
    below = [Text(" Mistakes", "good")] if day.has_mistakes else []
    if day.has_formulas:
        below.append(Text(" Formulas", "good"))
    names = ", ".join(map(words.skill_name, day.new_skills))
    skills = wrap(names, width, lead=Text(" "))
    breaks_a_word = any(len(word) >= width for word in names.split())
    if skills and (breaks_a_word or len(above + skills + below) > rows):
        skills = [Text(f" {counted(len(day.new_skills), 'skill')}")]
    return above + skills + below or [Text(" Revision", "muted")]


def _between(wall: Text, cells: Sequence[Text]) -> list[Text]:
    """`Text.join` would give the wall's style to the cells."""
    return [part for cell in cells for part in (wall, cell)][1:]


def _highlighted(text: str, style: str) -> Text:
    """Returns reversed text, which stands out even with no colour."""
    line = Text(text, style)
    line.stylize("reverse")
    return line
