"""My problems: a new one of any kind, those saved, and the examples."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

from tutor import texts
from tutor.errors import InputError, printable
from tutor.practice.own.form import Form
from tutor.practice.problem import load
from tutor.problems.files import KINDS, problem_files, read_file
from tutor.ui.keys import Key
from tutor.ui.screens.own.form import FormPage
from tutor.ui.screens.own.problem import ProblemPage
from tutor.ui.screens.page import Page
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.text import wrap

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_ABOUT = {
    "network": "Forward, gradients or training",
    "perceptron": "Outputs, updates or whole epochs",
    "count": "Counting parameters",
    "softmax": "Probabilities and cross-entropy",
    "descent": "Steps on a function",
    "collapse": "Linear layers as one",
}


class ShelfPage(Page):
    widest = 96

    def __init__(self, tutor: TutorApp, selected: str = "") -> None:
        super().__init__(tutor)
        self._message = ""
        items = [Item(kind, f"New {kind}", _ABOUT[kind], Text(), partial(self._new, kind)) for kind in KINDS]
        for folder, status in ((self.session.store.own_problems, "yours"), (texts.FOLDER / "examples", "example")):
            items += [self._item(path, status) for path in problem_files(folder)]
        self._menu = Menu(items, selected)

    def trail(self) -> list[str]:
        return ["My problems"]

    def keys(self) -> list[Key]:
        return [
            *self._menu.keys("open"),
            self.help_key(),
            Key("escape q", "back", partial(self.tutor.open_home, "own")),
        ]

    def body(self, width: int, height: int) -> list[Text]:
        message = wrap(self._message, width, "warn", Text("! ", "warn"))
        return [Text(), *self._menu.window(width, height - 2 - len(message)), Text(), *message]

    def _item(self, path: Path, status: str) -> Item:
        try:
            title = read_file(path).title
        except InputError:
            title, status = "", "has an error"
        name = printable(title or path.stem)
        name = name if len(name) <= 36 else name[:35] + "…"
        return Item(
            f"{status == 'example'}-{path.name}".replace(" ", "_"),
            name,
            printable(path.name),
            Text(status, "muted"),
            partial(self._open, path),
            "",
        )

    async def _new(self, kind: str) -> None:
        await self.tutor.go(FormPage(self.tutor, Form(kind), None, partial(self.tutor.open_shelf, kind)))

    async def _open(self, path: Path) -> None:
        try:
            await self.tutor.go(ProblemPage(self.tutor, load(str(path)), path))
        except InputError as error:
            self._message = printable(str(error))
