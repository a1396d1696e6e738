"""An output's loss and gradient, and its curve."""

from collections.abc import Iterator, Sequence
from random import Random

from tutor.engine.figures import ACROSS, Beside, Entry, Line, Plot, Point, Table
from tutor.engine.formula import Const, Formula, Ref
from tutor.engine.worksheet import Mistake, Step, Worksheet
from tutor.problems import derivatives, losses
from tutor.problems.givens import Givens, Num, give, sample_tag, step_id
from tutor.problems.updates import pool
from tutor.topics.skill import Draft

PROBABILITIES = (0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9)
SIGMOID_RANGE = (0.01, 0.99)  # as far as it is plotted


def curve(sheet: Worksheet, name: str, output: losses.Output, loss: Formula, slope: Formula | None) -> Plot:
    """Returns a plot of the loss against y, with the output on it and, once it is found, the tangent."""
    y, t = output.y, float(output.label)
    gap = abs(float(y.evaluate(sheet.exact.__getitem__)) - t)
    window = SIGMOID_RANGE if name in losses.ENTROPIES else (t - 1.4 * gap, t + 1.4 * gap)
    lines = [Line(slope, Const(-1), loss - slope * y, "slope", around=y)] if slope else []
    return Plot(
        ("y", "L"),
        window,
        curve=losses.loss(name, [output._replace(y=ACROSS)])[0],
        points=[Point(y, loss)],
        lines=lines,
    )


class Scores(Givens, tag="losses.scores"):
    """A single output's loss and gradient, for one sample or a few."""

    loss: str
    y: list[Num]
    target: list[Num]
    mean: bool = True

    def build(self) -> Worksheet:
        sheet, several = Worksheet(), len(self.y) > 1
        rows = list[list[Entry]]()
        plots = list[Plot]()
        found = list[Ref]()
        slopes = list[Ref]()
        for scene, (y_value, t_value) in enumerate(zip(self.y, self.target, strict=True)):
            time = scene + 1
            tag = sample_tag(time, len(self.y))
            y = give(sheet, f"y#{tag}", f"y{tag}", y_value)
            t = give(sheet, f"t#{tag}", f"t{tag}", t_value)
            output = losses.Output(y, t, sheet.exact[t.id])
            stage = f"Sample {time}" if several else Step.WORKING
            which = stage.lower() if several else "this sample"
            formula, mistakes = losses.loss(self.loss, [output])
            found.append(
                sheet.step(
                    step_id("loss", time=time),
                    f"L{tag}",
                    f"The loss for {which}",
                    losses.idea_for(self.loss),
                    formula,
                    *mistakes,
                    scene=scene,
                    stage=stage,
                )
            )
            formula, mistakes = losses.gradient_alone(self.loss, output)
            if several and self.mean:
                mistakes.append(Mistake("sum-for-mean", formula / len(self.y), "own", count=str(len(self.y))))
            meaning = f"How the loss for {which} changes with its output"
            slopes.append(
                sheet.step(
                    step_id("gradient", time=time),
                    f"∂L/∂y{tag}",
                    meaning,
                    f"gradient-{self.loss}",
                    formula,
                    *mistakes,
                    scene=scene,
                    stage=stage,
                )
            )
            sheet.differentiates(slopes[-1], derivatives.of_a_loss, self.loss, found[-1], y)
            rows.append([str(time), y, t, found[-1], slopes[-1]])
            plots.append(curve(sheet, self.loss, output, found[-1], slopes[-1]))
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
            pooled = "mean" if self.mean else "sum"
            setting = f"{losses.introduced(self.loss)} The loss of the batch, J, is the {pooled} of L over the samples."
            task = "Find the gradient ∂L/∂y of each sample's own loss, and then J."
        else:
            setting = losses.introduced(self.loss, sheet.state(y), sheet.state(t))
            task = "Find the loss and its gradient ∂L/∂y."
        for number, slope in enumerate(slopes, 1):
            sheet.want(slope, f"∂L/∂y for sample {number}" if several else "the gradient ∂L/∂y")
        sheet.want(found[0], "J" if several else "the loss")
        sheet.finish(setting, task, [*slopes, *found], None)
        sheet.figure = lambda scene: Beside([plots[scene], Table(["sample", "y", "t", "L", "∂L/∂y"], rows)])
        return sheet


def scores(rng: Random, loss: str, outputs: Sequence[float], targets: Sequence[float]) -> Iterator[Draft]:
    samples, mean = rng.choice([1, 2, 2, 3]), rng.random() < 0.65
    while True:
        y, t = rng.sample(outputs, samples), rng.choices(targets, k=samples)
        if all(a != b for a, b in zip(y, t, strict=True)):
            yield Draft(Scores(loss, [*y], [*t], mean))
