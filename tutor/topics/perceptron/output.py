"""Net input, and step or sign output, ties included."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tutor.topics.perceptron.common import perceptrons
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    tied = rng.random() < 0.7
    for perceptron in perceptrons(rng, rng.choice([2, 3]), on_the_boundary=tied, inputs=rng.choice([2, 2, 3])):
        shuffled = rng.sample(perceptron.x, len(perceptron.x))
        yield Draft(
            replace(perceptron, x=shuffled, target=None, eta=1, rule=None),
            [] if tied else ["tie-reversed"],
            repeats=tied and perceptron.tie == 0,
        )


SKILL = Skill("perceptron.output", drafts, teaches=("bias-dropped", "tie-reversed"))
