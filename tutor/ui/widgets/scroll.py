"""Windows on more lines than there is room for. Each says how much it leaves out."""

from collections.abc import Callable

from rich.text import Text

from tutor.ui.keys import Key, up_and_down

_END = 10**9


class Scroll:
    """On lines that are read."""

    def __init__(self, *, from_the_end: bool = False) -> None:
        self._top = _END if from_the_end else 0
        self._page, self._overflows = 10, False

    def keys(self, *, space: bool = False) -> list[Key]:
        """Space turns the page only where nothing is being typed."""
        if space:
            onward = Key("space pagedown", "next page" if self._overflows else "", lambda: self._by(self._page))
            ends = [Key("home", "", lambda: self._by(-_END)), Key("end", "", lambda: self._by(_END))]
        else:
            onward, ends = Key("pagedown", "", lambda: self._by(self._page)), []
        backward = Key("pageup", "", lambda: self._by(-self._page))
        return [*up_and_down(self._by, "scroll" if self._overflows else ""), onward, backward, *ends]

    def window(self, lines: list[Text], height: int) -> list[Text]:
        self._top = max(0, min(self._top, len(lines) - height))
        self._page, self._overflows = max(height - 3, 1), len(lines) > height
        shown = lines[self._top : self._top + height]
        below = len(lines) - self._top - height
        if self._top and shown:
            shown[0] = _more("↑", f"{self._top + 1} more lines")
        if below > 0 and shown:
            shown[-1] = _more("↓", f"{below + 1} more lines")
        return shown

    def _by(self, rows: int) -> None:
        self._top = max(0, self._top + rows)


def around(at: int, count: int, height: int, draw: Callable[[int], list[Text]]) -> list[Text]:
    """On a list: as many of its `count` entries as fit, round the one `at`. Only those are drawn."""
    first, last, lines = at, at, draw(at)

    def fits(more: list[Text], first: int, last: int) -> bool:
        return len(lines) + len(more) + (first > 0) + (last < count - 1) <= height

    size = 0
    while size < len(lines):
        size = len(lines)
        if last + 1 < count and fits(more := draw(last + 1), first, last + 1):
            lines, last = lines + more, last + 1
        if first > 0 and fits(more := draw(first - 1), first - 1, last):
            lines, first = more + lines, first - 1
    if not fits([], first, last):
        return lines[-height:]
    above = [_more("↑", f"{first} more")] if first else []
    below = [_more("↓", f"{count - 1 - last} more")] if last < count - 1 else []
    return above + lines + below


def _more(arrow: str, words: str) -> Text:
    return Text(f"   {arrow} {words}", "muted")
