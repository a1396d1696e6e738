"""A plane, a curve or contours, from the same shapes as the screen's. Lines differ by their pens, not by colour."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from tutor.engine.figures import Plot
from tutor.printing.document import Area, Disc, Label, Mark, Path, Pen, Picture, Point, Shade
from tutor.printing.figures.contours import level_lines
from tutor.printing.figures.givens import Givens
from tutor.printing.figures.sizes import LABEL_HEIGHT, PAGE_WIDTH, Box, along, text_width
from tutor.printing.prose import prose
from tutor.shapes.axis import Axis, fitted_axis
from tutor.shapes.plot import Drawing, HalfPlanes, Kind, Range, Spot, Surface, drawing_of

_PENS: dict[Kind, Pen] = {
    Kind.CURVE: "bold",
    Kind.SECOND_CURVE: "dashed",
    Kind.BOUNDARY: "bold",
    Kind.GUIDE: "dotted",
    Kind.TANGENT: "dashed",
    Kind.PATH: "thin",
}
_SHADES: dict[bool | None, Shade] = {True: "black", False: "white", None: "grey"}  # of a point, by its class
_WIDEST, _TALLEST, _LARGEST_PLANE = 190, 95, 120  # of the frame
_AROUND = 52  # the width that a plot needs for its ticks, and to stand clear of the next
_TOP, _KEY_ROW, _RADIUS = 15, 12, 2.8


def draw_plot(plot: Plot, givens: Givens, side_by_side: int = 1) -> Picture:
    drawing = drawing_of(plot, givens)
    room = PAGE_WIDTH / min(side_by_side, 4) - _AROUND
    frame = _Frame(drawing, min(room, _LARGEST_PLANE if drawing.lattice else _WIDEST))
    lines = [(_PENS[stroke.kind], frame.runs(stroke.segments)) for stroke in drawing.strokes]
    marks = [*_regions(drawing, frame), *_axes(drawing, frame), *(Path(runs, pen) for pen, runs in lines if runs)]
    drawn = (run for mark in marks if isinstance(mark, Path) and mark.pen != "faint" for run in mark.runs)
    marks += _markers(drawing, frame, [segment for run in drawn for segment in pairwise(run)])
    width, y = frame.right + text_width(drawing.axes[0]) + 6, frame.bottom + 14
    for sample, words in _key(drawing, frame.left, y + _KEY_ROW / 2 + 2):
        y += _KEY_ROW
        marks += [sample, Label((frame.left + 20, y - _KEY_ROW / 2 + 2), prose(words), "left")]
        width = max(width, frame.left + 20 + text_width(words))
    marks.append(Label((frame.left - 6, LABEL_HEIGHT / 2), prose(drawing.axes[1]), "left"))
    after_the_name = frame.left + text_width(drawing.axes[1]) + 4
    title_at = max(frame.box.x - text_width(drawing.title) / 2, after_the_name)
    marks.append(Label((title_at, LABEL_HEIGHT / 2), prose(drawing.title), "left"))
    return Picture(max(width, title_at + text_width(drawing.title)), y + 2, marks)


class _Frame:
    """Where the plot's own coordinates fall on the paper."""

    def __init__(self, drawing: Drawing, width: float) -> None:
        height = width if drawing.lattice else min(_TALLEST, width * 0.75)
        self.across = _axis(drawing.across, width, per_label=20, lattice=drawing.lattice)
        self.up = _axis(drawing.up, height, per_label=15, lattice=drawing.lattice)
        self.left = max((text_width(text) for _, text in self.up.ticks()), default=0) + 6
        self.right, self.bottom = self.left + round(width), _TOP + round(height)
        self.box = Box((self.left + self.right) / 2, (_TOP + self.bottom) / 2, round(width), round(height))

    def at(self, spot: Spot) -> Point:
        return self.left + self.across.at(spot[0]), self.bottom - self.up.at(spot[1])

    def runs(self, segments: Iterable[tuple[Spot, Spot]]) -> list[list[Point]]:
        """The parts that are inside the frame. Segments that meet are joined, so that dashes run on evenly."""
        runs: list[list[Point]] = []
        for start, end in filter(None, (self.box.clipped(self.at(one), self.at(other)) for one, other in segments)):
            if runs and abs(runs[-1][-1][0] - start[0]) + abs(runs[-1][-1][1] - start[1]) < 0.01:
                runs[-1].append(end)
            else:
                runs.append([start, end])
        return runs


def _axis(window: Range, length: float, per_label: int, *, lattice: bool) -> Axis:
    low, high = window
    margin = max((high - low) * 0.06, 0.5 * lattice)
    axis = fitted_axis(low - margin, high + margin, round(length) + 1, per_label // 2 + 2 if lattice else per_label)
    return axis._replace(stride=max(axis.stride, 1)) if lattice else _with_room_for_its_labels(axis, per_label)


def _with_room_for_its_labels(axis: Axis, per_label: int) -> Axis:
    longest = max((text_width(text) for _, text in axis.ticks()), default=0)
    return fitted_axis(axis.low, axis.high, axis.cells, max(per_label, round(longest) + 4))


def _axes(drawing: Drawing, frame: _Frame) -> Iterator[Mark]:
    left, right, bottom = frame.left, frame.right, frame.bottom
    across = [(left + place, text) for place, text in frame.across.ticks()]
    up = [(bottom - place, text) for place, text in frame.up.ticks()]
    grid: list[list[Point]] = [[(x, _TOP), (x, bottom)] for x, text in across if drawing.lattice or text == "0"]
    grid += [[(left, y), (right, y)] for y, text in up if drawing.lattice or text == "0"]
    ticks: list[list[Point]] = [[(x, bottom), (x, bottom + 2.5)] for x, _ in across]
    ticks += [[(left - 2.5, y), (left, y)] for y, _ in up]
    yield Path(grid, "faint")
    yield Path([[(left, _TOP), (left, bottom), (right, bottom)], *ticks])
    yield from (Label((x, bottom + 9), (text,)) for x, text in across)
    yield from (Label((left - 5, y), (text,), "right") for y, text in up)
    yield Label((right + 4, bottom - 2), prose(drawing.axes[0]), "left")


def _regions(drawing: Drawing, frame: _Frame) -> Iterator[Mark]:
    across, up = (frame.across.low, frame.across.high), (frame.up.low, frame.up.high)
    if isinstance(drawing.regions, Surface):
        yield Path(frame.runs(level_lines(drawing.regions, across, up)), "level")
    elif drawing.regions and (corners := list(_positive_side(drawing.regions, across, up))):
        yield Area(list(map(frame.at, corners)), "pale")


def _positive_side(sides: HalfPlanes, across: Range, up: Range) -> Iterator[Spot]:
    corners = [(across[0], up[0]), (across[1], up[0]), (across[1], up[1]), (across[0], up[1])]
    for one, other in pairwise([*corners, corners[0]]):
        here, there = (sides.a * x + sides.b * y + sides.c for x, y in (one, other))
        if here > 0:
            yield one
        if (here > 0) != (there > 0):
            yield along(one, other, here / (here - there))


def _markers(drawing: Drawing, frame: _Frame, lines: Sequence[tuple[Point, Point]]) -> Iterator[Mark]:
    """A label takes a clear place beside its point, off the lines if it can. With no such place it is left out."""
    placed = [
        (marker, spot) for marker in drawing.markers if frame.box.overlaps(Box(*(spot := frame.at(marker.spot)), 1, 1))
    ]
    taken = [Box(x, y, 2 * _RADIUS, 2 * _RADIUS) for _, (x, y) in placed]
    for marker, (x, y) in placed:
        yield Disc((x, y), _RADIUS, _SHADES[marker.positive])
        width = text_width(marker.label)
        beside, above = width / 2 + _RADIUS + 2, LABEL_HEIGHT / 2 + _RADIUS
        shifts = [(beside, -6), (-beside, -6), (beside, 6), (-beside, 6), (0, -above), (0, above)]
        boxes = [Box(x + across, y + down, width) for across, down in shifts] if marker.label else []
        inside = (box for box in boxes if box.x - width / 2 > frame.left and box.y + LABEL_HEIGHT / 2 < frame.bottom)
        if clear := [
            box for box in inside if box.x + width / 2 < frame.right + 8 and not any(map(box.overlaps, taken))
        ]:
            best = min(clear, key=lambda box: any(box.is_crossed_by(*line) for line in lines))
            taken.append(best)
            yield Label((best.x, best.y), prose(marker.label))


def _key(drawing: Drawing, x: float, y: float) -> Iterator[tuple[Mark, str]]:
    """A sample of each named line, and its name, one under another."""
    named = {stroke.label: _PENS[stroke.kind] for stroke in reversed(drawing.strokes) if stroke.label}
    for row, (words, pen) in enumerate(named.items()):
        yield Path([[(x, y + row * _KEY_ROW), (x + 16, y + row * _KEY_ROW)]], pen), words
    if isinstance(drawing.regions, HalfPlanes):
        top = y + len(named) * _KEY_ROW - 4
        yield Area([(x, top), (x + 16, top), (x + 16, top + 8), (x, top + 8)], "pale"), "z > 0"
