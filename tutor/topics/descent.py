"""Gradient descent."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from math import copysign
from operator import mul
from random import Random

from tutor.engine.answers import Choice
from tutor.engine.calculus import derivative, substitute
from tutor.engine.figures import ACROSS, UP, Beside, Entry, Plot, Point, Table
from tutor.engine.formula import BySign, Const, Formula, Named, Ref
from tutor.engine.notation import in_symbols
from tutor.engine.numbers import superscript
from tutor.engine.reading import read_formula
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems import losses
from tutor.problems.count import WHOLE
from tutor.problems.descent import Descent, descent_figure, descent_plot, move
from tutor.problems.givens import Givens, Num, give, give_all, rate, step_id
from tutor.problems.updates import Penalty, pool
from tutor.topics.skill import Draft, Skill


def _shifted(variable: str, by: int) -> str:
    return f"({variable} {'-' if by > 0 else '+'} {abs(by)})"


def function(rng: Random) -> Iterator[Draft]:
    form, steps = rng.randrange(8), rng.choice([1, 2, 2, 3])
    while True:
        a, b, m, n = rng.choice([2, 3]), rng.choice([2, 3, 4, 6]), *rng.choices([-3, -2, -1, 1, 2, 3, 4], k=2)
        loss = [
            f"{_shifted('w', m)}^2",
            f"{a}{_shifted('w', m)}^2 + {b}",
            f"({a}w {'-' if m > 0 else '+'} {abs(m)})^2",
            f"{a}w^2 - {b}w + 1",
            f"w^3 - {3 * a}w" if steps < 3 else f"{b + 4}w",
            f"{_shifted('x', m)}^2 + {a}{_shifted('y', n)}^2",
            f"x^2 + x y + {a}y^2",
            f"(x + {a}y - {b})^2 + x^2",
        ][form]
        start: dict[str, Num] = {"w": rng.choice([1, 2, 3] if form == 4 else [-2, -1, 0, 1, 2, 4, 5])}
        if form > 4:
            start = dict(zip("xy", rng.sample([-2, -1, 1, 2, 3], 2), strict=True))
        eta = rng.choice([0.1, 0.1, 0.05, 0.2, 0.25])
        excused = (
            ["chain-rule-missed"] * (form not in (2, 7))
            + ["new-weight-used"] * (form == 5)
            + ["stale-weights"] * (form == 4)
        )
        yield Draft(Descent(loss, start, eta, min(steps, 2) if form > 4 else steps), excused, _never_stalls)


def _never_stalls(sheet: Worksheet) -> bool:
    return all(sheet.exact[step.id] != sheet.exact[step.replaces] for step in sheet.covered if step.replaces)


# What each outcome needs of the factor 1 − ηL″.
_OUTCOMES = {
    "approaches from one side": "between 0 and 1",
    "lands in one step": "of exactly 0",
    "oscillates inwards": "between −1 and 0",
    "bounces for ever": "of exactly −1",
    "diverges": "larger than 1 in size",
}


class Rate(Givens, tag="descent.rate"):
    loss: str
    start: Num
    eta: Num

    def build(self) -> Worksheet:
        sheet, loss = Worksheet(), read_formula(self.loss, ["w"])
        eta, path = rate(sheet, self.eta), [[give(sheet, "w@0", "w", self.start)]]
        slope = derivative(loss, "w")
        second = derivative(slope, "w")
        clues = (
            f"L′ = {in_symbols(slope, sheet.exact.__getitem__)}.",
            "Differentiate that once more: only the multiple of w is left.",
        )
        unchained = derivative(derivative(loss, "w", chain_rule=False), "w")
        wrong = Mistake("half-confused", second / 2, "curvature"), Mistake("chain-rule-missed", unchained)
        curvature = sheet.step("curvature", "L″", "The second derivative", "curvature", second, *wrong, clues=clues)
        meaning = "The learning rate below which descent converges"
        limit = sheet.step(
            "threshold",
            "threshold",
            meaning,
            "threshold-rate",
            2 / curvature,
            Mistake("threshold-halved", 1 / curvature),
        )
        meaning = "What each step multiplies the distance to the minimum by"
        wrong = Mistake("ascent", 1 + eta * curvature), Mistake("term-missed", eta * curvature, "factor")
        factor = sheet.step("factor", "factor", meaning, "descent-factor", 1 - eta * curvature, *wrong)
        answer = Choice(
            tuple(_OUTCOMES), reasons=tuple(f"That needs a factor {needs}." for needs in _OUTCOMES.values())
        )
        clues = (
            "A negative factor puts w on the other side of the minimum.",
            "The distance shrinks only if the factor is smaller than 1 in size.",
        )
        key = BySign(factor, BySign(factor + 1, 5, 4, 3), 2, BySign(factor - 1, 1, 5, 5))
        outcome = sheet.step("outcome", "outcome", "What does w do?", "outcome", key, answer=answer, clues=clues)
        for time in (1, 2, 3):
            old = path[-1][0]
            path.append(
                [
                    move(
                        sheet,
                        step_id("w", time=time),
                        old,
                        eta,
                        substitute(slope, {"w": old}),
                        "The first steps",
                        quiet=True,
                    )
                ]
            )
        stated = in_symbols(loss, sheet.exact.__getitem__)
        setting = f"L = {stated}. Gradient descent starts at {sheet.state(*path[0])}, with {sheet.state(eta)}."
        figure = descent_figure(sheet, substitute(loss, {"w": ACROSS}), path, [])
        sheet.want(limit, "the learning rate below which descent would converge")
        sheet.want(outcome, "As the steps go on, what does w do about the minimum?")
        return sheet.finish(setting, "Find the threshold for η, and what this η does.", [limit, outcome], figure)


def learning_rate(rng: Random) -> Iterator[Draft]:
    products = rng.choice([(0.2, 0.4, 0.5, 0.8), (1,), (1.2, 1.5, 1.6), (2,), (2.4, 2.5, 3)])  # of η and L″
    while True:
        m = rng.choice([-3, -2, -1, 1, 2, 3])
        forms: dict[str, float] = {f"{a}{_shifted('w', m)}^2".removeprefix("1"): 2 * a for a in (1, 2, 4, 5)}
        forms |= {f"{a}w^2 - {2 * a * abs(m):g}w + 3": 2 * a for a in (2, 2.5, 5)} | {f"(2w - {2 * abs(m)})^2": 8}
        loss, curvature = rng.choice(list(forms.items()))
        eta, start = float(Decimal(str(rng.choice(products))) / Decimal(curvature)), rng.choice([-4, 0, 4, 5])
        yield Draft(Rate(loss, start, eta))


class Batches(Givens, tag="descent.batch"):
    x: list[Num]
    target: list[Num]
    start: Num
    eta: Num
    size: int
    mean: bool
    larger: tuple[int, int]  # another data set's samples, and its batch size

    def build(self) -> Worksheet:
        sheet, samples = Worksheet(), len(self.x)
        eta, path = rate(sheet, self.eta), [give(sheet, "w@0", "w", self.start)]
        rows, curves, pending = list[list[Entry]](), list[Formula](), list[Ref]()
        for time, (x_value, t_value) in enumerate(zip(self.x, self.target, strict=True), 1):
            tag, w, stage = superscript(f"({time})"), path[-1], f"Update {len(path)}"
            x, t = give(sheet, f"x#{tag}", f"x{tag}", x_value), give(sheet, f"t#{tag}", f"t{tag}", t_value)
            error, mistakes = losses.gradient("half-squared", losses.Output(w * x, t, sheet.exact[t.id]))
            mistakes = [mistake.changed(partial(mul, x)) for mistake in mistakes]
            mistakes.append(Mistake("input-dropped", error, receiver="y", sender="x"))
            mistakes += [Mistake("stale-weights", (path[0] * x - t) * x)] * (len(path) > 1)
            meaning = f"∂L/∂w for sample {time}, at the current w"
            pending.append(
                sheet.step(
                    step_id("g", time=time), f"g{tag}", meaning, "sample-gradient", error * x, *mistakes, stage=stage
                )
            )
            rows.append([str(time), x, t, pending[-1]])
            curves.append(losses.loss("half-squared", [losses.Output(ACROSS * x, t, sheet.exact[t.id])])[0])
            if len(pending) == self.size or time == samples:
                gradient, mistakes = pool(pending, mean=self.mean)
                if len(pending) > 1:
                    gradient = sheet.step(
                        step_id("dw", time=len(path)),
                        "∂J/∂w",
                        "The gradient of this batch",
                        "batch-loss",
                        gradient,
                        *mistakes,
                        stage=stage,
                    )
                path.append(move(sheet, step_id("w", time=len(path)), w, eta, gradient, stage))
                rows[-1].append(path[-1])
                pending = []
        updates = self._updates(sheet)
        whole = pool(curves, mean=self.mean)[0]
        figure = Beside(
            [
                descent_plot(sheet, whole, [[w] for w in path])._replace(axes=("w", "loss over all samples")),
                Table(["", "x", "t", "g", "w"], [["start", "", "", "", path[0]], *rows]),
            ]
        )
        pooled = "mean" if self.mean else "sum"
        way = {1: "Update after each sample", samples: f"Update once, on the {pooled} of the gradients"}.get(
            self.size, f"Update on the mean gradient of each batch of {self.size}; the last is short"
        )
        sheet.want(path[-1], "w", " after one epoch")
        return sheet.finish(
            f"y = wx and L = ½(y − t)², with {sheet.state(eta)}. {way}.",
            "Find w after one epoch, then count the updates for a larger data set.",
            [path[-1], updates],
            figure,
        )

    def _updates(self, sheet: Worksheet) -> Ref:
        count, size = (
            sheet.given(f"{name}#", name, Decimal(value)) for name, value in zip("Nm", self.larger, strict=True)
        )
        whole_batches, left_over = divmod(self.larger[0], self.larger[1])
        formula = Named("ceiling", count / size, Const(whole_batches + bool(left_over)))
        wrong = Mistake("short-batch-dropped", Const(whole_batches)), Mistake("update-per-sample", count)
        meaning = (
            f"Updates in one epoch of N = {self.larger[0]} samples, in batches of m = {self.larger[1]}; "
            "a short batch is used too"
        )
        return sheet.step(
            "updates", "updates", meaning, "updates", formula, *wrong, answer=WHOLE, stage="A larger data set"
        )


def batch(rng: Random) -> Iterator[Draft]:
    samples, size, mean = rng.choice(
        [(2, 2, True), (3, 3, True), (3, 3, False), (2, 1, True), (3, 1, True), (3, 2, True)]
    )
    while True:
        x, target = rng.sample([1, 2, 3, -1, -2], samples), rng.choices([1, 2, 3, 4, 5, -1, -2], k=samples)
        larger = rng.choice([100, 250, 500, 1000, 1200]), rng.choice([16, 30, 32, 64])
        givens = Batches(
            [*x], [*target], rng.choice([0, 1, 2, 0.5, -1]), rng.choice([0.1, 0.1, 0.2]), size, mean, larger
        )
        yield Draft(givens, suits=_never_stalls)


class Decay(Givens, tag="descent.decay"):
    values: list[Num]  # the weights, then the bias
    gradients: list[Num]  # of the loss alone
    eta: Num
    l2: Num
    l2_half: bool

    def build(self) -> Worksheet:
        sheet = Worksheet()
        eta, strength = rate(sheet, self.eta), give(sheet, "l2#", "λ", self.l2)
        penalty = Penalty(strength, self.l2_half)
        *weights, bias = olds = [*give_all(sheet, "w", self.values[:-1]), give(sheet, "b#", "b", self.values[-1])]
        rows, news = list[list[Entry]](), list[Ref]()
        for old, value in zip(olds, self.gradients, strict=True):
            id, plain = old.id.removesuffix("#"), give(sheet, f"d{old.id}", f"∂L/∂{old.symbol}", value)
            if old is bias:  # its gradient is only L's, so it goes straight to the update
                wrong = penalty.off_bias((plain, []), bias)[1][0].changed(lambda gradient: bias - eta * gradient)
                news.append(move(sheet, id, old, eta, plain, "The bias", wrong))
                rows.append([old.symbol, old, plain, "", news[-1]])
                continue
            formula, mistakes = penalty.on_gradient((plain, []), old)
            meaning, stage = f"The gradient for {old.symbol}, penalty included", f"The weight {old.symbol}"
            gradient = sheet.step(
                f"d{id}", f"∂J/∂{old.symbol}", meaning, "penalty-gradient", formula, *mistakes, stage=stage
            )
            news.append(move(sheet, id, old, eta, gradient, stage))
            rows.append([old.symbol, old, plain, gradient, news[-1]])
        reach = 1.25 * max(abs(float(sheet.exact[weight.id])) for weight in weights)
        across, up = (sorted((0, copysign(reach, sheet.exact[weight.id]))) for weight in weights)
        points = [Point(weights[0], weights[1], "old"), Point(news[0], news[1], "new")]
        rings = Plot(
            ("w₁", "w₂"),
            (across[0], across[1]),
            (up[0], up[1]),
            contours=ACROSS**2 + UP**2,
            points=points,
            path=True,
            title="the penalty",
        )
        setting = f"J = L + {penalty.stated}, with biases not penalised; {sheet.state(strength, eta)}."
        for new in news:
            sheet.want(new, qualifier=" after one step on J")
        return sheet.finish(
            setting,
            "Find the weights and the bias after one step on J.",
            news,
            Beside([rings, Table(["", "value", "gradient of L", "of J", "new"], rows)]),
        )


def decay(rng: Random) -> Iterator[Draft]:
    half = rng.random() < 0.55
    while True:
        values, gradients = (rng.sample([2, 3, 4, 1.5, -2, -3, -1], 3), rng.sample([0.5, 1, 2, 3, -0.4, -1, -2], 3))
        givens = Decay([*values], [*gradients], rng.choice([0.1, 0.2, 0.5]), rng.choice([0.1, 0.2, 0.5]), half)
        yield Draft(givens, suits=_never_stalls)


_IN_A_STEP = ("ascent", "eta-dropped")

SKILLS = [
    Skill(
        "descent.function",
        function,
        (*_IN_A_STEP, "chain-rule-missed", "value-for-gradient", "new-weight-used", "stale-weights"),
    ),
    Skill("descent.rate", learning_rate, ("half-confused", "threshold-halved")),
    Skill(
        "descent.batch", batch, (*_IN_A_STEP, "input-dropped", "sum-for-mean", "stale-weights", "short-batch-dropped")
    ),
    Skill("descent.decay", decay, (*_IN_A_STEP, "half-confused", "decay-dropped", "bias-decayed")),
]
