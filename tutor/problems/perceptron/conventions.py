"""A perceptron problem as other books would set it. Each version comes with the words for its difference."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec.structs import replace

from tutor.engine.numbers import show
from tutor.engine.worksheet import Worksheet
from tutor.problems.perceptron.keys import PerceptronKeys
from tutor.problems.perceptron.rules import Rule
from tutor.problems.thresholds import AS_A_BIAS, AS_A_THRESHOLD, counterpart

_Versions = Iterator[tuple[str, PerceptronKeys]]

_NAMES = {
    Rule.ERROR: "the rule η(t − y)x",
    Rule.MISTAKE: "the rule ηtx",
    Rule.ADALINE: "Adaline's rule, η(t − z)x",
    Rule.HEBB: "Hebb's rule, ηtx at every sample",
}


def common(perceptron: PerceptronKeys) -> _Versions:
    if perceptron.is_multiclass:
        winner = "first" if perceptron.last_wins else "last"
        yield f"a tie goes to the {winner} of the classes", replace(perceptron, tie=winner)
        return
    rules = perceptron.rules(Worksheet())
    if not rules.dead_zone:
        for tie in sorted({1, 0, rules.low} - {rules.tie}):
            yield f"y = {show(Decimal(tie))} at z = 0", replace(perceptron, tie=tie)
    if rules.low and rules.rule.updates_only_on_a_miss:
        other = Rule.MISTAKE if rules.rule is Rule.ERROR else Rule.ERROR
        yield _NAMES[other], replace(perceptron, rule=other.value)


def rarer(perceptron: PerceptronKeys) -> _Versions:
    if perceptron.has_rows:
        return
    ask = list(map(counterpart, perceptron.asked))
    if perceptron.threshold is None:
        yield AS_A_THRESHOLD, replace(perceptron, threshold=perceptron.one_bias, bias=0, ask=ask)
    else:
        yield AS_A_BIAS, replace(perceptron, bias=perceptron.threshold, threshold=None, ask=ask)
    rules = perceptron.rules(Worksheet())
    if perceptron.target is None:
        return
    for other in Rule:
        if other is not rules.rule and not (other.updates_only_on_a_miss and rules.rule.updates_only_on_a_miss):
            yield _NAMES[other], replace(perceptron, rule=other.value, labels=(rules.low, 1))
