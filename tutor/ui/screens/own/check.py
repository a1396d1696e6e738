"""Check my working: fill in any values from paper, and see the first that is wrong."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from rich.text import Text
from textual import events

from tutor.engine.marking import Mark
from tutor.engine.tolerance import Verdict
from tutor.engine.working import Working
from tutor.engine.worksheet import Step
from tutor.practice.own.working import Convention, fitting_convention, mark_all
from tutor.practice.problem import Problem
from tutor.problems.files import to_toml
from tutor.ui.keys import Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.text import clickable, fitted, heading, spread, wrap
from tutor.ui.widgets.working import VERDICT_STYLES, mark_lines
from tutor.words import counted

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_MESSAGE_ROWS = 6


class CheckPage(Page):
    widest = 96

    def __init__(self, tutor: TutorApp, problem: Problem, path: Path | None, back: Callable[[], object]) -> None:
        """A change of convention is saved to `path`, if there is one."""
        super().__init__(tutor)
        self._title, self._givens, self._path, self._back = problem.title, problem.givens, path, back
        self._typed: dict[str, str] = {}
        self._at, self._box = 0, AnswerBox()
        self._load()

    def trail(self) -> list[str]:
        return [self._title, "Check my working"]

    def keys(self) -> list[Key]:
        moves = {"down tab wheel-down": 1, "up shift+tab wheel-up": -1, "pagedown": 10, "pageup": -10}
        return [
            Key("enter", "check, and next", partial(self._move, 1)),
            *(
                Key(names, ("move" if by == 1 else ""), partial(self._move, by), label="↑↓")
                for names, by in moves.items()
            ),
            *([Key("ctrl+s", "switch convention", self._switch)] if self._other else []),
            *(Key(f"step-{by}", "", partial(self._move, by)) for by in range(-60, 61)),
            self.help_key("ctrl+g f1"),
            Key("escape", "back", self._back),
        ]

    def other_key(self, event: events.Key) -> None:
        self._box.press(event)

    def pasted(self, text: str) -> None:
        for number, line in enumerate(text.splitlines()):
            if number:
                self._move(1)
            self._box.insert(line)

    def body(self, width: int, height: int) -> list[Text]:
        top, message = wrap(self._sheet.setting, width), self._message(width)
        room = height - len(top) - 1 - max(len(message), _MESSAGE_ROWS)
        first = max(0, min(self._at - room // 2, len(self._steps) - room))
        shown = self._steps[first : first + room]
        column = max(len(step.symbol) for step in shown)
        rows = [self._row(first + index, step, column, width) for index, step in enumerate(shown)]
        return [*top, *rows, heading(f"{self._at + 1} of {len(self._steps)}", width), *message]

    def _load(self) -> None:
        self._sheet = sheet = replace(self._givens, ask=[]).build()
        self._steps = Working(sheet).steps_with_lines()
        self._mark()

    def _mark(self) -> None:
        self._marks: dict[Step, Mark] = mark_all(self._sheet, self._typed)
        self._other: Convention | None = fitting_convention(self._givens, self._typed, self._marks)

    def _row(self, index: int, step: Step, column: int, width: int) -> Text:
        here, mark = index == self._at, self._marks.get(step)
        entry = self._box.draw(20) if here else Text(self._typed.get(step.id, ""))
        verdict = Text(f"{mark.verdict.glyph} {mark.verdict}", VERDICT_STYLES[mark.verdict]) if mark else Text()
        left = Text.assemble(
            (f"{' ▸' if here else '  '} {step.symbol:{column}} = ", ("lit" if here else "")),
            fitted(entry, 21, pad=True),
            verdict,
        )
        return clickable(
            spread(left, Text(step.stage, "muted" if here else "faint"), width), f"step-{index - self._at}"
        )

    def _message(self, width: int) -> list[Text]:
        marks = self._marks
        first = next((step for step, mark in marks.items() if mark.verdict is Verdict.WRONG), None)
        doubted = [step for step, mark in marks.items() if mark.verdict in (Verdict.IMPRECISE, Verdict.UNREADABLE)]
        if not (about := first or next(iter(doubted), None)):
            said = (
                f"All {counted(len(marks), 'value')} that you have given check out."
                if len(marks) > 1
                else "That value is right."
            )
            return wrap(
                said if marks else "Type whichever values you have on paper, and pass over the rest.",
                width,
                "good" if marks else "muted",
            )
        mark, name = marks[about], self._sheet.name(about)
        lead = f"The first wrong value is {name}. " if first else f"{name}: "
        lines = mark_lines(mark, lead, width)
        if carried := sum(each.verdict is Verdict.CARRIED for each in marks.values()):
            verb = "carries" if carried == 1 else "carry"
            words = f"{counted(carried, 'later value')} only {verb} a slip on, by the right method."
            lines += wrap(words, width, lead=Text("↳ ", "warn"))
        if self._other:
            lines += wrap(
                f"Your values all fit another convention: {self._other.words}. ^s switches to it.",
                width,
                lead=Text("! ", "warn"),
            )
        return lines

    def _move(self, by: int) -> None:
        id, text = self._steps[self._at].id, self._box.text.strip()
        if text != self._typed.get(id, ""):
            self._typed = {key: value for key, value in (self._typed | {id: text}).items() if value}
            self._mark()
        self._at = min(max(self._at + by, 0), len(self._steps) - 1)
        self._box = AnswerBox(self._typed.get(self._steps[self._at].id, ""))

    def _switch(self) -> None:
        assert self._other
        self._givens = self._other.givens
        if self._path and self.session.store.save_problem(to_toml(self._givens), self._title, self._path):
            self._back = partial(self.tutor.open_own_problem, self._givens, self._path)
        self._load()
        self._at = min(self._at, len(self._steps) - 1)
