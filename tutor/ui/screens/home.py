"""Home: the unfinished problem, the topics, and how it is going."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from tutor import texts
from tutor.practice.problem import trail
from tutor.problems.givens import counted
from tutor.store.records import SavedDrill, Tally
from tutor.topics import PAST_PAPERS, TOPICS, skill_ids
from tutor.ui.keys import Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.text import centred, definitions, heading, indented

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_BANNER = [
    ("○─╮ ╭─●─╮    ", "╭─╮ ╭─╮     ┼─ ╷ ╷ ┼─ ╭─╮ ╭─"),
    ("  ├─┤   ├─●  ", "│ │ │ │ ──  │  │ │ │  │ │ │ "),
    ("○─╯ ╰─●─╯    ", "╵ ╵ ╵ ╵     ╰─ ╰─╯ ╰─ ╰─╯ ╵ "),
]
_WELCOME = [
    ("You type", "the next value: a z, an output, a δ, a new weight."),
    ("It marks", "each one at once, and tells you which mistake you made."),
    ("Stuck?", "Press ? for a hint. There is always a way on."),
]


class HomePage(Page):
    widest = 96

    def __init__(self, tutor: TutorApp, selected: str = "") -> None:
        super().__init__(tutor)
        self._progress = self.session.store.progress()
        unfinished = [self._continue_item(saved) for saved in self.session.store.unfinished()[:1]]
        self._menu = Menu([*unfinished, *map(self._topic_item, (*TOPICS, PAST_PAPERS)), self._exam_item()], selected)

    def status(self) -> Text:
        today = self._progress.days.get(self.session.now().date(), Tally())
        return Text(f"{counted(today.steps, 'step')} today" if today.steps else "", "muted")

    def keys(self) -> list[Key]:
        verb = "continue" if self._menu.selected.id == "continue" else "open"
        return [
            *self._menu.keys(verb),
            Key("ctrl+t", "colours", self.tutor.next_palette),
            self.help_key(),
            Key("q", "quit", self.tutor.exit),
        ]

    def body(self, width: int, height: int) -> list[Text]:
        banner = centred([Text.assemble((net, "muted"), "  ", (name, "accent")) for net, name in _BANNER], width)
        motto = centred([Text("Neural networks by hand, for GATE DA or a first ML course", "muted")], width)
        notes = indented(definitions(self._so_far() if self._progress.skills else _WELCOME, width - 6), 6)
        blank = [Text()]
        layouts = [
            [*blank, *banner, *blank, *motto, *blank, *self._list(width, blank), *notes],
            [*blank, *banner, *motto, *blank, *self._list(width, []), *blank, *notes],
            [*blank, *banner, *blank, *self._list(width, []), *blank, *notes],
            [*blank, *self._list(width, []), *blank, *notes],
        ]
        return next((lines for lines in layouts if len(lines) <= height), self._list(width, []))

    def _list(self, width: int, air: list[Text]) -> list[Text]:
        lines = []
        for item in self._menu.items:
            lines += [heading("Topics", width), *air] * (item.id == TOPICS[0])
            lines += [self._menu.row(item, width), *air]
        return lines

    def _so_far(self) -> list[tuple[str, str]]:
        progress = self._progress
        whole = progress.tally(progress.skills)
        rows = [("Finished", f"{counted(whole.problems, 'problem')}, {counted(whole.steps, 'step')}")]
        if whole.tries:
            rows.append(("First try", f"{whole.successes / whole.tries:.0%} right with no help"))
        return rows + [
            ("Watch for", f"{texts.mistake_name(id)} (×{made.count})") for id, made in progress.commonest_mistakes()[:1]
        ]

    def _continue_item(self, saved: SavedDrill) -> Item:
        async def resume() -> None:
            if self.session.resume(saved):
                await self.tutor.open_drill()

        passed = sum(bool(attempt.accepted) for attempt in saved.attempts.values())
        where = " › ".join(trail(saved.skill, saved.title))
        return Item("continue", "Continue", where, Text(f"at step {passed + 1}", "warn"), resume, "c")

    def _exam_item(self) -> Item:
        status = Text("unfinished" if self.session.store.open_paper() else "", "warn")
        return Item("exam", "Exam", "A timed paper under GATE's rules", status, self.tutor.open_lobby, "e")

    def _topic_item(self, topic: str) -> Item:
        status = Text()
        for skill in skill_ids(topic):
            status.append(*(("●", "good") if self._progress.tally([skill]).problems else ("○", "muted")))
        choose = partial(self.tutor.open_topic, topic)
        if topic == PAST_PAPERS:
            return Item(topic, "GATE shapes ★", "What past papers asked, with fresh numbers", status, choose, "p")
        return Item(topic, texts.topic(topic).title, texts.topic(topic).summary, status, choose)
