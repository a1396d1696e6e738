"""The level lines of a surface, by marching squares."""

from collections.abc import Iterator
from itertools import pairwise, product

from tutor.printing.figures.sizes import along
from tutor.shapes.plot import Range, Spot, Surface

_CELLS = 20  # along each side
_SHARES = (0.04, 0.14, 0.3, 0.5, 0.72)  # of the window that lies below each line


def level_lines(surface: Surface, across: Range, up: Range) -> Iterator[tuple[Spot, Spot]]:
    height_at = surface.heights()
    xs, ys = ([low + (high - low) * step / _CELLS for step in range(_CELLS + 1)] for low, high in (across, up))
    heights = {spot: height for spot in product(xs, ys) if (height := height_at(*spot)) is not None}
    in_order = sorted(heights.values())
    levels = {in_order[int(share * len(in_order))] for share in _SHARES} if in_order else set()
    for (left, right), (bottom, top) in product(pairwise(xs), pairwise(ys)):
        corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
        if not all(corner in heights for corner in corners):
            continue
        for level in sorted(levels):
            crossings = [
                along(one, other, (level - heights[one]) / (heights[other] - heights[one]))
                for one, other in pairwise([*corners, corners[0]])
                if (heights[one] > level) != (heights[other] > level)
            ]
            yield from zip(crossings[::2], crossings[1::2], strict=True)
