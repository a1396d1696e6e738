"""A list to choose from, by arrows, a row's own key or the mouse."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from rich.text import Text

from tutor.ui.keys import Action, Key, up_and_down
from tutor.ui.text import fitted, heading, pickable, spread
from tutor.ui.widgets.scroll import around


class Item(NamedTuple):
    id: str
    title: str
    detail: str
    choose: Action
    status: Text = Text()
    key: str | None = None  # that chooses it; by default its number
    section: str | None = None  # the heading that it stands under; empty for a bare rule
    verb: str = ""  # what Enter does, if not the same as for the rest


class Menu:
    def __init__(self, selected: str = "") -> None:
        self.items: Sequence[Item] = ()
        self.at, self._first_choice = 0, selected

    @property
    def selected(self) -> Item:
        return self.items[self.at]

    def fill(self, items: Sequence[Item]) -> None:
        """The same row stays selected, if it is still there."""
        selected = self.selected.id if self.items else self._first_choice
        self.items = items
        self.select(selected)
        numbers = map(str, count(1))
        self._keys = [next(numbers) if item.key is None else item.key for item in items]
        self._key_column = 3 if any(self._keys) else 0
        self._title_column = max((len(item.title) for item in items if item.detail), default=0) + 3

    def select(self, id: str) -> None:
        self.at = next((at for at, item in enumerate(self.items) if item.id == id), 0)

    def move(self, by: int) -> None:
        self.at = (self.at + by) % len(self.items)

    def choose(self, at: int) -> None:
        self.at = at
        self.selected.choose()

    def keys(self, verb: str) -> list[Key]:
        if not self.items:
            return []
        return [
            Key("enter", self.selected.verb or verb, self.selected.choose),
            *up_and_down(self.move, "move" if self.items[1:] else ""),
            *(Key(key, "", partial(self.choose, at)) for at, key in enumerate(self._keys) if key),
        ]

    def rows(self, width: int, *, airy: bool = False) -> list[Text]:
        lines = []
        for at in range(len(self.items)):
            lines += [*([Text()] if airy and at else []), *self._rows(at, width)]
        return lines

    def window(self, width: int, height: int) -> list[Text]:
        return around(self.at, len(self.items), height, lambda at: self._rows(at, width))

    def _rows(self, at: int, width: int) -> list[Text]:
        item, chosen = self.items[at], at == self.at
        left = Text.assemble(
            (" ▸ " if chosen else "   ", "lit"),
            (self._keys[at].ljust(self._key_column), "muted"),
            (item.title.ljust(self._title_column), "lit" if chosen else "strong"),
            (item.detail, "" if chosen else "muted"),
        )
        row = fitted(spread(left, item.status, width - 1), width, pad=True)
        if chosen:
            row.stylize_before("bar")
        if item.section is None or (at and self.items[at - 1].section == item.section):
            return [pickable(row, at)]
        return [heading(item.section, width), pickable(row, at)]
