"""The shapes of W, b and a batch's Z."""

from collections.abc import Iterator
from decimal import Decimal
from random import Random

from tutor.engine.answers import Shape
from tutor.engine.figures import Cell
from tutor.engine.formula import Const, Ref, Several
from tutor.engine.numbers import subscript
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.count import described, give_sizes, layers_figure, title
from tutor.problems.givens import Givens
from tutor.topics.parameters.common import layer_sizes
from tutor.topics.skill import Draft, Skill


class Shapes(Givens, tag="parameters.shapes"):
    sizes: list[int]
    layer: int
    samples: int

    def build(self) -> Worksheet:
        sheet, sub = Worksheet(), subscript(self.layer)
        sizes = give_sizes(sheet, self.sizes)
        samples = sheet.given("samples#", "N", Decimal(self.samples))
        senders, units = sizes[self.layer - 1 : self.layer + 1]

        def shape(id: str, symbol: str, meaning: str, rows: Ref, columns: Ref | Const, *mistakes: Mistake) -> Ref:
            swapped = Mistake("shape-reversed", Several(columns, rows))
            return sheet.step(
                id,
                f"shape of {symbol}",
                f"The shape of {meaning}, as rows × columns",
                f"shape-{id}",
                Several(rows, columns),
                swapped,
                *mistakes,
                answer=Shape(),
            )

        w = shape("w", f"W{sub}", "the layer's weight matrix", units, senders)
        b = shape(
            "b",
            f"b{sub}",
            "its column of biases",
            units,
            Const(1),
            Mistake("biases-of-senders", Several(senders, Const(1))),
        )
        z = shape(
            "z",
            f"Z{sub}",
            "its net inputs for the whole batch",
            samples,
            units,
            Mistake("width-of-senders", Several(samples, senders)),
        )
        wires, own = (
            [Cell(ref.id, f"{label}{sub} ") if layer == self.layer else Cell() for layer in range(1, len(sizes))]
            for ref, label in ((w, "W"), (b, "b"))
        )
        setting = (
            f"{described(self.sizes)} A layer's input A has a row for each of {sheet.state(samples)} samples. "
            "With the weights W and the biases b, its net inputs are Z = AWᵀ + 1bᵀ, where 1 is a column of ones."
        )
        task = f"Find the shapes of W, b and Z for the {title(self.layer, len(sizes) - 1)} layer."
        for ref, name in zip((w, b, z), ("W", "b", "Z"), strict=True):
            sheet.want(ref, f"the shape of {name}", f" for the {title(self.layer, len(sizes) - 1)} layer")
        return sheet.finish(setting, task, [w, b, z], layers_figure(sizes, self.sizes, wires, own, biased=True))


def drafts(rng: Random) -> Iterator[Draft]:
    hidden = rng.choice([1, 2, 2])
    layer = rng.randint(1, hidden + 1)
    while True:
        yield Draft(Shapes(layer_sizes(rng, hidden), layer, rng.choice([7, 16, 25, 32, 64, 128])))


SKILL = Skill("parameters.shapes", drafts, teaches=("shape-reversed", "biases-of-senders", "width-of-senders"))
