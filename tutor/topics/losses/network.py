"""A forward pass through a hidden layer, and then a loss with an L2 penalty."""

from collections.abc import Iterator
from random import Random

from tutor.problems.network import Network
from tutor.topics import pencil
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    sizes = rng.choice([(2, 2, 1), (2, 2, 1), (1, 2, 1)])
    biased, half = rng.random() < 0.5, rng.random() < 0.4
    loss = rng.choice(["absolute", "squared", "half-squared"])
    pool = pencil.WHOLE._replace(weights=(1, 2, 3, -1, -2))
    while True:
        x = pencil.inputs(rng, pool, sizes[0])
        layers = pencil.layers(rng, pool, sizes, ["relu", "linear"], biased=biased)
        strength = rng.choice([0.1, 0.2, 0.5])
        network = Network([*x], layers, rng.randint(-3, 5), loss, l2=strength, l2_half=half, ask=["objective"])
        yield Draft(network, suits=lambda sheet: 0 < sheet.exact["loss"] <= 25 and pencil.relus_pass_something(sheet))


SKILL = Skill(
    "losses.network", drafts, teaches=("activation-skipped", "half-confused", "decay-dropped", "bias-decayed")
)
