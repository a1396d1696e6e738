"""Stems about a perceptron."""

from decimal import Decimal

from tutor.engine.numbers import show, superscript
from tutor.practice.exam.prose.needs import Needs, Sentences, from_the_drill, has_other_keys, prose
from tutor.problems.givens import number, samples_of
from tutor.problems.logic import Logic
from tutor.problems.perceptron import Perceptron
from tutor.topics.perceptron.afterwards import Afterwards
from tutor.topics.perceptron.bound import Bound
from tutor.topics.perceptron.derive import Derive
from tutor.topics.perceptron.distance import Distance
from tutor.topics.separability.computable import Computable
from tutor.topics.separability.gate import Gate
from tutor.topics.separability.points import Points
from tutor.words import listed

_WORDED_KEYS = (
    *("title", "ask", "x", "weights", "target", "bias", "eta"),
    *("epochs", "labels", "tie", "rule", "train_bias", "then", "threshold"),
)


@prose.register
def _perceptron(perceptron: Perceptron, needs: Needs) -> Sentences:
    if has_other_keys(perceptron, _WORDED_KEYS) or perceptron.rule not in (None, "error", "mistake"):
        yield from from_the_drill(needs)
        return
    samples = len(samples_of(perceptron.x))
    offset, id = ("the bias b", "b#") if perceptron.threshold is None else ("the threshold θ", "theta#")
    start = needs.say(f"the weights w = {{w.*#}} and {offset} = {{{id}}}") or f"the weights w and {offset}"
    yield f"Consider a perceptron with {start}. {_output(perceptron)}"
    if perceptron.target is None:
        tags = [superscript(f"({at})") if samples > 1 else "" for at in range(1, samples + 1)]
        inputs = (needs.say(f"sample {at} is x = {{x.*#{tag}}}") for at, tag in enumerate(tags, 1))
        yield f"Suppose that {listed(list(filter(None, inputs)))}."
        return
    if needs("eta#", "shift-form"):
        yield _rule(perceptron, needs)
    elif samples > 1:
        yield "It is updated whenever y differs from the target t."
    if needs.asks("shift-form"):  # its options are in symbols, so only the class of the sample matters
        target, output = (show(needs.sheet.exact[id]) for id in ("t#", "y"))
        yield f"A sample x with t = {target} gives y = {output}, and causes an update."
    elif samples == 1:
        yield needs.say("The sample x = {x.*#} with t = {t#} is presented.")
    else:
        yield "The samples in the table are presented in order."


def _output(perceptron: Perceptron) -> str:
    low, tie = min(map(number, perceptron.labels)), number(perceptron.tie)
    net = f"the net input z = w·x {'+ b' if perceptron.threshold is None else '− θ'}"
    if tie not in (1, low):
        return f"Its output is y = sgn(z), for {net}, where sgn(0) = 0."
    return f"Its output y is 1 if {net} is {'at least' if tie == 1 else 'above'} 0, and {show(low)} otherwise."


def _rule(perceptron: Perceptron, needs: Needs) -> str:
    on_mistakes = perceptron.rule == "mistake" and min(map(number, perceptron.labels)) < Decimal(0)
    when, change = ("If y differs from the target t", "ηt") if on_mistakes else ("For the target t", "η(t − y)")
    name, sign = ("b", "+") if perceptron.threshold is None else ("θ", "−")
    bias = f" and {name} ← {name} {sign} {change}" if perceptron.train_bias else f", with {name} held fixed"
    rate = needs.say(" = {eta#}") or " > 0"
    return f"{when}, the update is w ← w + {change}x{bias}, where the learning rate is η{rate}."


@prose.register
def _afterwards(problem: Afterwards, needs: Needs) -> Sentences:
    yield from prose(problem.update, needs)
    yield needs.say("The updated perceptron is then applied to u = {u.*}.")


@prose.register
def _in_symbols(derivation: Derive, _: Needs) -> Sentences:
    yield derivation.setting("x")  # only the drill's steps need the number of inputs


@prose.register
def _distance(_: Distance, needs: Needs) -> Sentences:
    yield needs.say("Consider a perceptron with the weights w = {w.*#} and the bias b = {b#}.")
    yield "Its decision boundary is the line on which the net input z = w·x + b is 0."
    yield needs.say("Let x = {x.*#}.")


@prose.register
def _bound(bound: Bound, needs: Needs) -> Sentences:
    yield "Consider a perceptron that is trained from zero weights on the samples x below, with the targets t."
    bias = needs.say(" and the bias b = {b#}")
    yield needs.say(f"The weights w = {{w.*#}}{bias} separate them.")
    x, w = ("u", "v") if bound.bias else ("x", "w")
    yield "Let u = (x₁, x₂, 1) for each sample, and v = (w₁, w₂, b)." if bound.bias else "There is no bias."
    yield f"The radius R is the largest ‖{x}‖, and the margin γ is the smallest t·({w}·{x})/‖{w}‖."


@prose.register
def _design(design: Logic, needs: Needs) -> Sentences:
    needs.has_figure = False
    yield from from_the_drill(needs)
    points: dict[Decimal, list[str]] = {}
    for x, target in zip(samples_of(design.x) if design.x else (), design.target or (), strict=False):
        points.setdefault(number(target), []).append(f"({', '.join(show(number(part)) for part in x)})")
    for label, spots in sorted(points.items()):
        yield f"The target is t = {show(label)} at {listed(spots)}."


@prose.register
def _gate(gate: Gate, needs: Needs) -> Sentences:
    needs.has_figure = False
    yield (
        f"Consider a perceptron with the weights w₁ and w₂ and the bias b. Its output is 1 if w₁x₁ + w₂x₂ + b "
        f"{'≥' if gate.tie else '>'} 0, and 0 otherwise."
    )
    yield f"An input is 1 for true and {show(Decimal(gate.off))} for false."


@prose.register
def _points(_: Points, needs: Needs) -> Sentences:
    yield "Consider four sets of points in the plane. Each has two classes, which are marked ● and ○."


@prose.register
def _computable(_: Computable, needs: Needs) -> Sentences:
    yield "Consider the Boolean functions below, whose inputs x₁ and x₂ are each 0 (false) or 1 (true)."
