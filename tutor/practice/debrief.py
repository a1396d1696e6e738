"""What a finished drill has to tell the learner."""

from decimal import Decimal
from itertools import groupby

from tutor.engine.answers import Number
from tutor.engine.numbers import decimals, places_for, shorten, show, unit
from tutor.engine.worksheet import Step
from tutor.practice.drill import Drill


def mistakes(drill: Drill) -> dict[str, list[Step]]:
    """Where each mistake was made, in the order that they first came up; "" holds the unnamed ones."""
    made: dict[str, list[Step]] = {}
    for step in drill.sheet.covered:
        if attempt := drill.work.attempts.get(step.id):
            for mistake in dict.fromkeys(attempt.misses):
                made.setdefault(mistake, []).append(step)
    return made


def went_well(drill: Drill) -> list[str]:
    """The stages that were right throughout with no help; failing those, the steps."""
    unaided = {id for id, attempt in drill.work.attempts.items() if attempt.accepted and attempt.unaided}
    stages = groupby(drill.sheet.asked, key=lambda step: step.stage)
    clean = [stage for stage, steps in stages if all(step.id in unaided for step in steps)]
    return clean or [drill.sheet.name(step) for step in drill.sheet.asked if step.id in unaided]


def outside_the_range(drill: Drill) -> list[str]:
    """For each final answer that is honestly rounded but would lose its marks in GATE, why."""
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
