"""Works steps again as a learner might have: from their values, with their rounding, or with a mistake."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from tutor.engine.answers import Number
from tutor.engine.formula import BySign, Call, Formula, Power, Product, Quotient
from tutor.engine.numbers import ZERO, Value, endless, places_for, same, shorten
from tutor.engine.worksheet import Step, Worksheet

Swaps = Mapping[str, Formula]  # other formulas, by the id of the step that each is used at

_LENGTHENING = (Product, Quotient, Power, Call)  # the operations whose results get shortened on paper
_FARTHEST_OFF_THE_PATH = 3  # steps; a mistake names values that are at most this far away
_NO_VALUES: Mapping[str, Decimal] = MappingProxyType({})


class Habit(NamedTuple):
    """A way of shortening numbers on paper."""

    places: int
    rounding: str = ROUND_HALF_UP
    inside: bool = False  # within a step too: each product, slope and exponential
    figures: bool = False  # `places` counts significant figures
    lookups_only: bool = False  # inside a step, only a function's value is shortened, as when it comes from a table
    least_figures: int = 0  # a value too small for `places` decimals keeps this many
    tiny_figures: int = 0  # the same, but only at a step that is marked by its figures

    def at(self, step: Step) -> Habit:
        is_tiny = self.tiny_figures and isinstance(step.answer, Number) and step.answer.tiny
        return self._replace(least_figures=self.tiny_figures) if is_tiny else self

    def places_in(self, value: Decimal) -> int:
        if self.figures:
            return places_for(value, self.places)
        return max(self.places, places_for(value, self.least_figures)) if self.least_figures else self.places

    def shorten(self, value: Decimal) -> Decimal:
        return shorten(value, self.places_in(value), self.rounding)


def path_to(
    sheet: Worksheet, goals: Iterable[Step], typed: Container[str] = (), *, on_paper: bool = False
) -> list[Step]:
    """Returns the goals and the untyped steps that lead to them, in the order that they are worked."""
    return sorted(sheet.behind(goals, typed, on_paper=on_paper), key=lambda step: sheet.position[step.id])


class Rework(dict[str, Decimal]):
    """The values along a path of steps, by id. Any other value is taken from `written`, or else is the exact one.

    Looking a value up raises ArithmeticError where this working has none.
    """

    __slots__ = ("_index", "habit", "path", "sheet", "swaps", "work", "written")
    value = dict.__getitem__

    def __init__(
        self,
        sheet: Worksheet,
        path: Sequence[Step],
        written: Mapping[str, Decimal] = _NO_VALUES,
        habit: Habit | None = None,
    ) -> None:
        self.sheet, self.path, self.written, self.habit = sheet, path, written, habit
        self.swaps: Swaps = {}
        self.work = 0  # how many named values were looked up, so that a search can limit its cost
        self._index = {step.id: index for index, step in enumerate(path)}
        worked = (step for step in path if not step.answer.symbolic)  # a formula is not worked from numbers
        self.update({id: self._start(id) for step in worked for id in step.formula.needs if id not in self._index})
        if habit or any(value != sheet.exact[id] for id, value in self.items()):
            self._work_through(path)
        else:
            self.update({step.id: sheet.exact[step.id] for step in path if step.id in sheet.exact})

    def __missing__(self, id: str) -> Decimal:
        return self._off_the_path(id)

    def swapping(self, swaps: Swaps) -> Rework:
        """Returns this working with other formulas at some steps. Only the steps that they change are worked again."""
        other = dict.__new__(Rework)  # a search makes thousands of these, so it skips the work of __init__
        other.sheet, other.path, other.written, other.habit = self.sheet, self.path, self.written, self.habit
        other.swaps, other.work, other._index = {**self.swaps, **swaps}, 0, self._index
        other.update(self)
        rest = self.path[min(map(self._index.__getitem__, swaps)) :]
        for step in rest:
            other.pop(step.id, None)
        other._work_through(rest, self)
        return other

    def last(self, steps: int, habit: Habit | None = None) -> Rework:
        """Returns the last so many steps of this working, rounded with the `habit` if there is one."""
        if len(self.path) <= steps:
            return Rework(self.sheet, self.path, self.written, habit) if habit else self
        before = {step.id: self[step.id] for step in self.path[:-steps] if step.id in self}
        return Rework(self.sheet, self.path[-steps:], {**self.written, **before}, habit)

    def gives_without_the_negligible(self, value: Decimal) -> bool:
        """Whether its last step has this value once a given such as Adam's ε is taken as 0."""
        if not self.sheet.negligible:
            return False
        without = Rework(self.sheet, self.path, {**self.written, **dict.fromkeys(self.sheet.negligible, ZERO)})
        result = (without.swapping(self.swaps) if self.swaps else without).number(self.path[-1])
        return result is not None and same(value, result)

    def outcome(self, step: Step, formula: Formula | None = None) -> Value | None:
        """Returns a step's answer before it is shortened, or None if this working gives it no value."""
        if formula is None and not self.habit and step.id in self._index and step.id in self:
            return self[step.id]
        formula = formula or self.formula(step)
        try:
            if step.id not in self.sheet.exact:  # its answer is not one number
                return formula.outcome(self.value)
            return self._evaluate(formula, self.habit and self.habit.at(step))
        except ArithmeticError:
            return None

    def number(self, step: Step) -> Decimal | None:
        outcome = self.outcome(step)
        return outcome if isinstance(outcome, Decimal) else None

    def formula(self, step: Step) -> Formula:
        return self.swaps.get(step.id) or step.formula

    def _work_through(self, steps: Sequence[Step], before: Mapping[str, Decimal] = _NO_VALUES) -> None:
        """Works the steps in order.

        One keeps its value from `before` unless it is swapped, or what it needs has changed.
        """
        changed: set[str] = set()
        for step in steps:
            id = step.id
            if id in before and id not in self.swaps and changed.isdisjoint(step.formula.needs):
                self[id] = before[id]
            elif id in self.sheet.exact:  # a shape or a choice of several feeds no later step
                self.work += len(step.formula.needs)
                formula, habit = self.formula(step), self.habit and self.habit.at(step)
                try:
                    value = habit.shorten(self._evaluate(formula, habit)) if habit else formula.evaluate(self.value)
                except ArithmeticError:
                    changed.add(id)
                    continue
                self[id] = value
                if value != before.get(id):
                    changed.add(id)

    def _start(self, id: str) -> Decimal:
        """Returns a value that the path starts from: as it was written, or else the exact one."""
        value = self.written.get(id)
        if value is not None:
            return value
        value = self.sheet.exact[id]
        return self.habit.shorten(value) if self.habit and endless(value) else value

    def _off_the_path(self, id: str, depth: int = _FARTHEST_OFF_THE_PATH) -> Decimal:
        """Returns a value that the path does not need or has not reached, such as an updated weight used too early."""
        if id in self:
            return self[id]
        step = self.sheet.steps.get(id)
        if not step or id in self.written:
            return self._start(id)
        if depth:
            value = self.formula(step).evaluate(partial(self._off_the_path, depth=depth - 1))
            return self.habit.at(step).shorten(value) if self.habit else value
        if id in self._index:
            raise ArithmeticError  # it is on the path, so it would have a value by now if it could
        return self._start(id)

    def _evaluate(self, formula: Formula, habit: Habit | None) -> Decimal:
        if not (habit and habit.inside and formula.parts):
            return formula.evaluate(self.value)
        if isinstance(formula, BySign):
            return self._evaluate(formula.branch(self._evaluate(formula.parts[0], habit)), habit)
        shortened = Call if habit.lookups_only else _LENGTHENING
        values = [(part, self._evaluate(part, habit)) for part in formula.parts]
        return formula.combine(
            [habit.shorten(value) if isinstance(part, shortened) else value for part, value in values]
        )
