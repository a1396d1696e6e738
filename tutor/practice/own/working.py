"""Checks working that was done on paper."""

from collections.abc import Iterator, Mapping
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
    return dict(_marks(sheet, typed))


def _marks(sheet: Worksheet, typed: Mapping[str, str]) -> Iterator[tuple[Step, Mark]]:
    marker = Marker(sheet)
    return ((step, marker.enter(step, typed[id])) for id, step in sheet.steps.items() if id in typed)


def fitting_convention(givens: Givens, typed: Mapping[str, str], marks: Mapping[Step, Mark]) -> Convention | None:
    """Another convention, under which values that are wrong here would all be sound."""
    astray = {step.id: mark.value for step, mark in marks.items() if mark.astray}
    if not astray:
        return None
    for words, other in givens.other_conventions(astray):
        with suppress(InputError):
            sheet = other.build()
            if any(_far_off(value, sheet.exact.get(id)) for id, value in astray.items()):
                continue  # spares a diagnosis, which is most of the cost of marking
            if all(step.id in sheet.steps for step in marks) and not any(
                mark.astray for _, mark in _marks(sheet, typed)
            ):
                return Convention(words, other)
    return None


def _far_off(typed: object, exact: Decimal | None) -> bool:
    return isinstance(typed, Decimal) and exact is not None and abs(typed - exact) > abs(exact) / 5 + Decimal("0.05")
