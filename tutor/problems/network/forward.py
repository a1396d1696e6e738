"""The forward pass: z = Wa + b, then a = f(z)."""

from collections.abc import Sequence
from functools import partial

from tutor.engine.derivatives import Slope
from tutor.engine.formula import Formula, Ref, total
from tutor.engine.worksheet import Mistake
from tutor.problems.activations import softmax
from tutor.problems.derivatives import softmax_slope
from tutor.problems.layers import Parameters, with_missing_edges
from tutor.problems.network.setting import Pass, Setting, StageWriter
from tutor.problems.thresholds import minus_threshold


def forward(setting: Setting, sweep: Pass, stale: Sequence[Parameters] | None) -> None:
    """Adds a pass's net inputs and outputs. `stale` holds the layers as they were before the last update."""
    writer = StageWriter(setting.sheet, setting.pass_stage("Forward pass", sweep), sweep.number, sweep.number)
    for layer in sweep.layers:
        builder = _LayerBuilder(setting, writer, sweep, layer, stale[layer.number - 1] if stale else None)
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
        slope = partial(_softmax_slope, layer, {logit.id: output for logit, output in zip(z, a, strict=True)})
    for output in a:
        setting.sheet.steps[output.id].slope = slope


def _softmax_slope(layer: Parameters, outputs: dict[str, Ref], z: Ref, p: Ref) -> Formula:
    return layer.activation.gained(softmax_slope(outputs, z, p))


class _LayerBuilder:
    def __init__(
        self, setting: Setting, writer: StageWriter, sweep: Pass, layer: Parameters, stale: Parameters | None
    ) -> None:
        self.setting, self.writer, self.sweep, self.layer, self.stale = setting, writer, sweep, layer, stale
        self.received = sweep.received(layer)
        self.names = [unit + setting.tag(sweep.sample.number) for unit in layer.units]
        self.fully_connected = None if setting.loss else with_missing_edges(setting.sheet, layer)
        by_name = {other.activation.name: other.activation.without_gain for other in sweep.layers[-8:]}
        self.other_activations = list(by_name.values())

    def net_input(self, j: int) -> Ref:
        layer, indices = self.layer, (self.layer.number, j + 1)
        unit = layer.units[j] + self.setting.for_sample(self.sweep)
        when = self.sweep.with_which_weights
        if layer.activation.is_identity:  # z is the output, so it goes by the output's name
            symbol, meaning, idea = self.names[j], self._output_meaning(j), "linear-output"
        else:
            symbol, meaning, idea = f"z({self.names[j]})", f"The net input of {unit}", "net-input"
        formula, mistakes = self._weighted_sum(j)
        if layer.has_thresholds:
            about = f"The weighted sum that comes into {unit}{when}"
            mistakes.append(Mistake("threshold-too-early", formula - layer.biases[j]))
            net = self.writer.add(
                "net", indices, f"net({self.names[j]})", about, formula, "net-input-no-bias", mistakes, minor=True
            )
            formula, mistakes = minus_threshold(net, layer.biases[j])
            if self.stale and self.setting.train_bias:
                mistakes.append(Mistake("stale-weights", net - self.stale.biases[j], "threshold"))
            idea = "minus-threshold"
        else:
            if self.setting.matrices and not layer.by_column:
                idea = "row-by-row"
            if not layer.biases:
                idea += "-no-bias"
        return self.writer.add(
            "z", indices, symbol, meaning + when, formula, idea, mistakes, minor=not layer.activation.is_identity
        )

    def _weighted_sum(self, j: int) -> tuple[Formula, list[Mistake]]:
        """Returns unit j's weighted sum. It includes any bias, but not a threshold."""
        layer = self.layer
        received = self.received
        bias = [] if layer.has_thresholds else layer.biases[j : j + 1]
        # Without training, a weight of 0 is an edge that isn't there.
        edges = [
            i for i, weight in enumerate(layer.weights[j]) if self.setting.loss or self.writer.sheet.exact[weight.id]
        ]

        def weighted(weights: Sequence[Formula], values: Sequence[Formula] = received) -> list[Formula]:
            return [weight * value for weight, value in zip(weights, values, strict=True)]

        terms = [layer.weights[j][i] * received[i] for i in edges]
        mistakes = []
        if bias:
            mistakes.append(Mistake("bias-dropped", total(terms), bias=bias[0]))
        if layer.square:
            crossed = total(weighted([row[j] for row in layer.weights]) + bias)
            mistakes.append(Mistake("weights-transposed", crossed, "column" if layer.by_column else ""))
        if self.fully_connected and len(edges) < len(received):
            mistakes.append(Mistake("missing-edge-used", total(weighted(self.fully_connected[j]) + bias)))
        if layer.number > 1 and not self.sweep.layers[layer.number - 2].activation.is_identity:
            raw = weighted(layer.weights[j], self.sweep.z[layer.number - 2])
            mistakes.append(Mistake("activation-skipped", total(raw + bias), "received"))
        if self.stale:
            old = weighted(self.stale.weights[j]) + (self.stale.biases[j : j + 1] if bias else [])
            mistakes.append(Mistake("stale-weights", total(old)))
            if bias and self.setting.train_bias:
                mistakes.append(Mistake("stale-weights", total([*terms, self.stale.biases[j]]), "bias"))
        return total(terms + bias), mistakes

    def output(self, j: int, z: Ref) -> Ref:
        activation = self.layer.activation
        mistakes = activation.mistakes(z, self.other_activations)
        if self.layer.biases and not (activation.is_identity or self.layer.has_thresholds):
            bias = self.layer.biases[j]
            mistakes.append(Mistake("bias-after-activation", activation.of(z - bias) + bias, bias=bias))
        return self._add_output(j, activation.of(z), mistakes)

    def probabilities(self, z: Sequence[Ref]) -> list[Ref]:
        activation = self.layer.activation
        raw_sum = total(z)
        outputs = []
        without_gain = softmax(z) if activation.gain else []
        for j, formula in enumerate(softmax(list(map(activation.gained, z)))):
            mistakes = [Mistake("not-exponentiated", z[j] / raw_sum), *activation.mistakes(z[j])]
            if activation.gain:
                mistakes.append(Mistake("gain-dropped", without_gain[j], gain=activation.gain))
            outputs.append(self._add_output(j, formula, mistakes))
        return outputs

    def _add_output(self, j: int, formula: Formula, mistakes: list[Mistake]) -> Ref:
        indices, idea = (self.layer.number, j + 1), self.layer.activation.name
        if self.layer.activation.gain:
            idea = "linear-gain" if idea == "linear" else f"{idea} gain"
        return self.writer.add("a", indices, self.names[j], self._output_meaning(j), formula, idea, mistakes)

    def _output_meaning(self, j: int) -> str:
        unit = f"{self.layer.activation.title} unit {self.layer.units[j]}"
        return f"The output of the {unit}{self.setting.for_sample(self.sweep)}"
