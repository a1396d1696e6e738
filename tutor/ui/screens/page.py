"""What all screens share: a header, a body, a footer of the keys that work now, and how input arrives."""

from __future__ import annotations

from functools import partial
from inspect import isawaitable
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events
from textual.widget import Widget

from tutor import plain, texts
from tutor.ui.ascii import SPARE_COLUMNS
from tutor.ui.keys import HELP, Key
from tutor.ui.widgets.text import clickable, indented, spread, wrap

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

LEAST_WIDTH, LEAST_HEIGHT = 72, 22


class Page:
    widest = 116  # of the body, which is centred in a wider terminal
    overlay: Widget | None = None  # lies over the page for as long as it is open

    def __init__(self, tutor: TutorApp) -> None:
        self.tutor, self.session = tutor, tutor.session

    def trail(self) -> list[str]:
        return []

    def status(self) -> Text:
        return Text()

    def body(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        raise NotImplementedError

    def other_key(self, event: events.Key) -> None:
        """A key that `keys` doesn't name."""

    def pasted(self, text: str) -> None:
        pass

    def help_key(self, names: str = "question_mark ctrl+g f1") -> Key:
        return Key(names, "help", partial(self.tutor.open_reference, "Help", HELP))

    def formulas_key(self, topic: str) -> Key:
        text = texts.topic(topic)
        return Key("ctrl+f", "formulas", partial(self.tutor.open_reference, "Formulas", [(text.title, text.formulas)]))

    async def receive(self, event: events.Event) -> None:
        match event:
            case events.Key():
                if not await self._press(event.key):
                    self.other_key(event)
            case events.Paste():
                self.pasted(event.text)
            case events.MouseDown():
                await self._press(self.tutor.screen.get_style_at(event.x, event.y).meta.get("press", ""))
            case events.MouseScrollUp() | events.MouseScrollDown():
                await self._press("wheel-up" if isinstance(event, events.MouseScrollUp) else "wheel-down")

    async def _press(self, name: str) -> bool:
        everywhere = [Key("ctrl+c ctrl+q", "", self.tutor.exit), Key("ctrl+t", "", self.tutor.next_palette)]
        for key in (*everywhere, *self.keys()):
            if name in key.names.split():
                if isawaitable(outcome := key.action()):
                    await outcome
                return True
        return False

    def draw(self, width: int, height: int) -> list[Text]:
        if width < LEAST_WIDTH or height < LEAST_HEIGHT:
            return wrap(f"nn-tutor needs {LEAST_WIDTH}×{LEAST_HEIGHT} or more, and is best from 80×24.", width)
        inner = min(max(width - SPARE_COLUMNS * plain.wanted(), LEAST_WIDTH) - 2, self.widest)
        notice = wrap(self.session.store.notice, inner, "warn", Text("! ", "warn"))
        room = height - 2 - len(notice)
        body = [*self.body(inner, room), *[Text()] * room][:room]
        return [self._header(width), *indented(body + notice, (width - inner) // 2), self._footer(width)]

    def _header(self, width: int) -> Text:
        trail = Text.assemble((" nn-tutor", "lit"))
        for name in self.trail():
            trail.append(" › ", "muted").append(name)
        header = spread(trail, self.status(), width - 1)
        header.style = "bar"
        return header

    def _footer(self, width: int) -> Text:
        labels = [
            clickable(Text.assemble((key.shown, "accent"), " ", (key.does, "muted")), key.name)
            for key in self.keys()
            if key.does
        ]
        while sum(label.cell_len + 2 for label in labels) > width + 1:
            del labels[-3]  # help and back stay
        gap = 3 if sum(label.cell_len + 3 for label in labels) <= width + 1 else 2
        return Text.assemble(" ", Text(" " * gap).join(labels), style="bar")
