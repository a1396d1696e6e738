"""Binary cross-entropy and its gradient."""

from collections.abc import Iterator
from random import Random

from tutor.topics.losses.common import PROBABILITIES, scores
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    return scores(rng, "binary-cross-entropy", (*PROBABILITIES, 0.35, 0.65, 0.85, 0.15), (0, 1))


SKILL = Skill("losses.binary", drafts, teaches=("wrong-class", "log-base", "sum-for-mean"))
