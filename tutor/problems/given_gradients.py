"""The gradients of a descent whose question lists them, and has no loss to differentiate."""

from collections.abc import Mapping, Sequence

from tutor.engine.formula import Ref
from tutor.engine.numbers import subscript, superscript
from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError, quoted
from tutor.problems.givens import Num, give
from tutor.words import listed

Gradients = Mapping[str, list[Num] | Num]


def by_step(gradients: Gradients, variables: Sequence[str]) -> list[tuple[Num, ...]]:
    """Returns, for each step, the gradient of each variable."""
    for name in gradients:
        if name not in variables:
            raise InputError(f"gradients: {quoted(name)} is not in start")
    given = [gradients.get(name, []) for name in variables]
    lists = [each if isinstance(each, list) else [each] for each in given]
    if not lists[0] or any(len(each) != len(lists[0]) for each in lists):
        raise InputError("gradients: expected a list for each variable in start, with one gradient for each step")
    return list(zip(*lists, strict=True))


def put_on(sheet: Worksheet, values: Sequence[Num], variables: Mapping[str, Ref], time: int) -> list[Ref]:
    """Puts the gradients of one step on the sheet as givens."""
    refs = []
    for (name, variable), value in zip(variables.items(), values, strict=True):
        symbol = f"g({variable.symbol}){superscript(f'({time})')}" if len(values) > 1 else f"g{subscript(time)}"
        refs.append(give(sheet, f"dw.{name}#{time}", symbol, value, f"gradients {name}"))
    return refs


def stated(sheet: Worksheet, variables: Sequence[Ref], gradients: Sequence[Sequence[Ref]]) -> str:
    lists = [
        f"{listed(list(map(sheet.quote, refs)))} for {variable.symbol}"
        for variable, refs in zip(variables, zip(*gradients, strict=True), strict=True)
    ]
    if len(gradients) > 1:
        return f"Step by step, the gradients are {'; '.join(lists)}."
    return f"The gradient is {listed(lists)}."
