"""The keys of a logic problem, and its question."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import product
from typing import Literal, Self

from msgspec.structs import replace

from tutor.engine.formula import Const, Several
from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError
from tutor.problems.givens import Givens, Num, names, number, samples_of
from tutor.problems.logic import advice
from tutor.problems.logic.design import Checker, DesignAnswer, Rules, fraction, text_of
from tutor.problems.logic.figure import draw
from tutor.problems.logic.search import find_design
from tutor.problems.logic.separating import Spot
from tutor.words import counted, in_words, listed

MOST_INPUTS, MOST_POINTS = 6, 64
MOST_HIDDEN_UNITS, MOST_HIDDEN_LAYERS = 16, 3
_MOST_DIGITS = 9  # above or below the line of a fraction. A value such as ln 3 is not exact, so nothing could be proved


class Logic(Givens, tag="logic"):
    function: str | None = None
    x: list[Num | list[Num]] | None = None
    target: list[Num] | None = None
    hidden: list[int] | int = 0
    labels: tuple[Literal[0, -1], Literal[1]] | None = None  # false and true; by default as the targets are
    tie: Literal[1, 0, -1] = 1  # a unit's output at z = 0
    thresholds: bool = False

    def topic(self) -> str:
        return "separability"

    def is_usual(self) -> bool:
        return not self.changed("labels", "tie", "thresholds")

    def other_conventions(self, steps: Collection[str]) -> Iterator[tuple[str, Self]]:
        last = "a bias" if self.thresholds else "a threshold θ"
        yield f"{last} at the end of each row", replace(self, thresholds=not self.thresholds)
        tie = self._off if self.tie == 1 else 1
        yield f"an output of {text_of(tie)} at z = 0", replace(self, tie=tie)

    def build(self) -> Worksheet:
        sheet, hidden = Worksheet(), self._hidden_sizes()
        inputs, rows, goal = self._truth_table() if self.function is not None else self._points()
        if self.tie not in (self._off, 1):
            raise InputError(f"tie: expected one of the labels, {self._off} or 1")
        rules = Rules((len(inputs), *hidden, 1), self._off, self.tie == 1, self.thresholds)
        outcome = find_design(list(rows), [target == 1 for target in rows.values()], hidden, self._off)
        checker = Checker(rules, inputs, rows, outcome)
        last = "θ" if self.thresholds else "b"
        parts = (*names("w", len(inputs)), last)
        key = tuple(rules.values(outcome.design or []))
        answer = DesignAnswer(parts, checker.fault, rules.row_lengths, outcome.is_settled, rules.last_value)
        if key and answer.objection(answer.read(answer.show(key)), key):  # a very long value is shown rounded
            raise InputError("x: the values differ too much in size, so the design that I found is too long to write")
        design = sheet.step(
            "design",
            "design",
            advice.how_to_type(checker),
            "design-hidden" if hidden else "design-unit",
            Several(*map(Const, key)),
            answer=answer,
            clues=advice.clues(checker),
            stage="Your design",
        )
        self.pose(sheet, [design.id])
        sheet.setting, sheet.task = self._stated(checker), f"Make it {goal}, if that is possible."
        sheet.remark = advice.remark(checker)
        rows_hold = "rows (for each hidden unit and then y: its weights, then its"
        each = rows_hold if hidden else "values (the weights, then the"
        sheet.want(design, f"Which of these {each} {rules.last_value}) make it {goal}?")
        figure = draw(sheet, checker, design)
        sheet.figure = lambda _: figure
        return sheet

    @property
    def _off(self) -> int:
        if self.labels:
            return self.labels[0]
        return -1 if any(number(target, "target") < 0 for target in self.target or ()) else 0

    def _hidden_sizes(self) -> list[int]:
        if not self.hidden:
            return []
        sizes = self.hidden if isinstance(self.hidden, list) else [self.hidden]
        if any(size < 1 for size in sizes):
            raise InputError("hidden: expected 1 or more units in each layer; leave it out for a single unit")
        if len(sizes) > MOST_HIDDEN_LAYERS or sum(sizes) > MOST_HIDDEN_UNITS:
            raise InputError(
                f"hidden: too large: the limit is {MOST_HIDDEN_UNITS} units, in {MOST_HIDDEN_LAYERS} layers"
            )
        return sizes

    def _truth_table(self) -> tuple[list[str], dict[Spot, int], str]:
        """Returns the inputs' symbols, the target of each row, and the goal in words."""
        from tutor.problems.logic.boolean import read_function, symbol_for

        if self.x is not None or self.target is not None:
            raise InputError("function: give either a function, or the points as x and target, but not both")
        try:
            function = read_function(self.function or "")
        except InputError as error:
            raise InputError(f"function: {error}") from None
        inputs = function.inputs
        if len(inputs) > MOST_INPUTS:
            raise InputError(f"function: too large: it has {len(inputs)} inputs, and the limit is {MOST_INPUTS}")
        level = {False: self._off, True: 1}
        rows = {
            tuple(Fraction(level[value]) for value in row): level[function.value(dict(zip(inputs, row, strict=True)))]
            for row in product((False, True), repeat=len(inputs))
        }
        return list(map(symbol_for, inputs)), rows, f"compute y = {function.written()}"

    def _points(self) -> tuple[list[str], dict[Spot, int], str]:
        if self.x is None:
            raise InputError('function is missing: give one, such as "a xor b", or the points as x and target')
        if self.target is None:
            raise InputError("target is missing: give one for each point")
        samples = samples_of(self.x)
        if len(samples) == 1 and len(self.target) > 1:  # points on a line
            samples = [[value] for value in samples[0]]
        if len(samples) > MOST_POINTS or len(samples[0]) > MOST_INPUTS:
            raise InputError(f"x: too large: the limit is {MOST_POINTS} points, with {MOST_INPUTS} values in each")
        if len(self.target) != len(samples):
            raise InputError(f"target: expected {counted(len(samples), 'value')}, one for each point")
        rows: dict[Spot, int] = {}
        for place, (sample, given) in enumerate(zip(samples, self.target, strict=True), 1):
            spot, target = tuple(map(_coordinate, sample)), number(given, "target")
            if target not in (self._off, 1):
                raise InputError(f"target: expected only {self._off} and 1, or only {-1 - self._off} and 1")
            if rows.setdefault(spot, int(target)) != target:
                raise InputError(f"x: point {place} repeats an earlier one, but has the other target")
        return names("x", len(samples[0])), rows, "give each point its target t"

    def _stated(self, checker: Checker) -> str:
        hidden, inputs = checker.rules.sizes[1:-1], listed(checker.inputs)
        inputs = f"the inputs {inputs}" if len(checker.inputs) > 1 else f"the input {inputs}"
        if self.function is not None:
            inputs += f" (1 for true, {text_of(self._off)} for false)"
        reaches = "at least" if checker.rules.fires_at_zero else "above"
        test = f"is {reaches} its threshold" if self.thresholds else f"plus its bias is {reaches} 0"
        gives = f"gives 1 if its weighted sum {test}, and {text_of(self._off)} otherwise."
        if not hidden:
            return f"One unit has {inputs}, and the output y. It {gives}"
        layers = (
            f"hidden layers of {listed(list(map(str, hidden)))} units"
            if len(hidden) > 1
            else in_words(hidden[0], "hidden unit")
        )
        return f"A network has {inputs}, {layers} and the output y. A unit {gives}"


def _coordinate(given: Num) -> Fraction:
    value = fraction(number(given, "x"))
    if max(abs(value.numerator), value.denominator) > 10**_MOST_DIGITS:
        raise InputError(f"x: each value must be a decimal or a fraction of up to {_MOST_DIGITS} digits")
    return value
