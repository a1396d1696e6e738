"""The shade of each half of each cell of a plot."""

from math import hypot, sqrt

from tutor.engine.trees import shape
from tutor.shapes.plot import Drawing, HalfPlanes, Spot, Surface
from tutor.ui.palette import HEIGHTS, NEGATIVES, POSITIVES
from tutor.ui.pictures.plot.frame import Frame

Shades = list[list[str]]

_BANDS_ACROSS = 6  # so many shades of one side would fill the plot's height
_last_bands: dict[object, Shades] = {}  # a surface is slow to work out, and stays the same while a path moves over it


def shades(drawing: Drawing, frame: Frame) -> Shades:
    """Returns two rows of shades for each row of cells, or none if there is no region or it is not yet known."""
    regions = drawing.regions
    if regions is None:
        return []
    if isinstance(regions, HalfPlanes):
        band = (frame.up.high - frame.up.low) / _BANDS_ACROSS if drawing.large else float("inf")
        return _sides(regions, _spots(frame), band)
    key = shape(regions.formula), regions.values, frame
    if key not in _last_bands:
        _last_bands.clear()
        _last_bands[key] = _bands(regions, _spots(frame))
    return _last_bands[key]


def _spots(frame: Frame) -> list[list[Spot]]:
    columns = [frame.across.value(x) for x in range(frame.across.cells)]
    rows = [frame.spot(0, half / 2 - 0.25)[1] for half in range(2 * frame.up.cells)]
    return [[(x, y) for x in columns] for y in rows]


def _sides(sides: HalfPlanes, spots: list[list[Spot]], band: float) -> Shades:
    """Each `band` of distance from the boundary has a stronger shade."""
    a, b, c = sides
    per_band, last = hypot(a, b) * band or float("inf"), len(POSITIVES) - 1

    def shade(z: float) -> str:
        return (POSITIVES if z > 0 else NEGATIVES)[int(min(abs(z) / per_band, last))]

    return [[shade(a * x + b * y + c) for x, y in row] for row in spots]


def _bands(surface: Surface, spots: list[list[Spot]]) -> Shades:
    """The bands are spaced so that a bowl's rings are evenly apart."""
    height_at = surface.heights()
    heights = [[height_at(x, y) for x, y in row] for row in spots]
    known = sorted(height for row in heights for height in row if height is not None)
    if not known:
        return []
    lowest, span = known[0], known[len(known) * 3 // 4] - known[0]
    last = len(HEIGHTS) - 1

    def band(height: float | None) -> str:
        if height is None or not span:
            return HEIGHTS[last]
        return HEIGHTS[int(min(last * sqrt((height - lowest) / span), last))]

    return [[band(height) for height in row] for row in heights]
