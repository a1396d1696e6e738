"""The keys of a perceptron problem, and the conventions that they choose."""

import re
from collections.abc import Collection, Iterator
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tutor.engine.formula import Ref
from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError, quoted
from tutor.problems.activations import SYNONYMS, Activation
from tutor.problems.givens import Givens, Num, Unused, choose, entries_of, give, number, rate, rows_of, samples_of
from tutor.problems.perceptron.classes import TIES
from tutor.problems.perceptron.rules import Rule, Rules
from tutor.problems.thresholds import bias_for, bias_steps
from tutor.words import counted

RULES = {
    "error": ("delta", "difference"),  # only a stored drill may say "delta"
    "mistake": ("on-mistake",),
    "adaline": ("lms", "widrow-hoff"),
    "hebb": ("hebbian",),
}
_SMOOTH = ("linear", "sigmoid", "bipolar-sigmoid", "tanh")


class PerceptronKeys(Givens):
    x: list[Num | list[Num]]
    weights: list[Num | list[Num]]  # or a row for each class
    target: list[Num | list[Num]] | Num | None = None  # left out: outputs only
    bias: list[Num] | Num = 0
    eta: Num = 1
    epochs: Annotated[int, Meta(ge=1)] | str = 1  # or "converge"
    labels: tuple[Num, Num] = (0, 1)
    tie: Num = 1
    rule: str | None = None
    train_bias: bool = True
    then: str | None = None  # a last question about the training
    threshold: Num | None = None  # in place of bias
    dead_zone: Num | None = None  # the output is 0 where z is at most this far from 0
    activation: str | None = None  # in place of the step, for Hebb's rule with no targets

    def having(self, steps: Collection[str]) -> Self:
        """Returns the problem with the threshold θ as the bias −θ, if any of these steps belongs to a bias."""
        if self.threshold is None or not bias_steps(steps) or self.has_rows:
            return self
        return replace(self, bias=bias_for(self.threshold, "threshold"), threshold=None)

    @property
    def has_rows(self) -> bool:
        return len(rows_of(self.weights, "weights")) > 1

    @property
    def has_several_outputs(self) -> bool:
        """Whether each sample has a target for each row of weights, and not just the number of its class."""
        if not self.has_rows or self.target is None:
            return False
        targets = rows_of(self.target, "target")
        return len(targets) == len(samples_of(self.x)) and len(targets[0]) > 1

    @property
    def is_multiclass(self) -> bool:
        return self.has_rows and not self.has_several_outputs

    @property
    def last_wins(self) -> bool:
        """Whether a tie goes to the last of the classes that tie."""
        return choose(str(self.tie).removesuffix(".0"), TIES, "tie") == "last"

    @property
    def one_bias(self) -> Num:
        return self._biases(1)[0]

    def check(self) -> None:
        if re.sub(r"[\W_]|rule", "", (self.rule or "").lower()) in ("delta", "δ"):
            perceptron = 'For the perceptron rule, η(t − y)x with y the output after the step, write rule = "error".'
            adaline = 'For Adaline, η(t − z)x, write rule = "adaline". For a sigmoid unit, write kind = "network".'
            raise InputError(f"rule: books use “delta” for two different rules. {perceptron} {adaline}")
        super().check()

    def unused(self) -> Iterator[Unused]:
        if self.is_multiclass:
            why = "weights has a row for each class"
            for key in self.changed("labels", "then", "threshold", "dead_zone", "activation"):
                yield Unused(key, why, "Remove it.", refused=True)
            if not self._rule.updates_only_on_a_miss:
                remedy = "Remove it. If each row is a unit of its own, give each sample a target for each unit."
                yield Unused("rule", why, remedy, refused=True)
        elif self.has_several_outputs and (keys := self.changed("then", "threshold")):
            yield Unused(keys[0], "there are several outputs", "Remove it. A threshold θ is the bias −θ.", refused=True)
        elif self.dead_zone is not None and self.changed("tie"):
            yield Unused("tie", "the dead zone gives the output at z = 0", "Remove it.")
        if self._trains:
            return
        keys = ["eta"] if number(self.eta, "eta") != 1 else []
        if self._epochs != 1:
            keys.append("epochs")
        keys += self.changed("train_bias", "then")
        if self._rule is not Rule.ERROR:
            keys.append("rule")
        for key in keys:
            yield Unused(key, "there is no target to train on", "Give the targets, or keep the default here.")

    def rules(self, sheet: Worksheet) -> Rules:
        labels = sorted(number(label, "labels") for label in self.labels)
        tie, rule = number(self.tie, "tie"), self._rule
        if labels not in ([0, 1], [-1, 1]):
            raise InputError("labels: expected [0, 1] or [-1, 1]")
        low = int(labels[0])
        if not rule.updates_only_on_a_miss and any(number(t, "target") < 0 for t in self._targets):
            low = -1  # these rules take any targets, so a file need not name its labels
        if tie not in (1, 0, low):
            raise InputError(f"tie: expected the output at z = 0, which is {'1, -1 or 0' if low else '1 or 0'}")
        if self.rule is None and low and self.target is not None:
            raise InputError('rule is missing: with labels ±1, say "error" for η(t − y)x or "mistake" for ηtx')
        if rule is Rule.MISTAKE and not low:  # stepping towards the sample's class on a miss is then the error rule
            rule = Rule.ERROR
        if self.dead_zone is not None and (not low or number(self.dead_zone, "dead_zone") < 0):
            raise InputError("dead_zone: expected 0 or more, with labels = [-1, 1]")
        zone = None if self.dead_zone is None else give(sheet, "zone#", "dead zone", self.dead_zone)
        return Rules(low, int(tie), rule, self._rate(sheet), self.train_bias, self._trains, zone, self._activation)

    @property
    def _rule(self) -> Rule:
        return Rule(choose(self.rule or "error", RULES, "rule"))

    @property
    def _activation(self) -> Activation | None:
        if self.activation is None:
            return None
        if self._rule is not Rule.HEBB or self.target is not None:
            remedy = 'For a step from −1 to 1, write labels = [-1, 1]. For a smooth unit, write kind = "network".'
            raise InputError(f"activation: a perceptron takes one only for Hebb's rule with no target. {remedy}")
        return Activation(choose(self.activation, {name: SYNONYMS[name] for name in _SMOOTH}, "activation"))

    @property
    def _trains(self) -> bool:
        """Whether there are updates. Hebb's rule can do without targets, by using the unit's own output."""
        return self.target is not None or (self._rule is Rule.HEBB and not self.is_multiclass)

    @property
    def _epochs(self) -> int | None:
        """The number of epochs, or None to go on until training settles."""
        text = str(self.epochs).lower()
        if re.fullmatch(r"(until[ _-]?)?converge(d|nce)?", text):
            return None
        if isinstance(self.epochs, int) or re.fullmatch(r"[1-9][0-9]{0,8}", text):
            return int(self.epochs)
        raise InputError(f'epochs: expected a whole number from 1, or "converge", not {quoted(str(self.epochs))}')

    @property
    def _targets(self) -> list[Num]:
        return [] if self.target is None else entries_of(self.target, "target")

    def _rate(self, sheet: Worksheet) -> Ref:
        return rate(sheet if self._trains else Worksheet(), self.eta)  # with no training it is not a given

    def _biases(self, count: int) -> list[Num]:
        biases = self.bias if isinstance(self.bias, list) else [self.bias] * count
        if len(biases) != count:
            raise InputError(f"bias: expected {counted(count, 'value')}, one for each row of weights")
        return biases
