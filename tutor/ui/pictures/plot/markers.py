"""The cells that a plot's points and their labels take."""

from collections.abc import Set

from tutor.shapes.plot import Drawing, Marker
from tutor.ui.pictures.canvas import Point
from tutor.ui.pictures.plot.frame import Frame


def marker_cells(drawing: Drawing, frame: Frame) -> dict[Point, Marker]:
    """Points that would touch share one marker, which is labelled from the first of them to the last."""
    placed: dict[Point, Marker] = {}
    named: dict[Point, list[Marker]] = {}  # the points whose labels each marker shows
    for marker in drawing.markers:
        x, y = map(round, frame.cell(marker.spot))
        if not frame.holds(x, y):
            continue
        near = [(x, y)] if drawing.lattice else [(x, y), (x - 1, y), (x + 1, y)]
        cell = next((cell for cell in near if cell in placed), (x, y))
        if cell not in placed or (named[cell][0].label and marker.label and not drawing.lattice):
            named.setdefault(cell, []).append(marker)
        label = _first_and_last([each.label for each in named[cell]])
        placed[cell] = marker._replace(label=label, is_wrong=named[cell][-1].is_wrong)
    return placed


def _first_and_last(labels: list[str]) -> str:
    return ", ".join(labels if len(labels) <= 2 else [labels[0], "…", labels[-1]])


def label_cells(markers: dict[Point, Marker], frame: Frame, lines: Set[Point], *, lattice: bool) -> dict[Point, Marker]:
    """Returns the markers by the cells at which their labels start.

    Each label hides as little of the `lines` as it can, and one with no clear place is left out.
    """
    labels: dict[Point, Marker] = {}
    taken = set(markers)
    for (x, y), marker in markers.items():
        others = taken - {(x, y)}
        label = marker.label
        # On a grid, a bare number could be taken for a coordinate.
        if lattice and label[:1].isdecimal() and _clear_starts((x, y), len(label) + 1, frame, others, lattice=True):
            label = f"#{label}"
        length = len(label)
        if length and (clear := _clear_starts((x, y), length, frame, others, lattice=lattice)):
            start = clear[0] if lattice else min(clear, key=lambda start: len(_run(start, length) & lines))
            labels[start] = marker._replace(label=label)
            taken |= _run(start, length)
    return labels


def _clear_starts(cell: Point, length: int, frame: Frame, taken: Set[Point], *, lattice: bool) -> list[Point]:
    """Returns the places next to a point's cell where a label of this length can start."""
    x, y = cell
    starts = [(x + 1, y), (x - length, y)]
    if not lattice:  # there, the cell above is another point's place
        starts += [(x - length // 2, y - 1), (x - length // 2, y + 1)]
    return [
        start
        for start in starts
        if frame.holds(*start)
        and frame.left + start[0] + length <= frame.width
        and not _run(start, length, margin=0 if lattice else 1) & taken
    ]


def _run(start: Point, length: int, margin: int = 0) -> set[Point]:
    return {(start[0] + across, start[1]) for across in range(-margin, length + margin)}
