"""The gates, and the lines that part two sets of points."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import product

from tutor.engine.numbers import show
from tutor.problems.givens import Num, number

Spot = tuple[int, int]
# Each gate's outputs for (0, 0), (0, 1), (1, 0) and (1, 1).
GATES = {
    "AND": (0, 0, 0, 1),
    "OR": (0, 1, 1, 1),
    "NAND": (1, 1, 1, 0),
    "NOR": (1, 0, 0, 0),
    "x₁ AND NOT x₂": (0, 0, 1, 0),
    "x₂ AND NOT x₁": (0, 1, 0, 0),
    "x₁ OR NOT x₂": (1, 0, 1, 1),
    "x₂ OR NOT x₁": (1, 1, 0, 1),
    "XOR": (0, 1, 1, 0),
    "XNOR": (1, 0, 0, 1),
}
GRID = range(4)
# Smallest first. On the grid, if any line parts two sets, then one with such weights does.
_NORMALS = sorted(product(range(-6, 7), repeat=2), key=lambda w: abs(w[0]) + abs(w[1]))[1:]


def separator(positive: Sequence[Spot], negative: Sequence[Spot]) -> tuple[Decimal, ...] | None:
    """Weights and a bias that give z > 0 on one set and z < 0 on the other, if there are any."""
    for a, b in _NORMALS:
        low = max(a * x + b * y for x, y in negative)
        high = min(a * x + b * y for x, y in positive)
        if low < high:
            return Decimal(a), Decimal(b), Decimal(-(low + high)) / 2
    return None


def spot_text(spot: Sequence[int]) -> str:
    return f"({', '.join(show(Decimal(part)) for part in spot)})"


def weighted_sum_text(numbers: Sequence[Num | Decimal], symbols: Sequence[str]) -> str:
    """A weighted sum as a person writes it: "x₁ − 2x₂ + 0.5". An empty symbol is a constant."""
    text = ""
    for value, symbol in zip(numbers, symbols, strict=True):
        if exact := value if isinstance(value, Decimal) else number(value):
            size = "" if abs(exact) == 1 and symbol else show(abs(exact))
            text += (" − " if exact < 0 else " + ") + size + symbol
    return text.removeprefix(" + ").replace(" − ", "−", text.startswith(" − "))
