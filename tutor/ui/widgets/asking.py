"""What stands round a drill's answer box: the hints, the last marks, and the prompt."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from tutor import texts
from tutor.engine import feedback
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
from tutor.words import listed_briefly

VERDICT_STYLES = dict.fromkeys(Verdict, "warn") | {Verdict.RIGHT: "good", Verdict.WRONG: "bad"}
_MOST_LISTED = 8
_READS_AS = " → "
_ROOM_FOR_A_COLUMN = 50  # columns, from which hints are lined up beside their names


class Asked(NamedTuple):
    """What the answer box is for."""

    lead: str
    advice: str = ""  # while the box is empty
    step: Step | None = None  # if the box is for one value


def mark_lines(mark: Mark, lead: str, width: int) -> list[Text]:
    """The first sentence has the verdict's colour. The rest is to be read calmly."""
    style, text = VERDICT_STYLES[mark.verdict], lead + mark.message
    lines = wrap(text, width, lead=Text(f"{mark.verdict.glyph} ", style))
    left = len(text.partition(". ")[0]) + 1
    for line in lines:
        if left > 0:
            line.stylize(style, 2, 2 + left)
        left -= len(line) - 1
    return lines


def hint_lines(rung: str, text: str, width: int) -> list[Text]:
    lead = f"  {rung:8} " if width >= _ROOM_FOR_A_COLUMN else f"{rung} "
    return wrap(text, width, "strong" if rung == "worked" else "", Text(lead, "warn"))


def hint_blocks(drill: Drill, reason: str, width: int) -> list[list[Text]]:
    """Returns the hints taken or, until there are any, the coach's reason for the problem."""
    blocks = [hint_lines(*hint, width) for hint in drill.hints()]
    if reason and not drill.attempt.hints:
        advice = " To try it yourself, type /level." if drill.level == "example" else ""
        blocks.append(wrap(reason + advice, width, "muted"))
    return blocks


def notes(drill: Drill, hints: list[list[Text]], width: int, most: int) -> list[Text]:
    """Returns the hints and the last marks. The newest is always whole, and older ones go as room runs out."""
    blocks = list(hints)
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
    (step, mark, _) = marked[0]
    if drill.awaits_yes_or_no:
        mark = mark._replace(message=feedback.with_one_cause(mark.message))
    others = [_name(drill, each.step) for each in marked[1:]]
    if others:
        is_alike = mark.verdict is not Verdict.WRONG or mark.explained
        lead = "The same goes for" if is_alike else "You also need to correct"
        mark = mark._replace(message=f"{mark.message} {lead} {listed_briefly(others, 3)}.")
    part = drill.breakdown.part if drill.breakdown else None
    plain_to_see = not others and (step is part or (step is drill.step and drill.takes_hints and not part))
    return mark_lines(mark, "" if plain_to_see else f"{_name(drill, step)}: ", width)


def asked(drill: Drill) -> Asked:
    if step := drill.asking:
        return Asked(f"▸ {step.symbol} = ", "press Enter if you don't have it", step)
    if (breakdown := drill.breakdown) and breakdown.part:
        return Asked(f"▸ {breakdown.part.symbol} = ", "", breakdown.part)
    if breakdown:
        return Asked(f"▸ {breakdown.step.symbol} = ", "type it, or ? for a hint", breakdown.step)
    step, *others = drill.pending
    advice = "press Enter to see it worked" if drill.level == "example" else _expected(drill, step)
    return Asked(f"▸ {step.symbol}{', …' if others else ''} = ", advice, None if others else step)


def prompt(drill: Drill, width: int, *, airy: bool) -> list[Text]:
    """Returns the lines just above the answer box."""
    if drill.asking:
        return _asking_for_a_value(drill, drill.asking, width)
    if drill.breakdown:
        return _asking_for_a_part(drill.breakdown, width)
    step, *others = drill.pending
    lines = []
    if so_far := ", ".join(f"{each.symbol} = {feedback.shown(each, typed)}" for each, typed in drill.in_the_turn[-4:]):
        lines.append(fitted(Text.assemble(("✓ ", "good"), so_far), width))
    meaning = step.meaning
    if others:
        names = [unbroken(_name(drill, each)) for each in drill.pending]
        meaning = f"Type these with commas, or one at a time: {listed_briefly(names, _MOST_LISTED)}"
    if drill.awaits_yes_or_no:
        cause = texts.cause_name(drill.marked[0].mark.findings[0].ids)
        meaning = f"Was the cause {cause}? Type yes or no, or a new value."
    lines += wrap(meaning, width, "strong" if drill.awaits_yes_or_no else "", Text("  "))
    if isinstance(choice := step.answer, Choice):
        leads = [Text(f"  {letter}  ", "lit") for letter in choice.letters]
        lines += option_lines(leads, choice.options, width, airy=airy and not drill.sheet.figure(step.scene))
    return lines


def _asking_for_a_value(drill: Drill, step: Step, width: int) -> list[Text]:
    assert drill.trace
    marks = {each.id: mark for each, mark in drill.trace.marks.items()}
    name = drill.sheet.name
    told = [(drill.sheet.steps[id], text, marks[id].verdict) for id, text in drill.work.told.items() if text]
    is_said_above = len(told) == len(drill.marked)
    cells = [_cell(name(each), feedback.shown(each, text), verdict) for each, text, verdict in told]
    lines = [] if is_said_above else _row(cells, width)
    lines += wrap(f"Let's find where it went wrong. What did you get for {name(step)}?", width, "strong", Text("  "))
    return lines + wrap(f"{step.meaning}. To try your answer again, type = first.", width, "muted", Text("  "))


def _asking_for_a_part(breakdown: Breakdown, width: int) -> list[Text]:
    step, parts = breakdown.step, breakdown.parts
    lines = _row([_cell(each.symbol, breakdown.value(each), Verdict.RIGHT) for each in parts[: breakdown.done]], width)
    if breakdown.part:
        said = f"Let's break {step.symbol} down. This is {breakdown.noun} {breakdown.done + 1} of {len(parts)}."
    elif breakdown.is_a_copy:
        said = f"Here {step.symbol} is just {parts[0].symbol}. Type its value."
    else:
        said = f"Now work out {breakdown.put_together()}"
    return lines + wrap(said, width, "strong", Text("  "))


def _cell(name: str, value: str, verdict: Verdict) -> Text:
    carried = " follows from a slip" if verdict is Verdict.CARRIED else ""
    glyph = (f"{verdict.glyph} ", VERDICT_STYLES[verdict])
    return Text.assemble(glyph, f"{name} = {printable(value)}", (carried, "muted"))


def _row(cells: list[Text], width: int) -> list[Text]:
    """Puts as many of the last cells as fit on one line. With no cells, there is no line."""
    gap = Text("   ")
    while len(cells) > 1 and gap.join(cells).cell_len > width:
        cells = cells[1:]
    return [fitted(gap.join(cells), width)] if cells else []


def _name(drill: Drill, step: Step) -> str:
    """Names the step, without its stage if the rule above names that already."""
    named_above = drill.level != "answer" and drill.step and drill.step.stage == step.stage
    return step.symbol if named_above else drill.sheet.name(step)


def _expected(drill: Drill, step: Step) -> str:
    if isinstance(step.answer, Choice):
        return "type the letters" if step.answer.many else "type a letter"
    return drill.precision if step.answer == Number() else step.answer.advice


def reads_as(step: Step | None, typed: str) -> str:
    """Returns the value of typed arithmetic, or how a typed formula is read. Anything else gives no text."""
    if not (step and (isinstance(step.answer, Number) or step.answer.symbolic)):
        return ""
    try:
        if step.answer.symbolic:
            return _READS_AS + step.answer.preview(typed)
        reading = read_number(typed)
    except InputError:
        return ""
    return "" if reading.plain else _READS_AS + show(reading.value)


def reading_lines(reading: str, width: int) -> list[Text]:
    """Puts what `reads_as` returned on lines of its own."""
    return wrap(reading.removeprefix(_READS_AS), width, "muted", Text("  Read as ", "muted"))
