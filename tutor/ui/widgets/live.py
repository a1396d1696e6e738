"""Lines that change many times a second. They repaint only the cells that changed, and count what that costs."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby, repeat

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from tutor.ui.widgets.lines import FittedLines

Cell = tuple[str, Style | None]

_LONGEST_GAP = 2  # unchanged cells that are sent again, in place of a move of the cursor
_BYTES_A_MOVE, _BYTES_A_COLOUR = 8, 19


class LiveLines(FittedLines):
    def redraw(self) -> None:
        self.show_next_frame()

    def show_next_frame(self) -> int:
        """Gives about how many bytes the terminal will be sent."""
        if self._drawn_for is None or not self.is_on_screen:
            self._drawn_for = None  # it is drawn when it comes into view
            return 0
        old_lines, old_strips, cost = self._lines, self._strips, 0
        self._lay_out(self._drawn_for)
        for y in range(self.size.height):
            if y not in old_strips:
                self.refresh_line(y)
            elif old_lines[y : y + 1] == self._lines[y : y + 1]:
                self._strips[y] = old_strips[y]
            elif not (cells := _cells(self._strip(y))) or len(cells) != len(old_cells := _cells(old_strips[y])):
                self.refresh_line(y)
            else:
                for start, end in _changes(old_cells, cells):
                    self.refresh(Region(start, y, end - start, 1))
                    cost += _cost(cells[start:end])
        return cost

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
    """None at all if a character is not one cell wide, as in some labels from a file."""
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
    colours = sum(bool(style.color) + bool(style.bgcolor) for style in styles)
    return _BYTES_A_MOVE + _BYTES_A_COLOUR * colours + len("".join(text for text, _ in cells).encode())
