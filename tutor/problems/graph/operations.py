"""Takes an equation's formula apart as it is written, where a function is one operation whatever is inside it."""

from collections.abc import Iterator, Mapping, Sequence

from tutor.engine.formula import (
    HALF,
    Call,
    Const,
    Formula,
    Named,
    Product,
    Quotient,
    Ref,
    Several,
    Sum,
    largest,
    smallest,
    total,
)
from tutor.engine.trees import factors, with_parts
from tutor.problems.activations import Activation, sigmoid

# The name of each activation, by the way in which a formula writes it.
ACTIVATIONS = {"σ": "sigmoid", "ReLU": "relu", "tanh": "tanh", "step": "step"}


def operands(formula: Formula) -> Sequence[Formula]:
    if not isinstance(formula, Named):
        return formula.parts
    return formula.argument.parts if isinstance(formula.argument, Several) else [formula.argument]


def with_operands(formula: Formula, new: Sequence[Formula]) -> Formula:
    match formula:
        case _ if not new:
            return formula
        case Named(name="max"):
            return largest(new)
        case Named(name="min"):
            return smallest(new)
        case Named(name="abs"):
            return Call("abs", new[0])
        case Named(name="σ"):
            return Named("σ", new[0], sigmoid(new[0]))
        case Named():
            return Activation(ACTIVATIONS[formula.name]).of(new[0])
    return with_parts(formula, new)


def operations(formula: Formula) -> Iterator[Formula]:
    """Yields every operation, name and number in the formula, outermost first."""
    yield formula
    for operand in operands(formula):
        yield from operations(operand)


def flattened(formula: Formula) -> Formula:
    """Returns the formula with a + b + c as one sum of three, abc as one product, and 1/2 as ½."""
    inside = [flattened(operand) for operand in operands(formula)]
    match formula, inside:
        case Sum(), _:
            return total(inside)
        case Product(), _:
            return Product(*(factor for operand in inside for factor in factors(operand)))
        case Quotient(), [Const(value=1), Const(value=2)]:
            return HALF
    return with_operands(formula, inside)


def with_values(formula: Formula, values: Mapping[str, Ref]) -> Formula:
    """Returns the formula with a pass's values in place of its names.

    A function's argument and its body share their nodes, so that a slip can edit both at once.
    """
    if isinstance(formula, Ref):
        return values[formula.id]
    return with_operands(formula, [with_values(operand, values) for operand in operands(formula)])


def replaced(formula: Formula, old: Formula, new: Formula) -> Formula:
    """Returns the formula with `new` in place of the object `old`. Other operations that look the same are kept."""
    if formula is old:
        return new
    return with_operands(formula, [replaced(operand, old, new) for operand in operands(formula)])
