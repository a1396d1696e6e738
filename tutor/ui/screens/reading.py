"""A page that is only read, and scrolls."""

from rich.text import Text

from tutor.ui.keys import Key
from tutor.ui.page import Page, Stack
from tutor.ui.widgets.scroll import Scroll


class ReadingPage(Page):
    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self.start_afresh()

    def start_afresh(self) -> None:
        self._scroll = Scroll()
        self._laid_out: dict[int, list[Text]] = {}  # by width

    def lay_out(self, width: int) -> list[Text]:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        return self._scroll.keys(space=True)

    def body(self, width: int, height: int) -> list[Text]:
        if width not in self._laid_out:
            self._laid_out = {width: self.lay_out(width)}
        return self._scroll.window(self._laid_out[width], height)
