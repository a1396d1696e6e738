"""The path that a descent takes, on a curve or on contours."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from tutor.engine.calculus import derivative
from tutor.engine.figures import ACROSS, UP, Beside, Entry, Figure, Plot, Point, Table
from tutor.engine.formula import Formula, Ref
from tutor.engine.numbers import subscript
from tutor.engine.trees import substitute
from tutor.engine.worksheet import Worksheet


def descent_figure(
    sheet: Worksheet, loss: Formula, path: Sequence[Sequence[Ref]], workings: Sequence[Sequence[Ref]]
) -> Figure:
    """Returns the steps, on a curve or on contours and in a table. `loss` is in terms of ACROSS and UP.

    Each of `workings` holds what is found on the way from one point to the next: the gradient, and any state.
    """
    table = descent_table(path, workings)
    return table if len(path[0]) > 2 else Beside([descent_plot(sheet, loss, path), table])


def descent_table(path: Sequence[Sequence[Ref]], workings: Sequence[Sequence[Ref]]) -> Table:
    """Returns a row for each step, in the order of its working, which ends at the new point. Row 0 is the start."""
    columns = [ref.symbol for working in workings[-1:] for ref in working]
    rows: list[list[Entry]] = []
    for time, (working, point) in enumerate(zip_longest([(), *workings], path, fillvalue=())):
        found = {ref.symbol: ref for ref in working}  # with no velocity yet, there is no look-ahead
        rows.append([str(time), *(found.get(symbol, "") for symbol in columns), *point])
    return Table(["step", *columns, *(ref.symbol for ref in path[0])], rows)


def descent_plot(sheet: Worksheet, loss: Formula, path: Sequence[Sequence[Ref]]) -> Plot:
    first, windows = path[0], _windows(sheet, loss, path[0])
    labels = [_label(first, time) if len(path) < 7 else "" for time in range(len(path))]
    points = [
        Point(at[0], at[1] if len(at) > 1 else substitute(loss, {ACROSS.id: at[0]}), label)
        for at, label in zip(path, labels, strict=True)
    ]
    if len(first) == 1:
        return Plot((first[0].symbol, "L"), windows[0], curve=loss, points=points, path=True)
    return Plot((first[0].symbol, first[1].symbol), windows[0], windows[1], contours=loss, points=points, path=True)


def _label(variables: Sequence[Ref], time: int) -> str:
    """Returns a point's label, such as w₁. A bare number beside a point would be read as its value."""
    if len(variables) == 1 and variables[0].symbol.isalpha():
        return variables[0].symbol + subscript(time)
    return f"step {time}" if time else "start"


def _windows(sheet: Worksheet, loss: Formula, start: Sequence[Ref]) -> list[tuple[float, float]]:
    """Returns the range of each axis.

    It is centred on the bottom of the bowl that the start lies in, if there is one, so it says nothing of where the
    steps land.
    """
    point = {axis.id: sheet.exact[ref.id] for axis, ref in zip((ACROSS, UP), start, strict=False)}
    values, windows = sheet.exact | point, []
    for id, value in point.items():
        centre, slope = value, derivative(loss, id)
        with suppress(ArithmeticError):
            if (curvature := derivative(slope, id).evaluate(values.__getitem__)) > 0:
                centre -= slope.evaluate(values.__getitem__) / curvature
        reach = max(float(abs(value - centre)) * 1.3, 2)
        windows.append((float(centre) - reach, float(centre) + reach))
    return windows
