"""The `loss` kind: the loss of given predictions, and its gradient for each of them."""

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from itertools import chain

from msgspec.structs import replace

from tutor.engine.figures import Entry, Table
from tutor.engine.formula import Call, Const, Formula, Ref
from tutor.engine.numbers import subscript
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.errors import InputError
from tutor.problems import derivatives, hinge, losses
from tutor.problems.givens import (
    Givens,
    Num,
    Unused,
    choose,
    entries_of,
    give,
    named,
    number,
    rows_of,
    sample_tag,
    step_id,
)
from tutor.problems.updates import Worked, pool

MOST_PREDICTIONS = 500
_NAMES = {name: others for name, others in losses.SYNONYMS.items() if name != "output"}
_BATCHES = {"mean": ("average",), "sum": ()}

_Sample = list[tuple[Ref, Ref]]  # each prediction, with its target


class Loss(Givens, tag="loss"):
    y: list[Num | list[Num]] | Num  # or a row for each sample
    target: list[Num | list[Num]] | Num
    loss: str
    batch: str | None = None  # how the samples' losses are put together
    log_base: Num = "e"
    margin: Num = 1

    def topic(self) -> str:
        return "losses"

    def other_conventions(self, steps: Collection[str]) -> Iterator[tuple[str, "Loss"]]:
        if self._name in losses.OTHER_HALF:
            other, words = losses.OTHER_HALF[self._name]
            yield words, replace(self, loss=other)

    def rarer_conventions(self) -> Iterator[tuple[str, "Loss"]]:
        for other, words in losses.look_alikes(self._name).items():
            yield words, replace(self, loss=other)
        if self._is_a_batch:
            pooled = "sum" if self._is_averaged else "mean"
            yield f"the {pooled} over the samples", replace(self, batch=pooled)
        elif self._name in ("binary-cross-entropy", "hinge", "half-squared"):
            yield "the mean over the predictions, in place of their sum", replace(self, batch="mean")
        if self._name in losses.ENTROPIES:
            for log, base in losses.LOGS.items():
                if log != self._log:
                    yield f"logarithms to base {base}", replace(self, log_base=base if base == "e" else int(base))

    def unused(self) -> Iterator[Unused]:
        if self._log != "ln" and self._name not in losses.ENTROPIES:
            yield Unused("log_base", "this loss has no logarithm", "Remove it.")
        if number(self.margin, "margin") != 1 and self._name not in losses.HINGES:
            yield Unused("margin", "this is not a hinge loss", "Remove it.")
        if self.batch is not None and not self._is_a_batch:
            reason = "this loss is already a mean" if self._name in losses.MEANS else "there is only one sample"
            yield Unused("batch", reason, "Remove it.")

    def build(self) -> Worksheet:
        sheet = Worksheet()
        samples = self._samples(sheet)
        outputs = [[losses.Output(y, t, sheet.exact[t.id]) for y, t in sample] for sample in samples]
        name = losses.fitted_to(self._name, [[output.label for output in sample] for sample in outputs])
        _check_probabilities(sheet, name, samples)
        margin = self._margin(sheet, name)
        worked = [losses.loss(name, sample, log=self._log, margin=margin) for sample in outputs]
        idea = losses.idea_for(name) + ("" if self._log == "ln" else " other-base")
        own, whole = self._add_losses(sheet, worked, idea)
        slopes = []
        for index, (sample, row) in enumerate(zip(samples, outputs, strict=True)):
            gradients = losses.gradients(name, row, own[index] if own else whole, margin)
            for (y, _), gradient in zip(sample, gradients, strict=True):
                slopes.append(self._add_gradient(sheet, name, whole, y, gradient, len(samples)))
        self.pose(sheet, [ref.id for ref in (whole, *slopes)])
        sheet.setting = self._stated(sheet, name, samples, margin, slopes)
        self.mention_unused(sheet)
        sheet.task = f"Find {named(sheet) if self.ask else f'{whole.symbol}, and its gradient for each output'}."
        table = _table(sheet, samples, slopes, own, whole)
        sheet.figure = lambda _: table
        return sheet

    @property
    def _name(self) -> str:
        return choose(self.loss, _NAMES, "loss")

    @property
    def _log(self) -> str:
        base = choose(str(self.log_base).removesuffix(".0"), dict.fromkeys(losses.LOGS.values(), ()), "log_base")
        return next(log for log, its_base in losses.LOGS.items() if its_base == base)

    @property
    def _is_averaged(self) -> bool:
        return choose(self.batch or "mean", _BATCHES, "batch") == "mean"

    @property
    def _is_a_batch(self) -> bool:
        return len(self._rows(self.y, "y")) > 1

    def _rows(self, values: list[Num | list[Num]] | Num, key: str) -> list[list[Num]]:
        """Returns a row for each sample.

        A loss that is a mean takes all the values together, so that rmse has one root.
        """
        rows, flat = rows_of(values, key), entries_of(values, key)
        if self._name in losses.MEANS:
            return [flat]
        is_over_classes = self._name in ("cross-entropy", "multiclass-hinge")
        if self.batch and len(rows) == 1 and not is_over_classes:
            return [[value] for value in flat]
        return rows

    def _samples(self, sheet: Worksheet) -> list[_Sample]:
        ys, count = self._rows(self.y, "y"), len(entries_of(self.y, "y"))
        if not 0 < count <= MOST_PREDICTIONS or len(set(map(len, ys))) > 1:
            raise InputError(f"y: expected from 1 to {MOST_PREDICTIONS} values, and the same number in every row")
        targets = entries_of(self.target, "target")
        if len(targets) == len(ys) < count and self._name in ("cross-entropy", "hinge", "multiclass-hinge"):
            targets = [each for target in targets for each in losses.one_hot(target, len(ys[0]))]
        if len(targets) != count or len(set(map(len, rows_of(self.target, "target")))) > 1:
            raise InputError(f"target: expected a value for each value of y, which makes {count}")
        samples, each_target = [], iter(targets)
        for index, row in enumerate(ys, 1):
            sample = []
            tag = sample_tag(index, len(ys))
            for j, value in enumerate(row, 1):
                if len(ys) == 1:
                    place = [j]
                elif len(row) == 1:
                    place = [index]
                else:
                    place = [index, j]
                suffix = (subscript(j) if len(row) > 1 else "") + tag
                y = give(sheet, step_id("y", *place), f"y{suffix}", value, "y")
                sample.append((y, give(sheet, step_id("t", *place), f"t{suffix}", next(each_target), "target")))
            samples.append(sample)
        return samples

    def _margin(self, sheet: Worksheet, name: str) -> Formula:
        if number(self.margin, "margin") < 0:
            raise InputError("margin: expected 0 or more")
        is_usual = name not in losses.HINGES or number(self.margin) == 1
        return hinge.MARGIN if is_usual else give(sheet, "margin#", "margin", self.margin)

    def _add_losses(self, sheet: Worksheet, worked: Sequence[Worked], idea: str) -> tuple[list[Ref], Ref]:
        """Returns each sample's own loss, if there are several samples, and the loss of them all."""
        if len(worked) == 1:
            formula, mistakes = worked[0]
            return [], sheet.step("loss", "L", "The loss", idea, formula, *mistakes, stage="Loss")
        own = []
        for index, (formula, mistakes) in enumerate(worked, 1):
            symbol, meaning = "L" + sample_tag(index, len(worked)), f"The loss for sample {index}"
            own.append(
                sheet.step(f"loss.{index}", symbol, meaning, idea, formula, *mistakes, stage="Loss", group="loss")
            )
        formula, mistakes = pool(own, mean=self._is_averaged)
        return own, sheet.step("loss", "J", "The loss of the batch", "batch-loss", formula, *mistakes, stage="Loss")

    def _add_gradient(self, sheet: Worksheet, name: str, whole: Ref, y: Ref, worked: Worked, samples: int) -> Ref:
        formula, mistakes = worked
        idea = f"gradient-{name}"
        if name in losses.ENTROPIES and self._log != "ln":
            scale = Call("ln", Const(Decimal(losses.LOGS[self._log])))
            formula, mistakes = formula / scale, [Mistake("log-base", formula, "other", base="e")]
            idea += " other-base-slope"
        if samples > 1 and self._is_averaged:
            summed = Mistake("sum-for-mean", formula, count=str(samples))
            mistakes = [summed, *(mistake.changed(lambda wrong: wrong / samples) for mistake in mistakes)]
            formula /= samples
            idea += " mean-slope"
        symbol, meaning = f"∂{whole.symbol}/∂{y.symbol}", f"How the loss changes with {y.symbol}"
        slope = sheet.step(f"d{y.id}", symbol, meaning, idea, formula, *mistakes, stage="Gradients", group="dy")
        sheet.differentiates(slope, derivatives.of_a_loss, name, whole, y)
        return slope

    def _stated(
        self, sheet: Worksheet, name: str, samples: Sequence[_Sample], margin: Formula, slopes: Sequence[Ref]
    ) -> str:
        size = sheet.quote(margin) if isinstance(margin, Ref) else "1"
        said = [losses.introduced(name, summed=len(samples[0]) > 1, margin=size)]
        if name in losses.ENTROPIES and self._log != "ln":
            said = [said[0].replace("ln", "log"), f"Logarithms are to base {losses.LOGS[self._log]}."]
        if len(samples) > 1:
            pooled = "mean" if self._is_averaged else "sum"
            said.append(f"The loss of the batch, J, is the {pooled} of L over the samples.")
        if name in losses.HINGES and _any_is_worked(sheet, slopes):
            said.append(hinge.AT_A_CORNER)
        return " ".join(said)


def _any_is_worked(sheet: Worksheet, steps: Sequence[Ref]) -> bool:
    return not {step.id for step in sheet.covered}.isdisjoint(step.id for step in steps)


def _check_probabilities(sheet: Worksheet, name: str, samples: Sequence[_Sample]) -> None:
    if name not in losses.ENTROPIES:
        return
    for y, t in chain.from_iterable(samples):
        p, label = sheet.exact[y.id], sheet.exact[t.id]
        if not 0 <= p <= 1:
            raise InputError(f'y: {name} takes probabilities, from 0 to 1. For logits, write kind = "softmax".')
        if (p == 0 and label) or (p == 1 and label != 1 and name == "binary-cross-entropy"):
            raise InputError(f"y: {y.symbol} gives its target the probability 0, so the loss is infinite")


def _table(
    sheet: Worksheet, samples: Sequence[_Sample], slopes: Sequence[Ref], own: Sequence[Ref], whole: Ref
) -> Table:
    """Returns a table with a row for each prediction, and the loss at the foot."""
    rows: list[list[Entry]] = []
    for index, sample in enumerate(samples):
        for y, t in sample:
            rows.append([y.symbol, y, t, own[index] if own and y is sample[-1][0] else ""])
    table = Table(["", "y", "t", "L"], rows)
    covered = {step.id for step in sheet.covered}
    if _any_is_worked(sheet, slopes):
        table.add_column(f"∂{whole.symbol}/∂y", [slope if slope.id in covered else "" for slope in slopes])
    rows.append(["J" if own else "all", "", "", whole])
    return table
