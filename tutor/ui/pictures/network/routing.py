"""The paths of the wires between two layers.

Each sender has an upright track of its own. Its wires run level to the track, along it, and level again to a row of
their own on the receiver. So two senders' wires can cross at a right angle, but never share a stretch.
"""

from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

_MOST_TO_PERMUTE = 4


class Sender(NamedTuple):
    exits: tuple[int, ...]  # the rows on which its wire may leave, best first
    ports: tuple[int, ...]  # the rows on which its wires must arrive


class Route(NamedTuple):
    exit: int
    track: int  # counted from the left
    ports: tuple[int, ...]

    def passes(self, row: int) -> bool:
        """Whether its track runs through this row."""
        return min((self.exit, *self.ports)) < row < max((self.exit, *self.ports))


class Crossing(NamedTuple):
    track: int
    row: int


@lru_cache(maxsize=64)
def routed(senders: tuple[Sender, ...]) -> tuple[Route, ...] | None:
    """Returns a route for each sender, with as few crossings as can be found, or None if two wires would overlap."""
    tracks = tuple(range(len(senders)))
    orders = permutations(tracks) if len(senders) <= _MOST_TO_PERMUTE else (tracks, tracks[::-1])
    plans = [plan for order in orders if (plan := _on_tracks(senders, order)) is not None]
    return min(plans, key=lambda plan: len(crossings(plan)), default=None)


def crossings(routes: tuple[Route, ...]) -> list[Crossing]:
    found = []
    for level, upright in permutations(routes, 2):
        rows = level.ports if level.track < upright.track else (level.exit,)
        if level.ports:
            found += [Crossing(upright.track, row) for row in rows if upright.passes(row)]
    return found


def _on_tracks(senders: tuple[Sender, ...], tracks: tuple[int, ...]) -> tuple[Route, ...] | None:
    routes = []
    for sender, track in zip(senders, tracks, strict=True):
        taken = {row for other, at in zip(senders, tracks, strict=True) if at < track for row in other.ports}
        free = [row for row in sender.exits if row not in taken]
        if not free:
            return None
        straight = [row for row in free if row in sender.ports]
        routes.append(Route((straight or free)[0], track, sender.ports))
    return tuple(routes)
