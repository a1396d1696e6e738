"""What lies under a question: any warning, the response, and buttons that are named as on the real exam's console."""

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

# The key, the name, a shorter name, and the action of the screen.
_BUTTONS = [
    ("enter", "Save & Next", "Save & Next", "save_and_next"),
    ("^y", "Mark for Review & Next", "Mark", "mark_and_next"),
    ("^u", "Clear Response", "Clear", "clear_response"),
    ("^s", "Submit", "Submit", "submit"),
]


class AnswerPane(VerticalGroup):
    class AnswerClicked(Message):
        pass

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting, self._note = sitting, ""
        self.warning = Lines(self._draw_warning)
        self.answer = Entry(AnswerBox(leaves="mu"))
        self.number = Entry(AnswerBox(), f"▸ Go to question, 1 to {len(sitting.paper.questions)}: ")

    def compose(self) -> ComposeResult:
        yield from (self.warning, self.answer, self.number, Lines(_buttons, "buttons"))

    def on_click(self, event: events.Click) -> None:
        """A click on the answer's line leaves the calculator, even where there is no number to type."""
        if event.widget and self.answer in event.widget.ancestors_with_self:
            self.post_message(self.AnswerClicked())

    def show_response(self) -> None:
        self.answer.ask("▸ Answer  ", _ADVICE[self._sitting.question.kind])
        self.answer.box.show(as_given(self._sitting.response))

    def say(self, note: str) -> None:
        self._note = note
        self.warning.redraw()

    def objection(self) -> str:
        """What is wrong with a NAT's text, unless it may yet become a number."""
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


def _buttons(width: int) -> list[Text]:
    """One row, in the fullest form that fits. Wherever Submit is left out, the footer has room for it."""
    in_full = [_button(f" {key}", name, action) for key, name, _, action in _BUTTONS]
    for some in (in_full, in_full[:-1]):
        if width_of(row := [Text("  ").join(some)]) <= width:
            return row
    return [Text(" ").join(_button("", short, action) for _, _, short, action in _BUTTONS)]


def _button(key: str, name: str, action: str) -> Text:
    """A click runs the action itself, as its key may mean something else while the calculator is in use."""
    button = Text.assemble((key, "accent"), (f" {name} ", "" if key else "accent"), style="bar")
    button.stylize(Style(meta={"@click": f"screen.{action}"}))
    return button
