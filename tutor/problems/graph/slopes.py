"""The local slope of each operation, in the form that is taught, with the mistakes made in it."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from tutor.engine.calculus import outer_slope
from tutor.engine.formula import BySign, Call, Const, Formula, Named, Neg, Power, Product, Quotient, Ref, dot, total
from tutor.engine.worksheet import Mistake
from tutor.problems.activations import Activation
from tutor.problems.graph.operations import ACTIVATIONS, operands, with_operands

Tie = Literal["first", "last", "shared"]
_TITLES = {
    "σ": "sigmoid",
    "exp": "exponential",
    "sqrt": "square root",
    "sin": "sine",
    "cos": "cosine",
    "step": "step function",
    "abs": "absolute value",
    "ln": "logarithm",
    "log2": "logarithm",
    "log10": "logarithm",
}


class Kinks(NamedTuple):
    """The rules for the places where a function has no true slope."""

    relu_at_zero: int = 0
    abs_at_zero: int = 0
    tie: Tie = "first"

    def built_into(self, formula: Formula) -> Formula:
        """Returns a formula with the same value, whose derivative at a kink keeps to these rules.

        "Why?" differentiates that formula.
        """
        if self == Kinks():
            return formula
        inside = [self.built_into(operand) for operand in operands(formula)]
        match formula := with_operands(formula, inside):
            case Named(name="ReLU", argument=z):
                return Named("ReLU", z, BySign(z, 0, self.relu_at_zero * z, z))
            case Call(name="abs", parts=(z,)) if self.abs_at_zero:
                return Named("abs", z, BySign(z, -z, self.abs_at_zero * z, z))
            case Named(name="max" | "min" as name) if self.tie != "first":
                shares = (share(name, inside, index, self.tie) for index in range(len(inside)))
                return Named(name, formula.argument, dot(shares, inside))
        return formula


class Factor(NamedTuple):
    """One operation's slope. Each of its mistakes has a formula that takes the place of this factor alone."""

    formula: Formula
    mistakes: Callable[[], Sequence[Mistake]] = tuple
    is_a_function: bool = False  # so the factors after it are the slope of what is inside it
    title: str = ""  # the name of a function of one value, such as "sigmoid"


def routes(formula: Formula, own: Formula, kinks: Kinks) -> Iterator[tuple[str, list[Factor]]]:
    """Yields each place where a name stands in a node's formula: its id, and the slopes on the way to it.

    `own` is the node's value, since the slope of a sigmoid is best found from that.
    """
    if isinstance(formula, Ref):
        yield formula.id, []
    for index, operand in enumerate(operands(formula)):
        if operand.needs:
            outer = _factors(formula, index, own, kinks)
            yield from ((id, outer + inner) for id, inner in routes(operand, operand, kinks))


def _factors(operation: Formula, index: int, own: Formula, kinks: Kinks) -> list[Factor]:
    inside = operands(operation)
    match operation:
        case Neg():
            return [Factor(Const(-1), lambda: [Mistake("minus-dropped", Const(1))])]
        case Product():
            return _of_a_product(inside, index)
        case Quotient():
            return [_of_a_quotient(inside[0], inside[1], index)]
        case Power():
            return [_of_a_power(inside[0], inside[1], index, own)]
        case Named(name="max" | "min"):
            return [_of_an_extreme(operation, index, kinks.tie)]
        case Named() | Call():
            return [_of_a_function(operation, inside[0], own, kinks)]
    return []


def _of_a_product(factors: Sequence[Formula], index: int) -> list[Factor]:
    this = factors[index]

    def factor(other: Formula) -> Factor:
        if not other.needs:
            return Factor(other)
        return Factor(other, lambda: [Mistake("wrong-factor", this, own=this, other=other)])

    return [factor(other) for place, other in enumerate(factors) if place != index]


def _of_a_quotient(above: Formula, below: Formula, index: int) -> Factor:
    if index == 0:
        return Factor(1 / below, lambda: [Mistake("quotient-slope", below, "above", below=below)])
    return Factor(
        Neg(above / below**2),
        lambda: [
            Mistake("minus-dropped", above / below**2, "quotient", below=below),
            Mistake("quotient-slope", Neg(above / below), below=below),
            *([Mistake("quotient-slope", Neg(1 / below**2), "alone", above=above)] if above.needs else []),
        ],
        is_a_function=True,
    )


def _of_a_power(base: Formula, power: Formula, index: int, own: Formula) -> Factor:
    if index == 1:
        return Factor(own * Call("ln", base), is_a_function=True)
    if power.needs:
        lowered = base ** (power - 1)
    else:
        less = power.evaluate(Decimal) - 1  # it has no names to look up
        if less in (-1, 0):
            return Factor(Const(less + 1))
        lowered = base if less == 1 else base ** (Const(less) if len(str(less)) < 8 else power - 1)
    return Factor(
        power * lowered,
        lambda: [
            Mistake("power-slope", lowered, power=power),
            Mistake("power-slope", power * base**power, "kept", power=power),
        ],
        is_a_function=True,
    )


def _of_an_extreme(extreme: Named, index: int, tie: Tie) -> Factor:
    compared = operands(extreme)
    slope = share(extreme.name, compared, index, tie)
    other = "min" if extreme.name == "max" else "max"
    return Factor(
        slope,
        lambda: [
            Mistake("max-passes-both", Const(1), function=extreme.name),
            Mistake("max-wrong-input", share(other, compared, index, tie), function=extreme.name),
        ],
        is_a_function=True,
    )


def share(function: str, compared: Sequence[Formula], index: int, tie: Tie) -> Formula:
    """Returns how much of the gradient a max or a min passes to one of its inputs."""

    def if_chosen(place: int, result: Formula, *, wins_ties: Callable[[int], bool]) -> Formula:
        for other, rival in enumerate(compared):
            if other != place:
                lead = compared[place] - rival if function == "max" else rival - compared[place]
                result = BySign(lead, 0, result if wins_ties(other) else 0, result)
        return result

    if tie != "shared":
        return if_chosen(index, Const(1), wins_ties=lambda other: (index < other) == (tie == "first"))
    equals = total(BySign(compared[index] - each, 0, 1, 0) for place, each in enumerate(compared) if place != index)
    return if_chosen(index, BySign(equals, 1, 1, 1 / (1 + equals)), wins_ties=lambda _: True)


def _of_a_function(function: Named | Call, z: Formula, own: Formula, kinks: Kinks) -> Factor:
    title = _TITLES.get(function.name, function.name)
    unit = None
    if function.name == "step":
        slope: Formula = Named("step′", z, z * 0)
    elif function.name == "abs":
        slope = Named("sign", z, BySign(z, -1, kinks.abs_at_zero, 1))
    elif function.name in ACTIVATIONS:
        unit = Activation(ACTIVATIONS[function.name], slope_at_zero=kinks.relu_at_zero)
        slope = unit.slope(z, own)
    else:
        assert isinstance(function, Call)
        slope = outer_slope(function, own)

    def mistakes() -> list[Mistake]:
        found = [Mistake("dead-unit-passes", BySign(z, 1, slope, 1), z=z)] if function.name == "ReLU" else []
        if unit:
            found += unit.wrong_slopes(z, own)
        elif function.name != "exp":
            found.append(Mistake("output-for-slope", own, "node", a=own))
        return [*found, Mistake("slope-dropped", Const(1), "function", function=title)]

    return Factor(slope, mistakes, is_a_function=True, title=title)
