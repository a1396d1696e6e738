"""Screens to look things up on, laid over another: the help, and a topic's formulas."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from tutor import plain, texts
from tutor.ui.base import TutorScreen
from tutor.ui.screens import studying
from tutor.ui.screens.keys import keys_of
from tutor.ui.screens.reading import ReadingScreen
from tutor.ui.text import definitions, heading, indented
from tutor.ui.widgets.formula_card import formula_card


class HelpScreen(ReadingScreen):
    titles = ("Keys", "Guide")
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+g,f1,question_mark", "back", show=False)]

    def __init__(self, under: TutorScreen) -> None:
        super().__init__()
        self._under = under
        keys = [(key.key, key.about or key.title) for key in keys_of(under)]
        self._keys = texts.Guide("Keys here; ^ is Ctrl", [*keys, ("/", texts.help().keys["slash"])])
        names = [*under.guides, "mouse"]
        if plain.wanted():
            names.insert(0, "ascii")
        self._guides = [texts.help().guides[name] for name in names]

    def trail(self) -> list[str]:
        return ["Help"]

    def status(self) -> Text:
        return self._under.status()  # an exam's clock runs on

    def lay_out(self, width: int) -> list[Text]:
        return _sections([self._keys] if self.is_wide else [self._keys, *self._guides], width)

    def beside(self, width: int) -> list[Text]:
        return _sections(self._guides, width)


def _sections(sections: list[texts.Guide], width: int) -> list[Text]:
    column = max(len(term) for section in sections for term, _ in section.rows)
    lines = []
    for section in sections:
        rows = [(term.ljust(column), text) for term, text in section.rows]
        lines += [Text(), heading(section.title, width), *indented(definitions(rows, width - 1), 1)]
    return lines


class FormulasScreen(ReadingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l", "lesson", "lesson"),
        Binding("n", "notes", "notes"),
        Binding("ctrl+f", "back", show=False),
    ]

    def __init__(self, topic: str) -> None:
        super().__init__()
        self._topic = topic

    def trail(self) -> list[str]:
        return ["Formulas"]

    def lay_out(self, width: int) -> list[Text]:
        card = formula_card(self._topic, width - 1, airy=True)
        return [Text(), heading(texts.topic(self._topic).title, width), *indented(card, 1)]

    def action_lesson(self) -> None:
        self.tutor.close_screen(self, then=studying.lesson_screen(self._topic))

    def action_notes(self) -> None:
        from tutor.ui.screens.notes import NotesScreen

        self.tutor.close_screen(self, then=NotesScreen(self._topic))
