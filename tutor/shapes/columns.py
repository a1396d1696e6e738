"""Puts a circuit's nodes into columns, in an order in which few wires cross."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from tutor.engine.figures import Circuit, Link

_SWEEPS = 6


class Slot(NamedTuple):
    """A place in a column: for a node itself or, in a later column, for its wire as it passes."""

    id: str
    column: int


class Columns:
    def __init__(self, circuit: Circuit) -> None:
        self.column_of = _columns_of(circuit)
        self.before: dict[Slot, list[Slot]] = defaultdict(list)
        self.after: dict[Slot, list[Slot]] = defaultdict(list)
        for link in circuit.links:
            for left, right in pairwise(self.slots_along(link)):
                if left not in self.before[right]:
                    self.before[right].append(left)
                    self.after[left].append(right)
        self.slots: list[list[Slot]] = [[] for _ in range(max(self.column_of.values()) + 1)]
        for slot in dict.fromkeys([*(Slot(*each) for each in self.column_of.items()), *self.before]):
            self.slots[slot.column].append(slot)

    def is_node(self, slot: Slot) -> bool:
        return self.column_of[slot.id] == slot.column

    def slots_along(self, link: Link) -> list[Slot]:
        first, last = self.column_of[link.start], self.column_of[link.end]
        return [*(Slot(link.start, column) for column in range(first, last)), Slot(link.end, last)]

    @cached_property
    def ordered(self) -> list[list[Slot]]:
        """Each column from top to bottom. It starts from the output, so a tree has no crossing at all."""
        order = [list(column) for column in self.slots]
        for left, right in reversed(list(pairwise(order))):
            fed = list(dict.fromkeys(each for slot in right for each in self.before[slot]))
            left[:] = fed + [slot for slot in left if slot not in fed]
        best, fewest = [list(column) for column in order], self._crossings(order)
        for sweep in range(_SWEEPS):
            if not fewest:
                break
            self._sweep(order, forwards=sweep % 2 == 1)
            self._swap_neighbours(order, on_a_tie=sweep >= 2)
            if (crossings := self._crossings(order)) < fewest:
                best, fewest = [list(column) for column in order], crossings
        return best

    def _sweep(self, order: list[list[Slot]], *, forwards: bool) -> None:
        """Sorts each column by the mean rank of its neighbours on one side. A slot with none stays where it is."""
        neighbours = self.before if forwards else self.after
        for fixed, column in pairwise(order if forwards else order[::-1]):
            rank = _ranks([fixed])
            pull = {slot: fmean(rank[each] for each in neighbours[slot]) for slot in column if neighbours[slot]}
            moved = iter(sorted(pull, key=pull.__getitem__))
            column[:] = [next(moved) if slot in pull else slot for slot in column]

    def _swap_neighbours(self, order: list[list[Slot]], *, on_a_tie: bool) -> None:
        rank = _ranks(order)
        for column in order:
            for at in [*range(len(column) - 1), *reversed(range(len(column) - 2))]:
                upper, lower = column[at : at + 2]
                now, swapped = self._crossings_between(upper, lower, rank), self._crossings_between(lower, upper, rank)
                if swapped < now or (on_a_tie and now and swapped == now):
                    column[at : at + 2] = lower, upper
                    rank[lower], rank[upper] = at, at + 1

    def _crossings_between(self, upper: Slot, lower: Slot, rank: dict[Slot, int]) -> int:
        """Counts how often the wires of two slots cross, with one above the other."""
        sides = (self.before, self.after)
        return sum(rank[one] > rank[other] for side in sides for one in side[upper] for other in side[lower])

    def _crossings(self, order: list[list[Slot]]) -> int:
        rank = _ranks(order)
        pairs = ((upper, lower) for column in order for at, upper in enumerate(column) for lower in column[at + 1 :])
        return sum(self._crossings_between(upper, lower, rank) for upper, lower in pairs)


def _ranks(order: list[list[Slot]]) -> dict[Slot, int]:
    return {slot: at for column in order for at, slot in enumerate(column)}


def _columns_of(circuit: Circuit) -> dict[str, int]:
    """Puts each node just before the first one that it feeds, so that a late weight needs no long wire."""
    column: dict[str, int] = {}
    for node in circuit.nodes:
        column[node.id] = max((column[link.start] + 1 for link in circuit.links_into[node.id]), default=0)
    for node in reversed(circuit.nodes):
        if links := circuit.links_from[node.id]:
            column[node.id] = min(column[link.end] for link in links) - 1
    return column
