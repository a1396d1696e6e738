"""A list of rows that are edited in place, for the form and for Check my working.

One box moves from row to row. So there is nothing to mount when rows come and go, and thousands of rows are quick.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Region
from textual.message import Message

from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.lines import Lines


class Row(NamedTuple):
    line: Text
    box: range = range(0)  # the columns of its line that the box covers; none if nothing is typed in this row
    above: Sequence[Text] = ()  # such as a heading
    below: Sequence[Text] = ()  # such as an error


class RowEditor(Container):
    """`draw` is given a width. `at` is the row in hand."""

    @dataclass
    class RowClicked(Message):
        index: int

    def __init__(self, draw: Callable[[int], Iterable[Row]], box: AnswerBox) -> None:
        super().__init__()
        self.at = 0
        self._draw_rows, self._box = draw, box
        self._lines = Lines(self._draw)
        self._rows: list[Row] = []
        self._tops: list[int] = []  # the line at which each row starts
        self._end = 0  # the line after the last row

    def compose(self) -> ComposeResult:
        yield from (self._lines, self._box)

    def on_mount(self) -> None:
        self.watch(self._lines, "scroll_y", self._place_the_box, init=False)

    def on_resize(self) -> None:
        self.call_after_refresh(self.follow)

    def follow(self) -> None:
        """Scroll to the row in hand, with a line of its neighbours if there is room."""
        if self.at >= len(self._rows):
            return
        row = self._rows[self.at]
        top = self._tops[self.at]
        height = self.size.height
        line = top + len(row.above)
        least, most = line + len(row.below) + 2 - height, top - 1
        wanted = max(min(self._lines.scroll_offset.y, most), least)
        self._lines.scroll_to(y=min(wanted, line), animate=False, immediate=True, force=True)
        self._place_the_box()
        self.call_after_refresh(self._show_the_cursor)

    def on_click(self, event: events.Click) -> None:
        is_a_button = "press" in event.style.meta
        if event.widget is self._lines and not (is_a_button or self._lines.text_selection):
            line = event.screen_y - self._lines.region.y + self._lines.scroll_offset.y
            if line < self._end:
                self.post_message(self.RowClicked(bisect_right(self._tops, line) - 1))

    # The box lies over the list and not in it, so the list would miss the wheel there.

    def on_mouse_scroll_down(self) -> None:
        self._lines.scroll_relative(y=self.app.scroll_sensitivity_y, animate=False)

    def on_mouse_scroll_up(self) -> None:
        self._lines.scroll_relative(y=-self.app.scroll_sensitivity_y, animate=False)

    def _draw(self, width: int) -> list[Text]:
        self._rows = list(self._draw_rows(width))
        self._tops = []
        lines: list[Text] = []
        for row in self._rows:
            self._tops.append(len(lines))
            lines += (*row.above, row.line, *row.below)
        self._end = len(lines)
        self.call_later(self._place_the_box)
        return lines

    def _show_the_cursor(self) -> None:
        """The box scrolls to its cursor by the width that it had then, and it may have been hidden or resized."""
        cursor = Region(cell_len(self._box.value[: self._box.cursor_position]), 0, 1, 1)
        self._box.scroll_to_region(cursor, animate=False, force=True, immediate=True)

    def _place_the_box(self) -> None:
        if self.at < len(self._rows) and (row := self._rows[self.at]).box:
            line = self._tops[self.at] + len(row.above)
            self._box.styles.offset = (row.box.start, line - self._lines.scroll_offset.y)
            self._box.styles.width = len(row.box)
