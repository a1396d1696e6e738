"""The hidden width that gives a stated count."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from tutor.engine.figures import Cell
from tutor.engine.formula import total
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.count import WHOLE, Count, bias_rule, described, give_sizes, layers_figure, title
from tutor.problems.givens import Givens
from tutor.topics.parameters.common import layer_sizes
from tutor.topics.skill import Draft, Skill


class Width(Givens, tag="parameters.width"):
    sizes: list[int]  # with the answer as sizes[1]
    bias: bool

    def build(self) -> Worksheet:
        sheet = Worksheet()
        parameters = sheet.given("total#", "total", Count(self.sizes, self.bias).build().exact["total"])
        known = give_sizes(sheet, self.sizes, unknown=1)
        inputs, later = known[0], known[2:]
        wires = inputs + later[0]
        if self.bias:
            each = wires + 1
            wrong = [Mistake("biases-forgotten", wires), Mistake("side-missed", inputs + 1)]
        else:
            each = wires
            wrong = [Mistake("biases-unwanted", wires + 1), Mistake("side-missed", inputs)]
        cost = sheet.step(
            "each",
            "each",
            f"The number of parameters that one more unit in the {title(1, len(later) + 1)} layer adds",
            "width-each",
            each,
            *wrong,
            answer=WHOLE,
        )
        weights = [senders * units for senders, units in pairwise(later)]
        biases = later if self.bias else []
        rest = total([*weights, *biases])
        if self.bias:
            wrong = [
                Mistake("biases-forgotten", total(weights)),
                Mistake("input-counted", rest + inputs, inputs=inputs),
            ]
        else:
            wrong = [Mistake("biases-unwanted", total([*weights, *later]))]
        if weights:
            wrong.append(Mistake("layer-missed", total(biases), "beyond"))
        fixed = sheet.step(
            "fixed",
            "fixed",
            "The number of parameters that do not depend on n₁",
            "width-fixed",
            rest,
            *wrong,
            answer=WHOLE,
        )
        width = sheet.step(
            "width",
            "n₁",
            "The number of units that gives this total",
            "width",
            (parameters - fixed) / cost,
            Mistake("term-missed", parameters / cost, "fixed", term=fixed),
            answer=WHOLE,
        )
        known[1] = width
        figure = layers_figure(
            known,
            [None if layer == 1 else size for layer, size in enumerate(self.sizes)],
            [Cell()] * len(known[1:]),
            [Cell()] * len(known[1:]),
            biased=self.bias,
        )
        setting = (
            f"{described([self.sizes[0], 'n₁', *self.sizes[2:]])} {bias_rule(self.bias)}, "
            f"and there are {sheet.quote(parameters)} parameters in total."
        )
        sheet.want(width, "the number of units n₁")
        return sheet.finish(setting, "Find the number of units n₁.", [width], figure)


def drafts(rng: Random) -> Iterator[Draft]:
    bias = rng.random() < 0.75
    hidden = rng.choice([1, 1, 2]) if bias else 2
    while True:
        yield Draft(Width(layer_sizes(rng, hidden), bias))


SKILL = Skill("parameters.width", drafts, teaches=("biases-forgotten", "biases-unwanted", "side-missed"))
