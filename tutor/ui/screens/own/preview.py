"""A problem as it is printed, before any working: its question and its diagram."""

from collections.abc import Set

from rich.text import Text

from tutor.engine.worksheet import Worksheet
from tutor.ui.text import worded
from tutor.ui.widgets.board import sketch_board


def question(sheet: Worksheet, width: int) -> list[Text]:
    return worded(sheet.setting, sheet.task, width)


def diagram(sheet: Worksheet, width: int, height: int, blanks: Set[str] = frozenset()) -> list[Text]:
    """`blanks` are the givens that have not been typed yet."""
    return in_the_middle(sketch_board(sheet, blanks, width, height), height)


def in_the_middle(board: list[Text], height: int) -> list[Text]:
    """A board ends in a rule. Where that carries nothing it is left out, since the pane has an edge of its own."""
    if board and not board[-1].plain.strip("─"):
        board = board[:-1]
    return [Text()] * max((height - len(board)) // 2, 0) + board
