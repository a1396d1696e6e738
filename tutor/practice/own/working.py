"""Checks working that was done on paper."""

from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from tutor.engine.marking import Mark, Marker
from tutor.engine.worksheet import Step, Worksheet
from tutor.errors import InputError
from tutor.problems.givens import Givens


class Convention(NamedTuple):
    words: str
    givens: Givens


def mark_all(sheet: Worksheet, typed: Mapping[str, str]) -> dict[Step, Mark]:
    """In worksheet order, so that each value follows on from those before it."""
    marker = Marker(sheet)
    return {step: marker.enter(step, typed[id]) for id, step in sheet.steps.items() if id in typed}


def fitting_convention(givens: Givens, typed: Mapping[str, str], marks: Mapping[Step, Mark]) -> Convention | None:
    """Another convention, under which values that are wrong here would all be sound."""
    astray = {step.id: mark.value for step, mark in marks.items() if mark.astray}
    if not astray:
        return None
    for words, other in givens.other_conventions():
        with suppress(InputError):
            sheet = other.build()
            if any(_far_off(value, sheet.exact.get(id)) for id, value in astray.items()):
                continue  # spares a diagnosis, which is most of the cost of marking
            marker = Marker(sheet)
            steps = (step for step in sheet.steps.values() if step.id in typed)
            if set(typed) <= set(sheet.steps) and not any(marker.enter(step, typed[step.id]).astray for step in steps):
                return Convention(words, other)
    return None


def _far_off(typed: object, exact: Decimal | None) -> bool:
    return isinstance(typed, Decimal) and exact is not None and abs(typed - exact) > abs(exact) / 5 + Decimal("0.05")
