"""My problems: those saved, a new one of any kind, and the examples."""

from functools import partial
from pathlib import Path

from rich.text import Text

from tutor import texts
from tutor.errors import InputError, printable
from tutor.practice.own.fields import TITLES
from tutor.practice.own.form import Form
from tutor.practice.own.kept import Kept
from tutor.problems.files import problem_files, read_file
from tutor.problems.givens import Givens
from tutor.ui.screens.choosing import MenuPage
from tutor.ui.screens.own.form import FormPage
from tutor.ui.screens.own.problem import ProblemPage
from tutor.ui.text import alert, fitted
from tutor.ui.widgets.menu import Item

_LONGEST_NAME = 36


class ShelfPage(MenuPage):
    _opened: Kept | None = None

    def trail(self) -> list[str]:
        return ["My problems"]

    def load(self) -> None:
        super().load()
        if self._opened:  # it may be new, or an example's copy
            self.menu.select(str(self._opened.path))
        self._opened = None

    def items(self) -> list[Item]:
        self._message = ""
        return [
            *(self._item(path, "Yours") for path in problem_files(self.session.store.shelf.folder)),
            *(
                Item(kind, title, about, partial(self._new, kind), section="Enter a new one", verb="start")
                for kind, (title, about) in TITLES.items()
            ),
            *(self._item(path, "Examples") for path in problem_files(texts.FOLDER / "examples")),
        ]

    def body(self, width: int, height: int) -> list[Text]:
        message = alert(self._message, width)
        return super().body(width, height - len(message)) + message

    def _item(self, path: Path, section: str) -> Item:
        try:
            title, status = read_file(path).title, Text()
        except InputError:
            title, status = "", Text("has an error", "warn")
        name = fitted(Text(printable(title or path.stem)), _LONGEST_NAME).plain
        return Item(str(path), name, printable(path.name), partial(self._open, path), status, "", section)

    def _new(self, kind: str) -> None:
        self.stack.open(FormPage(self.stack, Form(kind), self._show_saved, draft=f"new-{kind}"))

    def _show_saved(self, givens: Givens) -> None:
        self._opened = Kept.new(self.session.store, givens)
        self.stack.close(then=ProblemPage(self.stack, self._opened))

    def _open(self, path: Path) -> None:
        try:
            self._opened = Kept.opened(self.session.store, path)
            self.stack.open(ProblemPage(self.stack, self._opened))
        except InputError as error:
            self._message = printable(str(error))
