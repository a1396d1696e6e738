"""An account of how a wrong value could have come about, and how several accounts bear on each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from tutor.engine.answers import Answer
from tutor.engine.numbers import ZERO
from tutor.engine.rework import Rework
from tutor.engine.suspects import Place, Suspect
from tutor.engine.worksheet import Mistake, Step

_NOT_QUITE_ZERO = Decimal("1e-7")


class Cause(NamedTuple):
    mistake: str
    steps: list[str]  # the ids of those where it was made, nearest the answer first
    sure: bool


@dataclass(eq=False)
class Finding:
    suspects: Sequence[Suspect]  # one mistake, or two together
    rework: Rework  # the working that has them
    is_exact: bool = True  # it gives the typed value with no rounding at all
    closeness: float = 1  # the share of the ways of rounding that give just the typed digits
    window: Decimal = ZERO  # the width of the range of values that those ways give
    chance: float = 0  # that an unrelated slip would have matched one of the candidates as well as this
    sure: bool = False

    @cached_property
    def places_of_each(self) -> list[Sequence[Place]]:
        """For each mistake, the steps where it changes something, nearest the answer first."""
        return [self._where_it_matters(suspect.made) for suspect in self.suspects]

    @property
    def is_a_pair(self) -> bool:
        return len(self.suspects) > 1

    @property
    def places(self) -> list[Place]:
        return [place for places in self.places_of_each for place in places]

    @property
    def step(self) -> Step:
        return self.places[0][0]

    @property
    def mistake(self) -> Mistake:
        return self.places[0][1]

    @property
    def first_step(self) -> Step:
        """The step at which the working first goes wrong."""
        return min((step for step, _ in self.places), key=lambda step: self.rework.sheet.position[step.id])

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(suspect.id for suspect in self.suspects)

    @property
    def causes(self) -> list[Cause]:
        return [Cause(places[0][1].id, [step.id for step, _ in places], self.sure) for places in self.places_of_each]

    def _where_it_matters(self, made: Sequence[Place]) -> Sequence[Place]:
        if len(made) == 1:
            return made
        return [(step, mistake) for step, mistake in made if self._changes(step)] or made

    def _changes(self, step: Step) -> bool:
        return self.rework.outcome(step) != self.rework.outcome(step, step.formula)


def rivals(findings: Sequence[Finding]) -> list[Finding]:
    """Returns the findings that contradict the first one."""
    return [other for other in findings[1:] if not _agree(findings[0], other)]


def _agree(first: Finding, other: Finding) -> bool:
    """Whether two findings are one thing by two names, as a dropped bias and a dropped term are.

    Two different things may give the same value on this problem's numbers, but not on other numbers too.
    """
    steps = {step for step, _ in first.places}
    if steps != {step for step, _ in other.places}:
        return False

    def other_number(id: str) -> Decimal:
        return first.rework[id] * (1 + Decimal(crc32(id.encode()) % 1000) / 10**6) + _NOT_QUITE_ZERO

    try:
        outcomes = [[each.rework.formula(step).outcome(other_number) for each in (first, other)] for step in steps]
    except ArithmeticError:
        return False
    return all(Answer().matches(*pair) for pair in outcomes)


def without_repeats(findings: Sequence[Finding]) -> list[Finding]:
    """Leaves out a mistake that is made in many places, if making it in fewer of those places fits as well."""
    kept: dict[tuple[str, ...], list[tuple[set[Step], float]]] = {}
    dropped = set()
    for finding in sorted(findings, key=lambda finding: len(finding.places)):
        steps = {step for step, _ in finding.places}
        alike = kept.setdefault(finding.ids, [])
        if any(fewer <= steps and closeness >= finding.closeness for fewer, closeness in alike):
            dropped.add(finding)
        alike.append((steps, finding.closeness))
    return [finding for finding in findings if finding not in dropped]
