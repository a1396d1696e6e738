"""Squared error and its gradient, with and without the ½."""

from collections.abc import Iterator
from random import Random

from tutor.topics.losses.common import scores
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    return scores(
        rng, rng.choice(["half-squared", "squared"]), (0.2, 0.4, 0.8, 1.5, 2.5, 3, 4, -0.5, -2), (0, 1, 2, 3, -1)
    )


SKILL = Skill("losses.squared", drafts, teaches=("half-confused", "error-reversed", "sum-for-mean"))
