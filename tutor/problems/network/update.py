"""A batch's objective, its gradients ∂L/∂W = δaᵀ, and the step against them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tutor.engine.derivatives import Derivative
from tutor.engine.formula import Formula, Neg, Ref
from tutor.engine.symbols import as_new
from tutor.engine.worksheet import Mistake
from tutor.problems.layers import Parameters
from tutor.problems.network.setting import Pass, Setting, StageWriter
from tutor.problems.optimisers import Parameter, Place
from tutor.problems.updates import Worked, pool

_FEW_EDGES = 9  # in a layer; among more, some neighbour fits almost any slip


class _Position(NamedTuple):
    """Where a weight or a bias is in the network."""

    layer: int  # counts from 1
    unit: int  # counts from 0
    sender: int | None = None  # counts from 0; a bias has none

    def value_in(self, layers: Sequence[Parameters]) -> Ref:
        layer = layers[self.layer - 1]
        return layer.biases[self.unit] if self.sender is None else layer.weights[self.unit][self.sender]


def look_ahead(setting: Setting, layers: list[Parameters], time: int, scene: int) -> list[Parameters]:
    """Returns the layers that an update's passes go through. Only Nesterov's differ from the layers as they stand."""
    optimiser = setting.optimiser
    if not optimiser:
        return layers
    place = Place(time, f"Look-ahead {time}" if time > 1 else "Look-ahead", scene)

    def ahead(ref: Ref) -> Ref:
        return Ref(optimiser.look_ahead(_parameter(ref), place).id, ref.symbol)

    return _with_each(layers, ahead, biases_too=setting.train_bias)


def update(
    setting: Setting, batch: Sequence[Pass], standing: list[Parameters]
) -> tuple[list[Ref], list[Ref], list[Parameters]]:
    """Returns the gradients, the new values, and the `standing` layers after the update."""
    builder = _Builder(setting, batch)
    objective = builder.objective()
    gradients: dict[_Position, Ref] = {}
    for layer in reversed(batch[0].layers):
        for j, row in enumerate(layer.weights):
            for i in range(len(row)):
                gradients[_Position(layer.number, j, i)] = builder.weight_gradient(layer, j, i)
            if layer.biases and setting.train_bias:
                gradients[_Position(layer.number, j)] = builder.bias_gradient(layer, j)
    new: dict[str, Ref] = {}  # by the id of the old value
    for position, gradient in gradients.items():
        setting.sheet.differentiates(gradient, Derivative, objective, position.value_in(batch[0].layers))
        if setting.eta:
            old = position.value_in(standing)
            new[old.id] = builder.new_value(position, old, gradient)
    updated = _with_each(standing, lambda ref: Ref(new.get(ref.id, ref).id, ref.symbol))
    return list(gradients.values()), list(new.values()), updated


def batch_loss(setting: Setting, batch: Sequence[Pass]) -> Ref:
    """Adds the objective, with no gradients or update."""
    return _Builder(setting, batch).objective()


def _parameter(ref: Ref) -> Parameter:
    return Parameter(ref.id.partition("@")[0], ref)


def _with_each(
    layers: Sequence[Parameters], change: Callable[[Ref], Ref], *, biases_too: bool = True
) -> list[Parameters]:
    changed = []
    for layer in layers:
        weights = [list(map(change, row)) for row in layer.weights]
        biases = list(map(change, layer.biases)) if biases_too else layer.biases
        changed.append(layer._replace(weights=weights, biases=biases))
    return changed


def _opposite(formula: Formula) -> Formula:
    return formula.parts[0] if isinstance(formula, Neg) else Neg(formula)


class _Builder:
    def __init__(self, setting: Setting, batch: Sequence[Pass]) -> None:
        self.setting = setting
        self.batch = batch
        last = batch[-1]
        self.gradients = StageWriter(setting.sheet, setting.update_stage("Gradients", last), last.number, last.update)
        self.updates = self.gradients._replace(stage=setting.update_stage("Update", last))

    def objective(self) -> Ref:
        setting, layers = self.setting, self.batch[0].layers
        formula, mistakes = pool([sweep.loss for sweep in self.batch if sweep.loss], mean=setting.mean)
        if setting.penalty:
            weights = [weight for layer in layers for row in layer.weights for weight in row]
            biases = [bias for layer in layers for bias in layer.biases]
            formula, mistakes = setting.penalty.on_loss((formula, mistakes), weights, biases)
        symbol = formula.symbol if isinstance(formula, Ref) else "J"
        meaning = "The loss plus the penalty" if setting.l2 else "The loss of the batch"
        return self.gradients._replace(stage=setting.update_stage("Objective", self.batch[-1])).add(
            "objective", (), symbol, meaning, formula, "penalty" if setting.l2 else "batch-loss", mistakes
        )

    def weight_gradient(self, layer: Parameters, j: int, i: int) -> Ref:
        index, weight = layer.number - 1, layer.weights[j][i]
        deltas = self._deltas(layer, j)

        def times(values: Iterable[Formula]) -> list[Formula]:
            return [delta * value for delta, value in zip(deltas, values, strict=True)]

        sent = [sweep.received(layer)[i] for sweep in self.batch]
        ends = {"sender": layer.senders[i], "receiver": layer.units[j]}
        wrong_terms = [
            ("input-dropped", "", list[Formula](deltas)),
            ("wrong-end", "", times(sweep.a[index][j] for sweep in self.batch)),
            ("weight-for-input", "", times(weight for _ in self.batch)),
        ]
        if index and not self.batch[0].layers[index - 1].activation.is_identity:
            wrong_terms.append(("activation-skipped", "gradient", times(sweep.z[index - 1][i] for sweep in self.batch)))
        if self.setting.delta_sign < 0:
            wrong_terms.append(("error-reversed", "gradient", self._signed(times(sent))))
        formula, mistakes = self._pool(times(sent))
        mistakes += [Mistake(id, self._pool(terms)[0], case, **ends) for id, case, terms in wrong_terms]
        if len(self.batch) == 1 and len(layer.units) * len(layer.senders) <= _FEW_EDGES:
            mistakes += self._wrong_edges(layer, j, i)
        if decay := self.setting.penalty:
            formula, mistakes = decay.on_gradient((formula, mistakes), weight)
        meaning = f"The gradient for the weight from {layer.senders[i]} to {layer.units[j]}"
        if decay:
            idea = "decayed-gradient"
        elif len(deltas) > 1:
            idea = "batch-gradient"
        else:
            idea = "weight-gradient"
        idea += self._sign_note
        return self.gradients.add(
            "dw",
            (layer.number, j + 1, i + 1),
            self._gradient_symbol(weight),
            meaning,
            formula,
            idea,
            mistakes,
            minor=True,
        )

    def _wrong_edges(self, layer: Parameters, j: int, i: int) -> list[Mistake]:
        """Returns the gradients of the edges that share one end with this one."""
        sweep = self.batch[0]
        return [
            Mistake(
                "wrong-edge", self._pool([delta * value])[0], sender=layer.senders[tail], receiver=layer.units[head]
            )
            for head, delta in enumerate(sweep.delta[layer.number - 1])
            for tail, value in enumerate(sweep.received(layer))
            if (head == j) != (tail == i)
        ]

    def bias_gradient(self, layer: Parameters, j: int) -> Ref:
        bias = layer.biases[j]
        formula, mistakes = self._pool(self._deltas(layer, j))
        if layer.has_thresholds:  # z = net − θ, so the sign changes
            as_a_bias = Mistake("threshold-as-bias", formula, "gradient")
            formula, mistakes = _opposite(formula), [as_a_bias, *(each.changed(_opposite) for each in mistakes)]
        if self.setting.penalty:
            formula, mistakes = self.setting.penalty.off_bias((formula, mistakes), bias)
        meaning = f"The gradient for the {layer.bias_noun} of {layer.units[j]}"
        name, idea = f"d{layer.bias_name}", f"{layer.bias_noun}-gradient{self._sign_note}"
        return self.gradients.add(
            name, (layer.number, j + 1), self._gradient_symbol(bias), meaning, formula, idea, mistakes, minor=True
        )

    def new_value(self, position: _Position, old: Ref, gradient: Ref) -> Ref:
        optimiser = self.setting.optimiser
        assert optimiser
        place = Place(self.updates.time, self.updates.stage, self.updates.scene)
        formula, mistakes, idea = optimiser.update(_parameter(old), gradient, place)
        layer = self.batch[0].layers[position.layer - 1]
        unit = layer.units[position.unit]
        indices = [layer.number, position.unit + 1]
        if position.sender is None:
            name, what = layer.bias_name, f"The {layer.bias_noun} of {unit}"
            if layer.has_thresholds:  # the same arithmetic as an ascent, under the name that explains it here
                mistakes = [Mistake("threshold-as-bias", m.formula) for m in mistakes if m.id == "ascent"] + mistakes
        else:
            name, what = "w", f"The weight from {layer.senders[position.sender]} to {unit}"
            indices.append(position.sender + 1)
        if not optimiser.has_state:
            idea = f"new-{name}"
        meaning = f"{what}, after the update"
        return self.updates.add(name, indices, as_new(old.symbol), meaning, formula, idea, mistakes, replaces=old.id)

    def _gradient_symbol(self, parameter: Ref) -> str:
        return f"∂{self.setting.objective_symbol}/∂{parameter.symbol}"

    def _deltas(self, layer: Parameters, j: int) -> list[Ref]:
        return [sweep.delta[layer.number - 1][j] for sweep in self.batch]

    def _signed(self, terms: Sequence[Formula]) -> list[Formula]:
        return [Neg(term) if self.setting.delta_sign < 0 else term for term in terms]

    def _pool(self, terms: Sequence[Formula]) -> Worked:
        return pool(self._signed(terms), mean=self.setting.mean)

    @property
    def _sign_note(self) -> str:
        return " negated" if self.setting.delta_sign < 0 else ""
