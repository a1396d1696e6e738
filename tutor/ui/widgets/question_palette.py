"""The exam's palette: each question's number, with a glyph for its state."""

from collections import Counter
from math import ceil

from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.message import Message

from tutor.practice.exam.sitting import State, state
from tutor.store.papers import Paper
from tutor.ui.text import fitted, side_by_side, width_of
from tutor.ui.widgets.lines import FittedLines
from tutor.ui.widgets.question import as_given
from tutor.words import counted

_GLYPHS = {
    State.NOT_VISITED: ("·", "muted"),
    State.NOT_ANSWERED: ("○", "bad"),
    State.ANSWERED: ("●", "good"),
    State.MARKED: ("◇", "warn"),
    State.ANSWERED_AND_MARKED: ("◆", "warn"),
}
_CELL, _DETAILED_CELL = 5, 23  # columns


class QuestionPalette(FittedLines):
    """A click is found by its position, so that neighbours of one colour are sent to the terminal as one piece."""

    class Chosen(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self, paper: Paper, classes: str | None = None) -> None:
        super().__init__(self._draw_cells, classes=classes)
        self._paper = paper
        self._across = 1
        self._cell_width = _CELL
        self._cell_height = 1

    def follow(self) -> None:
        """Scroll to the current question, if the rows don't all fit."""
        if self.max_scroll_y:
            row = Region(0, self._paper.at // self._across, 1, 1)
            self.scroll_to_region(row, animate=False, center=True, immediate=True, x_axis=False)

    def on_resize(self) -> None:
        self.call_after_refresh(self.follow)

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            column = offset.x // self._cell_width
            row = (offset.y + self.scroll_offset.y) // self._cell_height
            index = row * self._across + column
            if column < self._across and index < len(self._paper.questions):
                self.post_message(self.Chosen(index))

    def _draw_cells(self, width: int, height: int) -> list[Text]:
        """In a pane with room for it, each question's kind, marks and response stand beside its number."""
        count = len(self._paper.questions)
        spare_rows = 0 if self.styles.is_auto_height else height
        across = ceil(count / max(spare_rows, 1))
        if spare_rows and across * _DETAILED_CELL <= width:
            self._across = across
            self._cell_width = width // across
            cells = list(map(self._detailed_cell, range(count)))
        else:
            self._across = max(width // _CELL, 1)
            self._cell_width = _CELL
            cells = list(map(self._cell, range(count)))
        rows = [Text().join(cells[start : start + self._across]) for start in range(0, count, self._across)]
        self._cell_height = 2 if 2 * len(rows) <= spare_rows else 1
        return [line for row in rows for line in (row, Text())[: self._cell_height]]

    def _detailed_cell(self, index: int) -> Text:
        question = self._paper.questions[index]
        given = as_given(self._paper.responses[index])
        terms = f" {question.kind}  {counted(question.marks, 'mark'):7}  "
        cell = Text.assemble(self._cell(index), (terms, "lit" if index == self._paper.at else "muted"))
        for lead in ("answer: ", "→ ") if given else ():  # a bare number would read as part of the marks
            if cell.cell_len + len(lead + given) < self._cell_width:  # part of a number would mislead
                cell.append(lead, "muted").append(given, "strong")
                break
        return fitted(cell, self._cell_width, pad=True)

    def _cell(self, index: int) -> Text:
        glyph, style = _GLYPHS[state(self._paper.responses[index])]
        if index == self._paper.at:
            return Text(f"[{glyph}{index + 1}]".ljust(_CELL), "lit")
        return Text(f" {glyph}{index + 1}".ljust(_CELL), style)


def counts(paper: Paper, width: int = 0) -> list[Text]:
    """Lists how many questions are in each state, in two columns if they fit. It serves as the palette's legend too."""
    found = Counter(map(state, paper.responses))
    rows = [Text.assemble(" ", _GLYPHS[each], (f"{found[each]:3}", "strong"), f"  {each.value}") for each in State]
    in_two_columns = side_by_side([rows[:3], rows[3:]], 1)
    return in_two_columns if width_of(in_two_columns) <= width else rows
