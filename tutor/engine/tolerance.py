"""The marking rule for a number. CASES is the whole rule, and docs/marking.md says the same in words."""

from collections.abc import Callable
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from tutor.engine import terms
from tutor.engine.answers import Number
from tutor.engine.chance import WORTH_SAYING
from tutor.engine.diagnosis import Diagnosis
from tutor.engine.leeway import CARRIED_DIGITS, FEWEST_DECIMALS, MOST_STEPS_BY_HAND, Leeway, Range
from tutor.engine.matching import Matcher
from tutor.engine.numbers import decimals, places_for, same, shorten, unit
from tutor.engine.reading import Reading
from tutor.engine.rework import Habit
from tutor.engine.verdicts import Doubt, Verdict

# These three, and TOO_FAR in leeway.py, are shares of `Leeway.size`: the right value, or an updated weight's change.
NEVER_WRONG = Decimal("0.01")  # a value this close is at worst imprecise, whatever route led to it
CLOSE_ENOUGH = Decimal("0.005")  # rounding to the digits typed may put a right value this far out
SAME_TO_THREE_FIGURES = Decimal("0.001")  # the same, where more digits were typed than were carried

CLOSE_ENOUGH_UNITS = 2  # a right value may also be out by this many in its last decimal
COUNTS_AS_ZERO = Decimal("1e-15")  # 0 is a right answer for any smaller value, such as e^−1000
NEGLIGIBLE_EFFECT = Decimal("1e-6")  # what a negligible given may leave over, where the value would be 0 without it
FIGURES_BEYOND_CHANCE = 5  # rounding does not give so many figures of a mistake's result by chance

# The significant figures that an answer needs, by the decimals typed. 0.006 is enough, but 0.06 and 0.00006 are not.
FIGURES_NEEDED = {0: 5, 1: 3, 2: 2, 3: 1, 4: 1}
FIGURES_NEEDED_WHEN_TINY = 2
FIGURES_NEEDED_WHEN_HUGE = 3  # as in 1.23e8


class Comparison:
    """A typed number beside the right one.

    The public methods are the tests of CASES, in the same order. Each may assume that the tests before it have failed.
    """

    def __init__(self, reading: Reading, leeway: Leeway) -> None:
        self.reading, self.leeway = reading, leeway
        self.step, self.value, self.target = leeway.step, reading.value, leeway.target
        self.tiny = isinstance(self.step.answer, Number) and self.step.answer.tiny

    @cached_property
    def diagnosis(self) -> Diagnosis:
        return Diagnosis(self.leeway.own, self.value, Matcher(self.reading, self.leeway))

    def is_equal(self) -> bool:
        """Whether the value is the right one, to as many digits as a calculator has."""
        if not self.value and not self.tiny and abs(self.target) < COUNTS_AS_ZERO:
            return True
        return same(self.value, self.target) or self._is_equal_without_the_negligible()

    def _is_equal_without_the_negligible(self) -> bool:
        """Whether it differs only by a negligible given. Adam's ε turns 4.9 into 4.9000000001, and 4.9 is right."""
        own = self.leeway.own
        out_by = abs(self.value - self.target)
        limits = SAME_TO_THREE_FIGURES * self.leeway.size, NEGLIGIBLE_EFFECT
        if not own.sheet.negligible or out_by > max(limits):
            return False
        # Once earlier steps have been rounded, the learner's own working no longer gives the short value exactly.
        return out_by <= min(limits) or own.gives_without_the_negligible(self.value)

    def is_rounded_as_asked(self) -> bool:
        """Whether it is the right value, rounded to the decimals that the question asks for.

        The untyped steps before it may have been rounded in that way too.
        """
        own = self.leeway.own
        places = own.sheet.decimals
        if places is None or decimals(self.value) > places:
            return False
        values = list(self.leeway.right_values)
        if places >= FEWEST_DECIMALS:  # with fewer, little would be left of a value after several steps
            workings = (own.last(MOST_STEPS_BY_HAND, Habit(places, inside=inside)) for inside in (False, True))
            values += [value for working in workings if (value := working.number(self.step)) is not None]
        as_asked = Reading.to_places(self.value, places)
        return any(map(as_asked.rounds, values))

    def is_beyond_rounding(self) -> bool:
        """Whether the value is further from the right one than any honest rounding could take it."""
        leeway = self.leeway
        if self._is_exact_arithmetic and self._has_few_digits:
            # 3.5 may not be rounded to 4, but 13.0 for 13.05 may be typed as 13.
            out_by = abs(self.value - leeway.at_typed_digits.nearest(self.value))
            return out_by >= unit(min(places_for(self.target, CARRIED_DIGITS), FEWEST_DECIMALS))
        # Exact arithmetic has nothing to round on the way, so it does not get the 1% that other values do.
        if not self._is_exact_arithmetic and self._may_come_from(leeway.unrounded.widened(NEVER_WRONG * leeway.size)):
            return False
        return not self._is_within_rounding

    def is_arithmetic_with_a_mistake(self) -> bool:
        """Whether the typed arithmetic is, piece for piece, the formula of a known mistake."""
        arithmetic = self.reading.arithmetic
        if not arithmetic or self._is_own_value or self.reading.plain:
            return False
        if self.mismatch and self.mismatch.is_empty:  # every term is right
            return False
        exact = (finding for finding in self.diagnosis.known_mistakes if finding.is_exact)
        return any(terms.spells_out(arithmetic, finding, self.diagnosis.worked_step) for finding in exact)

    def is_arithmetic_that_agrees(self) -> bool:
        """Whether the typed arithmetic gives the right value to three figures, however short its own numbers are.

        For example, 1/(1+e^-0.5) is right for 0.6224593312.
        """
        if self.reading.plain or self._is_exact_arithmetic:
            return False
        return abs(self.value - self.target) <= SAME_TO_THREE_FIGURES * self.leeway.size

    def reads_as_zero(self) -> bool:
        """Whether the digits fail to show that the value is not 0, as 0.000 does for 0.0004."""
        return not self.step.replaces and self._hides_the_change

    def reads_as_the_old_value(self) -> bool:
        """Whether the digits fail to show that a weight has changed, as 5.000 does for 4.9997."""
        return bool(self.step.replaces) and self._hides_the_change

    def is_too_short(self) -> bool:
        """Whether it has too few digits to judge. It has enough if the learner's own working gives no more."""
        if not self._has_few_digits:
            return False
        is_near = abs(self.value - self.target) < self.reading.unit
        return not (self._is_own_value and is_near)

    def is_plainly_rounded(self) -> bool:
        """Whether it is the learner's own value, or is that or the exact value rounded to two decimals or more.

        With one decimal, a small mistake could give the same digits, so that is left to the later cases.
        """
        if self._is_own_value:
            return True
        has_enough_decimals = self.reading.plain and self.reading.places >= FEWEST_DECIMALS
        return has_enough_decimals and any(map(self.reading.rounds, self.leeway.right_values))

    def is_a_known_mistake(self) -> bool:
        """Whether a known mistake gives the value, and rounding is unlikely to.

        A match alone is not enough: someone who carries three figures and types four may hit its digits by chance.
        """
        findings, leeway = self.diagnosis.known_mistakes, self.leeway
        if not findings or self._may_come_from(leeway.at_typed_digits):
            return False
        if self._is_near_a_large_value and not self.value % 10:  # its final zeros may be rounding
            return False
        has_many_digits = self.reading.places >= places_for(leeway.size, FIGURES_BEYOND_CHANCE)
        if has_many_digits and any(finding.chance < WORTH_SAYING for finding in findings):
            return True
        return any(finding.is_exact for finding in findings) or not self._is_within_rounding

    def could_be_a_known_mistake(self) -> bool:
        return bool(self.diagnosis.known_mistakes)

    def is_closely_rounded(self) -> bool:
        """Whether rounding explains it, and has left it close enough to go on from."""
        leeway = self.leeway
        if self._is_exact_arithmetic:
            return self._may_come_from(leeway.unrounded)
        out_by = abs(self.value - leeway.unrounded.nearest(self.value))
        if out_by <= min(SAME_TO_THREE_FIGURES * leeway.size, leeway.error_at_three_figures):
            return True
        allowed = max(CLOSE_ENOUGH * leeway.size, CLOSE_ENOUGH_UNITS * self.reading.unit)
        return out_by <= allowed and self._may_come_from(leeway.on_the_textbook_route)

    def is_anything_else(self) -> bool:
        return True

    @cached_property
    def mismatch(self) -> terms.Mismatch | None:
        """How any arithmetic that was typed differs from the step's formula."""
        arithmetic = self.reading.arithmetic
        if not arithmetic:
            return None
        return terms.compare(arithmetic, self.diagnosis.worked_step.formula, self.leeway.own.value)

    @cached_property
    def _is_own_value(self) -> bool:
        """Whether the value is just what the formula gives, from the exact values or from the learner's."""
        return any(same(self.value, value) for value in self.leeway.right_values)

    @cached_property
    def _is_exact_arithmetic(self) -> bool:
        """Whether the right value, and all that it needs, have at most two decimals. Then there is nothing to round."""
        return self.step.id in self.leeway.own.sheet.short_and_exact and decimals(self.target) <= 2

    @cached_property
    def _is_within_rounding(self) -> bool:
        """Whether carrying three figures, or working to the typed digits, could give the value."""
        leeway = self.leeway
        if self._may_come_from(leeway.unrounded) or self._is_near_a_large_value:
            return True
        at_three_figures = leeway.unrounded.widened(leeway.error_at_three_figures)
        return self._may_come_from(at_three_figures) or self._may_come_from(leeway.at_typed_digits)

    @property
    def _is_near_a_large_value(self) -> bool:
        """Whether it is a whole number as near as three figures would be, as 26900 is to 26919."""
        if self.reading.places:
            return False
        third_figure = unit(places_for(self.target, CARRIED_DIGITS))
        nearest = self.leeway.unrounded.nearest(self.value)  # it may be the learner's own value that was rounded
        return third_figure > 1 and abs(self.value - nearest) < third_figure

    @property
    def _has_the_digits_asked_for(self) -> bool:
        asked = self.leeway.own.sheet.decimals
        return asked is not None and self.reading.places >= asked

    @cached_property
    def _has_few_digits(self) -> bool:
        places = self.reading.places
        if self._has_the_digits_asked_for:
            return False
        if places < 0:
            return self.leeway.figures < FIGURES_NEEDED_WHEN_HUGE
        is_tiny = self.tiny or places not in FIGURES_NEEDED
        needed = FIGURES_NEEDED_WHEN_TINY if is_tiny else FIGURES_NEEDED[places]
        return bool(self.target) and self.leeway.figures < needed

    @cached_property
    def _hides_the_change(self) -> bool:
        """Whether the digits fail to show a move away from 0 or, for an updated weight, from its old value.

        They do if the value has not moved, has moved the wrong way, or has too few decimals to show the right move.
        """
        origin, places = self.leeway.origin, self.reading.places
        if same(origin, self.target) or self._has_the_digits_asked_for:
            return False
        right = shorten(self.target, places)
        return min(self.value, right) <= shorten(origin, places) <= max(self.value, right)

    def _may_come_from(self, values: Range) -> bool:
        """Whether some value in the range, rounded or cut off, could have been typed like this."""
        reading, nearest = self.reading, values.nearest(self.value)
        if not reading.plain:  # a short decimal in the arithmetic does not excuse a large error
            return abs(nearest - self.value) < min(reading.unit, unit(FEWEST_DECIMALS))
        if self.leeway.figures >= CARRIED_DIGITS:  # the last of so many digits may be out either way
            return abs(nearest - self.value) < reading.unit
        return reading.rounds(nearest) or (reading.places >= FEWEST_DECIMALS and reading.truncates(nearest))


class Case(NamedTuple):
    applies: Callable[[Comparison], bool]
    verdict: Verdict
    doubt: Doubt | None = None


CASES = (
    Case(Comparison.is_equal, Verdict.RIGHT),
    Case(Comparison.is_rounded_as_asked, Verdict.RIGHT),
    Case(Comparison.is_beyond_rounding, Verdict.WRONG),
    Case(Comparison.is_arithmetic_with_a_mistake, Verdict.WRONG),
    Case(Comparison.is_arithmetic_that_agrees, Verdict.RIGHT),
    Case(Comparison.reads_as_zero, Verdict.IMPRECISE, Doubt.READS_AS_ZERO),
    Case(Comparison.reads_as_the_old_value, Verdict.IMPRECISE, Doubt.READS_AS_OLD),
    Case(Comparison.is_too_short, Verdict.IMPRECISE, Doubt.FEW_DIGITS),
    Case(Comparison.is_plainly_rounded, Verdict.RIGHT),
    Case(Comparison.is_a_known_mistake, Verdict.WRONG),
    Case(Comparison.could_be_a_known_mistake, Verdict.IMPRECISE, Doubt.MISTAKE_FITS),
    Case(Comparison.is_closely_rounded, Verdict.RIGHT),
    Case(Comparison.is_anything_else, Verdict.IMPRECISE, Doubt.DRIFTED),
)


def judge(comparison: Comparison) -> Case:
    """Returns the first case that applies."""
    return next(case for case in CASES if case.applies(comparison))
