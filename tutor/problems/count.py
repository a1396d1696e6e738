"""The `count` kind: the parameters of a fully connected network."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from tutor.engine.answers import Count as WholeNumber
from tutor.engine.figures import Cell, LayerOutline, Outline
from tutor.engine.formula import Const, Formula, Ref, total
from tutor.engine.numbers import subscript
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.givens import Givens
from tutor.words import listed, mid_sentence, ordinal

WHOLE = WholeNumber()
_MOST_LAYERS = 200
# What a question calls each total. In the working, they need "in all" to tell them from a layer's counts.
_TOTALS = {
    "weights": "the number of weights",
    "biases": "the number of biases",
    "total": "the number of trainable parameters",
}


class Count(Givens, tag="count"):
    sizes: Annotated[list[Annotated[int, Meta(ge=1, le=10**6)]], Meta(min_length=2, max_length=_MOST_LAYERS)]
    bias: bool = True

    def topic(self) -> str:
        return "parameters"

    def build(self) -> Worksheet:
        sheet = Worksheet()
        sizes, depth = give_sizes(sheet, self.sizes), len(self.sizes) - 1
        layers = [self._count_layer(sheet, layer, depth, *pair) for layer, pair in enumerate(pairwise(sizes), 1)]
        weights, biases = [weight for weight, _ in layers], [bias for _, bias in layers]
        self._count_all(sheet, sizes, weights, biases)
        self.pose(sheet, ["total"], whole=False)
        for step in sheet.ask:
            sheet.want(step, _TOTALS.get(step.id) or mid_sentence(step.meaning))
        sheet.setting = f"{described(self.sizes)} {bias_rule(self.bias)}."
        sheet.task = f"Find {listed([sheet.wording(step).name for step in sheet.ask])}."
        covered = {step.id for step in sheet.covered}

        def cells(refs: list[Ref], label: str) -> list[Cell]:
            return [Cell(ref.id, label) if ref.id in covered else Cell() for ref in refs]

        figure = layers_figure(
            sizes, self.sizes, cells(weights, "weights "), cells(biases, "biases "), biased=self.bias
        )
        sheet.figure = lambda _: figure
        return sheet

    def _count_layer(self, sheet: Worksheet, layer: int, depth: int, senders: Ref, units: Ref) -> tuple[Ref, Ref]:
        """Adds one layer's steps, and returns its number of weights and its number of biases."""

        def count(name: str, what: str, idea: str, formula: Formula, mistakes: list[Mistake]) -> Ref:
            id, symbol, meaning = f"{name}.{layer}", name + subscript(layer), f"{what} the {title(layer, depth)} layer"
            return sheet.step(id, symbol, meaning, idea, formula, *mistakes, answer=WHOLE, stage=f"Layer {layer}")

        wrong = [Mistake("sizes-added", senders + units), Mistake("biases-unwanted", (senders + 1) * units, "weights")]
        weights = count("weights", "The number of weights into", "count-weights", senders * units, wrong)
        biases = count("biases", "The number of biases in", "count-biases", *self._biases(senders, units))
        count("layer", "The number of parameters in", "count-total", *self._sum([weights], [biases], [units]))
        return weights, biases

    def _count_all(self, sheet: Worksheet, sizes: list[Ref], weights: list[Ref], biases: list[Ref]) -> None:
        def count(id: str, meaning: str, formula: Formula, parts: Sequence[Formula], *mistakes: Mistake) -> None:
            missed = [
                Mistake(
                    "layer-missed", total(each for each in parts if each is not part), layer=title(layer, len(parts))
                )
                for layer, part in enumerate(parts, 1)
                if len(parts) > 1
            ]
            sheet.step(id, id, meaning, "count-total", formula, *mistakes, *missed, answer=WHOLE, stage="In all")

        unwanted = Mistake("biases-unwanted", total(weights) + total(sizes[1:]), "weights")
        count("weights", "The number of weights in all", total(weights), weights, unwanted)
        count("connections", "The number of connections between units", total(weights), weights, unwanted)
        wrong = Mistake("input-counted", total(sizes), inputs=sizes[0]), Mistake("bias-per-layer", Const(len(biases)))
        count("biases", "The number of biases in all", total(biases), biases, *wrong)
        formula, mistakes = self._sum(weights, biases, sizes[1:])
        mistakes += [Mistake("input-counted", formula + extra, inputs=sizes[0]) for extra in (sizes[0], 2 * sizes[0])]
        layers = [w + b if self.bias else w for w, b in zip(weights, biases, strict=True)]
        count("total", "The number of trainable parameters in all", formula, layers, *mistakes)

    def _biases(self, senders: Ref, units: Ref) -> tuple[Formula, list[Mistake]]:
        if not self.bias:
            return Const(0), [Mistake("biases-unwanted", units)]
        return units, [Mistake("bias-per-layer", Const(1)), Mistake("biases-of-senders", senders)]

    def _sum(self, weights: list[Ref], biases: list[Ref], units: list[Ref]) -> tuple[Formula, list[Mistake]]:
        if not self.bias:
            return total(weights), [Mistake("biases-unwanted", total([*weights, *units]))]
        in_turn = [ref for pair in zip(weights, biases, strict=True) for ref in pair]
        return total(in_turn), [
            Mistake("biases-forgotten", total(weights)),
            Mistake("bias-per-layer", total(weights) + len(weights)),
        ]


def give_sizes(sheet: Worksheet, sizes: Sequence[int], *, unknown: int | None = None) -> list[Ref]:
    """Puts the layers' sizes on the sheet. `unknown` is a layer whose size is the question, and so not a given."""
    refs = [Ref(f"size.{layer}", f"n{subscript(layer)}") for layer in range(len(sizes))]
    return [
        ref if layer == unknown else sheet.given(ref.id, ref.symbol, Decimal(sizes[layer]))
        for layer, ref in enumerate(refs)
    ]


def title(layer: int, depth: int) -> str:
    if layer == 0:
        return "input"
    if layer == depth:
        return "output"
    return "hidden" if depth == 2 else f"{ordinal(layer)} hidden"


def described(sizes: Sequence[int | str]) -> str:
    if len(sizes) > 8:
        return f"A fully connected network has {len(sizes)} layers, counting the input."
    return f"A fully connected network has layers of {listed(list(map(str, sizes)))} units, from input to output."


def bias_rule(biased: bool) -> str:
    return "Every unit after the input layer has a bias" if biased else "No unit has a bias"


def layers_figure(
    sizes: Sequence[Ref], units: Sequence[int | None], wires: Sequence[Cell], own: Sequence[Cell], *, biased: bool
) -> Outline:
    """Returns the figure of the layers. `wires` and `own` have a cell for each layer after the input."""
    depth = len(sizes) - 1
    return Outline(
        [
            LayerOutline(title(layer, depth), count, Cell(size.id, f"{size.symbol} = "), *cells)
            for layer, (size, count, *cells) in enumerate(
                zip(sizes, units, [Cell(), *wires], [Cell(), *own], strict=True)
            )
        ],
        biased,
    )
