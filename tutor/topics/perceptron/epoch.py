"""The table of a whole epoch; whether it has converged; that order and starting weights matter."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tutor.engine.worksheet import Worksheet
from tutor.problems.givens import step_id
from tutor.topics.perceptron.common import IN_A_RULE, perceptrons
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    samples = rng.choice([3, 3, 4])
    then = rng.choice(["converged", "converged", "reversed", "from-zero"])

    def mixed(sheet: Worksheet) -> bool:
        """Returns whether it has an early update, and a sample that needs none."""
        needless = [sheet.steps[step_id("b", time=time)].quiet for time in range(1, samples + 1)]
        return any(needless) and not all(needless[:-1])

    for perceptron in perceptrons(rng, samples, on_the_boundary=False):
        if len(set(map(str, perceptron.target if isinstance(perceptron.target, list) else []))) == 2:
            yield Draft(replace(perceptron, then=then), (["rule-confused"] if perceptron.tie == 0 else []), mixed)


SKILL = Skill("perceptron.epoch", drafts, teaches=(*IN_A_RULE[1:], "updated-when-right", "stale-weights"))
