"""Puts pairs of mistakes in order, so that a search that can't try them all starts with the likeliest."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from heapq import merge

_Ranked = tuple[float, int, int]  # how far a pair's forecast is from the typed value, and the pair


def likeliest_first(results: Sequence[float], right: float, typed: float, origin: float) -> Iterator[tuple[int, int]]:
    """Yields each pair of indices once, with the lower index first. `results` are what the mistakes give alone.

    Two mistakes together are forecast either to add their errors, or to multiply the distance from `origin` by both
    their factors. A forecast only sets the order: every pair that is reported has been worked in full.
    """
    order = sorted(range(len(results)), key=results.__getitem__)
    ascending = [results[index] for index in order]

    def outwards(one: int, wanted: float, slope: float, places: range) -> Iterator[_Ranked]:
        return ((abs(slope * (ascending[place] - wanted)), one, order[place]) for place in places)

    streams = []
    for one, result in enumerate(results):
        # Each is the result that the other mistake should give alone, and how fast the forecast moves with that.
        forecasts = [(typed - result + right, 1.0)]
        if origin not in (result, right) and (factor := (result - origin) / (right - origin)):
            forecasts.append((origin + (typed - origin) / factor, factor))
        for wanted, slope in forecasts:
            place = bisect(ascending, wanted)
            sides = range(place - 1, -1, -1), range(place, len(order))
            streams += [outwards(one, wanted, slope, side) for side in sides]
    seen = set()
    for _, one, other in merge(*streams):
        if one != other and (pair := (min(one, other), max(one, other))) not in seen:
            seen.add(pair)
            yield pair
