"""The steps of one visit to a sample."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.engine.answers import Count, Number
from tutor.engine.formula import HALF, Formula, Ref, dot, total
from tutor.engine.numbers import subscript
from tutor.engine.symbols import as_new
from tutor.engine.worksheet import Mistake, Options, Worksheet
from tutor.problems.givens import Num, give, step_id
from tutor.problems.perceptron import epochs
from tutor.problems.perceptron.rules import Rule, Rules, Trainable
from tutor.problems.thresholds import minus_threshold


class State(NamedTuple):
    weights: list[Ref]
    bias: Ref  # or the threshold
    has_threshold: bool = False
    unit: tuple[int, ...] = ()  # its number, where there are several outputs

    @property
    def bias_noun(self) -> str:
        return "threshold" if self.has_threshold else "bias"

    @property
    def offset(self) -> Formula:
        """What is added to the weighted sum."""
        return -self.bias if self.has_threshold else self.bias

    def net(self, x: Sequence[Formula]) -> Formula:
        return dot(self.weights, x) + self.offset


def trained_values(states: Sequence[State], *, train_bias: bool) -> list[Ref]:
    """Returns each unit's weights, followed by its bias if that is trained."""
    values = []
    for state in states:
        values += state.weights
        if train_bias:
            values.append(state.bias)
    return values


def a_state_for_each_row(sheet: Worksheet, rows: Sequence[Sequence[Num]], biases: Sequence[Num]) -> list[State]:
    """Puts each row of weights and its bias on the sheet, for several classes or several outputs."""
    return [
        State(
            [give(sheet, f"w.{c}.{i}#", f"W({c},{i})", weight, "weights") for i, weight in enumerate(row, 1)],
            give(sheet, f"b.{c}#", f"b{subscript(c)}", bias, "bias"),
            unit=(c,),
        )
        for c, (row, bias) in enumerate(zip(rows, biases, strict=True), 1)
    ]


class Sample(NamedTuple):
    x: list[Ref]
    t: Ref | None  # None where there are no targets
    number: int  # counts from 1
    tag: str  # ends its symbols, and is empty for a lone sample


class Visit(NamedTuple):
    sample: Sample
    before: State
    net: Ref | None  # the weighted sum, where there is a threshold
    z: Ref
    y: Ref
    loss: Ref | None  # Adaline's
    after: State


def visit_all(
    sheet: Worksheet, rules: Rules, samples: Sequence[Sample], start: State, count: int | None
) -> list[Visit]:
    """Adds a visit to each sample in each epoch. `count` is the number of epochs, or None to train until it settles."""
    visits: list[Visit] = []

    def run(epoch: int) -> epochs.Epoch:
        state = first = visits[-1].after if visits else start
        for sample in samples:
            stage = epochs.stage(sample.number, epoch, count)
            visits.append(visit(sheet, rules, sample, state, first, len(visits) + 1, stage))
            state = visits[-1].after
        latest = visits[-len(samples) :]
        losses = [each.loss for each in latest if each.loss]
        if len(losses) > 1:
            place: Options = {"stage": f"End of epoch {epoch}", "scene": len(visits)}
            meaning = f"The sum of the squared errors in epoch {epoch}"
            sheet.step(step_id("total", time=epoch), "total L", meaning, "adaline-total", total(losses), **place)
        return epochs.Epoch([*state.weights, state.bias], [(each.sample.t, each.y) for each in latest if each.sample.t])

    epochs.train(sheet, [*start.weights, start.bias], count, run)
    return visits


def drop_unused_steps(sheet: Worksheet, rules: Rules, visits: Sequence[Visit]) -> set[str]:
    """Takes out of the working what the rule never looks at, unless it is asked for. Returns the ids that are out."""
    if not rules.trains or rules.rule.updates_only_on_a_miss or not visits[0].sample.t:
        return set()
    unused = [each.y for each in visits]
    if rules.rule is Rule.HEBB:
        unused += [ref for each in visits for ref in (each.net, each.z) if ref]
    ids = {ref.id for ref in unused} - {step.id for step in sheet.behind(sheet.ask)}
    sheet.covered = [step for step in sheet.covered if step.id not in ids]
    return ids


def visit(sheet: Worksheet, rules: Rules, sample: Sample, state: State, first: State, time: int, stage: str) -> Visit:
    """Adds one sample's output and any update. `first` holds the weights that the epoch began with."""
    place: Options = {"stage": stage, "scene": time, "group": f"w@{time}"}
    which = f"sample {sample.number}" if sample.tag else "this sample"
    which += "".join(f", at unit {number}" for number in state.unit)
    latest = ", with the latest weights" if rules.trains and time > 1 else ""

    def add(name: str, meaning: str, idea: str, formula: Formula, wrong: list[Mistake], options: Options) -> Ref:
        symbol = ("L" if name == "loss" else name) + "".join(map(subscript, state.unit)) + sample.tag
        id = step_id(name, *state.unit, time=time)
        return sheet.step(id, symbol, meaning, idea, formula, *wrong, **place | options)

    weighted, net = dot(state.weights, sample.x), None
    if state.has_threshold:
        wrong = [Mistake("threshold-too-early", state.net(sample.x))]
        if state is not first:
            wrong.append(Mistake("stale-weights", dot(first.weights, sample.x), "epoch"))
        meaning = f"The weighted sum for {which}{latest}"
        net = add("net", meaning, "net-input-no-bias", weighted, wrong, {"minor": True})
        formula, wrong = minus_threshold(net, state.bias)
        if state.bias is not first.bias:
            wrong.append(Mistake("stale-weights", net - first.bias, "threshold"))
    else:
        formula = state.net(sample.x)
        wrong = [Mistake("bias-dropped", weighted, bias=state.bias), Mistake("bias-subtracted", weighted - state.bias)]
        if state is not first:
            wrong.append(Mistake("stale-weights", first.net(sample.x), "epoch"))
    idea = "minus-threshold" if net else "net-input"
    z = add("z", f"The net input for {which}{latest}", idea, formula, wrong, {"minor": rules.trains})
    meaning = f"The perceptron's output for {which}"
    answer = Number() if rules.activation else Count()
    y = add("y", meaning, rules.output_idea, rules.output(z), rules.output_mistakes(z), {"answer": answer})
    t, loss = sample.t, None
    if t and rules.rule is Rule.ADALINE:
        squared = (t - z) ** 2
        wrong = [Mistake("adaline-stepped", (t - rules.output(z)) ** 2), Mistake("half-confused", HALF * squared)]
        loss = add("loss", f"The squared error for {which}", "adaline-loss", squared, wrong, {"minor": True})
    seen = Visit(sample, state, net, z, y, loss, state)
    return seen._replace(after=_learn(sheet, rules, seen, time, place)) if rules.trains else seen


def _learn(sheet: Worksheet, rules: Rules, seen: Visit, time: int, place: Options) -> State:
    sample, state = seen.sample, seen.before
    t = sample.t or seen.y
    needs_no_update = rules.rule.updates_only_on_a_miss and sheet.exact[seen.y.id] == sheet.exact[t.id]
    rule = f"perceptron-{rules.rule}" if sample.t else "perceptron-hebb-alone"

    def learn(id: str, value: Trainable) -> Ref:
        old, x = value.old, value.x
        formula, mistakes = rules.updated(value, t, seen.z, seen.y)
        what = f"The weight on {x.symbol.removesuffix(sample.tag)}" if x else f"The {state.bias_noun}"
        idea = rule if x else f"{rule} perceptron-{state.bias_noun}"
        # On a right sample, one unchanged weight makes the point.
        options: Options = place | {"quiet": needs_no_update and old is not state.weights[0], "replaces": old.id}
        sheet.step(id, as_new(old.symbol), f"{what} after this sample", idea, formula, *mistakes, **options)
        return Ref(id, old.symbol)

    pairs = enumerate(zip(state.weights, sample.x, strict=True), 1)
    weights = [learn(step_id("w", *state.unit, i, time=time), Trainable(*pair)) for i, pair in pairs]
    learnt = state._replace(weights=weights)
    if not rules.train_bias:
        return learnt
    id = step_id("theta" if state.has_threshold else "b", *state.unit, time=time)
    return learnt._replace(bias=learn(id, Trainable(state.bias, is_threshold=state.has_threshold)))
