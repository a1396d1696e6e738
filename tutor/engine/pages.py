"""Marks several values that were written on one page, so that each can throw light on the others."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from tutor.engine import feedback
from tutor.engine.findings import Finding
from tutor.engine.leeway import FEWEST_DECIMALS
from tutor.engine.marking import Mark, Marker
from tutor.engine.numbers import decimals, unit
from tutor.engine.rework import Rework, path_to
from tutor.engine.verdicts import Verdict
from tutor.engine.worksheet import OtherRoute, Step, Worksheet

WOULD_SHOW = 3  # units of its last decimal; a right value rules out any slip that would have moved it further


def mark_page(marker: Marker, typed: Mapping[Step, str], *, most_explained: int | None = None) -> dict[Step, Mark]:
    """Marks each value in order, following on from those before it.

    Causes are looked for only in the first `most_explained` wrong values.
    """
    final_marker = marker.copy()
    marks = _in_order(final_marker, typed, most_explained)
    if route_taken(marks.values()):  # one slip can look like another route, but then the rest of the page does not
        on_this_route = marker.copy()
        on_this_route.other_routes = []
        staying = _in_order(on_this_route, typed, most_explained)
        if _count_wrong(staying) <= _count_wrong(marks):
            final_marker, marks = on_this_route, staying
    right = {step: mark.value for step, mark in marks.items() if mark.verdict is Verdict.RIGHT}
    numbers = {step: value for step, value in right.items() if step.answer.numeric and isinstance(value, Decimal)}
    for step, mark in marks.items():
        if mark.verdict is Verdict.WRONG and numbers:
            marks[step] = _without_what_is_ruled_out(final_marker.sheet, step, typed[step], mark, numbers)
    return marks


def route_taken(marks: Iterable[Mark]) -> OtherRoute | None:
    return next((mark.other_route for mark in marks if mark.other_route), None)


def _in_order(marker: Marker, typed: Mapping[Step, str], most_explained: int | None) -> dict[Step, Mark]:
    marks, wrong = {}, 0
    for step in sorted(typed, key=lambda step: marker.sheet.position[step.id]):
        marks[step] = marker.enter(step, typed[step], explain=most_explained is None or wrong < most_explained)
        if marks[step].verdict is Verdict.WRONG:
            wrong += 1
    return marks


def _count_wrong(marks: Mapping[Step, Mark]) -> int:
    return sum(mark.verdict is Verdict.WRONG for mark in marks.values())


def _without_what_is_ruled_out(
    sheet: Worksheet, step: Step, typed: str, mark: Mark, right: Mapping[Step, Decimal]
) -> Mark:
    """Returns the mark without the mistakes at untyped steps that would have spoilt a value that is right."""
    if all(finding.first_step.id == step.id for finding in mark.findings):
        return mark
    exact = Rework(sheet, path_to(sheet, [sheet.steps[each.id] for each in (step, *right)]))
    findings = [finding for finding in mark.findings if not _spoils(finding, exact, right)]
    if findings[:1] == list(mark.findings[:1]):
        return mark._replace(findings=findings)
    message = feedback.wrong(step, feedback.shown(step, typed), findings, located=False)
    explained = bool(findings) and feedback.is_worth_saying(findings[0], located=False)
    return mark._replace(message=message, findings=findings, explained=explained)


def _spoils(finding: Finding, exact: Rework, right: Mapping[Step, Decimal]) -> bool:
    """Whether the finding's mistake would have visibly changed one of the right values."""
    mistaken = exact.swapping(finding.rework.swaps)
    for step, value in right.items():
        result = mistaken.get(step.id)
        last_place = unit(max(decimals(value), FEWEST_DECIMALS))
        if result is None or min(abs(result - value), abs(result - exact[step.id])) > WOULD_SHOW * last_place:
            return True
    return False
