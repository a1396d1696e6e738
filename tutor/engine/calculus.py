"""Derivatives of formulas, tidied as a person would write them."""

from collections.abc import Iterable, Set
from decimal import Decimal
from math import prod

from tutor.engine.formula import (
    BySign,
    Call,
    Const,
    Formula,
    Lookup,
    Named,
    Neg,
    Power,
    Product,
    Quotient,
    Ref,
    Sum,
    total,
)
from tutor.engine.numbers import ONE, ZERO
from tutor.engine.trees import written_nodes

_LOG_BASES = {"log2": 2, "log10": 10}


def derivative(formula: Formula, id: str, *, chain_rule: bool = True) -> Formula:
    """Returns the derivative by `id`. Without `chain_rule` it leaves out each bracket's own slope, as learners do."""

    def slope(part: Formula) -> Formula:
        return derivative(part, id, chain_rule=chain_rule)

    def inner(part: Formula) -> Formula:
        return slope(part) if chain_rule else Const(1)

    if id not in formula.needs:
        return Const(0)
    parts = formula.parts
    match formula:
        case Sum():
            return _sum(map(slope, parts))
        case Neg():
            return _product(Const(-1), slope(parts[0]))
        case Product():
            return _sum(_product(*parts[:i], slope(part), *parts[i + 1 :]) for i, part in enumerate(parts))
        case Quotient() if isinstance(parts[1], Const) and parts[1].value in (2, 4, 5, 10):
            return _product(Const(1 / parts[1].value), slope(parts[0]))
        case Quotient() if id not in parts[1].needs:
            return slope(parts[0]) / parts[1]
        case Quotient() if id not in parts[0].needs:
            return _product(Const(-1), _product(parts[0], slope(parts[1])) / parts[1] ** 2)
        case Quotient():
            above, below = parts
            return _sum([_product(slope(above), below), _product(Const(-1), above, slope(below))]) / below**2
        case Power() if id not in parts[1].needs:
            base, power = parts
            lower = Const(power.value - 1) if isinstance(power, Const) else power - 1
            lowered = {ZERO: Const(1), ONE: base}.get(lower.value) if isinstance(lower, Const) else None
            return _product(power, lowered or base**lower, inner(base))
        case Power():
            return _product(formula, slope(parts[1] * Call("ln", parts[0])))
        case BySign():  # piece by piece
            return BySign(parts[0], *map(slope, parts[1:]))
        case Named(name="σ"):
            return _product(formula, 1 - formula, inner(formula.argument))
        case Named():
            return slope(parts[0])
        case Call():
            return _product(outer_slope(formula, formula), inner(parts[0]))
    return Const(1)  # the variable itself


def slopes(formula: Formula, ids: Set[str], lookup: Lookup) -> dict[str, Decimal]:
    """Returns the value of the derivative by each of `ids` that the formula names. It goes through a sum only once."""
    found: dict[str, Decimal] = {}

    def add(part: Formula, times: Decimal) -> None:
        match part:
            case Ref():
                found[part.id] = found.get(part.id, ZERO) + times
            case Sum() | Neg():
                for term in filter(moves, part.parts):
                    add(term, -times if isinstance(part, Neg) else times)
            case Product():
                for index, factor in enumerate(part.parts):
                    if moves(factor):
                        others = part.parts[:index] + part.parts[index + 1 :]
                        add(factor, prod((other.evaluate(lookup) for other in others), start=times))
            case Quotient() if not moves(part.parts[1]):
                add(part.parts[0], times / part.parts[1].evaluate(lookup))
            case _:
                written = (node.id for node in written_nodes(part, lookup) if isinstance(node, Ref) and moves(node))
                for id in dict.fromkeys(written):
                    found[id] = found.get(id, ZERO) + times * derivative(part, id).evaluate(lookup)

    def moves(part: Formula) -> bool:
        return not ids.isdisjoint(part.needs)

    if moves(formula):
        add(formula, ONE)
    return found


def outer_slope(call: Call, value: Formula) -> Formula:
    """Returns a function's slope at its argument. `value` stands for the function's own value, if the slope uses it."""
    argument = call.parts[0]
    match call.name:
        case "exp":
            return value
        case "ln":
            return 1 / argument
        case "sqrt":
            return 1 / (2 * value)
        case "tanh":
            return 1 - value**2
        case "sin":
            return Call("cos", argument)
        case "cos":
            return -Call("sin", argument)
        case "abs":
            return sign(argument)
    return 1 / (argument * Call("ln", Const(_LOG_BASES[call.name])))


def sign(value: Formula) -> Formula:
    return Named("sign", value, BySign(value, -1, 0, 1))


def _sum(terms: Iterable[Formula]) -> Formula:
    return total(term for term in terms if not (isinstance(term, Const) and not term.value))


def _product(*factors: Formula) -> Formula:
    """Returns the product, with its numbers gathered at the front and any minus outside."""
    numbers, rest, pending = [], [], list(factors)
    while pending:
        factor = pending.pop(0)
        if isinstance(factor, Const):
            numbers.append(factor.value)
        elif isinstance(factor, Neg):
            pending[:0] = [Const(-1), *factor.parts]
        elif isinstance(factor, Product):
            pending[:0] = factor.parts
        else:
            rest.append(factor)
    number = prod(numbers, start=ONE)
    if abs(number) != 1 or not rest:
        rest = [Const(abs(number)), *(rest if number else ())]
    size = rest[0] if len(rest) == 1 else Product(*rest)
    return Neg(size) if number < 0 else size
