"""The drill: the question, its figure, the working so far, and the answer box."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events

from tutor.engine.answers import Choice
from tutor.practice.drill import WORKED, Drill
from tutor.practice.problem import topic_of, trail
from tutor.ui.keys import Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets import working
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.board import Board
from tutor.ui.widgets.scroll import Scroll
from tutor.ui.widgets.summary import summary
from tutor.ui.widgets.text import indented, meter

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_LEAST_BELOW = 7  # rows under the figure: the last line of working, a message, and the prompt
_FOR_A_MESSAGE = 3
_ROOMY = 28  # rows


class DrillPage(Page):
    widest = 104

    def __init__(self, tutor: TutorApp, back: Callable[[], object] | None = None) -> None:
        """`back` is where Esc leads, if not to the topic."""
        super().__init__(tutor)
        self._back = back
        self._box, self._board = AnswerBox(), Board()
        self._scroll: Scroll | None = None  # set while the working fills the screen

    @property
    def _drill(self) -> Drill:
        return self.session.drill

    def trail(self) -> list[str]:
        return trail(self._drill.problem.skill, self._drill.problem.title)

    def status(self) -> Text:
        drill, steps = self._drill, len(self._drill.sheet.asked)
        seed = "" if drill.problem.seed is None else f"seed {drill.problem.seed}  "
        place = f" {drill.done + 1} of {steps}" if drill.step else " done"
        return Text.assemble((seed, "muted"), meter(drill.done / steps, 8, "good"), place)

    def keys(self) -> list[Key]:
        drill = self._drill
        if not drill.step:
            keys = [Key("enter", "next problem", partial(self._restart, anew=True))]
        elif drill.attempt.hints == WORKED:
            keys = [Key("enter", "go on", self._enter), Key("question_mark", "", self._go_on)]
        else:
            keys = [Key("enter", "check", self._enter), Key("question_mark", "hint", self.session.hint)]
        keys.append(Key("tab", "diagram" if self._scroll else "working", self._toggle_working))
        keys += self._scroll.controls() if self._scroll else []
        if drill.step and isinstance(choice := drill.step.answer, Choice):
            keys += [
                Key(f"option-{letter}", "", partial(self._box.toggle, letter, many=choice.many))
                for letter in choice.letters
            ]
        source = self.session.source
        topic = source.partition(".")[0]
        return [
            *keys,
            self.formulas_key(topic_of(drill.problem.skill) or topic),
            Key("ctrl+n", "new" if drill.step else "", partial(self._restart, anew=True)),
            Key("ctrl+r", "" if drill.step else "again", partial(self._restart, anew=False)),
            self.help_key("ctrl+g f1"),
            Key("escape", "back", self._back or partial(self.tutor.open_topic, topic, source)),
        ]

    def other_key(self, event: events.Key) -> None:
        if event.is_printable:
            self.pasted(event.character or "")
        else:
            self._box.edit(event.key)

    def pasted(self, text: str) -> None:
        for number, line in enumerate(text.splitlines()):
            if number and self._drill.step:
                self._enter()
            if self._drill.step:
                self._box.insert(line)

    def body(self, width: int, height: int) -> list[Text]:
        drill, roomy, inner = self._drill, height >= _ROOMY, width - 2
        top = [Text()] * roomy + working.question(drill, width)
        room = height - len(top)
        if drill.step:
            prompt = working.prompt(drill, self._box, inner, room)
            notes = working.notes(drill, inner, most=min(max(room // 3, 4), room - len(prompt) - 1))
        else:
            notes, prompt = summary(drill, self.session.seconds, inner, room - 3), []
        if self._scroll:
            lines = self._scroll.window(working.in_full(drill, inner), room - len(notes + prompt) - 1)
            return top + indented([*lines, Text(), *notes, *prompt], 1)

        top += self._board.draw(
            drill, width, room - max(_LEAST_BELOW, len(prompt) + _FOR_A_MESSAGE, len(notes + prompt) + (not drill.step))
        )
        room = height - len(top)
        spare = room - len(notes + prompt)
        before_notes = [Text()] * (spare > 1 or not drill.lines)
        before_prompt = [Text()] * (spare > 2 and bool(notes and prompt))
        lines = [*before_notes[:spare], *notes, *before_prompt, *prompt]
        lines = working.so_far(drill, inner, room - len(lines)) + lines
        return (top + indented(lines + working.to_come(drill, inner, room - len(lines) - 1), 1))[-height:]

    def _enter(self) -> None:
        if typed := self._box.take():
            self.session.submit(typed)
        elif self._drill.attempt.hints == WORKED:
            self.session.take_worked_value()
        self._scroll = None  # the next step needs the diagram

    def _go_on(self) -> None:
        self._box.take()
        self._enter()

    def _restart(self, *, anew: bool) -> None:
        self.session.next() if anew else self.session.restart()
        self._box, self._scroll = AnswerBox(), None

    def _toggle_working(self) -> None:
        self._scroll = None if self._scroll else Scroll(from_the_end=True)
