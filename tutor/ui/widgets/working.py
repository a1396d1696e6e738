"""Lines of working: those done, and those to come."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from rich.text import Text

from tutor.engine.working import Line
from tutor.engine.worksheet import Step
from tutor.practice.drill import Drill
from tutor.store.drills import WORKED, Attempt
from tutor.ui.ascii import as_shown
from tutor.ui.text import blank_if, fitted, heading, padded, wrap

Worked = Sequence[tuple[Step, Line]]
Attempts = Mapping[str, Attempt]

_CORRECTED = "  corrected"
_LEAST_NUMBERS = 10  # columns
_MOST_JUST_WORKED = 2  # lines


def so_far(drill: Drill, width: int, height: int) -> list[Text]:
    """Returns the latest lines of working that fit whole in the height."""
    worked = drill.earned.lines[-height:] if height > 0 else []
    columns = _columns(worked, width)
    lines: list[Text] = []
    for step, line in reversed(worked):
        rows = _rows(line, drill.work.attempts.get(step.id), *columns, width)
        if len(rows + lines) > height:
            break
        lines = rows + lines
    return lines


def just_worked(drill: Drill, width: int) -> list[Text]:
    """Returns the line of the last step that was asked for, and those of any that were filled in after it."""
    worked = drill.earned.lines
    asked = [at for at, (step, _) in enumerate(worked) if drill.earned.working.is_asked(step)]
    if not asked or not (drill.has_steps or worked[-1][1].numbers):  # the summary gives a bare answer
        return []
    return worked_lines(worked[asked[-1] :][:_MOST_JUST_WORKED], drill.work.attempts, width)


def in_full(drill: Drill, width: int) -> list[Text]:
    lines = by_stage(drill.earned.lines, drill.work.attempts, width)
    return lines or [Text(), *wrap("Your working gathers here, a line for each step.", width, "muted")]


def to_come(drill: Drill, width: int, height: int, *, by_stages: bool = False) -> list[Text]:
    """Lists the turn that is being asked and those ahead of it, as far as there is room."""
    turns = [drill.pending, *drill.ahead][: max(height, 0)] if drill.step else []
    symbols = (as_shown(", ".join(step.symbol for step in turn)) for turn in turns)
    rows = list(zip(symbols, (turn[0].stage if turn[1:] else turn[0].meaning for turn in turns), strict=True))
    column = min(max((len(names) for names, _ in rows), default=0), width // 2)
    lines = []
    stage = drill.earned.lines[-1][0].stage if drill.earned.lines else None
    for number, (turn, (names, about)) in enumerate(zip(turns, rows, strict=True)):
        if by_stages and turn[0].stage != stage:
            lines += [*blank_if(stage is not None), heading(turn[0].stage, width)]
            stage = turn[0].stage
        line = Text(f"· {padded(names, column)}   {about}", "faint") if number else Text(f"• {names}", "lit")
        lines.append(fitted(line, width))
    return lines[: max(height, 3 if by_stages else 0)]


def by_stage(worked: Worked, attempts: Attempts, width: int) -> list[Text]:
    lines = []
    columns = _columns(worked, width)
    for stage, staged in groupby(worked, key=lambda pair: pair[0].stage):
        lines += [Text(), heading(stage, width)]
        lines += [row for step, line in staged for row in _rows(line, attempts.get(step.id), *columns, width)]
    return lines


def worked_lines(worked: Worked, attempts: Attempts, width: int) -> list[Text]:
    columns = _columns(worked, width)
    return [row for step, line in worked for row in _rows(line, attempts.get(step.id), *columns, width)]


def _columns(worked: Worked, width: int) -> tuple[int, int]:
    """Returns the widths of the symbols, and of the numbers that lead to each value."""
    lines = [line for _, line in worked]
    symbols = max((len(line.symbol) for line in lines), default=0)
    room = width - symbols - 8 - max((len(line.value) for line in lines if line.numbers), default=0)
    return symbols, max(min(max([24, *(len(line.numbers) for line in lines)]), room), _LEAST_NUMBERS)


def _rows(line: Line, attempt: Attempt | None, symbols: int, numbers: int, width: int) -> list[Text]:
    lead = Text.assemble(_glyph(attempt), f" {padded(line.symbol, symbols)}")
    result = Text.assemble((f" {line.sign} ", "muted"), (line.value, "strong"))
    if not line.numbers:
        is_too_long = lead.cell_len + result.cell_len > width > 2 * lead.cell_len
        return wrap(line.value, width, "strong", lead + result[:3]) if is_too_long else [fitted(lead + result, width)]
    if lead.cell_len + numbers + result.cell_len + 3 > width or (numbers < 20 and len(line.numbers) > numbers):
        # There is no room for columns, so the line runs on.
        rows = wrap(f"{line.symbol} = {line.numbers}", width, "muted", Text.assemble(_glyph(attempt), " "))
        rows[0].stylize("page", 2, 2 + len(line.symbol))
        fits = rows[-1].cell_len + result.cell_len <= width
        return (
            [*rows[:-1], rows[-1] + result]
            if fits
            else rows + wrap(line.value, width, "strong", Text(" ") + result[:3])
        )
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
