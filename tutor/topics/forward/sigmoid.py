"""A pass with sigmoid or tanh hidden units."""

from collections.abc import Iterator
from random import Random

from tutor.problems.network import Network
from tutor.topics import pencil
from tutor.topics.forward.common import IN_A_PASS
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    no_calculator = rng.random() < 0.25
    hidden = "sigmoid" if no_calculator else rng.choice(["sigmoid", "sigmoid", "tanh"])
    sizes = rng.choice([(2, 2, 1), (2, 2, 1), (3, 2, 1), (2, 1, 1)])
    activations = [hidden, rng.choice(["sigmoid", "linear"])]
    pool = pencil.HALVES if no_calculator else pencil.TENTHS
    while True:
        x = pencil.inputs(rng, pool, sizes[0])
        layers = pencil.layers(rng, pool, sizes, activations, biased=True)
        if no_calculator:
            pencil.zero_the_net_inputs(layers[0], x)
            if activations[1] == "sigmoid":
                pencil.zero_the_net_inputs(layers[1], [0.5] * sizes[1])
        yield Draft(Network(x=[*x], layers=layers), ["sigmoid-sign"] if no_calculator else [])


SKILL = Skill("forward.sigmoid", drafts, teaches=(*IN_A_PASS, "sigmoid-sign", "wrong-activation"))
