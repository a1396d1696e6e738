"""A design as an answer: how it is read, and the row on which it fails."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import islice, pairwise
from typing import NamedTuple

from tutor.engine.answers import Witness
from tutor.engine.numbers import Value, decimals, endless, fixed, show
from tutor.engine.reading import read_number
from tutor.engine.several import split_values
from tutor.errors import InputError
from tutor.problems.givens import names
from tutor.problems.logic.search import Design, Outcome
from tutor.problems.logic.separating import Spot, Unit
from tutor.words import counted, listed

NOT_SETTLED = "I found no design for this, and I have no proof that there is none."
_NO_KEY = "not settled"


class Rules(NamedTuple):
    """How the network's units work."""

    sizes: tuple[int, ...]  # the inputs, each hidden layer, and then the one output
    off: int  # the output of a unit that does not fire
    fires_at_zero: bool
    thresholds: bool  # a row ends with θ, and not with the bias −θ

    @property
    def last_value(self) -> str:
        """The word for the value at the end of each row."""
        return "threshold" if self.thresholds else "bias"

    @property
    def row_lengths(self) -> list[int]:
        return [senders + 1 for senders, units in pairwise(self.sizes) for _ in range(units)]

    @property
    def unit_names(self) -> list[list[str]]:
        hidden = iter(names("h", sum(self.sizes[1:-1])))
        return [*(list(islice(hidden, size)) for size in self.sizes[1:-1]), ["y"]]

    def design(self, values: Sequence[Decimal]) -> Design:
        rest = map(fraction, values)
        sign = -1 if self.thresholds else 1
        return [
            [Unit(tuple(islice(rest, senders)), sign * next(rest)) for _ in range(units)]
            for senders, units in pairwise(self.sizes)
        ]

    def values(self, design: Design) -> list[Decimal]:
        sign = -1 if self.thresholds else 1
        return [decimal(part) for layer in design for unit in layer for part in (*unit.weights, sign * unit.bias)]

    def net_inputs(self, design: Design, spot: Spot) -> list[list[Fraction]]:
        found, received = [], list(spot)
        for layer in design:
            found.append([unit.z(received) for unit in layer])
            received = [Fraction(self.output(z)) for z in found[-1]]
        return found

    def output(self, z: Fraction) -> int:
        return 1 if z > 0 or (z == 0 and self.fires_at_zero) else self.off


class Checker(NamedTuple):
    """Tries a learner's design on every row."""

    rules: Rules
    inputs: Sequence[str]
    rows: dict[Spot, int]  # each one's target
    outcome: Outcome

    def fault(self, values: tuple[Decimal, ...]) -> str | None:
        """Returns what is wrong with a design, or None if it works. An empty tuple stands for "impossible"."""
        if not values:
            return self._against_impossible()
        if not (failing := self._failing_rows(values)):
            return None
        others = f" It fails on {counted(len(failing) - 1, 'other row')} too." if len(failing) > 1 else ""
        return self._failure(values, failing[0]) + (self._under_another_rule(values) or others)

    def _against_impossible(self) -> str | None:
        if not self.outcome.is_settled:
            raise InputError(f"I can't mark “impossible” here. {NOT_SETTLED} I can still check a design.")
        return "It can be done: there is a design that gives every target." if self.outcome.design else None

    def _failing_rows(self, values: Sequence[Decimal]) -> list[Spot]:
        rules, design = self.rules, self.rules.design(values)
        return [
            spot for spot, target in self.rows.items() if rules.output(rules.net_inputs(design, spot)[-1][0]) != target
        ]

    def _failure(self, values: Sequence[Decimal], spot: Spot) -> str:
        rules = self.rules
        *hidden, (z,) = rules.net_inputs(rules.design(values), spot)
        row = ", ".join(f"{name} = {text_of(part)}" for name, part in zip(self.inputs, spot, strict=True))
        outputs = [
            f"{name} = {text_of(rules.output(each))}"
            for units, layer in zip(rules.unit_names, hidden, strict=False)
            for name, each in zip(units, layer, strict=True)
        ]
        before = f"{listed(outputs)}. Then " if outputs else ""
        sum_found = f"{'net − θ' if rules.thresholds else 'z'} = {text_of(z)}"
        return (
            f"That fails at {row}. There {before}{sum_found}, so y = {text_of(rules.output(z))}, "
            f"but the target is {text_of(self.rows[spot])}."
        )

    def _under_another_rule(self, values: Sequence[Decimal]) -> str:
        rules = self.rules
        if not self._replace(rules=rules._replace(fires_at_zero=not rules.fires_at_zero))._failing_rows(values):
            does = "fires" if rules.fires_at_zero else "does not fire"
            return f" Only the ties go wrong: here a unit {does} when it is exactly on its boundary."
        if not self._replace(rules=rules._replace(thresholds=not rules.thresholds))._failing_rows(values):
            given, wanted = ("bias b", "threshold θ = −b") if rules.thresholds else ("threshold θ", "bias b = −θ")
            return f" It would work if the last value of a row were the {given}. Here it is the {wanted}."
        return ""


@dataclass(frozen=True)
class DesignAnswer(Witness):
    row_lengths: Sequence[int] = ()
    is_settled: bool = True
    last_value: str = "bias"

    def read(self, typed: str) -> Value:
        if typed == _NO_KEY and not self.is_settled:  # a drill stores what the last hint showed, and reads it back
            return ()
        if len(self.row_lengths) == 1 or not any(map(str.isdigit, typed)):
            return super().read(typed)
        wanted = self.row_lengths
        rows = [row for row in typed.replace("\n", ";").split(";") if row.strip()]
        if len(rows) == len(wanted):
            parts = [
                self._parts(row, length, f"Row {at}")
                for at, (row, length) in enumerate(zip(rows, wanted, strict=True), 1)
            ]
        else:
            parts = [self._parts(typed, sum(wanted), f"With {len(wanted)} rows, the design")]
        return tuple(read_number(part).value for row in parts for part in row)

    def _parts(self, text: str, length: int, what: str) -> list[str]:
        try:
            parts = split_values(text, length)
        except InputError:
            parts = []
        if len(parts) != length:
            raise InputError(
                f"{what} needs {length} values. A row holds one unit's weights, and then its {self.last_value}."
            )
        return parts

    def show(self, value: Value) -> str:
        if not (isinstance(value, tuple) and value):
            return "impossible" if self.is_settled else _NO_KEY
        parts = (show(part) if endless(part) else fixed(part, decimals(part)) for part in value)
        return "; ".join(", ".join(islice(parts, length)) for length in self.row_lengths)


def fraction(value: Decimal) -> Fraction:
    """Returns the exact fraction. 1/3 was stored to 28 digits, and a point on a boundary must stay on it."""
    near = Fraction(value).limit_denominator(10**6)
    return near if endless(value) and abs(near - Fraction(value)) <= abs(near) / 10**24 else Fraction(value)


def decimal(value: Fraction | int) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def text_of(value: Fraction | int) -> str:
    return show(decimal(value))
