"""The plan: whether there is time, what today holds, and a calendar up to the exam."""

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from tutor.practice.coach import report
from tutor.practice.coach.scope import studied_topics
from tutor.practice.plan import words
from tutor.practice.plan.forecast import Forecast
from tutor.practice.plan.planner import Status, StudyPlan
from tutor.store.events import BeyondGateChosen
from tutor.topics import BEYOND_GATE, TOPICS
from tutor.ui.base import Command, TutorScreen
from tutor.ui.screens.coach.settings import ExamDateDialog, MinutesDialog
from tutor.ui.screens.plan.calendar import MARKS, SMALL_WIDTH, Calendar, monday_of
from tutor.ui.screens.plan.today import STYLES, open_formulas, planned_items
from tutor.ui.screens.studying import open_review
from tutor.ui.text import blank_if, definitions, heading, indented, meter, side_by_side, spread, wrap
from tutor.ui.widgets.lines import FittedLines, Lines, scroll_one_of
from tutor.ui.widgets.menu import Item, Menu

_SMALL_ROWS = 8  # of the small calendar
_ROWS_A_PRESS = 3
_GAP = 2  # columns


class PlanScreen(TutorScreen):
    own_styles = "plan.tcss"
    guides = ("plan",)
    AUTO_FOCUS = "#today"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", "start", priority=True, tooltip="Start the selected row of today's work"),
        Binding("d", "ask_for_the_date", "date", tooltip="Set the day of your exam, or remove it"),
        Binding("m", "ask_for_the_minutes", "minutes", tooltip="Change your minutes a day"),
        Binding("space", "read_on", "more", tooltip="Scroll on, to what is left out and what the plan assumes"),
        Binding("pagedown", "scroll_pages(1)", "scroll down", show=False, priority=True),
        Binding("pageup", "scroll_pages(-1)", "scroll up", show=False, priority=True),
        Binding("down", "go_down", "down", show=False, priority=True, tooltip="Select the next row, or scroll"),
        Binding("up", "go_up", show=False, priority=True),
        Binding("right", "move_by_weeks(1)", "next week", show=False, priority=True),
        Binding("left", "move_by_weeks(-1)", "previous week", show=False, priority=True),
        Binding("b", "go_beyond_gate", "beyond GATE", tooltip="Add the topics that GATE does not ask, or remove them"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._today = Menu(details_matter=True, id="today")
        self._in_one_column = Lines(self._draw_in_one_column, "rest", "unless-wide")
        self._notes = Lines(lambda width: self._draw_notes(width) + self._draw_left_out(width), "notes")
        self._weeks_ahead = 0

    def body(self) -> ComposeResult:
        with Horizontal(classes="body"):
            with Vertical(id="main"):
                yield self.pane(Lines(self._draw_verdict, "verdict"), "Your plan")
                yield self.pane(self._today, "Today", "titled")
                yield self._in_one_column
                yield self.pane(FittedLines(self._draw_calendar, "calendar"), "Calendar", "wide-only")
            with Vertical(id="beside", classes="wide-only"):
                yield self.pane(Lines(self._draw_week_pane, "week"), "Day by day")
                yield self.pane(self._notes, "Good to know")

    def trail(self) -> list[str]:
        return ["Plan"]

    def status(self) -> Text:
        return Text("".join(report.countdown(self._plan.progress, self._plan.today)), "muted")

    def commands(self) -> Iterator[Command]:
        yield Command("All the formulas", "Of every topic in your plan", lambda: open_formulas(self.tutor))

    def load(self) -> None:
        self._plan = StudyPlan(self.session.store.progress(), self.session.today)
        self._forecast = Forecast(self._plan)
        self._calendar = Calendar(self._forecast)
        self._verdict = words.verdict(self._forecast)
        self._weeks_ahead = min(self._weeks_ahead, self._calendar.last_week - self._calendar.this_week)
        self._notes.display = bool(words.notes(self._plan))
        self._today.fill([])  # so that the first row is selected, whatever was before
        self._today.fill(self._today_items())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "go_beyond_gate" or not set(BEYOND_GATE).isdisjoint(TOPICS)

    # Keys

    def action_start(self) -> None:
        self._today.action_select()

    def action_ask_for_the_date(self) -> None:
        self.app.push_screen(ExamDateDialog(self.session.store))

    def action_ask_for_the_minutes(self) -> None:
        self.app.push_screen(MinutesDialog(self.session.store))

    def action_read_on(self) -> None:
        """Scrolls by a page. From the end, it goes back to the top."""
        lines = self._scrolling
        if lines.scroll_y >= lines.max_scroll_y:
            lines.scroll_home(animate=False, immediate=True)
        else:
            self.action_scroll_pages(1)

    def action_scroll_pages(self, pages: int) -> None:
        scroll_one_of([self._scrolling], pages * (self._scrolling.size.height - 1))

    def action_go_down(self) -> None:
        """Past today's last row, it scrolls."""
        if self._today.selected is self._today.items[-1]:
            scroll_one_of([self._scrolling], _ROWS_A_PRESS)
        else:
            self._today.action_cursor_down()

    def action_go_up(self) -> None:
        if self._scrolling.scroll_y:
            scroll_one_of([self._scrolling], -_ROWS_A_PRESS)
        else:
            self._today.action_cursor_up()

    def action_move_by_weeks(self, by: int) -> None:
        self._select(self._week + by)

    def on_lines_picked(self, event: Lines.Picked) -> None:
        self._select(event.target)

    def action_go_beyond_gate(self) -> None:
        wanted = set(BEYOND_GATE).isdisjoint(studied_topics(self._plan.progress))
        self.session.store.record(BeyondGateChosen(wanted))
        self.load()
        self.redraw()
        self.tutor.say(f"The topics beyond GATE are {'now' if wanted else 'no longer'} in your plan.")

    def _select(self, week: int) -> None:
        self._weeks_ahead = max(min(week, self._calendar.last_week) - self._calendar.this_week, 0)
        self._in_one_column.scroll_home(animate=False, immediate=True)  # where the calendar is
        self.redraw()

    @property
    def _scrolling(self) -> Lines:
        return self._notes if self.is_wide else self._in_one_column

    @property
    def _week(self) -> int:
        return self._calendar.this_week + self._weeks_ahead

    def _today_items(self) -> list[Item]:
        plan = self._plan
        today = self._forecast.on(plan.today)
        detail = words.about(today._replace(mock=None, has_formulas=False), most_skills=0)
        if (today.lessons or today.new_skills) and plan.work.begun:
            detail += " · Revision"
        status = Text(f"{plan.progress.minutes_of_the_round(plan.today)} min", "muted")
        if plan.progress.review_on(plan.today).rounds:
            detail = "Another round, if you like"
            status = Text("✓ done today", "good")
        elif plan.status is Status.EXAM_TODAY:
            detail, status = words.WARM_UP, Text()
        elif plan.mock_to_sit:
            status = Text("afterwards", "muted")
        review = Item("review", "Review", detail, lambda: open_review(self.tutor), status, "r")
        return [*planned_items(self.tutor, plan), review]

    # Drawing

    def _draw_verdict(self, width: int) -> list[Text]:
        plan = self._plan
        headline = Text(words.HEADLINES[plan.status], STYLES.get(plan.status, "lit"))
        headline.stylize("bold")
        ready, targets = words.targets_ready(plan), len(plan.targets)
        count = Text.assemble((f"{ready} of {targets}", "strong"), (f" {words.targets_name(plan)} ready", "muted"))
        room = width - headline.cell_len - count.cell_len - 2 * _GAP
        if room >= targets:
            count = Text.assemble(meter(ready / targets, min(room, 3 * targets), "good"), " ", count)
        lines = [spread(headline, count, width) if room >= -_GAP else headline, *wrap(self._verdict, width)]
        star = words.what_a_star_means(plan)
        return lines + wrap(star, width, "muted") if star else lines

    def _draw_calendar(self, width: int, height: int) -> list[Text]:
        legend = self._calendar.legend(width)
        return [*self._calendar.large(self._week, width, height - len(legend)), *legend]

    def _draw_in_one_column(self, width: int) -> list[Text]:
        own_width = width if self.is_narrow else SMALL_WIDTH
        calendar = [heading("Calendar", own_width), *self._calendar.small(self._week, _SMALL_ROWS)]
        calendar += self._calendar.legend(own_width)
        room = width if self.is_narrow else width - SMALL_WIDTH - _GAP
        week = [heading(f"{self._week_title}  ← →", room), *self._draw_week(room)]
        lines = calendar + week if self.is_narrow else side_by_side([calendar, week], _GAP)
        if notes := self._draw_notes(width):
            lines += [heading("Good to know", width), *notes]
        return lines + self._draw_left_out(width)

    @property
    def _week_title(self) -> str:
        if not self._weeks_ahead:
            return "This week"
        return f"The week of {words.dated(monday_of(self._week), self._plan.today)}"

    def _draw_week_pane(self, width: int) -> list[Text]:
        return [spread(Text(self._week_title, "lit"), Text("← →", "muted"), width), *self._draw_week(width)]

    def _draw_week(self, width: int) -> list[Text]:
        lines = []
        today = self._plan.today
        for day in self._forecast.week_from(max(monday_of(self._week), today)):
            mark, is_today = MARKS[day.kind], day.date == today
            name = "Today" if is_today else f"{day.date:%a} {day.date.day}"
            lead = Text.assemble((name.ljust(7), "lit" if is_today else "muted"), (f"{mark.glyph} ", mark.style))
            lines += wrap(words.about(day, most_skills=2 if self.is_wide else 0), width, lead=lead)
        return lines

    def _draw_notes(self, width: int) -> list[Text]:
        notes = definitions(words.notes(self._plan), width, airy=self.is_wide)
        return notes + blank_if(self.is_wide and bool(notes))

    def _draw_left_out(self, width: int) -> list[Text]:
        rows = words.left_out(self._plan)
        lines = [line for topic, skills in rows for line in _with_its_topic(topic, skills, width)]
        return [heading("Left out, for lack of time", width), *lines, *blank_if(self.is_wide)] if rows else []


def _with_its_topic(topic: str, skills: str, width: int) -> list[Text]:
    first, *rest = wrap(f"{topic}: {skills}", width - 2)
    first.stylize("accent", 0, len(topic) + 1)
    return [first, *indented(rest, 2)]
