"""Sitting a paper."""

from enum import Enum, auto
from functools import partial

from rich.text import Text

from tutor.engine.reading import read_decimal
from tutor.errors import InputError
from tutor.practice.exam import held
from tutor.practice.exam.scoring import answered
from tutor.practice.exam.sitting import Sitting
from tutor.store.papers import LETTERS
from tutor.ui.keys import Action, Key
from tutor.ui.page import Page, Stack
from tutor.ui.screens.exam.results import ResultsPage
from tutor.ui.text import clock, fitted, indented, pressable
from tutor.ui.widgets import question_palette
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.calculator import Calculator
from tutor.ui.widgets.question import Printed
from tutor.words import counted

_ROOMY = 28  # rows


class Mode(Enum):
    ANSWERING = auto()
    CALCULATING = auto()
    JUMPING = auto()


class PaperPage(Page):
    widest = 104
    guides = ("palette", "questions")
    is_timed = True

    def __init__(self, stack: Stack, sitting: Sitting, on_losing_it: Action = lambda: None) -> None:
        """`on_losing_it` is called if another terminal takes the paper over."""
        super().__init__(stack)
        self._sitting, self._paper, self._on_losing_it = sitting, sitting.paper, on_losing_it
        self._printed = list(map(Printed, self._paper.questions))
        self._calculator, self._seconds_shown = Calculator(), sitting.seconds_left
        self._turn_to_question()

    def trail(self) -> list[str]:
        return [self._paper.title, f"Question {self._paper.at + 1} of {len(self._printed)}"]

    def status(self) -> Text:
        left = self._sitting.seconds_left
        near_the_end = left <= min(300, self._paper.seconds / 5)
        label = ("! hurry ", "bad" if left <= 60 else "warn") if near_the_end else ("time left ", "muted")
        return Text.assemble(label, (clock(left), "strong"))

    def tick(self) -> bool:
        self._sitting.tick()
        shown, self._seconds_shown = self._seconds_shown, self._sitting.seconds_left
        self._leave_if_over()
        return shown != self._seconds_shown or self._sitting.over

    def note_input(self) -> None:
        self._sitting.note_a_key()

    def keys(self) -> list[Key]:
        if self._mode is Mode.JUMPING:
            return [Key("enter", "go", self._jump), Key("ctrl+o", "", self.back)]
        if self._mode is Mode.CALCULATING:
            return [Key("enter", "keep as m", self._calculator.keep), Key("ctrl+k", "", self.back)]
        at = self._paper.at
        take_back = Key("u", "take it up", self._sitting.give_back_lost_time, in_footer=False)
        return [
            *([take_back] if self._sitting.lost else []),
            *self._buttons(),
            Key("tab", "next", partial(self._go, at + 1), in_footer=False),
            Key("shift+tab", "previous", partial(self._go, at - 1)),
            Key("ctrl+k", "calculator", partial(self._enter, Mode.CALCULATING)),
            Key("ctrl+s", "submit", self._ask_to_submit),
            Key("ctrl+o", "go to", partial(self._enter, Mode.JUMPING)),
            *(
                Key(f"{letter} {letter.lower()}", "", partial(self.picked, index))
                for index, letter in enumerate(LETTERS[: len(self._sitting.question.options)])
            ),
        ]

    def back(self) -> None:
        if self._mode is not Mode.ANSWERING:
            self._enter(Mode.ANSWERING)
            return
        self._sitting.save()
        super().back()

    def box(self) -> AnswerBox | None:
        if self._mode is Mode.ANSWERING:
            return self._box if self._sitting.question.accepted else None
        return self._calculator.box if self._mode is Mode.CALCULATING else self._number

    def typed(self, key: str, character: str | None) -> None:
        if self.box() is self._box and character == "m" and not self._box.text:
            self._box.insert(self._calculator.recalled)
        else:
            super().typed(key, character)
        self._keep_typed()

    def pasted(self, text: str) -> None:
        super().pasted(text)
        self._keep_typed()

    def picked(self, target: int) -> None:
        """An option from 0 or, from −1 down, a question in the palette."""
        if target < 0:
            self._go(-target - 1)
        else:
            self._sitting.pick(target)

    def body(self, width: int, height: int) -> list[Text]:
        printed, air = self._printed[self._paper.at], [Text()] if height >= _ROOMY else []
        top = [*air, *question_palette.palette(self._paper, width, 5 if air else 2)]
        if self.stack.confirming:
            counts = indented([*question_palette.counts(self._paper), Text()], 2)
            return [*top, *[Text()] * (height - len(top + counts)), *counts]
        words, actions = printed.words(width), self._actions(width)
        response, airy = (self._response(printed, width, airy=airy) for airy in (False, True))
        spare = height - len(top + words + response + actions)
        figure = printed.figure(width, spare - 3 * len(air))
        spare -= len(figure)
        if spare - 2 >= len(airy) - len(response):
            spare, response = spare - len(airy) + len(response), airy
        if spare >= 2:
            top += indented([question_palette.legend()], 1)
        lines = [*top, *([Text()] if spare >= 1 else []), *words, *figure, *response]
        return [*lines, *[Text()] * (height - len(lines + actions)), *actions][-height:]

    def _buttons(self) -> list[Key]:
        return [
            Key("enter", "Save & Next", partial(self._next, marked=False), in_footer=False),
            Key("ctrl+y", "Mark for Review & Next", partial(self._next, marked=True), in_footer=False),
            Key("ctrl+u", "Clear Response", self._clear, in_footer=False),
        ]

    def _actions(self, width: int) -> list[Text]:
        """Always two rows, so that opening the calculator moves nothing."""
        if self._mode is Mode.CALCULATING:
            return self._calculator.draw(width)
        if self._mode is Mode.JUMPING:
            lead = f"▸ Go to question, 1 to {len(self._printed)}: "
            return [Text(), Text.assemble((lead, "lit"), self._number.draw(8))]
        buttons = (
            pressable(Text.assemble((f" {key.shown} ", "accent"), f"{key.does} ", style="bar"), key.name)
            for key in self._buttons()
        )
        said = self._objection() or self._note or self._about_lost_time()
        return [fitted(Text(said and f"! {said}", "warn"), width), Text("  ").join(buttons)]

    def _response(self, printed: Printed, width: int, *, airy: bool) -> list[Text]:
        if printed.question.options:
            return printed.options(self._sitting.response.picked, width, airy=airy)
        if self._mode is Mode.ANSWERING:
            line = Text.assemble(("▸ Answer  ", "lit"), self._box.draw(width - 12))
        else:
            line = Text.assemble(("  Answer  ", "muted"), self._box.text)
        return [Text(), line] if airy else [line]

    def _objection(self) -> str:
        """What is wrong with a NAT's text, unless it may yet become a number."""
        try:
            if self._box.text.strip("+-−. "):
                read_decimal(self._box.text)
        except InputError as error:
            return str(error)
        return ""

    def _about_lost_time(self) -> str:
        lost = self._sitting.lost
        return f"If your link froze, press u to get back the {clock(lost)} since your last key." if lost else ""

    def _keep_typed(self) -> None:
        if self._box.text != self._sitting.response.typed:
            self._sitting.type(self._box.text)

    def _enter(self, mode: Mode) -> None:
        self._mode, self._number = mode, AnswerBox()
        self.leaving = "pause" if mode is Mode.ANSWERING else "close"

    def _turn_to_question(self, note: str = "") -> None:
        self._box, self._note = AnswerBox(self._sitting.response.typed), note
        self._enter(Mode.ANSWERING)

    def _go(self, index: int) -> None:
        self._sitting.go(index % len(self._printed))
        self._turn_to_question()

    def _jump(self) -> None:
        typed = self._number.take()
        if typed.isdecimal() and 1 <= int(typed) <= len(self._printed):
            self._go(int(typed) - 1)

    def _next(self, *, marked: bool) -> None:
        if marked or not self._objection():
            self._sitting.next(marked=marked)
            self._turn_to_question(
                "" if self._paper.at else "That was the last question, so this is the first. ^s submits."
            )

    def _clear(self) -> None:
        self._box = AnswerBox()
        self._sitting.clear()

    def _ask_to_submit(self) -> None:
        left = sum(not answered(response) for response in self._paper.responses)
        state = f"{counted(left, 'question')} {'is' if left == 1 else 'are'} unanswered" if left else "All are answered"
        self.stack.confirm(f"Submit the paper? {state}.", "submit", self._submit)

    def _submit(self) -> None:
        self._sitting.submit()
        self._leave_if_over()

    def _leave_if_over(self) -> None:
        if self._sitting.displaced:
            self._on_losing_it()
            self.stack.close(self)
        elif self._sitting.over:
            take_up = self._take_up if self._paper.silence else None
            self.stack.close(self, then=ResultsPage(self.stack, self._paper, take_up))

    def _take_up(self) -> None:
        paper = held.frozen_paper(self.session.store)
        if paper and paper.id == self._paper.id:
            self.stack.close(then=PaperPage(self.stack, Sitting(self.session, paper), self._on_losing_it))
        else:
            self._on_losing_it()
            self.stack.close()
