"""The hints for a step, and its worked line."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from tutor import texts
from tutor.engine.answers import Number
from tutor.engine.notation import in_numbers, in_symbols
from tutor.engine.numbers import SHOWN_PLACES, Value, decimals, places_for, same, shorten, show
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
    """A sheet written out from `values`: the exact ones, or those that a learner has earned."""

    def __init__(self, sheet: Worksheet, values: Mapping[str, Decimal]) -> None:
        self.sheet, self.values = sheet, values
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
        return in_symbols(self.source(step).formula, self.values.__getitem__)

    def numbers(self, step: Step) -> str:
        return in_numbers(self.source(step).formula, self.values.__getitem__, self.written)

    def written(self, id: str) -> str:
        step = self.sheet.steps.get(id)
        return self.text(step, self.values[id]) if step else self.sheet.givens[id]

    def own(self, step: Step) -> Value:
        try:
            return self.source(step).formula.outcome(self.values.__getitem__)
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
            return f"{value:.{typed}f}".replace("-", "−")  # the 0 of a rounded 1.20 says something
        places = places_needed(self.sheet, step, SHOWN_PLACES, 3) if step.replaces else SHOWN_PLACES
        if abs(shorten(value, places)) == 1:  # a saturated unit's 1.0000 would make nonsense of 1 − y
            places = max(places, min(places_for(1 - abs(value), 2), 12))
        return show(value, places)

    def line(self, step: Step, value: Value) -> Line:
        text, own = self.text(step, value), self.own(step)
        numbers = "" if step.clues else self.symbols(step) if self.source(step).copies else self.numbers(step)
        rounded = isinstance(step.answer, Number) and isinstance(own, Decimal) and not same(own, _reread(text))
        shown = text if step.answer.numeric else step.answer.describe(value)
        return Line(step.symbol, "" if numbers in (text, step.symbol) else numbers, "≈" if rounded else "=", shown)


def _reread(text: str) -> Decimal:
    return Decimal(text.replace("−", "-"))
