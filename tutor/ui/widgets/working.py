"""Lines of working: those done, and those to come."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from rich.text import Text

from tutor.engine.working import Line
from tutor.engine.worksheet import Step
from tutor.practice.drill import Drill
from tutor.store.drills import WORKED, Attempt
from tutor.ui.text import fitted, heading, wrap

Worked = Sequence[tuple[Step, Line]]
Attempts = Mapping[str, Attempt]

_CORRECTED = "  corrected"


def so_far(drill: Drill, width: int, height: int) -> list[Text]:
    """The latest lines of working."""
    return worked_lines(drill.earned.lines[-height:], drill.work.attempts, width)[-height:] if height > 0 else []


def in_full(drill: Drill, width: int) -> list[Text]:
    lines = by_stage(drill.earned.lines, drill.work.attempts, width)
    return lines or [Text(), Text("Your working gathers here, a line for each step.", "muted")]


def to_come(drill: Drill, width: int, height: int) -> list[Text]:
    """The turns ahead, where there is room to spare."""
    ahead = drill.ahead[: max(height - 1, 0)]
    if not ahead or height < 3:
        return []
    rows = [(", ".join(step.symbol for step in turn), turn[0].stage if turn[1:] else turn[0].meaning) for turn in ahead]
    column = min(max(len(names) for names, _ in rows), width // 2)
    return [Text(), *(fitted(Text(f"· {names:{column}}   {about}", "faint"), width) for names, about in rows)]


def by_stage(worked: Worked, attempts: Attempts, width: int) -> list[Text]:
    lines, columns = [], _columns(worked, width)
    for stage, staged in groupby(worked, key=lambda pair: pair[0].stage):
        lines += [Text(), heading(stage, width)]
        lines += [row for step, line in staged for row in _rows(line, attempts.get(step.id), *columns, width)]
    return lines


def worked_lines(worked: Worked, attempts: Attempts, width: int) -> list[Text]:
    columns = _columns(worked, width)
    return [row for step, line in worked for row in _rows(line, attempts.get(step.id), *columns, width)]


def _columns(worked: Worked, width: int) -> tuple[int, int]:
    """The widths of the symbols, and of the numbers that lead to each value."""
    lines = [line for _, line in worked]
    symbols = max((len(line.symbol) for line in lines), default=0)
    room = width - symbols - 8 - max((len(line.value) for line in lines if line.numbers), default=0)
    return symbols, max(min(max([24, *(len(line.numbers) for line in lines)]), room), 10)


def _rows(line: Line, attempt: Attempt | None, symbols: int, numbers: int, width: int) -> list[Text]:
    lead = Text.assemble(_glyph(attempt), f" {line.symbol:{symbols}}")
    result = Text.assemble((f" {line.sign} ", "muted"), (line.value, "strong"))
    if not line.numbers:
        return [fitted(lead + result, width)]
    lead.append(" = ", "muted")
    rows = wrap(line.numbers, lead.cell_len + numbers, "muted", lead)
    rows[-1] = fitted(rows[-1], lead.cell_len + numbers, pad=True) + result
    if attempt and attempt.misses and rows[-1].cell_len + len(_CORRECTED) <= width:
        rows[-1].append(_CORRECTED, "warn")
    return rows


def _glyph(attempt: Attempt | None) -> tuple[str, str]:
    if not (attempt and attempt.accepted):  # it was filled in, not asked
        return "·", "muted"
    return ("→", "warn") if attempt.hints == WORKED else ("✓", "good")
