"""Works a sheet again as a learner might have: from their values, with their rounding or a mistake."""

from __future__ import annotations

from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from tutor.engine.formula import BySign, Call, Formula, Power, Product, Quotient
from tutor.engine.numbers import SHOWN_PLACES, Value, endless, places_for, shorten
from tutor.engine.worksheet import Step, Worksheet

LENGTHENING = (Product, Quotient, Power, Call)  # the operations whose results get shortened on paper


class Habit(NamedTuple):
    """A way of shortening numbers on paper."""

    places: int
    rounding: str = ROUND_HALF_UP
    inside: bool = False  # within a step too: each product, slope and exponential
    figures: bool = False  # `places` counts significant figures

    def places_in(self, value: Decimal) -> int:
        return places_for(value, self.places) if self.figures else self.places

    def shorten(self, value: Decimal) -> Decimal:
        return shorten(value, self.places_in(value), self.rounding)


class Rework:
    """Values are worked out on demand, so the cost is that of the steps between `written` and the answer."""

    def __init__(self, sheet: Worksheet, written: Mapping[str, Decimal], habit: Habit | None = None) -> None:
        self.sheet, self.written, self.habit = sheet, written, habit
        self.work = 0  # named values looked up, here and in every working swapped from this one
        self._values: dict[str, Decimal] = {}
        self._swaps: Mapping[str, Formula] = {}
        self._unswapped: Rework | None = None
        self._first_swap = 0

    def swapping(self, swaps: Mapping[str, Formula]) -> Rework:
        """The same working, with other formulas at some steps."""
        other = Rework(self.sheet, self.written, self.habit)
        other._swaps, other._unswapped = swaps, self
        other._first_swap = min(self.sheet.position[id] for id in swaps)
        return other

    def value(self, id: str) -> Decimal:
        """A given or step as it is carried into later steps."""
        if id not in self._values:
            self._fill(id)
        return self._values[id]

    def outcome(self, step: Step, formula: Formula | None = None) -> Value | None:
        """A step's answer before it is shortened, or None where this working gives it no value."""
        formula = formula or self._swaps.get(step.id, step.formula)
        try:
            return self._evaluate(formula) if step.id in self.sheet.exact else formula.outcome(self.value)
        except ArithmeticError:
            return None

    def number(self, step: Step) -> Decimal | None:
        outcome = self.outcome(step)
        return outcome if isinstance(outcome, Decimal) else None

    def _fill(self, wanted: str) -> None:
        pending = [wanted]  # not recursion: many epochs make a chain deeper than Python's stack
        while pending:
            id = pending[-1]
            if id not in self._values:
                value = self._known(id)
                if value is None:
                    formula = self._swaps.get(id, self.sheet.steps[id].formula)
                    if missing := [need for need in formula.needs if need not in self._values]:
                        pending += missing
                        continue
                    (self._unswapped or self).work += len(formula.needs)
                    value = self._evaluate(formula)
                    value = self.habit.shorten(value) if self.habit else value
                self._values[id] = value
            pending.pop()

    def _known(self, id: str) -> Decimal | None:
        if self._unswapped and self.sheet.position.get(id, -1) < self._first_swap:
            return self._unswapped.value(id)
        habit = self.habit
        if id in self.sheet.givens:
            value = self.sheet.exact[id]
            return habit.shorten(value) if habit and endless(value) else value
        written = self.written.get(id)
        # A typed value is used as typed, or as the screen shows it; anything shorter is rounding inside.
        if written is not None and habit and (habit.inside or habit.places >= SHOWN_PLACES):
            return habit.shorten(written)
        return written

    def _evaluate(self, formula: Formula) -> Decimal:
        if not (self.habit and self.habit.inside and formula.parts):
            return formula.evaluate(self.value)
        if isinstance(formula, BySign):
            return self._evaluate(formula.branch(self._evaluate(formula.parts[0])))
        return formula.combine(
            [
                self.habit.shorten(self._evaluate(part)) if isinstance(part, LENGTHENING) else self._evaluate(part)
                for part in formula.parts
            ]
        )
