"""A perceptron's conventions: its output and its learning rule, with the mistakes made in each."""

from enum import StrEnum
from typing import NamedTuple

from tutor.engine.formula import BySign, Formula, Named, Ref
from tutor.engine.worksheet import Mistake
from tutor.problems.activations import Activation
from tutor.problems.updates import Worked


class Rule(StrEnum):
    ERROR = "error"  # η(t − y)x
    MISTAKE = "mistake"  # ηtx on a miss
    ADALINE = "adaline"  # η(t − z)x
    HEBB = "hebb"  # ηtx at every sample

    @property
    def updates_only_on_a_miss(self) -> bool:
        return self in (Rule.ERROR, Rule.MISTAKE)


class Trainable(NamedTuple):
    """A value that is to be updated: a weight with its input or, with none, a bias or a threshold."""

    old: Ref
    x: Ref | None = None
    is_threshold: bool = False

    def moved(self, signal: Formula, *, backwards: bool = False) -> Formula:
        change = signal * self.x if self.x else signal
        is_subtracted = self.is_threshold  # a threshold moves the opposite way to a bias
        if backwards:
            is_subtracted = not is_subtracted
        return self.old - change if is_subtracted else self.old + change


class Rules(NamedTuple):
    low: int  # the negative label
    tie: int  # the output at z = 0
    rule: Rule
    eta: Ref
    train_bias: bool
    trains: bool = True  # otherwise only the outputs are wanted
    dead_zone: Ref | None = None  # the output is 0 where z is at most this far from 0
    activation: Activation | None = None  # in place of the step

    @property
    def output_idea(self) -> str:
        if self.activation:
            return self.activation.name
        return "dead-zone" if self.dead_zone else "threshold"

    def output(self, z: Formula) -> Formula:
        if self.activation:
            return self.activation.of(z)
        if edge := self.dead_zone:
            return Named("f", z, BySign(z - edge, BySign(z + edge, -1, 0, 0), 0, 1))
        return Named("sign" if self.low else "step", z, BySign(z, self.low, self.tie, 1))

    def output_mistakes(self, z: Formula) -> list[Mistake]:
        if self.activation:
            return self.activation.mistakes(z)
        if self.dead_zone:
            return [Mistake("dead-zone-ignored", self._replace(dead_zone=None).output(z))]
        other_ties = sorted({1, 0, self.low} - {self.tie})
        low = -1 - self.low
        relabelled = self._replace(low=low, tie=low if self.tie == self.low else self.tie)
        return [
            Mistake("labels-confused", relabelled.output(z)),
            *(Mistake("tie-reversed", self._replace(tie=tie).output(z)) for tie in other_ties),
        ]

    def updated(self, value: Trainable, t: Ref, z: Ref, y: Ref) -> Worked:
        """Returns the value after a sample. Hebb's rule with no targets has y for its t."""
        if self.rule.updates_only_on_a_miss:
            return self._after_a_miss(value, t, y)
        eta = self.eta
        if self.rule is Rule.ADALINE:
            signal = t - z
            mistakes = [
                Mistake("adaline-stepped", value.moved(eta * (t - self.output(z)))),
                Mistake("error-reversed", value.moved(eta * signal, backwards=True), "adaline"),
            ]
        else:
            signal = t
            mistakes = [] if t is y else [Mistake("rule-confused", value.moved(eta * (t - y)), "hebb")]
        mistakes.append(Mistake("not-updated", value.old, "every"))
        mistakes.append(Mistake("eta-dropped", value.moved(signal), "perceptron", eta=eta))
        if value.x:
            mistakes.append(Mistake("input-dropped", value.old + eta * signal, "perceptron"))
        if value.is_threshold:
            mistakes.insert(0, Mistake("threshold-as-bias", value.old + eta * signal))
        return value.moved(eta * signal), mistakes

    def _after_a_miss(self, value: Trainable, t: Ref, y: Ref) -> Worked:
        def on_a_miss(formula: Formula) -> Formula:
            return BySign(t - y, formula, old, formula)

        eta, old = self.eta, value.old
        by_error = self.rule is Rule.ERROR
        signal, other = (t - y, t) if by_error else (t, t - y)
        moved = value.moved(eta * signal)
        right = moved if by_error else on_a_miss(moved)
        regardless = value.moved(eta * (t if self.low else 2 * t - 1))
        backwards = on_a_miss(value.moved(eta * signal, backwards=True))
        mistakes = [Mistake("threshold-as-bias", backwards)] if value.is_threshold else []
        if self.low:
            mistakes.append(Mistake("rule-confused", on_a_miss(value.moved(eta * other)), "error" if by_error else ""))
        if not value.is_threshold:
            unsigned = on_a_miss(value.moved(eta * BySign(signal, -signal, signal, signal)))
            mistakes.append(Mistake("label-dropped", unsigned, "update", signal="t − y" if by_error else "t"))
        mistakes += [
            Mistake("not-updated", old),
            Mistake("updated-when-right", BySign(t - y, right, regardless, right)),
            Mistake("error-reversed", backwards, "perceptron"),
            Mistake("eta-dropped", on_a_miss(value.moved(signal)), "perceptron", eta=eta),
        ]
        if value.x:
            mistakes.append(Mistake("input-dropped", on_a_miss(old + eta * signal), "perceptron"))
        return right, mistakes
