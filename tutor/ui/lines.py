"""A widget of styled lines that repaints only what changed, which keeps a slow link quiet."""

from collections.abc import Callable

from rich.segment import Segment
from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tutor import plain
from tutor.errors import without_controls
from tutor.ui.ascii import in_ascii


class Lines(Widget):
    def __init__(self, draw: Callable[[int, int], list[Text]]) -> None:
        super().__init__()
        self._draw = draw
        self._strips: list[Strip] = []
        self._drawn_size = Size(0, 0)
        self.corner = Corner(self)

    def redraw(self) -> None:
        if not self._strips or self.size != self._drawn_size:
            return  # a full paint is on its way
        before, self._strips = self._strips, self._paint()
        if before[0] != self._strips[0]:
            self.corner.refresh()
        for y, (old, new) in enumerate(zip(before, self._strips, strict=True)):
            if old != new:
                left = _shared_start(list(old), list(new))
                right = _shared_start(_backwards(old), _backwards(new))
                self.refresh(Region(left, y, max(1, new.cell_length - left - right), 1))

    def on_resize(self) -> None:
        self.corner.refresh()

    def render_line(self, y: int) -> Strip:
        if self.size != self._drawn_size:
            self._strips, self._drawn_size = self._paint(), self.size
        return self._strips[y]

    def _paint(self) -> list[Strip]:
        (width, height), console = self.size, self.app.console
        page, lines = console.get_style("page"), self._draw(width, height)
        strips = []
        for line in [*lines, *[Text()] * (height - len(lines))][:height]:
            style = page + console.get_style(line.style or "none")
            segments = map(_harmless, Segment.apply_style(line.render(console), style))
            strip = Strip(segments).adjust_cell_length(width, style)
            strips.append((in_ascii(strip) if plain.wanted() else strip).simplify())
        return strips


class Corner(Widget):
    """Repeats the header's right end. Textual resends a line from its widget's left edge, and a clock ticks here."""

    DEFAULT_CSS = "Corner { layer: corner; dock: right; width: 6; height: 1; }"

    def __init__(self, lines: Lines) -> None:
        super().__init__()
        self._lines = lines

    def render_line(self, y: int) -> Strip:
        header = self._lines.render_line(0)
        return header.crop(max(header.cell_length - self.size.width, 0))


def _harmless(segment: Segment) -> Segment:
    """Text from a file or from another machine must never reach the terminal as a command."""
    return segment if segment.text.isprintable() else Segment(without_controls(segment.text), segment.style)


def _backwards(strip: Strip) -> list[Segment]:
    return [Segment(segment.text[::-1], segment.style) for segment in reversed(strip)]


def _shared_start(one: list[Segment], other: list[Segment]) -> int:
    """How many cells are the same at the start of both."""
    cells = 0
    for a, b in zip(one, other, strict=False):
        if a != b:
            alike = next((i for i, (x, y) in enumerate(zip(a.text, b.text, strict=False)) if x != y), None)
            shared = a.text[: len(b.text) if alike is None else alike] if a.style == b.style else ""
            return cells + Segment(shared).cell_length
        cells += a.cell_length
    return cells
