"""Decides which presses of a mouse's button count."""

from math import inf
from typing import Any

from textual import events
from textual.screen import Screen
from textual.scrollbar import ScrollBar
from textual.widgets import Input

TAKES_DOUBLE_CLICKS = "takes-double-clicks"  # the class of a widget that has a use for the second click

_LEFT_BUTTON = 1
_DOUBLE_CLICK = 0.35  # seconds


class Clicks:
    """Only the left button counts. A double click counts once, as its second half would land on the next screen."""

    def __init__(self) -> None:
        self._place = (0, 0)
        self._time = -inf
        self._is_repeat = False

    def counts(self, event: events.MouseDown | events.MouseUp, screen: Screen[Any]) -> bool:
        if event.button != _LEFT_BUTTON:
            return False
        if isinstance(event, events.MouseDown):
            place = event.screen_x, event.screen_y
            is_quick = place == self._place and event.time - self._time < _DOUBLE_CLICK
            self._is_repeat = is_quick and not _wants_both(screen, *place)
            if not self._is_repeat:
                self._place = place
                self._time = event.time
        return not self._is_repeat


def _wants_both(screen: Screen[Any], x: int, y: int) -> bool:
    under = (widget for widget, _ in screen.get_widgets_at(x, y))
    return any(isinstance(each, Input | ScrollBar) or each.has_class(TAKES_DOUBLE_CLICKS) for each in under)
