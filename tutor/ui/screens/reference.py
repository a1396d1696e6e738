"""A page to look things up on, laid over another: the help, or a topic's formulas."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from tutor.ui.keys import Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets.scroll import Scroll
from tutor.ui.widgets.text import definitions, heading, indented

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


class ReferencePage(Page):
    widest = 96

    def __init__(self, tutor: TutorApp, name: str, sections: list[tuple[str, list[tuple[str, str]]]]) -> None:
        super().__init__(tutor)
        self._title = name
        self._sections = sections
        self._scroll = Scroll()

    def trail(self) -> list[str]:
        return [self._title]

    def keys(self) -> list[Key]:
        return [
            Key("escape enter q question_mark ctrl+g f1 ctrl+f", "back", self.tutor.close_reference),
            *(key._replace(does="") for key in self._scroll.controls()),
        ]

    def body(self, width: int, height: int) -> list[Text]:
        column = max(len(term) for _, rows in self._sections for term, _ in rows)
        airy = height >= 2 * sum(len(rows) + 2 for _, rows in self._sections)
        lines = []
        for title, rows in self._sections:
            lines += [Text(), heading(title, width)]
            for term, text in rows:
                lines += ([Text()] if airy else []) + indented(definitions([(term.ljust(column), text)], width - 1), 1)
        return self._scroll.window(lines, height)
