"""Batch, stochastic and mini-batch updates, and the updates in an epoch."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from math import ceil
from operator import mul
from random import Random

from tutor.engine.figures import ACROSS, Beside, Entry, Table
from tutor.engine.formula import Const, Formula, Named, Ref
from tutor.engine.numbers import superscript
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems import derivatives, losses
from tutor.problems.count import WHOLE
from tutor.problems.descent import move
from tutor.problems.givens import Givens, Num, give, rate, step_id
from tutor.problems.paths import descent_plot
from tutor.problems.updates import pool
from tutor.topics.descent.common import IN_A_STEP, never_stalls
from tutor.topics.skill import Draft, Skill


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
        rows = list[list[Entry]]()
        curves = list[Formula]()
        pending = list[Ref]()
        pairs = list[tuple[Ref, Ref]]()
        for time, (x_value, t_value) in enumerate(zip(self.x, self.target, strict=True), 1):
            tag = superscript(f"({time})")
            w = path[-1]
            stage = f"Update {len(path)}"
            x = give(sheet, f"x#{tag}", f"x{tag}", x_value)
            t = give(sheet, f"t#{tag}", f"t{tag}", t_value)
            error, mistakes = losses.gradient("half-squared", losses.Output(w * x, t, sheet.exact[t.id]))
            mistakes = [mistake.changed(partial(mul, x)) for mistake in mistakes]
            mistakes.append(Mistake("input-dropped", error, receiver="y", sender="x"))
            if len(path) > 1:
                mistakes.append(Mistake("stale-weights", (path[0] * x - t) * x))
            meaning = f"The gradient ∂L/∂w for sample {time}, at the current w"
            pending.append(
                sheet.step(
                    step_id("g", time=time), f"g{tag}", meaning, "sample-gradient", error * x, *mistakes, stage=stage
                )
            )
            pairs.append((x, t))
            sheet.differentiates(pending[-1], derivatives.of_a_line, w, [(x, t)], mean=self.mean)
            rows.append([str(time), x, t, pending[-1]])
            curves.append(losses.loss("half-squared", [losses.Output(ACROSS * x, t, sheet.exact[t.id])])[0])
            if len(pending) == self.size or time == samples:
                gradient, mistakes = pool(pending, mean=self.mean)
                if len(pending) > 1:
                    gradient = sheet.step(
                        step_id("dw", time=len(path)),
                        "g",
                        "The gradient of this batch",
                        "pooled-gradient",
                        gradient,
                        *mistakes,
                        stage=stage,
                    )
                    sheet.differentiates(gradient, derivatives.of_a_line, w, pairs[-len(pending) :], mean=self.mean)
                path.append(
                    move(sheet, step_id("w", time=len(path)), w, eta, gradient, stage, after=f"update {len(path)}")
                )
                rows[-1].append(path[-1])
                pending = []
        updates = self._updates(sheet)
        whole = pool(curves, mean=self.mean)[0]
        figure = Beside(
            [
                descent_plot(sheet, whole, [[w] for w in path])._replace(axes=("w", "overall loss")),
                Table(["", "x", "t", "g", "w"], [["start", "", "", "", path[0]], *rows]),
            ]
        )
        pooled = "mean" if self.mean else "sum"
        if self.size == samples:
            way = f"Update once, by the {pooled} of the gradients"
        elif self.size == 1:
            way = "Update after each sample"
        else:
            way = f"Use the mean gradient of each batch of up to {self.size}"
        sheet.want(path[-1], "w", " after one epoch")
        return sheet.finish(
            f"The output y = wx has the loss {losses.stated('half-squared')} for the target t. "
            f"Start at the weight {sheet.state(path[0])}, with the learning rate {sheet.state(eta)}. {way}.",
            f"Find w after one epoch. Then count the updates in an epoch of {self._larger_set}.",
            [path[-1], updates],
            figure,
        )

    @property
    def _larger_set(self) -> str:
        return "N = {} samples in batches of m = {} (the last may be smaller)".format(*self.larger)

    def _updates(self, sheet: Worksheet) -> Ref:
        samples, batch_size = self.larger
        count = sheet.given("N#", "N", Decimal(samples))
        size = sheet.given("m#", "m", Decimal(batch_size))
        whole_batches = samples // batch_size
        formula = Named("ceiling", count / size, Const(ceil(samples / batch_size)))
        wrong = Mistake("short-batch-dropped", Const(whole_batches)), Mistake("update-per-sample", count)
        meaning = "The number of updates in one epoch of the N samples"
        return sheet.step(
            "updates", "updates", meaning, "updates", formula, *wrong, answer=WHOLE, stage="A larger data set"
        )


def drafts(rng: Random) -> Iterator[Draft]:
    samples, size, mean = rng.choice(
        [(2, 2, True), (3, 3, True), (3, 3, False), (2, 1, True), (3, 1, True), (3, 2, True)]
    )
    while True:
        x = rng.sample([1, 2, 3, -1, -2], samples)
        target = rng.choices([1, 2, 3, 4, 5, -1, -2], k=samples)
        larger = rng.choice([100, 250, 500, 1000, 1200]), rng.choice([16, 30, 32, 64])
        givens = Batches(
            [*x], [*target], rng.choice([0, 1, 2, 0.5, -1]), rng.choice([0.1, 0.1, 0.2]), size, mean, larger
        )
        yield Draft(givens, suits=never_stalls)


SKILL = Skill(
    "descent.batch",
    drafts,
    teaches=(*IN_A_STEP, "input-dropped", "sum-for-mean", "stale-weights", "short-batch-dropped"),
)
