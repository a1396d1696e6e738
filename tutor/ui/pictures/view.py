"""All that a renderer is told: the values earned so far, and which are in play."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from rich.text import Text

from tutor.engine.figures import Cell
from tutor.engine.symbols import NEW
from tutor.shapes.known import Known
from tutor.ui.ascii import as_shown

_WANTED = " ? "


@dataclass
class View(Known):
    bare: bool = False  # a question as it is printed, with no places for working
    needed: Set[str] = frozenset()  # lit or not, a figure that is cut down keeps these
    hops: Set[tuple[str, str]] = frozenset()  # along the paths that "Why?" shows, each value and the next
    called: Mapping[str, str] = field(default_factory=dict)  # symbols, by id, as the steps in play write them
    drawn: set[str] = field(default_factory=set)  # the ids that have found a place on screen

    def matters(self, id: str) -> bool:
        return self.in_play(id) or id in self.needed

    def reached(self, id: str) -> bool:
        return id in self.wanted or self.shown(id) is not None

    def value(self, id: str) -> tuple[str, str]:
        """Returns a value's text and style. The text is empty until the value is reached."""
        if id in self.wanted:
            return _WANTED, "wanted"
        return self.shown(id) or "", "lit" if id in self.lit else ""

    def cell(self, cell: Cell) -> Text:
        cell = self.current(cell)
        self.drawn.add(cell.id)
        return Text.assemble(*self._pieces(cell))

    def current(self, cell: Cell) -> Cell:
        """A gradient gives its place to the updated value, once that is reached."""
        return Cell(cell.becomes, NEW) if self.reached(cell.becomes) and cell.id not in self.wanted else cell

    def width(self, cell: Cell, reserve: int) -> int:
        """Returns the cell's width. `reserve` columns are kept for a value to come, so that nothing moves later."""
        now = sum(len(text) for text, _ in self._pieces(self.current(cell)))
        if not cell.id or cell.id in self.givens:
            return now
        label = max(len(as_shown(cell.label)), len(NEW) if cell.becomes and reserve else 0)
        return max(now, label + reserve + len(cell.tail))

    def _pieces(self, cell: Cell) -> list[tuple[str, str]]:
        if not cell.id:
            return [(cell.label, "muted")]
        label, value = as_shown(cell.label), self.value(cell.id)  # "delta" needs a wider box than "δ"
        if not value[0]:
            return [(label + (f"□{cell.tail}" if cell.tail else ""), "faint")]
        return [(label, "muted"), value, (cell.tail, "muted")]
