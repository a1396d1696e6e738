"""What lies under a question: any warning, the response, and buttons that are named as on the real exam's console."""

from typing import NamedTuple

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.message import Message

from tutor.engine.reading import read_decimal
from tutor.errors import InputError
from tutor.practice.exam.sitting import Sitting
from tutor.ui.screens.exam import notices
from tutor.ui.text import alert, width_of
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.entry import Entry
from tutor.ui.widgets.lines import Lines
from tutor.ui.widgets.question import as_given

_ADVICE = {"MCQ": "press A, B, C or D", "MSQ": "press each right letter", "NAT": "type a number"}


class _Button(NamedTuple):
    key: str
    name: str
    short_name: str
    action: str  # of the screen


_BUTTONS = [
    _Button("enter", "Save & Next", "Save & Next", "save_and_next"),
    _Button("^y", "Mark for Review & Next", "Mark", "mark_and_next"),
    _Button("^u", "Clear Response", "Clear", "clear_response"),
    _Button("^s", "Submit", "Submit", "submit"),
]
_KEYS_OF_A_TOOL = ("enter", "^u")  # while the calculator or the box for a question's number is open


class AnswerPane(VerticalGroup):
    class AnswerClicked(Message):
        pass

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting
        self._note = ""
        self._has_the_keys = True
        self.warning = Lines(self._draw_warning)
        self._buttons = Lines(self._draw_buttons, "buttons")
        self.answer = Entry(AnswerBox(leaves="mu/"))
        self.number = Entry(AnswerBox(leaves="/"), f"▸ Go to question, 1 to {len(sitting.paper.questions)}: ")

    def compose(self) -> ComposeResult:
        yield from (self.warning, self.answer, self.number, self._buttons)

    def on_click(self, event: events.Click) -> None:
        """A click on the answer's line leaves the calculator, even where there is no number to type."""
        if event.widget and self.answer in event.widget.ancestors_with_self:
            self.post_message(self.AnswerClicked())

    def show_response(self) -> None:
        self.answer.box.show(as_given(self._sitting.response))

    def show_where_keys_go(self, *, to_the_answer: bool) -> None:
        """While a tool is open, nothing here invites a key that the tool would take."""
        if to_the_answer:
            self.answer.ask("▸ Answer  ", _ADVICE[self._sitting.question.kind])
        else:
            self.answer.ask("  Answer  ")
        if to_the_answer != self._has_the_keys:
            self._has_the_keys = to_the_answer
            self._buttons.redraw()

    def say(self, note: str) -> None:
        self._note = note
        self.warning.redraw()

    def objection(self) -> str:
        """Says what is wrong with a NAT's text. Text that may yet become a number gets no objection."""
        typed = self._sitting.response.typed
        try:
            if typed.strip("+-−. "):
                read_decimal(typed)
        except InputError as error:
            return str(error)
        return ""

    def _draw_warning(self, width: int) -> list[Text]:
        if self._sitting.lost:
            return notices.offer_of_lost_time(self._sitting.lost, width)
        return alert(self.objection() or self._note, width)

    def _draw_buttons(self, width: int) -> list[Text]:
        """Draws one row, in the fullest form that fits. Wherever Submit is left out, the footer has room for it."""
        in_full = []
        for key, name, _, action in _BUTTONS:
            works = self._has_the_keys or key not in _KEYS_OF_A_TOOL
            in_full.append(_clickable(action, (f" {key}" if works else "", "accent"), (f" {name} ", "")))
        for some in (in_full, in_full[:-1]):
            if width_of(row := [Text("  ").join(some)]) <= width:
                return row
        return [Text("  ").join(self._short_buttons())]

    def _short_buttons(self) -> list[Text]:
        """A phone may have no Ctrl key, so these show what to type in the menu."""
        if not self._has_the_keys:  # in the calculator, a slash may divide
            return [_clickable(each.action, (each.short_name, "")) for each in _BUTTONS]
        first, *others = _BUTTONS
        in_the_menu = [_clickable(each.action, (f"/{each.short_name.lower()}", "accent")) for each in others]
        return [_clickable(first.action, (first.key, "accent"), (f" {first.name}", "")), *in_the_menu]


def _clickable(action: str, *parts: tuple[str, str]) -> Text:
    """A click runs the action itself, as its key may mean something else while the calculator is in use."""
    button = Text.assemble(*parts, style="bar")
    button.stylize(Style(meta={"@click": f"screen.{action}"}))
    return button
