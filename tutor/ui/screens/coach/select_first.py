"""A list whose selected row is described beside it, and is what the screen's keys act on."""

from textual import events

from tutor.ui.clicks import TAKES_DOUBLE_CLICKS
from tutor.ui.widgets.menu import Menu


class SelectFirstMenu(Menu):
    """A click selects a row, so that it can be read about. A click on the selected row opens it."""

    DEFAULT_CLASSES = TAKES_DOUBLE_CLICKS

    def on_click(self, event: events.Click) -> None:
        row = event.style.meta.get("option")
        if row is not None and row != self.highlighted and not self.get_option_at_index(row).disabled:
            event.prevent_default()
            self.highlighted = row
