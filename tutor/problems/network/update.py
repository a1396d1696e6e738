"""A batch's objective, its gradients ∂L/∂W = δaᵀ, and the step against them."""

from collections.abc import Iterable, Sequence

from tutor.engine.formula import HALF, Formula, Neg, Ref, total
from tutor.engine.worksheet import Mistake
from tutor.problems.layers import Parameters
from tutor.problems.network.setting import Part, Pass, Setting


def update(setting: Setting, batch: Sequence[Pass]) -> tuple[list[Ref], list[Ref], list[Parameters]]:
    """Returns the gradients, the new values, and the layers after the update."""
    builder, layers = _Builder(setting, batch), batch[0].layers
    builder.objective()
    gradients: list[tuple[Ref, Ref, str, tuple[int, ...]]] = []
    for layer in reversed(layers):
        for j, row in enumerate(layer.weights):
            for i, weight in enumerate(row):
                gradients.append(
                    (weight, builder.weight_gradient(layer, j, i), "w", (layer.number, j + 1, i + 1))
                )
            if layer.biases and setting.train_bias:
                gradients.append(
                    (layer.biases[j], builder.bias_gradient(layer, j), "b", (layer.number, j + 1))
                )
    new = {entry[0].id: builder.new_value(*entry) for entry in gradients if setting.eta}

    def current(refs: Iterable[Ref]) -> list[Ref]:
        return [Ref(new.get(ref.id, ref).id, ref.symbol) for ref in refs]

    updated = [
        layer._replace(weights=list(map(current, layer.weights)), biases=current(layer.biases))
        for layer in layers
    ]
    return [entry[1] for entry in gradients], list(new.values()), updated


class _Builder:
    def __init__(self, setting: Setting, batch: Sequence[Pass]) -> None:
        self.setting, self.batch, last = setting, batch, batch[-1]
        self.gradients = Part(
            setting.sheet, setting.update_stage("Gradients", last), last.number, last.update
        )
        self.updates = self.gradients._replace(stage=setting.update_stage("Update", last))

    def objective(self) -> None:
        setting, layers = self.setting, self.batch[0].layers
        sample_losses = [sweep.loss for sweep in self.batch if sweep.loss]
        penalties: tuple[Formula, Formula, Formula] | None = None
        if setting.l2:
            squares = [weight**2 for layer in layers for row in layer.weights for weight in row]
            scale, other = (HALF * setting.l2, setting.l2)[:: 1 if setting.l2_half else -1]
            with_biases = squares + [bias**2 for layer in layers for bias in layer.biases]
            penalties = scale * total(squares), other * total(squares), scale * total(with_biases)
        formula, mistakes = self._pooled(sample_losses, [], penalties[0] if penalties else None)
        if penalties:
            data = self._pool(sample_losses)
            mistakes.append(Mistake("half-confused", data + penalties[1], self._half_case))
            mistakes.append(Mistake("decay-dropped", data))
            if any(layer.biases for layer in layers):
                mistakes.append(Mistake("bias-decayed", data + penalties[2]))
        symbol = formula.symbol if isinstance(formula, Ref) else "J"
        meaning = "Loss plus the penalty" if setting.l2 else "Loss of the batch"
        self.gradients.add(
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
        if index and self.batch[0].layers[index - 1].activation.name != "linear":
            wrong_terms.append(
                ("activation-skipped", "gradient", times(sweep.z[index - 1][i] for sweep in self.batch))
            )
        if self.setting.delta_sign < 0:
            wrong_terms.append(("error-reversed", "gradient", self._signed(times(sent))))
        decay, other = self._decays(weight)
        wrong = [Mistake(id, self._signed_pool(terms), case, **ends) for id, case, terms in wrong_terms]
        formula, mistakes = self._pooled(self._signed(times(sent)), wrong, decay)
        if other:
            data = self._signed_pool(times(sent))
            mistakes += [
                Mistake("decay-dropped", data),
                Mistake("half-confused", data + other, self._half_case),
            ]
        meaning = f"Gradient for the weight from {layer.senders[i]} to {layer.units[j]}"
        idea = "decayed-gradient" if decay else "batch-gradient" if len(deltas) > 1 else "weight-gradient"
        idea += self._sign_note
        return self.gradients.add(
            "dw", (layer.number, j + 1, i + 1), self._of(weight), meaning, formula, idea, mistakes
        )

    def bias_gradient(self, layer: Parameters, j: int) -> Ref:
        bias = layer.biases[j]
        formula, mistakes = self._pooled(self._signed(self._deltas(layer, j)), [], None)
        if decay := self._decays(bias)[0]:
            mistakes.append(Mistake("bias-decayed", formula + decay))
        meaning = f"Gradient for the bias of {layer.units[j]}"
        return self.gradients.add(
            "db",
            (layer.number, j + 1),
            self._of(bias),
            meaning,
            formula,
            "bias-gradient" + self._sign_note,
            mistakes,
        )

    def new_value(self, old: Ref, gradient: Ref, name: str, indices: tuple[int, ...]) -> Ref:
        eta, layer = self.setting.eta, self.batch[0].layers[indices[0] - 1]
        assert eta
        mistakes = [Mistake("ascent", old + eta * gradient), Mistake("eta-dropped", old - gradient, eta=eta)]
        unit = layer.units[indices[1] - 1]
        what = f"Bias of {unit}" if name == "b" else f"Weight from {layer.senders[indices[2] - 1]} to {unit}"
        formula, meaning = old - eta * gradient, f"{what}, after the update"
        return self.updates.add(
            name, indices, f"new {old.symbol}", meaning, formula, f"new-{name}", mistakes, old.id
        )

    def _of(self, parameter: Ref) -> str:
        return f"∂{self.setting.objective_symbol}/∂{parameter.symbol}"

    def _deltas(self, layer: Parameters, j: int) -> list[Ref]:
        return [sweep.delta[layer.number - 1][j] for sweep in self.batch]

    def _signed(self, terms: Sequence[Formula]) -> list[Formula]:
        return [Neg(term) if self.setting.delta_sign < 0 else term for term in terms]

    def _signed_pool(self, terms: Sequence[Formula]) -> Formula:
        return self._pool(self._signed(terms))

    def _pool(self, terms: Sequence[Formula], *, other_way: bool = False) -> Formula:
        return (
            total(terms) / len(terms) if len(terms) > 1 and self.setting.mean != other_way else total(terms)
        )

    def _pooled(
        self, terms: Sequence[Formula], mistakes: list[Mistake], extra: Formula | None
    ) -> tuple[Formula, list[Mistake]]:
        """The samples' terms summed or averaged; `extra` is then added, to the mistakes too."""
        formula = self._pool(terms)
        if len(terms) > 1:
            case = "" if self.setting.mean else "averaged"
            mistakes.append(
                Mistake("sum-for-mean", self._pool(terms, other_way=True), case, count=str(len(terms)))
            )
        if extra:
            formula += extra
            for mistake in mistakes:
                mistake.formula += extra
        return formula, mistakes

    def _decays(self, parameter: Ref) -> tuple[Formula | None, Formula | None]:
        """The penalty's gradient under this problem's convention, and under the other."""
        if not self.setting.l2:
            return None, None
        single, double = self.setting.l2 * parameter, 2 * self.setting.l2 * parameter
        return (single, double) if self.setting.l2_half else (double, single)

    @property
    def _sign_note(self) -> str:
        return " negated" if self.setting.delta_sign < 0 else ""

    @property
    def _half_case(self) -> str:
        return "penalty-missing" if self.setting.l2_half else "penalty"
