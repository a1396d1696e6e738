"""What known mistakes make of a problem's final answer, and an MCQ's options from those."""

from collections.abc import Container, Iterable, Iterator, Sequence
from decimal import Decimal
from random import Random
from typing import NamedTuple

from tutor.engine.findings import Finding
from tutor.engine.numbers import ONE, ZERO, Value, decimals, fixed, places_for, same, show
from tutor.engine.rework import Rework, path_to
from tutor.engine.slips import term_slips
from tutor.engine.suspects import Suspect, suspects
from tutor.engine.worksheet import Step, Worksheet
from tutor.practice.exam.fairness import fair_four
from tutor.problems import losses
from tutor.store.papers import Option

LEAST_ROUNDED_PLACES = 3  # an option with fewer decimals is exact
_MOST_CANDIDATES = 9
_FARTHEST = 8  # times the size of the key; anything further off is no temptation
_SMALL = Decimal("0.25")
_APART = Decimal("0.03")  # of their size; options any closer would test rounding
_ENDLESS = Decimal("Infinity")
# What a value of each idea must lie between, as a candidate knows with no working.
_BOUNDS = [
    ((ZERO, ONE), ("sigmoid", "softmax", "share", "two-class", "two-sum", "complement")),
    ((ZERO, ONE), ("slope-tanh", "slope-relu", "slope-leaky-relu")),
    ((ZERO, Decimal("0.25")), ("slope-sigmoid", "jacobian-own")),
    ((Decimal("-0.25"), ZERO), ("jacobian-other",)),
    ((-ONE, ONE), ("tanh", "odd", "rescale", "cancelled-delta")),
    ((ZERO, _ENDLESS), ("relu", "batch-loss", "penalty", "bound", "origin", "threshold-rate")),
    ((ZERO, _ENDLESS), (*map(losses.idea_for, losses.SYNONYMS), "loss-with-hat")),
]


class Outcome(NamedTuple):
    values: tuple[Value, ...]  # one for each step asked
    finding: Finding | None = None  # None for the right working

    @property
    def numbers(self) -> list[Decimal]:
        return [part for value in self.values for part in (value if isinstance(value, tuple) else [value])]


def mistaken(sheet: Worksheet, steps: Sequence[Step], among: Container[str] | None = None) -> Iterator[Outcome]:
    """The answer under each single mistake that changes it. `among` holds the ids of the mistakes to try."""
    made = (each for each in suspects(sheet.behind(steps)) if among is None or each.id in among)
    return _outcomes(sheet, steps, made)


def slipped(sheet: Worksheet, steps: Sequence[Step]) -> Iterator[Outcome]:
    """The answer when one term of one sum is dropped, or has the wrong sign."""
    return _outcomes(sheet, steps, _slips(sheet, steps))


def _slips(sheet: Worksheet, steps: Sequence[Step]) -> Iterator[Suspect]:
    working = (step for step in sheet.behind(steps) if step.answer.numeric)
    return (Suspect([(step, slip)]) for step in working for slip in term_slips(step, sheet.exact.__getitem__))


def _outcomes(sheet: Worksheet, steps: Sequence[Step], made: Iterable[Suspect]) -> Iterator[Outcome]:
    right = Rework(sheet, path_to(sheet, steps))
    for suspect in made:
        rework = suspect.applied_to(right)
        values = tuple(value for step in steps if (value := rework.outcome(step)) is not None)
        if len(values) < len(steps):  # the mistaken working breaks down
            continue
        if not all(step.answer.matches(value, sheet.value(step)) for step, value in zip(steps, values, strict=True)):
            yield Outcome(values, Finding([suspect], rework))


def four_options(sheet: Worksheet, steps: Sequence[Step], rng: Random) -> tuple[list[Option], int] | None:
    """Returns the shuffled options and the key's index, or None if the key would stand out from any three others."""
    pool = _candidates(sheet, steps, rng)
    givens = {float(sheet.exact[id]) for id in sheet.givens}
    if not (chosen := fair_four([list(map(float, each.numbers)) for each in pool], givens, rng)):
        return None
    order = rng.sample(chosen, len(chosen))
    return _written(steps, [pool[each] for each in order]), order.index(0)


def _candidates(sheet: Worksheet, steps: Sequence[Step], rng: Random) -> list[Outcome]:
    """The key, and then wrong values. Slips make up the number where the known mistakes give too few."""
    key = Outcome(tuple(map(sheet.value, steps)))
    pool = [key]
    for source in (suspects(sheet.behind(steps)), _slips(sheet, steps)):
        made = list(source)
        for each in _outcomes(sheet, steps, rng.sample(made, len(made))):
            if _tempts(sheet, steps, each, key) and _is_new(each, pool):
                pool.append(each)
            if len(pool) > _MOST_CANDIDATES:
                return pool
    return pool


def _is_new(outcome: Outcome, pool: Sequence[Outcome]) -> bool:
    """Whether it differs enough from all in the pool.

    Of x and −x a guesser would pick one, so those count as the same.
    """
    if len(outcome.numbers) == 1:
        return all(_apart(abs(outcome.numbers[0]), abs(other.numbers[0])) for other in pool)
    return all(any(map(_apart, outcome.values, other.values)) for other in pool)


def _ranks(numbers: Sequence[Decimal]) -> list[int]:
    return [sum(other < number for other in numbers) for number in numbers]


def _tempts(sheet: Worksheet, steps: Sequence[Step], outcome: Outcome, key: Outcome) -> bool:
    are_probabilities = all("softmax" in step.ideas for step in steps)
    if are_probabilities and _ranks(outcome.numbers) != _ranks(key.numbers):  # they are in the order of the logits
        return False
    return all(
        isinstance(value, tuple)
        or isinstance(right, tuple)
        or (_looks_like(step, value, right) and _is_possible(sheet, step, value, right))
        for step, value, right in zip(steps, outcome.values, key.values, strict=True)
    )


def _looks_like(step: Step, value: Decimal, key: Decimal) -> bool:
    """Whether the value could pass for the key: it is near in size, about as long, and whole if it is a count.

    Any small value may stand beside a key of 0.
    """
    size = max(abs(key), _SMALL) if key else ONE
    in_reach = abs(value) <= _FARTHEST * size and (not value or abs(value) * _FARTHEST >= min(abs(key), ONE))
    if not step.answer.continuous:
        return in_reach and value > 0 and not decimals(value)
    return in_reach and (same(value, key) or (decimals(value) > 4) == (decimals(key) > 4))


def _is_possible(sheet: Worksheet, step: Step, value: Decimal, key: Decimal) -> bool:
    """Whether the value is in the step's range. For example, no probability is over 1, and no loss is negative."""
    while step.copies in sheet.steps:
        step = sheet.steps[step.copies]
    ideas = set(step.ideas)
    bounds = [ends for ends, bounded in _BOUNDS if ideas.intersection(bounded)]
    return all(low <= value <= high for low, high in bounds if low <= key <= high)


def _apart(one: Value, other: Value) -> bool:
    if isinstance(one, tuple) or isinstance(other, tuple):
        return one != other
    whole = not (decimals(one) or decimals(other))
    return one != other if whole else abs(one - other) >= _APART * max(abs(one), abs(other))


def _written(steps: Sequence[Step], four: Sequence[Outcome]) -> list[Option]:
    """Writes every number with the same decimals, so that no option's length stands out."""
    numbers = [number for each in four for number in each.numbers]
    places = min(max(map(decimals, numbers)), max(LEAST_ROUNDED_PLACES, *(places_for(number, 3) for number in numbers)))

    def text(step: Step, value: Value) -> str:
        if not isinstance(value, Decimal):
            return step.answer.show(value)
        if places > 6:
            return f"{value:.2e}".replace("-", "−") if value else show(value)
        return fixed(value, places)

    return [
        Option(", ".join(map(text, steps, each.values)), mistake=each.finding.mistake.id if each.finding else "")
        for each in four
    ]
