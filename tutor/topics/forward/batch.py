"""Z = AWᵀ + 1bᵀ for a few samples."""

from collections.abc import Iterator
from random import Random

from tutor.problems.network import Network
from tutor.topics import pencil
from tutor.topics.forward.common import IN_A_PASS
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    samples, sizes, activation = rng.choice(
        [(2, (2, 2), "relu"), (2, (3, 2), "relu"), (3, (2, 2), "linear"), (2, (2, 3), "linear"), (3, (3, 2), "linear")]
    )
    while True:
        x = [pencil.inputs(rng, pencil.WHOLE, sizes[0]) for _ in range(samples)]
        layers = pencil.layers(rng, pencil.WHOLE, sizes, [activation], biased=True)
        if len(set(map(tuple, x))) == samples:
            yield Draft(Network(x=[*x], layers=layers, matrices=True), suits=pencil.relus_pass_something)


SKILL = Skill("forward.batch", drafts, teaches=IN_A_PASS)
