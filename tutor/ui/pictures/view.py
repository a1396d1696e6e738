"""All that a renderer is told: the values earned so far, and which are in play."""

from collections.abc import Callable

from rich.text import Text

from tutor.engine.figures import Cell


class View:
    def __init__(self, shown: Callable[[str], str | None], wanted: set[str], lit: set[str]) -> None:
        self.shown, self.wanted, self.lit = shown, wanted, lit
        self.drawn: set[str] = set()  # the ids that have found a place on screen

    def in_play(self, id: str) -> bool:
        return id in self.wanted or id in self.lit

    def value(self, id: str) -> tuple[str, str]:
        """A value's text and style."""
        if id in self.wanted:
            return " ? ", "wanted"
        text = self.shown(id)
        return ("·", "faint") if text is None else (text, "lit" if id in self.lit else "")

    def cell(self, cell: Cell) -> Text:
        if not cell.id:
            return Text(cell.label, "muted")
        self.drawn.add(cell.id)
        value, style = self.value(cell.id)
        value = "□" if cell.tail and value == "·" else value
        return Text.assemble((_label(cell), "muted"), (value, style), (cell.tail, "muted"))

    def width(self, cell: Cell, reserve: int) -> int:
        """With `reserve` cells kept for a value that is worked out, so that its arrival moves nothing."""
        if not cell.id:
            return len(cell.label)
        return (
            len(_label(cell))
            + max(len(self.value(cell.id)[0]), 0 if cell.given else reserve)
            + len(cell.tail)
        )


def _label(cell: Cell) -> str:
    return cell.label + (" " if cell.label and not cell.label.endswith(":") else "")
