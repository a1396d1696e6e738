"""∂L/∂w as the final answer, with no update. Now and then it is 0, because the weight feeds an inactive unit."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tutor.engine.worksheet import Worksheet
from tutor.topics.backprop.common import learns, networks
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    sizes, activations, no_calculator = rng.choice(
        [
            ((2, 1), ["linear"], False),
            ((2, 1), ["sigmoid"], True),
            ((1, 1, 1), ["sigmoid", "linear"], True),
            ((1, 1, 1), ["tanh", "linear"], False),
            ((1, 2, 1), ["relu", "linear"], False),
            ((2, 2, 1), ["relu", "linear"], False),
            ((2, 2, 1), ["relu", "linear"], False),
        ]
    )
    ask = [f"dw.1.{unit + 1}.{rng.randint(1, sizes[0])}" for unit in range(sizes[1])]
    is_relu = activations[0] == "relu"
    inactive_units = 1 if is_relu and rng.random() < 0.65 else 0
    excused = ("dead-unit-passes", "slope-dropped") if is_relu and not inactive_units else ()

    def suits(sheet: Worksheet) -> bool:
        return learns(sheet) and sum(not sheet.exact[id] for id in ask) == inactive_units

    for network in networks(rng, sizes, activations, biased=True, no_calculator=no_calculator):
        yield Draft(replace(network, eta=None, delta_sign=1, ask=ask), excused, suits)


SKILL = Skill(
    "backprop.gradient",
    drafts,
    teaches=(
        "error-reversed",
        "half-confused",
        "input-dropped",
        "wrong-end",
        "weight-dropped",
        "slope-dropped",
        "dead-unit-passes",
    ),
)
