"""The hinge loss in its two forms, their gradients, and the mistakes made with each. At a corner the slope is 0."""

from collections.abc import Sequence

from tutor.engine.formula import BySign, Const, Formula, Sum, largest, total
from tutor.engine.worksheet import Mistake
from tutor.problems.outputs import Output
from tutor.problems.updates import Worked

MARGIN = Const(1)
AT_A_CORNER = "Where the two values in a max are equal, take its slope as 0."


def binary(outputs: Sequence[Output], margin: Formula) -> Worked:
    """Returns the hinge loss for targets of −1 and 1."""
    return _summed([_shortfall(output, margin) for output in outputs], [-(output.t * output.y) for output in outputs])


def binary_gradient(output: Output, margin: Formula) -> Worked:
    slope = -output.t
    return BySign(_shortfall(output, margin), 0, 0, slope), [Mistake("hinge-not-cut", slope, "slope")]


def multiclass(outputs: Sequence[Output], margin: Formula) -> Worked:
    """Returns the hinge loss for a one-hot target.

    Each other class should score less than the true one, by the margin.
    """
    true = _true_class(outputs)
    leads = [output.y - true.y for output in outputs if output is not true]
    formula, mistakes = _summed([lead + margin for lead in leads], leads)
    return formula, [*mistakes, Mistake("true-class-counted", Sum(formula, margin))]


def multiclass_gradients(outputs: Sequence[Output], margin: Formula) -> list[Worked]:
    true = _true_class(outputs)

    def counts(output: Output) -> Formula:
        return BySign(output.y - true.y + margin, 0, 0, 1)

    def worked(output: Output) -> Worked:
        if output is not true:
            return counts(output), [Mistake("hinge-not-cut", Const(1), "slope")]
        others = [counts(other) for other in outputs if other is not true]
        return -total(others), [Mistake("hinge-not-cut", Const(-len(others)), "slope")]

    return list(map(worked, outputs))


def _true_class(outputs: Sequence[Output]) -> Output:
    return next(output for output in outputs if output.label)


def _shortfall(output: Output, margin: Formula) -> Formula:
    return margin - output.t * output.y


def _summed(shortfalls: Sequence[Formula], with_no_margin: Sequence[Formula]) -> Worked:
    def cut_off(terms: Sequence[Formula]) -> Formula:
        return total(largest([Const(0), term]) for term in terms)

    mistakes = [Mistake("hinge-not-cut", total(shortfalls)), Mistake("margin-dropped", cut_off(with_no_margin))]
    return cut_off(shortfalls), mistakes
