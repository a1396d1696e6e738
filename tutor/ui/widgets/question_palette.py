"""The exam's palette: each question's number, with a glyph for its state."""

from collections import Counter

from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.message import Message

from tutor.practice.exam.sitting import State, state
from tutor.store.papers import Paper
from tutor.ui.widgets.lines import Lines

_GLYPHS = {
    State.NOT_VISITED: ("·", "muted"),
    State.NOT_ANSWERED: ("○", "bad"),
    State.ANSWERED: ("●", "good"),
    State.MARKED: ("◇", "warn"),
    State.ANSWERED_AND_MARKED: ("◆", "warn"),
}
_CELL = 5  # columns


class QuestionPalette(Lines):
    """A click is found by its position, so that neighbours of one colour are sent to the terminal as one piece."""

    class Chosen(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self, paper: Paper, classes: str | None = None) -> None:
        super().__init__(self._draw_cells, classes=classes)
        self._paper, self._across = paper, 1

    def follow(self) -> None:
        """Scroll to the current question, if the rows don't all fit."""
        if self.max_scroll_y:
            row = Region(0, self._paper.at // self._across, 1, 1)
            self.scroll_to_region(row, animate=False, center=True, immediate=True, x_axis=False)

    def on_resize(self) -> None:
        self.call_after_refresh(self.follow)

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            column, row = offset.x // _CELL, offset.y + self.scroll_offset.y
            index = row * self._across + column
            if column < self._across and index < len(self._paper.questions):
                self.post_message(self.Chosen(index))

    def _draw_cells(self, width: int) -> list[Text]:
        self._across = max(width // _CELL, 1)
        cells = list(map(self._cell, range(len(self._paper.questions))))
        return [Text().join(cells[start : start + self._across]) for start in range(0, len(cells), self._across)]

    def _cell(self, index: int) -> Text:
        glyph, style = _GLYPHS[state(self._paper.responses[index])]
        if index == self._paper.at:
            return Text(f"[{glyph}{index + 1}]".ljust(_CELL), "lit")
        return Text(f" {glyph}{index + 1}".ljust(_CELL), style)


def counts(paper: Paper) -> list[Text]:
    """How many questions are in each state. It serves as the palette's legend too."""
    found = Counter(map(state, paper.responses))
    return [Text.assemble(" ", _GLYPHS[each], (f"{found[each]:3}", "strong"), f"  {each.value}") for each in State]
