"""The line that answers are typed on. It has no blinking cursor, so it sends nothing while idle."""

import re

from rich.text import Text

from tutor.engine.spelling import LONGEST
from tutor.errors import printable

_CUT = "<cut>"  # stands where text did not fit; no number can hold it, so what is left is never marked
_THIN_SPACE_IN_A_NUMBER = re.compile(r"(?<=\d)[\u2009\u202f](?=\d{3}(?!\d))")


class AnswerBox:
    def __init__(self, text: str = "", longest: int = LONGEST) -> None:
        self._longest = longest
        self.text = text
        self._cursor = len(text)
        self._last = ""

    def insert(self, text: str) -> None:
        # A line break becomes a space, so that 12 and 34 on two lines are not 1234.
        text = re.sub(r"\s", " ", _THIN_SPACE_IN_A_NUMBER.sub("", text))
        text = "".join(filter(str.isprintable, text))
        room = max(self._longest - len(self.text), 0)
        if len(text) > room:
            text = text[:room] + ("" if _CUT in self.text else _CUT)
        self._set(self.text[: self._cursor] + text, self.text[self._cursor :])

    def press(self, key: str, character: str | None) -> None:
        """`character` is what a printable key types."""
        if character:
            self.insert(character)
            return
        before, after = self.text[: self._cursor], self.text[self._cursor :]
        match key:
            case "backspace" | "ctrl+h":
                self._set(before[:-1], after)
            case "delete" | "ctrl+d":
                self._set(before, after[1:])
            case "left":
                self._set(before[:-1], before[-1:] + after)
            case "right":
                self._set(before + after[:1], after[1:])
            case "home" | "ctrl+a":
                self._set("", self.text)
            case "end" | "ctrl+e":
                self._set(self.text, "")
            case "ctrl+u":
                self._set("", "")
            case "ctrl+w":
                self._set(before[: before.rstrip().rfind(" ") + 1], after)
            case "up":
                self._set(self._last or self.text, "")

    def toggle(self, letter: str, *, many: bool) -> None:
        """Pick an option or, of many, drop one that is picked."""
        picked = set(filter(str.isalpha, self.text.upper())) ^ {letter} if many else {letter}
        self._set(", ".join(sorted(picked)), "")

    def take(self) -> str:
        """Empty the box, so that keys typed ahead start afresh. ↑ brings the text back."""
        text = self.text.strip()
        self._last = text or self._last
        self._set("", "")
        return text

    def draw(self, width: int) -> Text:
        start = max(0, self._cursor - width + 1)
        shown = (self.text + " ")[start : start + width]
        # The text may have come from a file, with codes in it that a terminal would obey.
        line = Text("".join(printable(character) or " " for character in shown))
        line.stylize("cursor", self._cursor - start, self._cursor - start + 1)
        return line

    def _set(self, before: str, after: str) -> None:
        self.text, self._cursor = before + after, len(before)
