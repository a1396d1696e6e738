"""Looks for a design with hidden units. It says that there is none only where it has tried every one.

The designs that it tries are decision lists. Each hidden unit cuts off some of the remaining points, all of one class,
and the output unit obeys the first hidden unit that fires.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, combinations, groupby, pairwise, product
from math import gcd, lcm
from operator import mul, or_
from typing import NamedTuple

from tutor.problems.logic.separating import Overlap, Spot, Unit, separate, unit_along

Design = list[list[Unit]]  # by layer, with the output unit last
Direction = tuple[int, ...]

# By the number of inputs. Up to four Boolean inputs, no unit needs a larger weight than this.
_LARGEST_WEIGHT = {1: 1, 2: 1, 3: 3, 4: 3, 5: 2, 6: 1}
_MOST_LOOKS = 400_000  # at a cut; about a tenth of a second
_ZERO, _ONE = Fraction(0), Fraction(1)


class Outcome(NamedTuple):
    design: Design | None
    is_settled: bool = True  # otherwise there is no design so far, and no proof that there is none
    overlap: Overlap | None = None  # the proof, where the network is no stronger than one unit


def find_design(spots: Sequence[Spot], targets: Sequence[bool], hidden: Sequence[int], off: int) -> Outcome:
    """Looks for a design with these hidden layers. `off` is the output when a unit does not fire."""
    classes = [
        [spot for spot, target in zip(spots, targets, strict=True) if target is wanted] for wanted in (True, False)
    ]
    single = separate(*classes)
    if isinstance(single, Unit):
        return Outcome(_filled_out([[single]], hidden))
    # After a layer of one unit, only that unit's answer is left, so the layers before it must do all the work.
    useful = hidden[: hidden.index(1)] if 1 in hidden else hidden
    if not useful:
        return Outcome(None, overlap=single)
    every_cut = cuts_of(spots)
    # The design that is taught comes first: an OR of units that fire only on the positive class.
    for only_positive in (True, False):
        search = _Search(spots, targets, every_cut, only_positive=only_positive)
        if (cuts := search.decision_list(search.all, useful[0])) is not None:
            return Outcome(_filled_out(search.layers(cuts, off), hidden))
    size = len(spots[0])
    has_every_cut = size <= 2 or (size <= 4 and _are_corners(spots))
    # Whatever one unit can do with two hidden outputs is a decision list. With more, it can do other things too.
    return Outcome(None, is_settled=list(useful) == [2] and has_every_cut and search.looks_left > 0)


class _Search:
    """A set of points is a whole number, with a bit for each. A cut is a set that one unit can fire on."""

    def __init__(
        self, spots: Sequence[Spot], targets: Sequence[bool], cuts: dict[int, Direction], *, only_positive: bool
    ) -> None:
        self.spots, self.cuts, self.only_positive = spots, cuts, only_positive
        self.all = (1 << len(spots)) - 1
        self.positive = sum(target << place for place, target in enumerate(targets))
        self.looks_left = _MOST_LOOKS
        self._failed: set[tuple[int, int]] = set()

    def decision_list(self, left: int, length: int) -> list[int] | None:
        """Returns at most `length` cuts, after which the points that are `left` are all of one class.

        It returns None if it finds no such list.
        """
        if self._is_one_class(left):
            return []
        if not length or (left, length) in self._failed or self.looks_left <= 0:
            return None
        self.looks_left -= len(self.cuts)
        pure = {cut & left: cut for cut in reversed(self.cuts) if cut & left and self._is_one_class(cut & left)}
        tried: list[int] = []
        for removed in sorted(pure, key=int.bit_count, reverse=True):
            if self.only_positive and not removed & self.positive:
                continue
            if all(removed & ~larger for larger in tried):  # to cut off fewer points never helps
                tried.append(removed)
                if (rest := self.decision_list(left & ~removed, length - 1)) is not None:
                    return [pure[removed], *rest]
        self._failed.add((left, length))
        return None

    def layers(self, cuts: Sequence[int], off: int) -> Design:
        units = []
        for cut in cuts:
            sides = ([spot for at, spot in enumerate(self.spots) if side >> at & 1] for side in (cut, ~cut))
            units.append(unit_along(self.cuts[cut], *sides))
        seen: dict[bool, set[Spot]] = {True: set(), False: set()}
        for at in range(len(self.spots)):
            seen[bool(self.positive >> at & 1)].add(tuple(_ONE if cut >> at & 1 else Fraction(off) for cut in cuts))
        output = separate(sorted(seen[True]), sorted(seen[False]))
        assert isinstance(output, Unit)
        return [[unit for unit in units if unit], [output]]

    def _is_one_class(self, points: int) -> bool:
        return points & self.positive in (0, points)


def cuts_of(spots: Sequence[Spot]) -> dict[int, Direction]:
    """Returns each cut that leaves a point on either side, with the smallest weights that make it."""
    scale = lcm(*(part.denominator for spot in spots for part in spot))
    whole = [tuple(int(part * scale) for part in spot) for spot in spots]
    cuts: dict[int, Direction] = {}
    for direction in sorted(_directions(whole), key=lambda weights: sum(map(abs, weights))):
        heights = sorted((-sum(map(mul, direction, spot)), 1 << place) for place, spot in enumerate(whole))
        levels = [sum(bit for _, bit in level) for _, level in groupby(heights, key=lambda pair: pair[0])]
        for cut in accumulate(levels[:-1], or_):
            cuts.setdefault(cut, direction)
    return cuts


def _directions(spots: Sequence[Direction]) -> Iterator[Direction]:
    size = len(spots[0])
    largest = _LARGEST_WEIGHT[size]
    yield from product(range(largest, -largest - 1, -1), repeat=size)
    if size == 2:
        # The order of the points along a direction changes only where two are level. So try one between each two such.
        level = {(1, 0), (0, 1), (-1, 0), (0, -1)}
        for (a, b), (c, d) in combinations(spots, 2):
            common = gcd(d - b, a - c)
            level |= {(sign * (d - b) // common, sign * (a - c) // common) for sign in (1, -1)}
        in_turn = sorted(level, key=_angle_key)
        yield from ((a + c, b + d) for (a, b), (c, d) in pairwise([*in_turn, in_turn[0]]))


def _angle_key(direction: tuple[int, int]) -> Fraction:
    """Returns a number that grows with the angle, as atan2 does, but is exact."""
    x, y = direction
    along = Fraction(x, abs(x) + abs(y))
    return 1 - along if y >= 0 else 3 + along


def _are_corners(spots: Sequence[Spot]) -> bool:
    """Returns whether the points are corners of a cube, as a truth table's rows are."""
    return len({part for spot in spots for part in spot}) <= 2


def _filled_out(design: Design, hidden: Sequence[int]) -> Design:
    """Fits a small design to the network. Later layers pass its answer on, and the spare units never fire."""
    layers, senders = [], len(design[0][0].weights)
    for number, size in enumerate([*hidden, 1]):
        used = design[number] if number < len(design) else [Unit((_ONE,), -_ONE / 2)]
        units = [*used, *[Unit((), -_ONE)] * (size - len(used))]
        layers.append([Unit((*unit.weights, *[_ZERO] * (senders - len(unit.weights))), unit.bias) for unit in units])
        senders = size
    return layers
