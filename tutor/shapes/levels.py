"""Gives each node and passing wire its row, so that wires run straight wherever they can."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from statistics import fmean
from typing import NamedTuple

from tutor.shapes.columns import Columns, Slot

Hop = tuple[Slot, Slot]  # a wire's way from one column to the next

_SWEEPS = 3
_PULL_OF_A_WIRE = 4  # against 1 for a node, so that long wires stay straight
_NUDGES = (-1, 1, -2, 2, -3, 3)


class Size(NamedTuple):
    """A node's room, from its left edge and from the row on which its value leaves."""

    width: int = 0
    above: int = 0
    below: int = 0
    outlet: int = 0  # where its own wire starts
    inlet: int = 0  # where wires from above and below turn towards it
    reach: int = 1  # the fewest rows above or below at which they can


def port_offsets(count: int, reach: int) -> list[int]:
    """Returns the rows on which a node's wires arrive, counted from its own row, when they are as close as can be."""
    side = [reach + at for at in range(count // 2)]
    middle = [0] if count % 2 else []
    return [*(-offset for offset in reversed(side)), *middle, *side]


def row_gap(columns: Columns, size: Mapping[Slot, Size], most: int, height: int) -> int:
    """Returns how many blank rows to leave between the slots of a column. It is negative if they can't fit."""
    gap = most
    for column in columns.slots:
        spare = height - sum(size[slot].above + 1 + size[slot].below for slot in column)
        if len(column) > 1:
            gap = min(gap, spare // (len(column) - 1))
        elif spare < 0:
            gap = min(gap, -1)
    return gap


def rows_of(columns: Columns, size: Mapping[Slot, Size], gap: int, height: int, *, symmetric: bool) -> dict[Slot, int]:
    """Sweeps back and forth, moving each slot level with what it feeds, and then with what feeds it."""
    order = columns.ordered
    rank = {slot: at for column in order for at, slot in enumerate(column)}
    rows = dict.fromkeys(rank, height // 2)

    def offset(start: Slot, end: Slot) -> int:
        feeders = sorted(columns.before[end], key=rank.__getitem__)
        return port_offsets(len(feeders), size[end].reach)[feeders.index(start)]

    def settle(column: list[Slot], *, forwards: bool) -> None:
        wishes = []
        for slot in column:
            from_before = [rows[each] for each in columns.before[slot]]
            from_after = [rows[each] + offset(slot, each) for each in columns.after[slot]]
            wishes.append(fmean((from_before if forwards else from_after) or from_after or [rows[slot]]))
        pulls = [1 if columns.is_node(slot) else _PULL_OF_A_WIRE for slot in column]
        rows.update(zip(column, _spread(wishes, pulls, [size[slot] for slot in column], gap, height), strict=True))

    for _ in range(_SWEEPS):
        for column in reversed(order):
            settle(column, forwards=False)
        for column in order[1:]:
            settle(column, forwards=True)
    if not symmetric:
        for column in (*reversed(order), *order):
            _straighten(column, columns, size, rows, min(gap, 1), height)
    top = min(rows[slot] - size[slot].above for slot in rows)
    return {slot: row - top for slot, row in rows.items()}


def _spread(wishes: Sequence[float], pulls: Sequence[int], sizes: Sequence[Size], gap: int, height: int) -> list[int]:
    """Returns the rows nearest to the wishes that keep the slots in order and apart. Slots that collide move as one."""
    packed = list(
        accumulate((one.below + 1 + gap + next.above for one, next in pairwise(sizes)), initial=sizes[0].above)
    )
    slack = height - 1 - packed[-1] - sizes[-1].below
    groups: list[tuple[float, int, int]] = []  # the shift that each wishes for, its pull, and how many slots it has
    for wish, pull, row in zip(wishes, pulls, packed, strict=True):
        shift, weight, slots = wish - row, pull, 1
        while groups and groups[-1][0] > shift:
            other_shift, other_weight, others = groups.pop()
            shift = (shift * weight + other_shift * other_weight) / (weight + other_weight)
            weight, slots = weight + other_weight, slots + others
        groups.append((shift, weight, slots))
    shifts = [min(max(int(shift + 0.5), 0), slack) for shift, _, slots in groups for _ in range(slots)]
    return [row + shift for row, shift in zip(packed, shifts, strict=True)]


def _straighten(
    column: list[Slot], columns: Columns, size: Mapping[Slot, Size], rows: dict[Slot, int], gap: int, height: int
) -> None:
    """Moves each slot by a few rows, if that takes a bend out of a wire."""
    at = column[0].column

    def bends() -> int:
        arrivals = (ports(each, columns, size, rows) for each in columns.ordered[at : at + 2])
        return sum(rows[start] != row for each in arrivals for (start, _), row in each.items())

    now = bends()
    for above, slot, below in zip([None, *column], column, [*column[1:], None], strict=False):
        highest = size[slot].above + (rows[above] + size[above].below + 1 + gap if above else 0)
        lowest = (rows[below] - size[below].above - gap if below else height) - 1 - size[slot].below
        best = rows[slot]
        for row in [best + nudge for nudge in _NUDGES if highest <= best + nudge <= lowest]:
            rows[slot] = row
            if now and (fewer := bends()) < now:
                best, now = row, fewer
        rows[slot] = best


def ports(column: list[Slot], columns: Columns, size: Mapping[Slot, Size], rows: Mapping[Slot, int]) -> dict[Hop, int]:
    """Returns the row on which each wire arrives.

    The top and bottom ones keep their own rows if nothing is in the way.
    """
    found: dict[Hop, int] = {}
    highest = 0
    for slot, below in zip(column, [*column[1:], None], strict=True):
        row, feeders = rows[slot], sorted(columns.before[slot], key=rows.__getitem__)
        arrivals = [row + offset for offset in port_offsets(len(feeders), size[slot].reach)]
        if feeders[1:]:
            first, last = rows[feeders[0]], rows[feeders[-1]]
            if highest <= first < arrivals[0] or (len(feeders) == 2 and first == row):
                arrivals[0] = first
            is_clear = below is None or last < rows[below] - size[below].above
            if (is_clear and last > arrivals[-1]) or (len(feeders) == 2 and last == row):
                arrivals[-1] = last
        found |= {(feeder, slot): arrival for feeder, arrival in zip(feeders, arrivals, strict=True)}
        highest = max([row + size[slot].below, *arrivals]) + 1
    return found
