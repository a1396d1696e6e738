"""A widget of styled lines that repaints only what changed, which keeps a slow link quiet."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from tutor import plain
from tutor.errors import InputError, printable, without_controls
from tutor.ui.ascii import usable
from tutor.ui.text import alert


def painted(line: Text, console: Console, under: Style, width: int) -> Strip:
    """Renders a line, without its control characters.

    Text from a file, or from another machine, must never reach the terminal as a command.
    """
    style = under + console.get_style(line.style or "none")
    segments = (
        segment if segment.text.isprintable() else Segment(without_controls(segment.text), segment.style)
        for segment in Segment.apply_style(line.render(console), style)
    )
    return Strip(segments).adjust_cell_length(width, style).simplify()


def cannot_open(error: InputError) -> str:
    """Words the error from a stored problem that is from another release, or has been altered."""
    return f"This can't be opened: {printable(str(error)).rstrip('.')}."


class Lines(ScrollView, can_focus=False):
    """`draw` is given a width. The lines scroll if the widget is not tall enough for them."""

    ALLOW_MAXIMIZE = False

    @dataclass
    class Picked(Message):
        """A click on text that was made `pickable`."""

        lines: "Lines"
        target: int

    def __init__(self, draw: Callable[[int], list[Text]], id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._draw_lines = draw
        self._lines: list[Text] = []
        self._strips: dict[int, Strip] = {}  # of the lines that have been in view
        self._drawn_for: Size | None = None
        self._wants_its_end = False

    def redraw(self) -> None:
        """Call this after a change in what it shows. It repaints only the cells that differ."""
        if self._drawn_for is None or not self.is_on_screen:
            self.start_afresh()
            return
        old_lines, old_strips = self._lines, self._strips
        self._lay_out(self._drawn_for)
        if len(old_lines) != len(self._lines) and self.styles.is_auto_height:
            self.refresh(layout=True)
            return
        top = self.scroll_offset.y
        for y in range(top, top + self.size.height):
            if y not in old_strips:
                self.refresh_line(y)
            elif (new := self._strip(y)) == (old := old_strips[y]):
                continue
            elif plain.wanted():  # longer spellings will shift the cells, so the changed ones can't be picked out here
                self.refresh_line(y)
            else:
                left = _shared_start(list(old), list(new))
                right = _shared_start(_backwards(old), _backwards(new))
                self.refresh(Region(left, y - top, max(1, new.cell_length - left - right), 1))

    def start_afresh(self) -> None:
        """Call this after a change of theme, or of how much room its lines need."""
        self._drawn_for = None
        self.refresh(layout=True)

    def show_its_end(self) -> None:
        """Scrolls to the end when it is next drawn.

        Until then its size may not be known, as layout waits for a burst of keys to end.
        """
        self._wants_its_end = True
        self.refresh()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._fit(Size(width, container.height))
        return len(self._lines)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._fit(self.scrollable_content_region.size)
        if self._wants_its_end:
            self._wants_its_end = False
            self.scroll_end(animate=False, force=True, immediate=True)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        strip = self._strip(y)
        if (selection := self.text_selection) and (span := selection.get_span(y)) and y < len(self._lines):
            line = self._lines[y].copy()
            line.stylize(self.screen.get_component_rich_style("screen--selection"), span[0], _or_none(span[1]))
            strip = painted(line, self.app.console, self.rich_style, strip.cell_length)
        return strip.apply_offsets(0, y)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract("\n".join(without_controls(line.plain).rstrip() for line in self._lines)), "\n"

    def watch_show_vertical_scrollbar(self) -> None:
        """Textual starts a new scrollbar at the top, even if the lines have been scrolled already."""
        self.vertical_scrollbar.position = self.scroll_y

    def on_click(self, event: events.Click) -> None:
        meta = event.style.meta
        if "press" in meta:
            self.app.simulate_key(meta["press"])
        elif "pick" in meta and not self.text_selection:
            self.post_message(self.Picked(self, meta["pick"]))

    def _lines_for(self, size: Size) -> list[Text]:
        return self._draw_lines(usable(size.width))

    def _needs_laying_out(self, size: Size) -> bool:
        return self._drawn_for is None or size.width != self._drawn_for.width

    def _fit(self, size: Size) -> None:
        if size.width and self._needs_laying_out(size):
            self._lay_out(size)

    def _lay_out(self, size: Size) -> None:
        try:
            self._lines = self._lines_for(size)
        except InputError as error:
            self._lines = alert(cannot_open(error), size.width)
        self._strips = {}
        self._drawn_for = size
        if max(len(self._lines), self.virtual_size.height) > self.size.height or self.styles.is_auto_height:
            self.virtual_size = Size(0, len(self._lines))

    def _strip(self, y: int) -> Strip:
        if y not in self._strips:
            line = self._lines[y] if y < len(self._lines) else Text()
            width = 0 if self._drawn_for is None else self._drawn_for.width
            self._strips[y] = painted(line, self.app.console, self.rich_style, width)
        return self._strips[y]


class FittedLines(Lines):
    """`draw` is given a height too, as a figure is. If it can't keep to that height, the lines scroll."""

    def __init__(
        self, draw: Callable[[int, int], list[Text]], id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(lambda _: [], id, classes)
        self._draw_to_fit = draw

    def _lines_for(self, size: Size) -> list[Text]:
        return self._draw_to_fit(usable(size.width), size.height)

    def _needs_laying_out(self, size: Size) -> bool:
        return super()._needs_laying_out(size) or (size != self._drawn_for and not self.styles.is_auto_height)


def scroll_one_of(panes: Iterable[Lines], rows: int) -> None:
    """Scrolls the first pane that has more to show in that direction.

    This lets the keys reach panes that can't take the focus.
    """
    for pane in panes:
        can_move = pane.scroll_y > 0 if rows < 0 else pane.scroll_y < pane.max_scroll_y
        if pane.is_on_screen and can_move:
            pane.scroll_relative(y=rows, animate=False, immediate=True)
            return


def _or_none(end: int) -> int | None:
    """Textual gives −1 for a selection that runs to the end of the line."""
    return None if end < 0 else end


def _backwards(strip: Strip) -> list[Segment]:
    return [Segment(segment.text[::-1], segment.style) for segment in reversed(strip)]


def _shared_start(one: list[Segment], other: list[Segment]) -> int:
    """Counts the cells that are the same at the start of both."""
    cells = 0
    for a, b in zip(one, other, strict=False):
        if a != b:
            if a.style != b.style:
                return cells
            first_change = (at for at, (x, y) in enumerate(zip(a.text, b.text, strict=False)) if x != y)
            return cells + Segment(a.text[: next(first_change, len(b.text))]).cell_length
        cells += a.cell_length
    return cells
