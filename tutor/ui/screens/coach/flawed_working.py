"""The numbered lines of someone's working, of which one is selected."""

import textwrap

from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip

from tutor.practice.coach.find_error import FindError
from tutor.ui.text import pickable, unbroken, wrap
from tutor.ui.widgets.lines import FittedLines

_MARGIN = Text(" " * 5)  # as wide as a line's mark and number

Block = list[Text]  # the rows that one line takes


class FlawedWorking(FittedLines):
    """Under the selected line stand the earlier values that it uses, if their own lines can't be seen with it."""

    def __init__(self, case: FindError) -> None:
        super().__init__(self._draw, "solution")
        self._case = case
        self.at = case.wrong_line if case.found else 0
        self._end_of_selected = 0  # in rows from the top
        self._must_scroll = True

    def select(self, line: int) -> None:
        self.at = line
        self._must_scroll = True
        self.redraw()
        self.refresh_line(self.scroll_offset.y)  # so that it is drawn even if nothing in view has changed

    def on_resize(self) -> None:
        self._must_scroll = True
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        """It scrolls only now, as its size is not known until a burst of keys has ended."""
        self._fit(self.scrollable_content_region.size)
        if self._must_scroll:  # as little as it can, because a line is judged by those above it
            self._must_scroll = False
            top = max(self._end_of_selected - self.size.height, 0)
            self.scroll_to(y=top, animate=False, force=True, immediate=True)
        return super().render_lines(crop)

    def most_rows(self, width: int) -> int:
        """Returns the rows that it needs to show every line."""
        lines = range(len(self._case.lines))
        notes = (len(self._note(line, width, first_in_view=0)) for line in lines)
        return sum(len(self._line(line, width)) for line in lines) + max(notes)

    def least_rows(self, width: int) -> int:
        """Returns the rows that it needs to show the selected line, with all that is needed to judge it."""
        return len(self._line(self.at, width) + self._note(self.at, width, first_in_view=self.at))

    def _draw(self, width: int, height: int) -> list[Text]:
        blocks = self._blocks(width, height)
        line = blocks[self.at]
        for first_in_view in range(self.at + 1):
            blocks[self.at] = line + self._note(self.at, width, first_in_view)
            if _rows(blocks[first_in_view : self.at + 1]) <= height:
                break
        self._end_of_selected = _rows(blocks[: self.at + 1])
        return [row for block in blocks for row in block]

    def _blocks(self, width: int, height: int) -> list[Block]:
        """Where there is room, a blank row parts the lines. With more room, each says what it works out."""
        plain = [self._line(line, width) for line in range(len(self._case.lines))]
        spaced = [[Text(), *block] for block in plain]
        explained = [
            [*block, *(pickable(row, line) for row in wrap(step.meaning, width, "muted", _MARGIN))]
            for line, (block, (step, _)) in enumerate(zip(spaced, self._case.lines, strict=True))
        ]
        room = height - (self.most_rows(width) - _rows(plain))
        return next((blocks for blocks in (explained, spaced) if _rows(blocks) <= room), plain)

    def _line(self, line: int, width: int) -> Block:
        glyph, style = " ", ""
        if line == self.at:
            glyph, style = ("✗", "bad") if self._case.found else ("▸", "lit")
        lead = Text.assemble((glyph, style), (f" {line + 1:<3}", "muted"))
        # It may break at any space, so that a long sum is never broken inside a number.
        rows = textwrap.wrap(str(self._case.lines[line][1]), width - len(_MARGIN), break_on_hyphens=False)
        return [pickable(Text.assemble(_MARGIN if at else lead, (row, style)), line) for at, row in enumerate(rows)]

    def _note(self, line: int, width: int, first_in_view: int) -> Block:
        unseen = (each for each in self._case.operands(line) if each.line is None or each.line < first_in_view)
        values = ", ".join(unbroken(f"{each.symbol} = {each.value}") for each in unseen)
        return wrap(f"with {values}", width, "muted", _MARGIN) if values else []


def _rows(blocks: list[Block]) -> int:
    return sum(map(len, blocks))
