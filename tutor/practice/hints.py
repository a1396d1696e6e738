"""The ladder of hints for a step: the idea, the formula, its numbers, and then the worked line."""

from tutor.engine.worksheet import Step
from tutor.practice.earned import Earned
from tutor.store.drills import WORKED

Hint = tuple[str, str]  # its name, and its text


def next_rung(earned: Earned, step: Step, climbed: int) -> int:
    return next((rung for rung in _rungs(earned, step) if rung > climbed), WORKED)


def up_to(earned: Earned, step: Step, climbed: int) -> list[Hint]:
    if not climbed:
        return []
    hints = {rung: hint for rung, hint in _rungs(earned, step).items() if rung <= climbed}
    if climbed == WORKED:  # its line holds the numbers, so it takes their place
        hints[WORKED - 1] = "worked", str(earned.working.line(step, earned.solution(step)))
    return list(hints.values())


def _rungs(earned: Earned, step: Step) -> dict[int, Hint]:
    """From 1, without any that would only repeat the question, as e^z₁ = e^z₁ does, or be the answer."""
    working = earned.working
    rungs = {1: ("idea", working.idea(step))}
    if step.clues:
        return rungs | {rung: ("clue", clue) for rung, clue in enumerate(step.clues, 2)}
    for rung, name, written in ((2, "formula", working.symbols(step)), (3, "numbers", working.numbers(step))):
        if written not in (step.symbol, working.text(step, working.own(step))):
            rungs[rung] = name, f"{step.symbol} = {written}"
    return rungs
