"""Every skill's standing, what is due, and the last weeks' practice."""

from __future__ import annotations

from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Literal

from rich.text import Text
from textual import events

from tutor import texts
from tutor.practice.coach import report
from tutor.practice.problem import trail
from tutor.store.records import RECENT_DAYS, Progress
from tutor.topics import TOPICS, skill_ids
from tutor.ui.keys import Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.text import clickable, fitted, heading, indented, spread

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

Asking = Literal["", "date", "skill", "everything"]


class ProgressPage(Page):
    widest = 84

    def __init__(self, tutor: TutorApp) -> None:
        super().__init__(tutor)
        self._progress = self.session.store.progress()
        self._skill = skill_ids()[0]
        self._ask("")

    def trail(self) -> list[str]:
        return ["Progress"]

    def keys(self) -> list[Key]:
        if self._asking == "date":
            return [Key("enter", "set", self._set_date), Key("escape", "cancel", partial(self._ask, ""))]
        if self._asking:
            return [Key("y", "reset", self._reset), Key("escape n enter", "keep", partial(self._ask, ""))]
        return [
            Key("enter", "drill", partial(self.tutor.practise, self._skill)),
            *(
                Key(name, "", partial(self._move, *by))
                for name, by in {"right": (0, 1), "left": (0, -1), "down": (1, 0), "up": (-1, 0)}.items()
            ),
            Key("d", "exam date", partial(self._ask, "date")),
            Key("x", "reset skill", partial(self._ask, "skill")),
            Key("X", "reset all", partial(self._ask, "everything")),
            self.help_key(),
            Key("escape q", "back", partial(self.tutor.open_home, "progress")),
            *(Key(f"skill-{skill}", "", partial(setattr, self, "_skill", skill)) for skill in skill_ids()),
        ]

    def other_key(self, event: events.Key) -> None:
        if self._asking == "date":
            self._box.press(event)

    def body(self, width: int, height: int) -> list[Text]:
        progress, today = self._progress, self.session.today
        air = [Text()] if height >= 34 else []
        gap = [Text()] if height >= 22 else []
        legend = Text.assemble(("✓", "good"), (" ready  ", "muted"), ("!", "warn"), (" due", "muted"))
        lines = [*gap, spread(Text(report.headline(progress, today), "strong"), legend, width - 2), *gap]
        for topic in TOPICS:
            lines += [Text.assemble(f"{texts.topic(topic).title:17}", *map(self._cell, skill_ids(topic))), *air]
        lines += [
            *gap,
            fitted(self._line(), width - 2),
            *gap,
            heading(f"The last {RECENT_DAYS} days, and papers", width - 2),
        ]
        for name, bars, latest in report.trends(progress, today):
            lines.append(
                Text.assemble(
                    f"{name:10}",
                    *((bar, "faint" if bar == "·" else "accent") for bar in bars),
                    (f"  {latest}", "muted"),
                )
            )
        return indented(lines, 1)

    def _cell(self, skill: str) -> Text:
        each = report.standing_of(self._progress, skill, self.session.today)
        sign = ("!", "warn") if each.is_due else ("✓", "good") if each.ready else (" ", "")
        style = "good" if each.ready else "faint" if each.share is None else ""
        ends = "[]" if skill == self._skill else "  "
        return clickable(
            Text.assemble((ends[0], "lit"), (f"{each.percent:>4}", style), sign, (ends[1], "lit")), f"skill-{skill}"
        )

    def _line(self) -> Text:
        """About the selected skill, or the question in hand."""
        name = " › ".join(trail(self._skill, texts.skill(self._skill).title))
        if self._asking == "date":
            return Text.assemble(
                ("▸ Exam date: ", "lit"),
                self._box.draw(12),
                (
                    f"  {self._objection or 'such as 2027-02-06; empty for none'}",
                    "warn" if self._objection else "muted",
                ),
            )
        if self._asking:
            what = name if self._asking == "skill" else "ALL progress, mistakes and papers"
            return Text(f"Reset {what}? It can't be undone.", "warn")
        each = report.standing_of(self._progress, self._skill, self.session.today)
        facts = (
            f"level {each.level} · due {'now' if each.is_due else f'{each.due:%d %b}'}" if each.due else "not tried yet"
        )
        return Text.assemble((name, "lit"), (f"  {facts}", "muted"))

    def _move(self, down: int, across: int) -> None:
        topic = self._skill.partition(".")[0]
        column = skill_ids(topic).index(self._skill)
        row = skill_ids(TOPICS[(TOPICS.index(topic) + down) % len(TOPICS)])
        self._skill = row[(min(column, len(row) - 1) + across) % len(row)]

    def _ask(self, what: Asking) -> None:
        self._asking = what
        self._objection = ""
        self._box = AnswerBox()

    def _set_date(self) -> None:
        try:
            day = report.read_day(self._box.text, self.session.today) if self._box.text.strip() else None
        except ValueError:
            self._objection = "write it as 2027-02-06, or 6 Feb 2027"
            return
        if day and day < self.session.today:
            self._objection = "that day has passed"
            return
        self.session.store.save(partial(_set_exam_day, day))
        self._reload()

    def _reset(self) -> None:
        self.session.store.reset(self._skill if self._asking == "skill" else None)
        self._reload()

    def _reload(self) -> None:
        self._progress = self.session.store.progress()
        self._ask("")


def _set_exam_day(day: date | None, progress: Progress) -> None:
    progress.exam_day = day
