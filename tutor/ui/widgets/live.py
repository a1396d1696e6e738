"""Lines that change many times a second. They repaint only the cells that changed, and count what that costs."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby, repeat
from math import inf

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip

from tutor.ui.widgets.lines import FittedLines

Cell = tuple[str, Style | None]

_LONGEST_GAP = 2  # unchanged cells that are sent again, in place of a move of the cursor
_BYTES_A_MOVE, _BYTES_A_COLOUR = 8, 19


class LiveLines(FittedLines):
    def __init__(self, draw: Callable[[int, int], list[Text]], id: str) -> None:
        super().__init__(draw, id)
        self._unshown = deque[tuple[int, Text]]()  # the rest of a frame, with the row of each line

    @property
    def is_in_mid_frame(self) -> bool:
        return bool(self._unshown)

    def redraw(self) -> None:
        self.drop_the_frame()
        self.show_more()

    def drop_the_frame(self) -> None:
        """Forgets the rest of the frame, which is out of date."""
        self._unshown.clear()

    def show_more(self, budget: float = inf) -> int:
        """Shows more of this frame, or else begins the next, and stops once the bytes pass the budget.

        Gives about how many bytes the terminal will be sent.
        """
        if self._drawn_for is None or not self.is_on_screen:
            self._drawn_for = None  # it is drawn when it comes into view
            self.drop_the_frame()
            return 0
        if not self._unshown:
            lines = self._lines_for(self._drawn_for)
            self._unshown.extend(enumerate(lines + [Text()] * (len(self._lines) - len(lines))))
            self._lines += [Text()] * (len(lines) - len(self._lines))
        cost = 0
        while self._unshown and cost < budget:
            cost += self._show_line(*self._unshown.popleft())
        return cost

    def _show_line(self, y: int, line: Text) -> int:
        if line == self._lines[y]:
            return 0
        self._lines[y], old_strip = line, self._strips.pop(y, None)
        old = _cells(old_strip) if old_strip else []
        new = _cells(self._strip(y))
        if not new or len(old) != len(new):
            self.refresh_line(y)
            return _cost(new)
        changes = list(_changes(old, new))
        for start, end in changes:
            self.refresh(Region(start, y, end - start, 1))
        return sum(_cost(new[start:end]) for start, end in changes)

    def _lay_out(self, size: Size) -> None:
        self.drop_the_frame()
        super()._lay_out(size)

    def _strip(self, y: int) -> Strip:
        if y not in self._strips:
            strip = super()._strip(y)
            self._strips[y] = Strip(map(_without_unseen_ink, strip), strip.cell_length)
        return self._strips[y]


def _without_unseen_ink(segment: Segment) -> Segment:
    """Spaces need no colour of their own, and leaving it out halves their cost."""
    return Segment(segment.text, _background_of(segment.style)) if segment.text.isspace() else segment


@cache
def _background_of(style: Style | None) -> Style | None:
    return style if style is None or style.meta else style.background_style


def _cells(strip: Strip) -> list[Cell]:
    """Splits a strip into cells. It gives none if a character is not one cell wide, as in some labels from a file."""
    cells = [cell for segment in strip for cell in zip(segment.text, repeat(segment.style))]
    return cells if len(cells) == strip.cell_length else []


def _changes(old: list[Cell], new: list[Cell]) -> Iterator[tuple[int, int]]:
    start = end = 0
    for x in (x for x, (was, now) in enumerate(zip(old, new, strict=True)) if was != now):
        if not end or x - end > _LONGEST_GAP:
            if end:
                yield start, end
            start = x
        end = x + 1
    if end:
        yield start, end


def _cost(cells: list[Cell]) -> int:
    styles = (style for style, _ in groupby(style for _, style in cells) if style)
    colours = sum(1 for style in styles for colour in (style.color, style.bgcolor) if colour)
    return _BYTES_A_MOVE + _BYTES_A_COLOUR * colours + len("".join(text for text, _ in cells).encode())
