"""A dialog that asks for one line of text, and says what is wrong with it."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup

from tutor.errors import InputError
from tutor.store.folder import Store
from tutor.ui.dialogs import Dialog, buttons
from tutor.ui.text import alert, wrap
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.entry import Entry
from tutor.ui.widgets.lines import Lines


class LineDialog(Dialog[None]):
    AUTO_FOCUS = "AnswerBox"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "set", priority=True), Binding("escape", "dismiss")]

    question: ClassVar[str]
    label: ClassVar[str]
    example: ClassVar[str]
    form: ClassVar[str]  # how an answer is written
    does: ClassVar[str] = "set"  # what Enter does, in a word

    def __init__(self, store: Store, typed: str = "") -> None:
        super().__init__()
        self.store = store
        self._box = AnswerBox(typed)
        self._objection = ""
        self._below = Lines(self._draw_below)

    def purpose(self) -> str:
        raise NotImplementedError

    def save(self, typed: str) -> None:
        """Raises InputError, with nothing saved, if what was typed can't be used."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        entry = Entry(self._box)
        entry.ask(f"▸ {self.label}: ", f"such as {self.example}")
        yield VerticalGroup(Lines(self._draw_above), entry, self._below, classes="dialog")

    def action_set(self) -> None:
        try:
            self.save(self._box.value.strip())
        except InputError as error:
            self._object(str(error))
        else:
            self.dismiss()

    def on_answer_box_pasted_lines(self) -> None:
        self._object(self.form)

    on_answer_box_paste_refused = on_answer_box_pasted_lines

    def _object(self, why: str) -> None:
        self._objection = why
        self._below.redraw()

    def _draw_above(self, width: int) -> list[Text]:
        return [*wrap(self.question, width, "strong"), *wrap(self.purpose(), width, "muted"), Text()]

    def _draw_below(self, width: int) -> list[Text]:
        keys = buttons(("enter", "enter", self.does), ("escape", "esc", "cancel"))
        return [*alert(self._objection, width), Text(), keys]
