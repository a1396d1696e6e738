"""How far honest rounding could move a step's value, in whatever order its arithmetic is done."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import accumulate, product
from math import prod
from operator import mul
from typing import NamedTuple

from tutor.engine.formula import BySign, Const, Formula, Named, Neg, Product, Ref, Sum
from tutor.engine.numbers import ONE, ZERO, decimals, endless, unit
from tutor.engine.rework import LENGTHENING, Habit, Rework
from tutor.engine.worksheet import Step


class _Rough(NamedTuple):
    value: Decimal
    error: Decimal = ZERO


def drift(rework: Rework, step: Step, habit: Habit, errors: Mapping[str, Decimal]) -> Decimal:
    """The worst case of shortening every product, slope, exponential and untyped step.

    `errors` says how far out each typed value is already.
    """
    sheet, bound = rework.sheet, _Bound(rework, habit, errors)
    for earlier in sorted(sheet.behind([step], rework.written)[1:], key=lambda each: sheet.position[each.id]):
        rough = bound.of(earlier.formula)
        bound.untyped[earlier.id] = (rough if earlier.copies in bound.untyped else bound.shortened(rough)).error
    return bound.of(step.formula).error


class _Bound:
    def __init__(self, rework: Rework, habit: Habit, errors: Mapping[str, Decimal]) -> None:
        self.rework, self.habit, self.errors = rework, habit, errors
        self.untyped: dict[str, Decimal] = {}

    def shortened(self, rough: _Rough) -> _Rough:
        places = self.habit.places_in(rough.value)
        if rough.error or decimals(rough.value) > places:
            return _Rough(rough.value, rough.error + unit(places))
        return rough

    def of(self, formula: Formula) -> _Rough:
        """A formula's value and error, before it is itself shortened."""
        match formula:
            case Const():
                return _Rough(formula.value)
            case Ref():
                rough = _Rough(
                    self.rework.value(formula.id), self.untyped.get(formula.id, self.errors.get(formula.id, ZERO))
                )
                return (
                    self.shortened(rough) if formula.id in self.rework.sheet.givens and endless(rough.value) else rough
                )
            case BySign():
                test = self._operand(formula.parts[0])
                value = self.of(formula.branch(test.value)).value
                branches = (self.of(formula.branch(edge)) for edge in (test.value, *_edges(test)))
                return _Rough(value, max(abs(other.value - value) + other.error for other in branches))
            case Product():
                return self._product(list(_factors(formula)))
        operands = [self._operand(part) for part in formula.parts]
        value = formula.combine([operand.value for operand in operands])
        if isinstance(formula, Sum | Neg | Named):
            return _Rough(value, sum((operand.error for operand in operands), ZERO))
        return _Rough(value, max(_swings(formula, operands, value), default=ZERO))

    def _operand(self, part: Formula) -> _Rough:
        return self.shortened(self.of(part)) if isinstance(part, LENGTHENING) else self.of(part)

    def _product(self, factors: Sequence[Formula]) -> _Rough:
        roughs = [self._operand(factor) for factor in factors]
        value = prod((rough.value for rough in roughs), start=ONE)
        sizes = sorted((abs(rough.value) + rough.error for rough in roughs), reverse=True)
        error = prod(sizes, start=ONE) - abs(value)
        places = self.habit.places_in(value)
        if error or sum(decimals(rough.value) for rough in roughs) > places:
            # Each partial product is shortened, then magnified by the factors still to come;
            # and a bracket may be multiplied out first, with each of its terms shortened.
            magnified = sum(accumulate(sizes[:-2], mul), ZERO)
            terms = [term for factor in factors if isinstance(factor, Sum) for term in factor.parts]
            error += unit(places) * (magnified + sum(isinstance(term, Product) for term in terms))
        return _Rough(value, error)


def _factors(formula: Formula) -> Iterator[Formula]:
    for part in formula.parts:
        yield from _factors(part) if isinstance(part, Product) else [part]


def _edges(rough: _Rough) -> set[Decimal]:
    return {rough.value - rough.error, rough.value + rough.error}


def _swings(formula: Formula, operands: Sequence[_Rough], value: Decimal) -> Iterator[Decimal]:
    for corner in product(*map(_edges, operands)):
        try:
            yield abs(formula.combine(corner) - value)
        except ArithmeticError:
            continue  # nobody carries on from ln 0
