"""The hints for a step, which are numbered from 1: the idea, the formula, its numbers, and then the worked line."""

from tutor.engine.worksheet import Step
from tutor.practice.earned import Earned
from tutor.store.drills import WORKED

Hint = tuple[str, str]  # its name, and its text


def next_hint_number(earned: Earned, step: Step, taken: int) -> int:
    return next((number for number in _numbered_hints(earned, step) if number > taken), WORKED)


def hints_up_to(earned: Earned, step: Step, taken: int) -> list[Hint]:
    if not taken:
        return []
    hints = {number: hint for number, hint in _numbered_hints(earned, step).items() if number <= taken}
    if taken == WORKED:  # its line holds the numbers, so it takes their place
        hints[WORKED - 1] = "worked", str(earned.working.line(step, earned.solution(step)))
    return list(hints.values())


def _numbered_hints(earned: Earned, step: Step) -> dict[int, Hint]:
    """Leaves out a hint that would be the answer, or that would only repeat the question, as e^z₁ = e^z₁ does."""
    working = earned.working
    hints = {1: ("idea", working.idea(step))}
    if step.clues:
        return hints | {number: ("clue", clue) for number, clue in enumerate(step.clues, 2)}
    for number, name, written in ((2, "formula", working.symbols(step)), (3, "numbers", working.numbers(step))):
        if written not in (step.symbol, working.text(step, working.own(step))):
            hints[number] = name, f"{step.symbol} = {written}"
    return hints
