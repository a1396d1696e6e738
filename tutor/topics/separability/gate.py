"""Weights and a bias for a logic gate. Any that work are right, as is "impossible" for XOR and XNOR."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import product
from random import Random

from tutor.engine.answers import Witness
from tutor.engine.figures import Beside, Entry, Line, Point, Table
from tutor.engine.formula import BySign, Const, Ref, Several, dot
from tutor.engine.numbers import show
from tutor.engine.worksheet import Worksheet
from tutor.problems import planes
from tutor.problems.givens import Givens
from tutor.topics.separability.common import GATES, separator, spot_text, weighted_sum_text
from tutor.topics.skill import Draft, Skill
from tutor.words import listed


class Gate(Givens, tag="separability.gate"):
    gate: str
    off: int  # an input that is off: 0 or −1
    tie: int  # the output at z = 0

    def is_usual(self) -> bool:
        """A first problem has to show how a gate is built, so it must be one that can be."""
        return self.gate not in ("XOR", "XNOR")

    def build(self) -> Worksheet:
        sheet = Worksheet()
        rows = dict(zip(product((self.off, 1), (self.off, 1)), GATES[self.gate], strict=True))
        found = separator([x for x, t in rows.items() if t], [x for x, t in rows.items() if not t])
        w1, w2, b = (Ref(f"gate.{part}", symbol) for part, symbol in enumerate(("w₁", "w₂", "b"), 1))
        nets = {x: dot((w1, w2), map(Const, x)) + b for x in rows}
        outputs = {x: BySign(z, 0, self.tie, 1) for x, z in nets.items()}

        def fault(typed: tuple[Decimal, ...]) -> str | None:
            if not typed:
                return "It can be done: a straight line can separate the ● from the ○." if found else None
            values = dict(zip((w1.id, w2.id, b.id), typed, strict=True)).__getitem__
            for x, t in rows.items():
                if (y := outputs[x].evaluate(values)) != t:
                    z = nets[x].evaluate(values)
                    hint = " Check the rule for z = 0." if z == 0 else ""
                    return (
                        f"That fails at x = {spot_text(x)}: z = {show(z)} gives {y}, but {self.gate} gives {t}.{hint}"
                    )
            return None

        signs = ("<", "≥") if self.tie else ("≤", ">")
        needs = listed([f"{weighted_sum_text([*x, 1], ('w₁', 'w₂', 'b'))} {signs[t]} 0" for x, t in rows.items()])
        lead = (
            f"Try w₁ = {show(found[0])} and w₂ = {show(found[1])}, and find a b that fits."
            if found
            else "Add the first and last inequalities. Then add the middle two, and compare."
        )
        sheet.remark = f"The four rows need {needs}. "
        if found:
            sheet.remark += "Any values that meet all four are right."
        else:
            total = weighted_sum_text([self.off + 1, self.off + 1, 2], ("w₁", "w₂", "b"))
            outer, middle = (f"{total} {signs[t]} 0" for t in GATES[self.gate][:2])
            sheet.remark += f"The first and last add up to {outer}, but the middle two add up to {middle}."
        meaning = "Give the two weights and the bias with commas between them, or say “impossible”."
        gate = sheet.step(
            "gate",
            "w₁, w₂, b",
            meaning,
            "gate",
            Several(*map(Const, found or ())),
            answer=Witness((w1.symbol, w2.symbol, b.symbol), fault),
            clues=(f"You need {needs}.", lead),
            stage="Your gate",
        )
        points = [Point(Const(x[0]), Const(x[1]), positive=Const(t)) for x, t in rows.items()]
        table: list[list[Entry]] = [[*map(Const, (*x, t)), nets[x], outputs[x]] for x, t in rows.items()]
        figure = Beside(
            [
                planes.plane(sheet, points, [Line(w1, w2, b, "your line", sided_after=gate.id)], least=(0, 1)),
                Table(["x₁", "x₂", "t", "your z", "your y"], table),
            ]
        )
        setting = (
            "A perceptron has the weights w₁ and w₂ and the bias b. "
            f"Its output y is 1 if w₁x₁ + w₂x₂ + b {signs[1]} 0, and 0 otherwise. "
            f"Each input x is 1 for true and {show(Decimal(self.off))} for false."
        )
        sheet.want(gate, f"For which of the following values of (w₁, w₂, b) does it compute {self.gate}?")
        task = f"Find weights and a bias that make it compute {self.gate}, if there are any."
        return sheet.finish(setting, task, [gate], figure)


def drafts(rng: Random) -> Iterator[Draft]:
    while True:
        yield Draft(Gate(rng.choice([*GATES, "AND", "OR", "XOR"]), rng.choice([0, 0, 0, -1]), rng.choice([1, 1, 0])))


SKILL = Skill("separability.gate", drafts)
