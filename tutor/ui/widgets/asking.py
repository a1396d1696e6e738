"""What stands round a drill's answer box: the hints, the last marks, and the prompt."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from tutor.engine.answers import Choice, Number
from tutor.engine.marking import Mark
from tutor.engine.numbers import show
from tutor.engine.reading import read_number
from tutor.engine.verdicts import Verdict
from tutor.engine.worksheet import Step
from tutor.errors import InputError, printable
from tutor.practice.breakdown import Breakdown
from tutor.practice.drill import Drill
from tutor.practice.follow_up import Marked
from tutor.ui.text import fitted, option_lines, unbroken, wrap
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.words import listed_briefly

VERDICT_STYLES = dict.fromkeys(Verdict, "warn") | {Verdict.RIGHT: "good", Verdict.WRONG: "bad"}
_MOST_LISTED = 8
_AIRY = 20  # rows, from which a question with no figure spaces its options out
_LEAST_ENTRY = 16  # columns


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
    alike = groupby(drill.marked, key=lambda each: (each.mark.verdict, each.mark.mistakes[:1], each.mark.explained))
    marks = [_marks_alike(drill, list(marked), width) for _, marked in alike]
    while len(marks) > 1 and sum(map(len, marks)) > most:  # of a line's marks, the first matters most
        del marks[-1]
    if drill.remark:  # a question about a possible cause must come straight after that cause
        marks.insert(0 if drill.awaits_yes_or_no else len(marks), wrap(drill.remark, width, lead=Text("  ")))
    if marks:
        blocks.append([line for block in marks for line in block])
    while len(blocks) > 1 and sum(map(len, blocks)) > most:
        del blocks[0]
    return [line for block in blocks for line in block]


def _marks_alike(drill: Drill, marked: Sequence[Marked], width: int) -> list[Text]:
    """Values that went wrong in the same way share one message."""
    (step, mark, _), others = marked[0], [_name(drill, each.step) for each in marked[1:]]
    if others:
        likewise = "Likewise" if mark.verdict is not Verdict.WRONG or mark.explained else "Also wrong:"
        mark = mark._replace(message=f"{mark.message} {likewise} {listed_briefly(others, 3)}.")
    part = drill.breakdown.part if drill.breakdown else None
    plain_to_see = not others and (step is part or (step is drill.step and drill.takes_hints and not part))
    return mark_lines(mark, "" if plain_to_see else f"{_name(drill, step)}: ", width)


def prompt(drill: Drill, box: AnswerBox, width: int, height: int) -> list[Text]:
    if drill.asking:
        return _asking_for_a_value(drill, drill.asking, box, width)
    if drill.breakdown:
        return _asking_for_a_part(drill.breakdown, box, width)
    step, *others = drill.pending
    lines = []
    if so_far := ", ".join(f"{each.symbol} = {typed}" for each, typed in drill.in_the_turn[-4:]):
        lines.append(fitted(Text.assemble(("✓ ", "good"), so_far), width))
    meaning = step.meaning
    if others:
        names = [unbroken(_name(drill, each)) for each in drill.pending]
        meaning = f"In one line with commas, or one at a time: {listed_briefly(names, _MOST_LISTED)}"
    if drill.awaits_yes_or_no:
        meaning = "Is that what you did? Type yes or no, or a new value."
    lines += wrap(meaning, width, lead=Text("  "))
    if isinstance(choice := step.answer, Choice):
        leads = [Text(f"  {letter}  ", "lit") for letter in choice.letters]
        lines += option_lines(leads, choice.options, width, airy=height >= _AIRY and not drill.sheet.figure(step.scene))
    lead = Text(f"▸ {step.symbol}{', …' if others else ''} = ", "lit")
    if drill.level == "example":
        return [*lines, Text.assemble(lead, ("press Enter to see it worked", "muted"))]
    return [*lines, _entry(lead, box, width, None if others else step, _expected(drill, step))]


def _asking_for_a_value(drill: Drill, step: Step, box: AnswerBox, width: int) -> list[Text]:
    assert drill.trace
    marks, name = {each.id: mark for each, mark in drill.trace.marks.items()}, drill.sheet.name
    told = [(drill.sheet.steps[id], text, marks[id].verdict) for id, text in drill.work.told.items() if text]
    is_said_above = len(told) == len(drill.marked)
    lines = [] if is_said_above else _row([_cell(name(each), text, verdict) for each, text, verdict in told], width)
    lines += wrap(f"Let's find where it went wrong. What did you get for {name(step)}?", width, "strong", Text("  "))
    advice = f"{step.meaning}. For a new try at your answer, start with =."
    lines += wrap(advice, width, "muted", Text("  "))
    return [*lines, _entry(Text(f"▸ {step.symbol} = ", "lit"), box, width, step, "press Enter if you don't have it")]


def _asking_for_a_part(breakdown: Breakdown, box: AnswerBox, width: int) -> list[Text]:
    step, part, parts = breakdown.step, breakdown.part, breakdown.parts
    lines = _row([_cell(each.symbol, breakdown.value(each), Verdict.RIGHT) for each in parts[: breakdown.done]], width)
    if not part:
        lines += wrap(f"Now work out {step.symbol} with the numbers in.", width, "strong", Text("  "))
        lead = fitted(Text(f"▸ {breakdown.put_together()}", "lit"), width - _LEAST_ENTRY) + Text(" = ", "lit")
        return [*lines, _entry(lead, box, width, step, "type it, or ? for a hint")]
    place = f"{breakdown.noun} {breakdown.done + 1} of {len(parts)}"
    lines += wrap(f"Let's break {step.symbol} down. This is {place}.", width, "strong", Text("  "))
    return [*lines, _entry(Text(f"▸ {part.symbol} = ", "lit"), box, width, part, "")]


def _cell(name: str, value: str, verdict: Verdict) -> Text:
    carried = " follows from a slip" if verdict is Verdict.CARRIED else ""
    glyph = (f"{verdict.glyph} ", VERDICT_STYLES[verdict])
    return Text.assemble(glyph, f"{name} = {printable(value)}", (carried, "muted"))


def _row(cells: list[Text], width: int) -> list[Text]:
    """As many of the last cells as fit on one line; no line where there are none."""
    gap = Text("   ")
    while len(cells) > 1 and gap.join(cells).cell_len > width:
        cells = cells[1:]
    return [fitted(gap.join(cells), width)] if cells else []


def _entry(lead: Text, box: AnswerBox, width: int, step: Step | None, advice: str) -> Text:
    """The box. Beside it stands the advice while it is empty, and then the value of any arithmetic for `step`."""
    aside = (_reads_as(step, box.text) if step else "") if box.text else f"  {advice}"
    entry = box.draw(max(width - lead.cell_len - len(aside), 1))
    return fitted(Text.assemble(lead, entry, (aside, "muted" if box.text else "faint")), width)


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
