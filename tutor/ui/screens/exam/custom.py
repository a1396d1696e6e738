"""A paper of the learner's own: its topics, count and minutes."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events

from tutor import texts
from tutor.errors import InputError
from tutor.practice.exam.setter import MOST_MINUTES, MOST_QUESTIONS, Plan
from tutor.topics import TOPICS
from tutor.ui.keys import Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets.text import clickable, fitted, indented, wrap

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_FIELDS = {"Questions": f"1 to {MOST_QUESTIONS}", "Minutes": f"up to {MOST_MINUTES}; empty to go by the marks"}
_ROWS = (*_FIELDS, *TOPICS)


class CustomPage(Page):
    widest = 96

    def __init__(self, tutor: TutorApp, stretch: float) -> None:
        super().__init__(tutor)
        self._stretch, self._at, self._error = stretch, 0, ""
        self._typed = {"Questions": "15", "Minutes": ""}
        self._chosen = set[str]()
        self._fresh = True  # the first digit replaces what a field holds

    def trail(self) -> list[str]:
        return ["Exam", "Your own paper"]

    def keys(self) -> list[Key]:
        return [
            Key("enter", "start", self._start),
            Key("down tab", "move", partial(self._move, self._at + 1), label="↑↓"),
            Key("up shift+tab", "", partial(self._move, self._at - 1)),
            Key("space", ("choose" if _ROWS[self._at] in TOPICS else ""), partial(self._choose, self._at)),
            *(Key(f"row-{index}", "", partial(self._choose, index)) for index in range(len(_ROWS))),
            self.help_key(),
            Key("escape", "back", self.tutor.open_lobby),
        ]

    def other_key(self, event: events.Key) -> None:
        if (field := _ROWS[self._at]) in _FIELDS:
            if event.key == "backspace":
                self._typed[field], self._fresh = self._typed[field][:-1], False
            elif event.key in "0123456789":
                self._typed[field] = ("" if self._fresh else self._typed[field][:3]) + event.key
                self._fresh = False

    def body(self, width: int, height: int) -> list[Text]:
        lines = [Text()]
        for index, name in enumerate(_ROWS):
            here = index == self._at
            row = Text(" ▸ " if here else "   ", "lit")
            if name in _FIELDS:
                row = Text.assemble(
                    row, (f"{name:12}", "strong"), f"{self._typed[name]}", (" ", ("cursor" if here else ""))
                )
                row = Text.assemble(fitted(row, 22, pad=True), (_FIELDS[name], "muted"))
            else:
                row = Text.assemble(
                    row, ("[x] ", "lit") if name in self._chosen else ("[ ] ", "muted"), texts.topic(name).title
                )
            if name == TOPICS[0]:
                lines += [Text(), Text("   Topics; choose none for all", "muted")]
            lines.append(clickable(row, f"row-{index}"))
        return [*lines, Text(), *indented(wrap(self._error, width - 3, "warn"), 3)]

    def _move(self, index: int) -> None:
        self._at, self._fresh = index % len(_ROWS), True

    def _choose(self, index: int) -> None:
        self._move(index)
        self._chosen ^= {_ROWS[index]} & set(TOPICS)

    async def _start(self) -> None:
        questions, minutes = self._typed.values()
        plan = Plan(
            "Your own paper",
            int(questions or 0),
            sorted(self._chosen),
            int(minutes) if minutes else None,
            self._stretch,
        )
        try:
            await self.tutor.sit(plan.checked())
        except InputError as error:
            self._error = f"{str(error).capitalize()}."
