"""Hidden deltas and a first-layer weight in 2-2-1, and in 2-2-2 where two paths add."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tutor.topics.backprop.common import GOING_BACK, IN_AN_UPDATE, learns, networks
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    function, no_calculator = rng.choice(
        [("relu", False)] * 3 + [("sigmoid", True), ("sigmoid", False), ("tanh", False)]
    )
    outputs = rng.choice([1, 1, 2])
    biased = no_calculator or rng.random() < 0.8
    all_may_be_active = function == "relu" and rng.random() < 0.5
    ask = ["delta.1.1", "delta.1.2", f"w.1.{rng.randint(1, 2)}.{rng.randint(1, 2)}"]
    for network in networks(rng, (2, 2, outputs), [function, "linear"], biased=biased, no_calculator=no_calculator):
        yield Draft(
            replace(network, ask=ask), ["dead-unit-passes", "slope-dropped"] if all_may_be_active else [], learns
        )


SKILL = Skill(
    "backprop.hidden",
    drafts,
    teaches=(*IN_AN_UPDATE, *GOING_BACK, "slope-dropped", "slope-of-z", "dead-unit-passes", "path-missed"),
)
