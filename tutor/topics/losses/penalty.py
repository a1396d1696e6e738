"""Squared or absolute error plus an L2 penalty."""

from collections.abc import Iterator
from random import Random

from tutor.problems.network import Network
from tutor.topics import pencil
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    inputs = rng.choice([2, 2, 3])
    biased = rng.random() < 0.5
    half = rng.random() < 0.4
    loss = rng.choice(["absolute", "absolute", "squared", "half-squared"])
    while True:
        x = pencil.inputs(rng, pencil.WHOLE, inputs)
        layers = pencil.layers(rng, pencil.WHOLE, (inputs, 1), ["linear"], biased=biased)
        network = Network(
            [*x], layers, rng.randint(-3, 5), loss, l2=rng.choice([0.1, 0.2, 0.4, 0.5]), l2_half=half, ask=["objective"]
        )
        yield Draft(network, suits=lambda sheet: 0 < sheet.exact["loss"] <= 25)


SKILL = Skill("losses.penalty", drafts, teaches=("half-confused", "decay-dropped", "bias-decayed"))
