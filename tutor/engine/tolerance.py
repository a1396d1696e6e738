"""The marking rule for a number: honest rounding is never punished, and digits that can't tell right
from wrong earn nothing yet. docs/marking.md sets it out in words."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from tutor.engine.answers import Number
from tutor.engine.diagnosis import Finding, Suspect, diagnose
from tutor.engine.drift import drift
from tutor.engine.numbers import ZERO, decimals, places_for, same, shorten, unit
from tutor.engine.reading import Reading
from tutor.engine.rework import Habit, Rework
from tutor.engine.worksheet import Step, Worksheet

_PLACES = (4, 3, 2)
_LIKELY_SHARE = Decimal("0.7")  # of the worst case: roundings never all fall the same way
_NOTHING = Decimal("1e-15")  # e^−1000 is 0 to anyone
_ROUNDINGS = (ROUND_HALF_UP, ROUND_DOWN, ROUND_HALF_DOWN)


class Verdict(StrEnum):
    RIGHT = auto()
    IMPRECISE = auto()
    CARRIED = auto()
    WRONG = auto()
    UNREADABLE = auto()

    @property
    def glyph(self) -> str:
        return {"right": "✓", "imprecise": "≈", "carried": "↳", "wrong": "✗", "unreadable": "?"}[self]


class Doubt(Enum):
    """Why a value is imprecise."""

    FEW_DIGITS = auto()
    READS_AS_ZERO = auto()
    READS_AS_OLD = auto()
    MISTAKE_FITS = auto()
    DRIFTED = auto()


class Ruling(NamedTuple):
    verdict: Verdict
    findings: Sequence[Finding] = ()
    doubt: Doubt | None = None


class Footing(NamedTuple):
    """The earlier values that an answer is taken to stand on."""

    firm: Mapping[str, Decimal]  # typed with digits enough
    typed: Mapping[str, Decimal]  # those and the imprecise ones
    errors: Mapping[str, Decimal]  # how far rounding has put each out
    sound: bool  # none is wrong, so the exact value is a right answer


class Judge:
    def __init__(self, sheet: Worksheet, step: Step, reading: Reading, footing: Footing) -> None:
        self.sheet, self.step, self.reading, self.footing = sheet, step, reading, footing
        self.tiny = isinstance(step.answer, Number) and step.answer.tiny
        self.own = Rework(sheet, footing.typed)
        self.firm = Rework(sheet, footing.firm)
        self._habitual: dict[Habit, Rework] = {}
        self._right_values: dict[Rework, Decimal | None] = {}

    @cached_property
    def target(self) -> Decimal | None:
        return self.sheet.exact[self.step.id] if self.footing.sound else self.firm.number(self.step)

    def rule(self) -> Ruling:
        reading, target = self.reading, self.target
        if target is None:
            return Ruling(Verdict.WRONG)
        if same(reading.value, target) or (not (reading.value or self.tiny) and abs(target) < _NOTHING):
            return Ruling(Verdict.RIGHT)
        doubt = self._doubt_about_digits(target)
        only_equal = self.step.id in self.sheet.tidy and decimals(target) <= 2
        if not only_equal:
            if self._is_own_value(target, doubt):
                return Ruling(Verdict.RIGHT)
            if not reading.plain and self._exactly_mistaken():  # arithmetic shows its method
                return Ruling(Verdict.WRONG, self.findings)
            if reading.near(target) or any(map(reading.near, self._honest_values())):
                doubt = doubt or (Doubt.MISTAKE_FITS if self.findings else None)
                doubt = doubt or (Doubt.DRIFTED if self._near_but_visibly_off(target) else None)
                return Ruling(Verdict.IMPRECISE, self.findings, doubt) if doubt else Ruling(Verdict.RIGHT)
        if self._rounded_inside(target) or (self._within(self._reach) and not self._surely_mistaken(doubt)):
            return Ruling(Verdict.IMPRECISE, self.findings, Doubt.DRIFTED)
        return Ruling(Verdict.WRONG, self.findings)

    def _is_own_value(self, target: Decimal, doubt: Doubt | None) -> bool:
        """Equal to what the learner's values give, or the plain rounding of that or of the exact value."""
        reading = self.reading
        if doubt in (None, Doubt.FEW_DIGITS) and any(same(reading.value, own) for own in self._numbers(self.firm)):
            return True
        return not doubt and reading.plain and any(map(reading.rounds, (target, *self._numbers(self.own))))

    def _near_but_visibly_off(self, target: Decimal) -> bool:
        """As 0.76 is for exactly 0.75, or −ln 0.01 for −ln 0.018."""
        reading = self.reading
        if reading.plain and decimals(target) <= reading.places == 2:
            return True
        far = max(5 * reading.unit, abs(target) / 100)
        return all(abs(reading.value - value) > far for value in (target, *self._numbers(self.own, self.firm)))

    def _doubt_about_digits(self, target: Decimal) -> Doubt | None:
        reading = self.reading
        if target and not reading.value:
            return Doubt.READS_AS_ZERO
        if old := self.step.replaces:
            changes = self.sheet.exact[old] != self.sheet.exact[self.step.id]
            if changes and reading.rounds(self.own.value(old)):
                return Doubt.READS_AS_OLD
        if reading.figures < 2 if self.tiny else reading.coarse or (reading.figures < 2 and reading.places == 2):
            return Doubt.FEW_DIGITS
        return None

    def _numbers(self, *reworks: Rework) -> Iterator[Decimal]:
        return (number for rework in reworks if (number := rework.number(self.step)) is not None)

    def _habits(self, *, inside: bool) -> list[Habit]:
        return [Habit(places, rounding, inside, self.tiny) for places in _PLACES for rounding in _ROUNDINGS]

    def _with(self, habit: Habit) -> Rework:
        if habit not in self._habitual:
            # An imprecise value was perhaps longer on paper; rounding inside a step starts from it as typed.
            written = self.footing.typed if habit.inside else self.footing.firm
            self._habitual[habit] = Rework(self.sheet, written, habit)
        return self._habitual[habit]

    def _honest_values(self) -> Iterator[Decimal]:
        yield from self._numbers(self.own, self.firm, *map(self._with, self._habits(inside=False)))
        if self.footing.sound:  # earlier values looked up again, to more digits than were typed
            for places in range(max(3, self.reading.places - 1), max(3, self.reading.places) + 3):
                longer = {id: shorten(self.sheet.exact[id], places) for id in self.step.formula.needs}
                yield from self._numbers(Rework(self.sheet, longer))

    def _rounded_inside(self, target: Decimal) -> bool:
        reworks = map(self._with, self._habits(inside=True))
        return any(value != target and self.reading.near(value) for value in self._numbers(*reworks))

    def _drift(self, places: int, errors: Mapping[str, Decimal]) -> Decimal:
        try:
            return drift(self.own, self.step, Habit(places, figures=self.tiny), errors)
        except ArithmeticError:
            return ZERO

    @cached_property
    def _reach(self) -> Decimal:
        """How far rounding could have moved the answer: at three decimals, or two if it has no more."""
        places = 3 if self.reading.places > 2 else 2
        # Over many steps the worst case only grows, where real errors often die away, as in a descent.
        habits = (habit for habit in self._habits(inside=True) if habit.places == places)
        tried = list(self._numbers(self.own, *map(self._with, habits)))
        tried.append(self.target or ZERO)
        return min(self._drift(places, self.footing.errors), 4 * (max(tried) - min(tried)) + 20 * unit(places))

    def _within(self, reach: Decimal) -> bool:
        reach += min(self.reading.unit, unit(2)) if reach else 0
        return any(abs(own - self.reading.value) < reach for own in self._numbers(self.own))

    def _exactly_mistaken(self) -> bool:
        """Whether it is a mistake's result in full: on exact values or, for arithmetic, on those typed."""
        bases = [Rework(self.sheet, {}), *([] if self.reading.plain else [self.own])]
        workings = (finding.suspect.applied_to(base) for finding in self.findings for base in bases)
        return any(same(self.reading.value, result) for result in self._numbers(*workings))

    def _surely_mistaken(self, doubt: Doubt | None) -> bool:
        """Whether it is a mistake's result exactly, or to three significant figures."""
        reading = self.reading
        if doubt in (Doubt.READS_AS_ZERO, Doubt.READS_AS_OLD):
            return False
        if (reading.figures >= 2 or abs(reading.value) >= unit(1)) and self._exactly_mistaken():
            return True
        if not (self.findings and reading.figures >= 3 and reading.places >= 3):
            return False
        # One of the many possible mistakes can match honest work by chance.
        return not self._within(self._drift(reading.places, {}) * _LIKELY_SHARE)

    @cached_property
    def findings(self) -> list[Finding]:
        return diagnose(self.step, [self.firm, *self._other_workings], self._fit)

    def _fit(self, suspect: Suspect, mistaken: Rework) -> Rework | None:
        result = mistaken.number(self.step)
        if result is None or result == self._right(self.firm):
            return None
        if self._gives_the_digits(result, self.firm):
            return mistaken
        if abs(result - self.reading.value) > 3 * (self._reach + self.reading.unit) + abs(result) / 20:
            return None  # too far off for rounding to bridge
        for rework in self._other_workings:
            mistaken = suspect.applied_to(rework)
            result = mistaken.number(self.step)
            if result is not None and self._gives_the_digits(result, rework):
                return mistaken
        return None

    @cached_property
    def _other_workings(self) -> list[Rework]:
        """Someone who types three decimals is taken to have worked to three or more."""
        least = min(max(self.reading.places, 2), 3)
        habits = [habit for habit in self._habits(inside=False) if habit.places >= least]
        workings = [self._with(habit) for habit in habits if habit.rounding != ROUND_HALF_DOWN]
        if self.footing.typed:
            workings.append(self.own)
            if self.footing.sound:  # the calculator may have kept every digit of the typed values
                needs = self.sheet.behind([self.step], self.footing.firm)
                frontier = (id for step in needs for id in step.formula.needs if id in self.footing.firm)
                workings.append(Rework(self.sheet, {id: self.sheet.exact[id] for id in frontier}))
        return workings

    def _right(self, rework: Rework) -> Decimal | None:
        if rework not in self._right_values:
            self._right_values[rework] = rework.number(self.step)
        return self._right_values[rework]

    def _gives_the_digits(self, result: Decimal, rework: Rework) -> bool:
        """Whether a mistake's result is shortened to what was typed, where the right method's is not."""
        reading = self.reading
        if not reading.near(result):
            return False
        right = self._right(rework)
        if same(result, reading.value):
            return right is None or not same(right, result)
        if reading.places < 2 and reading.figures < 3:
            return False  # half of all mistakes round to "0" or "0.5"
        ways = [reading.rounds, reading.truncates]
        if rework.habit:
            ways = [reading.truncates if rework.habit.rounding == ROUND_DOWN else reading.rounds]
        return any(way(result) and (right is None or not way(right)) for way in ways)


def places_needed(sheet: Worksheet, step: Step, least: int, figures: int) -> int:
    """The decimals, `least` or more, that show `figures` of a step's value, and any change it makes."""
    value = sheet.exact[step.id]
    change = value - sheet.exact[step.replaces] if step.replaces else ZERO
    return max(least, places_for(value, figures), min(places_for(change, figures - 1), 16))
