"""Which concept statements a learner should meet next."""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import NamedTuple, TypeVar

T = TypeVar("T")

_MISJUDGED, _UNSEEN = -1, 0


class History(NamedTuple):
    shown: Mapping[str, int]  # when each statement was last shown, by its tag
    missed: Set[str]  # those that were misjudged, and not judged rightly since

    def place(self, tag: str, *, brings_back: bool = True) -> int:
        """Returns a statement's place in the queue.

        Misjudged statements are first, then unseen ones, and then those seen longest ago.
        """
        return _MISJUDGED if brings_back and tag in self.missed else self.shown.get(tag, _UNSEEN)

    def most_wanted(self, questions: Iterable[T], tags: Callable[[T], Set[str]], skill: str) -> T | None:
        """Returns the one of a skill's questions whose statements are nearest the front of the queue."""
        times = sorted({time for tag, time in self.shown.items() if tag.startswith(skill)})
        missed = {tag for tag in self.missed if tag.startswith(skill)}

        def wait(question: T) -> tuple[bool, float]:
            seen = [self.shown.get(tag) if tag not in missed else None for tag in tags(question)]
            staleness = [0 if time is None else 1 + times.index(time) / len(times) for time in seen]
            return bool(missed) and missed.isdisjoint(tags(question)), sum(staleness) / len(staleness)

        offered = []
        for question in questions:
            if not any(wait(question)):  # none could be better, and each takes time to draw
                return question
            offered.append(question)
        return min(offered, key=wait, default=None)


NO_HISTORY = History({}, frozenset())
