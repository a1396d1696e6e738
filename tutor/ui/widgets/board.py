"""The figure, and under it a rule that carries every other number that the step needs."""

from collections.abc import Sequence, Set

from rich.text import Text

from tutor.engine.figures import Cell, Network
from tutor.engine.worksheet import Step, Worksheet
from tutor.practice.drill import Drill
from tutor.ui import pictures
from tutor.ui.pictures.bare import bare
from tutor.ui.pictures.view import View

_MOST_RULE_ROWS = 4


class Board:
    def __init__(self) -> None:
        self._drawn: tuple[object, list[Text]] = (None, [])

    def draw(self, drill: Drill, width: int, height: int) -> list[Text]:
        state = (drill, drill.earned.last, drill.pending, drill.asking, drill.marked, width, height)
        if self._drawn[0] != state:  # it is the same for every key typed
            self._drawn = state, _drill_board(drill, width, height)
        return self._drawn[1]


def _drill_board(drill: Drill, width: int, height: int) -> list[Text]:
    sheet, step, earned = drill.sheet, drill.step, drill.earned
    wanted, needs = drill.in_play()
    accepted = {each.id: each.answer.show(each.answer.read(typed)) for each, typed in drill.in_the_turn}
    view = View(lambda id: earned.shown(id) or accepted.get(id), earned.number, sheet.givens, wanted, set(needs))
    if not step:
        lines = board(sheet, sheet.asked[-1].scene, view, (), "", width, height)
    elif drill.level == "answer":
        view.lit = set()  # or every given would be
        lines = board(
            sheet,
            (drill.asking or earned.left[0]).scene,
            view,
            [id for id in needs if id not in sheet.stated],
            "",
            width,
            height,
        )
    else:
        lines = board(sheet, earned.left[0].scene, view, needs, step.stage, width, height)
    return lines or ([Text()] if earned.lines and height > 0 else [])


def givens_board(sheet: Worksheet, steps: Sequence[Step], label: str, width: int, height: int) -> list[Text]:
    """Before any working: the figure with the givens alone, and any others that these steps need."""
    named = {id for step in steps for id in step.formula.needs} - sheet.stated
    givens = {id: sheet.exact[id] for id in sheet.givens}
    view = View(sheet.givens.get, givens.get, givens, bare=True)
    return board(
        sheet, min(step.scene for step in steps), view, [id for id in givens if id in named], label, width, height
    )


def sketch_board(sheet: Worksheet, blanks: Set[str], width: int, height: int) -> list[Text]:
    """The figure alone, with the givens that are not `blanks`."""
    givens = {id: text for id, text in sheet.givens.items() if id not in blanks}
    view = View(givens.get, lambda id: sheet.exact[id] if id in givens else None, sheet.givens, bare=True)
    return board(sheet, sheet.asked[0].scene, view, (), "", width, height) or [Text()]


def board(
    sheet: Worksheet, scene: int, view: View, needs: Sequence[str], label: str, width: int, height: int
) -> list[Text]:
    figure = bare(sheet.figure(scene), sheet.givens) if view.bare else sheet.figure(scene)
    notes = figure.notes if isinstance(figure, Network) else ()
    for rule_rows in (*range(1, _MOST_RULE_ROWS + 1), None):  # at last, no picture and every value on the rule
        view.drawn.clear()
        picture = pictures.draw(figure, view, width, height - rule_rows) if figure and rule_rows else []
        placed = view.drawn | {note.id for note in notes}
        missing = [Cell(id, f"{sheet.symbols[id]} = ") for id in needs if id not in placed]
        cells = [*(note for note in notes if view.reached(note.id)), *missing]
        rule = _rule(label, [view.cell(cell) for cell in cells], width)
        if len(rule) <= (rule_rows or 0) or (rule_rows == _MOST_RULE_ROWS and len(picture + rule) <= height):
            break
    if len(rule) > height:
        rule = [*rule[: max(height - 1, 0)], Text("… too many values for this window; make it larger", "muted")]
    spare = height - len(picture + rule)
    if not picture or spare < 0:
        return rule if figure or cells or label else []
    return ([Text()] if spare >= 2 else []) + picture + ([Text()] if spare >= 5 else []) + rule


def _rule(stage: str, cells: list[Text], width: int) -> list[Text]:
    leads = [Text.assemble(("──", "faint"), (f" {stage} " if stage else "", "muted"))]
    rows = [Text()]
    for cell in cells:
        if leads[-1].cell_len + rows[-1].cell_len + cell.cell_len + 6 > width:
            leads.append(Text())
            rows.append(Text())
        rows[-1].append_text(Text.assemble(" ", cell, (" ──", "faint")))
    return [
        Text.assemble(lead, ("─" * (width - lead.cell_len - row.cell_len), "faint"), row)
        for lead, row in zip(leads, rows, strict=True)
    ]
