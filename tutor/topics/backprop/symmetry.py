"""A step from equal starting weights: the hidden units stay twins."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tutor.topics.backprop.common import GOING_BACK, IN_AN_UPDATE, learns, networks
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    inputs = rng.choice([1, 2])
    function = rng.choice(["relu", "relu", "sigmoid", "tanh"])
    biased = rng.random() < 0.5
    source = rng.randint(1, inputs)
    ask = ["w.2.1.1", "w.2.1.2", f"w.1.1.{source}", f"w.1.2.{source}"]
    for network in networks(rng, (inputs, 2, 1), [function, "linear"], biased=biased):
        first, second = network.layers
        first.weights[1] = first.weights[0]
        second.weights[0][1] = second.weights[0][0]
        if isinstance(first.bias, list):
            first.bias[1] = first.bias[0]
        yield Draft(replace(network, ask=ask, twins=True), suits=learns, repeats=True)


SKILL = Skill("backprop.symmetry", drafts, teaches=(*IN_AN_UPDATE, *GOING_BACK))
