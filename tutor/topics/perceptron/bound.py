"""R, the margin γ of a given separator, and the mistake bound (R/γ)²."""

from collections.abc import Iterator
from random import Random

from tutor.engine.figures import Beside, Entry, Point, Table
from tutor.engine.formula import Call, Const, Formula, dot, largest, smallest, total
from tutor.engine.numbers import superscript, unit
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems import planes
from tutor.problems.givens import Givens, Num, give, give_all
from tutor.topics import pencil
from tutor.topics.perceptron.common import distinct_points, length, length_mistakes
from tutor.topics.skill import Draft, Skill


class Bound(Givens, tag="perceptron.bound"):
    x: list[list[Num]]
    target: list[int]
    weights: list[Num]
    bias: Num = 0  # 0 for a perceptron that has none

    def build(self) -> Worksheet:
        sheet = Worksheet()
        tags = [superscript(f"({number})") for number in range(1, len(self.x) + 1)]
        w = give_all(sheet, "w", self.weights)
        b = [give(sheet, "b#", "b", self.bias)] if self.bias else []
        xs = [give_all(sheet, "x", x, tag=tag) for x, tag in zip(self.x, tags, strict=True)]
        ts = [give(sheet, f"t#{tag}", f"t{tag}", t) for t, tag in zip(self.target, tags, strict=True)]

        def squared_lengths(extra: list[Formula]) -> list[Formula]:
            return [total([*(part**2 for part in x), *extra]) for x in xs]

        squares = squared_lengths([Const(1)] if b else [])
        wrong = [Mistake("wrong-extreme", smallest(squares), wanted="largest")]
        if b:
            wrong.append(Mistake("bias-not-absorbed", largest(squared_lengths([]))))
        meaning = "The largest squared length of a sample" + (", as (x, 1)" if b else "")
        radius = sheet.step("radius-squared", "R²", meaning, "radius", largest(squares), *wrong)
        wrong = length_mistakes([*w, *b])
        if b:
            wrong.append(Mistake("bias-not-absorbed", length([*w])))
        vector = "(w, b)" if b else "w"
        norm = sheet.step("norm", f"‖{vector}‖", f"The length of {vector}", "length", length([*w, *b]), *wrong)
        margins = []
        for number, (x, t, tag) in enumerate(zip(xs, ts, tags, strict=True), 1):
            net = total([dot(w, x), *b])
            wrong = [Mistake("not-normalised", t * net), Mistake("label-dropped", net / norm)]
            wrong += [Mistake("bias-dropped", t * dot(w, x) / norm, bias=each) for each in b]
            meaning = f"The margin of sample {number}, with {vector} scaled to length 1"
            margins.append(
                sheet.step(f"margin.{number}", f"γ{tag}", meaning, "margin", t * net / norm, *wrong, group="margin")
            )
        gamma = sheet.step(
            "margin",
            "γ",
            "The margin of the whole set of samples",
            "least-margin",
            smallest(margins),
            Mistake("wrong-extreme", largest(margins), wanted="smallest"),
        )
        unsquared = (Mistake("square-dropped", Call("sqrt", radius) / gamma), Mistake("square-dropped", radius / gamma))
        whole = Mistake("rounded-down", Const(int(sheet.exact[radius.id] / sheet.exact[gamma.id] ** 2 + unit(9))))
        bound = sheet.step(
            "bound",
            "(R/γ)²",
            "The mistake bound: a limit on the number of updates",
            "bound",
            radius / gamma**2,
            *unsquared,
            Mistake("square-dropped", radius**2 / gamma**2, "twice"),
            whole,
        )
        points = [Point(x[0], x[1], str(number), t) for number, (x, t) in enumerate(zip(xs, ts, strict=True), 1)]
        rows: list[list[Entry]] = [
            [str(number), *x, t, margin] for number, (x, t, margin) in enumerate(zip(xs, ts, margins, strict=True), 1)
        ]
        plane = planes.plane(
            sheet, points, [planes.boundary(w, b[0] if b else Const(0), "separator", sided_after=w[0].id)]
        )
        separator = f"the weights w = {sheet.vector(w)}" + (f" and the bias {sheet.state(*b)}" if b else "")
        setting = (
            f"A perceptron starts from zero weights. Its samples can be separated by {separator}, with the margin γ. "
            "The longest sample x has length R. "
        ) + ("To include the bias, use (x, 1) and (w, b)." if b else "There is no bias.")
        wanted = "the mistake bound (R/γ)², without rounding it down"
        sheet.want(bound, "the value of the mistake bound (R/γ)²")
        return sheet.finish(
            setting, f"Find {wanted}.", [bound], Beside([plane, Table(["", "x₁", "x₂", "t", "margin"], rows)])
        )


def drafts(rng: Random) -> Iterator[Draft]:
    separators = (
        [(3, 4, 0), (6, 8, 0), (1, 2, 0)] if rng.random() < 0.5 else [(2, 2, 1), (1, 2, 2), (2, 6, 3), (4, 4, 2)]
    )
    while True:
        *sizes, bias = (size * rng.choice([1, -1]) for size in rng.choice(separators))
        weights, x = list[Num](rng.sample(sizes, 2)), distinct_points(rng, 3)
        nets = [pencil.weighted_sum(weights, point) + bias for point in x]
        if all(nets) and min(nets) < 0 < max(nets):
            yield Draft(
                Bound(x, [1 if net > 0 else -1 for net in nets], weights, bias), suits=_last_margin_is_not_least
            )


def _last_margin_is_not_least(sheet: Worksheet) -> bool:
    return sheet.exact["margin"] != sheet.exact["margin.3"]


SKILL = Skill(
    "perceptron.bound", drafts, teaches=("wrong-extreme", "bias-not-absorbed", "not-normalised", "square-dropped")
)
