"""∂y/∂w through ReLUs, with lettered weights."""

from collections.abc import Iterator
from random import Random
from typing import Literal

from tutor.engine.worksheet import Worksheet
from tutor.problems.network import Network
from tutor.topics import pencil
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    on_the_corner = rng.random() < 0.15
    relu_at_zero: Literal[0, 1] = 1 if on_the_corner and rng.random() < 0.5 else 0
    ask = [f"dw.1.{unit}.{rng.randint(1, 2)}" for unit in (1, 2)]
    if rng.random() < 0.5:
        ask.insert(0, f"dw.2.1.{rng.randint(1, 2)}")
    pool = pencil.WHOLE._replace(weights=(1, 2, 3, 4, -1, -2, -3))

    def suits(sheet: Worksheet) -> bool:
        lowest, highest = sorted(pencil.net_inputs(sheet, 1))
        return highest > 0 and sheet.exact["z.2.1"] > 0 and (lowest == 0 if on_the_corner else lowest < 0)

    while True:
        x = pencil.inputs(rng, pool, 2)
        layers = pencil.layers(rng, pool, (2, 2, 1), ["relu"] * 2, biased=False)
        if on_the_corner:
            layers[0].weights[rng.randrange(2)] = [x[1], -int(x[0])]
        network = Network(x=[*x], layers=layers, loss="output", ask=ask, letters=True, relu_at_zero=relu_at_zero)
        yield Draft(network, ["dead-unit-passes"] if on_the_corner else ["relu-zero-confused"], suits)


SKILL = Skill(
    "backprop.output",
    drafts,
    teaches=("dead-unit-passes", "relu-zero-confused", "weight-dropped", "input-dropped", "wrong-end"),
)
