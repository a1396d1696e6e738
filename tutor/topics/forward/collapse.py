"""The single layer equal to stacked linear ones, or to ReLU ones with nothing negative."""

from collections.abc import Iterator
from random import Random

from tutor.problems.collapse import Collapse
from tutor.problems.layers import Layer
from tutor.topics import pencil
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    if rng.random() < 0.4:
        yield from _collapse_with_missing_edges(rng)
    sizes = rng.choice([(2, 2, 2), (2, 2, 2), (2, 2, 1), (3, 2, 1), (2, 3, 1)])
    biased = rng.random() < 0.8
    while True:
        yield Draft(Collapse(layers=pencil.layers(rng, pencil.WHOLE, sizes, ["linear"] * 2, biased=biased)))


def _collapse_with_missing_edges(rng: Random) -> Iterator[Draft]:
    sizes = rng.choice([(3, 3, 2, 1), (2, 3, 2, 1), (2, 3, 1), (3, 3, 1), (3, 2, 2)])

    def sparse(senders: int, units: int) -> Layer:
        weight = rng.choice([1, 2, 3, 4])
        while True:
            edges = [[units == 1 or rng.random() < 0.7 for _ in range(senders)] for _ in range(units)]
            if all(map(any, edges)) and all(map(any, zip(*edges, strict=True))):
                return Layer([[weight * edge for edge in row] for row in edges], "relu")

    while True:
        layers = list(map(sparse, sizes, sizes[1:]))
        if any(0 in row for layer in layers for row in layer.weights):
            yield Draft(Collapse(layers=layers), excused=["weights-transposed"])


SKILL = Skill(
    "forward.collapse",
    drafts,
    teaches=("product-reversed", "weights-transposed", "bias-not-carried", "bias-dropped", "missing-edge-used"),
)
