"""A forward pass that ends in softmax, with or without a hidden layer."""

from collections.abc import Iterator
from random import Random

from tutor.engine.worksheet import Worksheet
from tutor.problems.network import Network
from tutor.topics import pencil
from tutor.topics.skill import Draft, Skill

_LARGEST_LOGIT = 3


def drafts(rng: Random) -> Iterator[Draft]:
    sizes = rng.choice([(2, 3), (3, 2), (2, 2, 2), (2, 2, 3), (2, 2, 3)])
    activations = ["relu"] * (len(sizes) - 2) + ["softmax"]

    def suits(sheet: Worksheet) -> bool:
        logits = pencil.net_inputs(sheet, len(activations))
        return (
            pencil.relus_pass_something(sheet)
            and len(set(logits)) == len(logits)
            and max(map(abs, logits)) <= _LARGEST_LOGIT
        )

    while True:
        layers = pencil.layers(rng, pencil.HALVES, sizes, activations, biased=True)
        yield Draft(Network(x=[*pencil.inputs(rng, pencil.HALVES, sizes[0])], layers=layers), suits=suits)


SKILL = Skill(
    "softmax.network", drafts, teaches=("bias-dropped", "activation-skipped", "not-exponentiated", "wrong-activation")
)
