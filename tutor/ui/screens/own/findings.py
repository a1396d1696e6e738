"""What Check my working says about the values that it has been given."""

from collections.abc import Mapping

from rich.text import Text

from tutor.engine.marking import Mark
from tutor.engine.verdicts import Verdict
from tutor.engine.worksheet import Step, Worksheet
from tutor.ui.text import pickable, wrap
from tutor.ui.widgets.asking import mark_lines
from tutor.words import counted


def findings(sheet: Worksheet, marks: Mapping[Step, Mark], width: int) -> list[Text]:
    """The first value that is wrong or, if none is, the first that is in doubt."""
    if not marks:
        return wrap("Type whichever values you have on paper, and pass over the rest.", width, "muted")
    if wrong := _marked(marks, Verdict.WRONG):
        return mark_lines(marks[wrong[0]], f"The first wrong value is {sheet.name(wrong[0])}. ", width)
    if doubted := _marked(marks, Verdict.IMPRECISE, Verdict.UNREADABLE):
        return mark_lines(marks[doubted[0]], f"{sheet.name(doubted[0])}: ", width)
    said = f"All {len(marks)} values that you have given check out." if len(marks) > 1 else "That value is right."
    return wrap(said, width, "good")


def request(name: str, row: int, width: int) -> list[Text]:
    """For the value that would show where the slip is. A click on it goes to its row."""
    said = f"What did you get for {name}? Fill it in, to find the first slip."
    return [pickable(line, row) for line in wrap(said, width, lead=Text("▸ ", "lit"))]


def carried_slips(marks: Mapping[Step, Mark], width: int) -> list[Text]:
    carried = _marked(marks, Verdict.CARRIED)
    if not (carried and _marked(marks, Verdict.WRONG, Verdict.IMPRECISE, Verdict.UNREADABLE)):
        return []
    verb = "carries" if len(carried) == 1 else "carry"
    said = f"{counted(len(carried), 'later value')} only {verb} a slip on, by the right method."
    return wrap(said, width, lead=Text("↳ ", "warn"))


def _marked(marks: Mapping[Step, Mark], *verdicts: Verdict) -> list[Step]:
    return [step for step, mark in marks.items() if mark.verdict in verdicts]
