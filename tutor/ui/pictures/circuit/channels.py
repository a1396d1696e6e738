"""Routes the wires between two columns.

Each value runs up or down a track of its own. So two values may cross, but they never share a stretch or a corner.
"""

from collections.abc import Mapping, Sequence, Set
from itertools import count
from typing import NamedTuple


class Turn(NamedTuple):
    track: int  # counted from the left
    row: int | None = None  # where the wire goes on; None where it branches to its ends


class _Net(NamedTuple):
    """One value's wires: from the row that it is on now, to all its ends."""

    row: int
    ends: Set[int]

    @property
    def span(self) -> range:
        return range(min(self.row, *self.ends), max(self.row, *self.ends) + 1)


def route(ends_by_start: Mapping[int, Set[int]]) -> dict[int, list[Turn]]:
    """Returns the turns of each value's wire, by the row on which it starts. A straight wire has none."""
    turns: dict[int, list[Turn]] = {start: [] for start in ends_by_start}
    waiting = {start: _Net(start, ends) for start, ends in ends_by_start.items() if ends != {start}}
    used_rows = {*ends_by_start, *(end for ends in ends_by_start.values() for end in ends)}
    laid: list[tuple[range, int]] = []

    def lay(span: range) -> int:
        """Takes the first track that lies to the right of all that the span would touch, and returns it."""
        touched = (track for other, track in laid if other.start <= span.stop and span.start <= other.stop)
        laid.append((span, max(touched, default=-1) + 1))
        return laid[-1][1]

    while waiting:
        nets = list(waiting.values())
        # A wire can end on a row only after the wire that starts on that row has left it.
        free = [
            start for start, net in waiting.items() if not any(each.row in net.ends for each in nets if each != net)
        ]
        if free:
            start = min(free, key=lambda start: _cost_of_going_first(waiting[start], nets))
            turns[start].append(Turn(lay(waiting.pop(start).span)))
        else:  # each waits for another, as when two swap rows, so one steps aside
            start = next(start for start in waiting if not turns[start] and any(start in net.ends for net in nets))
            aside = _nearest_row(start, used_rows)
            used_rows.add(aside)
            turns[start].append(Turn(lay(_Net(start, {aside}).span), aside))
            waiting[start] = waiting[start]._replace(row=aside)
    return turns


def _cost_of_going_first(net: _Net, nets: Sequence[_Net]) -> int:
    return sum(_crossings(net, other) - _crossings(other, net) for other in nets)


def _crossings(left: _Net, right: _Net) -> int:
    on_the_way_in = 1 if right.row in left.span else 0
    return on_the_way_in + sum(end in right.span for end in left.ends)


def _nearest_row(row: int, used: Set[int]) -> int:
    nearby = (each for distance in count(1) for each in (row + distance, row - distance))
    return next(each for each in nearby if each >= 0 and each not in used)
