"""One sigmoid unit's gradients and update, as the chain rule's factors along the path."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tutor.topics.backprop.common import IN_AN_UPDATE, learns, networks
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    inputs = rng.choice([1, 2, 2])
    no_calculator = rng.random() < 0.3
    train_bias = rng.random() < 0.8
    loss = rng.choice(["half-squared", "half-squared", "squared", "binary-cross-entropy", "binary-cross-entropy"])
    ask = [f"w.1.1.{i + 1}" for i in range(inputs)] + (["b.1.1"] if train_bias else [])
    for network in networks(rng, (inputs, 1), ["sigmoid"], biased=True, loss=loss, no_calculator=no_calculator):
        yield Draft(replace(network, factors=True, train_bias=train_bias, ask=ask), suits=learns)


SKILL = Skill(
    "backprop.neuron", drafts, teaches=(*IN_AN_UPDATE, "slope-dropped", "slope-of-z", "slope-with-cross-entropy")
)
