"""Chooses the points at which formulas are compared, and works formulas out there.

A point gives a random value to each free name, and works the other names out from those. The points are of many
sizes and both signs, they lie on both sides of every kink, and no sigmoid or tanh is flat at any of them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Context, Decimal, Overflow, localcontext
from functools import lru_cache
from itertools import cycle, islice
from random import Random

from tutor.engine.algebra.tokens import Name
from tutor.engine.formula import FUNCTIONS, BySign, Call, Const, Formula, Ref, Sum
from tutor.engine.numbers import ZERO
from tutor.engine.trees import nodes, shape

Point = Mapping[str, Decimal]

POINTS = 24  # and more where there are kinks
# 1 − tanh²(40) loses 35 digits, so 100 leave far more than the 20 that are compared.
_FINE = Context(prec=100)
_FLAT = 40  # beyond this, the argument of an exponential, a tanh or a sine is not used
_AGREE_WITHIN = Decimal("1e-20")  # of their size
_CANCELLED = Decimal("1e-70")  # of its largest term; a smaller sum is only rounding, and is 0
_NOISE = Decimal("1e-50")  # what rounding can leave of a value that is exactly 0

_SIZES: tuple[float, ...] = (1, 1, 3, 1, 0.3, 3, 10, 1, 0.03, 100)
_USUAL = (0.1, 10.0)  # a constant outside these calls for points of its own size
_MOST_DRAWS = 2000
_DRAWS_FOR_A_PATTERN = 12  # of the sides that the kinks are on
_KEPT_OF_A_PATTERN = 4
_DRAWS_FOR_NEW_KINKS = 120
_MOST_MOVES = 150  # in a search for the far side of a kink
_NEIGHBOURS = 10  # of a point that such a search finds
_CROSSINGS = 6  # of each kink
_MOST_HALVINGS = 30  # of the gap between the two points at a crossing
_CLOSE = Decimal("1e-5")  # of their size; such a gap is small enough
_NEARLY_HALF = Decimal("0.499")


def value_at(formula: Formula, point: Point) -> Decimal | None:
    """Returns the formula's value at a point, or None if it has none there."""
    with localcontext(_FINE):
        try:
            return _value(formula, point)
        except ArithmeticError:
            return None


def overflows(formula: Formula, point: Point) -> bool:
    """Whether it has no value only because a part of it is too large, as in σ(−10⁹)."""
    with localcontext(_FINE):
        try:
            _value(formula, point)
        except ArithmeticError as error:
            return isinstance(error, Overflow)
    return False


def agree(one: Decimal, other: Decimal) -> bool:
    if not (one and other):
        return abs(one - other) < _NOISE
    return abs(one - other) <= _AGREE_WITHIN * abs(one)


def _value(formula: Formula, point: Point) -> Decimal:
    """Evaluates a formula to 100 digits. The cache and the test for 0 in `Formula.evaluate` are made for 28."""
    if isinstance(formula, Ref | Const):
        return formula.evaluate(point.__getitem__)
    if isinstance(formula, BySign):
        return _value(formula.branch(_value(formula.parts[0], point)), point)
    operands = [_value(part, point) for part in formula.parts]
    if isinstance(formula, Call):
        return _call(formula.name, operands[0])
    if isinstance(formula, Sum):
        result = sum(operands, ZERO)
        return ZERO if abs(result) < max(map(abs, operands)) * _CANCELLED else result
    return formula.combine(operands)


@lru_cache(maxsize=8192)
def _call(name: str, argument: Decimal) -> Decimal:
    if not (value := FUNCTIONS[name](argument)).is_finite():
        raise ZeroDivisionError
    return value


def kinks(formulas: Iterable[Formula]) -> list[Formula]:
    """Returns, for each corner or jump in the formulas, the value that changes sign there."""
    found = (node for formula in formulas for node in nodes(formula))
    bends = (node for node in found if isinstance(node, BySign) or (isinstance(node, Call) and node.name == "abs"))
    return list({shape(bend.parts[0]): bend.parts[0] for bend in bends if bend.parts[0].needs}.values())


def _unusual_sizes(formulas: Iterable[Formula]) -> list[float]:
    """Returns the sizes that large or small constants call for: σ(x − 200) changes near 200, and σ(200x) near 1/200."""
    constants = {abs(float(node.value)) for formula in formulas for node in nodes(formula) if isinstance(node, Const)}
    unusual = sorted(size for size in constants if size and not _USUAL[0] <= size <= _USUAL[1])
    return [size for each in unusual if 1e-100 < each < 1e100 for size in (each, 1 / each)]


class Sampler:
    """Draws the points. They depend only on the names and the formulas, so a formula always gets the same mark."""

    def __init__(self, names: Sequence[Name]) -> None:
        self._names = names
        self._free = [name for name in names if name.formula is None]
        self._definitions = [name.formula for name in names if name.formula]
        calls = (node for formula in self._definitions for node in nodes(formula) if isinstance(node, Call))
        self._may_flatten = [call.parts[0] for call in calls if call.name in ("exp", "tanh", "sin", "cos")]

    def points(self) -> list[Point]:
        """Returns the points, the most ordinary first.

        There are fewer than POINTS only if the names rarely have values.
        """
        rng = Random(0)
        tests = kinks(self._definitions)
        drawn = self._drawn(rng, [*_SIZES, *_unusual_sizes(self._definitions)])
        points: list[Point] = []
        seen: Counter[tuple[int, ...]] = Counter()
        for point in islice(drawn, POINTS + (_DRAWS_FOR_A_PATTERN * 2 ** len(tests) if tests else 0)):
            pattern = _pattern(tests, point)
            seen[pattern] += 1
            if len(points) < POINTS or seen[pattern] <= _KEPT_OF_A_PATTERN:
                points.append(point)
        return points + self._on_the_far_sides(tests, points, rng)

    def more_points(self, formulas: Sequence[Formula], points: Sequence[Point]) -> Iterator[Point]:
        """Yields the further points that these formulas call for.

        For example, max(x, −500) is x at every ordinary point.
        """
        rng = Random(1)
        sizes = _unusual_sizes(formulas)
        more = list(islice(self._drawn(rng, sizes), POINTS)) if sizes else []
        tests = kinks(formulas)
        more += self._on_the_far_sides(tests, [*points, *more], rng)
        yield from more
        yield from self._in_new_patterns(formulas, [*points, *more], rng)
        every = [*points, *more]
        # A kink may show only where the other units are active.
        most_active = sorted(every, key=lambda point: -sum(_side(test, point) for test in tests))
        for test in tests:
            yield from self._beside(test, every, _CROSSINGS)
            if tests[1:]:
                yield from self._beside(test, most_active, _CROSSINGS // 2)

    def _in_new_patterns(self, formulas: Sequence[Formula], points: Sequence[Point], rng: Random) -> Iterator[Point]:
        """Yields points on new combinations of the kinks' sides. ReLU(z)·[zt > 0] needs one with z > 0 and t < 0."""
        tests = kinks([*self._definitions, *formulas])
        if len(tests) == len(kinks(self._definitions)):
            return
        seen = {_pattern(tests, point) for point in points}
        for point in islice(self._drawn(rng, _SIZES), _DRAWS_FOR_NEW_KINKS):
            if (pattern := _pattern(tests, point)) not in seen:
                seen.add(pattern)
                yield point

    def _beside(self, test: Formula, points: Sequence[Point], pairs: int) -> Iterator[Point]:
        """Yields pairs of points that are just on either side of a kink. They tell [x > y] from [x > 1.01y]."""
        under = (point for point in points if _side(test, point) <= 0)
        over = (point for point in points if _side(test, point) > 0)
        for below, above in islice(zip(under, over, strict=False), pairs):
            for _ in range(_MOST_HALVINGS):
                if self._are_close(below, above) or not (middle := self._between(below, above)):
                    break
                below, above = (below, middle) if _side(test, middle) > 0 else (middle, above)
            yield from (below, above)

    def _are_close(self, one: Point, other: Point) -> bool:
        ids = (name.ref.id for name in self._free if not name.among)
        return all(abs(one[id] - other[id]) <= _CLOSE * abs(one[id]) for id in ids)

    def _between(self, one: Point, other: Point) -> Point | None:
        """Returns the point nearly half way between two others. Exactly half way could land on the kink itself."""
        values = []
        for name in self._free:
            start, end = one[name.ref.id], other[name.ref.id]
            values.append(start if name.among else start + (end - start) * _NEARLY_HALF)
        return self._point(values)

    def _drawn(self, rng: Random, sizes: Sequence[float]) -> Iterator[Point]:
        for draw, size in enumerate(islice(cycle(sizes), _MOST_DRAWS)):
            is_mixed = draw >= len(sizes) and rng.random() < 0.5  # each name has a size of its own
            values = [_random(name, rng.choice((1, *sizes)) if is_mixed else size, rng) for name in self._free]
            # Two equal values would make a tie, which is not the general case.
            loose = [abs(value) for name, value in zip(self._free, values, strict=True) if not name.among]
            if len(set(loose)) == len(loose) and (point := self._point(values)):
                yield point

    def _point(self, values: Sequence[Decimal]) -> Point | None:
        """Works a point out from the free names' values. Returns None outside the domain, or where a unit is flat."""
        point = {name.ref.id: value for name, value in zip(self._free, values, strict=True)}
        for name in self._names:
            if name.formula:
                if (value := value_at(name.formula, point)) is None:
                    return None
                point[name.ref.id] = value
        return None if any(abs(value_at(each, point) or ZERO) > _FLAT for each in self._may_flatten) else point

    def _on_the_far_sides(self, tests: Sequence[Formula], points: Sequence[Point], rng: Random) -> list[Point]:
        if not points:
            return []
        found: list[Point] = []
        for test in tests:
            for side in {1, -1} - {_side(test, point) for point in (*points, *found)}:
                if point := self._search(test, side, points, rng):
                    found += [point, *filter(None, (self._moved(point, rng) for _ in range(_NEIGHBOURS)))]
        return found

    def _search(self, test: Formula, side: int, points: Sequence[Point], rng: Random) -> Point | None:
        """Climbs to a point on one side of a kink. Returns None if it finds none, as for the negative side of x²."""

        def height(point: Point) -> Decimal:
            value = value_at(test, point)
            return Decimal("-Infinity") if value is None else side * value

        best = max(points, key=height)
        for _ in range(_MOST_MOVES):
            if (moved := self._moved(best, rng)) and height(moved) >= height(best):
                best = moved
            if height(best) > 0:
                return best
        return None

    def _moved(self, point: Point, rng: Random) -> Point | None:
        """Returns the point with some of its free names moved, each by between a thousandth and ten times its size."""
        share = 10 ** rng.uniform(-3, 1)
        values = []
        for name in self._free:
            value = point[name.ref.id]
            if not name.among and rng.random() < 0.6:
                value = Decimal(f"{float(value) + rng.gauss(0, share) * (abs(float(value)) + 0.1):.9g}")
            values.append(abs(value) if name.positive else value)
        return self._point(values) if all(value.is_finite() for value in values) else None


def _random(name: Name, size: float, rng: Random) -> Decimal:
    """Returns a value that is short enough to quote. It ends in 1, 3, 7 or 9, so it is never as round as 1 or 0.5."""
    if name.among:
        return Decimal(rng.choice(name.among))
    value = Decimal(f"{size * rng.uniform(0.1, 2):.1e}")
    value += Decimal(rng.choice((1, 3, 7, 9))).scaleb(min(value.adjusted() - 2, -1))
    return value if name.positive or rng.random() < 0.5 else -value


def _pattern(tests: Sequence[Formula], point: Point) -> tuple[int, ...]:
    return tuple(_side(test, point) for test in tests)


def _side(test: Formula, point: Point) -> int:
    """Returns the sign of a kink's test at a point: −1, 0 or 1."""
    value = value_at(test, point) or ZERO
    return int(value.compare(ZERO))
