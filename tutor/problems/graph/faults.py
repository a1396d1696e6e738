"""Says why a value or a slope does not exist, and in which equation."""

from collections.abc import Sequence

from tutor.engine.formula import Call, Formula, Lookup, Power, Quotient
from tutor.engine.notation import in_symbols
from tutor.engine.numbers import show
from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError
from tutor.problems.givens import step_id
from tutor.problems.graph.gradients import Use
from tutor.problems.graph.nodes import Node, Structure
from tutor.problems.graph.operations import operands, operations


def of_a_value(sheet: Worksheet, node: Node, formula: Formula, error: InputError, time: int) -> InputError:
    lookup = sheet.exact.__getitem__
    failing = [each for each in operations(formula) if not _has_a_value(each, lookup)]
    return InputError(f"{node.place}{_when(time)}: {_reason(failing[-1], lookup) if failing else error}")


def of_a_slope(
    sheet: Worksheet, structure: Structure, name: str, uses: Sequence[Use], error: InputError, time: int
) -> InputError:
    failing = {use.node.id for use in uses if not _has_a_value(use.term(), sheet.exact.__getitem__)}
    symbol = structure.symbol(name)
    remedy = f" If {symbol} is a constant, write its number in the equation." if name in structure.inputs else ""
    for node in structure.consumers[name]:
        if step_id(node.name, time=time) in failing:
            return InputError(f"{node.place}{_when(time)}: its slope along {symbol} does not exist here.{remedy}")
    return InputError(f"{(structure.consumers[name] or [structure.output])[0].place}{_when(time)}: {error}")


def _when(time: int) -> str:
    return f", after update {time - 1}" if time > 1 else ""


def _has_a_value(formula: Formula, lookup: Lookup) -> bool:
    try:
        formula.evaluate(lookup)
    except ArithmeticError:
        return False
    return True


def _reason(operation: Formula, lookup: Lookup) -> str:
    """Returns why an operation has no value, although its operands have."""
    values = [operand.evaluate(lookup) for operand in operands(operation)]
    written = in_symbols(operation, lookup)
    match operation:
        case Quotient() if not values[1]:
            return f"{written} divides by 0."
        case Call(name="ln" | "log2" | "log10"):
            return f"{written} is the logarithm of {show(values[0])}, but only a number above 0 has one."
        case Call(name="sqrt"):
            return f"{written} is the square root of {show(values[0])}, but a negative number has none."
        case Power() if values[0] <= 0:
            return f"{written} is {show(values[0])} to the power {show(values[1])}, which has no value."
    return f"{written} is too large to work with."
