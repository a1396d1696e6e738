"""A screen that is only read, and scrolls."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from tutor.ui.base import TutorScreen
from tutor.ui.widgets.lines import Lines


class Reader(Lines, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "page_down", "next page"),
        Binding("down", "scroll_down", "scroll", key_display="↑↓"),
    ]

    def action_page_down(self) -> None:
        """Scrolls at once, so that two quick presses turn two pages."""
        self.scroll_relative(y=self.scrollable_content_region.height, animate=False, immediate=True)


class ReadingScreen(TutorScreen):
    """In a wide terminal, what `beside` gives stands in a pane of its own."""

    titles: ClassVar[tuple[str, str]] = ("", "")  # of the two panes; with no second title, there is one pane

    def lay_out(self, width: int) -> list[Text]:
        raise NotImplementedError

    def beside(self, width: int) -> list[Text]:
        return []

    def body(self) -> ComposeResult:
        self.reader = self.pane(Reader(self.lay_out), self.titles[0], "main")
        with Horizontal(classes="body"):
            yield self.reader
            if self.titles[1]:
                yield self.pane(Reader(self.beside), self.titles[1], "side", "wide-only")
