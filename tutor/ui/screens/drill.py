"""The drill: the question, its figure, the working so far, and the answer box."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from inspect import isawaitable
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events

from tutor.engine.answers import Choice
from tutor.practice.drill import Drill
from tutor.practice.problem import topic_of, trail
from tutor.ui.keys import Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets import working
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.board import Board
from tutor.ui.widgets.scroll import Scroll
from tutor.ui.widgets.summary import summary
from tutor.ui.widgets.text import clock, indented, meter

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_LEAST_BELOW = 7  # rows under the figure: the last line of working, a message, and the prompt
_FOR_A_MESSAGE = 3
_ROOMY = 28  # rows


class DrillPage(Page):
    widest = 104

    def __init__(
        self,
        tutor: TutorApp,
        back: Callable[[], object] | None = None,
        onward: Callable[[], object] | None = None,
        why: str = "",
    ) -> None:
        """`back` and `onward` stand in for its topic and its next problem. `why` is the coach's reason."""
        super().__init__(tutor)
        self._back, self._onward, self._why = back, onward, why
        self._box, self._board = AnswerBox(), Board()
        self._scroll: Scroll | None = None  # set while the working fills the screen

    @property
    def _drill(self) -> Drill:
        return self.session.drill

    def trail(self) -> list[str]:
        return trail(self._drill.problem.skill, self._drill.problem.title)

    def status(self) -> Text:
        drill, (done, turns) = self._drill, self._drill.place
        seed = "" if drill.problem.seed is None or self._onward else f"seed {drill.problem.seed} · "
        if drill.level == "answer" and drill.step:  # it moves with each key, so that an idle screen sends nothing
            return Text.assemble(
                (f"{seed}answer ", "muted"), f"{clock(self.session.elapsed)} of {clock(drill.exam_seconds)}"
            )
        place = f" {done + 1} of {turns}" if drill.step else " done"
        return Text.assemble((f"{seed}{drill.level} ", "muted"), meter(done / turns, 5, "good"), place)

    def keys(self) -> list[Key]:
        drill, source = self._drill, self.session.source
        topic = source.partition(".")[0]
        if not drill.step:
            keys = [Key("enter", "next problem", self._next), Key("ctrl+r", "again", self._again)]
        elif drill.can_go_on:
            keys = [
                Key("enter", "work it" if drill.level == "example" else "go on", self._enter),
                Key("question_mark", "", self._go_on),
            ]
        else:
            keys = [
                Key("enter", "check", self._enter),
                Key("question_mark", "hint" if drill.takes_hints else "steps", self.session.hint),
            ]
        if drill.step:
            keys += [Key("ctrl+l", "level", self.session.next_level), Key("ctrl+r", "", self._again)]
            if isinstance(choice := drill.step.answer, Choice):
                keys += [
                    Key(f"option-{letter}", "", partial(self._box.toggle, letter, many=choice.many))
                    for letter in choice.letters
                ]
        return [
            *keys,
            Key("tab", "diagram" if self._scroll else "working", self._toggle_working),
            *(self._scroll.controls() if self._scroll else ()),
            self.formulas_key(topic_of(drill.problem.skill) or topic),
            Key("ctrl+n", "new" if drill.step else "", self._next),
            self.help_key("ctrl+g f1"),
            Key("escape", "back", self._back or partial(self.tutor.open_topic, topic, source)),
        ]

    def other_key(self, event: events.Key) -> None:
        if self._drill.step and self._drill.level != "example":
            self._box.press(event)

    def pasted(self, text: str) -> None:
        for number, line in enumerate(text.splitlines()):
            if number and self._drill.step:
                self._enter()
            if self._drill.step and self._drill.level != "example":
                self._box.insert(line)

    def body(self, width: int, height: int) -> list[Text]:
        drill = self._drill
        roomy = height >= _ROOMY
        inner = width - 2
        top = ([Text()] if roomy else []) + working.question(drill, width)
        room = height - len(top)
        if drill.step:
            prompt = working.prompt(drill, self._box, inner, room)
            notes = working.notes(drill, self._why, inner, most=min(max(room // 3, 4), room - len(prompt) - 1))
        else:
            notes, prompt = summary(self.session, inner, room - 3), []
        if self._scroll:
            lines = self._scroll.window(working.in_full(drill, inner), room - len(notes + prompt) - 1)
            return top + indented([*lines, Text(), *notes, *prompt], 1)

        below = max(_LEAST_BELOW, len(prompt) + _FOR_A_MESSAGE, len(notes + prompt) + (not drill.step))
        top += self._board.draw(drill, width, room - below)
        room = height - len(top)
        spare = room - len(notes + prompt)
        before_notes = [Text()] if spare > 1 or not drill.earned.lines else []
        before_prompt = [Text()] if spare > 2 and bool(notes and prompt) else []
        lines = [*before_notes[:spare], *notes, *before_prompt, *prompt]
        lines = working.so_far(drill, inner, room - len(lines)) + lines
        return (top + indented(lines + working.to_come(drill, inner, room - len(lines) - 1), 1))[-height:]

    def _enter(self) -> None:
        if (typed := self._box.take()) and self._drill.level != "example":
            self.session.submit(typed)
        elif self._drill.can_go_on:
            self.session.go_on()
        else:
            return
        self._scroll, self._why = None, ""  # the next step needs the diagram, and the room

    def _go_on(self) -> None:
        self._box.take()
        self._enter()

    async def _next(self) -> None:
        if not self._onward:
            self.session.next()
        elif isawaitable(outcome := self._onward()):
            await outcome
        self._box, self._scroll = AnswerBox(), None

    def _again(self) -> None:
        self.session.restart()
        self._box, self._scroll = AnswerBox(), None

    def _toggle_working(self) -> None:
        self._scroll = None if self._scroll else Scroll(from_the_end=True)
