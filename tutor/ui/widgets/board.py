"""The figure, and under it a rule that carries every other number that the step needs."""

from collections.abc import Sequence

from rich.text import Text

from tutor.engine.figures import Cell, Network
from tutor.engine.worksheet import Worksheet
from tutor.practice.drill import Drill
from tutor.ui import pictures
from tutor.ui.pictures.view import View

_MOST_RULE_ROWS = 4


class Board:
    def __init__(self) -> None:
        self._drawn: tuple[object, list[Text]] = (None, [])

    def draw(self, drill: Drill, width: int, height: int) -> list[Text]:
        state = (drill, drill.done, drill.mark, width, height)
        if self._drawn[0] != state:  # it is the same for every key typed
            (wanted, needs), step = drill.in_play(), drill.step
            view = View(drill.shown, drill.number, drill.sheet.givens, wanted, set(needs))
            scene, stage = (step or drill.sheet.asked[-1]).scene, step.stage if step else ""
            lines = board(drill.sheet, scene, view, needs if step else (), stage, width, height)
            self._drawn = state, lines or [Text()] * bool(drill.lines and height > 0)
        return self._drawn[1]


def board(
    sheet: Worksheet, scene: int, view: View, needs: Sequence[str], label: str, width: int, height: int
) -> list[Text]:
    figure = sheet.figure(scene)
    notes = figure.notes if isinstance(figure, Network) else ()
    for rule_rows in range(1, _MOST_RULE_ROWS + 1):
        view.drawn.clear()
        picture = pictures.draw(figure, view, width, height - rule_rows) if figure else []
        placed = view.drawn | {note.id for note in notes}
        missing = [Cell(id, f"{sheet.symbols[id]} = ") for id in needs if id not in placed]
        cells = [*(note for note in notes if view.reached(note.id)), *missing]
        rule = _rule(label, [view.cell(cell) for cell in cells], width)
        if len(rule) <= rule_rows:
            break
    if len(rule) > height:
        rule = [*rule[: max(height - 1, 0)], Text("… too many values for this window; make it larger", "muted")]
    spare = height - len(picture + rule)
    if not picture or spare < 0:
        return rule if figure or cells or label else []
    return [Text()] * (spare >= 2) + picture + [Text()] * (spare >= 5) + rule


def _rule(stage: str, cells: list[Text], width: int) -> list[Text]:
    leads, rows = [Text.assemble(("──", "faint"), (f" {stage} " if stage else "", "muted"))], [Text()]
    for cell in cells:
        if leads[-1].cell_len + rows[-1].cell_len + cell.cell_len + 6 > width:
            leads.append(Text())
            rows.append(Text())
        rows[-1].append_text(Text.assemble(" ", cell, (" ──", "faint")))
    return [
        Text.assemble(lead, ("─" * (width - lead.cell_len - row.cell_len), "faint"), row)
        for lead, row in zip(leads, rows, strict=True)
    ]
