"""The gates, and the lines that part two sets of points."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import permutations

from tutor.engine.figures import Line
from tutor.engine.formula import Const, Ref
from tutor.engine.numbers import show
from tutor.problems.givens import Num, number
from tutor.problems.logic.design import decimal
from tutor.problems.logic.separating import Unit, separate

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


def is_separable(positive: Sequence[Spot], negative: Sequence[Spot]) -> bool:
    """Returns whether a line can separate the sets.

    This is quicker than finding the line: the shortest way between two sets is along, or at right angles to, a pair of
    their points.
    """
    if not (positive and negative):
        return True
    for (x1, y1), (x2, y2) in permutations([*positive, *negative], 2):
        for a, b in ((x2 - x1, y2 - y1), (y2 - y1, x1 - x2)):
            if max(a * x + b * y for x, y in negative) < min(a * x + b * y for x, y in positive):
                return True
    return False


def separator(positive: Sequence[Spot], negative: Sequence[Spot]) -> tuple[Decimal, ...] | None:
    """Returns weights and a bias that give z > 0 on one set and z < 0 on the other, if there are any."""
    if not is_separable(positive, negative):
        return None
    unit = separate(*([tuple(map(Fraction, spot)) for spot in spots] for spots in (positive, negative)))
    return tuple(map(decimal, (*unit.weights, unit.bias))) if isinstance(unit, Unit) else None


def separating_lines(line: Sequence[Decimal] | None, step: Ref) -> list[Line]:
    """Returns a plot's lines: the result of `separator`, if there is one, to be shown once the step is answered."""
    if not line:
        return []
    a, b, c = map(Const, line)
    return [Line(a, b, c, after=step.id, sided_after=step.id)]


def spot_text(spot: Sequence[int]) -> str:
    return f"({', '.join(show(Decimal(part)) for part in spot)})"


def weighted_sum_text(numbers: Sequence[Num | Decimal], symbols: Sequence[str]) -> str:
    """Returns a weighted sum as a person writes it: "x₁ − 2x₂ + 0.5". An empty symbol is a constant."""
    text = ""
    for value, symbol in zip(numbers, symbols, strict=True):
        if exact := value if isinstance(value, Decimal) else number(value):
            size = "" if abs(exact) == 1 and symbol else show(abs(exact))
            text += (" − " if exact < 0 else " + ") + size + symbol
    if text.startswith(" − "):
        return "−" + text.removeprefix(" − ")
    return text.removeprefix(" + ")
