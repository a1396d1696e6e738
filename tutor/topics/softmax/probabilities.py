"""Exponentials, their sum and the probabilities; shifting logits; logits such as ln 3."""

from collections.abc import Iterator
from random import Random

from tutor.engine.worksheet import Worksheet
from tutor.problems.givens import Givens, Num, give_all
from tutor.problems.softmax import SHIFTED, Softmax, introduced, probabilities
from tutor.topics.skill import Draft, Skill
from tutor.topics.softmax.common import logits
from tutor.words import mid_sentence


class Shifted(Givens, tag="softmax.shifted"):
    logits: list[Num]

    def build(self) -> Worksheet:
        sheet = Worksheet()
        z = give_all(sheet, "z", self.logits)
        p, table = probabilities(sheet, z, shift="largest")
        for each in p:
            sheet.want(each, mid_sentence(sheet.steps[each.id].meaning))
        return sheet.finish(
            introduced(sheet, z), "Find the probability p of each class." + SHIFTED.format("largest"), p, table
        )


def drafts(rng: Random) -> Iterator[Draft]:
    classes = rng.choice([2, 3, 3, 3, 4])
    variant = rng.choice(["plain", "plain", "logarithms", "shifted"])
    while True:
        if variant == "shifted":
            offset = rng.choice([10, 50, 100, 1000, -20])
            yield Draft(Shifted([offset + logit for logit in rng.sample([0, 0.5, 1, 1.5, 2, 2.5], classes)]))
        else:
            yield Draft(Softmax(logits(rng, classes, no_calculator=variant == "logarithms")))


SKILL = Skill("softmax.probabilities", drafts, teaches=("not-exponentiated", "exponent-negated", "term-missed"))
