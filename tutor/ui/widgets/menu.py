"""A list to choose from, by arrows, number or mouse."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from rich.text import Text

from tutor.ui.keys import Key
from tutor.ui.widgets.text import clickable, fitted, spread


class Item(NamedTuple):
    id: str
    title: str
    detail: str
    status: Text
    choose: Callable[[], object]  # may return something to await
    key: str | None = None  # that chooses it; by default its number


class Menu:
    def __init__(self, items: Sequence[Item], selected: str = "") -> None:
        self.items = items
        self.at = next((i for i, item in enumerate(items) if item.id == selected), 0)
        self._column = max(len(item.title) for item in items) + 3
        numbers = map(str, count(1))
        self._keys = {item.id: next(numbers) if item.key is None else item.key for item in items}

    @property
    def selected(self) -> Item:
        return self.items[self.at]

    def keys(self, verb: str) -> list[Key]:
        return [
            Key("enter", verb, self.selected.choose),
            Key("down j tab", "move", partial(self._move, 1), label="↑↓"),
            Key("up k shift+tab", "", partial(self._move, -1)),
            *(Key(f"choose-{item.id} {self._keys[item.id]}", "", item.choose) for item in self.items),
        ]

    def row(self, item: Item, width: int) -> Text:
        chosen, column = item is self.selected, self._column
        left = Text.assemble(
            (" ▸ " if chosen else "   ", "lit"),
            ((f"{self._keys[item.id]:3}" if any(self._keys.values()) else ""), "muted"),
            (f"{item.title:{column}}", "lit" if chosen else "strong"),
            (item.detail, "" if chosen else "muted"),
        )
        row = fitted(spread(left, item.status, width - 1), width, pad=True)
        if chosen:
            row.stylize_before("bar")
        return clickable(row, f"choose-{item.id}")

    def window(self, width: int, height: int) -> list[Text]:
        """As many rows as fit, round the selected one."""
        first = max(0, min(self.at - height // 2, len(self.items) - height))
        return [self.row(item, width) for item in self.items[first : first + height]]

    def _move(self, by: int) -> None:
        self.at = (self.at + by) % len(self.items)
