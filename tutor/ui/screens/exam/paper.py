"""Sitting a paper."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events

from tutor.engine.reading import read_decimal
from tutor.errors import InputError
from tutor.practice.exam.scoring import answered
from tutor.practice.exam.sitting import Sitting
from tutor.ui.keys import EXAM_HELP, Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets import question_palette
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.calculator import Calculator
from tutor.ui.widgets.lines import Lines
from tutor.ui.widgets.question import LETTERS, Printed
from tutor.ui.widgets.text import clickable, clock, fitted, indented
from tutor.words import counted

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_TICK = 0.2  # seconds
_ROOMY = 28  # rows


class Mode(Enum):
    ANSWERING = auto()
    CALCULATING = auto()
    JUMPING = auto()
    SUBMITTING = auto()


class Clock(Lines):
    """Textual resends a changed line from its widget's left edge, so the clock has a widget of its own."""

    DEFAULT_CSS = "Clock { layer: overlay; dock: right; width: 18; height: 1; }"

    def __init__(self, draw: Callable[[int, int], list[Text]], tick: Callable[[], Awaitable[None]]) -> None:
        super().__init__(draw)
        self._tick = tick

    def on_mount(self) -> None:
        # Ticks go through the app's queue, in turn with the keys.
        self.set_interval(_TICK, partial(self.app.call_later, self._tick))


class PaperPage(Page):
    widest = 104

    def __init__(self, tutor: TutorApp, sitting: Sitting) -> None:
        super().__init__(tutor)
        self._sitting, self._paper, self._mode = sitting, sitting.paper, Mode.ANSWERING
        self._printed = list(map(Printed, self._paper.questions))
        self._box = AnswerBox(sitting.response.typed)
        self._number = AnswerBox()
        self._calculator = Calculator()
        self.overlay = self._clock = Clock(self._draw_clock, self._tick)

    def trail(self) -> list[str]:
        return [self._paper.title, f"Question {self._paper.at + 1} of {len(self._paper.questions)}"]

    def _draw_clock(self, width: int, height: int) -> list[Text]:
        left = self._sitting.seconds_left
        near_the_end = min(300, self._paper.seconds / 5)
        label = ("time left", "muted") if left > near_the_end else ("! hurry", "bad" if left <= 60 else "warn")
        return [
            Text.assemble(
                (label[0].rjust(width - len(clock(left)) - 2), label[1]), " ", (clock(left), "strong"), style="bar"
            )
        ]

    def keys(self) -> list[Key]:
        back = partial(self._enter, Mode.ANSWERING)
        questions = [Key(f"question-{index}", "", partial(self._go, index)) for index in range(len(self._printed))]
        help_key = Key("ctrl+g f1", "help", partial(self.tutor.open_reference, "Help", EXAM_HELP))
        match self._mode:
            case Mode.SUBMITTING:
                return [
                    Key("enter y", "submit", self._sitting.submit),
                    Key("escape n", "back to the paper", back),
                    *questions,
                ]
            case Mode.JUMPING:
                return [Key("enter", "go", self._jump), Key("escape ctrl+o", "stay", back), *questions]
            case Mode.CALCULATING:
                return [
                    Key("enter", "keep as m", self._calculator.keep),
                    help_key,
                    Key("escape ctrl+k", "close", back),
                    *questions,
                ]
        at, count = self._paper.at, len(self._printed)
        options = [
            Key(f"{letter} {letter.lower()} option-{letter}", "", partial(self._sitting.pick, index))
            for index, letter in enumerate(LETTERS[: len(self._sitting.question.options)])
        ]
        return [
            *(key._replace(does="") for key in self._buttons()),
            Key("up shift+tab pageup", "previous", partial(self._go, (at - 1) % count), label="↑"),
            Key("down tab pagedown", "", partial(self._go, (at + 1) % count)),
            Key("ctrl+o", "go to", partial(self._enter, Mode.JUMPING)),
            Key("ctrl+k", "calculator", partial(self._enter, Mode.CALCULATING)),
            Key("ctrl+s", "submit", partial(self._enter, Mode.SUBMITTING)),
            help_key,
            Key("escape", "pause", self._pause),
            *options,
            *questions,
        ]

    def other_key(self, event: events.Key) -> None:
        if box := self._open_box():
            box.press(event)
            self._keep_typed()

    def pasted(self, text: str) -> None:
        if box := self._open_box():
            box.insert(text.strip())
            self._keep_typed()

    async def receive(self, event: events.Event) -> None:
        await super().receive(event)
        await self._leave_if_over()

    def body(self, width: int, height: int) -> list[Text]:
        printed = self._printed[self._paper.at]
        air = [Text()] if height >= _ROOMY else []
        top = [*air, *question_palette.palette(self._paper, width, 5 if air else 2)]
        if self._mode is Mode.SUBMITTING:
            return top + indented(self._last_chance(), 1)
        words, actions = printed.words(width), self._actions(width)
        response = self._response(printed, width, airy=False)
        spare = height - len(top + words + response + actions)
        figure = printed.figure(width, spare - 3 * len(air), printed.terms)
        spare -= len(figure)
        airy = self._response(printed, width, airy=True)
        if spare - 2 >= len(airy) - len(response):
            spare, response = spare - len(airy) + len(response), airy
        lines = [*top, *([Text()] if spare >= 1 else []), *words, *figure, *response]
        if spare >= 2:
            actions = [*indented([question_palette.legend()], 1), *actions]
        return [*lines, *[Text()] * (height - len(lines + actions)), *actions][-height:]

    def _buttons(self) -> list[Key]:
        return [
            Key("enter", "Save & Next", partial(self._next, marked=False)),
            Key("ctrl+r", "Mark for Review & Next", partial(self._next, marked=True)),
            Key("ctrl+x", "Clear Response", self._clear),
        ]

    def _actions(self, width: int) -> list[Text]:
        """Always two rows, so that opening the calculator moves nothing."""
        if self._mode is Mode.CALCULATING:
            return self._calculator.draw(width)
        if self._mode is Mode.JUMPING:
            return [
                Text(),
                Text.assemble((f"▸ Go to question, 1 to {len(self._printed)}: ", "lit"), self._number.draw(8)),
            ]
        buttons = [Text.assemble((f" {key.shown} ", "accent"), f"{key.does} ", style="bar") for key in self._buttons()]
        row = Text("  ").join(clickable(button, key.name) for button, key in zip(buttons, self._buttons(), strict=True))
        return [fitted(Text(self._objection() and f"  ! {self._objection()}", "warn"), width), row]

    def _response(self, printed: Printed, width: int, *, airy: bool) -> list[Text]:
        if printed.question.options:
            return printed.options(self._sitting.response.picked, width, airy=airy)
        entry = self._box.draw(width - 12) if self._mode is Mode.ANSWERING else Text(self._box.text)
        return [*([Text()] if airy else []), Text.assemble(("▸ Answer  ", "lit"), entry)]

    def _objection(self) -> str:
        """What is wrong with a NAT's text, unless it may yet become a number."""
        try:
            if self._box.text.strip("+-−. "):
                read_decimal(self._box.text)
        except InputError as error:
            return str(error)
        return ""

    def _last_chance(self) -> list[Text]:
        unanswered = sum(not answered(response) for response in self._paper.responses)
        warning = f"{counted(unanswered, 'question')} {'is' if unanswered == 1 else 'are'} unanswered."
        return [
            Text(),
            Text.assemble(("Submit the paper? ", "strong"), (warning, "warn") if unanswered else "All are answered."),
            Text(),
            *question_palette.counts(self._paper),
            Text(),
            Text("An answer that is marked for review is scored like any other.", "muted"),
        ]

    def _open_box(self) -> AnswerBox | None:
        boxes = {Mode.CALCULATING: self._calculator.box, Mode.JUMPING: self._number}
        return boxes.get(
            self._mode, self._box if self._mode is Mode.ANSWERING and self._sitting.question.accepted else None
        )

    def _keep_typed(self) -> None:
        if self._box.text != self._sitting.response.typed:
            self._sitting.type(self._box.text)

    def _enter(self, mode: Mode) -> None:
        self._mode, self._number = mode, AnswerBox()

    def _go(self, index: int) -> None:
        self._sitting.go(index)
        self._mode = Mode.ANSWERING
        self._box = AnswerBox(self._sitting.response.typed)

    def _jump(self) -> None:
        typed = self._number.take()
        if typed.isdecimal() and 1 <= int(typed) <= len(self._printed):
            self._go(int(typed) - 1)

    def _next(self, *, marked: bool) -> None:
        if marked or not self._objection():
            self._sitting.next(marked=marked)
            self._box = AnswerBox(self._sitting.response.typed)

    def _clear(self) -> None:
        self._box = AnswerBox()
        self._sitting.clear()

    async def _pause(self) -> None:
        self._sitting.save()
        await self.tutor.open_lobby()

    async def _tick(self) -> None:
        if self not in self.tutor.pages:
            return  # it was queued just as the page was left
        self._sitting.tick()
        self._clock.redraw()
        await self._leave_if_over()

    async def _leave_if_over(self) -> None:
        if self._sitting.over and self in self.tutor.pages:
            if self._sitting.displaced:
                await self.tutor.open_lobby("That paper has been taken up in another terminal.")
            else:
                await self.tutor.open_results(self._paper)
