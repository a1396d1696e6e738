"""Decides whether a mistaken working, once its numbers are rounded, gives the digits that were typed."""

from decimal import ROUND_DOWN, Decimal
from functools import cached_property
from typing import NamedTuple

from tutor.engine.leeway import MOST_STEPS_BY_HAND, Leeway, Range
from tutor.engine.reading import Reading
from tutor.engine.rework import Rework, Swaps

# A mistake is tried again with rounding only if its result is this near to the typed value.
_NEAR_BY_ROUNDING = 3  # times what rounding does to the right method
_NEAR_BY_ERROR = Decimal("0.05")  # and this share of the mistake's own error, since it may magnify the rounding


class Match(NamedTuple):
    closeness: float  # the share of the ways of rounding that give just the typed digits
    window: Decimal  # the width of the range of values that they give


class Matcher:
    def __init__(self, reading: Reading, leeway: Leeway) -> None:
        self.reading, self.leeway = reading, leeway
        self.work = 0  # as Rework counts it

    def is_near(self, result: Decimal) -> bool:
        """Whether a mistake's result is near enough to the typed value to be worth trying with rounding."""
        return abs(result - self.reading.value) <= self._reach + _NEAR_BY_ERROR * abs(result - self.leeway.target)

    def match(self, swaps: Swaps) -> Match | None:
        """Returns how well a mistaken working gives the typed digits, or None unless it beats the right working."""
        reading = self.reading
        if reading.places < 2 and reading.figures < 3:
            return None  # half of all mistakes round to "0" or "0.5"
        results, rights, hits = [], [], 0
        for working, right in self._workings:
            mistaken = working.swapping(swaps)
            self.work += mistaken.work
            if (result := mistaken.number(self.leeway.step)) is not None:
                results.append(result)
                rights.append(right)
                if self._is_written(result, working) and not self._is_written(right, working):
                    hits += 1
        if not results:
            return None
        mistaken_range, right_range = Range.of(results), Range.of(rights)
        is_in_its_range = reading.near(mistaken_range.nearest(reading.value))
        if not hits and (not is_in_its_range or reading.near(right_range.nearest(reading.value))):
            return None
        return Match(hits / len(results), mistaken_range.high - mistaken_range.low + reading.unit)

    @cached_property
    def _workings(self) -> list[tuple[Rework, Decimal]]:
        """The ways in which the learner may have carried their digits, each with what the right method then gives."""
        leeway = self.leeway
        workings = [
            leeway.own.last(MOST_STEPS_BY_HAND),
            leeway.full_digits.last(MOST_STEPS_BY_HAND),
            *leeway.rounded_workings,
        ]
        results = [(working, working.number(leeway.step)) for working in workings]
        return [(working, leeway.target if right is None else right) for working, right in results]

    @cached_property
    def _reach(self) -> Decimal:
        rights = Range.of(right for _, right in self._workings)
        return _NEAR_BY_ROUNDING * (rights.high - rights.low + self.reading.unit)

    def _is_written(self, result: Decimal, working: Rework) -> bool:
        """Whether someone who works in this way would write the result as it was typed."""
        reading = self.reading
        if not working.habit or not reading.plain:
            return reading.rounds(result) or reading.truncates(result)
        return reading.truncates(result) if working.habit.rounding == ROUND_DOWN else reading.rounds(result)
