"""What Check my working says about the values that it has been given."""

from collections.abc import Mapping

from rich.text import Text

from tutor.engine.marking import Mark
from tutor.engine.verdicts import Verdict
from tutor.engine.worksheet import Step, Worksheet
from tutor.practice.own.working import marked, wrong_value_using
from tutor.ui.text import alert, pressable, wrap
from tutor.ui.widgets.asking import mark_lines
from tutor.words import counted

_HOW_TO_BEGIN = "Type any values that you have on paper, in any row. Home goes to the first row."


def findings(sheet: Worksheet, marks: Mapping[Step, Mark], width: int) -> list[Text]:
    """Reports the first value that is wrong or, if none is, the first that is in doubt."""
    if not marks:
        return wrap(_HOW_TO_BEGIN, width, "muted")
    if wrong := marked(marks, Verdict.WRONG):
        return mark_lines(marks[wrong[0]], f"The first wrong value is {sheet.name(wrong[0])}. ", width)
    if doubted := marked(marks, Verdict.IMPRECISE, Verdict.UNREADABLE):
        return mark_lines(marks[doubted[0]], f"{sheet.name(doubted[0])}: ", width)
    said = f"All {len(marks)} values that you have given check out." if len(marks) > 1 else "That value is right."
    return wrap(said, width, "good")


def request(sheet: Worksheet, marks: Mapping[Step, Mark], asked: Step, width: int, *, is_elsewhere: bool) -> list[Text]:
    """Asks for the value that would show where the slip is. A click on the request goes to its row."""
    how = "Press > to go to its row." if is_elsewhere else "It will help to find the first slip."
    said = f"What did you get for {sheet.name(asked)}? {how}"
    wrong = wrong_value_using(sheet, marks, asked)
    if wrong and wrong is not marked(marks, Verdict.WRONG)[0]:
        said = f"{sheet.name(wrong)} is wrong too. {said}"
    lines = wrap(said, width, lead=Text("▸ ", "lit"))
    return [pressable(line, "greater_than_sign") for line in lines] if is_elsewhere else lines


def way_to_why(name: str, width: int) -> list[Text]:
    lines = wrap(f"Press ! for an explanation of {name}, and its lesson.", width, "muted")
    return [pressable(line, "exclamation_mark") for line in lines]


def way_to_the_notebook(width: int, *, is_there: bool) -> list[Text]:
    if is_there:
        return wrap("This mistake is in your notebook.", width, "muted")
    lines = wrap("^s keeps this mistake in your notebook.", width, "muted")
    return [pressable(line, "ctrl+s") for line in lines]


def other_convention(words: str, width: int, *, is_own: bool) -> list[Text]:
    switched = "the problem" if is_own else "a copy of the example"
    said = f"Your values all fit another convention: {words}. ^s switches {switched} to it."
    return [pressable(line, "ctrl+s") for line in alert(said, width)]


def carried_slips(marks: Mapping[Step, Mark], width: int) -> list[Text]:
    carried = marked(marks, Verdict.CARRIED)
    if not (carried and marked(marks, Verdict.WRONG, Verdict.IMPRECISE, Verdict.UNREADABLE)):
        return []
    verb = "is" if len(carried) == 1 else "are"
    said = f"{counted(len(carried), 'later value')} {verb} worked correctly, but from an earlier wrong value."
    return wrap(said, width, lead=Text("↳ ", "warn"))
