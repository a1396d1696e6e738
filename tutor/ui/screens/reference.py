"""Pages to look things up on, laid over another: the help, and a topic's formulas."""

from collections.abc import Sequence

from rich.text import Text

from tutor import texts
from tutor.ui.keys import Key
from tutor.ui.page import Stack
from tutor.ui.screens.reading import ReadingPage
from tutor.ui.text import definitions, heading, indented


class HelpPage(ReadingPage):
    def __init__(self, stack: Stack, keys: Sequence[Key]) -> None:
        super().__init__(stack)
        self._under, self._keys = stack.top, [key for key in keys if key.does]

    def trail(self) -> list[str]:
        return ["Help"]

    def status(self) -> Text:
        return self._under.status()  # an exam's clock runs on

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("ctrl+g f1 question_mark", "", self.back)]

    def lay_out(self, width: int) -> list[Text]:
        words = texts.help()
        keys = [(key.shown, words.keys.get(key.name) or key.does[0].upper() + key.does[1:]) for key in self._keys]
        sections = [texts.Guide("Keys here; ^ is Ctrl", keys), *(words.guides[name] for name in self._under.guides)]
        column = max(len(term) for section in sections for term, _ in section.rows)
        lines = []
        for section in sections:
            rows = [(term.ljust(column), text) for term, text in section.rows]
            lines += [Text(), heading(section.title, width), *indented(definitions(rows, width - 1), 1)]
        return lines


class FormulasPage(ReadingPage):
    def __init__(self, stack: Stack, topic: str) -> None:
        super().__init__(stack)
        self._topic, self._text = topic, texts.topic(topic)

    def trail(self) -> list[str]:
        return ["Formulas"]

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("l", "lesson", self._read_lesson), Key("ctrl+f", "", self.back)]

    def lay_out(self, width: int) -> list[Text]:
        column = max(len(term) for term, _ in self._text.formulas)
        lines = [Text(), heading(self._text.title, width)]
        for term, formula in self._text.formulas:
            lines += [Text(), *indented(definitions([(term.ljust(column), formula)], width - 1), 1)]
        return lines

    def _read_lesson(self) -> None:
        from tutor.ui.screens.lesson import LessonPage

        self.stack.close(then=LessonPage(self.stack, self._topic))
