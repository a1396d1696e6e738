"""A perceptron's conventions, and the steps of one visit to a sample."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.engine.answers import Count
from tutor.engine.formula import BySign, Formula, Named, Ref, dot
from tutor.engine.worksheet import Mistake, Options, Worksheet
from tutor.problems.givens import step_id
from tutor.problems.updates import Worked


class State(NamedTuple):
    weights: list[Ref]
    bias: Ref

    def net(self, x: Sequence[Formula]) -> Formula:
        return dot(self.weights, x) + self.bias


class Sample(NamedTuple):
    x: list[Ref]
    t: Ref | None  # None where there is no training
    tag: str


class Visit(NamedTuple):
    sample: Sample
    before: State
    z: Ref
    y: Ref
    after: State


class Rules(NamedTuple):
    low: int  # the negative label
    tie: int  # the output at z = 0
    rule: str
    eta: Ref
    train_bias: bool

    def output(self, z: Formula) -> Formula:
        return Named("sign" if self.low else "step", z, BySign(z, self.low, self.tie, 1))

    def output_mistakes(self, z: Formula) -> list[Mistake]:
        other_ties = sorted({1, 0, self.low} - {self.tie})
        low = -1 - self.low
        relabelled = self._replace(low=low, tie=low if self.tie == self.low else self.tie)
        return [
            Mistake("labels-confused", relabelled.output(z)),
            *(Mistake("tie-reversed", self._replace(tie=tie).output(z)) for tie in other_ties),
        ]

    def learnt(self, old: Ref, t: Ref, y: Ref, x: Ref | None) -> Worked:
        """A weight after a sample or, with no x, the bias."""

        def scaled(signal: Formula) -> Formula:
            return signal * x if x else signal

        def on_a_miss(formula: Formula) -> Formula:
            return BySign(t - y, formula, old, formula)

        eta = self.eta
        signal, other = (t - y, t) if self.rule == "error" else (t, t - y)
        moved = old + scaled(eta * signal)
        right = moved if self.rule == "error" else on_a_miss(moved)
        regardless = old + scaled(eta * (t if self.low else 2 * t - 1))
        confused = Mistake(
            "rule-confused", on_a_miss(old + scaled(eta * other)), "error" if self.rule == "error" else ""
        )
        mistakes = [confused] if self.low else []
        unsigned = on_a_miss(old + scaled(eta * BySign(signal, -signal, signal, signal)))
        mistakes += [
            Mistake("label-dropped", unsigned, "update", signal="t − y" if self.rule == "error" else "t"),
            Mistake("not-updated", old),
            Mistake("updated-when-right", BySign(t - y, right, regardless, right)),
            Mistake("error-reversed", on_a_miss(old - scaled(eta * signal)), "perceptron"),
            Mistake("eta-dropped", on_a_miss(old + scaled(signal)), "perceptron", eta=eta),
        ]
        if x:
            mistakes.append(Mistake("input-dropped", on_a_miss(old + eta * signal), "perceptron"))
        return right, mistakes


def visit(sheet: Worksheet, rules: Rules, sample: Sample, state: State, first: State, time: int, stage: str) -> Visit:
    """`first` holds the weights that the epoch began with."""
    place: Options = {"stage": stage, "scene": time, "group": f"w@{time}"}
    weighted = dot(state.weights, sample.x)
    wrong = [Mistake("bias-dropped", weighted, bias=state.bias), Mistake("bias-subtracted", weighted - state.bias)]
    if state is not first:
        wrong.append(Mistake("stale-weights", first.net(sample.x), "epoch"))
    which = stage.partition(",")[0].lower() if sample.tag else "this sample"
    meaning = f"The net input for {which}" + (", with the latest weights" if sample.t and time > 1 else "")
    z = sheet.step(
        step_id("z", time=time),
        f"z{sample.tag}",
        meaning,
        "net-input",
        state.net(sample.x),
        *wrong,
        **place | {"minor": bool(sample.t)},
    )
    id, meaning = step_id("y", time=time), f"The perceptron's output for {which}"
    y = sheet.step(
        id,
        f"y{sample.tag}",
        meaning,
        "threshold",
        rules.output(z),
        *rules.output_mistakes(z),
        **place | {"answer": Count()},
    )
    if (t := sample.t) is None:
        return Visit(sample, state, z, y, state)

    def learn(id: str, old: Ref, x: Ref | None) -> Ref:
        formula, mistakes = rules.learnt(old, t, y, x)
        what = f"The weight on {x.symbol.removesuffix(sample.tag)}" if x else "The bias"
        idea = f"perceptron-{rules.rule}" + ("" if x else " perceptron-bias")
        # On a right sample, one unchanged weight makes the point.
        quiet = sheet.exact[y.id] == sheet.exact[t.id] and old is not state.weights[0]
        options: Options = place | {"quiet": quiet, "replaces": old.id}
        sheet.step(id, f"new {old.symbol}", f"{what} after this sample", idea, formula, *mistakes, **options)
        return Ref(id, old.symbol)

    pairs = enumerate(zip(state.weights, sample.x, strict=True), 1)
    weights = [learn(step_id("w", i, time=time), weight, x) for i, (weight, x) in pairs]
    bias = learn(step_id("b", time=time), state.bias, None) if rules.train_bias else state.bias
    return Visit(sample, state, z, y, State(weights, bias))
