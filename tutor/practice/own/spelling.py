"""Picks one of a field's choices from the letters that are typed at it."""

from collections.abc import Iterable


class Spelling:
    """A name that is typed picks that choice. A first letter alone picks the next choice that starts with it."""

    def __init__(self, labels: Iterable[str]) -> None:
        self._labels = list(labels)
        self.typed = ""

    def is_continued_by(self, letter: str) -> bool:
        return bool(self.typed and self._starting_with(self.typed + letter))

    def add(self, letter: str, chosen: str) -> str | None:
        """Returns the choice to take in place of `chosen`, or None if no choice begins with what has been typed."""
        if self._may_begin_again and not self.is_continued_by(letter) and self._starting_with(letter):
            self.typed = ""
        self.typed = (self.typed + letter).lstrip()
        if not self.typed:
            return chosen
        found = self._starting_with(self.typed)
        if len(self.typed) == 1 and chosen in found:
            return found[(found.index(chosen) + 1) % len(found)]
        return min(found, key=lambda label: _plain(label) != _plain(self.typed), default=None)  # a whole name first

    @property
    def _may_begin_again(self) -> bool:
        """Only after a first letter or a whole name. Otherwise the rest of a misspelt name would pick other choices."""
        is_an_initial = len(self.typed) == 1 and bool(self._starting_with(self.typed))
        return is_an_initial or _plain(self.typed) in map(_plain, self._labels)

    def _starting_with(self, text: str) -> list[str]:
        return [label for label in self._labels if _plain(label).startswith(_plain(text))]


def _plain(text: str) -> str:
    """A space, a hyphen and a minus sign count as the same, so "leaky ReLU" is leaky-relu."""
    return text.lower().replace(" ", "-").replace("−", "-")
