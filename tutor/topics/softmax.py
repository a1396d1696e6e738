"""Softmax and cross-entropy."""

from collections.abc import Iterator
from random import Random

from tutor.engine.figures import Bar, Beside, Entry, Matrices, Matrix, Table
from tutor.engine.formula import Call, Ref
from tutor.engine.numbers import subscript
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.activations import Activation
from tutor.problems.givens import Givens, Num, give, give_all, listed
from tutor.problems.softmax import SHIFTED, Softmax, probabilities
from tutor.topics.skill import Draft, Skill

_LOGITS = (-1, -0.5, 0, 0.5, 1, 1.5, 2, 3)


def _logits(rng: Random, classes: int, *, no_calculator: bool) -> list[Num]:
    if not no_calculator:
        return list(rng.sample(_LOGITS, classes))
    while sum(counts := rng.sample(range(1, 13), classes)) not in (5, 8, 10, 16, 20, 25):
        pass
    return [f"ln {count}" if count > 1 else 0 for count in counts]


class Shifted(Givens, tag="softmax.shifted"):
    logits: list[Num]

    def build(self) -> Worksheet:
        sheet = Worksheet()
        z = give_all(sheet, "z", self.logits)
        p, table = probabilities(sheet, z, shift=True)
        for each in p:
            sheet.want(each, qualifier=" under softmax")
        return sheet.finish(
            f"The logits are z = {sheet.vector(z)}.", f"Find the softmax probabilities.{SHIFTED}", p, table
        )


def probabilities_of(rng: Random) -> Iterator[Draft]:
    classes, variant = rng.choice([2, 3, 3, 3, 4]), rng.choice(["plain", "plain", "logarithms", "shifted"])
    while True:
        if variant == "shifted":
            offset = rng.choice([10, 50, 100, 1000, -20])
            yield Draft(Shifted([offset + logit for logit in rng.sample([0, 0.5, 1, 1.5, 2, 2.5], classes)]))
        else:
            yield Draft(Softmax(_logits(rng, classes, no_calculator=variant == "logarithms")))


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
            gap = sheet.step("gap", "z₁ − z₂", "The gap between the logits", "log-odds", Call("ln", p1 / p2), *wrong)
            first = sheet.step(
                "z.1",
                "z₁",
                "The logit of class 1",
                "add-gap",
                second + gap,
                Mistake("difference-reversed", second - gap),
            )
            setting, task, ask = f"{sheet.state(p1, second)}.", "Find z₁.", [first]
        else:
            first, unit = give(sheet, "z.1#", "z₁", self.first), Activation("sigmoid")
            gap = sheet.step(
                "gap",
                "z₁ − z₂",
                "The gap between the logits",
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
            setting, task, ask = (
                f"{sheet.state(first, second)}.",
                "Find both probabilities with a single sigmoid.",
                [p1, p2],
            )
        table = Table(["class", "z", "p", ""], [["1", first, p1, Bar(p1)], ["2", second, p2, Bar(p2)]])
        return sheet.finish(f"A softmax has two classes, with {setting}", task, ask, table)


def two_class(rng: Random) -> Iterator[Draft]:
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


class Jacobian(Givens, tag="softmax.jacobian"):
    p: list[Num]
    entries: list[tuple[int, int]]  # each is ∂pᵢ/∂zⱼ

    def build(self) -> Worksheet:
        sheet, found = Worksheet(), dict[tuple[int, int], Ref]()
        p = give_all(sheet, "p", self.p)
        for i, j in self.entries:
            own, other = p[i - 1], p[j - 1]
            diagonal, off = own * (1 - own), -(own * other)
            wrong = (
                [Mistake("diagonal-confused", off, "own")]
                if i == j
                else [Mistake("diagonal-confused", diagonal), Mistake("diagonal-confused", own * other, "sign")]
            )
            meaning = f"How p{subscript(i)} changes with " + ("its own logit" if i == j else f"the logit of class {j}")
            idea = "jacobian-own" if i == j else "jacobian-other"
            found[i, j] = sheet.step(
                f"jacobian.{i}.{j}",
                f"∂p{subscript(i)}/∂z{subscript(j)}",
                meaning,
                idea,
                diagonal if i == j else off,
                *wrong,
            )
        classes = range(1, len(p) + 1)
        matrix = Matrix(
            "∂pᵢ/∂zⱼ", tuple(tuple(found[i, j].id if (i, j) in found else "" for j in classes) for i in classes)
        )
        rows: list[list[Entry]] = [[str(i), each, Bar(each)] for i, each in enumerate(p, 1)]
        figure = Beside([Table(["class", "p", ""], rows), Matrices(((matrix,),))])
        return sheet.finish(
            f"A softmax gives p = {sheet.vector(p)}.",
            f"Find {listed([ref.symbol for ref in found.values()])}.",
            found.values(),
            figure,
        )


def jacobian(rng: Random) -> Iterator[Draft]:
    classes, fixed, is_row = rng.choice([3, 3, 4]), rng.randint(1, 3), rng.random() < 0.5
    entries = [(fixed, other) if is_row else (other, fixed) for other in range(1, classes + 1)]
    while True:
        twentieths = rng.sample(range(2, 14), classes)
        if sum(twentieths) == 20:
            yield Draft(Jacobian([each / 20 for each in twentieths], entries))


def cross_entropy(rng: Random) -> Iterator[Draft]:
    classes, no_calculator = rng.choice([2, 3, 3]), rng.random() < 0.35
    while True:
        yield Draft(Softmax(_logits(rng, classes, no_calculator=no_calculator), rng.randint(1, classes)))


SKILLS = [
    Skill("softmax.probabilities", probabilities_of, ("not-exponentiated", "exponent-negated", "term-missed")),
    Skill("softmax.two-class", two_class, ("difference-reversed", "other-logit-ignored", "log-base")),
    Skill("softmax.jacobian", jacobian, ("diagonal-confused",)),
    Skill("softmax.cross-entropy", cross_entropy, ("not-exponentiated", "wrong-class", "log-base", "error-reversed")),
]
