"""What lies round every page: the header, the footer, a question to confirm, and the keys that all share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from rich.text import Text

from tutor import plain
from tutor.errors import InputError, printable
from tutor.ui.ascii import SPARE_COLUMNS
from tutor.ui.keys import Action, Key
from tutor.ui.page import Stack
from tutor.ui.screens.reference import FormulasPage, HelpPage
from tutor.ui.text import alert, indented, pressable, spread, wrap

LEAST_WIDTH, LEAST_HEIGHT = 72, 22


class Frame:
    def __init__(self, stack: Stack, quit: Action, next_palette: Action) -> None:
        self._stack, self._quit, self._next_palette = stack, quit, next_palette

    def keys(self) -> list[Key]:
        """All that work now. Where two share a name, the first has it."""
        stack, page = self._stack, self._stack.top
        at_home = len(stack.pages) == 1
        everywhere = [
            Key("ctrl+t", "colours", self._next_palette, in_footer=at_home),
            Key("ctrl+c ctrl+q" + (" q" if at_home else ""), "quit", self._quit, in_footer=at_home),
        ]
        if asked := stack.confirming:
            yes, no = Key("y Y", asked.does, self._agree), Key("escape n N enter", "cancel", self._cancel)
            return [yes, no, *(key._replace(in_footer=False) for key in everywhere)]
        shared = []
        if topic := page.topic():
            shared.append(Key("ctrl+f", "formulas", lambda: stack.open(FormulasPage(stack, topic))))
        if not isinstance(page, HelpPage):
            names = "ctrl+g f1" if page.box() else "ctrl+g f1 question_mark"
            shared.append(Key(names, "help", lambda: stack.open(HelpPage(stack, self.keys()))))
        if page.leaving:
            shared.append(Key("escape", page.leaving, page.back))
        return [*page.keys(), *shared, *everywhere]

    def press(self, name: str, character: str | None = None) -> None:
        with self._taking_input():
            if key := next((key for key in self.keys() if name in key.names.split()), None):
                key.action()
            elif not self._stack.confirming:
                self._stack.top.typed(name, character)

    def paste(self, text: str) -> None:
        with self._taking_input():
            if not self._stack.confirming:
                self._stack.top.pasted(text)

    def click(self, meta: Mapping[str, Any]) -> None:
        if "press" in meta:
            self.press(meta["press"])
        elif "pick" in meta and not self._stack.confirming:
            with self._taking_input():
                self._stack.top.picked(meta["pick"])

    def draw(self, width: int, height: int) -> list[Text]:
        if width < LEAST_WIDTH or height < LEAST_HEIGHT:
            return wrap(f"nn-tutor needs {LEAST_WIDTH}×{LEAST_HEIGHT} or more, and is best from 80×24.", width)
        stack = self._stack
        usable = max(width - SPARE_COLUMNS, LEAST_WIDTH) if plain.wanted() and stack.top.has_maths else width
        inner = min(usable - 2, stack.top.widest)
        foot = alert(stack.session.store.notice, inner)
        if stack.confirming:
            foot += wrap(stack.confirming.question, inner, "warn", Text("▸ ", "lit"))
        room = height - 2 - len(foot)
        body = [*self._body(inner, room), *[Text()] * room][:room]
        return [self._header(width), *indented(body + foot, (width - inner) // 2), self._footer(width)]

    @contextmanager
    def _taking_input(self) -> Iterator[None]:
        stack, store = self._stack, self._stack.session.store
        top, news = stack.top, store.news
        for page in stack.pages:
            page.note_input()
        try:
            yield
        except InputError as error:
            store.news = _cannot_open(error)
        if top in stack.pages:
            top.keep_half_typed()
        if stack.top is not top and store.news == news:  # it has been on show for a whole screen
            store.news = ""

    def _body(self, width: int, height: int) -> list[Text]:
        try:
            return self._stack.top.body(width, height)
        except InputError as error:
            return [Text(), *alert(_cannot_open(error), width)]

    def _agree(self) -> None:
        asked = self._stack.confirming
        assert asked
        self._cancel()
        asked.action()

    def _cancel(self) -> None:
        self._stack.confirming = None

    def _header(self, width: int) -> Text:
        """Where the trail is too long, its oldest steps go."""
        status = self._stack.top.status()
        names = list(dict.fromkeys(name for page in self._stack.pages for name in page.trail()))
        crumbs = [Text("nn-tutor", "lit"), *(Text(name, "muted") for name in names[:-1]), *map(Text, names[-1:])]
        while crumbs[1:] and sum(crumb.cell_len + 3 for crumb in crumbs) + status.cell_len >= width:
            del crumbs[0]
        header = spread(Text(" ") + Text.assemble((" › ", "muted")).join(crumbs), status, width - 1)
        header.style = "bar"
        return header

    def _footer(self, width: int) -> Text:
        """Where they don't all fit, the last are left to the help."""
        labels = [
            pressable(Text.assemble((key.shown, "accent"), " ", (key.does, "muted")), key.name)
            for key in self.keys()
            if key.does and key.in_footer
        ]
        while sum(label.cell_len + 2 for label in labels) > width + 1:
            del labels[-3]  # help and back stay
        gap = 3 if sum(label.cell_len + 3 for label in labels) <= width + 1 else 2
        return Text.assemble(" ", Text(" " * gap).join(labels), style="bar")


def _cannot_open(error: InputError) -> str:
    """Of a stored problem that is from another release, or has been altered."""
    return f"This can't be opened: {printable(str(error)).rstrip('.')}."
