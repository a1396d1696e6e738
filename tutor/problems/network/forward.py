"""The forward pass: z = Wa + b, then a = f(z)."""

from collections.abc import Sequence
from functools import partial

from tutor.engine.derivatives import Slope
from tutor.engine.formula import Formula, Ref, total
from tutor.engine.worksheet import Mistake
from tutor.problems.activations import softmax
from tutor.problems.derivatives import softmax_slope
from tutor.problems.layers import Parameters, with_missing_edges
from tutor.problems.network.setting import Part, Pass, Setting


def forward(setting: Setting, sweep: Pass, stale: Sequence[Parameters] | None) -> None:
    """`stale` holds the layers as they were before the last update."""
    part = Part(setting.sheet, setting.pass_stage("Forward pass", sweep), sweep.number, sweep.number)
    for layer in sweep.layers:
        builder = _LayerBuilder(setting, part, sweep, layer, stale[layer.number - 1] if stale else None)
        units = range(len(layer.units))
        if layer.activation.name == "softmax":  # each output needs every z
            z = [builder.net_input(j) for j in units]
            a = builder.probabilities(z)
        else:
            z, a = [], []
            for j in units:
                z.append(builder.net_input(j))
                a.append(builder.output(j, z[j]))
        _note_slopes(setting, layer, z, a)
        sweep.z.append(z)
        sweep.a.append(a)


def _note_slopes(setting: Setting, layer: Parameters, z: Sequence[Ref], a: Sequence[Ref]) -> None:
    slope: Slope = layer.activation.slope
    if layer.activation.name == "softmax":
        slope = partial(softmax_slope, {logit.id: output for logit, output in zip(z, a, strict=True)})
    for output in a:
        setting.sheet.steps[output.id].slope = slope


class _LayerBuilder:
    def __init__(self, setting: Setting, part: Part, sweep: Pass, layer: Parameters, stale: Parameters | None) -> None:
        self.setting, self.part, self.sweep, self.layer, self.stale = setting, part, sweep, layer, stale
        self.received = sweep.received(layer)
        self.names = [unit + setting.tag(sweep.sample.number) for unit in layer.units]
        self.filled = None if setting.loss else with_missing_edges(setting.sheet, layer)
        self.elsewhere = list({other.activation.name: other.activation for other in sweep.layers[-8:]}.values())

    def net_input(self, j: int) -> Ref:
        layer = self.layer
        received = self.received
        name = self.names[j]
        bias = layer.biases[j : j + 1]
        # Without training, a weight of 0 is an edge that isn't there.
        edges = [
            i for i, weight in enumerate(layer.weights[j]) if self.setting.loss or self.part.sheet.exact[weight.id]
        ]

        def weighted(weights: Sequence[Formula], values: Sequence[Formula] = received) -> list[Formula]:
            return [weight * value for weight, value in zip(weights, values, strict=True)]

        terms = [layer.weights[j][i] * received[i] for i in edges]
        mistakes = []
        if bias:
            mistakes.append(Mistake("bias-dropped", total(terms), bias=bias[0]))
        if layer.square:
            mistakes.append(Mistake("weights-transposed", total(weighted([row[j] for row in layer.weights]) + bias)))
        if self.filled and len(edges) < len(received):
            mistakes.append(Mistake("missing-edge-used", total(weighted(self.filled[j]) + bias)))
        if layer.number > 1 and self.sweep.layers[layer.number - 2].activation.name != "linear":
            raw = weighted(layer.weights[j], self.sweep.z[layer.number - 2])
            mistakes.append(Mistake("activation-skipped", total(raw + bias), "received"))
        if self.stale:
            old = weighted(self.stale.weights[j]) + self.stale.biases[j : j + 1]
            mistakes.append(Mistake("stale-weights", total(old)))
            if bias and self.setting.train_bias:
                mistakes.append(Mistake("stale-weights", total([*terms, self.stale.biases[j]]), "bias"))
        if layer.activation.name == "linear":  # z is the output, so it goes by the output's name
            symbol = name
            meaning = self._output_meaning(j)
            idea = "linear-output"
        else:
            symbol = f"z({name})"
            meaning = f"The net input of {layer.units[j]}{self.setting.for_sample(self.sweep)}"
            idea = "net-input"
        idea = ("row-by-row" if self.setting.matrices else idea) + ("" if bias else "-no-bias")
        meaning += ", with the new weights" if self.stale else ""
        return self.part.add("z", (layer.number, j + 1), symbol, meaning, total(terms + bias), idea, mistakes)

    def output(self, j: int, z: Ref) -> Ref:
        activation = self.layer.activation
        mistakes = activation.mistakes(z, self.elsewhere)
        if self.layer.biases and activation.name != "linear":
            bias = self.layer.biases[j]
            mistakes.append(Mistake("bias-after-activation", activation.of(z - bias) + bias, bias=bias))
        return self._add_output(j, activation.of(z), mistakes)

    def probabilities(self, z: Sequence[Ref]) -> list[Ref]:
        raw_sum = total(z)
        return [
            self._add_output(
                j, formula, [Mistake("not-exponentiated", z[j] / raw_sum), *self.layer.activation.mistakes(z[j])]
            )
            for j, formula in enumerate(softmax(z))
        ]

    def _add_output(self, j: int, formula: Formula, mistakes: list[Mistake]) -> Ref:
        indices, idea = (self.layer.number, j + 1), self.layer.activation.name
        return self.part.add("a", indices, self.names[j], self._output_meaning(j), formula, idea, mistakes)

    def _output_meaning(self, j: int) -> str:
        unit = f"{self.layer.activation.title} unit {self.layer.units[j]}"
        return f"The output of the {unit}{self.setting.for_sample(self.sweep)}"
