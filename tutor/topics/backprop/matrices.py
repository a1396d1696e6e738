"""One layer of backpropagation in matrices: δ = (Wᵀδ) ⊙ f′(z), and then the outer product δaᵀ."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from tutor.engine.derivatives import Derivative, Link
from tutor.engine.figures import Matrices, Matrix
from tutor.engine.formula import BySign, Const, Ref, dot, total
from tutor.engine.numbers import subscript, superscript
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.activations import Activation
from tutor.problems.derivatives import net_input_for, unasked
from tutor.problems.givens import Givens, Num, give
from tutor.topics import pencil
from tutor.topics.skill import Draft, Skill

_DELTAS = (1, 2, 0.5, -1, -2, -0.5)
# A ReLU's slope is read from its z, and a smooth unit's from its output.
_KNOWN = {"relu": (2, 3, 1.5, -1, -2), "sigmoid": (0.5, 0.2, 0.6, 0.8, 0.9), "tanh": (0.5, 0.8, -0.5, -0.6)}


class Backward(Givens, tag="backprop.matrices"):
    layer: int
    activation: str
    received: list[Num]  # from the layer before
    known: list[Num]  # each unit's z for a ReLU, and otherwise its output
    weights: list[list[Num]]  # of the next layer
    deltas: list[Num]  # of the next layer

    def build(self) -> Worksheet:
        sheet, function = Worksheet(), Activation(self.activation)
        before, here, after = (superscript(f"({self.layer + by})") for by in (-1, 0, 1))
        letter = "z" if function.kinked else "a"
        received = _give_column(sheet, "in", "a", before, self.received)
        known = _give_column(sheet, "known", letter, here, self.known)
        above = _give_column(sheet, "above", "δ", after, self.deltas)
        weights = [
            _give_column(sheet, f"w.{k}", f"W{subscript(k)}", after, row) for k, row in enumerate(self.weights, 1)
        ]
        units = range(len(known))
        back = [self._sent_back(sheet, j, weights, above) for j in units]
        slopes = [self._slope(sheet, j, known[j]) for j in units]
        deltas = [self._delta(sheet, j, back[j], slopes[j], known[j]) for j in units]
        gradients = [[self._gradient(sheet, j, i, deltas, received) for i in range(len(received))] for j in units]
        chain = _Chain(self.layer, function, known, weights, above)
        for j in units:
            sheet.differentiates(back[j], chain.by_output, j)
            sheet.differentiates(slopes[j], chain.of_output, j)
            sheet.differentiates(deltas[j], chain.by_net_input, j)
            for i, gradient in enumerate(gradients[j]):
                sheet.differentiates(gradient, chain.by_weight, j, i, received[i])
        given = (
            _matrix(f"W{after}", weights),
            _column(f"δ{after}", above),
            _column(letter + here, known),
            _column(f"a{before}", received),
        )
        found = (
            _column("Wᵀδ", back),
            _column("f′", slopes),
            _column(f"δ{here}", deltas),
            _matrix(f"∂L/∂W{here}", gradients),
        )
        setting = (
            f"A raised number gives the layer. With the weights W and the biases b, layer {self.layer} has "
            f"the net inputs z{here} = W{here}a{before} + b{here} and the {function.title} outputs "
            f"a{here} = f(z{here}). The next layer has the same form, and the error signals "
            f"δ{after} = ∂L/∂z{after} for the loss L."
        )
        final = [entry for row in gradients for entry in row]
        for entry in final:
            sheet.want(entry, f"the gradient {entry.symbol}")
        return sheet.finish(setting, f"Find the matrix ∂L/∂W{here}.", final, Matrices((given, found)))

    def _sent_back(self, sheet: Worksheet, j: int, weights: Sequence[Sequence[Ref]], above: Sequence[Ref]) -> Ref:
        column = [row[j] for row in weights]
        mistakes = [Mistake("weight-dropped", total(above))]
        mistakes += [Mistake("path-missed", weight * delta) for weight, delta in zip(column, above, strict=True)]
        if len(weights) == len(weights[0]):
            mistakes.append(Mistake("weights-transposed", dot(weights[j], above), "backward"))
        return sheet.step(
            f"da.{j + 1}",
            f"(Wᵀδ){subscript(j + 1)}",
            f"The error that layer {self.layer + 1} sends back to unit {j + 1}",
            "transposed-product",
            dot(column, above),
            *mistakes,
            stage="Back through the weights",
            group="da",
        )

    def _slope(self, sheet: Worksheet, j: int, known: Ref) -> Ref:
        function = Activation(self.activation)
        if function.kinked:
            wrong = [Mistake("dead-unit-passes", BySign(known, 1, 0, 1), z=known)]
            wrong.append(Mistake("output-for-slope", function.of(known), a=function.of(known)))
        else:
            wrong = function.wrong_slopes(None, known)
        return sheet.step(
            f"slope.{j + 1}",
            f"f′{subscript(j + 1)}",
            f"The slope of the {function.title} at unit {j + 1}",
            f"slope-{function.name}",
            function.slope(known, known),
            *wrong,
            stage="Slopes",
            group="slope",
        )

    def _delta(self, sheet: Worksheet, j: int, back: Ref, slope: Ref, known: Ref) -> Ref:
        function = Activation(self.activation)
        return sheet.step(
            f"delta.{j + 1}",
            f"δ{subscript(j + 1)}{superscript(f'({self.layer})')}",
            f"The error signal of unit {j + 1}, in (Wᵀδ) ⊙ f′",
            "entrywise-product",
            back * slope,
            Mistake("dead-unit-passes", back, z=known)
            if function.kinked
            else Mistake("slope-dropped", back, function=function.title),
            stage="Error signals",
            group="delta",
        )

    def _gradient(self, sheet: Worksheet, j: int, i: int, deltas: Sequence[Ref], received: Sequence[Ref]) -> Ref:
        sender, receiver = received[i].symbol, f"unit {j + 1}"
        mistakes = [Mistake("input-dropped", deltas[j], sender=sender, receiver=receiver)]
        if len(deltas) == len(received) and i != j:
            mistakes.append(Mistake("outer-product-reversed", deltas[i] * received[j]))
        return sheet.step(
            f"dw.{j + 1}.{i + 1}",
            f"∂L/∂W{subscript(j + 1)}{subscript(i + 1)}{superscript(f'({self.layer})')}",
            f"The entry in row {j + 1}, column {i + 1} of the gradient δaᵀ",
            "outer-product",
            deltas[j] * received[i],
            *mistakes,
            stage="Gradient",
            group="dw",
        )


class _Chain(NamedTuple):
    """The way from this layer to the loss, for "Why?". It fills in what the question leaves out."""

    layer: int
    function: Activation
    known: Sequence[Ref]
    weights: Sequence[Sequence[Ref]]
    above: Sequence[Ref]

    def of_output(self, j: int) -> Derivative:
        z, a = self._unit(j)
        return Derivative(a, z, links=[Link(a, self.function.of(z), self.function.slope)], unstated=self._implied())

    def by_output(self, j: int) -> Derivative:
        outputs = [self._unit(unit)[1] for unit in range(len(self.known))]
        nets = [self._unasked(f"z{subscript(k)}", self.layer + 1) for k in range(1, len(self.above) + 1)]
        loss = unasked("L")
        links = [Link(z, dot(row, outputs)) for z, row in zip(nets, self.weights, strict=True)]
        links.append(Link(loss, dot(self.above, nets)))
        note = "The question leaves out the loss and some parameters. Simple ones with the same slopes stand in here."
        return Derivative(loss, outputs[j], links=links, unstated=self._implied(), note=note)

    def by_net_input(self, j: int) -> Derivative:
        unit, onward = self.of_output(j), self.by_output(j)
        return onward._replace(by=unit.by, links=[*unit.links, *onward.links])

    def by_weight(self, j: int, i: int, received: Ref) -> Derivative:
        onward = self.by_net_input(j)
        w, rest = self._unasked(f"W{subscript(j + 1)}{subscript(i + 1)}", self.layer), unasked("rest")
        unstated = [*onward.unstated, Link(w, Const(1)), Link(rest, onward.by - received)]
        return onward._replace(by=w, links=[Link(onward.by, w * received + rest), *onward.links], unstated=unstated)

    def _unit(self, j: int) -> tuple[Ref, Ref]:
        """Returns a unit's net input and its output. The question gives only one of them."""
        if self.function.kinked:
            return self.known[j], self._unasked(f"a{subscript(j + 1)}", self.layer)
        return self._unasked(f"z{subscript(j + 1)}", self.layer), self.known[j]

    def _implied(self) -> list[Link]:
        """Returns a formula for each unit's net input or output, whichever the question does not give."""
        units = map(self._unit, range(len(self.known)))
        if self.function.kinked:
            return [Link(a, self.function.of(z)) for z, a in units]
        return [Link(z, net_input_for(self.function.name, a)) for z, a in units]

    def _unasked(self, name: str, layer: int) -> Ref:
        return unasked(name + superscript(f"({layer})"))


def _give_column(sheet: Worksheet, id: str, letter: str, layer: str, values: Sequence[Num]) -> list[Ref]:
    return [give(sheet, f"{id}.{k}#", letter + subscript(k) + layer, value) for k, value in enumerate(values, 1)]


def _matrix(name: str, rows: Iterable[Iterable[Ref]]) -> Matrix:
    return Matrix(name, tuple(tuple(ref.id for ref in row) for row in rows))


def _column(name: str, entries: Iterable[Ref]) -> Matrix:
    return _matrix(name, ([entry] for entry in entries))


def drafts(rng: Random) -> Iterator[Draft]:
    layer, activation = rng.choice([1, 2, 2]), rng.choice(["relu", "relu", "sigmoid", "tanh"])
    senders, units, receivers = rng.choice([(2, 2, 2), (2, 2, 2), (2, 2, 3), (3, 2, 2)])

    def suits(sheet: Worksheet) -> bool:
        return all(sheet.exact[f"da.{j + 1}"] for j in range(units))

    while True:
        weights: list[list[Num]] = [list(rng.choices(pencil.WHOLE.weights, k=units)) for _ in range(receivers)]
        received, known = pencil.inputs(rng, pencil.WHOLE, senders), rng.sample(_KNOWN[activation], units)
        problem = Backward(layer, activation, received, [*known], weights, [*rng.sample(_DELTAS, receivers)])
        yield Draft(problem, suits=suits, repeats=activation == "relu")  # an inactive unit's whole row is 0


SKILL = Skill(
    "backprop.matrices",
    drafts,
    teaches=(
        "weights-transposed",
        "path-missed",
        "slope-dropped",
        "dead-unit-passes",
        "input-dropped",
        "outer-product-reversed",
    ),
)
