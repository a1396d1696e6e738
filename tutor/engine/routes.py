"""The other valid ways of working one operation, and the numbers that each of them writes down."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import accumulate
from math import prod
from typing import NamedTuple

from tutor.engine.formula import Call, Const, Formula, Power, Product, Quotient, Sum
from tutor.engine.numbers import ONE
from tutor.engine.trees import factors, unsigned

_E = ONE.exp()
_LN_10 = Decimal(10).ln()
_SMALLEST_REMAINDER = Decimal("0.001")  # nobody finds a smaller probability by taking the others from 1
_MOST_FACTORS = 20  # of a power that someone might multiply out


class Roundable(NamedTuple):
    """A number that may be written down, and how far the result moves when that number moves by 1."""

    value: Decimal
    effect: Decimal = ONE


Route = Sequence[Roundable]
_ValueOf = Callable[[Formula], Decimal]
_WorkedBy = Callable[[Formula], Formula]


def other_routes(node: Formula, value_of: _ValueOf, worked_by: _WorkedBy) -> Iterator[Route]:
    """Yields each other way to work one node of a formula.

    `worked_by` gives the formula of the step that a name stands for, since a route may reach back into that step.
    """
    value, operands = value_of(node), [value_of(part) for part in node.parts]
    match node:
        case Sum():
            yield [Roundable(so_far) for so_far in list(accumulate(operands))[1:-1]]  # a running total
            if all(map(_is_a_square, node.parts)):  # the length first: R, and then R²
                yield [Roundable(value.sqrt(), 2 * value.sqrt())]
        case Product():
            yield from _products(node, value_of, worked_by)
        case Quotient():
            yield from _quotients(node, value_of, worked_by)
        case Power() if 2 < operands[1] <= _MOST_FACTORS:  # one multiplication at a time
            powers = (operands[0] ** times for times in range(2, int(operands[1])))
            yield [Roundable(power, value / power) for power in powers]
        case Call(name="exp") if operands[0]:  # from e = 2.718, and with e^−z as 1/e^z
            route = [Roundable(_E, value * operands[0] / _E)]
            if value < 1:
                route.append(Roundable(1 / value, value**2))
            yield route
        case Call(name="tanh") if value:
            rise = abs(operands[0]).exp()
            # This gives up to twice the true slopes, which leaves room for rounding the sum and the difference too.
            effect = 2 / (rise + 1 / rise)
            yield [Roundable(rise, effect * (1 - abs(value))), Roundable(1 / rise, effect)]  # from e^z and e^−z
            share = (1 + abs(value)) / 2
            yield [Roundable(share, Decimal(2)), Roundable(1 / share, 2 * share**2)]  # as 2σ(2z) − 1
        case Call(name="ln") if value:
            yield [Roundable(value / _LN_10, _LN_10), Roundable(_LN_10, value / _LN_10)]  # as 2.303 log₁₀
            yield [Roundable(1 / operands[0], operands[0])]  # −ln p as ln(1/p)
            if isinstance(ratio := worked_by(node.parts[0]), Quotient):  # as ln a − ln b
                yield [Roundable(abs(value_of(part)).ln()) for part in ratio.parts]


def product_without(operands: Sequence[Decimal], index: int) -> Decimal:
    return prod([*operands[:index], *operands[index + 1 :]], start=ONE)


def _products(node: Product, value_of: _ValueOf, worked_by: _WorkedBy) -> Iterator[Route]:
    """Yields the routes through a product.

    The factors may be taken in any order, even those of an earlier step, and a bracket may be multiplied out.
    """
    parts: list[Formula] = []
    for part in factors(node):
        earlier = factors(unsigned(worked_by(part)))  # a sign changes no digits
        parts += earlier if len(earlier) == 2 else [part]
    operands = list(map(value_of, parts))
    for last, part in enumerate(parts):
        others = product_without(operands, last)
        yield [Roundable(others, operands[last])] * (len(parts) - 2)  # a partial product for each further factor
        if isinstance(part, Sum):
            yield [Roundable(value_of(term) * others) for term in part.parts]


def _quotients(node: Quotient, value_of: _ValueOf, worked_by: _WorkedBy) -> Iterator[Route]:
    value = value_of(node)
    above, below = map(value_of, node.parts)
    yield [Roundable(1 / below, above)]  # multiplying by the reciprocal
    if isinstance(node.parts[0], Sum):  # dividing each term, as in a/2 + b/2 for a mean
        yield [Roundable(value_of(term) / below) for term in node.parts[0].parts]
    if _SMALLEST_REMAINDER < value < 1 and isinstance(whole := worked_by(node.parts[1]), Sum):
        terms = list(map(value_of, whole.parts))
        if len(terms) == 2 or terms[-1] == above:  # the last share, or one of two, as 1 minus the others
            route = [Roundable(term / below) for term in terms if term != above]
            other = 1 - value
            if len(terms) == 2 and above in terms and value < other:  # σ(−2) as 1 − σ(2) writes down 1 + e^−2 too
                route.append(Roundable(1 / other, other**2))
            yield route
    if isinstance(node.parts[1], Power) and value > 0:  # R²/γ² as (R/γ)²
        root = abs(above).sqrt()
        yield [Roundable(root, 2 * value / root), Roundable(value.sqrt(), 2 * value.sqrt())]


def _is_a_square(term: Formula) -> bool:
    if isinstance(term, Power):
        return isinstance(term.parts[1], Const) and term.parts[1].value == 2
    return isinstance(term, Const) and term.value == 1
