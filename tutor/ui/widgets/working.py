"""The words of a drill: the question, lines of working, hints and marks, and the prompt."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from rich.text import Text

from tutor.engine.answers import Choice, Number
from tutor.engine.numbers import show
from tutor.engine.reading import read_number
from tutor.engine.tolerance import Verdict
from tutor.engine.working import Line
from tutor.engine.worksheet import Step
from tutor.errors import InputError
from tutor.practice.drill import WORKED, Drill
from tutor.store.records import Attempt
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.text import fitted, heading, option_lines, worded, wrap

_AIRY = 20  # rows, from which a question with no figure spaces its options out


def question(drill: Drill, width: int) -> list[Text]:
    return worded(drill.sheet.setting, drill.sheet.task, width)


def so_far(drill: Drill, width: int, height: int) -> list[Text]:
    """The latest lines of working."""
    return worked_lines(drill.lines[-height:], drill.attempts, width)[-height:] if height > 0 else []


def in_full(drill: Drill, width: int) -> list[Text]:
    lines = []
    for stage, staged in groupby(drill.lines, key=lambda pair: pair[0].stage):
        lines += [Text(), heading(stage, width), *worked_lines(list(staged), drill.attempts, width)]
    return lines or [Text(), Text("Your working gathers here, a line for each step.", "muted")]


def to_come(drill: Drill, width: int, height: int) -> list[Text]:
    """The steps ahead, where there is room to spare."""
    ahead = drill.sheet.asked[drill.done + 1 : drill.done + max(height, 0)]
    if not ahead or height < 3:
        return []
    column = max(len(step.symbol) for step in ahead)
    return [Text(), *(fitted(Text(f"· {step.symbol:{column}}   {step.meaning}", "faint"), width) for step in ahead)]


def notes(drill: Drill, width: int, most: int) -> list[Text]:
    """The hints and the last mark. The newest is always whole; older ones go as room runs out."""
    blocks = [
        wrap(text, width, "strong" if rung == "worked" else "", Text(f"  {rung:8} ", "warn"))
        for rung, text in drill.hints()
    ]
    if mark := drill.mark:
        style = "bad" if mark.verdict is Verdict.WRONG else "warn"
        blocks.append(wrap(mark.message, width, style, Text(f"{mark.verdict.glyph} ", style)))
    while len(blocks) > 1 and sum(map(len, blocks)) > most:
        del blocks[0]
    return [line for block in blocks for line in block]


def prompt(drill: Drill, box: AnswerBox, width: int, height: int) -> list[Text]:
    step = drill.step
    assert step
    airy = height >= _AIRY and not drill.sheet.figure(step.scene)
    lead = Text(f"▸ {step.symbol} = ", "lit")
    aside = _reads_as(step, box.text) if box.text else f"  {_expected(drill, step)}"
    entry = box.draw(width - lead.cell_len - len(aside))
    return [
        *wrap(step.meaning, width, lead=Text("  ")),
        *(_options(step.answer, width, airy) if isinstance(step.answer, Choice) else ()),
        Text.assemble(lead, entry, (aside, "muted" if box.text else "faint")),
    ]


def _expected(drill: Drill, step: Step) -> str:
    if isinstance(step.answer, Choice):
        return "type the letters" if step.answer.many else "type a letter"
    return drill.precision if step.answer == Number() else ""


def _options(choice: Choice, width: int, airy: bool) -> list[Text]:
    leads = [Text(f"  {letter}  ", "lit") for letter in choice.letters]
    return option_lines(leads, choice.options, width, airy=airy)


def _reads_as(step: Step, typed: str) -> str:
    """While the box holds an expression, its value."""
    if not isinstance(step.answer, Number):
        return ""
    try:
        reading = read_number(typed)
    except InputError:
        return ""
    return "" if reading.plain else f"  → {show(reading.value)}"


def worked_lines(worked: Sequence[tuple[Step, Line]], attempts: Mapping[str, Attempt], width: int) -> list[Text]:
    if not worked:
        return []
    symbols = max(len(line.symbol) for _, line in worked)
    room = width - symbols - 8 - max(len(line.value) * bool(line.numbers) for _, line in worked)
    numbers = max(min(max(24, *(len(line.numbers) for _, line in worked)), room), 10)
    lines = []
    for step, line in worked:
        glyph = _glyph(attempts.get(step.id))
        lead = Text.assemble(glyph, f" {line.symbol:{symbols}} ", ("= ", "muted"))
        if not line.numbers:
            lines.append(fitted(Text.assemble(lead[:-2], (f"{line.sign} ", "muted"), (line.value, "strong")), width))
            continue
        rows = wrap(line.numbers, lead.cell_len + numbers, "muted", lead)
        last = fitted(rows.pop(), lead.cell_len + numbers, pad=True)
        lines += [*rows, Text.assemble(last, (f" {line.sign} ", "muted"), (line.value, "strong"))]
        if (attempt := attempts.get(step.id)) and attempt.misses and lines[-1].cell_len + 11 <= width:
            lines[-1].append("  corrected", "warn")
    return lines


def _glyph(attempt: Attempt | None) -> tuple[str, str]:
    if attempt is None:  # it was filled in, not asked
        return "·", "muted"
    return ("→", "warn") if attempt.hints == WORKED else ("✓", "good")
