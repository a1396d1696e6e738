"""Home: today's review first, then the topics, the exam and how it is going."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from tutor import texts
from tutor.practice.coach import report
from tutor.practice.coach.standing import is_live
from tutor.practice.problem import trail
from tutor.store.records import Tally
from tutor.topics import PAST_PAPERS, TOPICS, skill_ids
from tutor.ui.keys import Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.text import centred, heading
from tutor.words import counted

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_BANNER = [
    ("○─╮ ╭─●─╮    ", "╭─╮ ╭─╮     ┼─ ╷ ╷ ┼─ ╭─╮ ╭─"),
    ("  ├─┤   ├─●  ", "│ │ │ │ ──  │  │ │ │  │ │ │ "),
    ("○─╯ ╰─●─╯    ", "╵ ╵ ╵ ╵     ╰─ ╰─╯ ╰─ ╰─╯ ╵ "),
]
_WELCOME = "Neural networks by hand: type each value, and learn what went wrong"


class HomePage(Page):
    widest = 96

    def __init__(self, tutor: TutorApp, selected: str = "") -> None:
        super().__init__(tutor)
        self._progress = self.session.store.progress()
        today = self.session.today
        self._standings = {skill: report.standing_of(self._progress, skill, today) for skill in skill_ids()}
        items = [self._review_item(), *map(self._topic_item, (*TOPICS, PAST_PAPERS)), *self._other_items()]
        self._menu = Menu(items, selected)

    def status(self) -> Text:
        today = self._progress.days.get(self.session.today, Tally())
        return Text(f"{counted(today.steps, 'step')} today" if today.steps else "", "muted")

    def keys(self) -> list[Key]:
        return [
            *self._menu.keys("start" if self._menu.selected.id == "review" else "open"),
            Key("ctrl+t", "colours", self.tutor.next_palette),
            self.help_key(),
            Key("q", "quit", self.tutor.exit),
        ]

    def body(self, width: int, height: int) -> list[Text]:
        banner = centred([Text.assemble((net, "muted"), "  ", (name, "accent")) for net, name in _BANNER], width)
        said = report.headline(self._progress, self.session.today) if self._progress.skills else _WELCOME
        motto, blank = centred([Text(said, "muted")], width), [Text()]
        layouts = [
            [*blank, *banner, *blank, *motto, *blank, *self._list(width, blank)],
            [*blank, *banner, *blank, *motto, *blank, *self._list(width, [])],
            [*blank, *banner, *motto, *blank, *self._list(width, [])],
            [*banner, *motto, *blank, *self._list(width, [])],
        ]
        return next(
            (lines for lines in layouts if len(lines) <= height), [*blank, *motto, *blank, *self._list(width, [])]
        )

    def _list(self, width: int, air: list[Text]) -> list[Text]:
        lines = []
        for item in self._menu.items:
            lines += {TOPICS[0]: [heading("Topics", width), *air], "exam": [heading("", width), *air]}.get(item.id, [])
            lines += [self._menu.row(item, width), *air]
        return lines

    def _review_item(self) -> Item:
        title = "Review"
        detail = "Twenty minutes of practice, chosen for you"
        status = Text()
        if unfinished := self.session.store.unfinished()[:1]:
            saved = unfinished[0]
            passed = sum(bool(attempt.accepted) for attempt in saved.work.attempts.values())
            detail = "Continue " + " › ".join(trail(saved.skill, saved.title))
            status = Text(f"at step {passed + 1}" if saved.work.level == "steps" else "unfinished", "warn")
        elif due := sum(each.is_due for each in self._standings.values()):
            status = Text(f"{due} due", "warn")
        elif not self._progress.skills:
            title = "Start here"
        return Item("review", title, detail, status, self.tutor.start_review, "r")

    def _topic_item(self, topic: str) -> Item:
        status = Text()
        for each in map(self._standings.__getitem__, skill_ids(topic)):
            status.append(*(("●", "good") if each.ready else ("○", "muted") if each.share is None else ("◐", "accent")))
        choose = partial(self.tutor.open_topic, topic)
        if topic == PAST_PAPERS:
            return Item(topic, "GATE shapes ★", "What past papers asked, in fresh numbers", status, choose, "p")
        return Item(topic, texts.topic(topic).title, texts.topic(topic).summary, status, choose)

    def _other_items(self) -> list[Item]:
        sitting = Text("unfinished" if self.session.store.open_paper() else "", "warn")
        live = sum(map(is_live, self._progress.mistakes.values()))
        return [
            Item("exam", "Exam", "A timed paper under GATE's rules", sitting, self.tutor.open_lobby, "e"),
            Item("own", "My problems", "Enter your own, and check your working", Text(), self.tutor.open_shelf, "m"),
            Item(
                "notebook",
                "Notebook",
                "Your own mistakes, and their cures",
                Text((f"{live} live" if live else ""), "warn"),
                self.tutor.open_notebook,
                "n",
            ),
            Item(
                "progress", "Progress", "Every skill's standing; your exam date", Text(), self.tutor.open_progress, "s"
            ),
        ]
