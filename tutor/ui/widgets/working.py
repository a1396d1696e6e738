"""The words of a drill: the question, lines of working, hints and marks, and the prompt."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from rich.text import Text

from tutor.engine.answers import Choice, Number
from tutor.engine.marking import Mark
from tutor.engine.numbers import show
from tutor.engine.reading import read_number
from tutor.engine.tolerance import Verdict
from tutor.engine.working import Line, Working
from tutor.engine.worksheet import Step, Worksheet
from tutor.errors import InputError
from tutor.practice.drill import WORKED, Drill
from tutor.store.records import Attempt
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.text import fitted, heading, option_lines, worded, wrap

VERDICT_STYLES = dict.fromkeys(Verdict, "warn") | {Verdict.RIGHT: "good", Verdict.WRONG: "bad"}
_MOST_LISTED = 8
_AIRY = 20  # rows, from which a question with no figure spaces its options out


def question(drill: Drill, width: int) -> list[Text]:
    return worded(drill.sheet.setting, drill.sheet.task, width)


def so_far(drill: Drill, width: int, height: int) -> list[Text]:
    """The latest lines of working."""
    return worked_lines(drill.earned.lines[-height:], drill.work.attempts, width)[-height:] if height > 0 else []


def in_full(drill: Drill, width: int) -> list[Text]:
    lines = _by_stage(drill.earned.lines, drill.work.attempts, width)
    return lines or [Text(), Text("Your working gathers here, a line for each step.", "muted")]


def solution(sheet: Worksheet, width: int) -> list[Text]:
    worked = Working(sheet)
    return _by_stage([(step, worked.line(step, sheet.value(step))) for step in worked.steps_with_lines()], {}, width)


def _by_stage(worked: Sequence[tuple[Step, Line]], attempts: Mapping[str, Attempt], width: int) -> list[Text]:
    lines = []
    for stage, staged in groupby(worked, key=lambda pair: pair[0].stage):
        lines += [Text(), heading(stage, width), *worked_lines(list(staged), attempts, width)]
    return lines


def to_come(drill: Drill, width: int, height: int) -> list[Text]:
    """The steps ahead, where there is room to spare."""
    ahead = drill.ahead[: max(height - 1, 0)]
    if not ahead or height < 3:
        return []
    names = [", ".join(step.symbol for step in turn) for turn in ahead]
    column = max((len(name) for name, turn in zip(names, ahead, strict=True) if len(turn) == 1), default=0)
    rows = (
        f"· {name:{column}}   {turn[0].meaning * (len(turn) == 1)}" for name, turn in zip(names, ahead, strict=True)
    )
    return [Text(), *(fitted(Text(row, "faint"), width) for row in rows)]


def mark_lines(mark: Mark, lead: str, width: int) -> list[Text]:
    style = VERDICT_STYLES[mark.verdict]
    return wrap(lead + mark.message, width, style, Text(f"{mark.verdict.glyph} ", style))


def notes(drill: Drill, why: str, width: int, most: int) -> list[Text]:
    """The hints, the coach's reason and the last marks. The newest is always whole; older ones go as room runs out."""
    blocks = [
        wrap(text, width, "strong" if rung == "worked" else "", Text(f"  {rung:8} ", "warn"))
        for rung, text in drill.hints()
    ]
    if why and not drill.attempt.hints:
        prove = " Know it already? ^l leaves out the help." if drill.level == "example" else ""
        blocks.append(wrap(why + prove, width, "muted", Text(f"  {'why':8} ", "accent")))
    several = drill.level in ("layers", "answer") and not drill.takes_hints
    marks = [
        mark_lines(mark, (f"{step.symbol}: " if several or step is not drill.step else ""), width)
        for step, mark, _ in drill.marked
    ]
    while len(marks) > 1 and sum(map(len, marks)) > most:  # of a line's marks, the first matters most
        del marks[-1]
    blocks += [[line for block in marks for line in block]] if marks else []
    while len(blocks) > 1 and sum(map(len, blocks)) > most:
        del blocks[0]
    return [line for block in blocks for line in block]


def prompt(drill: Drill, box: AnswerBox, width: int, height: int) -> list[Text]:
    step, *others = drill.pending
    airy = height >= _AIRY and not drill.sheet.figure(step.scene)
    lead = Text(f"▸ {step.symbol}{', …' * bool(others)} = ", "lit")
    meaning = step.meaning
    aside = _reads_as(step, box.text) * (not others) if box.text else f"  {_expected(drill, step)}"
    if others:
        names = [drill.sheet.name(each) for each in drill.pending[:_MOST_LISTED]] + (
            ["…"] if len(others) >= _MOST_LISTED else []
        )
        meaning = "In one line with commas, or one at a time: " + ", ".join(name.replace(" ", "\xa0") for name in names)
    so_far = ", ".join(f"{each.symbol} = {typed}" for each, typed in drill.in_the_turn[-4:])
    return [
        *([fitted(Text.assemble(("✓ ", "good"), so_far), width)] if so_far else ()),
        *wrap(meaning, width, lead=Text("  ")),
        *(_options(step.answer, width, airy) if isinstance(step.answer, Choice) else ()),
        Text.assemble(lead, box.draw(width - lead.cell_len - len(aside)), (aside, "muted" if box.text else "faint")),
    ]


def _expected(drill: Drill, step: Step) -> str:
    if drill.level == "example":
        return "Enter works it"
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
    if not (attempt and attempt.accepted):  # it was filled in, not asked
        return "·", "muted"
    return ("→", "warn") if attempt.hints == WORKED else ("✓", "good")
