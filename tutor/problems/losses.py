"""The losses, their gradients, and the mistakes made with each."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from tutor.engine.calculus import sign
from tutor.engine.formula import HALF, BySign, Call, Const, Formula, total
from tutor.engine.numbers import ONE, ZERO, same
from tutor.engine.worksheet import Mistake
from tutor.errors import InputError
from tutor.problems import hinge
from tutor.problems.givens import Num, number
from tutor.problems.outputs import Output as Output
from tutor.problems.updates import Worked

SYNONYMS = {
    "half-squared": ("half-squared-error", "half-square", "half-sse"),
    "squared": ("squared-error", "square", "sse"),
    "mean-squared": ("mse", "mean-squared-error", "mean-square"),
    "half-mean-squared": ("half-mse",),
    "rmse": ("root-mean-squared", "root-mean-squared-error", "rms"),
    "absolute": ("absolute-error", "abs", "l1"),
    "mean-absolute": ("mae", "mean-absolute-error"),
    "binary-cross-entropy": ("bce", "log-loss", "binary-ce"),
    "cross-entropy": ("ce", "categorical-cross-entropy"),
    "hinge": (),
    "multiclass-hinge": ("svm", "multiclass-svm"),
    "output": (),
}
_STATED = {
    "half-squared": "½{Σ}(y − t)²",
    "squared": "{Σ}(y − t)²",
    "absolute": "{Σ}|y − t|",
    "binary-cross-entropy": "−{Σ}[t ln y + (1 − t) ln(1 − y)]",
    "cross-entropy": "−{Σ}t ln y",
    "hinge": "{Σ}max(0, {margin} − ty)",
    "multiclass-hinge": "Σmax(0, y − y* + {margin})",
    "mean-squared": "(1/n)Σ(y − t)²",
    "half-mean-squared": "(1/2n)Σ(y − t)²",
    "rmse": "√((1/n)Σ(y − t)²)",
    "mean-absolute": "(1/n)Σ|y − t|",
}
# Each of these is another loss, divided by the number of outputs.
MEAN_OF = {"mean-squared": "squared", "half-mean-squared": "half-squared", "mean-absolute": "absolute"}
MEANS = (*MEAN_OF, "rmse")
ENTROPIES = ("binary-cross-entropy", "cross-entropy")
HINGES = ("hinge", "multiclass-hinge")
OTHER_HALF = {"squared": ("half-squared", "a loss with the ½"), "half-squared": ("squared", "a loss without the ½")}
# The losses that a book may mean by the same words, and how each differs.
_LOOK_ALIKES = {
    "half-squared": {"mean-squared": "the mean of the squared errors, with no ½"},
    "squared": {"mean-squared": "the mean of the squared errors, in place of their sum"},
    "mean-squared": {
        "squared": "the sum of the squared errors, in place of their mean",
        "half-mean-squared": "half the mean of the squared errors",
        "half-squared": "half the sum of the squared errors",
        "rmse": "the square root of the mean squared error",
    },
    "half-mean-squared": {
        "mean-squared": "a loss without the ½",
        "half-squared": "half the sum of the squared errors, in place of half their mean",
    },
    "rmse": {"mean-squared": "the mean squared error, with no square root"},
    "absolute": {"mean-absolute": "the mean of the errors' sizes, in place of their sum"},
    "mean-absolute": {"absolute": "the sum of the errors' sizes, in place of their mean"},
}
LOGS = {"ln": "e", "log10": "10", "log2": "2"}  # each with its base
# With these output units the slope cancels, and δ is y − t.
CANCELS_WITH = {"binary-cross-entropy": "sigmoid", "cross-entropy": "softmax"}


def look_alikes(name: str) -> dict[str, str]:
    return _LOOK_ALIKES.get(name, {})


def fitted_to(name: str, targets: Sequence[Sequence[Decimal]]) -> str:
    """Returns the form of the loss that takes each sample's targets. Raises InputError if none does."""
    labels = {label for row in targets for label in row}
    if name == "binary-cross-entropy" and not all(0 <= label <= 1 for label in labels):
        raise InputError("target: binary-cross-entropy takes targets from 0 to 1")
    if name == "cross-entropy" and (min(labels) < 0 or not all(same(ONE, sum(row, ZERO)) for row in targets)):
        raise InputError("target: cross-entropy takes a one-hot target, such as [0, 1, 0]")
    if name not in HINGES or (name == "hinge" and labels <= {-1, 1}):
        return name
    if labels == {0, 1} and all(sum(row) == 1 for row in targets):
        return "multiclass-hinge"
    signed = "the targets −1 and 1 or, for several classes, " if name == "hinge" else ""
    raise InputError(f"target: {name} takes {signed}a one-hot target, such as [0, 1, 0]")


def idea_for(name: str) -> str:
    """Returns the key in content/ideas.toml of the first hint for this loss."""
    return f"loss-{name}"


def stated(name: str, *, summed: bool = False, margin: str = "1") -> str:
    if not summed and name in MEANS:  # the mean of one value is that value
        name = MEAN_OF.get(name, "absolute")
    return "L = " + _STATED[name].format(Σ="Σ" if summed else "", margin=margin)


def introduced(name: str, output: str = "y", target: str = "t", *, summed: bool = False, margin: str = "1") -> str:
    """Returns a sentence that states the loss and names its symbols. `output` and `target` may give values: "t = 1"."""
    opening = f"The loss is {stated(name, summed=summed, margin=margin)}"
    if name == "multiclass-hinge":
        return f"{opening}, where y* is the output of the class whose target is 1, and y is each of the other outputs."
    if not summed:
        return f"{opening} for the output {output} and the target {target}."
    over = "over the n" if name in MEANS else "summed over the"
    return f"{opening}, {over} outputs {output} with the targets {target}."


def loss(name: str, outputs: Sequence[Output], *, log: str = "ln", margin: Formula = hinge.MARGIN) -> Worked:
    if name in MEAN_OF:
        return _averaged(loss(MEAN_OF[name], outputs), len(outputs))
    squares = total((output.y - output.t) ** 2 for output in outputs)
    match name:
        case "rmse":
            mean, wrong = _averaged((squares, []), len(outputs))
            wrong = [mistake.changed(lambda inside: Call("sqrt", inside)) for mistake in wrong]
            return Call("sqrt", mean), [Mistake("loss-root-dropped", mean), *wrong]
        case "hinge":
            return hinge.binary(outputs, margin)
        case "multiclass-hinge":
            return hinge.multiclass(outputs, margin)
        case "half-squared":
            return HALF * squares, [Mistake("half-confused", squares, "missing")]
        case "squared":
            return squares, [Mistake("half-confused", HALF * squares)]
        case "absolute":
            return total(Call("abs", output.y - output.t) for output in outputs), []

    def entropy(log: str, outputs: Sequence[Output] = outputs) -> Formula:
        return -total(_log_terms(name, outputs, lambda p, weight: _weighted(Call(log, p), weight)))

    case = "" if log == "ln" else "other"
    mistakes = [Mistake("log-base", entropy(other), case, base=base) for other, base in LOGS.items() if other != log]
    if name == "binary-cross-entropy":
        flipped = [output._replace(t=1 - output.t, label=1 - output.label) for output in outputs]
        mistakes.append(Mistake("wrong-class", entropy(log, flipped)))
    else:
        mistakes += [Mistake("wrong-class", -Call(log, output.y)) for output in outputs if not output.label]
    return entropy(log), mistakes


def gradients(name: str, outputs: Sequence[Output], value: Formula, margin: Formula = hinge.MARGIN) -> list[Worked]:
    """Returns ∂L/∂y for each output. `value` stands for the loss itself."""
    count = len(outputs)
    if name in MEAN_OF:
        return [_averaged(gradient(MEAN_OF[name], output), count) for output in outputs]
    match name:
        case "rmse":
            return [_through_the_root(output, count, value) for output in outputs]
        case "hinge":
            return [hinge.binary_gradient(output, margin) for output in outputs]
        case "multiclass-hinge":
            return hinge.multiclass_gradients(outputs, margin)
    return [gradient(name, output) for output in outputs]


def _averaged(worked: Worked, count: int) -> Worked:
    formula, mistakes = worked
    if count == 1:
        return worked
    summed = Mistake("sum-for-mean", formula, "outputs", count=str(count))
    return formula / count, [summed, *(mistake.changed(lambda wrong: wrong / count) for mistake in mistakes)]


def _through_the_root(output: Output, count: int, value: Formula) -> Worked:
    """Returns the gradient of an RMSE. It is taken as 0 where the loss is 0, as it is for an absolute error."""
    error = output.y - output.t
    below = count * value if count > 1 else value
    return BySign(value, error / below, 0, error / below), [
        Mistake("error-reversed", (output.t - output.y) / below),
        Mistake("loss-root-dropped", 2 * error / count, "slope"),
    ]


def gradient(name: str, output: Output) -> Worked:
    """Returns ∂L/∂y for one output, of a loss that is a plain sum over the outputs."""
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


def gradient_alone(name: str, output: Output) -> Worked:
    """Returns ∂L/∂y as a step of its own, where δ may be given for it too early."""
    formula, mistakes = gradient(name, output)
    if name in CANCELS_WITH:
        mistakes.append(Mistake("slope-with-cross-entropy", output.y - output.t, "factor"))
    return formula, mistakes


def cancelled_delta(output: Output) -> Worked:
    """Returns ∂L/∂z for the pairings of CANCELS_WITH."""
    y, t = output.y, output.t
    return y - t, [Mistake("error-reversed", t - y), Mistake("slope-with-cross-entropy", (y - t) * (y * (1 - y)))]


def _log_terms(
    name: str, outputs: Sequence[Output], term: Callable[[Formula, Formula | None], Formula]
) -> list[Formula]:
    """Returns a term for each probability that counts.

    `term` is given the probability and its weight, or None for a weight of 1.
    """
    terms = []
    for output in outputs:
        if output.label:
            terms.append(term(output.y, None if output.label == 1 else output.t))
        if output.label != 1 and name == "binary-cross-entropy":
            terms.append(term(output.complement, 1 - output.t if output.label else None))
    return terms


def _weighted(value: Formula, weight: Formula | None) -> Formula:
    return value if weight is None else weight * value


def _over(p: Formula, weight: Formula | None, *, negative: bool) -> Formula:
    ratio = (weight or Const(1)) / p
    return -ratio if negative else ratio


def one_hot(target: Num, classes: int) -> list[Num]:
    true_class = number(target, "target")
    if true_class not in range(1, classes + 1):
        raise InputError(f"target: expected the true class, from 1 to {classes}, or a value for each output")
    return [int(each == true_class) for each in range(1, classes + 1)]
