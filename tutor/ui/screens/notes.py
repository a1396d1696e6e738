"""A topic's revision notes, ending with an example that the engine works."""

import re
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from tutor import texts
from tutor.topics import skill_ids
from tutor.ui.screens.drill import DrillScreen
from tutor.ui.screens.reading import ReadingScreen
from tutor.ui.text import heading, indented, wrap
from tutor.ui.widgets.example import worked_example


class NotesScreen(ReadingScreen):
    titles = ("Revision notes", "A worked example")
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "try_it", "try it")]

    def __init__(self, topic: str) -> None:
        super().__init__()
        self._topic = topic

    def trail(self) -> list[str]:
        return [texts.topic(self._topic).title, "Revision notes"]

    def topic(self) -> str:
        return self._topic

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A drill that the notes were opened from must not be replaced."""
        return action != "try_it" or not self.tutor.has_a_drill_open

    def action_try_it(self) -> None:
        self.session.practise(skill_ids(self._topic)[0])
        self.tutor.close_screen(self, then=DrillScreen())

    def lay_out(self, width: int) -> list[Text]:
        notes = texts.notes(self._topic)
        lines = []
        for section in notes.sections:
            lines += [Text(), heading(section.title, width, "lit")]
            for block in section.text.strip("\n").split("\n\n"):
                lines += [Text(), *indented(_block(block, width - 2), 1)]
        if self.is_wide:
            return lines
        return [*lines, Text(), heading(self.titles[1], width, "lit"), Text(), *self.beside(width)]

    def beside(self, width: int) -> list[Text]:
        notes = texts.notes(self._topic)
        return worked_example(notes.example, notes.seed, width)


def _block(block: str, width: int) -> list[Text]:
    """Draws an indented display, a list of bullets, or a paragraph."""
    if block.startswith("    "):
        return _display(block.splitlines(), width)
    if block.startswith("- "):
        bullets = (" ".join(bullet.split()) for bullet in block[2:].split("\n- "))
        return [line for bullet in bullets for line in wrap(bullet, width, lead=Text("• ", "accent"))]
    return wrap(" ".join(block.split()), width)


def _display(lines: list[str], width: int) -> list[Text]:
    """Its columns are kept where it fits. On a phone, a line's later columns go under its first."""
    if max(map(len, lines)) <= width:
        return [Text(line, "accent") for line in lines]
    margin = min(len(line) - len(line.lstrip()) for line in lines if line)
    shown = []
    for line in lines:
        if len(line) - margin <= width:
            shown.append(Text(line[margin:], "accent"))
            continue
        first, *later = re.split(" {2,}", line[margin:])
        shown += wrap(first, width, "accent")
        shown += [row for column in later for row in wrap(column, width, "accent", Text("  "))]
    return shown
