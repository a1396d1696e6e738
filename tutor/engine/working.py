"""The hints for a step, and its worked line."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from tutor import texts
from tutor.engine.answers import Number
from tutor.engine.formula import Formula, Lookup, Ref
from tutor.engine.leeway import SMALLEST_BY_DECIMALS
from tutor.engine.notation import in_numbers, in_symbols
from tutor.engine.numbers import (
    SHOWN_PLACES,
    ZERO,
    Value,
    decimals,
    fixed,
    places_for,
    places_written,
    read_back,
    same,
    shorten,
    show,
)
from tutor.engine.reading import Reading
from tutor.engine.worksheet import Step, Worksheet

_MOST_PLACES = 13  # of an operand in a worked line


class Line(NamedTuple):
    symbol: str
    numbers: str  # the formula with the numbers in; empty where that is only the value again
    sign: str  # = or ≈
    value: str

    def __str__(self) -> str:
        left = f"{self.symbol} = {self.numbers}" if self.numbers else self.symbol
        return f"{left} {self.sign} {self.value}"


class Working:
    """Writes out a sheet's working, from its exact values or, given `lookup`, from a learner's own."""

    def __init__(self, sheet: Worksheet, lookup: Lookup | None = None, *, stacked: bool = False) -> None:
        """`stacked` lines are for a typesetter: see `notation`."""
        self.sheet, self._stacked = sheet, stacked
        self.value = lookup or sheet.exact.__getitem__
        self._is_a_learners = lookup is not None  # they may cut digits off, where a solution always rounds
        self._asked = set(sheet.asked)

    def is_asked(self, step: Step) -> bool:
        return step in self._asked

    def source(self, step: Step) -> Step:
        """Returns the step whose formula is worked. A step that is asked in place of another takes over its formula."""
        original = self.sheet.steps.get(step.copies or "")
        if original and step in self._asked and original not in self._asked and not original.copies:
            return original
        return step

    def has_line(self, step: Step) -> bool:
        """Whether the step's line says anything. The line y = y does not."""
        return step.quiet or step in self._asked or bool(step.copies and self.sheet.symbols[step.copies] != step.symbol)

    def steps_with_lines(self) -> list[Step]:
        return list(filter(self.has_line, self.sheet.covered))

    def idea(self, step: Step) -> str:
        return " ".join(texts.ideas()[key] for key in self.source(step).ideas)

    def symbols(self, step: Step) -> str:
        return in_symbols(self.source(step).formula, self.value, stacked=self._stacked)

    def numbers(self, step: Step) -> str:
        return in_numbers(self.source(step).formula, self.value, self.written, stacked=self._stacked)

    def written(self, id: str) -> str:
        step = self.sheet.steps.get(id)
        return self.text(step, self.value(id)) if step else self.sheet.givens[id]

    def own(self, step: Step) -> Value:
        try:
            return self.source(step).formula.outcome(self.value)
        except ArithmeticError:  # ln of a probability that was typed as 1.000
            return self.sheet.value(step)

    def text(self, step: Step, value: Value) -> str:
        """Writes a value with enough digits to be accepted when it is typed back."""
        if not (isinstance(step.answer, Number) and isinstance(value, Decimal)):
            return step.answer.show(value)
        typed = places_written(value)
        if not same(value, self.sheet.exact[step.id]) and decimals(value) < typed <= SHOWN_PLACES:
            return fixed(value, typed)  # the 0 of a rounded 1.20 says something
        places = places_needed(self.sheet, step, SHOWN_PLACES, 3) if step.replaces else SHOWN_PLACES
        if abs(shorten(value, places)) == 1:  # a saturated unit's 1.0000 would make nonsense of 1 − y
            places = max(places, min(places_for(1 - abs(value), 2), 12))
        return show(value, places)

    def line(self, step: Step, value: Value, mistaken: Formula | None = None) -> Line:
        """Returns the step's worked line, by its own formula or by a `mistaken` one in its place."""
        source, text = self.source(step), self.text(step, value)
        formula = mistaken or source.formula
        if step.clues:
            numbers, sign = step.answer.working, "="
        elif step.answer.continuous:
            numbers, sign = self._numbers_that_give(text, formula)
        else:
            numbers, sign = in_numbers(formula, self.value, self.written, stacked=self._stacked), "="
        if isinstance(formula, Ref) and not step.clues:
            numbers = formula.symbol
        describe = step.answer.stacked if self._stacked else step.answer.describe
        shown = text if step.answer.numeric else describe(value)
        return Line(step.symbol, "" if numbers in (text, step.symbol) else numbers, sign, shown)

    def solution(self, steps: Iterable[Step] | None = None) -> list[tuple[Step, Line]]:
        """Returns the right line for each of these steps or, by default, for all the working."""
        steps = self.steps_with_lines() if steps is None else steps
        return [(step, self.line(step, self.sheet.value(step))) for step in steps]

    def _numbers_that_give(self, text: str, formula: Formula) -> tuple[str, str]:
        """Returns the formula with numbers in, and = or ≈. Anyone who works the line out gets the value that it shows.

        That may take more digits than the earlier lines have. If no digits do it, the line stays in symbols.
        """
        value = read_back(text)
        places = places_written(value)
        places = places if "e" in text else max(places, 2)
        printed = Reading.to_places(value, places)
        for operands in self._longer_and_longer(formula):
            numbers = {
                id: self.sheet.exact[id] if id in self.sheet.givens else read_back(operands[id]) for id in operands
            }
            with suppress(ArithmeticError):
                result = formula.evaluate(numbers.__getitem__)
                if printed.rounds(result) or (self._is_a_learners and printed.truncates(result)):
                    written = in_numbers(formula, numbers.__getitem__, operands.__getitem__, stacked=self._stacked)
                    return written, "=" if same(result, value) else "≈"
        return in_symbols(formula, self.value, stacked=self._stacked), "≈"

    def _longer_and_longer(self, formula: Formula) -> Iterator[dict[str, str]]:
        """Yields the texts of a formula's operands: as the earlier lines show them, and then with more digits."""
        shown = {id: self.written(id) for id in formula.needs}
        yield shown
        steps = [id for id in shown if id in self.sheet.steps]
        for lookup in (self.value, self.sheet.exact.__getitem__):
            for places in range(SHOWN_PLACES, _MOST_PLACES):
                yield shown | {id: show(lookup(id), places) for id in steps}


def places_needed(sheet: Worksheet, step: Step, least: int, figures: int) -> int:
    """Returns how many decimals show `figures` of a step's value and any change that it makes, and at least `least`."""
    value = sheet.exact[step.id]
    change = value - sheet.exact[step.replaces] if step.replaces else ZERO
    return max(least, places_for(value, figures), min(places_for(change, figures - 1), 16))


def rounding_advice(sheet: Worksheet) -> str:
    """Says how many digits to give. It is empty if the problem needs no rounding."""
    if sheet.decimals is not None:
        return ""  # the question itself says
    values = [sheet.exact[step.id] for step in sheet.asked if step.answer == Number()]
    long = [abs(value) for value in values if decimals(value) > 3]
    if not long:
        return ""
    return f"if you round, keep 3 {'significant figures' if min(long) < SMALLEST_BY_DECIMALS else 'decimals'}"
