"""The plane of two inputs, with points and boundaries on it."""

from collections.abc import Sequence
from math import ceil, floor

from tutor.engine.figures import Line, Plot, Point
from tutor.engine.formula import Formula
from tutor.engine.worksheet import Worksheet


def boundary(
    weights: Sequence[Formula], bias: Formula, label: str = "", *, faint: bool = False, sided_after: str = ""
) -> Line:
    return Line(weights[0], weights[1], bias, label, faint, sided_after=sided_after)


def plane(
    sheet: Worksheet,
    points: Sequence[Point],
    lines: Sequence[Line] = (),
    *,
    least: tuple[int, int] = (-3, 3),
    title: str = "",
) -> Plot:
    """Returns a plot that takes in the points, which are givens, and at least the range `least` on both axes."""

    def extent(formulas: list[Formula]) -> tuple[int, int]:
        values = [formula.evaluate(sheet.exact.__getitem__) for formula in formulas]
        return min(least[0], floor(min(values))), max(least[1], ceil(max(values)))

    across = extent([point.across for point in points])
    up = extent([point.up for point in points])
    return Plot(("x₁", "x₂"), across, up, points=points, lines=lines, lattice=True, title=title)
