"""The exam's palette: each question's number, with a glyph for its state."""

from collections import Counter

from rich.text import Text

from tutor.practice.exam.sitting import State, state
from tutor.store.papers import Paper
from tutor.ui.text import pickable

GLYPHS = {
    State.NOT_VISITED: ("·", "muted"),
    State.NOT_ANSWERED: ("○", "bad"),
    State.ANSWERED: ("●", "good"),
    State.MARKED: ("◇", "warn"),
    State.ANSWERED_AND_MARKED: ("◆", "warn"),
}
_CELL = 5


def palette(paper: Paper, width: int, most_rows: int) -> list[Text]:
    """In a long paper, the rows round the current question. A click picks −1 for the first, −2 for the next."""
    cells = []
    for index, response in enumerate(paper.responses):
        glyph, style = GLYPHS[state(response)]
        cell = (
            Text(f" {glyph}{index + 1:<2} ", style)
            if index != paper.at
            else Text(f"[{glyph}{index + 1}]".ljust(_CELL), "lit")
        )
        cells.append(pickable(cell, -1 - index))
    across = (width - 2) // _CELL
    rows = [Text().join(cells[start : start + across]) for start in range(0, len(cells), across)]
    last = min(max(paper.at // across + most_rows // 2 + 1, most_rows), len(rows))
    shown = rows[max(last - most_rows, 0) : last]
    shown[-1].append((" ↓" if last < len(rows) else ""), "muted")
    return shown


def legend() -> Text:
    brief = {State.MARKED: "for review", State.ANSWERED_AND_MARKED: "both"}
    return Text("  ").join(Text.assemble(GLYPHS[each], (f" {brief.get(each, each.value)}", "muted")) for each in State)


def counts(paper: Paper) -> list[Text]:
    found = Counter(map(state, paper.responses))
    return [Text.assemble(GLYPHS[each], (f"{found[each]:4}", "strong"), f"  {each.value}") for each in State]
