"""The words of a graph's question."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tutor.engine.formula import Call, Formula, Lookup, Named, Ref
from tutor.engine.worksheet import Worksheet
from tutor.errors import printable
from tutor.problems.activations import STEP_RULE
from tutor.problems.graph.arrays.shapes import without_indices
from tutor.problems.graph.nodes import Node, Structure
from tutor.problems.graph.operations import operands, operations
from tutor.problems.graph.passes import Pass
from tutor.problems.graph.slopes import Kinks, Tie
from tutor.words import listed

_MOST_LISTED = 24
TIES: dict[Tie, str] = {
    "first": "the gradient goes to the first",
    "last": "the gradient goes to the last",
    "shared": "they share the gradient equally",
}


def equations_stated(sheet: Worksheet, structure: Structure) -> str:
    """Returns the equations, and the parts into which any were split. It needs no values."""
    sigmoid = ", where σ is the sigmoid" if "σ" in functions_in(structure) else ""
    equations = [printable(node.equation) if structure.shapes else written(node) for node in structure.equations]
    opening = sheet.parts.reword("Let ", in_an_exam="Consider the computation graph in which ")
    setting = f"{opening}{_some(equations, 'equations')}{sigmoid}."
    if parts := [written(node) for node in structure.nodes if node.part_of]:
        setting += f" To keep each step short, use {_some(parts, 'parts')}."
    return setting


def written(node: Node) -> str:
    return f"{node.symbol} = {node.written}"


def values_stated(sheet: Worksheet, structure: Structure) -> str:
    names = dict.fromkeys(without_indices(name)[0] for name in structure.inputs)
    if not names:
        return ""
    values = _some(list(names), "values", partial(_value, sheet, structure))
    opening = sheet.parts.reword("The values are" if len(names) > 1 else "The value is", in_an_exam="Suppose that")
    return f" {opening} {values}."


def _value(sheet: Worksheet, structure: Structure, name: str) -> str:
    refs = [Ref(f"given.{entry}", structure.symbol(entry)) for entry in structure.entries(name)]
    if len(refs) <= 1:
        return sheet.state(*refs)
    shape, symbol = structure.shapes[name], structure.symbol(name)
    if len(refs) > _MOST_LISTED:  # the working shows each entry when it is needed
        return f"{symbol} ({shape.described})"
    if shape.width == 1:
        return f"{symbol} = {sheet.vector(refs)}"
    rows = (
        ", ".join(map(sheet.quote, refs[start : start + shape.width])) for start in range(0, len(refs), shape.width)
    )
    return f"{symbol} = [{'; '.join(rows)}]"


def rules_stated(sheet: Worksheet, structure: Structure, passes: Sequence[Pass], kinks: Kinks) -> str:
    """Returns what the question must say about each kink that the working lands on."""
    rules = {
        "ReLU": f"At 0, take the slope of a ReLU as {kinks.relu_at_zero}.",
        "abs": f"At 0, take the slope of an absolute value as {kinks.abs_at_zero}.".replace("-", "−"),
        "max": f"Where the values in a max are equal, {TIES[kinks.tie]}.",
        "min": f"Where the values in a min are equal, {TIES[kinks.tie]}.",
    }
    met = set(kinks_met(sheet, structure, passes))
    stated = [rule for name, rule in rules.items() if name in met]
    if "step" in functions_in(structure):
        stated += [STEP_RULE, "Take its slope as 0 everywhere."]
    return "".join(f" {rule}" for rule in stated)


def kinks_met(sheet: Worksheet, structure: Structure, passes: Sequence[Pass]) -> Iterator[str]:
    for sweep in passes:
        if not sweep.gradients:
            continue
        for node in structure.nodes:
            for operation in operations(sheet.steps[sweep.values[node.name].id].formula):
                if isinstance(operation, Named | Call) and _is_at_a_kink(operation, sheet.exact.__getitem__):
                    yield operation.name


def _is_at_a_kink(function: Named | Call, lookup: Lookup) -> bool:
    if function.name not in ("ReLU", "abs", "max", "min"):
        return False
    values = [operand.evaluate(lookup) for operand in operands(function)]
    if len(values) == 1:
        return values[0] == 0
    return values.count(function.evaluate(lookup)) > 1


def functions_in(structure: Structure) -> set[str]:
    every: Iterator[Formula] = (each for node in structure.nodes for each in operations(node.formula))
    return {each.name for each in every if isinstance(each, Named)}


def _some(items: Sequence[str], plural: str, write: Callable[[str], str] = str) -> str:
    """Lists the items, or only the first few and the last if there are many. The working shows all the rest."""
    if len(items) <= _MOST_LISTED:
        return listed(list(map(write, items)))
    return f"{', '.join(map(write, items[:3]))}, and so on up to {write(items[-1])} ({len(items):,} {plural})"
