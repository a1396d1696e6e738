"""The figure, and under it a rule that carries every other number that the step needs."""

from collections.abc import Sequence, Set
from typing import TYPE_CHECKING

from rich.text import Text

from tutor.engine.figures import Cell, Network
from tutor.engine.formula import Ref
from tutor.engine.symbols import is_bracketed
from tutor.engine.trees import nodes
from tutor.engine.worksheet import Step, Worksheet
from tutor.shapes.bare import bare
from tutor.ui import pictures
from tutor.ui.medium import medium
from tutor.ui.pictures.rows import flowed, shown_width, with_long_runs
from tutor.ui.pictures.view import View
from tutor.ui.text import wrap

if TYPE_CHECKING:  # an exam draws boards too, and starts sooner without the marker
    from tutor.practice.drill import Drill


class Board:
    def __init__(self) -> None:
        self._drawn: tuple[object, list[Text]] = (None, [])

    def draw(self, drill: "Drill", width: int, height: int) -> list[Text]:
        state = (
            drill,
            drill.level,
            drill.earned.last,
            drill.pending,
            drill.asking,
            drill.marked,
            width,
            height,
            medium(),
        )
        if self._drawn[0] != state:  # it is the same for every key typed
            self._drawn = state, _drill_board(drill, width, height)
        return self._drawn[1]


def _drill_board(drill: "Drill", width: int, height: int) -> list[Text]:
    sheet, step, earned = drill.sheet, drill.step, drill.earned
    wanted, needs = drill.in_play()
    accepted = {each.id: each.answer.show(each.answer.read(typed)) for each, typed in drill.in_the_turn}
    view = View(lambda id: earned.shown(id) or accepted.get(id), earned.number, sheet.givens, wanted, set(needs))
    view.called = _symbols_in_formulas(sheet.behind(drill.pending, stop_at=earned.numbers))
    if not step:
        lines = board(sheet, sheet.asked[-1].scene, view, (), "", width, height)
    elif drill.level == "answer":
        view.lit = set()  # or every given would be
        not_stated = [id for id in needs if id not in sheet.stated]
        lines = board(sheet, (drill.asking or earned.left[0]).scene, view, not_stated, "", width, height)
    else:
        lines = board(sheet, earned.left[0].scene, view, needs, step.stage, width, height)
    return lines or ([Text()] if earned.lines and height > 0 else [])


def _symbols_in_formulas(steps: Sequence[Step]) -> dict[str, str]:
    """Returns what these steps call each value, by id. The last update's "new w" is now w, and its v is "old v"."""
    refs = (node for step in steps for node in nodes(step.formula) if isinstance(node, Ref))
    return {ref.id: ref.symbol for ref in refs if not is_bracketed(ref)}


def givens_board(sheet: Worksheet, steps: Sequence[Step], label: str, width: int, height: int) -> list[Text]:
    """Draws the figure before any working, with the givens alone. The rule has any others that the steps need."""
    named = {id for step in steps for id in step.formula.needs} - sheet.stated
    givens = {id: sheet.exact[id] for id in sheet.givens}
    view = View(sheet.givens.get, givens.get, givens, bare=True)
    return board(
        sheet, min(step.scene for step in steps), view, [id for id in givens if id in named], label, width, height
    )


def sketch_board(sheet: Worksheet, blanks: Set[str], width: int, height: int) -> list[Text]:
    """Draws the figure alone, with the givens that are not `blanks`."""
    givens = {id: text for id, text in sheet.givens.items() if id not in blanks}
    view = View(givens.get, lambda id: sheet.exact[id] if id in givens else None, sheet.givens, bare=True)
    return board(sheet, sheet.asked[0].scene, view, (), "", width, height) or [Text()]


def board(
    sheet: Worksheet, scene: int, view: View, needs: Sequence[str], label: str, width: int, height: int
) -> list[Text]:
    """No number in `needs` is ever left out. If they can't all fit, the board is taller than `height`."""
    figure = bare(sheet.figure(scene), sheet.givens) if view.bare else sheet.figure(scene)
    notes = [note for note in figure.notes if view.reached(note.id)] if isinstance(figure, Network) else []
    view.needed = set(needs)
    too_tall: list[list[Text]] = []
    room = height - 1
    while True:
        picture = pictures.draw(figure, view, width, room) if figure else []
        placed = view.drawn | {note.id for note in notes}
        cells = notes + [Cell(id, f"{view.called.get(id, sheet.symbols[id])} = ") for id in needs if id not in placed]
        if not (figure or cells or label):
            return []
        rule = _rule(label, [view.cell(cell) for cell in cells], width)
        if len(picture) >= height and not (label or cells):  # an empty rule is not worth scrolling for
            rule = []
        spare = height - len(picture + rule)
        if spare >= 0:
            return _spaced(picture, rule, spare)
        too_tall.append(picture + rule)
        if not picture or len(picture) > room:  # the figure has no smaller form
            return min(too_tall, key=len)
        room = height - len(rule)


def without_an_empty_rule(lines: list[Text]) -> list[Text]:
    """Drops the rule at the foot of a board if it carries no label and no value."""
    return lines[:-1] if lines and not lines[-1].plain.strip("─") else lines


def _spaced(picture: list[Text], rule: list[Text], spare: int) -> list[Text]:
    """Puts a blank row above the picture and another below it, as far as there are rows to spare."""
    above = [Text()] if picture and spare >= 2 else []
    below = [Text()] if picture and spare >= 3 else []
    return above + picture + below + rule


def _rule(label: str, cells: list[Text], width: int) -> list[Text]:
    """Draws a line with the label at its left and the values at its right. Values that don't fit follow in rows."""
    words = Text.assemble(("──", "faint"), (f" {label} " if label else "", "muted"))
    if shown_width(words) > width:
        return wrap(label, width, "muted") + (_rule("", cells, width) if cells else [])
    for joint in (" ── ", "  "):
        values = Text.assemble(" ", Text.assemble((joint, "faint")).join(cells), (" ──", "faint")) if cells else Text()
        if shown_width(words) + shown_width(values) <= width:
            dashes = "─" * (width - words.cell_len - values.cell_len)
            return [with_long_runs(Text.assemble(words, (dashes, "faint"), values))]
    after_the_label = flowed([words, *cells], width)
    by_themselves = flowed(cells, width)
    if label and len(by_themselves) < len(after_the_label):  # so a whole rule above them costs no row
        return [*_rule(label, [], width), *map(with_long_runs, by_themselves)]
    return list(map(with_long_runs, after_the_label))
