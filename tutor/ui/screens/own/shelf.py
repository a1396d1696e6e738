"""My problems: those saved, a new one of any kind, and the examples."""

from functools import cache, partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from tutor import texts
from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError, printable
from tutor.practice.own.form import Form
from tutor.practice.own.layouts import LAYOUTS
from tutor.practice.own.pages import draft_of_a_new, draft_of_an_edit, has_a_draft
from tutor.practice.own.shelved import ShelvedProblem, givens_at, own_paths
from tutor.problems.files import problem_files
from tutor.problems.givens import Givens
from tutor.ui.base import TutorScreen
from tutor.ui.screens.own import preview
from tutor.ui.screens.own.form import FormScreen
from tutor.ui.screens.own.problem import ProblemScreen
from tutor.ui.text import alert, fitted, wrap
from tutor.ui.widgets.lines import FittedLines, Lines
from tutor.ui.widgets.menu import Item, Menu

_EXAMPLES = texts.FOLDER / "examples"  # one of each kind, named after it
_LONGEST_NAME = 36  # columns


class ShelfScreen(TutorScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose('open')", "open", priority=True),
        Binding("enter", "choose('start')", "start", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._menu = Menu()
        self._opened: ShelvedProblem | None = None
        self._sheet_at = cache(self._build)

    def body(self) -> ComposeResult:
        with Container(classes="body columns"):
            yield self.pane(self._menu, "My problems")
            with Vertical(classes="main"):
                yield self.pane(Lines(self._draw_question, "question"), "Question", "titled")
                yield self.pane(FittedLines(self._draw_diagram, "figure"), "Diagram", "wide-only")

    def trail(self) -> list[str]:
        return ["My problems"]

    def load(self) -> None:
        self._sheet_at.cache_clear()
        own = [self._file_item(path, "Yours") for path in own_paths(self.session.store)]
        new = list(map(self._new_item, LAYOUTS))
        self._menu.fill([*own, *new, *(self._file_item(path, "Examples") for path in problem_files(_EXAMPLES))])
        if self._opened:  # it may be new, or an example's copy
            self._menu.select(str(self._opened.path))
        self._opened = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "choose" or parameters == ("start" if self._selected in LAYOUTS else "open",)

    def action_choose(self, does: str) -> None:
        self._menu.action_select()

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def _file_item(self, path: Path, section: str) -> Item:
        try:
            givens = givens_at(self.session.store, path)
            title, status = givens.title, self._draft_mark(draft_of_an_edit(givens))
        except InputError:
            title, status = "", Text("has an error", "warn")
        name = fitted(Text(printable(title or path.stem)), _LONGEST_NAME).plain
        file_name = "" if path.parent == _EXAMPLES else printable(path.name)
        return Item(str(path), name, file_name, partial(self._open, path), status, "", section)

    def _new_item(self, kind: str) -> Item:
        layout, status = LAYOUTS[kind], self._draft_mark(draft_of_a_new(kind))
        return Item(kind, layout.title, layout.about, partial(self._new, kind), status, section="Enter a new one")

    def _draft_mark(self, draft: str) -> Text:
        return Text("draft" if has_a_draft(self.session.store, draft) else "", "warn")

    def _new(self, kind: str) -> None:
        self.app.push_screen(FormScreen(Form(kind), self._show_saved, draft_of_a_new(kind)))

    def _show_saved(self, givens: Givens) -> None:
        self._opened = ShelvedProblem.new(self.session.store, givens)
        self.tutor.close_screen(self.tutor.top, then=ProblemScreen(self._opened))

    def _open(self, path: Path) -> None:
        self._opened = ShelvedProblem.opened(self.session.store, path)
        self.app.push_screen(ProblemScreen(self._opened))

    # The preview of the row that is selected

    @property
    def _selected(self) -> str:
        """The selected row's id, which is a kind of problem or a file's path."""
        return self._menu.selected.id if self._menu.selected else ""

    def _build(self, selected: str) -> Worksheet:
        path = _EXAMPLES / f"{selected}.toml" if selected in LAYOUTS else Path(selected)
        return givens_at(self.session.store, path).build()

    def _draw_question(self, width: int) -> list[Text]:
        try:
            lines = preview.question(self._sheet_at(self._selected), width)
        except InputError as error:
            return alert(printable(str(error)), width)
        if self._selected in LAYOUTS:
            if has_a_draft(self.session.store, draft_of_a_new(self._selected)):
                left = wrap("Your draft is kept. Press Enter to go on with it.", width, "warn")
                return [*left, *wrap("This is only an example of the same kind:", width, "muted"), *lines]
            return [*wrap("You type your own numbers. For example:", width, "muted"), *lines]
        return lines

    def _draw_diagram(self, width: int, height: int) -> list[Text]:
        try:
            return preview.diagram(self._sheet_at(self._selected), width, height)
        except InputError:  # the question's pane explains it
            return []
