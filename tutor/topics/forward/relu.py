"""A pass with ReLU hidden units, often one inactive; one or two hidden layers."""

from collections.abc import Iterator
from random import Random

from tutor.problems.network import Network
from tutor.topics import pencil
from tutor.topics.forward.common import IN_A_PASS
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    sizes = rng.choice([(2, 2, 1), (2, 2, 1), (3, 2, 1), (2, 3, 1), (2, 2, 2), (2, 2, 2, 1)])
    activations = ["relu"] * (len(sizes) - 2) + ["linear"]
    biased, may_all_be_active = rng.random() < 0.85, rng.random() < 0.2
    excused = ("activation-skipped", "bias-after-activation") if may_all_be_active else ()
    while True:
        layers = pencil.layers(rng, pencil.WHOLE, sizes, activations, biased=biased)
        yield Draft(
            Network(x=[*pencil.inputs(rng, pencil.WHOLE, sizes[0])], layers=layers),
            excused,
            pencil.relus_pass_something,
        )


SKILL = Skill("forward.relu", drafts, teaches=IN_A_PASS)
