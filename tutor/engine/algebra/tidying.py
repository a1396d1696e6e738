"""Puts a formula that was built by rule into the form that a person would write."""

from collections.abc import Iterable
from fractions import Fraction

from tutor.engine.algebra.functions import holds
from tutor.engine.formula import (
    HALF,
    BySign,
    Call,
    Const,
    Formula,
    Named,
    Neg,
    Power,
    Product,
    Quotient,
    Ref,
    Sum,
    total,
)
from tutor.engine.trees import shape, with_parts

_LONGEST_NUMBER = 12  # digits; a longer constant, such as π, is not gathered with the others


def tidied(formula: Formula) -> Formula:
    """Returns the formula as a person would write it.

    It has no factor of 1 or term of 0, one number and one sign for each term, and [z > 0] for a bare conditional.
    """
    match formula:
        case Sum():
            alike = _gathered(term for term in map(tidied, formula.parts) if not _is_zero(term))
            return total(_as_one_term(len(each) * each[0]) if each[1:] else each[0] for each in alike)
        case Neg() | Product() | Quotient():
            return _as_one_term(formula)
        case BySign():
            return tidied(_with_comparisons(formula))
        case Named(name="ReLU′"):
            return tidied(formula.parts[0])
        case Named(name="step′"):
            return Const(0)
        case Named() | Const():
            return formula
    return with_parts(formula, list(map(tidied, formula.parts))) if formula.parts else formula


def _as_one_term(formula: Formula) -> Formula:
    number = Fraction(1)
    above: list[Formula] = []
    below: list[Formula] = []
    waiting = [(formula, True)]  # each part, and whether it is above the line
    while waiting:
        part, is_above = waiting.pop()
        part = part if isinstance(part, Neg | Product | Quotient) else tidied(part)
        match part:
            case Neg():
                number = -number
                waiting.append((part.parts[0], is_above))
            case Product():
                waiting += [(factor, is_above) for factor in reversed(part.parts)]
            case Quotient():
                waiting += [(part.parts[1], not is_above), (part.parts[0], is_above)]
            case Power(parts=(Ref() | Call(name="sqrt") as base, Const(value=2))):  # so that p²/p cancels
                waiting += [(base, is_above)] * 2
            case Const(value=value) if len(value.as_tuple().digits) <= _LONGEST_NUMBER and (is_above or value):
                number *= Fraction(value) if is_above else 1 / Fraction(value)
            case _:
                (above if is_above else below).append(part)
    if not number:
        return Const(0)
    for divisor in list(below):
        if equal := next((factor for factor in above if shape(factor) == shape(divisor)), None):
            above.remove(equal)
            below.remove(divisor)
    size = _times(abs(number), _with_powers(above), _with_powers(below))
    return Neg(size) if number < 0 else size


def _times(number: Fraction, above: list[Formula], below: list[Formula]) -> Formula:
    as_a_decimal = Const(number.numerator).value / number.denominator
    if number == HALF.value and above and not below:
        above = [HALF, *above]
    elif number.denominator > 9 and as_a_decimal == number:  # 0.01x, and not x/100
        above = [Const(as_a_decimal, f"{as_a_decimal:f}"), *above]
    else:
        if number.numerator != 1 or not above:
            above = [_whole(number.numerator), *above]
        if number.denominator != 1:
            below = [_whole(number.denominator), *below]
    top, *bottom = (Product(*side) if side[1:] else side[0] for side in (above, below) if side)
    return Quotient(top, *bottom) if bottom else top


def _whole(number: int) -> Formula:
    return Const(number, str(number))


def _with_powers(factors: list[Formula]) -> list[Formula]:
    """Rewrites x·x as x², and puts an exponential last."""
    alike = _gathered(sorted(factors, key=lambda each: isinstance(each, Call) and each.name == "exp"))
    return [Power(each[0], Const(len(each))) if each[1:] else each[0] for each in alike]


def _gathered(formulas: Iterable[Formula]) -> Iterable[list[Formula]]:
    """Groups the formulas that are the same."""
    alike: dict[str, list[Formula]] = {}
    for formula in formulas:
        alike.setdefault(shape(formula), []).append(formula)
    return alike.values()


def _with_comparisons(conditional: BySign) -> Formula:
    """Rewrites a conditional with brackets such as [z > 0]. The tie goes with the side that has the same value."""
    test, below, at, above = conditional.parts
    left = test
    right: Formula = Const(0)
    if isinstance(test, Sum) and isinstance(last := test.parts[-1], Neg):  # a − b > 0 is a > b
        left, right = total(test.parts[:-1]), last.parts[0]
    if shape(below) == shape(above):
        return above
    under, over = ("<", "≥") if shape(at) == shape(above) else ("≤", ">")
    return Sum(below * holds(left, under, right), above * holds(left, over, right))


def _is_zero(formula: Formula) -> bool:
    return isinstance(formula, Const) and not formula.value


def negated(formula: Formula) -> Formula:
    """Returns minus a tidied formula. A difference in it is turned round, so y − t becomes t − y."""
    match formula, formula.parts:
        case Sum(), (first, Neg(parts=(second,))):
            return Sum(second, tidied(Neg(first)))
        case Product() | Quotient(), (Sum(parts=(_, Neg())) as first, *others):
            return with_parts(formula, [negated(first), *others])
    return tidied(Neg(formula))
