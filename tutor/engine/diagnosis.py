"""Finds the single mistake, and the step, that leads to a wrong answer."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from tutor.engine.answers import Number
from tutor.engine.numbers import Value
from tutor.engine.rework import Rework
from tutor.engine.worksheet import Mistake, Step, Worksheet

SLIPS = ("sign-lost", "point-slipped")
_VISIBLE = Decimal("0.003")
MOST_WORK = 60_000  # named values looked up; all pairs of steps would be quadratic
_WIDEST = 300  # steps; one mistake at more than these would spend the whole limit


class Suspect(NamedTuple):
    """One mistake, made at one step or at several. The step nearest the answer comes first."""

    made: Sequence[tuple[Step, Mistake]]

    def applied_to(self, rework: Rework) -> Rework:
        return rework.swapping({step.id: mistake.formula for step, mistake in self.made})


@dataclass(frozen=True)
class Finding:
    suspect: Suspect
    rework: Rework  # the working that gives the typed answer

    @cached_property
    def places(self) -> Sequence[tuple[Step, Mistake]]:
        """Where the mistake changes something, nearest the answer first."""
        made = self.suspect.made
        return [place for place in made if made[1:] and self._changes(place[0])] or made

    @property
    def step(self) -> Step:
        return self.places[0][0]

    @property
    def mistake(self) -> Mistake:
        return self.places[0][1]

    def _changes(self, step: Step) -> bool:
        return self.rework.outcome(step) != self.rework.outcome(step, step.formula)


def slips(step: Step) -> list[Mistake]:
    """The mistakes that any number can show."""
    if not isinstance(step.answer, Number):
        return []
    return [
        Mistake("sign-lost", -step.formula),
        Mistake("point-slipped", step.formula * 10),
        Mistake("point-slipped", step.formula / 10),
    ]


def suspects(steps: Sequence[Step]) -> Iterator[Suspect]:
    """The known mistakes of these steps in turn: at the step alone, across its group, and everywhere."""
    alike: dict[tuple[str, int], list[tuple[Step, Mistake]]] = defaultdict(list)
    in_order = []
    for step in steps:
        seen: Counter[str] = Counter()  # a mistake can take several forms at one step
        for mistake in step.mistakes:
            seen[mistake.id] += 1
            family = alike[mistake.id, seen[mistake.id]]
            family.append((step, mistake))
            in_order.append((step, mistake, family))
    for step, mistake, family in in_order:
        yield Suspect([(step, mistake)])
        group = [made for made in family if step.group and made[0].group == step.group]
        if 1 < len(group) < len(family) and group[0][0] is step:
            yield Suspect(group)
        if 1 < len(family) <= _WIDEST and family[0][0] is step:
            yield Suspect(family)


def diagnose(step: Step, reworks: Sequence[Rework], fit: Callable[[Suspect, Rework], Rework | None]) -> list[Finding]:
    """The mistakes that fit, likeliest first and each once, at this step or an untyped earlier one.

    `fit` is handed a suspect and the first of `reworks` with that mistake made. It may try the others,
    and returns a working that gives what was typed.
    """
    steps = reworks[0].sheet.behind([step], reworks[0].written)
    findings: dict[str, Finding] = {}

    def search(candidates: Iterator[Suspect], limit: int) -> None:
        for suspect in candidates:
            if sum(rework.work for rework in reworks) > limit:
                return
            id = suspect.made[0][1].id
            if id not in findings and (fitting := fit(suspect, suspect.applied_to(reworks[0]))):
                findings[id] = Finding(suspect, fitting)

    search(suspects(steps), MOST_WORK)
    search((Suspect([(step, slip)]) for slip in slips(step)), 2 * MOST_WORK)
    if not findings:  # so many slips could be made on the way that they are the last resort
        search((Suspect([(earlier, slip)]) for earlier in steps[1:] for slip in slips(earlier)), MOST_WORK)
    return list(findings.values())


def exposes(sheet: Worksheet, mistake_id: str) -> bool:
    """Whether making this mistake somewhere would visibly change that step and the final answer."""
    right = Rework(sheet, {})
    for step in sheet.covered:
        for mistake in (
            each for each in (slips(step) if mistake_id in SLIPS else step.mistakes) if each.id == mistake_id
        ):
            mistaken = Suspect([(step, mistake)]).applied_to(right)
            if visibly_differs(mistaken.outcome(step), sheet.value(step)) and any(
                visibly_differs(mistaken.outcome(final), sheet.value(final)) for final in sheet.ask
            ):
                return True
    return False


def visibly_differs(mistaken: Value | None, right: Value) -> bool:
    if isinstance(mistaken, Decimal) and isinstance(right, Decimal):
        return abs(mistaken - right) >= (min(_VISIBLE, abs(right) / 4) or _VISIBLE)
    return mistaken is not None and mistaken != right
