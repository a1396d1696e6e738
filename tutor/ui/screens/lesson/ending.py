"""The end of a lesson: what it taught, and where to go next."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from tutor import texts
from tutor.practice.lessons.pages import lesson
from tutor.topics import TOPICS, skill_ids
from tutor.ui.base import TutorScreen
from tutor.ui.screens import studying
from tutor.ui.text import wrap
from tutor.ui.widgets.formula_card import formula_card
from tutor.ui.widgets.lines import Lines
from tutor.ui.widgets.menu import Item, Menu


class LessonEndScreen(TutorScreen):
    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "open", "open", priority=True)]

    def __init__(self, topic: str) -> None:
        super().__init__()
        self._topic, self._menu = topic, Menu(details_matter=True)

    def body(self) -> ComposeResult:
        with Container(classes="body columns"):
            with Vertical(classes="main"):
                yield self.pane(Lines(self._draw_learnt, "learnt"), "What this lesson taught", "titled")
                yield self.pane(self._menu, "What next", "titled", "fill")
            card = Lines(lambda width: formula_card(self._topic, width, airy=True), "card")
            yield self.pane(card, "Formulas", "side", "wide-only", "fill")

    def trail(self) -> list[str]:
        return [texts.topic(self._topic).title, "Lesson"]

    def topic(self) -> str:
        return self._topic

    def status(self) -> Text:
        return Text("✓ finished", "good")

    def load(self) -> None:
        topic, items = self._topic, []
        if not any(screen.holds_the_drill for screen in self.tutor.tutor_screens()):
            first = skill_ids(topic)[0]
            practise = partial(self._go, partial(studying.practise, self.tutor, first))
            items.append(Item("practise", "Practise", f"Begin with “{texts.skill(first).title}”", practise))
        notes = partial(studying.open_notes, self.tutor, topic)
        items.append(Item("notes", "Revision notes", "This topic in brief, with its exam traps", notes))
        for later in TOPICS[TOPICS.index(topic) + 1 :][:1]:
            onward = partial(self._go, partial(studying.open_lesson, self.tutor, later))
            items.append(Item("next", "Next lesson", texts.topic(later).title, onward))
        self._menu.fill(items)

    def action_open(self) -> None:
        self._menu.action_select()

    def _go(self, open_it: partial[None]) -> None:
        self.tutor.close_screen(self)
        open_it()

    def _draw_learnt(self, width: int) -> list[Text]:
        gap = [] if self.is_narrow else [Text()]
        blocks = (wrap(fact, width, lead=Text("✓ ", "good")) for fact in lesson(self._topic).learnt)
        return [*gap, *(line for block in blocks for line in block + gap)]
