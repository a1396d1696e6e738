"""Counting parameters."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from random import Random

from tutor.engine.answers import Shape
from tutor.engine.figures import Cell
from tutor.engine.formula import Const, Ref, Several, total
from tutor.engine.numbers import subscript
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.count import WHOLE, Count, described, give_sizes, stack, title
from tutor.problems.givens import Givens
from tutor.topics.skill import Draft, Skill


def _sizes(rng: Random, hidden: int) -> list[int]:
    if rng.random() < 0.15:
        return [rng.choice([64, 100, 784]), *rng.sample([16, 20, 32, 50, 100], hidden), 10]
    return [
        rng.choice([3, 4, 5, 6, 8, 10, 20, 30]),
        *rng.sample([2, 3, 4, 5, 6, 8, 10, 12], hidden),
        rng.choice([1, 2, 3, 5]),
    ]


def whole_network(rng: Random) -> Iterator[Draft]:
    hidden, bias = rng.choice([1, 2, 2, 3]), rng.random() < 0.65
    while True:
        yield Draft(Count(_sizes(rng, hidden), bias))


def part(rng: Random) -> Iterator[Draft]:
    hidden = rng.choice([1, 2, 2, 3])
    ask = rng.choice(["weights", "connections", "biases", "biases", *[f"layer.{rng.randint(1, hidden + 1)}"] * 2])
    while True:
        yield Draft(Count(_sizes(rng, hidden), ask=[ask]))


class Width(Givens, tag="parameters.width"):
    sizes: list[int]  # with the answer as sizes[1]
    bias: bool

    def build(self) -> Worksheet:
        sheet = Worksheet()
        parameters = sheet.given("total#", "total", Count(self.sizes, self.bias).build().exact["total"])
        known = give_sizes(sheet, self.sizes, but=1)
        inputs, later = known[0], known[2:]
        wires = inputs + later[0]
        if self.bias:
            each, wrong = wires + 1, [Mistake("biases-forgotten", wires), Mistake("side-missed", inputs + 1)]
        else:
            each, wrong = wires, [Mistake("biases-unwanted", wires + 1), Mistake("side-missed", inputs)]
        cost = sheet.step(
            "each",
            "each",
            f"Parameters that each unit of the {title(1, len(later) + 1)} layer brings",
            "width-each",
            each,
            *wrong,
            answer=WHOLE,
        )
        weights = [senders * units for senders, units in pairwise(later)]
        rest, wrong = (
            total([*weights, *later * self.bias]),
            [
                Mistake("biases-forgotten", total(weights))
                if self.bias
                else Mistake("biases-unwanted", total([*weights, *later]))
            ],
        )
        wrong += [Mistake("input-counted", rest + inputs, inputs=inputs)] * self.bias
        fixed = sheet.step(
            "fixed", "fixed", "Parameters that don't depend on n₁", "width-fixed", rest, *wrong, answer=WHOLE
        )
        width = sheet.step(
            "width",
            "n₁",
            "The width that gives this total",
            "width",
            (parameters - fixed) / cost,
            Mistake("term-missed", parameters / cost, term=fixed),
            answer=WHOLE,
        )
        known[1] = width
        figure = stack(
            known,
            [None if layer == 1 else size for layer, size in enumerate(self.sizes)],
            [Cell()] * len(known[1:]),
            [Cell()] * len(known[1:]),
        )
        having = "Every unit after the input layer has a bias" if self.bias else "No unit has a bias"
        setting = (
            f"{described([self.sizes[0], 'n₁', *self.sizes[2:]])} {having}, "
            f"and there are {sheet.quote(parameters)} parameters in total."
        )
        return sheet.finish(setting, "Find n₁.", [width], figure)


def width(rng: Random) -> Iterator[Draft]:
    bias = rng.random() < 0.75
    hidden = rng.choice([1, 1, 2]) if bias else 2
    while True:
        yield Draft(Width(_sizes(rng, hidden), bias))


class Shapes(Givens, tag="parameters.shapes"):
    sizes: list[int]
    layer: int
    samples: int

    def build(self) -> Worksheet:
        sheet, sub = Worksheet(), subscript(self.layer)
        sizes, samples = give_sizes(sheet, self.sizes), sheet.given("samples#", "N", Decimal(self.samples))
        senders, units = sizes[self.layer - 1 : self.layer + 1]

        def shape(id: str, symbol: str, meaning: str, rows: Ref, columns: Ref | Const, *mistakes: Mistake) -> Ref:
            swapped = Mistake("shape-reversed", Several(columns, rows))
            return sheet.step(
                id,
                f"shape of {symbol}",
                f"{meaning}: rows × columns",
                f"shape-{id}",
                Several(rows, columns),
                swapped,
                *mistakes,
                answer=Shape(),
            )

        w = shape("w", f"W{sub}", "The layer's weight matrix", units, senders)
        b = shape(
            "b",
            f"b{sub}",
            "Its bias vector, a column",
            units,
            Const(1),
            Mistake("biases-of-senders", Several(senders, Const(1))),
        )
        z = shape(
            "z",
            f"Z{sub}",
            "Its net inputs for the whole batch",
            samples,
            units,
            Mistake("width-of-senders", Several(samples, senders)),
        )
        wires, own = (
            [Cell(ref.id, f"{label}{sub} ") if layer == self.layer else Cell() for layer in range(1, len(sizes))]
            for ref, label in ((w, "W"), (b, "b"))
        )
        setting = f"{described(self.sizes)} A layer turns a batch A of {sheet.state(samples)} rows into Z = AWᵀ + 1bᵀ."
        task = f"Find the shapes of W, b and Z for the {title(self.layer, len(sizes) - 1)} layer."
        for ref, name in zip((w, b, z), ("W", "b", "Z"), strict=True):
            sheet.want(ref, f"the shape of {name}", f" for the {title(self.layer, len(sizes) - 1)} layer")
        return sheet.finish(setting, task, [w, b, z], stack(sizes, self.sizes, wires, own))


def shapes(rng: Random) -> Iterator[Draft]:
    hidden = rng.choice([1, 2, 2])
    layer = rng.randint(1, hidden + 1)
    while True:
        yield Draft(Shapes(_sizes(rng, hidden), layer, rng.choice([7, 16, 25, 32, 64, 128])))


_IN_A_COUNT = ("biases-forgotten", "biases-unwanted", "bias-per-layer", "input-counted", "layer-missed", "sizes-added")

SKILLS = [
    Skill("parameters.total", whole_network, _IN_A_COUNT),
    Skill("parameters.part", part, _IN_A_COUNT),
    Skill("parameters.width", width, ("biases-forgotten", "biases-unwanted", "side-missed")),
    Skill("parameters.shapes", shapes, ("shape-reversed", "biases-of-senders", "width-of-senders")),
]
