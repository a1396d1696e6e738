"""A chain of two units in the notation of most books: ŷ is the output, y the target, and a raised (1) the layer."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from tutor.engine import figures
from tutor.engine.derivatives import Derivative
from tutor.engine.figures import Cell
from tutor.engine.formula import BySign, Formula, Ref
from tutor.engine.numbers import superscript
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems import losses
from tutor.problems.activations import Activation
from tutor.problems.givens import Givens, Num, give
from tutor.topics import pencil
from tutor.topics.backprop.common import learns
from tutor.topics.skill import Draft, Skill

# Books put the target first, which brings a minus sign out of the chain rule.
LOSSES = {"half-squared": "½(y − ŷ)²", "squared": "(y − ŷ)²", "binary-cross-entropy": "−[y ln ŷ + (1 − y) ln(1 − ŷ)]"}
_WORDED_WITH_HATS = ("error-reversed", "slope-with-cross-entropy")  # their usual words take y as the output


class _Layer(NamedTuple):
    """A layer of one unit, after the forward pass."""

    number: int
    activation: Activation
    received: Ref
    w: Ref
    b: Ref
    z: Ref
    a: Ref


class Notation(Givens, tag="backprop.notation"):
    x: Num
    weights: tuple[Num, Num]
    biases: tuple[Num, Num]
    activations: tuple[str, str]
    target: Num
    loss: str

    def build(self) -> Worksheet:
        sheet = Worksheet()
        x, y = give(sheet, "x.1#1", "x", self.x), give(sheet, "t.1#1", "y", self.target)
        hidden = self._forward(sheet, 1, x, "a⁽¹⁾")
        last = self._forward(sheet, 2, hidden.a, "ŷ")
        output = losses.Output(last.a, y, sheet.exact[y.id])
        formula, mistakes = losses.loss(self.loss, [output])
        loss = sheet.step("loss", "L", "The loss", "loss-with-hat", formula, *mistakes, stage="Forward pass")
        last_delta = self._output_delta(sheet, output)
        hidden_delta = _hidden_delta(sheet, hidden, last, last_delta)
        gradients = [_gradient(sheet, hidden, hidden_delta), _gradient(sheet, last, last_delta)]
        for layer, delta, gradient in zip((hidden, last), (hidden_delta, last_delta), gradients, strict=True):
            sheet.differentiates(delta, Derivative, loss, layer.z)
            sheet.differentiates(gradient, Derivative, loss, layer.w)
        inner, outer = hidden.activation.title, last.activation.title
        net = "w⁽²⁾a⁽¹⁾ + b⁽²⁾"
        written = net if last.activation.is_identity else f"{outer}({net})"
        setting = (
            f"Here ŷ is the output and {sheet.state(y)} is the target. "
            "A raised number gives the layer of a weight w or a bias b. "
            f"The network has a⁽¹⁾ = {inner}(w⁽¹⁾x + b⁽¹⁾) and ŷ = {written}. "
            f"The loss is L = {LOSSES[self.loss]}."
        )
        for entry in gradients:
            sheet.want(entry, f"the component {entry.symbol} of the gradient ∇L")
        layers = tuple(map(_drawn, (hidden, last), (hidden_delta, last_delta), gradients))
        notes = (Cell(y.id, "y = "), Cell(loss.id, "L = "))
        figure = figures.Network((Cell(x.id, "x = "),), layers, sheet.symbols, notes)
        return sheet.finish(setting, "Find the gradient ∇L = (∂L/∂w⁽¹⁾, ∂L/∂w⁽²⁾).", gradients, figure)

    def _forward(self, sheet: Worksheet, number: int, received: Ref, name: str) -> _Layer:
        raised, activation = superscript(f"({number})"), Activation(self.activations[number - 1])
        w = give(sheet, f"w.{number}.1.1@0", f"w{raised}", self.weights[number - 1])
        b = give(sheet, f"b.{number}.1@0", f"b{raised}", self.biases[number - 1])
        is_linear = activation.name == "linear"
        z = a = sheet.step(
            f"z.{number}.1",
            name if is_linear else f"z{raised}",
            "The output of the network" if is_linear else f"The net input of layer {number}",
            "linear-output" if is_linear else "net-input",
            w * received + b,
            Mistake("bias-dropped", w * received, bias=b),
            stage="Forward pass",
            group=f"z.{number}",
        )
        if not is_linear:
            a = sheet.step(
                f"a.{number}.1",
                name,
                f"The output of the {activation.title} unit in layer {number}",
                activation.name,
                activation.of(z),
                *activation.mistakes(z),
                Mistake("bias-after-activation", activation.of(z - b) + b, bias=b),
                stage="Forward pass",
            )
            sheet.steps[a.id].slope = activation.slope
        return _Layer(number, activation, received, w, b, z, a)

    def _output_delta(self, sheet: Worksheet, output: losses.Output) -> Ref:
        cancels = self.loss in losses.CANCELS_WITH
        formula, mistakes = losses.cancelled_delta(output) if cancels else losses.gradient(self.loss, output)
        for mistake in mistakes:
            if mistake.id in _WORDED_WITH_HATS:
                mistake.case = "hat"
        idea = f"{'cancelled-delta' if cancels else 'output-delta-linear'} hat"
        meaning = "The error signal of layer 2"
        return sheet.step("delta.2.1", "δ⁽²⁾", meaning, idea, formula, *mistakes, stage="Backward pass")


def _hidden_delta(sheet: Worksheet, hidden: _Layer, last: _Layer, above: Ref) -> Ref:
    activation, z, back = hidden.activation, hidden.z, above * last.w
    slope = activation.slope(z, hidden.a)
    mistakes = [
        Mistake("layer-confused", above * hidden.w * slope, used=hidden.w.symbol),
        Mistake("weight-dropped", above * slope),
        Mistake("slope-dropped", back, function=activation.title),
        *(wrong.changed(back.__mul__) for wrong in activation.wrong_slopes(z, hidden.a)),
    ]
    if activation.name == "relu":
        mistakes.append(Mistake("dead-unit-passes", BySign(z, back, back * slope, back), z=z))
    meaning = "The error signal of layer 1, ∂L/∂z⁽¹⁾"
    return sheet.step("delta.1.1", "δ⁽¹⁾", meaning, "hidden-delta", back * slope, *mistakes, stage="Backward pass")


def _gradient(sheet: Worksheet, layer: _Layer, delta: Ref) -> Ref:
    ends: dict[str, Formula | str] = {"sender": layer.received.symbol, "receiver": layer.a.symbol}
    return sheet.step(
        f"dw.{layer.number}.1.1",
        f"∂L/∂{layer.w.symbol}",
        f"The entry of ∇L for the weight of layer {layer.number}",
        "weight-gradient",
        delta * layer.received,
        Mistake("input-dropped", delta, "", **ends),
        Mistake("wrong-end", delta * layer.a, "", **ends),
        Mistake("weight-for-input", delta * layer.w, "", **ends),
        stage="Gradient",
    )


def _drawn(layer: _Layer, delta: Ref, gradient: Ref) -> figures.Layer:
    slope = Cell(gradient.id, "∂w ")
    weights = (
        Cell(layer.w.id, f"({layer.w.symbol}=", f")·{layer.received.symbol}"),
        Cell(layer.b.id, f"{layer.b.symbol} = "),
    )
    values = tuple(Cell(ref.id, f"{ref.symbol} ") for ref in dict.fromkeys((layer.z, layer.a, delta)))
    wire = figures.Wire(Cell(layer.w.id, f"{layer.w.symbol} = "), slope)
    unit = figures.Unit(layer.a.symbol, layer.a.id, {0: wire}, weights, values, (slope, Cell()))
    return figures.Layer(f"layer {layer.number} · {layer.activation.title}", layer.activation.title, (unit,))


def drafts(rng: Random) -> Iterator[Draft]:
    hidden, no_calculator = rng.choice([("relu", False), ("relu", False), ("sigmoid", True), ("tanh", False)])
    loss = rng.choice(["half-squared", "half-squared", "squared", "binary-cross-entropy"])
    output, targets = ("sigmoid", (0, 1)) if loss in losses.CANCELS_WITH else ("linear", (1, 2, 3, 0.5, -1))
    pool = pencil.HALVES if no_calculator else pencil.pool_for(hidden, output)
    while True:
        x, (w1, w2), (b1, b2) = rng.choice(pool.inputs), rng.sample(pool.weights, 2), rng.sample(pool.biases, 2)
        first_bias = pencil.bias_for_a_zero([w1], [x]) if no_calculator else b1
        problem = Notation(x, (w1, w2), (first_bias, b2), (hidden, output), rng.choice(targets), loss)
        if x not in (w1, w2):
            yield Draft(problem, ["slope-dropped"] if hidden == "relu" else [], learns)


SKILL = Skill(
    "backprop.notation",
    drafts,
    teaches=("error-reversed", "layer-confused", "weight-dropped", "slope-dropped", "input-dropped", "wrong-end"),
)
