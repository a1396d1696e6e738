"""Bounds the error that rounding can put into an answer.

Every number that a student might write down on the way is listed with its effect: how far the answer moves when
that number moves by 1. The effects are found by the chain rule, from the answer backwards.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache

from tutor.engine.formula import BySign, Const, Formula, Named, Neg, Product, Ref, Sum
from tutor.engine.numbers import ONE, ZERO, decimals, shorten, unit
from tutor.engine.rework import Habit, Rework
from tutor.engine.routes import Roundable, Route, other_routes, product_without
from tutor.engine.trees import factors

_NUDGE = Decimal("1e-9")  # of an operand's size, to measure a function's slope
_NEGLIGIBLE = Decimal("0.001")  # of a last place: nobody loses anything by writing 4.9000000001 as 4.9
_LONG_GIVEN = 3  # decimals; a given that has more of them may be shortened too


class Sensitivity:
    """How far the last step of a working moves with each number that is written down on the way to it."""

    def __init__(self, rework: Rework) -> None:
        self._rework = rework
        path = rework.path
        self._known: dict[Formula, Decimal] = {}
        self._goal = path[-1].formula
        self._roundables: list[Roundable] = []  # on the textbook route
        self._choices: list[list[Route]] = []  # for each operation, the other routes through it
        self.effects: defaultdict[str, Decimal] = defaultdict(Decimal, {path[-1].id: ONE})  # by given or step
        for step in reversed(path):
            if (effect := self.effects.get(step.id)) and step.answer.numeric:
                with suppress(ArithmeticError):  # nobody carries on from ln 0
                    self._visit(step.formula, effect)
        for id in self.effects.keys() - {step.id for step in path}:
            if id in rework.sheet.steps or decimals(rework.sheet.exact[id]) > _LONG_GIVEN:
                self._roundables.append(Roundable(self._longer(id), self.effects[id]))

    def worst_error(self, habit: Habit, smallest: Decimal = ZERO, *, any_route: bool = True) -> Decimal:
        """Returns the error if every number loses a whole last place, on the worst route.

        Numbers under `smallest` lose nothing. Without `any_route`, only the textbook route counts.
        """

        def error(route: Route) -> Decimal:
            return sum((abs(effect) * loss(value) for value, effect in route if abs(value) >= smallest), ZERO)

        @cache  # the routes through a long sum share most of their numbers
        def loss(value: Decimal) -> Decimal:
            places = habit.places_in(value)
            return unit(places) if abs(value - shorten(value, places)) > unit(places) * _NEGLIGIBLE else ZERO

        choices = self._choices if any_route else []
        return error(self._roundables) + sum(max(map(error, routes), default=ZERO) for routes in choices)

    def _worked_by(self, node: Formula) -> Formula:
        """Returns the formula of the step that a name stands for. Any other node is returned as it is."""
        step = self._rework.sheet.steps.get(node.id) if isinstance(node, Ref) else None
        return step.formula if step else node

    def _longer(self, id: str) -> Decimal:
        """Returns the longer of the typed value and the exact one, since a learner may look a value up again."""
        return max(self._rework.value(id), self._rework.sheet.exact[id], key=decimals)

    def _value(self, node: Formula) -> Decimal:
        if node not in self._known:
            if isinstance(node, Const | Ref | BySign):
                self._known[node] = node.evaluate(self._rework.value)
            else:
                self._known[node] = node.combine([self._value(part) for part in node.parts])
        return self._known[node]

    def _visit(self, node: Formula, effect: Decimal) -> None:
        """Records the numbers that working this node writes down. `effect` is the slope of the answer by the node."""
        match node:
            case Const():
                return
            case Ref():
                self.effects[node.id] += effect
                return
            case Neg() | Named() | BySign():  # these write no new number down
                part = node.branch(self._value(node.parts[0])) if isinstance(node, BySign) else node.parts[0]
                if node is self._goal:
                    self._goal = part
                self._visit(part, -effect if isinstance(node, Neg) else effect)
                return
        if node is not self._goal:  # the answer's own rounding shows in the digits that were typed
            self._roundables.append(Roundable(self._value(node), effect))
        with suppress(ArithmeticError):
            routes = filter(_is_finite, other_routes(node, self._value, self._worked_by))
            self._choices.append([[Roundable(value, effect * slope) for value, slope in route] for route in routes])
        for part, slope in self._slopes(node):
            if slope:
                self._visit(part, effect * slope)

    def _slopes(self, node: Formula) -> Iterator[tuple[Formula, Decimal]]:
        """Yields each operand of a node, with how fast the node's value changes with it."""
        parts = factors(node) if isinstance(node, Product) else node.parts
        operands = [self._value(part) for part in parts]
        for index, part in enumerate(parts):
            if isinstance(node, Sum):
                yield part, ONE
            elif isinstance(node, Product):
                yield part, product_without(operands, index)
            elif part.needs or part.parts:
                nudge = (abs(operands[index]) or ONE) * _NUDGE
                nudged = [*operands[:index], operands[index] + nudge, *operands[index + 1 :]]
                yield part, (node.combine(nudged) - self._value(node)) / nudge


def _is_finite(route: Route) -> bool:
    """Decimal gives an infinity, and no error, for the logarithm of a value that was typed as 0."""
    return all(value.is_finite() and effect.is_finite() for value, effect in route)
