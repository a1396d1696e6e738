"""A topic's lesson, ending with an example that the engine works."""

from rich.text import Text

from tutor import texts
from tutor.practice.drill import Drill
from tutor.practice.problem import draw
from tutor.store.drills import Work
from tutor.ui.keys import Action, Key
from tutor.ui.page import Stack
from tutor.ui.screens.reading import ReadingPage
from tutor.ui.text import heading, indented, worded, wrap
from tutor.ui.widgets import working
from tutor.ui.widgets.board import Board

_FIGURE_ROWS = 13


class LessonPage(ReadingPage):
    widest = 84

    def __init__(self, stack: Stack, topic: str, try_it: Action | None = None) -> None:
        super().__init__(stack)
        self._topic, self._try_it = topic, try_it

    def trail(self) -> list[str]:
        return [texts.topic(self._topic).title, "Lesson"]

    def topic(self) -> str:
        return self._topic

    def keys(self) -> list[Key]:
        return [*super().keys(), *([Key("enter", "try it", self._try_it)] if self._try_it else [])]

    def lay_out(self, width: int) -> list[Text]:
        lesson, lines = texts.lesson(self._topic), []
        for section in lesson.sections:
            lines += [Text(), heading(section.title, width, "lit")]
            for block in section.text.strip("\n").split("\n\n"):
                lines += [Text(), *indented(_block(block, width - 2), 1)]
        example = Drill(draw(lesson.example, lesson.seed), Work("example"))
        return [*lines, Text(), heading("A worked example", width, "lit"), Text(), *_worked(example, width)]


def _block(block: str, width: int) -> list[Text]:
    """A display, which is indented; bullets; or a paragraph."""
    if block.startswith("    "):
        return [Text(line, "accent") for line in block.splitlines()]
    if block.startswith("- "):
        bullets = (" ".join(bullet.split()) for bullet in block[2:].split("\n- "))
        return [line for bullet in bullets for line in wrap(bullet, width, lead=Text("• ", "accent"))]
    return wrap(" ".join(block.split()), width)


def _worked(example: Drill, width: int) -> list[Text]:
    """The question, then its working between the figure as it starts and as it ends."""

    def figure() -> list[Text]:
        return Board().draw(example, width, _FIGURE_ROWS)[:-1]  # without its rule

    lines = [*indented(worded(example.sheet.setting, example.sheet.task, width - 2), 1), *figure()]
    while example.step:
        example.go_on()
    return [*lines, *indented(working.in_full(example, width - 2), 1), Text(), *figure()]
