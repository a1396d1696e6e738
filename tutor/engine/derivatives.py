"""What a gradient step is the derivative of, as data. `chain` and `nudge` explain the step from it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tutor.engine.formula import Formula, Ref

# An activation's derivative in the form that is taught, from a net input z and the output a. It settles a ReLU at 0.
Slope = Callable[[Ref, Ref], Formula]


class Link(NamedTuple):
    """How one value comes from others."""

    value: Ref
    formula: Formula
    slope: Slope | None = None


class Derivative(NamedTuple):
    """∂of/∂by. The sheet's steps lead from `by` to `of`, and `links` fill any gap, such as a loss never asked for."""

    of: Ref
    by: Ref
    negated: bool = False  # the step is minus the derivative
    links: Sequence[Link] = ()  # in order
    unstated: Sequence[Link] = ()  # values that the question only implies, such as the z behind an output
    note: str = ""  # tells the learner what was assumed to fill the gap
    by_a_probability: bool = False  # so a nudge must keep it between 0 and 1
