"""The `descent` kind: gradient descent on a function written out."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, pairwise
from typing import Annotated

from msgspec import Meta

from tutor.engine.calculus import derivative, substitute
from tutor.engine.figures import ACROSS, UP, Beside, Entry, Figure, Plot, Point, Table
from tutor.engine.formula import FUNCTIONS, Formula, Ref
from tutor.engine.notation import in_symbols
from tutor.engine.numbers import subscript
from tutor.engine.reading import read_formula
from tutor.engine.worksheet import MOST_TERMS, Mistake, Worksheet
from tutor.errors import InputError, quoted
from tutor.problems.givens import Givens, Num, give, named, rate, step_id
from tutor.problems.updates import descend
from tutor.words import in_words, listed

_SYMBOLS = {"theta": "θ"}


class Descent(Givens, tag="descent"):
    loss: str
    start: Annotated[dict[str, Num], Meta(min_length=1, max_length=20)]
    eta: Num
    steps: Annotated[int, Meta(ge=1)] = 1

    def topic(self) -> str:
        return "descent"

    def build(self) -> Worksheet:
        sheet, names = Worksheet(), list(self.start)
        loss, eta = self._read_loss(names), rate(sheet, self.eta)
        slopes = [derivative(loss, name) for name in names]
        unchained = [derivative(loss, name, chain_rule=False) for name in names]
        if sum(map(_size, (loss, *slopes))) * self.steps > 2 * MOST_TERMS:
            raise InputError("too large: use fewer steps, or a shorter loss")
        path = [[give(sheet, f"{name}@0", _symbol(name), value, f"start {name}") for name, value in self.start.items()]]
        gradients: list[list[Ref]] = []
        for time in range(1, self.steps + 1):
            here, stage = dict(zip(names, path[-1], strict=True)), f"Step {time}"
            gradients.append([])
            for index, (name, variable) in enumerate(here.items()):
                mistakes = [
                    Mistake("chain-rule-missed", substitute(unchained[index], here)),
                    Mistake("value-for-gradient", substitute(loss, here)),
                ]
                if time > 1:
                    mistakes.append(Mistake("stale-weights", gradients[-2][index], "gradient"))
                if index:
                    moved = {other: Ref(step_id(other, time=time), f"new {_symbol(other)}") for other in names[:index]}
                    mistakes.append(Mistake("new-weight-used", substitute(slopes[index], here | moved), "variables"))
                symbol = f"{'∂L/∂' if len(names) > 1 else 'dL/d'}{variable.symbol}"
                meaning = (
                    f"The slope along {variable.symbol}, at the current point"
                    if len(names) > 1
                    else "The slope at the current point"
                )
                formula = substitute(slopes[index], here)
                gradients[-1].append(
                    sheet.step(
                        step_id("d" + name, time=time),
                        symbol,
                        meaning,
                        "differentiate",
                        formula,
                        *mistakes,
                        stage=stage,
                        minor=True,
                    )
                )
            path.append(
                [
                    move(sheet, step_id(name, time=time), old, eta, gradient, stage)
                    for (name, old), gradient in zip(here.items(), gradients[-1], strict=True)
                ]
            )
        self.pose(sheet, [ref.id for ref in path[-1]])
        stated = in_symbols(substitute(loss, dict(zip(names, path[0], strict=True))), sheet.exact.__getitem__)
        sheet.setting = f"L = {stated}. Gradient descent starts at {sheet.state(*path[0])}, with {sheet.state(eta)}."
        after = f" after {in_words(self.steps, 'step')}"
        sheet.task = f"Find {named(sheet) if self.ask else listed([ref.symbol for ref in path[0]]) + after}."
        for variable in path[-1]:
            sheet.want(variable, qualifier=after)
        if _diverges(sheet, loss, names, path):
            sheet.remark = "So far this descent is diverging: each step is longer than the last, and leaves L higher."
        sheet.figure = lambda _: descent_figure(
            sheet, substitute(loss, dict(zip(names, (ACROSS, UP), strict=False))), path, gradients
        )
        return sheet

    def _read_loss(self, names: list[str]) -> Formula:
        for name in names:
            taken = name == "e" or name in FUNCTIONS or (name[0] == "d" and name[1:] in names) if name else True
            if taken or not re.fullmatch(r"[^\W\d_]\w*", name):
                raise InputError(f"start: {quoted(name)} can't name a variable; try w, x or w1")
        try:
            return read_formula(self.loss, names)
        except (InputError, ArithmeticError) as error:
            raise InputError(f"loss: {error} Its variables are those of start: {', '.join(names)}.") from None


def _diverges(sheet: Worksheet, loss: Formula, names: Sequence[str], path: Sequence[Sequence[Ref]]) -> bool:
    points = [[sheet.exact[ref.id] for ref in point] for point in path]
    strides = [sum((new - old) ** 2 for old, new in zip(*pair, strict=True)) for pair in pairwise(points)]
    heights = (loss.evaluate(dict(zip(names, point, strict=True)).__getitem__) for point in points)
    with suppress(ArithmeticError):  # the last point may lie where L is not defined
        return len(strides) > 1 and all(a < b for a, b in chain(pairwise(strides), pairwise(heights)))
    return False


def move(
    sheet: Worksheet, id: str, old: Ref, eta: Ref, gradient: Formula, stage: str, *more: Mistake, quiet: bool = False
) -> Ref:
    """Add one variable's step. The result goes by the old symbol, as it is now the current value."""
    formula, mistakes = descend(old, eta, gradient)
    meaning = f"{old.symbol} after {stage.lower() if stage[-1].isdigit() else 'the step'}"
    sheet.step(
        id, f"new {old.symbol}", meaning, "new-w", formula, *mistakes, *more, stage=stage, replaces=old.id, quiet=quiet
    )
    return Ref(id, old.symbol)


def descent_figure(
    sheet: Worksheet, loss: Formula, path: Sequence[Sequence[Ref]], gradients: Sequence[Sequence[Ref]]
) -> Figure:
    """The steps, on a curve or on contours and in a table. `loss` is in terms of ACROSS and UP."""
    symbols = [ref.symbol for ref in path[0]]
    rows: list[list[Entry]] = [
        [str(time), *point, *(gradients[time] if time < len(gradients) else ())] for time, point in enumerate(path)
    ]
    table = Table(["step", *symbols, *(ref.symbol for row in gradients[:1] for ref in row)], rows)
    return table if len(symbols) > 2 else Beside([descent_plot(sheet, loss, path), table])


def descent_plot(sheet: Worksheet, loss: Formula, path: Sequence[Sequence[Ref]]) -> Plot:
    first, windows = path[0], _windows(sheet, loss, path[0])
    points = [
        Point(at[0], at[1] if at[1:] else substitute(loss, {ACROSS.id: at[0]}), str(time) if len(path) < 7 else "")
        for time, at in enumerate(path)
    ]
    if len(first) == 1:
        return Plot((first[0].symbol, "L"), windows[0], curve=loss, points=points, path=True)
    return Plot((first[0].symbol, first[1].symbol), windows[0], windows[1], contours=loss, points=points, path=True)


def _windows(sheet: Worksheet, loss: Formula, start: Sequence[Ref]) -> list[tuple[float, float]]:
    """Round the bottom of the bowl that the start lies in, if any. It says nothing of where the steps land."""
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


def _symbol(name: str) -> str:
    return re.sub(r"_?([0-9]{1,3})$", lambda match: subscript(int(match[1])), _SYMBOLS.get(name, name))


def _size(formula: Formula) -> int:
    return 1 + sum(map(_size, formula.parts))
