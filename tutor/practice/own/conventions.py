"""Finds another book's convention, under which a page of working would have no mistakes."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from tutor.engine.chance import SURE_AT_THE_STEP, chance_of_hitting
from tutor.engine.marking import Mark
from tutor.engine.numbers import decimals, same
from tutor.engine.verdicts import Verdict
from tutor.engine.worksheet import Step, Worksheet
from tutor.errors import InputError
from tutor.practice.own.working import LONG, mark_all
from tutor.practice.problem import Problem
from tutor.problems.givens import Givens
from tutor.problems.thresholds import counterpart

_Marks = Mapping[Step, Mark]

_GUESSED_LABEL = 0.5  # the chance that a slip gives one particular class
_USUAL_DECIMALS = range(2, 5)
_FEWEST_ROUNDED = 2  # values; one short value says nothing about the precision that a question asked for


class Convention(NamedTuple):
    words: str
    givens: Givens
    typed: dict[str, str]  # the same working, by the ids that it has there


class _Fit(NamedTuple):
    convention: Convention
    marks: dict[str, Mark]  # under that convention, by the ids that the values have here


def fitting_convention(problem: Problem, typed: Mapping[str, str], marks: _Marks) -> Convention | None:
    """Returns another convention, if some values are not right here and none would be a mistake there."""
    if all(mark.verdict is Verdict.RIGHT for mark in marks.values()):
        return None
    off_track = [step.id for step, mark in marks.items() if mark.off_track]
    # Another convention looks like a known mistake. Without one, a long sheet is not worth building again.
    if len(problem.sheet.steps) > LONG and not any(mark.findings for mark in marks.values()):
        return None
    return next(_fitting(problem, typed, marks, off_track), None)


def _fitting(problem: Problem, typed: Mapping[str, str], marks: _Marks, off_track: list[str]) -> Iterator[Convention]:
    """Yields those that fit, likeliest first.

    A common one need only fit, but a rare one must fit too well for chance.
    """
    givens, sheet = problem.givens.having(typed), problem.sheet
    for words, other in givens.other_conventions(off_track) if off_track else ():
        if fit := _fit(words, other, typed, marks):
            yield fit.convention
    rarer = list(givens.rarer_conventions()) if off_track else []
    for words, other in rarer:
        if (fit := _fit(words, other, typed, marks)) and len(rarer) * _chance_of_coincidence(
            sheet, marks, fit
        ) < SURE_AT_THE_STEP:
            yield fit.convention
    if givens.decimals is None and (places := _decimals_kept(sheet, marks)):
        fit = _fit(f"values rounded to {places} decimal places", replace(givens, decimals=places), typed, marks)
        if fit and all(mark.verdict is Verdict.RIGHT for mark in fit.marks.values()):
            yield fit.convention


def _fit(words: str, other: Givens, typed: Mapping[str, str], marks: _Marks) -> _Fit | None:
    """Marks the values under the `other` givens. Returns None if any is off track there.

    A value that is right here need not have a step there: the net input before a threshold, for one, may not.
    """
    with suppress(InputError):
        sheet = other.build()
        ids = {id: id if id in sheet.steps or counterpart(id) not in sheet.steps else counterpart(id) for id in typed}
        if any(mark.off_track and ids[step.id] not in sheet.steps for step, mark in marks.items()):
            return None
        renamed = {ids[id]: text for id, text in typed.items()}
        there = {step.id: mark for step, mark in mark_all(sheet, renamed, most_explained=0).items()}
        if not any(mark.off_track for mark in there.values()):
            return _Fit(Convention(words, other, renamed), {id: there[ids[id]] for id in typed if ids[id] in there})
    return None


def _chance_of_coincidence(sheet: Worksheet, marks: _Marks, fit: _Fit) -> float:
    """The chance that separate slips gave each value that is wrong here and right there."""

    def chance(step: Step, value: object) -> float:
        if not (step.answer.continuous and isinstance(value, Decimal)):
            return _GUESSED_LABEL
        return 1 if value == sheet.exact[step.id] else chance_of_hitting(value, sheet.exact[step.id])

    wrong = (step for step, mark in marks.items() if mark.verdict is Verdict.WRONG)
    return prod(chance(step, marks[step].value) for step in wrong if fit.marks[step.id].verdict is Verdict.RIGHT)


def _decimals_kept(sheet: Worksheet, marks: _Marks) -> int | None:
    """The decimals that a page is rounded to, if it looks as though a question asked for that."""
    values = {step.id: mark.value for step, mark in marks.items() if isinstance(mark.value, Decimal)}
    rounded = [value for id, value in values.items() if not same(value, sheet.exact[id])]
    places = max(map(decimals, values.values()), default=0)
    return places if places in _USUAL_DECIMALS and len(rounded) >= _FEWEST_ROUNDED else None
