"""Step, sigmoid, tanh, ReLU and leaky ReLU; the anchors σ(0), σ(0.5), σ(1) and σ(2)."""

from collections.abc import Iterator
from random import Random

from tutor.engine.figures import Beside, Point
from tutor.engine.formula import Ref
from tutor.engine.worksheet import Worksheet
from tutor.problems.activations import Activation
from tutor.problems.givens import Givens, Num, give
from tutor.topics.activations.common import LEAKS, SHORT, Item, activation_named, conventions, graph, net_input
from tutor.topics.skill import Draft, Skill
from tutor.words import listed


class Values(Givens, tag="activations.value"):
    items: list[Item]
    leak: Num

    def build(self) -> Worksheet:
        sheet = Worksheet()
        values = list[Ref]()
        points = dict[str, tuple[Activation, list[Point]]]()
        functions = [activation_named(sheet, item.function, self.leak) for item in self.items]
        for index, (activation, (function, given, _)) in enumerate(zip(functions, self.items, strict=True), 1):
            z = give(sheet, f"z#{index}", "z", given)
            symbol = f"{SHORT.get(function, function)}({sheet.quote(z)})"
            meaning = f"The output of a {activation.title} unit whose net input is z = {sheet.quote(z)}"
            clues = []
            if function == "step":
                clues = ["The output is 1 if z ≥ 0, and 0 otherwise.", f"Is {sheet.quote(z)} below 0?"]
            formula, mistakes = activation.spelt_out(z), activation.mistakes(z, functions)
            values.append(sheet.step(f"a.{index}", symbol, meaning, function, formula, *mistakes, clues=clues))
            points.setdefault(function, (activation, []))[1].append(Point(z, values[-1]))
        task = f"Find {listed([each.symbol for each in values])}."
        return sheet.finish(
            conventions(self.items, self.leak), task, values, Beside([graph(*each) for each in points.values()])
        )


def drafts(rng: Random) -> Iterator[Draft]:
    anchors = rng.random() < 0.3
    functions = rng.sample(["step", "sigmoid", "tanh", "relu", "leaky-relu"], 3)
    while True:
        if anchors:
            items = [Item("sigmoid", z * rng.choice([1, 1, -1])) for z in rng.sample([0, 0.5, 1, 2], 4)]
        else:
            items = [Item(function, net_input(rng, function)) for function in functions]
        yield Draft(Values(items, rng.choice(LEAKS)))


SKILL = Skill("activations.value", drafts, teaches=("sigmoid-sign", "wrong-activation", "activation-skipped"))
