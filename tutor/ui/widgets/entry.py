"""An answer box on one line with its label, and with a word of advice while it is empty."""

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Static

from tutor.ui.ascii import as_shown
from tutor.ui.widgets.answer_box import AnswerBox

_LEAST_BOX = 14  # columns
_LEAST_REMARK = 16  # columns; a number always fits in these


class Entry(HorizontalGroup):
    def __init__(self, box: AnswerBox, lead: str = "", id: str | None = None) -> None:
        super().__init__(id=id)
        self.box = box
        self._lead = Static(markup=False, classes="lead")
        self._aside = Static(markup=False, classes="aside")
        self._words = (lead, "")

    def compose(self) -> ComposeResult:
        yield from (self._lead, self.box, self._aside)

    def ask(self, lead: str, advice: str = "") -> None:
        self._words = (lead, advice)
        self._fit_the_words()

    def remark(self, text: str) -> None:
        """Shows text at the end of the line, such as the value of the arithmetic in the box."""
        text, room = as_shown(text), self._room
        if not self.has_room_for(text):  # a formula; its end is the part that is being typed
            lead = as_shown(" → …")
            text = lead + text[len(lead) - room :] if room >= _LEAST_BOX else ""
        if text != self._aside.content:
            self._aside.update(text)

    def has_room_for(self, remark: str) -> bool:
        return cell_len(as_shown(remark)) <= max(self._room, _LEAST_REMARK)

    @property
    def _room(self) -> int:
        """The columns after what is typed."""
        return (self.size.width or self.app.size.width) - cell_len(as_shown(self._words[0]) + self.box.value) - 1

    def on_mount(self) -> None:
        self._fit_the_words()

    def on_resize(self) -> None:
        self._fit_the_words()

    def _fit_the_words(self) -> None:
        (lead, advice) = map(as_shown, self._words)
        width = self.size.width or self.app.size.width
        if cell_len(lead) > width - _LEAST_BOX:
            lead = set_cell_size(lead, width - _LEAST_BOX - 4) + as_shown("… = ")
        if lead != self._lead.content:
            self._lead.update(lead)
        self.box.placeholder = f"  {advice}" if advice and cell_len(lead + advice) + 3 <= width else ""
