"""Reads numbers as people type them, and keeps how precisely they were typed."""

import math
import re
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from tutor.engine.formula import FUNCTIONS, Const, Formula, Ref
from tutor.engine.numbers import ZERO, decimals, in_range, places_for, places_written, unit
from tutor.engine.spelling import NOT_ON_THE_CALCULATOR, PLAIN, SPELLINGS, parse_arithmetic, tidy, without_commas
from tutor.engine.trees import substitute
from tutor.errors import InputError

_FIGURES = 11  # more than these are a calculator's noise
_PLACES_ROUNDED_UP = Decimal("0.1")  # so a slack of just over 0.01 still counts as two decimals

_NO_VALUE = "That has no value: it divides by 0, grows too large, or takes a log or root that doesn't exist."


class Reading(NamedTuple):
    value: Decimal
    places: int  # the decimals typed, or those that an expression's numbers support
    unit: Decimal  # one in the last place
    plain: bool  # a number, not an expression
    arithmetic: Formula | None = None  # the working that was typed: all of "2*3+1", or the left side of "2*3+1 = 8"

    @classmethod
    def to_places(cls, value: Decimal, places: int) -> "Reading":
        """Returns the reading of a plain number that is written to so many decimals."""
        return cls(value, places, unit(places), plain=True)

    def near(self, other: Decimal) -> bool:
        return abs(other - self.value) < self.unit

    def rounds(self, other: Decimal) -> bool:
        """Whether it is the plain rounding of `other`, a tie going either way."""
        return abs(other - self.value) * 2 <= self.unit

    def truncates(self, other: Decimal) -> bool:
        return self.near(other) and abs(other) >= abs(self.value)

    def as_a_number(self) -> "Reading":
        """Returns the reading that its value would have had, if that had been typed in full."""
        return Reading.to_places(self.value, decimals(self.value))

    @property
    def figures(self) -> int:
        return self.places + self.value.adjusted() + 1 if self.value else 0


def read_number(typed: str, exact: Container[Decimal] = (), *, whole: bool = False) -> Reading:
    """Reads a number, or arithmetic. Raises InputError.

    `exact` holds the problem's own numbers, which are not taken to be rounded. In a `whole` number, commas only group
    digits.
    """
    text = with_points(tidy(typed), whole)
    try:
        if plain := PLAIN.fullmatch(text[1:-1].strip() if text[0] + text[-1] == "()" else text):
            sign, digits, percent = plain.groups()
            value = in_range(Decimal(sign + digits)).scaleb(-2 if percent else 0)
            reading = Reading.to_places(value, _places_typed(value))._replace(arithmetic=_working_before(typed))
        else:
            reading = _calculate(parse_arithmetic(text), exact)
            if re.fullmatch(r"-?\d+ ?/ ?10+", text):  # 622/1000 is 0.622 in other words
                reading = reading._replace(places=decimals(reading.value), unit=unit(decimals(reading.value)))
    except ArithmeticError:
        raise InputError(_NO_VALUE) from None
    in_range(reading.value)
    return reading


def _places_typed(value: Decimal) -> int:
    """Returns the decimals that count. Only a value in the millions, such as 1.23e8, can have fewer than none."""
    most = places_for(value, _FIGURES) if value else _FIGURES
    places = min(places_written(value), most)
    is_huge = bool(value) and value.adjusted() > 5
    return places if is_huge else max(places, 0)


def _working_before(typed: str) -> Formula | None:
    """Returns the arithmetic on the left of an equals sign, if there is any."""
    sides = typed.translate(SPELLINGS).split("=")[:-1]
    with suppress(InputError):
        if sides and re.search("[-+*/^]", sides[-1]):  # a name such as "z1" is not worth loading the parser for
            return read_number(sides[-1]).arithmetic
    return None


def read_decimal(typed: str) -> Decimal:
    """Reads an exam's NAT answer, which is a signed decimal with no arithmetic."""
    if not re.fullmatch(r"[+-]? ?(\d+[.,]?\d*|\.\d+)", typed.translate(SPELLINGS).strip()):
        raise InputError("That is not a decimal number, such as -0.25, so it won't count.")
    return read_number(typed).value


def calculate(typed: str, variables: Mapping[str, Decimal]) -> Decimal:
    try:
        return in_range(read_formula(typed, list(variables)).evaluate(variables.__getitem__))
    except ArithmeticError:
        raise InputError(_NO_VALUE) from None


def read_formula(typed: str, variables: Sequence[str], *, activations: bool = False) -> Formula:
    """Reads an expression. Each variable becomes a Ref with its name as its id.

    `activations` allows max, min, relu and sigmoid, which a learner's answer must work out by hand.
    """
    if "=" in typed and not re.fullmatch(r"\s*\w+\s*(\([\w, ]*\))?\s*=[^=]*", typed):
        raise InputError("That is an equation. Give just the expression.")
    marks = {tidy(name): f"${index} " for index, name in enumerate(variables)}
    names = sorted([*marks, *FUNCTIONS, *NOT_ON_THE_CALCULATOR, "step", "log"], key=len, reverse=True)
    text = re.sub("|".join(map(re.escape, names)), lambda match: marks.get(match[0], match[0]), tidy(typed))
    if re.search(r"(e\^|ln|exp|tanh|sin|cos|sqrt|log\d+ ) ?-?[\d.]+ ?\$", text):
        raise InputError("In ln 2w or e^2w, the w could be inside or outside. Add brackets to say which.")
    if re.search(r"\$\d+ +[\d.]", text):
        raise InputError("A number follows a variable. Write 2w for twice w, or w^2 for its square.")
    formula = parse_arithmetic(text, activations=activations)
    leaves = {f"${index}": Ref(name, name) for index, name in enumerate(variables)}
    return substitute(formula, {id: leaves.get(id) or Const(Decimal(id)) for id in formula.needs})


def with_points(text: str, whole: bool = False) -> str:
    """Rewrites each decimal comma as a point, and takes out the commas between groups of digits."""
    return re.sub(r"[\d.]*\d(,\d[\d.]*)+", lambda match: without_commas(match[0], whole), text)


def _calculate(formula: Formula, exact: Container[Decimal]) -> Reading:
    """Works an expression out. Its precision is how far its value moves when each decimal moves by a last place."""
    values = {digits: Decimal(digits) for digits in formula.needs}
    value, slack = formula.evaluate(values.__getitem__), ZERO
    for digits, literal in values.items():
        if literal not in exact:
            nudged = values | {digits: literal + unit(places_written(literal)) / 100}
            slack += abs(formula.evaluate(nudged.__getitem__) - value) * 100
    slack = max(slack, unit(max(6, places_for(value, 6))))
    return Reading(value, math.floor(_PLACES_ROUNDED_UP - slack.log10()), slack, False, formula)
