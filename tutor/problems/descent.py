"""The `descent` kind: gradient descent on a function written out."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from typing import Annotated, Self

from msgspec import Meta

from tutor.engine.calculus import derivative
from tutor.engine.figures import ACROSS, UP
from tutor.engine.formula import FUNCTIONS, Formula, Lookup, Named, Ref
from tutor.engine.notation import in_symbols
from tutor.engine.numbers import subscript
from tutor.engine.reading import read_formula
from tutor.engine.symbols import as_new
from tutor.engine.trees import nodes, substitute
from tutor.engine.worksheet import MOST_TERMS, Mistake, Worksheet
from tutor.errors import InputError, quoted
from tutor.problems import given_gradients
from tutor.problems.derivatives import of_a_function
from tutor.problems.givens import Num, Unused, give, named, rate, step_id
from tutor.problems.optimisers import Optimised, Optimiser, Parameter, Place
from tutor.problems.optimisers.base import Update
from tutor.problems.paths import descent_figure, descent_table
from tutor.problems.updates import descend
from tutor.words import in_words, listed

_SYMBOLS = {"theta": "θ"}
_AT_A_KINK = {
    "ReLU": "At 0, take the slope of a ReLU as 0.",
    "max": "Where the values in a max are equal, take the slope of the first.",
    "min": "Where the values in a min are equal, take the slope of the first.",
}


class Descent(Optimised, tag="descent"):
    loss: str
    start: Annotated[dict[str, Num], Meta(min_length=1, max_length=20)]
    eta: Num
    steps: Annotated[int, Meta(ge=1)] = 1
    gradients: dict[str, list[Num] | Num] | None = None  # each variable's at each step, where the loss is empty

    def topic(self) -> str:
        return "descent" if self.optimiser_name == "sgd" else "optimisers"

    def is_usual(self) -> bool:
        return not self.changed("velocity")

    def other_conventions(self, steps: Collection[str]) -> Iterator[tuple[str, Self]]:
        return self.other_optimiser_conventions()

    def unused(self) -> Iterator[Unused]:
        used = self.start if self.gradients is not None else self._read_loss(list(self.start)).needs
        for name in self.start:
            if name not in used:
                yield Unused(f"start {name}", "it is not in the loss", "Remove it, or add it to the loss.")
        yield from self.unused_by_the_optimiser()

    def build(self) -> Worksheet:
        if self.gradients is not None:
            return self._with_given_gradients(self.gradients)
        sheet, names = Worksheet(), list(self.start)
        loss, eta = self._read_loss(names), rate(sheet, self.eta)
        slopes, optimiser = _Slopes(loss, names), self.optimiser_on(sheet, eta)
        size = sum(len(list(nodes(formula))) for formula in (loss, *slopes.right))
        if size * self.steps > 2 * MOST_TERMS:
            raise InputError("too large: use fewer steps, or a shorter loss")
        path = [self._start_on(sheet)]
        gradients: list[list[Ref]] = []
        sloped_at: list[list[Ref]] = []  # where each gradient is taken; only Nesterov's differ from the path
        for time in range(1, self.steps + 1):
            place, variables = Place(time, f"Step {time}"), list(map(Parameter, names, path[-1]))
            sloped_at.append([optimiser.look_ahead(variable, place) for variable in variables])
            gradients.append(slopes.add(sheet, time, path[-1], sloped_at[-1], gradients[-1] if gradients else []))
            path.append([_updated(optimiser, *each, place) for each in zip(variables, gradients[-1], strict=True)])
        sheet.setting = stated(sheet, substitute(loss, dict(zip(names, path[0], strict=True))), path[0], eta, optimiser)
        sheet.parts.corner_rules = _kink_rules(sheet, loss, names, sloped_at)
        sheet.setting += "".join(f" {rule}" for rule in sheet.parts.corner_rules)
        self._ask_for_the_end(sheet, path)
        # Momentum may overshoot at a growing speed, and still turn back.
        if not optimiser.has_state and _diverges(sheet, loss, names, path):
            sheet.remark = "So far this descent is diverging: each step is longer than the last, and leaves L higher."
        surface = substitute(loss, dict(zip(names, (ACROSS, UP), strict=False)))
        workings = [
            [
                *(at for at, value in zip(sloped_at[time], path[time], strict=True) if at is not value),
                *gradients[time],
                *(ref for name in names for ref in optimiser.state_of(name, time + 1)),
            ]
            for time in range(self.steps)
        ]
        sheet.figure = lambda _: descent_figure(sheet, surface, path, workings)
        return sheet

    def _with_given_gradients(self, given: given_gradients.Gradients) -> Worksheet:
        sheet, names = Worksheet(), list(self.start)
        _check_names(names)
        values = given_gradients.by_step(given, names)
        if self.loss:
            raise InputError("gradients: they take the place of a loss, so keep only one of the two")
        if self.steps not in (1, len(values)):
            raise InputError(f"steps: the gradients are for {in_words(len(values), 'step')}, so leave steps out")
        optimiser = self.optimiser_on(sheet, rate(sheet, self.eta))
        path = [self._start_on(sheet)]
        gradients: list[list[Ref]] = []
        workings: list[list[Ref]] = []
        for time, each_step in enumerate(values, 1):
            place, variables = Place(time, f"Step {time}"), list(map(Parameter, names, path[-1]))
            ahead = [optimiser.look_ahead(variable, place) for variable in variables]
            gradients.append(given_gradients.put_on(sheet, each_step, dict(variables), time))
            workings.append([at for at, value in zip(ahead, path[-1], strict=True) if at is not value])
            path.append([_updated(optimiser, *each, place) for each in zip(variables, gradients[-1], strict=True)])
            workings[-1] += [ref for name in names for ref in optimiser.state_of(name, time)]
        sheet.setting = f"{_method(sheet, path[0], optimiser.eta, optimiser)} "
        sheet.setting += given_gradients.stated(sheet, path[0], gradients)
        self._ask_for_the_end(sheet, path)
        sheet.figure = lambda _: descent_table(path, workings)
        return sheet

    def _start_on(self, sheet: Worksheet) -> list[Ref]:
        return [give(sheet, f"{name}@0", _symbol(name), value, f"start {name}") for name, value in self.start.items()]

    def _ask_for_the_end(self, sheet: Worksheet, path: Sequence[Sequence[Ref]]) -> None:
        self.pose(sheet, [ref.id for ref in path[-1]])
        self.mention_unused(sheet)
        after = f" after {in_words(len(path) - 1, 'step')}"
        sheet.task = f"Find {named(sheet) if self.ask else listed([ref.symbol for ref in path[0]]) + after}."
        for variable in path[-1]:
            sheet.want(variable, qualifier=after)

    def _read_loss(self, names: list[str]) -> Formula:
        _check_names(names)
        try:
            return read_formula(self.loss, names, activations=True)
        except ArithmeticError:
            raise InputError("loss: a number in it is too large, or too small, to work with.") from None
        except InputError as error:
            raise InputError(f"loss: {error} Its variables are those of start: {', '.join(names)}.") from None


def _check_names(names: Sequence[str]) -> None:
    for name in names:
        is_a_gradients_id = name.startswith("d") and name[1:] in names
        if name == "e" or name in FUNCTIONS or is_a_gradients_id or not re.fullmatch(r"[^\W\d_]\w*", name):
            raise InputError(f"start: {quoted(name)} can't name a variable; try w, x or w1")


class _Slopes:
    def __init__(self, loss: Formula, names: Sequence[str]) -> None:
        self._loss, self._names = loss, names
        self.right = [derivative(loss, name) for name in names]
        self._unchained = [derivative(loss, name, chain_rule=False) for name in names]

    def add(
        self, sheet: Worksheet, time: int, current: Sequence[Ref], point: Sequence[Ref], before: Sequence[Ref]
    ) -> list[Ref]:
        """Adds the gradient at `point`, which is `current` or a look ahead from it.

        `before` is the last step's gradient.
        """
        standing = dict(zip(self._names, current, strict=True))
        looks_ahead = list(point) != list(current)
        here = dict(zip(self._names, point, strict=True))
        several = len(point) > 1
        gradient = []
        moved: dict[str, Ref] = {}
        for index, (name, variable) in enumerate(standing.items()):
            mistakes = [
                Mistake("chain-rule-missed", substitute(self._unchained[index], here)),
                Mistake("value-for-gradient", substitute(self._loss, here)),
            ]
            if looks_ahead:
                mistakes.append(Mistake("look-ahead-missed", substitute(self.right[index], standing), "gradient"))
            if before:
                mistakes.append(Mistake("stale-weights", before[index], "gradient"))
            if moved:
                mistakes.append(Mistake("new-weight-used", substitute(self.right[index], here | moved), "variables"))
            moved[name] = Ref(step_id(name, time=time), as_new(variable.symbol))
            id, symbol = step_id("d" + name, time=time), f"{'∂L/∂' if several else 'dL/d'}{variable.symbol}"
            where = "look-ahead" if looks_ahead else "current"
            meaning = f"The slope of L{f' along {variable.symbol},' if several else ''} at the {where} point"
            formula, stage = substitute(self.right[index], here), f"Step {time}"
            gradient.append(
                sheet.step(id, symbol, meaning, "differentiate", formula, *mistakes, stage=stage, minor=True)
            )
            sheet.differentiates(gradient[-1], of_a_function, "L", self._loss, here, here[name])
        return gradient


def stated(sheet: Worksheet, loss: Formula, start: Sequence[Ref], eta: Ref, optimiser: Optimiser | None = None) -> str:
    sheet.parts.loss = f"L = {in_symbols(loss, sheet.exact.__getitem__)}"
    return _method(sheet, start, eta, optimiser, sheet.parts.loss)


def _method(sheet: Worksheet, start: Sequence[Ref], eta: Ref, optimiser: Optimiser | None, loss: str = "") -> str:
    """Returns the sentences on the loss and how to descend it. There is no `loss` where the gradients are given."""
    about_the_loss = f"The loss is {loss}. " if loss else ""
    point = listed([sheet.state(variable) for variable in start])
    rate = f"the learning rate {sheet.state(eta)}"
    if not (optimiser and optimiser.has_state):
        return f"{about_the_loss}Gradient descent starts at {point}, with {rate}."
    constants = listed([rate, *optimiser.constants])
    opening = f"{about_the_loss}Use {optimiser.title} from"
    if loss:
        sheet.parts.reword(opening, in_an_exam=f"The loss {loss} is minimised by {optimiser.title}, starting from")
    subject = "w" if [ref.symbol for ref in start] == ["w"] else "a variable w"
    return f"{opening} {point}, with {constants}. {optimiser.in_full(subject)}"


def _kink_rules(sheet: Worksheet, loss: Formula, names: Sequence[str], path: Sequence[Sequence[Ref]]) -> list[str]:
    """Returns what the question must say about the slope, for each function whose kink the descent lands on."""
    kinked = [node for node in nodes(loss) if isinstance(node, Named) and node.name in _AT_A_KINK]
    met = set()
    for point in path:
        values = {name: sheet.exact[ref.id] for name, ref in zip(names, point, strict=True)}
        for function in kinked:
            with suppress(ArithmeticError):  # L itself may have no value where its slope has one
                if _is_at_a_kink(function, values.__getitem__):
                    met.add(function.name)
    return [rule for name, rule in _AT_A_KINK.items() if name in met]


def _is_at_a_kink(function: Named, lookup: Lookup) -> bool:
    if function.name == "ReLU":
        return not function.argument.evaluate(lookup)
    compared = [part.evaluate(lookup) for part in function.argument.parts]
    return compared.count(function.evaluate(lookup)) > 1


def _diverges(sheet: Worksheet, loss: Formula, names: Sequence[str], path: Sequence[Sequence[Ref]]) -> bool:
    points = [[sheet.exact[ref.id] for ref in point] for point in path]
    strides = [sum((new - old) ** 2 for old, new in zip(*pair, strict=True)) for pair in pairwise(points)]
    heights = (loss.evaluate(dict(zip(names, point, strict=True)).__getitem__) for point in points)
    with suppress(ArithmeticError):  # the last point may lie where L is not defined
        return len(strides) > 1 and all(a < b for a, b in chain(pairwise(strides), pairwise(heights)))
    return False


def _updated(optimiser: Optimiser, variable: Parameter, gradient: Ref, place: Place) -> Ref:
    id = step_id(variable.id, time=place.time)
    update = optimiser.update(variable, gradient, place)
    return _add_new_value(optimiser.sheet, id, variable.value, update, place.stage, after=f"update {place.time}")


def move(
    sheet: Worksheet,
    id: str,
    old: Ref,
    eta: Ref,
    gradient: Formula,
    stage: str,
    *more: Mistake,
    after: str = "the step",
    quiet: bool = False,
) -> Ref:
    """Adds one variable's step of plain descent. `after` ends its meaning, as in "The value of w after update 2"."""
    formula, mistakes = descend(old, eta, gradient)
    return _add_new_value(sheet, id, old, Update(formula, [*mistakes, *more], "new-w"), stage, after=after, quiet=quiet)


def _add_new_value(
    sheet: Worksheet, id: str, old: Ref, update: Update, stage: str, *, after: str, quiet: bool = False
) -> Ref:
    """Returns the new value under the old symbol, because it is now the current value."""
    formula, mistakes, idea = update
    meaning = f"The value of {old.symbol} after {after}"
    sheet.step(id, as_new(old.symbol), meaning, idea, formula, *mistakes, stage=stage, replaces=old.id, quiet=quiet)
    return Ref(id, old.symbol)


def _symbol(name: str) -> str:
    return re.sub(r"_?([0-9]{1,3})$", lambda match: subscript(int(match[1])), _SYMBOLS.get(name, name))
