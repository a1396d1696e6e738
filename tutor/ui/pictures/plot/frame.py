"""The size of a plot in cells, and the scales that turn its coordinates into cells."""

from typing import NamedTuple

from tutor.shapes.axis import Axis, evenly_ticked_axis, fitted_axis, lattice_axis
from tutor.shapes.plot import Drawing, Spot, Surface

_MOST_ROWS = 31
_LEAST_COLUMNS, _LEAST_ROWS = 7, 4
_MOST_ROWS_TO_A_UNIT = 8
_MOST_ROWS_WHEN_LARGE = 41
_WIDEST_LATTICE = 12  # units; a wider one is drawn to scale, and not a row to a unit


class Frame(NamedTuple):
    """The plot's area lies under a row for its legend, over one for its scale, and to the right of its labels."""

    across: Axis
    up: Axis
    left: int
    width: int
    has_key_row: bool = False  # under the scale, to say what the shades mean

    def cell(self, spot: Spot) -> Spot:
        """Returns a spot's place in cells, from the area's top left. Whole numbers are the centres of cells."""
        return self.across.at(spot[0]), self.up.cells - 1 - self.up.at(spot[1])

    def spot(self, x: float, y: float) -> Spot:
        return self.across.value(x), self.up.value(self.up.cells - 1 - y)

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.across.cells and 0 <= y < self.up.cells


def fitted_frame(drawing: Drawing, width: int, height: int) -> Frame | None:
    # A cell is twice as tall as it is wide, and no plot is drawn much taller than it is wide.
    rows = min(height - 2, _MOST_ROWS, max(width * 2 // 5, 9 if drawing.lattice else 7))
    if drawing.large:
        rows = min(height - 2, _MOST_ROWS_WHEN_LARGE if drawing.lattice else _MOST_ROWS, width // 2)
    bottom, top = drawing.up
    if rows < _LEAST_ROWS:
        return None
    if not drawing.lattice:
        odd_rows = rows if rows % 2 else rows - 1  # to have a middle
        up = evenly_ticked_axis(bottom, top, odd_rows, 2 if rows < 16 else 4)
    elif rows <= top - bottom <= _WIDEST_LATTICE:
        return None  # with under a row to a unit, points would sit beside the wrong labels
    else:
        up = lattice_axis(bottom, top, rows, rows if drawing.large else _MOST_ROWS_TO_A_UNIT, 1)
    left = max((len(label) for _, label in up.ticks()), default=0) + 1
    name_width = 0 if drawing.title and not drawing.compares_paths else len(drawing.axes[0]) + 1
    columns = width - left - name_width
    if columns < _LEAST_COLUMNS:
        return None
    if drawing.lattice:
        if columns <= 2 * min(drawing.across[1] - drawing.across[0], _WIDEST_LATTICE):
            return None  # neighbouring points would touch
        rows_to_a_unit = round(up.at(1) - up.at(0))
        widest_unit = max(3, (4 if drawing.large else 2) * rows_to_a_unit)
        across = lattice_axis(*drawing.across, columns, widest_unit, 3 if drawing.across[0] < 0 else 2)
    else:
        is_square = isinstance(drawing.regions, Surface) and not (drawing.large or drawing.compares_paths)
        columns = min(columns, rows * 5 // 2 if is_square else max(rows * 4, 44))
        across = fitted_axis(*drawing.across, columns, 6 if columns > 30 else 4)
    return Frame(across, up, left, min(width, left + across.cells + len(drawing.axes[0]) + 1))
