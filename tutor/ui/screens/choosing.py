"""A page that is a list to choose from."""

from rich.text import Text

from tutor.ui.keys import Key
from tutor.ui.page import Page, Stack
from tutor.ui.widgets.menu import Item, Menu


class MenuPage(Page):
    verb = "open"  # what Enter does

    def __init__(self, stack: Stack, selected: str = "") -> None:
        super().__init__(stack)
        self.menu = Menu(selected)

    def items(self) -> list[Item]:
        raise NotImplementedError

    def load(self) -> None:
        self.menu.fill(self.items())

    def keys(self) -> list[Key]:
        return self.menu.keys(self.verb)

    def picked(self, target: int) -> None:
        self.menu.choose(target)

    def body(self, width: int, height: int) -> list[Text]:
        return [Text(), *self.menu.window(width, height - 1)]
