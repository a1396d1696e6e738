"""What a plot shows with the values earned so far: shapes and labels in its own coordinates, for any medium."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from tutor.engine.figures import ACROSS, UP, Curve, Line, Plot, Point
from tutor.engine.formula import Formula
from tutor.shapes.known import Known

Spot = tuple[float, float]
Range = tuple[float, float]

_SAMPLES = 96  # along a curve
_LARGEST = 1e150  # beyond this, arithmetic on a coordinate could overflow


class Kind(Enum):
    CURVE = auto()
    SECOND_CURVE = auto()
    BOUNDARY = auto()
    GUIDE = auto()  # a line of less importance, such as an earlier boundary
    TANGENT = auto()
    PATH = auto()


class Stroke(NamedTuple):
    kind: Kind
    segments: list[tuple[Spot, Spot]]  # they may run outside the window
    label: str = ""


class Marker(NamedTuple):
    spot: Spot
    label: str
    positive: bool | None  # None where it has no class, or none yet
    lit: bool
    is_wrong: bool = False  # if so, the last character of its label is the mark that says so


class HalfPlanes(NamedTuple):
    """The positive side is where a·x + b·y + c is above 0."""

    a: float
    b: float
    c: float


class Surface(NamedTuple):
    """Heights over the plane. It holds a formula and not a function, so that two surfaces can be compared."""

    formula: Formula
    values: tuple[tuple[str, Decimal], ...]

    def heights(self) -> Callable[[float, float], float | None]:
        return _function_of(self.formula, dict(self.values))


class Drawing(NamedTuple):
    axes: tuple[str, str]
    title: str
    across: Range
    up: Range
    lattice: bool
    regions: HalfPlanes | Surface | None
    strokes: list[Stroke]  # later ones lie over earlier ones
    markers: list[Marker]
    large: bool = False
    compares_paths: bool = False


def drawing_of(plot: Plot, known: Known) -> Drawing:
    markers = [marker for point in plot.points if (marker := _marker(point, known))]
    path = [marker.spot for marker in markers] if plot.path else []
    held = [] if plot.large else path
    across = _widened(plot.across, [x for x, _ in held])
    curves = [Curve(plot.curve)] if plot.curve else plot.named_curves
    samples = [_sampled(curve.height, known, across) for curve in curves]
    heights = [y for spots in samples for _, y in spots] or [0]
    up = _widened(plot.up or _range_of(heights), [y for _, y in held])

    strokes = [*_curve_strokes(curves, samples, up), Stroke(Kind.PATH, list(pairwise(path)))]
    for trail, kind in reversed(list(zip(plot.trails, (Kind.CURVE, Kind.SECOND_CURVE), strict=False))):
        strokes.append(Stroke(kind, list(pairwise(trail.spots)), trail.label))
    regions: HalfPlanes | Surface | None = None
    if plot.contours:
        regions = Surface(plot.contours, tuple(_earned(plot.contours, known).items()))
    for line, sides in _lines_known(plot.lines, known):
        if stroke := _stroke(line, sides, known, across, up):
            strokes.append(stroke)
        if known.shown(line.sided_after):
            regions = sides
    strokes = [stroke for stroke in strokes if stroke.segments]
    return Drawing(
        plot.axes, plot.title, across, up, plot.lattice, regions, strokes, markers, plot.large, bool(plot.trails)
    )


def _curve_strokes(curves: Sequence[Curve], samples: Sequence[list[Spot]], up: Range) -> list[Stroke]:
    """Returns the curves' strokes, with the first on top. Where a curve jumps, as a step does, it is not joined up."""
    strokes: list[Stroke] = []
    for curve, spots in zip(curves, samples, strict=True):
        if curve.faint:
            kind = Kind.GUIDE
        elif any(stroke.kind is Kind.CURVE for stroke in strokes):
            kind = Kind.SECOND_CURVE
        else:
            kind = Kind.CURVE
        unbroken = [(start, end) for start, end in pairwise(spots) if abs(end[1] - start[1]) < 0.9 * (up[1] - up[0])]
        strokes.insert(0, Stroke(kind, unbroken, curve.label))
    return strokes


def _earned(formula: Formula, known: Known) -> dict[str, Decimal]:
    names = (id for id in formula.needs if id not in (ACROSS.id, UP.id))
    return {id: value for id in names if (value := known.earned(id)) is not None}


def _function(formula: Formula, known: Known) -> Callable[[float, float], float | None]:
    """Returns the formula as a function of the plot's two variables.

    It gives None until all that it names is earned.
    """
    return _function_of(formula, _earned(formula, known))


def _function_of(formula: Formula, values: dict[str, Decimal]) -> Callable[[float, float], float | None]:
    is_earned = values.keys() | {ACROSS.id, UP.id} >= set(formula.needs)

    def at(x: float, y: float) -> float | None:
        if not is_earned:
            return None
        values[ACROSS.id], values[UP.id] = Decimal(f"{x:.9g}"), Decimal(f"{y:.9g}")
        try:
            value = float(formula.evaluate(values.__getitem__))
        except ArithmeticError:
            return None
        return value if abs(value) < _LARGEST else None

    return at


def _number(formula: Formula, known: Known) -> float | None:
    return _function(formula, known)(0, 0)


def _sampled(curve: Formula, known: Known, across: Range) -> list[Spot]:
    height = _function(curve, known)
    samples = (across[0] + (across[1] - across[0]) * index / _SAMPLES for index in range(_SAMPLES + 1))
    return [(x, y) for x in samples if (y := height(x, 0)) is not None]


def _range_of(heights: list[float]) -> Range:
    """Returns a range from 0, so that the least loss is not taken for no loss, unless that would flatten the curve."""
    low, high = min(heights), max(heights)
    return (0 if 0 < low < 0.75 * high else low), high


def _widened(window: Range, values: list[float]) -> Range:
    return min([window[0], *values]), max([window[1], *values])


def _marker(point: Point, known: Known) -> Marker | None:
    x, y = _number(point.across, known), _number(point.up, known)
    if x is None or y is None:
        return None
    side = None if point.positive is None else _number(point.positive, known)
    is_lit = any(map(known.in_play, point.across.needs))
    is_wrong = bool(point.wrong and _number(point.wrong, known))
    label = f"{point.label} ✗" if is_wrong else point.label
    return Marker((x, y), label, None if side is None else side > 0, is_lit, is_wrong)


def _lines_known(lines: Sequence[Line], known: Known) -> Iterator[tuple[Line, HalfPlanes]]:
    for line in lines:
        a, b, c = (_number(part, known) for part in (line.a, line.b, line.c))
        is_held_back = line.after and not known.shown(line.after)
        if a is not None and b is not None and c is not None and (a or b) and not is_held_back:
            yield line, HalfPlanes(a, b, c)


def _stroke(line: Line, sides: HalfPlanes, known: Known, across: Range, up: Range) -> Stroke | None:
    """Returns a line's stroke. A whole line runs well past the window, so that it also crosses any margin round it."""
    a, b, c = sides
    width, height = across[1] - across[0], up[1] - up[0]
    kind = Kind.GUIDE if line.faint else Kind.BOUNDARY
    if line.around:
        if (touch := _number(line.around, known)) is None:
            return None
        kind = Kind.TANGENT
        start, end = ((x, -(a * x + c) / b) for x in (touch - width / 5, touch + width / 5))
    elif b and abs(b) * height >= abs(a) * width:
        start, end = ((x, -(a * x + c) / b) for x in (across[0] - width, across[1] + width))
    else:
        start, end = ((-(b * y + c) / a, y) for y in (up[0] - height, up[1] + height))
    return Stroke(kind, [(start, end)], line.label)
