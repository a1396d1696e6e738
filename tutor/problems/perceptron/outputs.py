"""A perceptron with several outputs. Its units share each sample, and each learns from its own target."""

from collections.abc import Sequence

from tutor.engine.figures import Entry, Figure, Table
from tutor.engine.worksheet import Worksheet
from tutor.problems.givens import names
from tutor.problems.perceptron import epochs
from tutor.problems.perceptron.rules import Rules
from tutor.problems.perceptron.training import Sample, State, Visit, trained_values, visit

INTRODUCTION = "Each output is a unit with its own row of W, bias b and target t. Each unit works as follows."


def visit_with_each_unit(
    sheet: Worksheet, rules: Rules, samples: Sequence[Sequence[Sample]], start: Sequence[State], count: int | None
) -> list[list[Visit]]:
    """Adds every unit's visits, and returns them in a list for each sample that is shown.

    Each of `samples` is one input, with each unit's target in turn. `count` is as in `epochs.train`.
    """
    rounds: list[list[Visit]] = []

    def states() -> Sequence[State]:
        return [each.after for each in rounds[-1]] if rounds else start

    def run(epoch: int) -> epochs.Epoch:
        firsts = states()
        for number, sample in enumerate(samples, 1):
            time, stage = len(rounds) + 1, epochs.stage(number, epoch, count)
            units = zip(sample, states(), firsts, strict=True)
            rounds.append([visit(sheet, rules, own, state, first, time, stage) for own, state, first in units])
        latest = [each for visits in rounds[-len(samples) :] for each in visits]
        values = trained_values(states(), train_bias=rules.train_bias)
        return epochs.Epoch(values, [(each.sample.t, each.y) for each in latest if each.sample.t])

    epochs.train(sheet, trained_values(start, train_bias=rules.train_bias), count, run)
    return rounds


def table(rules: Rules, visits: Sequence[Visit], hidden: set[str]) -> Figure:
    """Returns a table of one sample and, under its inputs, each unit's weights before and after the update."""
    sample = visits[0].sample
    rows: list[list[Entry]] = [[f"x{sample.tag}", *sample.x]]
    for number, each in enumerate(visits, 1):
        found: list[Entry] = ["" if ref.id in hidden else ref for ref in (each.z, each.y)]
        rows.append([f"unit {number}", *each.before.weights, each.before.bias, each.sample.t or "", *found])
    for number, each in enumerate(visits, 1):
        rows.append([f"new {number}", *trained_values([each.after], train_bias=rules.train_bias)])
    return Table(["", *names("x", len(sample.x)), "b", "t", "z", "y"], rows)
