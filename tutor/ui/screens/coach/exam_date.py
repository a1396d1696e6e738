"""The dialog that asks for the day of the exam."""

from collections.abc import Callable
from datetime import date
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup

from tutor.errors import InputError
from tutor.practice.coach.report import DATE_FORMS, read_exam_day
from tutor.ui.dialogs import Dialog, buttons
from tutor.ui.text import alert, wrap
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.entry import Entry
from tutor.ui.widgets.lines import Lines

_PURPOSE = "Every skill that you have tried comes due in the six days before it."


class ExamDateDialog(Dialog[None]):
    AUTO_FOCUS = "AnswerBox"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "set", priority=True), Binding("escape", "dismiss")]

    def __init__(self, current: date | None, today: date, set_day: Callable[[date | None], None]) -> None:
        """`set_day` is given None to remove the date."""
        super().__init__()
        self._current, self._today, self._set_day = current, today, set_day
        self._box, self._objection = AnswerBox(), ""
        self._below = Lines(self._draw_below)

    def compose(self) -> ComposeResult:
        entry = Entry(self._box)
        entry.ask("▸ Exam date: ", "such as 6 Feb 2027")
        yield VerticalGroup(Lines(self._draw_above), entry, self._below, classes="dialog")

    def action_set(self) -> None:
        typed = self._box.value.strip()
        try:
            day = read_exam_day(typed, self._today) if typed else None
        except InputError as error:
            self._object(str(error))
            return
        self._set_day(day)
        self.dismiss()

    def on_answer_box_pasted_lines(self) -> None:
        self._object(DATE_FORMS)

    on_answer_box_paste_refused = on_answer_box_pasted_lines

    def _object(self, why: str) -> None:
        self._objection = why
        self._below.redraw()

    def _draw_above(self, width: int) -> list[Text]:
        now = (
            f" It is set to {self._current.day} {self._current:%b %Y}. Leave the box empty to remove it."
            if self._current
            else ""
        )
        return [*wrap("When is your exam?", width, "strong"), *wrap(_PURPOSE + now, width, "muted"), Text()]

    def _draw_below(self, width: int) -> list[Text]:
        keys = buttons(("enter", "enter", "set"), ("escape", "esc", "cancel"))
        return [*alert(self._objection, width), Text(), keys]
