"""The losses, their gradients, and the mistakes made with each."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import NamedTuple

from tutor.engine.calculus import sign
from tutor.engine.formula import HALF, BySign, Call, Const, Formula, total
from tutor.engine.worksheet import Mistake

SYNONYMS = {
    "half-squared": ("half-squared-error", "half-square", "half-sse"),
    "squared": ("squared-error", "square", "sse"),
    "absolute": ("absolute-error", "abs", "l1"),
    "binary-cross-entropy": ("bce", "log-loss", "binary-ce"),
    "cross-entropy": ("ce", "categorical-cross-entropy"),
    "output": (),
}
_STATED = {
    "half-squared": "½{Σ}(y − t)²",
    "squared": "{Σ}(y − t)²",
    "absolute": "{Σ}|y − t|",
    "binary-cross-entropy": "−{Σ}[t ln y + (1 − t) ln(1 − y)]",
    "cross-entropy": "−{Σ}t ln y",
}
# With these output units the slope cancels, and δ is y − t.
CANCELS_WITH = {"binary-cross-entropy": "sigmoid", "cross-entropy": "softmax"}

_ALL_BUT_ONE = Const(1 - Decimal("1e-12"))


class Output(NamedTuple):
    y: Formula
    t: Formula
    label: Decimal  # the value of t, which decides the terms of a cross-entropy worth writing
    far_rest: Formula | None = None  # 1 − y without subtracting

    @property
    def rest(self) -> Formula:
        """1 − y, found another way where y is too near 1 for the subtraction to leave any digits."""
        if self.far_rest is None:
            return 1 - self.y
        return BySign(self.y - _ALL_BUT_ONE, 1 - self.y, 1 - self.y, self.far_rest)


def stated(name: str, *, summed: bool = False) -> str:
    return "L = " + _STATED[name].format(Σ="Σ" if summed else "")


def introduced(name: str, output: str = "y", target: str = "t", *, summed: bool = False) -> str:
    """A sentence that states the loss and names its symbols. `output` and `target` may give values: "t = 1"."""
    if summed:
        return f"The loss is {stated(name, summed=True)}, summed over the outputs {output} with the targets {target}."
    return f"The loss is {stated(name)} for the output {output} and the target {target}."


def loss(name: str, outputs: Sequence[Output]) -> tuple[Formula, list[Mistake]]:
    squares = total((output.y - output.t) ** 2 for output in outputs)
    match name:
        case "half-squared":
            return HALF * squares, [Mistake("half-confused", squares, "missing")]
        case "squared":
            return squares, [Mistake("half-confused", HALF * squares)]
        case "absolute":
            return total(Call("abs", output.y - output.t) for output in outputs), []

    def entropy(log: str, outputs: Sequence[Output] = outputs) -> Formula:
        return -total(_log_terms(name, outputs, lambda p, weight: _weighted(Call(log, p), weight)))

    mistakes = [Mistake("log-base", entropy("log10"), base="10"), Mistake("log-base", entropy("log2"), base="2")]
    if name == "binary-cross-entropy":
        flipped = [output._replace(t=1 - output.t, label=1 - output.label) for output in outputs]
        mistakes.append(Mistake("wrong-class", entropy("ln", flipped)))
    else:
        mistakes += [Mistake("wrong-class", -Call("ln", output.y)) for output in outputs if not output.label]
    return entropy("ln"), mistakes


def gradient(name: str, output: Output) -> tuple[Formula, list[Mistake]]:
    """∂L/∂y for one output."""
    error, reversed_error = output.y - output.t, output.t - output.y
    match name:
        case "half-squared":
            return error, [Mistake("error-reversed", reversed_error), Mistake("half-confused", 2 * error, "doubled")]
        case "squared":
            return 2 * error, [Mistake("error-reversed", 2 * reversed_error), Mistake("half-confused", error, "halved")]
        case "absolute":
            return sign(error), [Mistake("error-reversed", sign(reversed_error))]
        case "output":
            return Const(1), []
    terms = _log_terms(name, [output], lambda p, weight: _over(p, weight, negative=p is output.y))
    return total(terms), []


def gradient_alone(name: str, output: Output) -> tuple[Formula, list[Mistake]]:
    """∂L/∂y as a step of its own, where δ may be given for it too early."""
    formula, mistakes = gradient(name, output)
    if name in CANCELS_WITH:
        mistakes.append(Mistake("slope-with-cross-entropy", output.y - output.t, "factor"))
    return formula, mistakes


def cancelled_delta(output: Output) -> tuple[Formula, list[Mistake]]:
    """∂L/∂z for the pairings of CANCELS_WITH."""
    y, t = output.y, output.t
    return y - t, [Mistake("error-reversed", t - y), Mistake("slope-with-cross-entropy", (y - t) * (y * (1 - y)))]


def _log_terms(
    name: str, outputs: Sequence[Output], term: Callable[[Formula, Formula | None], Formula]
) -> list[Formula]:
    """A term for each probability that counts, with its weight, or None for a weight of 1."""
    terms = []
    for output in outputs:
        if output.label:
            terms.append(term(output.y, None if output.label == 1 else output.t))
        if output.label != 1 and name == "binary-cross-entropy":
            terms.append(term(output.rest, 1 - output.t if output.label else None))
    return terms


def _weighted(value: Formula, weight: Formula | None) -> Formula:
    return value if weight is None else weight * value


def _over(p: Formula, weight: Formula | None, *, negative: bool) -> Formula:
    ratio = (weight or Const(1)) / p
    return -ratio if negative else ratio
