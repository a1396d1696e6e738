"""The perceptron."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tutor.engine.answers import Choice
from tutor.engine.figures import Beside, Entry, Line, Point, Table
from tutor.engine.formula import BySign, Call, Const, Formula, Ref, dot, largest, smallest, total
from tutor.engine.numbers import superscript, unit
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems import planes
from tutor.problems.givens import Givens, Num, give, give_all
from tutor.problems.perceptron import Perceptron
from tutor.topics import pencil
from tutor.topics.skill import Draft, Skill

_COORDINATES, _WEIGHTS, _BIASES = (-3, -2, -1, 1, 2, 3), (-3, -2, -1, 1, 2, 3, 0.5), (-3, -2, -1, 1, 2, 3)
_IN_A_RULE = ("bias-dropped", "rule-confused", "not-updated", "error-reversed", "input-dropped")


def _points(rng: Random, count: int, inputs: int = 2) -> list[list[Num]]:
    while True:
        points: list[list[Num]] = [list(rng.choices(_COORDINATES, k=inputs)) for _ in range(count)]
        if len(set(map(tuple, points))) == count:
            return points


def _perceptrons(rng: Random, samples: int, *, on_the_boundary: bool, inputs: int = 2) -> Iterator[Perceptron]:
    """Under one choice of conventions. The boundary, if asked, passes through the first sample."""
    low = rng.choice([0, -1, -1])
    rule, tie = (rng.choice(["mistake", "mistake", "error"]) if low else "error", rng.choice([1, 1, low, low, 0]))
    eta = rng.choice([1, 1, 0.5, 2, 0.1])
    while True:
        x, weights = _points(rng, samples, inputs), list[Num](rng.choices(_WEIGHTS, k=inputs))
        bias = pencil.balancing_bias(weights, x[0]) if on_the_boundary else rng.choice(_BIASES)
        target = rng.choices([low, 1], k=samples)
        yield Perceptron([*x], weights, [*target], bias, eta, labels=(low, 1), tie=tie, rule=rule)


def output(rng: Random) -> Iterator[Draft]:
    tied = rng.random() < 0.7
    for perceptron in _perceptrons(rng, rng.choice([2, 3]), on_the_boundary=tied, inputs=rng.choice([2, 2, 3])):
        shuffled = rng.sample(perceptron.x, len(perceptron.x))
        yield Draft(
            replace(perceptron, x=shuffled, target=None, eta=1, rule=None),
            [] if tied else ["tie-reversed"],
            repeats=tied and perceptron.tie == 0,
        )


def update(rng: Random) -> Iterator[Draft]:
    then, train_bias = rng.choice(["shift", "shift", "shift", "shift-in-symbols", None]), rng.random() < 0.85
    # From a tie the shift would only repeat the new z, so those problems stop at the weights.
    for perceptron in _perceptrons(rng, 1, on_the_boundary=then is None):
        plain = perceptron.build()
        if plain.exact["y"] != plain.exact["t#"]:
            alike = abs(plain.exact["y"] - plain.exact["t#"]) == 1  # then both ±1 rules give the same
            givens = replace(perceptron, then=then, train_bias=train_bias)
            yield Draft(givens, ["rule-confused"] * alike, repeats=not (then or perceptron.tie))


def epoch(rng: Random) -> Iterator[Draft]:
    samples, then = rng.choice([3, 3, 4]), rng.choice(["converged", "converged", "reversed", "from-zero"])

    def mixed(sheet: Worksheet) -> bool:
        """Whether it has an early update, and a sample that needs none."""
        needless = [step.quiet for id, step in sheet.steps.items() if id.startswith("b")]
        return any(needless) and not all(needless[:-1])

    for perceptron in _perceptrons(rng, samples, on_the_boundary=False):
        if len(set(map(str, perceptron.target if isinstance(perceptron.target, list) else []))) == 2:
            yield Draft(replace(perceptron, then=then), ["rule-confused"] * (perceptron.tie == 0), mixed)


def _length(vector: list[Formula]) -> Formula:
    return Call("sqrt", total(part**2 for part in vector))


def _length_mistakes(vector: list[Formula]) -> list[Mistake]:
    return [
        Mistake("root-dropped", total(part**2 for part in vector)),
        Mistake("length-as-sum", total(Call("abs", part) for part in vector)),
    ]


class Distance(Givens, tag="perceptron.distance"):
    weights: list[Num]
    bias: Num
    x: list[Num]

    def build(self) -> Worksheet:
        sheet = Worksheet()
        w, b, x = (give_all(sheet, "w", self.weights), give(sheet, "b#", "b", self.bias), give_all(sheet, "x", self.x))
        z = sheet.step(
            "z", "z", "Net input at the point", "net-input", dot(w, x) + b, Mistake("bias-dropped", dot(w, x), bias=b)
        )
        sides = Choice(
            ("the positive side", "the negative side", "on the boundary"),
            reasons=("That needs z > 0.", "That needs z < 0.", "That needs z = 0."),
        )
        clues = ("The boundary is where z = 0, and w points to where z > 0.", "So look only at the sign of z.")
        side = sheet.step(
            "side",
            "side",
            "Which side of the boundary is it on?",
            "side",
            BySign(z, 2, 3, 1),
            answer=sides,
            clues=clues,
        )
        norm = sheet.step(
            "norm",
            "‖w‖",
            "Length of the weight vector",
            "length",
            _length([*w]),
            *_length_mistakes([*w]),
            Mistake("bias-in-length", _length([*w, b])),
        )

        def distance(id: str, symbol: str, meaning: str, net: Formula) -> Ref:
            wrong = Mistake("not-normalised", net), Mistake("root-dropped", net / norm**2, "divided")
            return sheet.step(id, symbol, meaning, id, net / norm, *wrong)

        signed = distance("distance", "d", "The point's signed distance from the boundary", z)
        origin = distance("origin", "d₀", "The boundary's distance from the origin", Call("abs", b))
        points = [Point(x[0], x[1], "x", 2 - side), Point(Const(0), Const(0), "O")]
        normal = Line(w[1], -w[0], w[0] * x[1] - w[1] * x[0], "along w", faint=True, after=norm.id)
        lines = [normal, planes.boundary(w, b, "z = 0", sided_after=side.id)]
        setting = f"A perceptron has w = {sheet.vector(w)} and {sheet.state(b)}. Take the point x = {sheet.vector(x)}."
        task = "Find its side and signed distance, then the boundary's distance from the origin."
        sheet.want(signed, "its signed distance from the boundary (positive where z > 0)")
        sheet.want(origin, "the distance to the boundary from the origin, and not from x")
        return sheet.finish(setting, task, [side, signed, origin], planes.plane(sheet, points, lines))


def distance(rng: Random) -> Iterator[Draft]:
    pairs = [(3, 4), (6, 8), (1.5, 2), (5, 12)] if rng.random() < 0.6 else [(1, 2), (1, 1), (2, 3), (1, 3)]
    while True:
        weights = [size * rng.choice([1, -1]) for size in rng.sample(rng.choice(pairs), 2)]
        bias = rng.choice(
            [size for size in (2, 3, 4, 5, 6, 10, 15) if size < 1.6 * max(map(abs, weights)) + 1]
        ) * rng.choice([1, -1])
        yield Draft(Distance([*weights], bias, _points(rng, 1)[0]), suits=lambda sheet: bool(sheet.exact["z"]))


class Bound(Givens, tag="perceptron.bound"):
    x: list[list[Num]]
    target: list[int]
    weights: list[Num]
    bias: Num = 0  # 0 for a perceptron that has none

    def build(self) -> Worksheet:
        sheet, tags = Worksheet(), [superscript(f"({number})") for number in range(1, len(self.x) + 1)]
        w, b = give_all(sheet, "w", self.weights), [give(sheet, "b#", "b", self.bias)] * bool(self.bias)
        xs = [give_all(sheet, "x", x, tag=tag) for x, tag in zip(self.x, tags, strict=True)]
        ts = [give(sheet, f"t#{tag}", f"t{tag}", t) for t, tag in zip(self.target, tags, strict=True)]

        def squared_lengths(extra: list[Formula]) -> list[Formula]:
            return [total([*(part**2 for part in x), *extra]) for x in xs]

        squares = squared_lengths([Const(1)] * len(b))
        wrong = [Mistake("wrong-extreme", smallest(squares), wanted="largest")]
        wrong += [Mistake("bias-not-absorbed", largest(squared_lengths([])))] * len(b)
        meaning = "The largest squared length of a sample" + (", with its extra 1" if b else "")
        radius = sheet.step("radius-squared", "R²", meaning, "radius", largest(squares), *wrong)
        wrong = _length_mistakes([*w, *b]) + [Mistake("bias-not-absorbed", _length([*w]))] * len(b)
        norm = sheet.step(
            "norm", "‖(w, b)‖" if b else "‖w‖", "Length of the separator", "length", _length([*w, *b]), *wrong
        )
        margins = []
        for number, (x, t, tag) in enumerate(zip(xs, ts, tags, strict=True), 1):
            net = total([dot(w, x), *b])
            wrong = [Mistake("not-normalised", t * net), Mistake("label-dropped", net / norm)]
            wrong += [Mistake("bias-dropped", t * dot(w, x) / norm, bias=each) for each in b]
            meaning = f"Margin of sample {number}, under the separator scaled to unit length"
            margins.append(
                sheet.step(f"margin.{number}", f"γ{tag}", meaning, "margin", t * net / norm, *wrong, group="margin")
            )
        gamma = sheet.step(
            "margin",
            "γ",
            "The separator's margin",
            "least-margin",
            smallest(margins),
            Mistake("wrong-extreme", largest(margins), wanted="smallest"),
        )
        unsquared = (Mistake("square-dropped", Call("sqrt", radius) / gamma), Mistake("square-dropped", radius / gamma))
        whole = Mistake("rounded-down", Const(int(sheet.exact[radius.id] / sheet.exact[gamma.id] ** 2 + unit(9))))
        bound = sheet.step(
            "bound",
            "(R/γ)²",
            "The most updates that training can make, not rounded down",
            "bound",
            radius / gamma**2,
            *unsquared,
            whole,
        )
        points = [Point(x[0], x[1], str(number), t) for number, (x, t) in enumerate(zip(xs, ts, strict=True), 1)]
        rows: list[list[Entry]] = [
            [str(number), *x, t, margin] for number, (x, t, margin) in enumerate(zip(xs, ts, margins, strict=True), 1)
        ]
        plane = planes.plane(sheet, points, [planes.boundary(w, b[0] if b else Const(0), "separator")])
        having = f"{sheet.state(*b)}, absorbed by giving each sample an extra input of 1" if b else "no bias"
        setting = (
            f"Training starts from zero weights. The samples are separated by w = {sheet.vector(w)} with {having}."
        )
        sheet.want(bound, "the mistake bound (R/γ)² for this separator, not rounded down")
        return sheet.finish(
            setting,
            "Find the mistake bound (R/γ)², not rounded down.",
            [bound],
            Beside([plane, Table(["", "x₁", "x₂", "t", "margin"], rows)]),
        )


def bound(rng: Random) -> Iterator[Draft]:
    separators = (
        [(3, 4, 0), (6, 8, 0), (1, 2, 0)] if rng.random() < 0.5 else [(2, 2, 1), (1, 2, 2), (2, 6, 3), (4, 4, 2)]
    )
    while True:
        *sizes, bias = (size * rng.choice([1, -1]) for size in rng.choice(separators))
        weights, x = list[Num](rng.sample(sizes, 2)), _points(rng, 3)
        nets = [pencil.weighted_sum(weights, point) + bias for point in x]
        if all(nets) and min(nets) < 0 < max(nets):
            yield Draft(
                Bound(x, [1 if net > 0 else -1 for net in nets], weights, bias), suits=_last_margin_is_not_least
            )


def _last_margin_is_not_least(sheet: Worksheet) -> bool:
    return sheet.exact["margin"] != sheet.exact["margin.3"]


SKILLS = [
    Skill("perceptron.output", output, ("bias-dropped", "tie-reversed")),
    Skill("perceptron.distance", distance, ("bias-dropped", "root-dropped", "bias-in-length", "not-normalised")),
    Skill("perceptron.update", update, _IN_A_RULE),
    Skill("perceptron.epoch", epoch, (*_IN_A_RULE[1:], "updated-when-right", "stale-weights")),
    Skill("perceptron.bound", bound, ("wrong-extreme", "bias-not-absorbed", "not-normalised", "square-dropped")),
]
