"""A perceptron problem, from its keys to its worksheet."""

from collections.abc import Collection, Iterator

from tutor.engine.formula import Ref
from tutor.engine.numbers import subscript
from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError
from tutor.problems.givens import choose, give, give_all, named, number, rows_of, sample_tag, samples_of
from tutor.problems.perceptron import conventions, outputs, question
from tutor.problems.perceptron.after_training import LAST_QUESTIONS, add_last_question
from tutor.problems.perceptron.classes import MOST_CLASSES, Classes
from tutor.problems.perceptron.figure import draw
from tutor.problems.perceptron.keys import PerceptronKeys
from tutor.problems.perceptron.rules import Rules
from tutor.problems.perceptron.training import (
    Sample,
    State,
    a_state_for_each_row,
    drop_unused_steps,
    trained_values,
    visit_all,
)
from tutor.words import counted


class Perceptron(PerceptronKeys, tag="perceptron"):
    def topic(self) -> str:
        return "perceptron"

    def other_conventions(self, steps: Collection[str]) -> Iterator[tuple[str, PerceptronKeys]]:
        return conventions.common(self)

    def rarer_conventions(self) -> Iterator[tuple[str, PerceptronKeys]]:
        return conventions.rarer(self)

    def build(self) -> Worksheet:
        if (as_asked := self.having(self.asked)) is not self:
            return as_asked.build()
        sheet = Worksheet()
        samples = len(samples_of(self.x))
        if self.has_several_outputs:
            trained = self._work_with_outputs(sheet)
        elif self.is_multiclass:
            trained = self._work_with_classes(sheet)
        else:
            trained = self._work(sheet)
        self.mention_unused(sheet)
        if self.ask:
            wanted = named(sheet)
        elif self._trains:
            wanted = trained + question.span(samples, self._epochs)
            wanted += ", and the change in z" if "shift" in sheet.steps else ""
        else:
            wanted = "the output" + (" for each sample x" if samples > 1 else " for the sample x")
        sheet.task = f"Find {wanted}."
        return sheet

    def _samples(self, sheet: Worksheet) -> list[Sample]:
        """Puts the samples on the sheet.

        They have no targets where there are several outputs, as each unit then has its own.
        """
        inputs = samples_of(self.x)
        targets = [] if self.has_several_outputs else self._targets
        if any(len(row) != len(inputs[0]) for row in rows_of(self.weights, "weights")):
            each = ""
            if self.is_multiclass:
                each = " in each class's row"
            elif self.has_rows:
                each = " in each row"
            raise InputError(f"weights: expected {counted(len(inputs[0]), 'value')}{each}, one for each input")
        if self.target is not None and not self.has_several_outputs and len(targets) != len(inputs):
            raise InputError(f"target: expected {counted(len(inputs), 'value')}, one for each sample")
        samples = []
        for index, x in enumerate(inputs):
            tag = sample_tag(index + 1, len(inputs))
            refs = give_all(sheet, "x", x, "x", tag)
            t = give(sheet, f"t#{tag}", f"t{tag}", targets[index], "target") if targets else None
            samples.append(Sample(refs, t, index + 1, tag))
        return samples

    def _work(self, sheet: Worksheet) -> str:
        """Works and poses a single unit. Returns the names of what is trained."""
        rules = self.rules(sheet)
        samples = self._samples(sheet)
        count = self._epochs if rules.trains else 1
        self._check_the_rule(rules, count)
        weights = give_all(sheet, "w", rows_of(self.weights, "weights")[0], "weights")
        if self.threshold is None:
            start = State(weights, give(sheet, "b#", "b", self.one_bias, "bias"))
        else:
            start = State(weights, give(sheet, "theta#", "θ", self.threshold, "threshold"), has_threshold=True)
        visits = visit_all(sheet, rules, samples, start, count)
        end, span = visits[-1].after, question.span(len(samples), count)
        if rules.trains:
            final = trained_values([end], train_bias=self.train_bias)
            for ref in final:
                sheet.want(ref, f"the {end.bias_noun if ref is end.bias else 'weight'} {ref.symbol}", span)
        else:
            final = [each.y for each in visits]
            for place, ref in enumerate(final, 1):
                sheet.want(ref, f"the output for sample {place}")
        if rules.trains and self.then:
            final.append(
                add_last_question(
                    sheet, rules, choose(self.then, dict.fromkeys(LAST_QUESTIONS, ()), "then"), samples, visits
                )
            )
        self.pose(sheet, [ref.id for ref in final])
        hidden = drop_unused_steps(sheet, rules, visits)
        sheet.setting = question.stated(sheet, rules, start, has_targets=self.target is not None)
        sheet.figure = lambda scene: draw(sheet, visits, len(samples), scene, hidden)
        return f"w and {start.bias.symbol}" if self.train_bias else "w"

    def _check_the_rule(self, rules: Rules, count: int | None) -> None:
        if rules.rule.updates_only_on_a_miss:
            if any(number(t, "target") not in (rules.low, 1) for t in self._targets):
                raise InputError(f"target: expected only the labels {rules.low} and 1; see the key labels")
        elif count is None:
            raise InputError(f"epochs: the {rules.rule} rule updates after every sample, so give a number of epochs")
        elif self.then and rules.trains:
            raise InputError('then: these questions are for the rules "error" and "mistake"')

    def _work_with_outputs(self, sheet: Worksheet) -> str:
        rules, rows = self.rules(sheet), rows_of(self.weights, "weights")
        targets = rows_of(self.target or [], "target")
        if any(len(row) != len(rows) for row in targets):
            raise InputError(f"target: expected {len(rows)} values for each sample, one for each row of weights")
        self._check_the_rule(rules, self._epochs)
        samples = [
            [
                sample._replace(t=give(sheet, f"t.{j}#{sample.tag}", f"t{subscript(j)}{sample.tag}", t, "target"))
                for j, t in enumerate(row, 1)
            ]
            for sample, row in zip(self._samples(sheet), targets, strict=True)
        ]
        start = a_state_for_each_row(sheet, rows, self._biases(len(rows)))
        rounds = outputs.visit_with_each_unit(sheet, rules, samples, start, self._epochs)
        final = trained_values([each.after for each in rounds[-1]], train_bias=self.train_bias)
        self.pose(sheet, [ref.id for ref in final])
        hidden = drop_unused_steps(sheet, rules, [each for visits in rounds for each in visits])
        any_unit = start[0]._replace(bias=Ref("b", "b"))
        sheet.setting = f"{outputs.INTRODUCTION} {question.stated(sheet, rules, any_unit, has_targets=True)}"
        # The count of updates comes after the last sample.
        sheet.figure = lambda scene: outputs.table(rules, rounds[min(scene, len(rounds)) - 1], hidden)
        return "W and b" if self.train_bias else "W"

    def _work_with_classes(self, sheet: Worksheet) -> str:
        rows = rows_of(self.weights, "weights")
        if len(rows) > MOST_CLASSES:
            raise InputError(f"weights: expected {MOST_CLASSES} classes at most, with a row for each")
        samples = self._samples(sheet)
        if any(number(t, "target") not in range(1, len(rows) + 1) for t in self._targets):
            raise InputError(f"target: expected the number of each sample's class, from 1 to {len(rows)}")
        biases, eta = self._biases(len(rows)), self._rate(sheet)
        classes = Classes(sheet, rows, biases, eta, train_bias=self.train_bias, last_wins=self.last_wins)
        self.pose(sheet, [ref.id for ref in classes.work(samples, self._epochs if self._trains else 1)])
        sheet.setting, sheet.figure = classes.stated(trains=self._trains), classes.draw
        return "W and b" if self.train_bias else "W"
