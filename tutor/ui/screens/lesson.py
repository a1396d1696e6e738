"""A topic's lesson, ending with an example that the engine works."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from tutor import texts
from tutor.practice.drill import Drill
from tutor.practice.problem import draw
from tutor.store.records import Work
from tutor.topics import skill_ids
from tutor.ui.keys import Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets import working
from tutor.ui.widgets.board import Board
from tutor.ui.widgets.scroll import Scroll
from tutor.ui.widgets.text import heading, indented, wrap

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_FIGURE_ROWS = 13


class LessonPage(Page):
    widest = 84

    def __init__(self, tutor: TutorApp, topic: str) -> None:
        super().__init__(tutor)
        self._topic = topic
        self._lesson = texts.lesson(topic)
        self._scroll = Scroll()
        self._laid_out: dict[int, list[Text]] = {}

    def trail(self) -> list[str]:
        return [texts.topic(self._topic).title, "Lesson"]

    def keys(self) -> list[Key]:
        return [
            *self._scroll.controls(),
            Key("space", "next page", partial(self._scroll.page, 1)),
            Key("enter", "try it", partial(self.tutor.practise, skill_ids(self._topic)[0])),
            self.formulas_key(self._topic),
            self.help_key(),
            Key("escape q", "back", partial(self.tutor.open_topic, self._topic)),
        ]

    def body(self, width: int, height: int) -> list[Text]:
        if width not in self._laid_out:
            self._laid_out = {width: self._lay_out(width)}
        return self._scroll.window(self._laid_out[width], height)

    def _lay_out(self, width: int) -> list[Text]:
        lines = []
        for section in self._lesson.sections:
            lines += [Text(), heading(section.title, width, "lit")]
            for block in section.text.strip("\n").split("\n\n"):
                lines += [Text(), *indented(_block(block, width - 2), 1)]
        example = Drill(draw(self._lesson.example, self._lesson.seed), Work("example"))
        board = Board()
        lines += [Text(), heading("A worked example", width, "lit"), Text()]
        lines += [*indented(working.question(example, width - 2), 1), *board.draw(example, width, _FIGURE_ROWS)[:-1]]
        while example.step:
            example.go_on()
        lines += [*indented(working.in_full(example, width - 2), 1), Text()]
        return lines + board.draw(example, width, _FIGURE_ROWS)[:-1]


def _block(block: str, width: int) -> list[Text]:
    """A display, which is indented; bullets; or a paragraph."""
    if block.startswith("    "):
        return [Text(line, "accent") for line in block.splitlines()]
    if block.startswith("- "):
        bullets = (" ".join(bullet.split()) for bullet in block[2:].split("\n- "))
        return [line for bullet in bullets for line in wrap(bullet, width, lead=Text("• ", "accent"))]
    return wrap(" ".join(block.split()), width)
