"""p₁ = σ(z₁ − z₂), in either direction."""

from collections.abc import Iterator
from random import Random

from tutor.engine.figures import Bar, Table
from tutor.engine.formula import Call, Ref
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.activations import Activation
from tutor.problems.givens import Givens, Num, give
from tutor.topics.skill import Draft, Skill


class TwoClass(Givens, tag="softmax.two-class"):
    first: Num  # z₁ or, with `backwards`, p₁
    second: Num
    backwards: bool = False

    def build(self) -> Worksheet:
        sheet = Worksheet()
        second = give(sheet, "z.2#", "z₂", self.second)

        def rest(p1: Ref) -> Ref:
            return sheet.step(
                "p.2", "p₂", "The probability of class 2", "two-sum", 1 - p1, Mistake("wrong-class", p1, "other")
            )

        if self.backwards:
            p1 = give(sheet, "p.1#", "p₁", self.first)
            p2 = rest(p1)
            wrong = (
                Mistake("difference-reversed", Call("ln", p2 / p1)),
                Mistake("log-base", Call("log10", p1 / p2), base="10"),
            )
            gap = sheet.step(
                "gap", "z₁ − z₂", "The difference between the logits", "log-odds", Call("ln", p1 / p2), *wrong
            )
            first = sheet.step(
                "z.1",
                "z₁",
                "The logit of class 1",
                "add-gap",
                second + gap,
                Mistake("difference-reversed", second - gap),
            )
            setting = f"Class 1 has the probability {sheet.state(p1)}, and class 2 has the logit {sheet.state(second)}."
            task = "Find the logit z₁ of class 1."
            sheet.want(first, "the logit z₁ of class 1")
            ask = [first]
        else:
            first = give(sheet, "z.1#", "z₁", self.first)
            unit = Activation("sigmoid")
            gap = sheet.step(
                "gap",
                "z₁ − z₂",
                "The difference between the logits",
                "gap",
                first - second,
                Mistake("difference-reversed", second - first),
            )
            wrong_ways = [
                *unit.mistakes(gap),
                Mistake("other-logit-ignored", unit.of(first)),
                Mistake("not-exponentiated", first / (first + second)),
            ]
            p1 = sheet.step("p.1", "p₁", "The probability of class 1", "two-class", unit.of(gap), *wrong_ways)
            p2 = rest(p1)
            setting = f"Their logits are {sheet.state(first)} and {sheet.state(second)}."
            task = "Use a single sigmoid to find the probabilities p₁ and p₂."
            sheet.want(p1, "the probability of class 1")
            sheet.want(p2, "the probability of class 2")
            ask = [p1, p2]
        table = Table(["class", "z", "p", ""], [["1", first, p1, Bar(p1)], ["2", second, p2, Bar(p2)]])
        return sheet.finish(f"A softmax layer has two classes. {setting}", task, ask, table)


def drafts(rng: Random) -> Iterator[Draft]:
    variant = rng.choice(["plain", "plain", "logarithms", "backwards"])
    while True:
        if variant == "backwards":
            yield Draft(
                TwoClass(
                    rng.choice([0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9]),
                    rng.choice([-2, -1, 1, 2, 3]),
                    True,
                )
            )
        elif variant == "logarithms":
            ratio, base = rng.choice([3, 4, 9]), rng.choice([2, 3, 5])
            first, second = rng.sample([f"ln {ratio * base}", f"ln {base}"], 2)
            yield Draft(TwoClass(first, second))
        else:
            one, other = rng.sample([-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2, 2.5, 3, 4], 2)
            yield Draft(TwoClass(one, other))


SKILL = Skill("softmax.two-class", drafts, teaches=("difference-reversed", "other-logit-ignored", "log-base"))
