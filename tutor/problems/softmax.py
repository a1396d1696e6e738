"""The `softmax` kind: logits to probabilities, and their cross-entropy."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cache, partial
from typing import Annotated

from msgspec import Meta, field

from tutor.engine.derivatives import Derivative
from tutor.engine.figures import Bar, Entry, Table
from tutor.engine.formula import BySign, Call, Const, Formula, Ref, total
from tutor.engine.numbers import ONE, ZERO, subscript
from tutor.engine.worksheet import Mistake, OtherRoute, Worksheet
from tutor.errors import InputError
from tutor.problems import losses
from tutor.problems.activations import sigmoid
from tutor.problems.givens import MOST_NAMED, Givens, Num, give_all, named
from tutor.words import listed, mid_sentence

SHIFTED = " First subtract the {} logit, m, from every logit. This does not change the probabilities."
_EXTREMES = {"largest": max, "smallest": min}
_NEEDS_SHIFTING = 200  # e to more than this is past any use


class Softmax(Givens, tag="softmax"):
    logits: Annotated[list[Num], Meta(min_length=2, max_length=500)]
    true_class: int | None = field(default=None, name="class")

    def topic(self) -> str:
        return "softmax"

    def build(self, *, shift: str = "") -> Worksheet:
        """`shift` says which logit is subtracted from each, if any: the "largest" or the "smallest"."""
        if self.true_class is not None and not 1 <= self.true_class <= len(self.logits):
            raise InputError(f"class: expected a number from 1 to {len(self.logits)}")
        sheet = Worksheet()
        z = give_all(sheet, "z", self.logits, "logits")
        logits = [sheet.exact[ref.id] for ref in z]
        if abs(max(logits)) > _NEEDS_SHIFTING:
            shift = "largest"
        if not shift:
            sheet.other_routes = self._other_routes(logits)
        p, table = probabilities(sheet, z, shift=shift)
        final, wanted = p, "the probability p of each class"
        logit_of: dict[str, Ref] = {}  # by the id of its δ
        if self.true_class:
            loss, *deltas = final = self._add_loss_and_deltas(sheet, p, table)
            for delta, logit in zip(deltas, z, strict=True):
                sheet.differentiates(delta, Derivative, loss, logit)
                logit_of[delta.id] = logit
            wanted = "the cross-entropy loss L, and the gradient δ = ∂L/∂z for each logit"
        self.pose(sheet, [ref.id for ref in final])
        sheet.setting = introduced(sheet, z)
        if self.true_class:
            sheet.setting += f" The true class is class {self.true_class}."
        if shift:
            sheet.setting += SHIFTED.format(shift)
        if self.ask:
            is_few = len(sheet.ask) <= MOST_NAMED
            wanted = listed([mid_sentence(step.meaning) for step in sheet.ask]) if is_few else named(sheet)
        sheet.task = f"Find {wanted}."
        for step in sheet.ask:
            if step.id in logit_of:
                sheet.want(step, f"∂L/∂{logit_of[step.id].symbol}", " for the cross-entropy loss L")
            else:
                sheet.want(step, mid_sentence(step.meaning))
        sheet.figure = lambda _: table
        return sheet

    def _other_routes(self, logits: Sequence[Decimal]) -> list[OtherRoute]:
        shifts = [name for name, extreme in _EXTREMES.items() if extreme(logits)]
        if max(logits) - min(logits) > _NEEDS_SHIFTING:
            shifts = [name for name in shifts if name == "largest"]
        return [
            OtherRoute(name, f"subtract the {name} logit first", cache(partial(self.build, shift=name)))
            for name in shifts
        ]

    def _add_loss_and_deltas(self, sheet: Worksheet, p: Sequence[Ref], table: Table) -> list[Ref]:
        hot = [ONE if index == self.true_class else ZERO for index in range(1, len(p) + 1)]
        t = [sheet.given(f"t.{index}#t", f"t{subscript(index)}", value) for index, value in enumerate(hot, 1)]
        outputs = list(map(losses.Output, p, t, hot))
        formula, mistakes = losses.loss("cross-entropy", outputs)
        final = [
            sheet.step("loss", "L", "The cross-entropy loss", "loss-cross-entropy", formula, *mistakes, stage="Loss")
        ]
        for index, output in enumerate(outputs, 1):
            formula, mistakes = losses.cancelled_delta(output)
            mistakes.append(Mistake("wrong-class", output.y - (1 - output.t), "delta"))
            if not output.label:
                mistakes.append(Mistake("wrong-class", Const(0), "absent"))
            meaning = f"The gradient ∂L/∂z{subscript(index)} for logit {index}"
            final.append(
                sheet.step(
                    f"delta.{index}",
                    f"δ{subscript(index)}",
                    meaning,
                    "cancelled-delta",
                    formula,
                    *mistakes,
                    stage="Gradient",
                    group="delta",
                )
            )
        table.add_column("t", t)
        table.add_column("δ", final[1:])
        return final


def introduced(sheet: Worksheet, z: Sequence[Ref]) -> str:
    logits = f"the logits z = {sheet.vector(z)}" if len(z) <= 8 else f"{len(z)} logits z"
    return f"A softmax layer has {logits}, one for each class."


def probabilities(sheet: Worksheet, z: Sequence[Ref], *, shift: str) -> tuple[list[Ref], Table]:
    top = None
    if shift:
        extreme = _EXTREMES[shift]((ref.id for ref in z), key=sheet.exact.__getitem__)
        top = sheet.given("m#", "m", sheet.exact[extreme], sheet.givens[extreme])
    sheet.stated |= {"m#"}  # it is one of the logits
    powers: list[Formula] = [logit - top if top else logit for logit in z]
    exps = [
        sheet.step(
            f"exp.{index}",
            f"e^({logit.symbol} − m)" if top else f"e^{logit.symbol}",
            f"The exponential for class {index}",
            "exponential",
            Call("exp", power),
            Mistake("not-exponentiated", power, "raw"),
            Mistake("exponent-negated", Call("exp", -power)),
            Mistake("exponent-negated", BySign(power, -Call("exp", -power), 1, Call("exp", power)), "outside"),
            stage="Exponentials",
            group="exp",
        )
        for index, (logit, power) in enumerate(zip(z, powers, strict=True), 1)
    ]
    raw_sum = total(z)
    missed = [Mistake("term-missed", total(other for other in exps if other is not each), term=each) for each in exps]
    whole = sheet.step(
        "sum",
        "S",
        "The sum of the exponentials",
        "exponential-sum",
        total(exps),
        Mistake("not-exponentiated", raw_sum, "raw"),
        *missed,
        stage="Exponentials",
        minor=True,
    )
    p = [
        sheet.step(
            f"p.{index}",
            f"p{subscript(index)}",
            f"The probability of class {index}",
            "share",
            each / whole,
            Mistake("not-exponentiated", logit / raw_sum),
            Mistake("wrong-activation", sigmoid(logit), used="sigmoid", function="softmax"),
            stage="Probabilities",
            group="p",
        )
        for index, (logit, each) in enumerate(zip(z, exps, strict=True), 1)
    ]
    rows: list[list[Entry]] = [
        [str(index), *refs, Bar(refs[-1])] for index, refs in enumerate(zip(z, exps, p, strict=True), 1)
    ]
    return p, Table(["class", "z", "e^(z − m)" if top else "e^z", "p", ""], [*rows, ["sum", "", whole]])
