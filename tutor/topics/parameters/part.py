"""Weights only, biases only, connections, or one layer with or without its biases."""

from collections.abc import Iterator
from random import Random

from tutor.problems.count import Count
from tutor.topics.parameters.common import IN_A_COUNT, layer_sizes
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    hidden = rng.choice([1, 2, 2, 3])
    layer = rng.randint(1, hidden + 1)
    ask = rng.choice(["weights", "connections", "biases", "biases", f"layer.{layer}", f"weights.{layer}"])
    while True:
        yield Draft(Count(layer_sizes(rng, hidden), ask=[ask]))


SKILL = Skill("parameters.part", drafts, teaches=IN_A_COUNT)
