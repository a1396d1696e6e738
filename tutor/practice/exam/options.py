"""What known mistakes make of a problem's final answer, and an MCQ's options from those."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations
from random import Random
from typing import NamedTuple

from tutor.engine.findings import Finding
from tutor.engine.numbers import ONE, Value, decimals, fixed, places_for, same, show
from tutor.engine.rework import Rework, path_to
from tutor.engine.suspects import suspects
from tutor.engine.worksheet import Step, Worksheet
from tutor.store.papers import Option

LEAST_ROUNDED_PLACES = 3  # an option with fewer decimals is exact
_MOST_CANDIDATES = 9
_FARTHEST = 8  # times the size of the key; anything further off is no temptation
_SMALL = Decimal("0.25")
_APART = Decimal("0.03")  # of their size; options any closer would test rounding


class Place(NamedTuple):
    """Where the key stands among the options by size. Mistakes scatter round it, so left alone it is mostly central."""

    rank: int  # from the smallest
    outlier: bool  # furthest from their mean


PLACES = [Place(rank, outlier and rank in (0, 3)) for rank in range(4) for outlier in (False, True)]


class Outcome(NamedTuple):
    values: tuple[Value, ...]  # one for each step asked
    finding: Finding | None = None  # None for the right working


def mistaken(sheet: Worksheet, steps: Sequence[Step]) -> Iterator[Outcome]:
    """The answer under each single mistake that changes it."""
    right = Rework(sheet, path_to(sheet, steps))
    for suspect in suspects(sheet.behind(steps)):
        rework = suspect.applied_to(right)
        values = tuple(value for step in steps if (value := rework.outcome(step)) is not None)
        pairs = zip(steps, values, strict=False)
        if len(values) == len(steps) and not all(
            step.answer.matches(value, sheet.value(step)) for step, value in pairs
        ):
            yield Outcome(values, Finding([suspect], rework))


def four_options(sheet: Worksheet, steps: Sequence[Step], place: Place, rng: Random) -> tuple[list[Option], int] | None:
    """The options, shuffled, and the key's index; None unless the key can take `place`."""
    key = Outcome(tuple(map(sheet.value, steps)))
    wrong = [each for each in mistaken(sheet, steps) if all(map(_plausible, steps, each.values, key.values))]
    if len(steps) == 1 and isinstance(value := key.values[0], Decimal):  # of x and −x, a guesser would pick one
        wrong = [each for each in wrong if _apart(each.values[0], -value)]
    rng.shuffle(wrong)
    pool = [key]
    for each in wrong:
        if len(pool) <= _MOST_CANDIDATES and all(any(map(_apart, each.values, other.values)) for other in pool):
            pool.append(each)
    sets = [[key, *three] for three in combinations(pool[1:], 3)]
    rng.shuffle(sets)
    for four in sets:
        rng.shuffle(four)  # ties in size then fall by chance
        sizes = [_size(each, four) for each in four]
        rank = sorted(range(4), key=sizes.__getitem__).index(index := four.index(key))
        furthest = max(range(4), key=lambda at: abs(4 * sizes[at] - sum(sizes)))
        if rank == place.rank and (len(steps) > 1 or (furthest == index) == place.outlier):
            rng.shuffle(four)  # afresh, or the way that a tie fell would show in the letter
            return _written(steps, four), four.index(key)
    return None


def _plausible(step: Step, value: Value, key: Value) -> bool:
    """Of the same look as the key: neither far off, nor long where it is short, nor an impossible count."""
    if isinstance(value, tuple) or isinstance(key, tuple):
        return True
    in_reach = abs(value) <= _FARTHEST * max(abs(key), _SMALL) and (
        not value or abs(value) * _FARTHEST >= min(abs(key), ONE)
    )
    if not step.answer.continuous:
        return in_reach and value > 0 and not decimals(value)
    return in_reach and (same(value, key) or (decimals(value) > 4) == (decimals(key) > 4))


def _apart(one: Value, other: Value) -> bool:
    if isinstance(one, tuple) or isinstance(other, tuple):
        return one != other
    whole = not (decimals(one) or decimals(other))
    return one != other if whole else abs(one - other) >= _APART * max(abs(one), abs(other))


def _size(outcome: Outcome, four: Sequence[Outcome]) -> Decimal:
    """A number's value. For several, how much it has in common with the rest, which is what a guesser counts."""
    if len(outcome.values) == 1 and isinstance(outcome.values[0], Decimal):
        return outcome.values[0]
    return Decimal(
        sum(
            not _apart(mine, theirs)
            for other in four
            for mine, theirs in zip(outcome.values, other.values, strict=True)
        )
    )


def _written(steps: Sequence[Step], four: Sequence[Outcome]) -> list[Option]:
    columns = [_alike(step, [each.values[index] for each in four]) for index, step in enumerate(steps)]
    return [
        Option(", ".join(texts), mistake=each.finding.mistake.id if each.finding else "")
        for each, texts in zip(four, zip(*columns, strict=True), strict=True)
    ]


def _alike(step: Step, values: Sequence[Value]) -> list[str]:
    """All to the same decimals, so that no option's length stands out."""
    numbers = [value for value in values if isinstance(value, Decimal)]
    if not numbers:
        return [step.answer.show(value) for value in values]
    places = min(max(map(decimals, numbers)), max(LEAST_ROUNDED_PLACES, *(places_for(number, 3) for number in numbers)))
    if places > 6:
        return [f"{number:.2e}".replace("-", "−") if number else show(number) for number in numbers]
    return [fixed(number, places) for number in numbers]
