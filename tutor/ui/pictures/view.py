"""All that a renderer is told: the values earned so far, and which are in play."""

from collections.abc import Callable

from rich.text import Text

from tutor.engine.figures import Cell

_WANTED = " ? "


class View:
    def __init__(self, shown: Callable[[str], str | None], wanted: set[str], lit: set[str]) -> None:
        self.shown, self.wanted, self.lit = shown, wanted, lit
        self.drawn: set[str] = set()  # the ids that have found a place on screen

    def in_play(self, id: str) -> bool:
        return id in self.wanted or id in self.lit

    def reached(self, id: str) -> bool:
        return id in self.wanted or self.shown(id) is not None

    def value(self, id: str) -> tuple[str, str]:
        """A value's text and style; no text until it is reached."""
        if id in self.wanted:
            return _WANTED, "wanted"
        return self.shown(id) or "", "lit" if id in self.lit else ""

    def cell(self, cell: Cell) -> Text:
        self.drawn.add(cell.id)
        return Text.assemble(*self._pieces(cell))

    def width(self, cell: Cell, reserve: int) -> int:
        """With `reserve` cells kept for a value still to come, so that its arrival moves nothing."""
        now = sum(len(text) for text, _ in self._pieces(cell))
        if not cell.id or (cell.given and not cell.becomes):
            return now
        return max(now, len(cell.label) + reserve + len(cell.tail))

    def _pieces(self, cell: Cell) -> list[tuple[str, str]]:
        if not cell.id:
            return [(cell.label, "muted")]
        value = self.value(cell.id)
        if cell.becomes in self.wanted:
            return [value, ("→", "muted"), self.value(cell.becomes)]
        if self.reached(cell.becomes):
            text, style = self.value(cell.becomes)
            value = text, style or "good"
        if not value[0]:
            return [(cell.label + (f"□{cell.tail}" if cell.tail else ""), "faint")]
        return [(cell.label, "muted"), value, (cell.tail, "muted")]
