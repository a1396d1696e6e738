"""Home: the unfinished problem, the topics, and how it is going."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from tutor import texts
from tutor.practice.problem import trail
from tutor.problems.givens import counted
from tutor.store.records import SavedDrill, Tally
from tutor.topics import TOPICS
from tutor.ui.keys import Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.text import definitions, heading, indented

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_BANNER = [
    ("○─╮ ╭─●─╮    ", "╭─╮ ╭─╮     ┼─ ╷ ╷ ┼─ ╭─╮ ╭─"),
    ("  ├─┤   ├─●  ", "│ │ │ │ ──  │  │ │ │  │ │ │ "),
    ("○─╯ ╰─●─╯    ", "╵ ╵ ╵ ╵     ╰─ ╰─╯ ╰─ ╰─╯ ╵ "),
]
_WELCOME = [
    ("You type", "the next value in a network: a z, an output, a δ, a new weight."),
    ("It marks", "each one at once, and tells you which mistake you made."),
    ("Stuck?", "Press ? for a hint. There is always a way on."),
]


class HomePage(Page):
    widest = 96

    def __init__(self, tutor: TutorApp, selected: str = "") -> None:
        super().__init__(tutor)
        self._progress = self.session.store.progress()
        unfinished = [self._continue_item(saved) for saved in self.session.store.unfinished()[:1]]
        self._menu = Menu([*unfinished, *map(self._topic_item, TOPICS)], selected)

    def status(self) -> Text:
        today = self._progress.days.get(self.session.now().date(), Tally())
        return Text(f"{counted(today.steps, 'step')} today" if today.steps else "", "muted")

    def keys(self) -> list[Key]:
        verb = "open" if self._menu.selected.numbered else "continue"
        return [
            *self._menu.keys(verb),
            Key("ctrl+t", "colours", self.tutor.next_palette),
            self.help_key(),
            Key("q", "quit", self.tutor.exit),
        ]

    def body(self, width: int, height: int) -> list[Text]:
        layouts = (self._layout(width, air, banner) for air, banner in ((1, True), (0, True), (0, False)))
        return next((lines for lines in layouts if len(lines) <= height), self._layout(width, 0, False))

    def _layout(self, width: int, spacing: int, with_banner: bool) -> list[Text]:
        air = [Text()] * spacing
        banner = [Text.assemble((net, "muted"), "  ", (name, "accent")) for net, name in _BANNER]
        motto = "Neural networks by hand, for GATE DA or a first ML course"
        top = [
            Text(),
            *air,
            *indented(banner, (width - banner[0].cell_len) // 2),
            Text(),
            Text(motto.center(width), "muted"),
        ]
        lines = [Text(), *air]
        for item in self._menu.items:
            if item.id == next(iter(TOPICS)):
                lines += [heading("Topics", width), *air]
            lines += [self._menu.row(item, width), *(air if item.numbered else [Text(), *air])]
        title, rows = ("So far", self._so_far()) if self._progress.skills else ("How it works", _WELCOME)
        lines += [Text(), heading(title, width), *air, *indented(definitions(rows, width - 3), 3)]
        return top + lines if with_banner else lines

    def _so_far(self) -> list[tuple[str, str]]:
        progress = self._progress
        whole = progress.tally(progress.skills)
        rows = [("Finished", f"{counted(whole.problems, 'problem')}, {counted(whole.steps, 'step')}")]
        if whole.steps:
            rows.append(("First try", f"{whole.first_tries / whole.steps:.0%} of steps right with no help"))
        if commonest := progress.commonest_mistakes()[:2]:
            rows.append(
                (
                    "Watch for",
                    "; ".join(f"{texts.mistake_name(id)} (×{made.count})" for id, made in commonest),
                )
            )
        return rows

    def _continue_item(self, saved: SavedDrill) -> Item:
        async def resume() -> None:
            if self.session.resume(saved):
                await self.tutor.open_drill()

        passed = sum(bool(attempt.accepted) for attempt in saved.attempts.values())
        where = " › ".join(trail(saved.skill, saved.title))
        return Item(
            "continue", "Continue", where, Text(f"at step {passed + 1}", "warn"), resume, numbered=False
        )

    def _topic_item(self, topic: str) -> Item:
        text, status = texts.topic(topic), Text()
        for skill in TOPICS[topic]:
            status.append(*(("●", "good") if self._progress.tally([skill.id]).problems else ("○", "muted")))
        return Item(topic, text.title, text.summary, status, partial(self.tutor.open_topic, topic))
