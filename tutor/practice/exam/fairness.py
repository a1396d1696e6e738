"""Chooses an MCQ's wrong values so that nothing in the look of the options points to the key.

Mistakes scatter round the key, so left alone it would be the middle value, and the one most like the others.
A *tell* is one such rule for guessing. Eight sets of options are found in which each tell picks the key about twice,
and then one of the eight is set at random.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import combinations
from math import dist, isclose
from operator import add, mul
from random import Random

Values = Sequence[float]  # those of one option
Four = tuple[int, ...]  # the positions of four candidates; the first is 0, which is the key

_SETS_OF_A_RANK, _BALANCED = 7, 8
_FAIR = 0.39  # the most by which any tell's chance may miss its aim; over many problems, the rest mostly cancels out
_ANYWAY = 0.1  # the share of other problems that are still set, or a value such as 0 would be known to be wrong
# Where mistakes are few, the key is often central in every set. The other problems make up for that by aiming lower.
_CENTRAL_AIM, _CENTRAL_WEIGHT = 0.17, 3
# A mistake often changes one value or one digit, so the key shares most with the others. That error never cancels out.
_SHARING_SCALE = 2.5


def fair_four(candidates: Sequence[Values], givens: Collection[float], rng: Random) -> Four | None:
    """Chooses the key, which is the first candidate, and three others.

    Returns None if there are too few, or if the key would stand out from any three.
    """
    if len(candidates) < 4:
        return None
    looks = _Looks(candidates, givens)
    if not (leads := {four: looks.leads(four) for four in _some_sets(candidates, rng)}):
        return None
    sizes = {four: sum(map(mul, lead, lead)) for four, lead in leads.items()}
    chosen = [rng.choice(list(leads))]
    total = leads[chosen[0]]
    while len(chosen) < _BALANCED:
        # The one that brings the total nearest to 0, as |t + l|² = |t|² + 2 t·l + |l|².
        distances = {four: 2 * sum(map(mul, total, lead)) + sizes[four] for four, lead in leads.items()}
        chosen.append(min(distances, key=distances.__getitem__))
        total = list(map(add, total, leads[chosen[-1]]))
    is_fair = max(map(abs, total)) / len(chosen) <= _FAIR
    return rng.choice(chosen) if is_fair or rng.random() < _ANYWAY else None


def _some_sets(candidates: Sequence[Values], rng: Random) -> list[Four]:
    """Samples as many sets for each rank of the key by size, since it is seldom the smallest or the largest."""
    by_rank: dict[int, list[Four]] = {}
    for three in combinations(range(1, len(candidates)), 3):
        if _is_half_given_away([candidates[each] for each in (0, *three)]):
            continue
        by_rank.setdefault(sum(candidates[each][0] < candidates[0][0] for each in three), []).append((0, *three))
    return [four for sets in by_rank.values() for four in rng.sample(sets, min(len(sets), _SETS_OF_A_RANK))]


def _is_half_given_away(options: Sequence[Values]) -> bool:
    """Whether half or more of the values are the same in all four options, and so need no working."""
    agreed = [len(set(values)) == 1 for values in zip(*options, strict=True)]
    return 2 * sum(agreed) >= len(agreed)


class _Looks:
    """What a guesser can see of each candidate."""

    def __init__(self, candidates: Sequence[Values], givens: Collection[float]) -> None:
        self._first = [values[0] for values in candidates]
        self._gaps = [[round(dist(one, other), 9) for other in candidates] for one in candidates]
        self._shared = [[_in_common(one, other) for other in candidates] for one in candidates]
        digits = [Counter(_figures(values)) for values in candidates]
        self._digits_shared = [[_overlap(one, other) for other in digits] for one in digits]
        measures: list[Callable[[float], float]] = [abs, _digits, givens.__contains__, _is_negative, _is_a_share]
        self._own = [[sum(map(measure, values)) for values in candidates] for measure in measures]

    def leads(self, four: Four) -> list[float]:
        """For each tell, its chance of picking the key, less the aim, which is usually a quarter."""
        first = [self._first[each] for each in four]
        mean, negatives = sum(first) / 4, sum(value < 0 for value in first)
        measures: list[Sequence[float]] = [
            first,
            [round(abs(value - mean), 9) for value in first],
            [negatives if value < 0 else 4 - negatives for value in first],
            *([own[each] for each in four] for own in self._own),
        ]
        chances = [_chance(sizes, pick(sizes)) for sizes in measures for pick in (min, max)]
        distances, shared, digits = (_totals(each, four) for each in (self._gaps, self._shared, self._digits_shared))
        nearest = [min([self._gaps[one][other] for other in four if other != one]) for one in four]
        twins = [max([self._digits_shared[one][other] for other in four if other != one]) for one in four]
        chances += [_chance(shared, min(shared)), _chance(digits, min(digits)), _chance(nearest, max(nearest))]
        central = [_chance(distances, min(distances))] * _CENTRAL_WEIGHT
        central += [_chance(digits, max(digits)), _chance(nearest, min(nearest)), _chance(twins, max(twins))]
        central += [_chance(first, middle) for middle in sorted(first)[1:3]]
        return [
            *(chance - 0.25 for chance in chances),
            *(chance - _CENTRAL_AIM for chance in central),
            _SHARING_SCALE * (_chance(shared, max(shared)) - 0.25),
        ]


def _totals(between: Sequence[Sequence[float]], four: Four) -> list[float]:
    """For each of the four, the sum of some measure between it and each of the other three."""
    return [round(sum([between[one][other] for other in four if other != one]), 6) for one in four]


def _chance(sizes: Sequence[float], picked: float) -> float:
    """Returns the chance of hitting the key, for one who guesses among the options whose size is `picked`."""
    return 1 / sizes.count(picked) if sizes[0] == picked else 0


def _is_negative(value: float) -> bool:
    return value < 0


def _is_a_share(value: float) -> bool:
    return 0 <= value <= 1


def _digits(value: float) -> int:
    """Counts a value's digits, without the zeros at its ends. The fewer there are, the rounder it looks."""
    return len(f"{abs(value):.3f}".replace(".", "").strip("0"))


def _figures(values: Values) -> str:
    return "".join(f"{value:.3f}".rstrip("0").rstrip(".") for value in values)


def _overlap(one: Counter[str], other: Counter[str]) -> float:
    return (one & other).total() / (one.total() + other.total())


def _in_common(one: Values, other: Values) -> int:
    """Counts the values that two options share. Single values count if one is twice the other, or they add up to 1."""
    if len(one) > 1:
        return sum(map(isclose, one, other))
    (a,), (b,) = one, other
    are_related = isclose(a, 2 * b) or isclose(b, 2 * a) or isclose(a + b, 1)
    return 1 if are_related else 0
