"""Losses and their gradients."""

from collections.abc import Iterator, Sequence
from random import Random

from tutor.engine.figures import ACROSS, Beside, Entry, Line, Plot, Point, Table
from tutor.engine.formula import Const, Formula, Ref
from tutor.engine.numbers import superscript
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems import losses
from tutor.problems.activations import Activation
from tutor.problems.givens import Givens, Num, give, give_all
from tutor.problems.network import Network
from tutor.problems.updates import pool
from tutor.topics import pencil
from tutor.topics.skill import Draft, Skill

_PROBABILITIES = (0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9)


def _curve(sheet: Worksheet, name: str, output: losses.Output, loss: Formula, slope: Formula | None) -> Plot:
    """The loss against y for this target, with the output on it and, once it is found, the tangent."""
    y, t = output.y, float(output.label)
    gap = abs(float(y.evaluate(sheet.exact.__getitem__)) - t)
    window = (0.01, 0.99) if "entropy" in name else (t - 1.4 * gap, t + 1.4 * gap)
    lines = [Line(slope, Const(-1), loss - slope * y, "slope", around=y)] if slope else []
    return Plot(
        ("y", "L"),
        window,
        curve=losses.loss(name, [output._replace(y=ACROSS)])[0],
        points=[Point(y, loss)],
        lines=lines,
    )


def _stated(name: str, *, summed: bool = False) -> str:
    return "L = " + losses.STATED[name].format(Σ="Σ" * summed)


class Scores(Givens, tag="losses.scores"):
    """A single output's loss and gradient, for one sample or a few."""

    loss: str
    y: list[Num]
    target: list[Num]
    mean: bool = True

    def build(self) -> Worksheet:
        sheet, several = Worksheet(), len(self.y) > 1
        rows, plots, found, slopes = list[list[Entry]](), list[Plot](), list[Ref](), list[Ref]()
        for scene, (y_value, t_value) in enumerate(zip(self.y, self.target, strict=True)):
            tag, at = superscript(f"({scene + 1})") * several, f"@{scene + 1}" * bool(scene)
            y, t = give(sheet, f"y#{tag}", f"y{tag}", y_value), give(sheet, f"t#{tag}", f"t{tag}", t_value)
            output, stage = (losses.Output(y, t, sheet.exact[t.id]), f"Sample {scene + 1}" if several else "Working")
            formula, mistakes = losses.loss(self.loss, [output])
            found.append(
                sheet.step(
                    f"loss{at}",
                    f"L{tag}",
                    "This sample's loss",
                    f"loss-{self.loss}",
                    formula,
                    *mistakes,
                    scene=scene,
                    stage=stage,
                )
            )
            formula, mistakes = losses.gradient(self.loss, output)
            meaning = "How that loss changes with its output"
            slopes.append(
                sheet.step(
                    f"gradient{at}",
                    f"∂L/∂y{tag}",
                    meaning,
                    f"gradient-{self.loss}",
                    formula,
                    *mistakes,
                    scene=scene,
                    stage=stage,
                )
            )
            rows.append([str(scene + 1), y, t, found[-1], slopes[-1]])
            plots.append(_curve(sheet, self.loss, output, found[-1], slopes[-1]))
        setting, task = f"{_stated(self.loss)}.", "Find the loss and its gradient."
        if several:
            formula, mistakes = pool(found, mean=self.mean)
            found = [
                sheet.step(
                    "objective",
                    "J",
                    "The loss of the batch",
                    "batch-loss",
                    formula,
                    *mistakes,
                    scene=len(plots) - 1,
                    stage="The batch",
                )
            ]
            rows.append(["J", "", "", found[0]])
            setting, task = (
                f"{setting} J is the {'mean' if self.mean else 'sum'} of L over the samples.",
                "Find each ∂L/∂y, and J.",
            )
        sheet.finish(setting, task, [*slopes, *found], None)
        sheet.figure = lambda scene: Beside([plots[scene], Table(["", "y", "t", "L", "∂L/∂y"], rows)])
        return sheet


def _scores(rng: Random, loss: str, outputs: Sequence[float], targets: Sequence[float]) -> Iterator[Draft]:
    samples, mean = rng.choice([1, 2, 2, 3]), rng.random() < 0.65
    while True:
        y, t = rng.sample(outputs, samples), rng.choices(targets, k=samples)
        if all(a != b for a, b in zip(y, t, strict=True)):
            yield Draft(Scores(loss, [*y], [*t], mean))


def squared(rng: Random) -> Iterator[Draft]:
    return _scores(
        rng, rng.choice(["half-squared", "squared"]), (0.2, 0.4, 0.8, 1.5, 2.5, 3, 4, -0.5, -2), (0, 1, 2, 3, -1)
    )


def binary(rng: Random) -> Iterator[Draft]:
    return _scores(rng, "binary-cross-entropy", (*_PROBABILITIES, 0.35, 0.65, 0.85, 0.15), (0, 1))


class Delta(Givens, tag="losses.delta"):
    activation: str
    loss: str
    y: list[Num]
    target: list[Num]

    def build(self) -> Worksheet:
        sheet, function = Worksheet(), Activation(self.activation)
        ys, ts = give_all(sheet, "y", self.y), give_all(sheet, "t", self.target)
        outputs = [losses.Output(y, t, sheet.exact[t.id]) for y, t in zip(ys, ts, strict=True)]
        formula, mistakes = losses.loss(self.loss, outputs)
        loss = sheet.step("loss", "L", "The loss", f"loss-{self.loss}", formula, *mistakes)
        if self.activation == "softmax":
            deltas = []
            for index, output in enumerate(outputs, 1):
                formula, mistakes = losses.cancelled_delta(output)
                symbol = "δ" + ys[index - 1].symbol[1:]
                deltas.append(
                    sheet.step(
                        f"delta.{index}",
                        symbol,
                        f"Error signal of output {index}, ∂L/∂z",
                        "cancelled-delta",
                        formula,
                        *mistakes,
                        group="delta",
                    )
                )
            plot = _curve(sheet, self.loss, max(outputs, key=lambda output: output.label), loss, None)
            table = Table(["y", "t", "δ"], [list[Entry](row) for row in zip(ys, ts, deltas, strict=True)])
            setting = f"A softmax layer gives y = {sheet.vector(ys)}, with t = {sheet.vector(ts)}"
        else:
            deltas, plot, table = self._single(sheet, function, outputs[0], loss)
            setting = f"A {self.activation} output unit gives {sheet.state(*ys)}, with {sheet.state(*ts)}"
        for each in deltas:
            sheet.want(each, f"∂L/∂z{each.symbol[1:]}")
        return sheet.finish(
            f"{setting} and {_stated(self.loss, summed=len(ys) > 1)}.", "Find δ = ∂L/∂z.", deltas, Beside([plot, table])
        )

    def _single(
        self, sheet: Worksheet, function: Activation, output: losses.Output, loss: Ref
    ) -> tuple[list[Ref], Plot, Table]:
        y, t, meaning = output.y, output.t, "Error signal of the output, ∂L/∂z"
        formula, mistakes = losses.gradient(self.loss, output)
        rows: list[list[Entry]] = [["y", y], ["t", t], ["L", loss]]
        if slope := function.slope(y, y):
            outer = sheet.step(
                "gradient", "∂L/∂y", "How the loss changes with y", f"gradient-{self.loss}", formula, *mistakes
            )
            wrong = [each for each in function.wrong_slopes(y, y) if each.id != "slope-of-z"]
            inner = sheet.step("slope", "∂y/∂z", "How y changes with z", "slope-sigmoid", slope, *wrong)
            wrong = [Mistake("slope-dropped", outer, function="sigmoid")]
            wrong += [Mistake("slope-with-cross-entropy", (y - t) * inner)] * ("entropy" in self.loss)
            delta = sheet.step("delta", "δ", meaning, "factored-delta", outer * inner, *wrong)
            rows += [["∂L/∂y", outer], ["∂y/∂z", inner]]
        else:
            outer = delta = sheet.step("delta", "δ", meaning, "output-delta-linear", formula, *mistakes)
        return [delta], _curve(sheet, self.loss, output, loss, outer), Table([], [*rows, ["δ", delta]])


def delta(rng: Random) -> Iterator[Draft]:
    square = rng.choice(["half-squared", "squared"])
    activation, loss = rng.choice(
        [("linear", square), ("sigmoid", square), ("sigmoid", "binary-cross-entropy"), ("softmax", "cross-entropy")]
    )
    while True:
        if activation == "softmax":
            tenths, hot = rng.sample(range(1, 8), 3), rng.randrange(3)
            if sum(tenths) == 10:
                yield Draft(Delta(activation, loss, [each / 10 for each in tenths], [int(k == hot) for k in range(3)]))
        elif activation == "sigmoid":
            yield Draft(
                Delta(activation, loss, [rng.choice((*_PROBABILITIES, 0.35, 0.65, 0.15, 0.85))], [rng.choice([0, 1])])
            )
        else:
            yield Draft(
                Delta(
                    activation,
                    loss,
                    [rng.choice([0.4, 0.8, 1.5, 2.5, 3.2, -0.5, -1.2])],
                    [rng.choice([0, 1, 2, 3, -1])],
                )
            )


def penalty(rng: Random) -> Iterator[Draft]:
    inputs, biased, half = rng.choice([2, 2, 3]), rng.random() < 0.5, rng.random() < 0.4
    loss = rng.choice(["absolute", "absolute", "squared", "half-squared"])
    while True:
        x = pencil.inputs(rng, pencil.WHOLE, inputs)
        layers = pencil.layers(rng, pencil.WHOLE, (inputs, 1), ["linear"], biased=biased)
        network = Network(
            [*x], layers, rng.randint(-3, 5), loss, l2=rng.choice([0.1, 0.2, 0.4, 0.5]), l2_half=half, ask=["objective"]
        )
        yield Draft(network, suits=lambda sheet: 0 < sheet.exact["loss"] <= 25)


SKILLS = [
    Skill("losses.squared", squared, ("half-confused", "error-reversed", "sum-for-mean")),
    Skill("losses.binary", binary, ("wrong-class", "log-base", "sum-for-mean")),
    Skill("losses.delta", delta, ("error-reversed", "slope-dropped", "slope-with-cross-entropy")),
    Skill("losses.penalty", penalty, ("half-confused", "decay-dropped", "bias-decayed")),
]
