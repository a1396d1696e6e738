"""Small helpers for laying out lines of text. Nothing here reads markup, so users' text stays text."""

import re
import textwrap
from collections.abc import Iterable, Sequence

from rich.style import Style
from rich.text import Text

_GLUE = "\xa0"


def wrap(text: str, width: int, style: str = "", lead: Text | None = None) -> list[Text]:
    """Wrapped lines that hang under `lead`. A short equation such as "t = 1" stays on one line."""
    lead = lead or Text()
    glued = re.sub(r"(?<=\S) ([=−+]) (?=\S{1,7}( |$))", rf"{_GLUE}\1{_GLUE}", text)
    rows = textwrap.wrap(glued, max(width - lead.cell_len, 10), break_on_hyphens=False)
    indent = " " * lead.cell_len
    return [
        Text.assemble(indent if i else lead, (row.replace(_GLUE, " "), style)) for i, row in enumerate(rows)
    ]


def fitted(line: Text, width: int, *, pad: bool = False) -> Text:
    line = line.copy()
    line.truncate(max(width, 0), overflow="ellipsis", pad=pad)
    return line


def spread(left: Text, right: Text, width: int) -> Text:
    """One line with its two parts at either end."""
    return Text.assemble(fitted(left, width - right.cell_len - 1, pad=True), " ", right)


def indented(lines: Iterable[Text], by: int) -> list[Text]:
    return [Text.assemble(" " * by, line) for line in lines]


def heading(title: str, width: int) -> Text:
    return Text.assemble((title, "muted"), " ", ("─" * (width - len(title) - 1), "faint"))


def definitions(rows: Sequence[tuple[str, str]], width: int) -> list[Text]:
    column = max(len(term) for term, _ in rows) + 3
    return [
        line for term, text in rows for line in wrap(text, width, lead=Text(f"{term:{column}}", "accent"))
    ]


def meter(share: float, width: int, style: str = "accent") -> Text:
    filled = round(share * width)
    return Text.assemble(("━" * filled, style), ("─" * (width - filled), "faint"))


def clickable(text: Text, key: str) -> Text:
    """Text on which a click is a press of `key`."""
    text.stylize(Style(meta={"press": key}))
    return text


class Scroll:
    """A window on more lines than there is room for."""

    def __init__(self, top: int = 0) -> None:
        self.top = top

    def by(self, rows: int) -> None:
        self.top = max(0, self.top + rows)

    def window(self, lines: list[Text], height: int) -> list[Text]:
        self.top = max(0, min(self.top, len(lines) - height))
        shown, below = lines[self.top : self.top + height], len(lines) - self.top - height
        if self.top and shown:
            shown[0] = Text(f"  ↑ {self.top + 1} more", "muted")
        if below > 0 and shown:
            shown[-1] = Text(f"  ↓ {below + 1} more", "muted")
        return shown
