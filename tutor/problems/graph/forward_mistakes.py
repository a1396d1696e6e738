"""The known mistakes in a node's value. Slips in its arithmetic are found for every kind alike."""

from collections.abc import Iterator
from functools import partial

from tutor.engine.formula import BySign, Call, Const, Formula, Named, Power, Ref, largest, smallest
from tutor.engine.worksheet import Mistake
from tutor.problems.activations import Activation
from tutor.problems.graph.operations import ACTIVATIONS, operands, operations, replaced

_MOST_MISTAKES = 24  # in a long sum, more would fit almost any slip


def mistakes_forward(formula: Formula) -> Iterator[Mistake]:
    found = [(each, mistake) for each in operations(formula) for mistake in _mistakes_in(each, each is formula)]
    if len(found) > _MOST_MISTAKES:
        return
    for operation, mistake in found:
        yield mistake.changed(partial(replaced, formula, operation))


def _mistakes_in(operation: Formula, is_the_node: bool) -> Iterator[Mistake]:
    inside = operands(operation)
    match operation, inside:
        case Named(name=name) | Call(name=name), [z] if name in ACTIVATIONS:
            for mistake in Activation(ACTIVATIONS[name]).mistakes(z):
                if is_the_node:
                    yield mistake
                elif mistake.id in ("activation-skipped", "sigmoid-sign"):  # the others' words are for a whole unit
                    yield Mistake(mistake.id, mistake.formula, "part", **mistake.facts)
        case Named(name="max"), [Const(), other] if not isinstance(other, Ref):
            # Any slip inside a hinge can give its 0, so only a value below that shows this mistake.
            yield Mistake("wrong-extreme", other, "node", wanted="largest")
        case Named(name="max"), _:
            yield Mistake("wrong-extreme", smallest(inside), "node", wanted="largest")
        case Named(name="min"), _:
            yield Mistake("wrong-extreme", largest(inside), "node", wanted="smallest")
        case Call(name="ln"), [argument]:
            yield Mistake("log-base", Call("log10", argument), base="10")
        case Power(), [base, Const(value=2)]:
            yield Mistake("square-sign", BySign(base, -operation, operation, operation))
