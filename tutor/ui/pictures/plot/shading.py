"""The shade of each half of each cell of a plot."""

from math import sqrt

from tutor.ui.palette import HEIGHTS, NEGATIVE, POSITIVE
from tutor.ui.pictures.plot.frame import Frame
from tutor.ui.pictures.plot.shapes import HalfPlanes, Spot, Surface


def shades(regions: HalfPlanes | Surface, frame: Frame) -> list[list[str]]:
    """Two rows of shades for each row of cells. Empty if a surface is not yet known."""
    columns = [frame.across.value(x) for x in range(frame.across.cells)]
    rows = [frame.spot(0, half / 2 - 0.25)[1] for half in range(2 * frame.up.cells)]
    spots = [[(x, y) for x in columns] for y in rows]
    return _sides(regions, spots) if isinstance(regions, HalfPlanes) else _bands(regions, spots)


def _sides(sides: HalfPlanes, spots: list[list[Spot]]) -> list[list[str]]:
    a, b, c = sides
    return [[POSITIVE if a * x + b * y + c > 0 else NEGATIVE for x, y in row] for row in spots]


def _bands(surface: Surface, spots: list[list[Spot]]) -> list[list[str]]:
    """The bands are spaced so that a bowl's rings are evenly apart."""
    heights = [[surface.height(x, y) for x, y in row] for row in spots]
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
