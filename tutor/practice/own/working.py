"""Checks working that was done on paper."""

from collections.abc import Container, Mapping

from tutor.engine.marking import Mark, Marker
from tutor.engine.pages import mark_page, route_taken
from tutor.engine.rework import path_to
from tutor.engine.verdicts import Verdict
from tutor.engine.worksheet import Step, Worksheet
from tutor.practice.tracing import Trace

LONG = 300  # steps; a sheet with more is slow to search, and to build again
_MOST_EXPLAINED_WHEN_LONG = 3  # wrong values


def mark_all(sheet: Worksheet, typed: Mapping[str, str], most_explained: int | None = None) -> dict[Step, Mark]:
    """The marks of the values whose ids are on this sheet, in worksheet order."""
    if most_explained is None and len(sheet.steps) > LONG:
        most_explained = _MOST_EXPLAINED_WHEN_LONG
    by_step = {step: typed[id] for id, step in sheet.steps.items() if id in typed}
    return mark_page(Marker(sheet), by_step, most_explained=most_explained)


def marked(marks: Mapping[Step, Mark], *verdicts: Verdict) -> list[Step]:
    return [step for step, mark in marks.items() if mark.verdict in verdicts]


def value_to_ask_for(sheet: Worksheet, marks: Mapping[Step, Mark]) -> Step | None:
    """The value from the learner's page that would say most about where it first went wrong, if one would.

    The first wrong value is the one that is reported, so the values behind it are asked for before any others.
    """
    if not (wrong := marked(marks, Verdict.WRONG)):
        return None
    if route := route_taken(marks.values()):
        sheet = route.sheet()

    def question(left_out: Container[Step]) -> Step | None:
        return Trace(sheet, {sheet.steps[step.id]: marks[step] for step in marks if step not in left_out}).question

    best = question(left_out=())
    if not best or wrong_value_using(sheet, marks, best) is wrong[0]:
        return best
    return question(left_out=set(wrong[1:])) or best


def wrong_value_using(sheet: Worksheet, marks: Mapping[Step, Mark], earlier: Step) -> Step | None:
    """Returns the first wrong value that is worked from the earlier step, however indirectly."""
    for wrong in marked(marks, Verdict.WRONG):
        if any(step.id == earlier.id for step in path_to(sheet, [sheet.steps[wrong.id]], on_paper=True)):
            return wrong
    return None
