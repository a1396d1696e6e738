"""The loss, then the error signals δ = ∂L/∂z from the output back: δ = (Wᵀδ′) ⊙ f′."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

from tutor.engine.derivatives import Derivative, Link
from tutor.engine.formula import BySign, Const, Formula, Neg, Ref, dot, total
from tutor.engine.symbols import as_new
from tutor.engine.worksheet import Mistake
from tutor.problems import derivatives, losses
from tutor.problems.activations import sigmoid
from tutor.problems.givens import step_id
from tutor.problems.layers import Parameters
from tutor.problems.network.setting import Pass, Setting, StageWriter


class Upstream(NamedTuple):
    """The gradient ∂L/∂a that arrives at one unit, with the mistakes made in it."""

    formula: Formula
    mistakes: list[Mistake]


def add_loss(setting: Setting, sweep: Pass) -> None:
    """Adds the loss, with no backward pass."""
    _Builder(setting, sweep).loss()


def backward(setting: Setting, sweep: Pass) -> None:
    builder = _Builder(setting, sweep)
    builder.loss()
    deltas = builder.output_deltas()
    sweep.delta.insert(0, deltas)
    for layer in reversed(sweep.layers[:-1]):
        deltas = builder.deltas(layer, builder.sent_back_from(sweep.layers[layer.number], deltas), "hidden-delta")
        sweep.delta.insert(0, deltas)
    assert sweep.loss
    for delta, z in zip(chain(*sweep.delta), chain(*sweep.z), strict=True):
        setting.sheet.differentiates(delta, Derivative, sweep.loss, z, negated=setting.delta_sign < 0)
    if setting.input_gradient:
        sweep.dx = builder.input_gradients()


class _Builder:
    def __init__(self, setting: Setting, sweep: Pass) -> None:
        assert setting.loss
        self.setting = setting
        self.sweep = sweep
        self.loss_name = setting.loss
        self.last = sweep.layers[-1]
        self.writer = StageWriter(setting.sheet, setting.pass_stage("Backward pass", sweep), sweep.number, sweep.number)
        self.tag = setting.tag(sweep.sample.number)
        self.outputs = [
            losses.Output(y, t, setting.sheet.exact[t.id], self._exact_complement(j))
            for j, (y, t) in enumerate(zip(sweep.a[-1], sweep.sample.t, strict=False))
        ]

    def _exact_complement(self, j: int) -> Formula | None:
        if self.loss_name != "binary-cross-entropy":
            return None
        if self.last.activation.name == "sigmoid":
            return sigmoid(-self.sweep.z[-1][j])
        return total(y for other, y in enumerate(self.sweep.a[-1]) if other != j)

    def loss(self) -> None:
        formula, mistakes = losses.loss(self.loss_name, self.outputs) if self.outputs else (self.sweep.a[-1][0], [])
        meaning = f"The loss{self.setting.for_sample(self.sweep)}"
        meaning += self.sweep.with_which_weights
        writer = self.writer._replace(stage=self.setting.pass_stage("Forward pass", self.sweep))
        is_new = self.setting.samples == 1 and self.sweep.update > 1 and self.outputs and not self.sweep.looks_ahead
        symbol = self.setting.loss_symbol + self.tag
        symbol = as_new(symbol) if is_new else symbol
        self.sweep.loss = writer.add("loss", (), symbol, meaning, formula, losses.idea_for(self.loss_name), mistakes)

    def output_deltas(self) -> list[Ref]:
        last, function = self.last, self.last.activation.name
        assert self.sweep.loss
        gradients = losses.gradients(self.loss_name, self.outputs, self.sweep.loss)
        upstreams = [Upstream(*worked) for worked in gradients] or [Upstream(Const(1), [])]
        if self.setting.factors and self.outputs and function not in ("linear", "softmax"):
            return [self._delta_by_factors(j, upstream) for j, upstream in enumerate(upstreams)]
        if losses.CANCELS_WITH.get(self.loss_name) == function:
            return [
                self._add(last, j, *_times_the_gain(last, *losses.cancelled_delta(output)), "cancelled-delta")
                for j, output in enumerate(self.outputs)
            ]
        return self.deltas(last, upstreams, "output-delta" if self.outputs else "own-delta")

    def input_gradients(self) -> list[Ref]:
        assert self.sweep.loss
        setting = self.setting
        found = []
        # Trained weights came from this same input, but the gradient holds them still.
        parameters = (ref for layer in self.sweep.layers for ref in layer.weights_and_biases)
        held = [Link(ref, Const(setting.sheet.exact[ref.id])) for ref in parameters if ref.id in setting.sheet.steps]
        upstreams = self.sent_back_from(self.sweep.layers[0], self.sweep.delta[0])
        for i, (x, (formula, mistakes)) in enumerate(zip(self.sweep.sample.x, upstreams, strict=True), 1):
            idea, of = "input-gradient", setting.loss_symbol
            if setting.delta_sign < 0:
                mistakes = [Mistake("error-reversed", formula, "gradient"), *_changed(mistakes, Neg)]
                formula, idea = Neg(formula), f"{idea} negated"
            meaning = f"How the {'loss' if self.outputs else 'output'} changes with the input {x.symbol}"
            found.append(self.writer.add("dx", (i,), f"∂{of}/∂{x.symbol}", meaning, formula, idea, mistakes))
            setting.sheet.steps[found[-1].id].group = step_id("dx", time=self.sweep.number)
            setting.sheet.differentiates(found[-1], Derivative, self.sweep.loss, x, links=held)
        return found

    def sent_back_from(self, above: Parameters, deltas: Sequence[Ref]) -> list[Upstream]:
        """Returns the gradient of each value that is sent to a layer, found from that layer's deltas."""

        def through(weights: Sequence[Formula]) -> Formula:
            return dot(deltas, weights)

        upstreams = []
        for j in range(len(above.senders)):
            weights = [row[j] for row in above.weights]
            mistakes = []
            if self.setting.eta:
                ids = (step_id("w", above.number, k + 1, j + 1, time=self.sweep.update) for k in range(len(deltas)))
                new = [Ref(id, as_new(weight.symbol)) for id, weight in zip(ids, weights, strict=True)]
                case = "several" if len(new) > 1 else ""
                mistakes.append(Mistake("new-weight-used", through(new), case, new=new[0], old=weights[0]))
            mistakes.append(Mistake("weight-dropped", total(deltas)))
            if len(deltas) > 1:
                mistakes += [
                    Mistake("path-missed", delta * weight) for delta, weight in zip(deltas, weights, strict=True)
                ]
            if above.square:
                case = "column-backward" if above.by_column else "backward"
                mistakes.append(Mistake("weights-transposed", through(above.weights[j]), case))
            upstreams.append(Upstream(through(weights), mistakes))
        return upstreams

    def deltas(self, layer: Parameters, upstreams: Sequence[Upstream], idea: str) -> list[Ref]:
        if layer.activation.name == "softmax":
            return self._softmax_deltas(layer, upstreams)
        if layer.activation.is_identity:
            idea += "-linear"
        return [
            self._add(layer, j, *self._through_slope(layer, j, upstream), idea) for j, upstream in enumerate(upstreams)
        ]

    def _through_slope(self, layer: Parameters, j: int, upstream: Upstream) -> tuple[Formula, list[Mistake]]:
        activation = layer.activation
        z = self.sweep.z[layer.number - 1][j]
        a = self.sweep.a[layer.number - 1][j]
        if activation.name == "linear":
            return _times_the_gain(layer, *upstream)
        slope = activation.slope(z, a)

        def times(left: Formula, right: Formula) -> Formula:
            return right if isinstance(left, Const) and left.value == 1 else left * right

        mistakes = _changed(upstream.mistakes, lambda wrong: wrong * slope)
        if activation.name == "relu":
            passed = BySign(z, upstream.formula, upstream.formula * slope, upstream.formula)
            mistakes.append(Mistake("dead-unit-passes", passed, z=z))
        mistakes += _changed(activation.wrong_slopes(z, a), lambda wrong: times(upstream.formula, wrong))
        mistakes.append(Mistake("slope-dropped", upstream.formula, function=activation.title))
        # A loss without its ½ gives the same δ, but the slope is the likelier place to lose one.
        mistakes.sort(key=lambda mistake: mistake.id != "bipolar-half-dropped")
        return times(upstream.formula, slope), mistakes

    def _softmax_deltas(self, layer: Parameters, upstreams: Sequence[Upstream]) -> list[Ref]:
        a = self.sweep.a[layer.number - 1]

        def jacobian(formulas: Sequence[Formula]) -> list[Formula]:
            average = dot(formulas, a)
            return [p * (formula - average) for formula, p in zip(formulas, a, strict=True)]

        # Every unit's upstream has the same mistakes in the same order, and each δ needs them all.
        shared = [
            jacobian([each.formula for each in alike]) for alike in zip(*(b.mistakes for b in upstreams), strict=True)
        ]
        deltas = []
        for j, formula in enumerate(jacobian([upstream.formula for upstream in upstreams])):
            upstream = upstreams[j]
            mistakes = [
                Mistake(m.id, wrong[j], m.case, **m.facts) for m, wrong in zip(upstream.mistakes, shared, strict=True)
            ]
            mistakes.append(Mistake("slope-dropped", upstream.formula, function="softmax"))
            mistakes.append(Mistake("path-missed", upstream.formula * (a[j] * (1 - a[j])), "softmax"))
            deltas.append(self._add(layer, j, *_times_the_gain(layer, formula, mistakes), "softmax-delta"))
        return deltas

    def _delta_by_factors(self, j: int, upstream: Upstream) -> Ref:
        cancels = self.loss_name in losses.CANCELS_WITH
        if cancels:
            upstream = Upstream(*losses.gradient_alone(self.loss_name, self.outputs[j]))
        last = self.last
        z = self.sweep.z[-1][j]
        y = self.sweep.a[-1][j]
        t = self.sweep.sample.t[j]
        slope, indices = last.activation.slope(z, y), (last.number, j + 1)
        meaning = f"How the loss changes with {y.symbol}"
        idea = f"gradient-{self.loss_name}"
        outer = self.writer.add(
            "da", indices, f"∂L/∂{y.symbol}", meaning, upstream.formula, idea, upstream.mistakes, minor=True
        )
        meaning = f"How {y.symbol} changes with its net input z"
        idea = f"slope-{last.activation.name}" + (" gain-slope" if last.activation.gain else "")
        inner = self.writer.add(
            "slope", indices, f"∂{y.symbol}/∂z", meaning, slope, idea, last.activation.wrong_slopes(z, y), minor=True
        )
        assert self.sweep.loss
        self.writer.sheet.differentiates(outer, derivatives.of_a_loss, self.loss_name, self.sweep.loss, y)
        self.writer.sheet.differentiates(inner, Derivative, y, z)
        mistakes = [Mistake("slope-dropped", outer, function=last.activation.title)]
        if cancels:
            mistakes += [Mistake("slope-with-cross-entropy", (y - t) * inner), Mistake("error-reversed", t - y)]
        return self._add(last, j, outer * inner, mistakes, "factored-delta")

    def _add(self, layer: Parameters, j: int, formula: Formula, mistakes: list[Mistake], idea: str) -> Ref:
        name, negated = layer.units[j] + self.tag, self.setting.delta_sign < 0
        if layer.activation.gain and idea != "factored-delta":  # there, the gain is in the slope's own step
            idea += " gain-slope"
        if negated and layer is self.last:  # hidden deltas inherit the sign
            formula = Neg(formula)
            mistakes = _changed(mistakes, Neg)
            idea = f"{idea} negated"
            for mistake in mistakes:
                if mistake.id == "error-reversed":
                    mistake.case = "negated"
        what = f"The error signal of {name}" if self.outputs else f"How the output changes with z({name})"
        meaning = f"{what}, {'−' if negated else ''}∂{self.setting.loss_symbol}/∂z"
        return self.writer.add("delta", (layer.number, j + 1), f"δ({name})", meaning, formula, idea, mistakes)


def _times_the_gain(layer: Parameters, formula: Formula, mistakes: list[Mistake]) -> Upstream:
    """Returns a δ that was found as if the layer had no gain, times any gain that it has."""
    if not (gain := layer.activation.gain):
        return Upstream(formula, mistakes)
    dropped = Mistake("gain-dropped", formula, "slope", gain=gain)
    return Upstream(gain * formula, [dropped, *_changed(mistakes, layer.activation.gained)])


def _changed(mistakes: Sequence[Mistake], change: Callable[[Formula], Formula]) -> list[Mistake]:
    return [mistake.changed(change) for mistake in mistakes]
