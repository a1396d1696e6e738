"""Checks typed arithmetic against a step's formula, term by term."""

from collections.abc import Sequence
from decimal import Decimal
from enum import StrEnum, auto
from functools import reduce
from itertools import combinations
from operator import add, mul
from typing import NamedTuple

from tutor.engine.findings import Finding
from tutor.engine.formula import Call, Formula, Lookup, Named, Neg, Power, Product, Quotient, Sum
from tutor.engine.numbers import ONE, ZERO, decimals, places_for, same, unit
from tutor.engine.trees import factors, in_use, terms, unsigned
from tutor.engine.worksheet import Step

_ROUNDED_TERM = Decimal("0.01")  # a long term that is typed to within this share of its size is taken as rounded
_MOST_TO_JOIN = 12  # pieces; among more, some two would add up to almost anything


class Piece(StrEnum):
    """What a message calls the pieces of a formula."""

    TERM = auto()
    FACTOR = auto()
    PART = auto()  # of a quotient, a power or a function


class Mismatch(NamedTuple):
    piece: Piece
    typed: list[Formula]  # the typed pieces that match nothing in the formula
    wanted: list[Formula]  # the formula's pieces that nothing typed matches

    @property
    def is_empty(self) -> bool:
        return not (self.typed or self.wanted)


def compare(typed: Formula, formula: Formula, lookup: Lookup) -> Mismatch | None:
    """Returns the innermost pieces that differ, or None if the two are not set out alike.

    Each number in `typed` is a constant, or a name whose id is its digits.
    """
    try:
        return _compare(typed, formula, lookup)
    except ArithmeticError:
        return None


def spells_out(typed: Formula, finding: Finding, step: Step) -> bool:
    """Whether the typed arithmetic is what a finding has at this step, piece for piece."""
    mismatch = compare(typed, finding.rework.formula(step), finding.rework.value)
    return mismatch is not None and mismatch.is_empty


def shows_its_cause(mismatch: Mismatch, lookup: Lookup) -> bool:
    """Whether the wrong pieces show how they came about. A lone number, such as −6 for −9, could come from anything."""
    sizes = [abs(piece.evaluate(lookup)) for piece in mismatch.wanted]
    lone_numbers = (piece.evaluate(Decimal) for piece in mismatch.typed if not unsigned(piece).parts)
    return all(any(_match(abs(number), size) for size in sizes) for number in lone_numbers)


def _compare(typed: Formula, formula: Formula, lookup: Lookup) -> Mismatch | None:
    formula = in_use(formula, lookup)
    if isinstance(formula, Named):
        return None
    if isinstance(formula, Sum):
        return _paired_off(Piece.TERM, terms(typed), terms(formula), lookup)
    if isinstance(formula, Neg):
        return _compare(_without_its_minus(typed), formula.parts[0], lookup)
    if isinstance(formula, Product):
        mismatch = _paired_off(Piece.FACTOR, factors(typed), factors(formula), lookup)
        if mismatch and len(mismatch.typed) == len(mismatch.wanted) == 1:
            inner = _compare(mismatch.typed[0], mismatch.wanted[0], lookup)
            return inner if inner and not inner.is_empty else mismatch
        return mismatch
    same_function = type(typed) is type(formula) and getattr(typed, "name", "") == getattr(formula, "name", "")
    if not (same_function and isinstance(formula, Quotient | Power | Call)):
        return None
    pairs = zip(typed.parts, formula.parts, strict=True)
    differing = [(mine, right) for mine, right in pairs if not _match(mine.evaluate(Decimal), right.evaluate(lookup))]
    if len(differing) == 1 and (inner := _compare(*differing[0], lookup)) and not inner.is_empty:
        return inner
    if len(differing) > 1:
        return None  # it may be another valid form, as e^z/(1 + e^z) is
    return Mismatch(Piece.PART, [mine for mine, _ in differing], [right for _, right in differing])


def _paired_off(kind: Piece, typed: Sequence[Formula], wanted: Sequence[Formula], lookup: Lookup) -> Mismatch | None:
    """Pairs typed terms or factors with the formula's, and returns those that are left over.

    The order makes no difference, two pieces may be typed as one, and a term of 0 or a factor of 1 may be left out.
    """
    neutral, joined = (ZERO, add) if kind is Piece.TERM else (ONE, mul)
    left = {index: piece.evaluate(lookup) for index, piece in enumerate(wanted)}
    extra = list(typed)
    for size in (1, 2):
        for piece in list(extra):
            value = piece.evaluate(Decimal)
            values = {group: reduce(joined, map(left.__getitem__, group)) for group in combinations(left, size)}
            closest = min(values, key=lambda group: abs(values[group] - value), default=None)
            if closest and _match(value, values[closest]):
                extra.remove(piece)
                left = {index: each for index, each in left.items() if index not in closest}
        if sum(value != neutral for value in left.values()) <= len(extra) or len(left) > _MOST_TO_JOIN:
            break  # there are typed pieces enough for the rest, so none stands for two
    extra = [piece for piece in extra if piece.evaluate(Decimal) != neutral or set(left.values()) - {neutral}]
    missing = [wanted[index] for index, value in left.items() if value != neutral]
    if extra and not missing:
        missing = [wanted[index] for index in left][: len(extra)]
    is_unclear = bool(extra and missing) and len(extra) != len(missing)
    if len(typed) < 2 or len(left) == len(wanted) or is_unclear:
        return None
    return Mismatch(kind, extra, missing)


def _without_its_minus(typed: Formula) -> Formula:
    """Negates typed arithmetic. In −2×3 the minus is read as the 2's, but it is the whole product's too."""
    if isinstance(typed, Product | Quotient):
        return type(typed)(_without_its_minus(typed.parts[0]), *typed.parts[1:])
    return typed.parts[0] if isinstance(typed, Neg) else Neg(typed)


def _match(typed: Decimal, right: Decimal) -> bool:
    """Whether a typed piece is the right one, perhaps carried to three figures or three decimals."""
    if same(typed, right):
        return True
    if decimals(right) <= 2:
        third_figure = places_for(right, 3)
        is_shortened = decimals(typed) <= max(third_figure, 0) < decimals(right)
        return is_shortened and abs(typed - right) < unit(third_figure)
    return abs(typed - right) <= max(_ROUNDED_TERM * abs(right), unit(3))
