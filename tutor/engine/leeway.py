"""How far from the right value honest rounding can lead. `tolerance` turns these ranges into a verdict."""

from collections.abc import Iterable, Iterator
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from functools import cached_property
from itertools import product
from typing import NamedTuple

from tutor.engine.numbers import ZERO, places_for, shorten, unit
from tutor.engine.rework import Habit, Rework
from tutor.engine.sensitivity import Sensitivity

CARRIED_DIGITS = 3  # students are told to keep this many significant figures, or this many decimals
FEWEST_DECIMALS = 2  # nobody is taken to have worked with fewer, whatever they type
FIGURES_OF_A_DIVISOR = 2  # Adam's v of 0.00016 is not rounded to 0.000 by anyone who must then divide by its root
SMALLEST_BY_DECIMALS = Decimal("0.01")  # three decimals leave a smaller number with only one figure
TOO_FAR = Decimal("0.1")  # of the size; a value further out is wrong, unless working to the typed digits gives it
TOO_FAR_UNITS = 3  # of the last typed decimal, for a value so small that this is more
_CANCELLED = Decimal("1e-12")  # of the error that rounding could cause; a smaller value is taken to be 0
MOST_STEPS_BY_HAND = 200  # rounding is allowed for in this many steps before the answer


class Range(NamedTuple):
    low: Decimal
    high: Decimal

    @classmethod
    def of(cls, values: Iterable[Decimal]) -> "Range":
        values = list(values)
        return cls(min(values), max(values))

    def widened(self, by: Decimal) -> "Range":
        return Range(self.low - by, self.high + by)

    def nearest(self, value: Decimal) -> Decimal:
        return min(max(value, self.low), self.high)


class Leeway:
    """The ranges that rounding could give for the last step of a working.

    They depend on how many decimals were typed, but not on the digits themselves. Each range holds the right value, so
    of two values on one side of it, the closer is never the one left out.
    """

    def __init__(self, own: Rework, full_digits: Rework, target: Decimal, places: int) -> None:
        """`own` starts from the learner's values as they were typed, and `full_digits` from every digit of those."""
        self.own, self.full_digits, self.target = own, full_digits, target
        self.step = own.path[-1]
        self.places = max(places, FEWEST_DECIMALS)
        rounded = shorten(target, places)
        self.figures = places - places_for(rounded, 0) if rounded else 0  # of the right value, to the typed decimals
        own_value = own.number(self.step)
        self.right_values = [target] if own_value is None else [target, own_value]
        self.unrounded = Range.of(self.right_values)

    @cached_property
    def origin(self) -> Decimal:
        """What the value is measured from: 0 or, for an updated weight, its last value that was given or typed."""
        steps, old = self.own.sheet.steps, self.step.replaces
        while old in steps and old not in self.own.written and steps[old].replaces:
            old = steps[old].replaces
        return self.full_digits.value(old) if old else ZERO

    @cached_property
    def size(self) -> Decimal:
        """The amount that a share such as 1% is taken of."""
        before = self.full_digits.value(self.step.replaces) if self.step.replaces else ZERO
        return max(abs(self.target - self.origin), abs(self.target - before))

    @cached_property
    def sensitivity(self) -> Sensitivity:
        return Sensitivity(self.own.last(MOST_STEPS_BY_HAND))

    @cached_property
    def error_at_three_figures(self) -> Decimal:
        """The most that carrying three figures, or three decimals, could cause on any route."""
        by_figures = self.sensitivity.worst_error(Habit(CARRIED_DIGITS, figures=True))
        by_decimals = self.sensitivity.worst_error(Habit(CARRIED_DIGITS), SMALLEST_BY_DECIMALS)
        if self.size < by_figures * _CANCELLED:
            # Terms that cancel exactly, as the two paths of w/w do, leave only their rounding. It has no size to go by.
            return max(
                self.sensitivity.worst_error(Habit(CARRIED_DIGITS, figures=True), any_route=False),
                self.sensitivity.worst_error(Habit(CARRIED_DIGITS), SMALLEST_BY_DECIMALS, any_route=False),
            )
        return min(max(by_figures, by_decimals), TOO_FAR * self.size)

    @cached_property
    def at_typed_digits(self) -> Range:
        """What working to the typed digits could give on any route, if each number is rounded to the nearest.

        A bound that goes too far describes a route that loses the digits, which no good student would take. Only the
        textbook route's real results reach further, as when rounding switches a ReLU off.
        """
        least = FIGURES_OF_A_DIVISOR if self.own.sheet.divides_by_small_values else 0
        error = max(self.sensitivity.worst_error(each._replace(least_figures=least)) for each in self._typed_habits) / 2
        error = min(error, max(TOO_FAR * self.size, TOO_FAR_UNITS * unit(self.places)))
        reached = [*self.unrounded.widened(error), *self.on_the_textbook_route]
        if self.error_at_three_figures >= TOO_FAR * self.size:  # terms nearly cancel, so the way of rounding matters
            reached += [*self._shrunken_results(), *self._results_of(self._worked_from_tables())]
        if self.own.sheet.divides_by_small_values:
            reached += self._results_of(self._worked_with(Habit(self.places, least_figures=FIGURES_OF_A_DIVISOR)))
        return Range.of(reached)

    @cached_property
    def on_the_textbook_route(self) -> Range:
        """What working to the typed digits really gives, by the step's own formula."""
        return Range.of([*self.right_values, *self._results_of(self.rounded_workings)])

    @cached_property
    def rounded_workings(self) -> list[Rework]:
        """The steps, worked to the typed digits in each way: rounded or cut off, between steps or inside them too."""
        return [working for habit in self._typed_habits for working in self._worked_with(habit)]

    def _worked_with(self, habit: Habit) -> Iterator[Rework]:
        for rounding, inside in product((ROUND_HALF_UP, ROUND_DOWN), (False, True)):
            yield self.own.last(MOST_STEPS_BY_HAND, habit._replace(rounding=rounding, inside=inside))

    def _results_of(self, workings: Iterable[Rework]) -> list[Decimal]:
        results = (working.number(self.step) for working in workings)
        return [result for result in results if result is not None]

    def _shrunken_results(self) -> Iterator[Decimal]:
        """Yields the results of working to fewer figures, where such a result would be written with the typed decimals.

        Terms that nearly cancel can leave a far smaller value. For example, −0.00400 has three figures, where the right
        value −0.01300 has four.
        """
        for figures in range(CARRIED_DIGITS, min(self.figures, CARRIED_DIGITS + 2)):
            for working in self._worked_with(Habit(figures, figures=True)):
                result = working.number(self.step)
                if result and places_for(result, figures) == self.places:
                    yield result

    def _worked_from_tables(self) -> Iterator[Rework]:
        """Yields the workings in which only a function's value is shortened, as when it is read from a table.

        With e^0.044 as 1.04 and the rest on a calculator, a bipolar sigmoid of −0.0220 comes to −0.0196.
        """
        for habit, rounding in product(self._typed_habits, (ROUND_HALF_UP, ROUND_DOWN)):
            yield self.own.last(MOST_STEPS_BY_HAND, habit._replace(rounding=rounding, inside=True, lookups_only=True))

    @property
    def _typed_habits(self) -> list[Habit]:
        """The two ways to work to the typed digits: by decimals, and by significant figures."""
        tiny = max(self.places, FIGURES_OF_A_DIVISOR) if self.own.sheet.divides_by_small_values else 0
        return [Habit(self.places, tiny_figures=tiny), Habit(max(self.figures, CARRIED_DIGITS), figures=True)]
