"""The hints for a step, and its worked line."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from tutor import texts
from tutor.engine.answers import Number
from tutor.engine.formula import Formula, Lookup, Ref
from tutor.engine.notation import in_numbers, in_symbols
from tutor.engine.numbers import SHOWN_PLACES, Value, decimals, fixed, places_for, same, shorten, show
from tutor.engine.tolerance import places_needed
from tutor.engine.worksheet import Step, Worksheet


class Line(NamedTuple):
    symbol: str
    numbers: str  # the formula with the numbers in; empty where that is only the value again
    sign: str  # = or ≈
    value: str

    def __str__(self) -> str:
        return f"{self.symbol} {f'= {self.numbers} ' if self.numbers else ''}{self.sign} {self.value}"


class Working:
    """A sheet written out: from its exact values or, given `lookup`, from someone's own."""

    def __init__(self, sheet: Worksheet, lookup: Lookup | None = None) -> None:
        self.sheet = sheet
        self.value = lookup or sheet.exact.__getitem__
        self._asked = set(sheet.asked)

    def is_asked(self, step: Step) -> bool:
        return step in self._asked

    def source(self, step: Step) -> Step:
        """The step whose formula is worked. One that is asked in place of another takes over its formula."""
        original = self.sheet.steps.get(step.copies or "")
        if original and step in self._asked and original not in self._asked and not original.copies:
            return original
        return step

    def has_line(self, step: Step) -> bool:
        """Whether it says anything: y = y does not."""
        return step.quiet or step in self._asked or bool(step.copies and self.sheet.symbols[step.copies] != step.symbol)

    def steps_with_lines(self) -> list[Step]:
        return list(filter(self.has_line, self.sheet.covered))

    def idea(self, step: Step) -> str:
        return " ".join(texts.ideas()[key] for key in self.source(step).idea.split())

    def symbols(self, step: Step) -> str:
        return in_symbols(self.source(step).formula, self.value)

    def numbers(self, step: Step) -> str:
        return in_numbers(self.source(step).formula, self.value, self.written)

    def written(self, id: str) -> str:
        step = self.sheet.steps.get(id)
        return self.text(step, self.value(id)) if step else self.sheet.givens[id]

    def own(self, step: Step) -> Value:
        try:
            return self.source(step).formula.outcome(self.value)
        except ArithmeticError:  # ln of a probability that was typed as 1.000
            return self.sheet.value(step)

    def text(self, step: Step, value: Value) -> str:
        """A value with digits enough to be accepted when it is typed back."""
        if not (isinstance(step.answer, Number) and isinstance(value, Decimal)):
            return step.answer.show(value)
        if (
            not same(value, self.sheet.exact[step.id])
            and decimals(value) < (typed := -int(value.as_tuple().exponent)) <= SHOWN_PLACES
        ):
            return fixed(value, typed)  # the 0 of a rounded 1.20 says something
        places = places_needed(self.sheet, step, SHOWN_PLACES, 3) if step.replaces else SHOWN_PLACES
        if abs(shorten(value, places)) == 1:  # a saturated unit's 1.0000 would make nonsense of 1 − y
            places = max(places, min(places_for(1 - abs(value), 2), 12))
        return show(value, places)

    def line(self, step: Step, value: Value, mistaken: Formula | None = None) -> Line:
        """Worked by the step's formula, or by a `mistaken` one in its place."""
        source, text = self.source(step), self.text(step, value)
        formula = mistaken or source.formula
        if step.clues:
            numbers = ""
        elif isinstance(formula, Ref):
            numbers = formula.symbol
        else:
            numbers = in_numbers(formula, self.value, self.written)
        sign = "=" if not step.answer.continuous or self._holds_as_printed(formula, text) else "≈"
        shown = text if step.answer.numeric else step.answer.describe(value)
        return Line(step.symbol, "" if numbers in (text, step.symbol) else numbers, sign, shown)

    def solution(self, steps: Iterable[Step] | None = None) -> list[tuple[Step, Line]]:
        """The right line for each of these steps; by default, for all the working."""
        steps = self.steps_with_lines() if steps is None else steps
        return [(step, self.line(step, self.sheet.value(step))) for step in steps]

    def _holds_as_printed(self, formula: Formula, text: str) -> bool:
        def printed(id: str) -> Decimal:
            return self.sheet.exact[id] if id in self.sheet.givens else _reread(self.written(id))

        try:
            return same(formula.evaluate(printed), _reread(text))
        except ArithmeticError:
            return False


def _reread(text: str) -> Decimal:
    return Decimal(text.replace("−", "-"))
