"""The line that answers are typed on: Textual's `Input`, with what a slow link and a drill need."""

import re
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Input

from tutor.errors import without_controls

LONGEST_PASTE = 100_000  # characters

_THIN_SPACE_IN_A_NUMBER = re.compile(r"(?<=\d)[\u2009\u202f](?=\d{3}(?!\d))")


def as_typed(pasted: str) -> str:
    """Returns one pasted line, without the characters that can't be seen."""
    spaced = re.sub(r"\s", " ", _THIN_SPACE_IN_A_NUMBER.sub("", pasted))
    return "".join(filter(str.isprintable, spaced)).strip()


class AnswerBox(Input):
    """It has no border and its cursor does not blink, so a key costs few bytes and an idle box costs none.

    A screen's own printable keys, such as `?` for a hint, are named in `leaves`. Their bindings need `priority`.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+u", "clear", show=False),
        Binding("ctrl+h", "delete_left", show=False),
    ]

    @dataclass
    class PastedLines(Message):
        """A paste of several lines. Nothing has been put in the box: the screen decides what they mean."""

        box: "AnswerBox"
        lines: list[str]

    @dataclass
    class PasteRefused(Message):
        why: str

    def __init__(self, text: str = "", *, leaves: str = "", id: str | None = None) -> None:
        super().__init__(without_controls(text), compact=True, select_on_focus=False, id=id)
        self.cursor_blink = False
        self._leaves = leaves
        self._last = ""

    def show(self, text: str) -> None:
        """Replace its text, and put the cursor at the end."""
        self.value = without_controls(text)
        self.cursor_position = len(self.value)

    def take(self) -> str:
        """Empty the box, so that keys typed ahead start afresh."""
        text = self.value.strip()
        self._last = text or self._last
        self.clear()
        return text

    def recall(self) -> None:
        """Bring back what was last taken."""
        self.show(self._last or self.value)

    def action_clear(self) -> None:
        self.clear()

    @property
    def takes_a_slash(self) -> bool:
        """Whether a slash is typed into the box now.

        No number starts with a slash or has two running, so in those places it opens the menu.
        """
        return "/" not in self._leaves and bool(self.value) and not self.value[: self.cursor_position].endswith("/")

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if key == "slash":
            return self.takes_a_slash
        return super().check_consume_key(key, character) and character not in set(self._leaves)

    def drop_a_slash(self) -> None:
        """Deletes the first of the two slashes that opened the menu."""
        if "/" not in self._leaves and self.value[: self.cursor_position].endswith("/"):
            self.action_delete_left()

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()  # Input would keep the first line, and silently drop the rest
        event.stop()
        if len(event.text) > LONGEST_PASTE:
            self.post_message(self.PasteRefused(f"That paste is too long: up to {LONGEST_PASTE:,} characters fit."))
        elif len(lines := event.text.strip().splitlines()) > 1:
            self.post_message(self.PastedLines(self, lines))
        else:
            self.replace(as_typed(event.text), *self.selection)
