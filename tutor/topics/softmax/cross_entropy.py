"""−ln p of the true class, and the gradient p − t."""

from collections.abc import Iterator
from random import Random

from tutor.problems.softmax import Softmax
from tutor.topics.skill import Draft, Skill
from tutor.topics.softmax.common import logits


def drafts(rng: Random) -> Iterator[Draft]:
    classes, no_calculator = rng.choice([2, 3, 3]), rng.random() < 0.35
    while True:
        yield Draft(Softmax(logits(rng, classes, no_calculator=no_calculator), rng.randint(1, classes)))


SKILL = Skill(
    "softmax.cross-entropy", drafts, teaches=("not-exponentiated", "wrong-class", "log-base", "error-reversed")
)
