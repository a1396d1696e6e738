"""Units to ask about, and their graphs."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tutor.engine.figures import ACROSS, Line, Plot, Point
from tutor.engine.formula import Const
from tutor.engine.numbers import show
from tutor.engine.worksheet import Worksheet
from tutor.problems.activations import STEP_RULE, Activation
from tutor.problems.givens import Num, give, number

SMOOTH = ("sigmoid", "tanh")
SHORT = {"sigmoid": "σ", "leaky-relu": "leaky ReLU", "relu": "ReLU"}
LEAKS = (0.1, 0.2, 0.01, 0.05)


class Item(NamedTuple):
    function: str
    value: Num
    is_output: bool = False  # the value is the unit's output, and not its z


def activation_named(sheet: Worksheet, name: str, leak: Num, slope_at_zero: int = 0) -> Activation:
    return Activation(name, give(sheet, "leak#", "α", leak) if name == "leaky-relu" else Const(0), slope_at_zero)


def graph(activation: Activation, points: Sequence[Point], lines: Sequence[Line] = ()) -> Plot:
    reach = 3 if activation.name == "tanh" else 4
    curve = activation.of(ACROSS)
    heights = {"sigmoid": (0, 1), "tanh": (-1, 1)}.get(activation.name)
    return Plot(("z", ""), (-reach, reach), heights, curve, points=points, lines=lines, title=activation.title)


def conventions(items: Sequence[Item], leak: Num) -> str:
    """Returns the sentences that say what these functions are, as far as books differ or a symbol needs a name."""
    sentences = {
        "sigmoid": "The sigmoid function is written σ.",
        "leaky-relu": f"The leaky ReLU has the leak α = {show(number(leak))}.",
        "step": STEP_RULE,
    }
    functions = {item.function for item in items}
    return " ".join(sentence for function, sentence in sentences.items() if function in functions)


def net_input(rng: Random, function: str) -> Num:
    if function in SMOOTH:
        return rng.choice([0.5, 1, 2, 1.5, 0.8] if function == "sigmoid" else [0.3, 0.5, 1, 1.2]) * rng.choice([1, -1])
    return rng.choice([0, -1.5, -3, 2.5] if function == "step" else [-3, -2, -1.5, -2.5, -0.5, 2, 3.5])
