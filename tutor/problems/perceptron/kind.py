"""The keys of a perceptron problem, and its wording."""

import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tutor.engine.formula import Ref
from tutor.engine.numbers import show, superscript
from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError
from tutor.problems.givens import (
    Givens,
    Num,
    Unused,
    bias_for,
    choose,
    give,
    give_all,
    named,
    number,
    rate,
    rows_of,
    samples_of,
)
from tutor.problems.perceptron.figure import draw
from tutor.problems.perceptron.sequels import SEQUELS, sequel
from tutor.problems.perceptron.training import Rules, Sample, State, Visit, visit
from tutor.words import counted, in_words

RULES = {"error": ("delta", "difference"), "mistake": ("on-mistake",)}  # only a stored drill may say "delta"
_ADALINE = (
    'For Adaline, η(t − z)x, write kind = "network" with loss = "half-squared", batch = "each", '
    'and one [[layers]] table that holds the weights as one row, the bias and activation = "linear".'
)


class Perceptron(Givens, tag="perceptron"):
    x: list[Num | list[Num]]
    weights: list[Num]
    target: list[Num | list[Num]] | Num | None = None  # left out: outputs only
    bias: Num = 0
    eta: Num = 1
    epochs: Annotated[int, Meta(ge=1)] = 1
    labels: tuple[Num, Num] = (0, 1)
    tie: Num = 1
    rule: str | None = None
    train_bias: bool = True
    then: str | None = None  # a last question about the training
    threshold: Num | None = None  # in place of bias

    def topic(self) -> str:
        return "perceptron"

    def other_conventions(self, steps: Collection[str]) -> Iterator[tuple[str, Self]]:
        rules = self._rules(Worksheet())
        for tie in sorted({1, 0, rules.low} - {rules.tie}):
            yield f"y = {show(Decimal(tie))} at z = 0", replace(self, tie=tie)
        if rules.low and rules.rule == "error":
            yield "the rule ηtx", replace(self, rule="mistake")
        elif rules.low:
            yield "the rule η(t − y)x", replace(self, rule="error")

    def check(self) -> None:
        rule = re.sub(r"[\W_]|rule", "", (self.rule or "").lower())
        if rule in ("delta", "δ"):
            perceptron = 'For the perceptron rule, η(t − y)x with y the output after the step, write rule = "error".'
            raise InputError(f"rule: books use “delta” for two different rules. {perceptron} {_ADALINE}")
        if rule in ("adaline", "lms", "widrowhoff"):
            raise InputError(f"rule: Adaline is entered as a network with one linear unit. {_ADALINE}")
        super().check()

    def unused(self) -> Iterator[Unused]:
        if self.target is not None:
            return
        keys = ["eta"] if number(self.eta, "eta") != 1 else []
        keys += self.changed("epochs", "train_bias", "then")
        keys += ["rule"] if choose(self.rule or "error", RULES, "rule") != "error" else []
        for key in keys:
            yield Unused(key, "there is no target to train on", "Give the targets, or keep the default here.")

    def build(self) -> Worksheet:
        sheet, training = Worksheet(), self.target is not None
        rules = self._rules(sheet)
        samples, visits = self._samples(sheet, rules.low), list[Visit]()
        bias = self.bias if self.threshold is None else bias_for(self.threshold, "threshold")
        state = start = State(give_all(sheet, "w", self.weights, "weights"), give(sheet, "b#", "b", bias, "bias"))
        for epoch in range(1, self.epochs + 1 if training else 2):
            first = state
            for index, sample in enumerate(samples, 1):
                stage = f"Sample {index}" + (f", epoch {epoch}" if training and self.epochs > 1 else "")
                visits.append(visit(sheet, rules, sample, state, first, len(visits) + 1, stage))
                state = visits[-1].after
        final = (
            [*state.weights, *([state.bias] if self.train_bias else [])] if training else [each.y for each in visits]
        )
        if training and self.then:
            final.append(sequel(sheet, rules, choose(self.then, dict.fromkeys(SEQUELS, ()), "then"), samples, visits))
        self.pose(sheet, [ref.id for ref in final])
        sheet.setting = self._setting(sheet, rules, start)
        if self.threshold is not None:
            sheet.setting += f" The threshold θ = {show(number(self.threshold))} is shown as the bias b = −θ."
        self.mention_unused(sheet)
        sheet.task = f"Find {named(sheet) if self.ask else self._task(len(samples), sheet)}."
        self._want(sheet, final, len(samples))
        sheet.figure = lambda scene: draw(sheet, visits, len(samples), scene)
        return sheet

    def _rules(self, sheet: Worksheet) -> Rules:
        labels = sorted(number(label, "labels") for label in self.labels)
        tie = number(self.tie, "tie")
        if labels not in ([0, 1], [-1, 1]):
            raise InputError("labels: expected [0, 1] or [-1, 1]")
        if tie not in (1, 0, low := int(labels[0])):
            raise InputError(f"tie: expected the output at z = 0, which is {'1, -1 or 0' if low else '1 or 0'}")
        if self.rule is None and low and self.target is not None:
            raise InputError('rule is missing: with labels ±1, say "error" for η(t − y)x or "mistake" for ηtx')
        rule = choose(self.rule or "error", RULES, "rule")
        # With labels 0 and 1, stepping towards the sample's class on a miss is the error rule.
        rule = rule if low else "error"
        eta = rate(Worksheet() if self.target is None else sheet, self.eta)  # with no training it is not a given
        return Rules(low, int(tie), rule, eta, self.train_bias)

    def _samples(self, sheet: Worksheet, low: int) -> list[Sample]:
        inputs = samples_of(self.x)
        if len(self.weights) != len(inputs[0]):
            raise InputError(f"weights: expected {counted(len(inputs[0]), 'value')}, one for each input")
        targets = [] if self.target is None else [t for row in rows_of(self.target, "target") for t in row]
        if self.target is not None and len(targets) != len(inputs):
            raise InputError(f"target: expected {counted(len(inputs), 'value')}, one for each sample")
        if any(number(t, "target") not in (low, 1) for t in targets):
            raise InputError(f"target: expected only the labels {low} and 1; see the key labels")
        samples = []
        for index, x in enumerate(inputs):
            tag = superscript(f"({index + 1})") if len(inputs) > 1 else ""
            refs = give_all(sheet, "x", x, "x", tag)
            samples.append(Sample(refs, give(sheet, f"t#{tag}", f"t{tag}", targets[index]) if targets else None, tag))
        return samples

    def _setting(self, sheet: Worksheet, rules: Rules, start: State) -> str:
        output = f"1 if its net input z {'≥' if rules.tie == 1 else '>'} 0, and {show(Decimal(rules.low))} otherwise"
        if rules.tie not in (1, rules.low):
            output = "the sign of its net input z, and 0 if z = 0"
        if self.target is None:
            weights = f"the weights w = {sheet.vector(start.weights)} and " if len(start.weights) <= 8 else ""
            return f"A perceptron has {weights}the bias {sheet.state(start.bias)}. Its output y is {output}."
        if rules.rule == "error":
            when, change = "After a sample x with target t", "η(t − y)"
        else:
            when, change = "When a sample x with target t is misclassified", "ηt"
        bias = f"becomes b + {change}" if self.train_bias else "b stays fixed"
        return (
            f"A perceptron's output y is {output}. Its learning rate is {sheet.state(rules.eta)}. "
            f"{when}, the weights become w + {change}x and the bias {bias}."
        )

    def _span(self, samples: int) -> str:
        return " after " + ("this sample" if samples == self.epochs == 1 else in_words(self.epochs, "epoch"))

    def _task(self, samples: int, sheet: Worksheet) -> str:
        if self.target is None:
            return "the output" + (" for each sample x" if samples > 1 else " for the sample x")
        trained = "w and b" if self.train_bias else "w"
        return trained + self._span(samples) + (", and the change in z" if "shift" in sheet.steps else "")

    def _want(self, sheet: Worksheet, final: list[Ref], samples: int) -> None:
        for place, ref in enumerate(final, 1):
            if self.target is None:
                sheet.want(ref, f"the output for sample {place}")
            elif ref.id not in sheet.wanted:  # a sequel words its own
                name = f"the weight {ref.symbol}" if place <= len(self.weights) else "the bias b"
                sheet.want(ref, name, self._span(samples))
