"""What a finished drill has to tell the learner."""

from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from tutor import texts
from tutor.engine import feedback
from tutor.engine.answers import Number
from tutor.engine.numbers import decimals, places_for, shorten, show, unit
from tutor.engine.worksheet import Step
from tutor.practice.drill import Drill
from tutor.words import listed_briefly

_MOST_TRIES = 3


class Miss(NamedTuple):
    step: Step
    typed: str  # the wrong answers; empty in work that was saved without them
    tries: int  # with several, the mistake or the carried slip is true of one of them only
    right: str
    mistake: str  # empty unless it is sure or confirmed
    cure: str
    follows_from: Step | None  # the step whose slip it only carried on


def misses(drill: Drill) -> list[Miss]:
    """Returns an entry for each step that was missed, in the order of the working."""
    found = []
    for step in drill.sheet.covered:
        attempt = drill.work.attempts.get(step.id)
        if attempt and attempt.misses:
            mistake = next(filter(None, attempt.misses), "")
            tries = [feedback.shown(step, text) for text in attempt.wrong]
            typed = listed_briefly(tries, _MOST_TRIES) if tries else ""
            right = drill.earned.shown(step.id) or step.answer.show(drill.sheet.value(step))
            origin = drill.sheet.steps.get(attempt.follows_from)
            found.append(Miss(step, typed, len(tries), right, mistake, _cure(drill, step, mistake), origin))
    return found


def _cure(drill: Drill, step: Step, mistake: str) -> str:
    """Returns the advice for the form that the mistake takes at this step, or at the nearest step behind it."""
    forms = (each.case for behind in drill.sheet.behind([step]) for each in behind.mistakes if each.id == mistake)
    return texts.cure(mistake, next(forms, "")) if mistake else ""


def went_well(drill: Drill) -> list[str]:
    """Names the stages that were all right with no help."""
    unaided = {id for id, attempt in drill.work.attempts.items() if attempt.accepted and attempt.unaided}
    stages = groupby(drill.sheet.asked, key=lambda step: step.stage)
    return [stage for stage, steps in stages if all(step.id in unaided for step in steps)]


def outside_the_range(drill: Drill) -> list[str]:
    """Returns a warning for each final answer that is honestly rounded but would lose its marks in GATE."""
    said = []
    for step in drill.sheet.ask:
        if drill.level == "answer" and step.answer == Number() and drill.accepted(step):
            exact = drill.sheet.exact[step.id]
            typed = step.answer.read(drill.accepted(step))
            places = max(2, places_for(exact, 2))
            key = shorten(exact, places)
            slack = unit(places) if decimals(exact) > places else 0
            if isinstance(typed, Decimal) and abs(typed - key) > slack:
                accepted = f"{show(key - slack)} to {show(key + slack)}" if slack else f"only {show(key)}"
                said.append(f"GATE would accept {accepted} for {step.symbol}, so {show(typed)} would lose the marks.")
    return said
