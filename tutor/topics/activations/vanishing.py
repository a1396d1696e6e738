"""The product of slopes and weights down a deep chain, sigmoid against ReLU."""

from collections.abc import Iterator
from decimal import Decimal
from random import Random

from tutor.engine.answers import Number
from tutor.engine.figures import Bar, Entry, HeldBack, Table
from tutor.engine.formula import Const, Ref
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems import derivatives
from tutor.problems.activations import Activation
from tutor.problems.givens import Givens, Num, give
from tutor.topics.skill import Draft, Skill


class Vanishing(Givens, tag="activations.vanishing"):
    depth: int
    weight: Num
    output: Num  # of every sigmoid unit

    def build(self) -> Worksheet:
        sheet, unit = Worksheet(), Activation("sigmoid")
        n = sheet.given("depth#", "n", Decimal(self.depth))
        w = give(sheet, "w#", "w", self.weight)
        a = give(sheet, "a#", "a", self.output)
        formula = unit.slope(a, a)
        slope = sheet.step(
            "slope",
            "σ′",
            "The slope of each sigmoid",
            "slope-sigmoid",
            formula,
            Mistake("output-for-slope", a, a=a),
            stage="Sigmoid",
        )
        wrong = (
            Mistake("weight-dropped", slope, "chain"),
            Mistake("slope-dropped", w, function="sigmoid"),
            Mistake("output-for-slope", w * a, a=a),
        )
        factor = sheet.step(
            "factor",
            "factor",
            "The number that one layer multiplies the gradient by",
            "layer-factor",
            w * slope,
            *wrong,
            stage="Sigmoid",
        )

        def through(function: Activation, stage: str, each: Ref, idea: str, *mistakes: Mistake) -> Ref:
            wrong = Mistake("power-as-product", n * each), Mistake("layer-missed", each ** (n - 1), "chain")
            how = "if they were active ReLUs" if function.kinked else "to 3 significant figures"
            meaning = f"The gradient through all {self.depth} layers, {how}"
            return sheet.step(
                function.name,
                f"∂y/∂x ({function.title})",
                meaning,
                idea,
                each**n,
                *wrong,
                *mistakes,
                answer=Number(tiny=True),
                stage=stage,
            )

        smooth = through(unit, "Sigmoid", factor, "chain-power")
        rectified = through(
            Activation("relu"), "ReLU", w, "slope-relu chain-power", Mistake("weight-dropped", Const(1), "chain")
        )
        sheet.differentiates(slope, derivatives.behind_outputs, "sigmoid", [a], 0, a)
        sheet.differentiates(factor, derivatives.down_a_chain, "sigmoid", 1, w, a)
        sheet.differentiates(smooth, derivatives.down_a_chain, "sigmoid", self.depth, w, a)
        sheet.differentiates(rectified, derivatives.down_a_chain, "relu", self.depth, w, a)
        rows: list[list[Entry]] = [
            [
                str(k),
                HeldBack(factor**k, smooth.id),
                Bar(factor**k),
                *(HeldBack(each, rectified.id) for each in (w**k, Bar(w**k))),
            ]
            for k in range(self.depth)
        ]
        rows.append([str(self.depth), smooth, Bar(smooth), rectified, Bar(rectified)])
        setting = (
            f"A chain of {sheet.state(n)} layers turns the input x into the output y. "
            f"Each layer is one sigmoid unit with the weight {sheet.state(w)}, "
            f"and its bias makes its output {sheet.state(a)}."
        )
        sheet.want(smooth, "the gradient ∂y/∂x")
        sheet.want(rectified, "the gradient ∂y/∂x", " if every unit were a ReLU with a positive net input instead")
        return sheet.finish(
            setting,
            "Find the gradient ∂y/∂x. Then find it again for active ReLUs, whose net inputs are positive.",
            [smooth, rectified],
            Table(["layers", "gradient: sigmoid", "", "gradient: ReLU", ""], rows),
        )


def drafts(rng: Random) -> Iterator[Draft]:
    while True:
        weight = rng.choice([1, 1, 0.8, 0.9, 1.2, 1.5, 2])
        excused = ["weight-dropped"] if weight == 1 else []
        yield Draft(
            Vanishing(rng.randint(3, 7 if weight == 2 else 10), weight, rng.choice([0.5, 0.5, 0.2, 0.4, 0.7, 0.9])),
            excused,
            repeats=weight == 1,
        )


SKILL = Skill("activations.vanishing", drafts, teaches=("weight-dropped", "slope-dropped", "power-as-product"))
