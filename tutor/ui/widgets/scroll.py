"""A window on more lines than there is room for."""

from functools import partial

from rich.text import Text

from tutor.ui.keys import Key

_END = 10**9


class Scroll:
    def __init__(self, *, from_the_end: bool = False) -> None:
        self._top, self._height = _END * from_the_end, 10

    def controls(self) -> list[Key]:
        return [
            Key("down wheel-down", "scroll", partial(self._by, 1), label="↑↓"),
            Key("up wheel-up", "", partial(self._by, -1)),
            Key("pagedown", "", partial(self.page, 1)),
            Key("pageup", "", partial(self.page, -1)),
        ]

    def page(self, pages: int) -> None:
        self._by(pages * (self._height - 3))

    def window(self, lines: list[Text], height: int) -> list[Text]:
        self._top = max(0, min(self._top, len(lines) - height))
        self._height = height
        shown = lines[self._top : self._top + height]
        below = len(lines) - self._top - height
        if self._top and shown:
            shown[0] = Text(f"  ↑ {self._top + 1} more lines", "muted")
        if below > 0 and shown:
            shown[-1] = Text(f"  ↓ {below + 1} more lines", "muted")
        return shown

    def _by(self, rows: int) -> None:
        self._top = max(0, self._top + rows)
