"""A key's action and its label, declared together so that the footer and the help show what works."""

from collections.abc import Callable
from typing import NamedTuple

Action = Callable[[], object]

_SHOWN = {"question_mark": "?", "escape": "esc"}


class Key(NamedTuple):
    names: str  # Textual's names, apart by spaces
    does: str  # empty for one that another's label covers, as "↑↓" covers ↑
    action: Action
    label: str = ""
    in_footer: bool = True  # otherwise only the help lists it

    @property
    def name(self) -> str:
        return self.names.split()[0]

    @property
    def shown(self) -> str:
        return self.label or _SHOWN.get(self.name, self.name.replace("ctrl+", "^"))


def up_and_down(move: Callable[[int], object], does: str = "move", *, tab: bool = False) -> list[Key]:
    """With `tab`, for a page of fields."""
    return [
        Key("down wheel-down" + (" tab" if tab else ""), does, lambda: move(1), label="↑↓"),
        Key("up wheel-up" + (" shift+tab" if tab else ""), "", lambda: move(-1)),
    ]
