"""The output delta of each pairing of unit and loss."""

from collections.abc import Iterator
from random import Random

from tutor.engine.derivatives import Derivative
from tutor.engine.figures import Beside, Entry, Plot, Table
from tutor.engine.formula import Ref
from tutor.engine.numbers import subscript
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems import derivatives, losses
from tutor.problems.activations import Activation
from tutor.problems.givens import Givens, Num, give_all, names
from tutor.topics.losses.common import PROBABILITIES, SIGMOID_RANGE, curve
from tutor.topics.skill import Draft, Skill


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
        loss = sheet.step("loss", "L", "The loss", losses.idea_for(self.loss), formula, *mistakes)
        if self.activation == "softmax":
            deltas = []
            for index, output in enumerate(outputs, 1):
                formula, mistakes = losses.cancelled_delta(output)
                symbol = f"δ{subscript(index)}"
                deltas.append(
                    sheet.step(
                        f"delta.{index}",
                        symbol,
                        f"The error signal of output {index}, ∂L/∂z",
                        "cancelled-delta",
                        formula,
                        *mistakes,
                        group="delta",
                    )
                )
            plot = curve(sheet, self.loss, max(outputs, key=lambda output: output.label), loss, None)
            table = Table(["y", "t", "δ"], [list[Entry](row) for row in zip(ys, ts, deltas, strict=True)])
            setting = "A softmax layer has the logits z."
            y, t = f"y = {sheet.vector(ys)}", f"t = {sheet.vector(ts)}"
        else:
            deltas, plot, table = self._single(sheet, function, outputs[0], loss)
            setting = f"A {self.activation} output unit has the net input z."
            y, t = sheet.state(*ys), sheet.state(*ts)
        for index, (each, z) in enumerate(zip(deltas, names("z", len(deltas)), strict=True)):
            sheet.differentiates(each, derivatives.behind_outputs, self.activation, ys, index, loss)
            sheet.want(each, f"∂L/∂{z}")
        return sheet.finish(
            f"{setting} {losses.introduced(self.loss, y, t, summed=len(ys) > 1)}",
            f"Find {'each' if len(deltas) > 1 else 'the'} error signal δ = ∂L/∂z.",
            deltas,
            Beside([plot, table]),
        )

    def _single(
        self, sheet: Worksheet, function: Activation, output: losses.Output, loss: Ref
    ) -> tuple[list[Ref], Plot, Table]:
        y, t, meaning = output.y, output.t, "The error signal of the output, ∂L/∂z"
        formula, mistakes = losses.gradient_alone(self.loss, output)
        rows: list[list[Entry]] = [["y", y], ["t", t], ["L", loss]]
        if function.name == "sigmoid":
            slope = function.slope(y, y)
            outer = sheet.step(
                "gradient", "∂L/∂y", "How the loss changes with y", f"gradient-{self.loss}", formula, *mistakes
            )
            wrong = function.wrong_slopes(None, y)
            inner = sheet.step("slope", "∂y/∂z", "How y changes with z", "slope-sigmoid", slope, *wrong)
            wrong = [Mistake("slope-dropped", outer, function="sigmoid")]
            if self.loss in losses.ENTROPIES:
                wrong.append(Mistake("slope-with-cross-entropy", (y - t) * inner))
            delta = sheet.step("delta", "δ", meaning, "factored-delta", outer * inner, *wrong)
            assert isinstance(y, Ref)
            sheet.differentiates(outer, Derivative, loss, y, by_a_probability=True)
            sheet.differentiates(inner, derivatives.behind_outputs, "sigmoid", [y], 0, y)
            rows += [["∂L/∂y", outer], ["∂y/∂z", inner]]
        else:
            outer = delta = sheet.step("delta", "δ", meaning, "output-delta-linear", formula, *mistakes)
        plot = curve(sheet, self.loss, output, loss, outer)
        if function.name == "sigmoid":
            plot = plot._replace(across=SIGMOID_RANGE)
        return [delta], plot, Table([], [*rows, ["δ", delta]])


def drafts(rng: Random) -> Iterator[Draft]:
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
                Delta(activation, loss, [rng.choice((*PROBABILITIES, 0.35, 0.65, 0.15, 0.85))], [rng.choice([0, 1])])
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


SKILL = Skill("losses.delta", drafts, teaches=("error-reversed", "slope-dropped", "slope-with-cross-entropy"))
