"""Where a circuit's nodes stand and how its wires run, on a grid. It knows sizes, and no characters or styles."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from tutor.engine.figures import Circuit, Link
from tutor.shapes.columns import Columns, Slot
from tutor.shapes.levels import Hop, Size, ports, row_gap, rows_of
from tutor.ui.pictures.circuit.channels import Turn, route

Point = tuple[int, int]

_TRACK = 2  # from one upright wire to the next
_LEAST_CHANNEL = 2


class Spacing(NamedTuple):
    """The most room to leave, where there is some to spare."""

    rows: int
    columns: int


class Layout(NamedTuple):
    places: dict[str, Point]  # of each node: its left edge, on the row of its own wire
    routes: dict[Link, list[Point]]  # the corners of each wire, from an outlet to an inlet
    width: int
    height: int


def lay_out(
    circuit: Circuit,
    columns: Columns,
    sizes: Mapping[str, Size],
    labels: Mapping[Link, int],
    spacing: Spacing,
    room: Point,
) -> Layout | None:
    """Returns None if the circuit needs more than the `room`. `labels` holds the width of each link's label."""
    size = {slot: sizes[slot.id] if columns.is_node(slot) else Size() for column in columns.slots for slot in column}
    widths = [max(size[slot].width for slot in column) for column in columns.slots]
    if sum(widths) + _LEAST_CHANNEL * (len(widths) - 1) > room[0]:
        return None
    gap = row_gap(columns, size, spacing.rows, room[1])
    if gap < 0:
        return None
    rows = rows_of(columns, size, gap, room[1], symmetric=circuit.boxed)
    arrivals = {hop: row for column in columns.ordered for hop, row in ports(column, columns, size, rows).items()}
    turns = [_turns(column, columns, rows, arrivals) for column in columns.slots[:-1]]
    channels = [_channel_width(at, each, columns, labels) for at, each in enumerate(turns)]
    spare = room[0] - sum(widths) - sum(channels)
    if spare < 0:
        return None
    extra = min(spare // max(len(channels), 1), spacing.columns)
    lefts = [0, *accumulate(width + channel + extra for width, channel in zip(widths, channels, strict=False))]

    def corners(link: Link) -> list[Point]:
        slots = columns.slots_along(link)
        points = [(lefts[slots[0].column] + size[slots[0]].outlet, rows[slots[0]])]
        for start, end in pairwise(slots):
            first_track = lefts[start.column] + widths[start.column] + 1 + extra // 4
            for turn in turns[start.column][rows[start]]:
                x = first_track + _TRACK * turn.track
                points += [(x, points[-1][1]), (x, arrivals[start, end] if turn.row is None else turn.row)]
        inlet = lefts[slots[-1].column] + size[slots[-1]].inlet
        return [*points, (inlet, points[-1][1]), (inlet, rows[slots[-1]])]

    routes = {link: corners(link) for link in circuit.links}
    places = {id: (lefts[column], rows[Slot(id, column)]) for id, column in columns.column_of.items()}
    lowest_wire = max((y for points in routes.values() for _, y in points), default=0)
    height = max(lowest_wire, *(rows[slot] + size[slot].below for slot in size)) + 1
    return Layout(places, routes, lefts[-1] + widths[-1], height) if height <= room[1] else None


def _turns(
    column: Sequence[Slot], columns: Columns, rows: Mapping[Slot, int], arrivals: Mapping[Hop, int]
) -> dict[int, list[Turn]]:
    ends: dict[int, set[int]] = defaultdict(set)
    for slot in column:
        for fed in columns.after[slot]:
            ends[rows[slot]].add(arrivals[slot, fed])
    return route(ends)


def _channel_width(at: int, turns: Mapping[int, list[Turn]], columns: Columns, labels: Mapping[Link, int]) -> int:
    """A label goes after the tracks, where no other link shares its wire."""
    tracks = max((turn.track + 1 for each in turns.values() for turn in each), default=0)
    label = max((length for link, length in labels.items() if columns.column_of[link.end] == at + 1), default=0)
    return max(1 + _TRACK * tracks + label, _LEAST_CHANNEL)
