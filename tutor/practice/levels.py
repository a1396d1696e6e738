"""The four levels of help, and what each asks for."""

from collections.abc import Iterable
from itertools import groupby
from math import ceil
from typing import TYPE_CHECKING

from tutor.store.drills import Level
from tutor.store.levels import LEVELS as LEVELS

if TYPE_CHECKING:
    from tutor.engine.worksheet import Step, Worksheet


_LONGEST_LINE = 6  # values
_MOST_BOXES = 80  # of one printed problem


def level_after(level: Level) -> Level:
    """Returns the level with less help. After the last level, it goes round to the first."""
    return LEVELS[(LEVELS.index(level) + 1) % len(LEVELS)]


def level_on_paper(sheet: "Worksheet") -> Level:
    """A printed problem has a box for each step, unless it is very long. Its code must ask for the same values."""
    return "steps" if 1 < len(sheet.asked) <= _MOST_BOXES else "answer"


def marks_for(steps: int) -> int:
    """Returns the exam marks for so many steps. At 1.8 minutes a mark, that allows about 15 seconds a step."""
    return 1 if steps <= 5 else max(2, ceil(steps / 6.5))


def turns(sheet: "Worksheet", level: Level, left: Iterable["Step"]) -> list[list["Step"]]:
    """Returns the steps of `left` that this level asks for, in the groups that are passed together."""
    asked, final = set(sheet.asked), set(sheet.ask)
    if level in ("example", "steps"):
        return [[step] for step in left if step in asked]
    if level == "answer":
        return [finals] if (finals := [step for step in left if step in final]) else []
    # A row is asked for whole: a shorter one would show that nothing in it changes.
    in_a_row = (step for step in left if step in asked or (step.quiet and step.group))
    key_steps = (step for step in in_a_row if step in final or not step.minor)
    rows = [list(row) for _, row in groupby(key_steps, key=_row)]
    return [row[start : start + _LONGEST_LINE] for row in rows for start in range(0, len(row), _LONGEST_LINE)]


def _row(step: "Step") -> object:
    """Returns a key that neighbouring steps share if they are asked for in one line."""
    if not step.answer.numeric:
        return step
    return step.group or (step if step.stage == step.WORKING else step.stage)
