"""Which side a point is on, its signed distance, and the boundary's distance from the origin."""

from collections.abc import Iterator
from random import Random

from tutor.engine.answers import Choice
from tutor.engine.figures import Line, Point
from tutor.engine.formula import BySign, Call, Const, Formula, Ref, dot
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems import planes
from tutor.problems.givens import Givens, Num, give, give_all
from tutor.topics.perceptron.common import distinct_points, length, length_mistakes
from tutor.topics.skill import Draft, Skill


class Distance(Givens, tag="perceptron.distance"):
    weights: list[Num]
    bias: Num
    x: list[Num]

    def build(self) -> Worksheet:
        sheet = Worksheet()
        w = give_all(sheet, "w", self.weights)
        b = give(sheet, "b#", "b", self.bias)
        x = give_all(sheet, "x", self.x)
        z = sheet.step(
            "z",
            "z",
            "The net input at the point x",
            "net-input",
            dot(w, x) + b,
            Mistake("bias-dropped", dot(w, x), bias=b),
        )
        sides = Choice(
            ("the positive side", "the negative side", "on the boundary"),
            reasons=tuple(f"That is where z {sign} 0." for sign in "><="),
        )
        clues = ("The boundary is where z = 0, and w points to where z > 0.", "So look only at the sign of z.")
        side = sheet.step(
            "side", "side", "Which side of the boundary is x on?", "side", BySign(z, 2, 3, 1), answer=sides, clues=clues
        )
        norm = sheet.step(
            "norm",
            "‖w‖",
            "The length of the weight vector w",
            "length",
            length([*w]),
            *length_mistakes([*w]),
            Mistake("bias-in-length", length([*w, b])),
        )

        def distance(id: str, symbol: str, meaning: str, net: Formula, resigned: Mistake) -> Ref:
            wrong = Mistake("not-normalised", net), Mistake("root-dropped", net / norm**2, "divided")
            return sheet.step(id, symbol, meaning, id, net / norm, *wrong, resigned)

        signed = distance(
            "distance",
            "d",
            "The distance of x from the boundary, with the sign of z",
            z,
            Mistake("distance-sign", Call("abs", z) / norm),
        )
        origin = distance(
            "origin",
            "d₀",
            "The boundary's distance from the origin",
            Call("abs", b),
            Mistake("distance-sign", b / norm, "origin"),
        )
        points = [Point(x[0], x[1], "x", 2 - side), Point(Const(0), Const(0), "O")]
        normal = Line(w[1], -w[0], w[0] * x[1] - w[1] * x[0], "along w", faint=True, after=norm.id)
        lines = [normal, planes.boundary(w, b, "z = 0", sided_after=side.id)]
        setting = (
            f"A perceptron has the weights w = {sheet.vector(w)} and the bias {sheet.state(b)}. "
            f"Its boundary is the line where the net input z is 0. A point is at x = {sheet.vector(x)}."
        )
        task = (
            "Find which side x is on and its signed distance from the boundary. "
            "Then find the boundary's distance from the origin."
        )
        sheet.want(signed, "the signed distance of x from the boundary (positive where z > 0)")
        sheet.want(origin, "the distance from the origin to the boundary")
        return sheet.finish(setting, task, [side, signed, origin], planes.plane(sheet, points, lines))


def drafts(rng: Random) -> Iterator[Draft]:
    pairs = [(3, 4), (6, 8), (1.5, 2), (5, 12)] if rng.random() < 0.6 else [(1, 2), (1, 1), (2, 3), (1, 3)]
    while True:
        weights = [size * rng.choice([1, -1]) for size in rng.sample(rng.choice(pairs), 2)]
        bias = rng.choice(
            [size for size in (2, 3, 4, 5, 6, 10, 15) if size < 1.6 * max(map(abs, weights)) + 1]
        ) * rng.choice([1, -1])
        yield Draft(Distance([*weights], bias, distinct_points(rng, 1)[0]), suits=lambda sheet: bool(sheet.exact["z"]))


SKILL = Skill(
    "perceptron.distance", drafts, teaches=("bias-dropped", "root-dropped", "bias-in-length", "not-normalised")
)
