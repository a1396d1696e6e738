"""The functions that a typed formula may use, and brackets such as [z > 0], which are 1 if true and 0 if false."""

from collections.abc import Callable
from functools import partial

from tutor.engine.calculus import sign
from tutor.engine.formula import PI, BySign, Call, Const, Formula, Named, Neg, Several, Sum, largest, smallest

E = Call("exp", Const(1))
CONSTANTS = {"e": E, "π": PI, "pi": PI}
# The value of each comparison where its left side is below, at and above its right side.
COMPARISONS = {">": (0, 0, 1), "≥": (0, 1, 1), "<": (1, 0, 0), "≤": (1, 1, 0)}


def holds(left: Formula, comparison: str, right: Formula) -> Formula:
    return Named(comparison, Several(left, right), BySign(Sum(left, Neg(right)), *COMPARISONS[comparison]))


def sigmoid(z: Formula) -> Formula:
    return Named("σ", z, 1 / (1 + Call("exp", -z)))


def relu(z: Formula) -> Formula:
    return Named("ReLU", z, BySign(z, 0, 0, z))


def step(z: Formula, at_zero: int = 1) -> Formula:
    return Named("step", z, BySign(z, 0, at_zero, 1))


def _cosh(z: Formula) -> Formula:
    return Named("cosh", z, (Call("exp", z) + Call("exp", -z)) / 2)


OF_ONE_VALUE: dict[str, Callable[[Formula], Formula]] = {
    **{name: partial(Call, name) for name in ("exp", "ln", "log10", "log2", "sqrt", "tanh", "abs", "sin", "cos")},
    **dict.fromkeys(("sigmoid", "σ", "sigma", "sig", "logistic"), sigmoid),
    **dict.fromkeys(("step", "heaviside"), step),
    **dict.fromkeys(("sign", "sgn"), sign),
    "log": partial(Call, "ln"),  # as in every book's calculus; the box shows that it was read as ln
    "relu": relu,
    "softplus": lambda z: Named("softplus", z, Call("ln", 1 + Call("exp", z))),
    "cosh": _cosh,
    "sinh": lambda z: Named("sinh", z, (Call("exp", z) - Call("exp", -z)) / 2),
    "tan": lambda z: Named("tan", z, Call("sin", z) / Call("cos", z)),
    "sec": lambda z: Named("sec", z, 1 / Call("cos", z)),
    "sech": lambda z: Named("sech", z, 1 / _cosh(z)),
}
OF_SEVERAL_VALUES = {"max": largest, "min": smallest}
FUNCTIONS = {*OF_ONE_VALUE, *OF_SEVERAL_VALUES}


def is_primed(function: Named) -> bool:
    """Whether it is a derivative that has not been worked out, such as σ′(z)."""
    return function.name.endswith("′")


def slope_of(function: str, z: Formula) -> Formula | None:
    """Returns what σ′(z), tanh′(z) or ReLU′(z) stands for. Any other function takes no prime, and gives None."""
    if OF_ONE_VALUE.get(function) is sigmoid:
        return Named("σ′", z, sigmoid(z) * sigmoid(-z))
    if function == "tanh":
        return Named("tanh′", z, 1 - Call("tanh", z) ** 2)
    return Named("ReLU′", z, holds(z, ">", Const(0))) if function == "relu" else None
