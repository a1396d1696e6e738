"""Parameters layer by layer, with or without biases."""

from collections.abc import Iterator
from random import Random

from tutor.problems.count import Count
from tutor.topics.parameters.common import IN_A_COUNT, layer_sizes
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    hidden, bias = rng.choice([1, 2, 2, 3]), rng.random() < 0.65
    while True:
        yield Draft(Count(layer_sizes(rng, hidden), bias))


SKILL = Skill("parameters.total", drafts, teaches=IN_A_COUNT)
