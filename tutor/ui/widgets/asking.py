"""What stands round a drill's answer box: the hints, the last marks, and the prompt."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from tutor.engine.answers import Choice, Number
from tutor.engine.marking import Mark
from tutor.engine.numbers import show
from tutor.engine.reading import read_number
from tutor.engine.tolerance import Verdict
from tutor.engine.worksheet import Step
from tutor.errors import InputError
from tutor.practice.drill import Drill, Marked
from tutor.ui.text import fitted, option_lines, unbroken, wrap
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.words import listed_briefly

VERDICT_STYLES = dict.fromkeys(Verdict, "warn") | {Verdict.RIGHT: "good", Verdict.WRONG: "bad"}
_MOST_LISTED = 8
_AIRY = 20  # rows, from which a question with no figure spaces its options out
_OPENED = "Work it from here, or give the final answer again."


def mark_lines(mark: Mark, lead: str, width: int) -> list[Text]:
    style = VERDICT_STYLES[mark.verdict]
    return wrap(lead + mark.message, width, style, Text(f"{mark.verdict.glyph} ", style))


def hint_lines(rung: str, text: str, width: int) -> list[Text]:
    return wrap(text, width, "strong" if rung == "worked" else "", Text(f"  {rung:8} ", "warn"))


def notes(drill: Drill, why: str, width: int, most: int) -> list[Text]:
    """The hints, the coach's reason and the last marks. The newest is always whole; older ones go as room runs out."""
    blocks = [hint_lines(*hint, width) for hint in drill.hints()]
    if why and not drill.attempt.hints:
        advice = " Know it already? ^l lets you try." if drill.level == "example" else ""
        blocks.append(wrap(why + advice, width, "muted", Text(f"  {'why':8} ", "accent")))
    alike = groupby(drill.marked, key=lambda each: (each.mark.verdict, each.mark.mistakes[:1]))
    marks = [_marks_alike(drill, list(marked), width) for _, marked in alike]
    while len(marks) > 1 and sum(map(len, marks)) > most:  # of a line's marks, the first matters most
        del marks[-1]
    if drill.just_opened:
        marks.append(wrap(_OPENED, width, "muted", Text("  ")))
    if marks:
        blocks.append([line for block in marks for line in block])
    while len(blocks) > 1 and sum(map(len, blocks)) > most:
        del blocks[0]
    return [line for block in blocks for line in block]


def _marks_alike(drill: Drill, marked: Sequence[Marked], width: int) -> list[Text]:
    """Values that went wrong in the same way share one message."""
    (step, mark, _), others = marked[0], [_name(drill, each.step) for each in marked[1:]]
    if others:
        mark = mark._replace(message=f"{mark.message} Likewise {listed_briefly(others, 3)}.")
    plain_to_see = step is drill.step and drill.takes_hints and not others
    return mark_lines(mark, "" if plain_to_see else f"{_name(drill, step)}: ", width)


def prompt(drill: Drill, box: AnswerBox, width: int, height: int) -> list[Text]:
    step, *others = drill.pending
    lines = []
    if so_far := ", ".join(f"{each.symbol} = {typed}" for each, typed in drill.in_the_turn[-4:]):
        lines.append(fitted(Text.assemble(("✓ ", "good"), so_far), width))
    meaning = step.meaning
    if others:
        names = [unbroken(_name(drill, each)) for each in drill.pending]
        meaning = f"In one line with commas, or one at a time: {listed_briefly(names, _MOST_LISTED)}"
    lines += wrap(meaning, width, lead=Text("  "))
    if isinstance(choice := step.answer, Choice):
        leads = [Text(f"  {letter}  ", "lit") for letter in choice.letters]
        lines += option_lines(leads, choice.options, width, airy=height >= _AIRY and not drill.sheet.figure(step.scene))
    lead = Text(f"▸ {step.symbol}{', …' if others else ''} = ", "lit")
    if drill.level == "example":
        return [*lines, Text.assemble(lead, ("press Enter to see it worked", "muted"))]
    aside = ("" if others else _reads_as(step, box.text)) if box.text else f"  {_expected(drill, step)}"
    entry = box.draw(width - lead.cell_len - len(aside))
    return [*lines, Text.assemble(lead, entry, (aside, "muted" if box.text else "faint"))]


def _name(drill: Drill, step: Step) -> str:
    """Its stage is left out where the rule above names it already."""
    named_above = drill.level != "answer" and drill.step and drill.step.stage == step.stage
    return step.symbol if named_above else drill.sheet.name(step)


def _expected(drill: Drill, step: Step) -> str:
    if isinstance(step.answer, Choice):
        return "type the letters" if step.answer.many else "type a letter"
    return drill.precision if step.answer == Number() else ""


def _reads_as(step: Step, typed: str) -> str:
    """While the box holds an expression, its value."""
    if not isinstance(step.answer, Number):
        return ""
    try:
        reading = read_number(typed)
    except InputError:
        return ""
    return "" if reading.plain else f"  → {show(reading.value)}"
