"""The `collapse` kind: the single layer that equals a stack of linear ones.

ReLU layers count as linear where inputs, weights and biases are all non-negative.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tutor.engine import figures
from tutor.engine.figures import Cell, Matrix
from tutor.engine.formula import Formula, Ref, dot, total
from tutor.engine.numbers import subscript
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.errors import InputError
from tutor.problems.activations import SYNONYMS
from tutor.problems.givens import Givens, Unused, choose
from tutor.problems.layers import Layer, Parameters, lay_out, unused_leaks, with_biases, with_missing_edges


class Merged(NamedTuple):
    """A layer's outputs in terms of x alone."""

    weights: list[list[Ref]]
    biases: list[Ref]


class Collapse(Givens, tag="collapse"):
    layers: list[Layer]

    def topic(self) -> str:
        return "forward"

    def unused(self) -> Iterator[Unused]:
        return unused_leaks(self.layers)

    def build(self) -> Worksheet:
        if len(self.layers) < 2 or not self.layers[0].weights or not self.layers[0].weights[0]:
            raise InputError("layers: expected at least two, each with weights")
        sheet = Worksheet()
        functions = {choose(layer.activation, SYNONYMS, "activation") for layer in self.layers}
        rectified = "relu" in functions
        inputs = len(self.layers[0].weights[0])
        layers = lay_out(sheet, with_biases(self.layers), inputs, naming="edges" if rectified else "entries")
        if any(layer.activation.gain for layer in layers):
            raise InputError("gain: layers to collapse take no gain. Multiply that layer's weights and biases by it.")
        _check_linear(sheet, functions)
        merged = [Merged(layers[0].weights, layers[0].biases)]
        for layer in layers[1:]:
            merged.append(_merge(sheet, layers, layer, merged[-1], rectified))
        self.pose(sheet, [ref.id for row in (*merged[-1].weights, merged[-1].biases) for ref in row])
        if rectified:
            sheet.setting = (
                "In this network no input, weight or bias is negative, so each ReLU passes its net input on unchanged."
            )
            figure: figures.Figure = _network(sheet, layers, merged)
        else:
            output = "Wa + b, with the biases b" if merged[-1].biases else "Wa"
            sheet.setting = (
                f"Each layer of this network is linear: it turns its input a into {output}. "
                "Each row of W holds one unit's weights, and W(1,2) means row 1, column 2."
            )
            figure = _matrices(layers, merged)
        if any(layer.threshold is not None for layer in self.layers):
            sheet.setting += " Each threshold θ is shown as the bias b = −θ."
        form = "y = Wx + B" if merged[-1].biases else "y = Wx"
        wanted = ", ".join(step.symbol for step in sheet.ask) + " in " if self.ask else ""
        single = f"the single layer {form} that gives the same output y from the input x"
        sheet.task = f"Find {wanted}{single}."
        biases = {bias.id for layer in merged for bias in layer.biases}
        for step in sheet.ask:
            noun = "bias" if step.id in biases else "weight"
            sheet.want(step, f"the {noun} {step.symbol}", f" of the equivalent single layer {form}")
        sheet.figure = lambda _: figure
        return sheet


def _check_linear(sheet: Worksheet, functions: set[str]) -> None:
    """Raises InputError unless every layer is linear, or is a ReLU that never cuts anything off."""
    if not functions <= {"linear", "relu"}:
        raise InputError("activation: only linear and relu layers collapse into one")
    if "relu" in functions and min(sheet.exact.values()) < 0:
        raise InputError("layers: relu layers collapse only where no weight or bias is negative")


def _merge(
    sheet: Worksheet, layers: Sequence[Parameters], layer: Parameters, before: Merged, rectified: bool
) -> Merged:
    number, inputs = layer.number, layers[0].senders
    stage = f"Layers 1 to {number}" if number > 2 else "Layers 1 and 2"
    suffix = _suffix(layer, layers)
    # These are the weights that someone would use who took each layer as fully connected.
    filled = with_missing_edges(sheet, layer) or layer.weights
    filled_before: Sequence[Sequence[Formula]] = before.weights
    if number == 2:
        filled_before = with_missing_edges(sheet, layers[0]) or before.weights

    def present(weight: Formula) -> bool:
        return not rectified or all(id in sheet.steps or sheet.exact[id] for id in weight.needs)

    def column(matrix: Sequence[Sequence[Formula]], index: int) -> list[Formula]:
        return [row[index] for row in matrix]

    def weight(j: int, i: int) -> Ref:
        row, paths = layer.weights[j], column(before.weights, i)
        mistakes = []
        if rectified and (filled is not layer.weights or filled_before is not before.weights):
            mistakes.append(Mistake("missing-edge-used", dot(filled[j], column(filled_before, i))))
        if layer.square and len(inputs) == len(row):
            mistakes.append(Mistake("product-reversed", dot(before.weights[j], column(layer.weights, i))))
            mistakes.append(Mistake("product-entrywise", row[i] * before.weights[j][i]))
        if len(inputs) == len(row) > 1:
            mistakes.append(Mistake("weights-transposed", dot(row, before.weights[i]), "product"))
        edges = [k for k, pair in enumerate(zip(row, paths, strict=True)) if all(map(present, pair))]
        mistakes += [Mistake("path-missed", row[k] * paths[k]) for k in edges if len(edges) > 1]
        unit, source = layer.units[j], inputs[i]
        if rectified:
            symbol, idea = f"W({source}→{unit})", "merged-weight"
            meaning = f"The overall weight from {source} to {unit}"
        else:
            symbol, idea = f"W{suffix}({j + 1},{i + 1})", "row-by-column"
            meaning = f"The entry in row {j + 1}, column {i + 1} of W{suffix}"
        id, group = f"w.{number}.{j + 1}.{i + 1}", f"w.{number}"
        formula = dot([row[k] for k in edges], [paths[k] for k in edges])
        return sheet.step(id, symbol, meaning, idea, formula, *mistakes, stage=stage, group=group)

    def bias(j: int) -> Ref:
        carried = [dot(layer.weights[j], before.biases)] if before.biases else []
        own = layer.biases[j : j + 1]
        mistakes = []
        if carried and own:
            mistakes.append(Mistake("bias-dropped", carried[0], bias=own[0]))
            mistakes.append(Mistake("bias-not-carried", own[0]))
            if len(before.biases) == len(layer.biases):
                mistakes.append(Mistake("bias-not-carried", before.biases[j] + own[0], "added"))
        unit = layer.units[j]
        id = f"b.{number}.{j + 1}"
        group = f"b.{number}"
        formula = total([*carried, *own])
        symbol = f"B({unit})" if rectified else f"B{suffix}({j + 1})"
        meaning = f"The overall bias of {unit if rectified else f'row {j + 1}'}"
        return sheet.step(id, symbol, meaning, "merged-bias", formula, *mistakes, stage=stage, group=group)

    units = range(len(layer.units))
    weights = [[weight(j, i) for i in range(len(inputs))] for j in units]
    return Merged(weights, [bias(j) for j in units] if before.biases or layer.biases else [])


def _suffix(layer: Parameters, layers: Sequence[Parameters]) -> str:
    """Returns the subscript for the product up to this layer: W₂₁ is W₂W₁. The whole product has none."""
    return "" if layer is layers[-1] else "".join(map(subscript, range(layer.number, 0, -1)))


def _matrices(layers: Sequence[Parameters], merged: Sequence[Merged]) -> figures.Matrices:
    def pair(suffix: str, weights: list[list[Ref]], biases: list[Ref], bias_letter: str) -> list[Matrix]:
        matrix = Matrix("W" + suffix, tuple(tuple(ref.id for ref in row) for row in weights))
        if not biases:
            return [matrix]
        return [matrix, Matrix(bias_letter + suffix, tuple((ref.id,) for ref in biases))]

    given = [matrix for layer in layers for matrix in pair(subscript(layer.number), layer.weights, layer.biases, "b")]
    suffixes = [_suffix(layer, layers) for layer in layers[1:]]
    found = [matrix for suffix, layer in zip(suffixes, merged[1:], strict=True) for matrix in pair(suffix, *layer, "B")]
    return figures.Matrices((tuple(given), tuple(found)))


def _network(sheet: Worksheet, layers: Sequence[Parameters], merged: Sequence[Merged]) -> figures.Network:
    inputs = layers[0].senders

    def unit(layer: Parameters, found: Merged, j: int) -> figures.Unit:
        row = layer.weights[j]
        terms = [
            Cell(ref.id, tail=f"·{sender}") if sheet.exact[ref.id] else Cell(label=f"no {sender}")
            for ref, sender in zip(row, layer.senders, strict=True)
        ] + [Cell(ref.id, "b ") for ref in layer.biases[j : j + 1]]
        overall = [
            Cell(ref.id, "+ " if i else "= ", f"·{source}")
            for i, (ref, source) in enumerate(zip(found.weights[j], inputs, strict=True))
        ] + [Cell(ref.id, "+ ") for ref in found.biases[j : j + 1]]
        wires = {i: figures.Wire(Cell(ref.id)) for i, ref in enumerate(row) if sheet.exact[ref.id]}
        return figures.Unit(layer.units[j], "", wires, tuple(terms), tuple(overall) if layer.number > 1 else ())

    return figures.Network(
        tuple(Cell(label=name) for name in inputs),
        tuple(
            figures.Layer(
                layer.title, layer.activation.title, tuple(unit(layer, found, j) for j in range(len(layer.units)))
            )
            for layer, found in zip(layers, merged, strict=True)
        ),
        sheet.symbols,
    )
