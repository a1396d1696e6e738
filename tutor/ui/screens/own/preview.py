"""A problem as it is printed, before any working: its question, its diagram, and the names of its steps."""

from collections.abc import Set
from itertools import groupby

from rich.text import Text

from tutor.engine.working import Working
from tutor.engine.worksheet import Worksheet
from tutor.ui.text import centred_in_height, fitted, heading, worded
from tutor.ui.widgets.board import sketch_board, without_an_empty_rule

_MOST_STEPS_LISTED = 200


def question(sheet: Worksheet, width: int) -> list[Text]:
    return worded(sheet.setting, sheet.task, width)


def diagram(sheet: Worksheet, width: int, height: int, blanks: Set[str] = frozenset()) -> list[Text]:
    """`blanks` are the givens that have not been typed yet."""
    return in_the_middle(sketch_board(sheet, blanks, width, height), height)


def steps(sheet: Worksheet, width: int) -> list[Text]:
    """Lists what has to be worked out, without any of the values."""
    every, final = Working(sheet).steps_with_lines(), set(sheet.ask)
    listed = every[:_MOST_STEPS_LISTED]
    left_out = every[_MOST_STEPS_LISTED:]
    column = max(len(step.symbol) for step in listed)
    lines = []
    for stage, staged in groupby(listed, key=lambda step: step.stage):
        lines += [Text(), heading(stage, width)]
        for step in staged:
            symbol = Text(f"{step.symbol:{column}}  ", "lit" if step in final else "page")
            lines.append(fitted(Text.assemble(symbol, (step.meaning, "muted")), width))
    if left_out:
        lines.append(Text(f"and {len(left_out):,} more", "muted"))
    return lines[1:]


def in_the_middle(board: list[Text], height: int) -> list[Text]:
    """Centres a board in the height. An empty rule is left out, since the pane has an edge of its own."""
    return centred_in_height(without_an_empty_rule(board), height)
