"""The multiclass perceptron. Each class has its own weights and bias, and the class with the highest score wins."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.engine.answers import Count
from tutor.engine.figures import Entry, Figure, Table
from tutor.engine.formula import BySign, Const, Formula, Named, Ref, Several, dot, total
from tutor.engine.numbers import subscript
from tutor.engine.symbols import as_new
from tutor.engine.worksheet import Mistake, Options, Worksheet
from tutor.problems.givens import Num, names, step_id
from tutor.problems.perceptron import epochs
from tutor.problems.perceptron.rules import Trainable
from tutor.problems.perceptron.training import Sample, State, a_state_for_each_row, trained_values
from tutor.problems.updates import Worked

MOST_CLASSES = 20
TIES = {"first": ("1", "lowest"), "last": ("highest",)}


class Visit(NamedTuple):
    sample: Sample
    before: list[State]
    scores: list[Ref]
    y: Ref
    after: list[State]


class Classes:
    def __init__(
        self,
        sheet: Worksheet,
        rows: Sequence[Sequence[Num]],
        biases: Sequence[Num],
        eta: Ref,
        *,
        train_bias: bool,
        last_wins: bool,
    ) -> None:
        self.sheet, self.eta, self.train_bias, self.last_wins = sheet, eta, train_bias, last_wins
        self.visits: list[Visit] = []
        self.states = a_state_for_each_row(sheet, rows, biases)

    @property
    def trained(self) -> list[Ref]:
        """The weights and biases that are trained, as they stand now."""
        return trained_values(self.states, train_bias=self.train_bias)

    def work(self, samples: Sequence[Sample], count: int | None) -> list[Ref]:
        """Returns the final answer. `count` is the number of epochs, or None to go on until training settles."""

        def run(epoch: int) -> epochs.Epoch:
            first = self.states
            visits = [self._visit(each, first, epochs.stage(each.number, epoch, count)) for each in samples]
            return epochs.Epoch(self.trained, [(each.sample.t, each.y) for each in visits if each.sample.t])

        epochs.train(self.sheet, self.trained, count, run)
        return self.trained if samples[0].t else [each.y for each in self.visits]

    def stated(self, *, trains: bool) -> str:
        said = (
            "Each class has a row of weights in W, a bias b and a net input z. "
            f"The output y is the class with the largest z, or the {'last' if self.last_wins else 'first'} in a tie."
        )
        if not trains:
            return said
        biases = "Their biases change in the same way, by η." if self.train_bias else "The biases stay fixed."
        return (
            f"{said} The learning rate is {self.sheet.state(self.eta)}. If y is not the target t of a sample x, "
            f"ηx is added to row t and subtracted from row y. {biases}"
        )

    def draw(self, scene: int) -> Figure:
        """Returns a table of the sample and, under its inputs, each class's weights before and after the update."""
        sample, before, scores, y, after = self.visits[scene - 1]
        target = [sample.t] if sample.t else []
        rows: list[list[Entry]] = [[f"x{sample.tag}", *sample.x, "", "", *target, y]]
        for c, (state, z) in enumerate(zip(before, scores, strict=True), 1):
            rows.append([f"class {c}", *state.weights, state.bias, z])
        headings = ["", *names("x", len(sample.x)), "b", "z"]
        if sample.t:
            headings.append("t")
            for c, state in enumerate(after, 1):
                rows.append([f"new {c}", *state.weights, state.bias if self.train_bias else ""])
        return Table([*headings, "y"], rows)

    def _visit(self, sample: Sample, first: list[State], stage: str) -> Visit:
        sheet, before = self.sheet, self.states
        time = len(self.visits) + 1
        place: Options = {"stage": stage, "scene": time, "group": step_id("z", time=time)}
        scores = []
        for c, state in enumerate(before, 1):
            wrong = [Mistake("bias-dropped", dot(state.weights, sample.x), bias=state.bias)]
            if before is not first:
                wrong.append(Mistake("stale-weights", first[c - 1].net(sample.x), "epoch"))
            if len(before) == len(sample.x):
                column = [other.weights[c - 1] for other in before]
                wrong.append(Mistake("weights-transposed", state._replace(weights=column).net(sample.x)))
            id, symbol = step_id("z", c, time=time), f"z{subscript(c)}{sample.tag}"
            meaning = f"The net input, or score, of class {c}"
            scores.append(sheet.step(id, symbol, meaning, "net-input", state.net(sample.x), *wrong, **place))
        y = sheet.step(
            step_id("y", time=time),
            f"y{sample.tag}",
            "The class that is predicted",
            "top-score",
            _winner(scores, last_wins=self.last_wins),
            Mistake("tie-class", _winner(scores, last_wins=not self.last_wins)),
            **place | {"answer": Count()},
        )
        if sample.t:
            self.states = [self._learn(c, state, sample, y, place) for c, state in enumerate(before, 1)]
        self.visits.append(Visit(sample, before, scores, y, self.states))
        return self.visits[-1]

    def _learn(self, c: int, state: State, sample: Sample, y: Ref, place: Options) -> State:
        assert sample.t
        sheet, t = self.sheet, sample.t
        time = place["scene"]
        target, output = sheet.exact[t.id], sheet.exact[y.id]
        moves = target != output and c in (target, output)

        def learn(id: str, value: Trainable, what: str) -> Ref:
            formula, mistakes = self._updated(value, c, t, y)
            # One unchanged weight makes the point, for a row that does not move.
            options: Options = place | {"group": step_id("w", time=time), "replaces": value.old.id}
            options["quiet"] = not moves and value.old is not state.weights[0]
            idea = "perceptron-classes" + ("" if value.x else " perceptron-bias")
            sheet.step(id, as_new(value.old.symbol), f"{what} after this sample", idea, formula, *mistakes, **options)
            return Ref(id, value.old.symbol)

        weights = [
            learn(step_id("w", c, i, time=time), Trainable(old, x), f"Weight {i} of class {c}")
            for i, (old, x) in enumerate(zip(state.weights, sample.x, strict=True), 1)
        ]
        if not self.train_bias:
            return State(weights, state.bias)
        return State(weights, learn(step_id("b", c, time=time), Trainable(state.bias), f"The bias of class {c}"))

    def _updated(self, value: Trainable, c: int, t: Ref, y: Ref) -> Worked:
        old, is_true = value.old, self.sheet.exact[t.id] == c

        def if_it_moves(formula: Formula) -> Formula:
            return BySign(y - t, formula, old, formula) if is_true else BySign(y - c, old, formula, old)

        moved = value.moved(self.eta, backwards=not is_true)
        without_eta = value._replace(x=None).moved(value.x or Const(1), backwards=not is_true)
        mistakes = [
            Mistake("not-updated", old, "classes"),
            Mistake("error-reversed", if_it_moves(value.moved(self.eta, backwards=is_true)), "classes"),
            Mistake("eta-dropped", if_it_moves(without_eta), "perceptron", eta=self.eta),
        ]
        if is_true:
            mistakes.append(Mistake("updated-when-right", moved))
        else:
            mistakes.append(Mistake("other-class-moved", BySign(y - t, moved, old, moved)))
        return if_it_moves(moved), mistakes


def _winner(scores: Sequence[Ref], *, last_wins: bool) -> Formula:
    """Returns the number of a class that no other beats."""
    numbered = list(enumerate(scores, 1))
    (last, _), *others = numbered if last_wins else numbered[::-1]
    winner: Formula = Const(last)
    for number, score in others:  # each of these takes a tie from those before it
        beaten_by = total(BySign(other - score, 0, 0, 1) for other in scores if other is not score)
        winner = BySign(beaten_by, number, number, winner)
    return Named("argmax", Several(*scores), winner)
