"""A 1-1-1 network: all four parameters after a step."""

from collections.abc import Iterator
from random import Random

from tutor.topics.backprop.common import GOING_BACK, IN_AN_UPDATE, learns, networks
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    hidden, no_calculator = rng.choice([("relu", False)] * 3 + [("sigmoid", True), ("sigmoid", False), ("tanh", False)])
    for network in networks(
        rng, (1, 1, 1), [hidden, "linear"], biased=True, mostly_active=True, no_calculator=no_calculator
    ):
        yield Draft(network, ["slope-dropped"] if hidden == "relu" else [], learns)


SKILL = Skill("backprop.chain", drafts, teaches=(*IN_AN_UPDATE, *GOING_BACK, "slope-dropped", "slope-of-z"))
