"""The ways in which the known mistakes could have been made along a working."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from tutor.engine.numbers import Value
from tutor.engine.rework import Rework, Swaps, path_to
from tutor.engine.slips import SLIPS, slips
from tutor.engine.trees import both_changes
from tutor.engine.worksheet import Mistake, Step, Worksheet

_VISIBLE = Decimal("0.003")
_WIDEST = 300  # steps; one mistake at more than these would spend a whole search

Place = tuple[Step, Mistake]


class Suspect(NamedTuple):
    """One mistake, made at one step or at several. The step nearest the answer comes first."""

    made: Sequence[Place]

    @property
    def id(self) -> str:
        return self.made[0][1].id

    @property
    def swaps(self) -> Swaps:
        return {step.id: mistake.formula for step, mistake in self.made}

    def applied_to(self, rework: Rework) -> Rework:
        return rework.swapping(self.swaps)

    def swaps_on_top_of(self, other: Swaps) -> Swaps | None:
        """Returns its swaps for a working that already has another mistake, or None if the two clash at a step."""
        swaps = {}
        for step, mistake in self.made:
            shared = step.id in other
            formula = both_changes(step.formula, mistake.formula, other[step.id]) if shared else mistake.formula
            if formula is None:
                return None
            swaps[step.id] = formula
        return swaps


def suspects(steps: Sequence[Step]) -> Iterator[Suspect]:
    """Yields each known mistake of these steps: made at its step alone, across its group, and everywhere."""
    alike: dict[tuple[str, int | str, str], list[Place]] = defaultdict(list)
    in_order = []
    for step in steps:
        seen: Counter[str] = Counter()  # a mistake can take several forms at one step
        for mistake in step.mistakes:
            if mistake.is_a_habit:
                family = alike[mistake.id, mistake.case, step.family]
            else:
                seen[mistake.id] += 1
                family = alike[mistake.id, seen[mistake.id], step.family]
            family.append((step, mistake))
            in_order.append((step, mistake, family))
    for step, mistake, family in in_order:
        yield Suspect([(step, mistake)])
        group = [made for made in family if step.group and made[0].group == step.group]
        if 1 < len(group) < len(family) and group[0][0] is step:
            yield Suspect(group)
        if 1 < len(family) <= _WIDEST and family[0][0] is step:
            yield Suspect(family)


def exposes(sheet: Worksheet, mistake_id: str) -> bool:
    """Whether making this mistake somewhere would visibly change that step and the final answer."""
    right = Rework(sheet, path_to(sheet, sheet.ask))
    for step in right.path:
        possible = slips(sheet, step, right.value) if mistake_id in SLIPS else step.mistakes
        for mistake in (each for each in possible if each.id == mistake_id):
            if visibly_differs(right.outcome(step, mistake.formula), sheet.value(step)):
                mistaken = right.swapping({step.id: mistake.formula})
                if any(visibly_differs(mistaken.outcome(final), sheet.value(final)) for final in sheet.ask):
                    return True
    return False


def visibly_differs(mistaken: Value | None, right: Value) -> bool:
    if isinstance(mistaken, Decimal) and isinstance(right, Decimal):
        return abs(mistaken - right) >= (min(_VISIBLE, abs(right) / 4) or _VISIBLE)
    return mistaken is not None and mistaken != right
