"""The `count` kind: the parameters of a fully connected network."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from tutor.engine.answers import Count as WholeNumber
from tutor.engine.figures import Cell, Tier, Tiers
from tutor.engine.formula import Const, Formula, Ref, total
from tutor.engine.numbers import subscript
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.givens import Givens
from tutor.words import listed

WHOLE = WholeNumber()
_MOST_LAYERS = 200


class Count(Givens, tag="count"):
    sizes: Annotated[list[Annotated[int, Meta(ge=1, le=10**6)]], Meta(min_length=2, max_length=_MOST_LAYERS)]
    bias: bool = True

    def topic(self) -> str:
        return "parameters"

    def build(self) -> Worksheet:
        sheet = Worksheet()
        sizes = give_sizes(sheet, self.sizes)
        weights = list[Ref]()
        biases = list[Ref]()
        wanted = {}  # how the question puts each step
        for layer, (senders, units) in enumerate(pairwise(sizes), 1):
            into = title(layer, len(sizes) - 1)
            stage = f"Layer {layer}"
            sub = subscript(layer)
            wrong = (
                Mistake("sizes-added", senders + units),
                Mistake("biases-unwanted", (senders + 1) * units, "weights"),
            )
            weights.append(
                sheet.step(
                    f"weights.{layer}",
                    f"weights{sub}",
                    f"Weights into the {into} layer",
                    "count-weights",
                    senders * units,
                    *wrong,
                    answer=WHOLE,
                    stage=stage,
                )
            )
            formula, mistakes = self._biases(senders, units)
            biases.append(
                sheet.step(
                    f"biases.{layer}",
                    f"biases{sub}",
                    f"Biases in the {into} layer",
                    "count-biases",
                    formula,
                    *mistakes,
                    answer=WHOLE,
                    stage=stage,
                )
            )
            formula, mistakes = self._sum(weights[-1:], biases[-1:], [units])
            sheet.step(
                f"layer.{layer}",
                f"layer{sub}",
                f"All parameters of the {into} layer",
                "count-total",
                formula,
                *mistakes,
                answer=WHOLE,
                stage=stage,
            )
            wanted[f"layer.{layer}"] = f"the number of parameters in the {into} layer"
            wanted[weights[-1].id], wanted[biases[-1].id] = (
                f"the number of {what} in the {into} layer" for what in ("weights", "biases")
            )

        def overall(id: str, meaning: str, formula: Formula, parts: Sequence[Formula], *mistakes: Mistake) -> None:
            missed = [
                Mistake("layer-missed", formula - part, layer=title(index, len(parts)))
                for index, part in enumerate(parts, 1)
            ]
            sheet.step(
                id,
                id,
                meaning,
                "count-total",
                formula,
                *mistakes,
                *missed * (len(parts) > 1),
                answer=WHOLE,
                stage="In all",
            )
            wanted[id] = "the number of " + meaning[0].lower() + meaning[1:].removesuffix(" in all")

        unwanted = Mistake("biases-unwanted", total(weights) + total(sizes[1:]), "weights")
        overall("weights", "Weights in all", total(weights), weights, unwanted)
        overall("connections", "Connections between units", total(weights), weights, unwanted)
        wrong = Mistake("input-counted", total(sizes), inputs=sizes[0]), Mistake("bias-per-layer", Const(len(biases)))
        overall("biases", "Biases in all", total(biases), biases, *wrong)
        formula, mistakes = self._sum(weights, biases, sizes[1:])
        mistakes += [Mistake("input-counted", formula + extra, inputs=sizes[0]) for extra in (sizes[0], 2 * sizes[0])]
        layers = [w + b if self.bias else w for w, b in zip(weights, biases, strict=True)]
        overall("total", "Trainable parameters in all", formula, layers, *mistakes)

        self.pose(sheet, ["total"], whole=False)
        having = "Every unit after the input layer has a bias." if self.bias else "No unit has a bias."
        sheet.setting = f"{described(self.sizes)} {having}"
        sheet.task = f"Find {listed([wanted[step.id] for step in sheet.ask])}."
        for step in sheet.ask:
            sheet.want(step, wanted[step.id])
        covered = {step.id for step in sheet.covered}

        def cells(refs: list[Ref], label: str) -> list[Cell]:
            return [Cell(ref.id, label) if ref.id in covered else Cell() for ref in refs]

        figure = tiers(sizes, self.sizes, cells(weights, "weights "), cells(biases, "biases "))
        sheet.figure = lambda _: figure
        return sheet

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


def give_sizes(sheet: Worksheet, sizes: Sequence[int], *, but: int | None = None) -> list[Ref]:
    """`but` is a layer whose size is the question, and so not a given."""
    refs = [Ref(f"size.{layer}", f"n{subscript(layer)}") for layer in range(len(sizes))]
    return [
        ref if layer == but else sheet.given(ref.id, ref.symbol, Decimal(sizes[layer]))
        for layer, ref in enumerate(refs)
    ]


def title(layer: int, depth: int) -> str:
    if layer in (0, depth):
        return "output" if layer else "input"
    ordinal = ("first", "second", "third")[layer - 1] if layer < 4 else f"no. {layer}"
    return "hidden" if depth == 2 else f"{ordinal} hidden"


def described(sizes: Sequence[int | str]) -> str:
    if len(sizes) > 8:
        return f"A fully connected network has {len(sizes)} layers, counting the input."
    return f"A fully connected network has layers of {listed(list(map(str, sizes)))} units, input first."


def tiers(sizes: Sequence[Ref], units: Sequence[int | None], wires: Sequence[Cell], own: Sequence[Cell]) -> Tiers:
    """`wires` and `own` have an entry for each layer after the input."""
    depth = len(sizes) - 1
    return Tiers(
        [
            Tier(title(layer, depth), count, Cell(size.id, f"{size.symbol} = "), *cells)
            for layer, (size, count, *cells) in enumerate(
                zip(sizes, units, [Cell(), *wires], [Cell(), *own], strict=True)
            )
        ]
    )
