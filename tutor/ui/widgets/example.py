"""A problem that the engine works, to be read and not answered."""

from rich.text import Text

from tutor.engine.answers import Choice
from tutor.practice.drill import Drill
from tutor.practice.problem import draw
from tutor.store.drills import Work
from tutor.ui.text import indented, option_lines, worded
from tutor.ui.widgets import working
from tutor.ui.widgets.board import Board, givens_board

_FIGURE_ROWS = 13


def worked_example(skill: str, seed: int, width: int) -> list[Text]:
    """Returns the question, and then its working between the figure as it starts and as it ends."""
    example = Drill(draw(skill, seed), Work("example"))
    sheet = example.sheet
    lines = indented(worded(sheet.setting, sheet.task, width - 2), 1)
    lines += _without_its_rule(givens_board(sheet, sheet.asked[:1], "", width, _FIGURE_ROWS))
    if not example.has_steps and isinstance(choice := sheet.asked[0].answer, Choice):
        leads = [Text(f" {letter}  ", "accent") for letter in choice.letters]
        return lines + option_lines(leads, choice.options, width, airy=True)  # its key would spoil the real question
    while example.step:
        example.go_on()
    at_the_end = _without_its_rule(Board().draw(example, width, _FIGURE_ROWS))
    return [*lines, *indented(working.in_full(example, width - 2), 1), Text(), *at_the_end]


def _without_its_rule(board: list[Text]) -> list[Text]:
    """The working has headings of its own, and shows the numbers that the rule would."""
    return [line for line in board if not line.plain.startswith("──")]
