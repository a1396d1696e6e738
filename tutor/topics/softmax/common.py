"""Draws the logits for a problem."""

from random import Random

from tutor.problems.givens import Num

_LOGITS = (-1, -0.5, 0, 0.5, 1, 1.5, 2, 3)


def logits(rng: Random, classes: int, *, no_calculator: bool) -> list[Num]:
    if not no_calculator:
        return list(rng.sample(_LOGITS, classes))
    while sum(counts := rng.sample(range(1, 13), classes)) not in (5, 8, 10, 16, 20, 25):
        pass
    return [f"ln {count}" if count > 1 else 0 for count in counts]
