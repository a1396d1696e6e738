"""Find the error: point to the first wrong line, then correct it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events

from tutor.engine.tolerance import Verdict
from tutor.practice.coach.find_error import FindError
from tutor.practice.coach.review import record_puzzle
from tutor.practice.problem import trail
from tutor.ui.keys import Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.board import givens_board
from tutor.ui.widgets.text import clickable, indented, worded, wrap

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_LEAST_LINES = 4


class FindErrorPage(Page):
    widest = 104

    def __init__(
        self, tutor: TutorApp, puzzle: FindError, onward: Callable[[], object], back: Callable[[], object]
    ) -> None:
        super().__init__(tutor)
        self._puzzle, self._onward, self._back = puzzle, onward, back
        self._at, self._box, self._hint = 0, AnswerBox(), ""

    def trail(self) -> list[str]:
        return [*trail(self._puzzle.problem.skill, self._puzzle.problem.title), "Find the error"]

    def keys(self) -> list[Key]:
        puzzle = self._puzzle
        if puzzle.corrected:
            keys = [Key("enter", "go on", self._onward)]
        elif puzzle.found:
            keys = [Key("enter", "check", self._correct), Key("question_mark", "show me", self._ask)]
        else:
            keys = [
                Key("enter", "this line", lambda: self._point(self._at)),
                Key("down", "move", partial(self._move, 1), label="↑↓"),
                Key("up", "", partial(self._move, -1)),
                Key("question_mark", "hint", self._ask),
                *(Key(f"line-{index}", "", partial(self._point, index)) for index in range(len(puzzle.lines))),
            ]
        return [
            *keys,
            self.formulas_key(puzzle.problem.skill.partition(".")[0]),
            self.help_key("ctrl+g f1"),
            Key("escape", "back", self._back),
        ]

    def other_key(self, event: events.Key) -> None:
        if self._puzzle.found:
            self._box.press(event)

    def body(self, width: int, height: int) -> list[Text]:
        sheet = self._puzzle.sheet
        top = worded(sheet.setting, sheet.task, width)
        below = indented(self._prompt(width - 2), 1)
        room = height - len(top) - max(len(below), 3)
        top += givens_board(sheet, sheet.asked, "Someone's working", width, room - _LEAST_LINES)
        rows, starts = self._rows(width), []
        lines: list[Text] = []
        for row in rows:
            starts.append(len(lines) + len(row))
            lines += row
        room = max(height - len(top) - max(len(below), 3), 1)
        first = max(0, min(starts[self._at] - (room + 1) // 2, len(lines) - room))
        shown = lines[first : first + room]
        return (top + shown + ([Text()] if len(below) < 3 or len(shown) < room else []) + below)[-height:]

    def _rows(self, width: int) -> list[list[Text]]:
        rows = []
        for index, (_, line) in enumerate(self._puzzle.lines):
            here = index == self._at
            wrong = self._puzzle.found and index == self._puzzle.wrong_line
            lead = Text.assemble(
                (" ✗ " if wrong else " ▸ " if here else "   ", "bad" if wrong else "lit"), (f"{index + 1:2}  ", "muted")
            )
            style = "bad" if wrong else "lit" if here else ""
            rows.append([clickable(each, f"line-{index}") for each in wrap(str(line), width, style, lead)])
        return rows

    def _prompt(self, width: int) -> list[Text]:
        puzzle = self._puzzle
        if puzzle.corrected:
            return wrap(f"Found and corrected. {puzzle.explanation}", width, lead=Text("✓ ", "good"))
        lines = wrap(self._hint, width, lead=Text("  hint  ", "warn"))
        if mark := puzzle.mark:
            style = "bad" if mark.verdict is Verdict.WRONG else "warn"
            lines = wrap(mark.message, width, style, Text(f"{mark.verdict.glyph} ", style))
        if not puzzle.found:
            return [*lines, Text(f"  Which of these {len(puzzle.lines)} lines is the first to go wrong?", "strong")]
        lead = Text(f"▸ Yes. It should be {puzzle.step.symbol} = ", "lit")
        return [*lines, Text.assemble(lead, self._box.draw(width - lead.cell_len))]

    def _move(self, by: int) -> None:
        self._at = (self._at + by) % len(self._puzzle.lines)

    def _point(self, line: int) -> None:
        self._at, self._hint = line, ""
        self._puzzle.point(line)

    def _ask(self) -> None:
        self._hint = self._puzzle.hint()

    def _correct(self) -> None:
        if typed := self._box.take():
            self._puzzle.correct(typed)
            if self._puzzle.corrected:
                record_puzzle(self.session, self._puzzle)
