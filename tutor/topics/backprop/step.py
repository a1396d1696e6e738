"""A whole training step, and the loss after it."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tutor.engine.worksheet import Worksheet
from tutor.topics import pencil
from tutor.topics.backprop.common import GOING_BACK, IN_AN_UPDATE, learns, networks
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    sizes, activations, biased = rng.choice(
        [
            ((2, 1), ["linear"], True),
            ((2, 1), ["sigmoid"], True),
            ((1, 1, 1), ["relu", "linear"], True),
            ((2, 1, 1), ["relu", "linear"], False),
            ((1, 2, 1), ["relu", "linear"], False),
            ((1, 1, 1), ["sigmoid", "linear"], False),
        ]
    )

    def improves(sheet: Worksheet) -> bool:
        all_active = activations[0] != "relu" or min(pencil.net_inputs(sheet, 1)) > 0
        return all_active and learns(sheet) and 0 < sheet.exact["loss@2"] < sheet.exact["loss"]

    for network in networks(rng, sizes, activations, biased=biased, mostly_active=True):
        eta = rng.choice([0.1, 0.05]) if activations[0] in ("relu", "linear") else network.eta  # or it overshoots
        yield Draft(replace(network, eta=eta, epochs=2, ask=["loss", "loss@2"]), suits=improves)


SKILL = Skill("backprop.step", drafts, teaches=(*IN_AN_UPDATE, *GOING_BACK, "stale-weights"))
