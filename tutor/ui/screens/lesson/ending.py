"""The end of a lesson: what it taught, and where to go next."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from tutor import texts
from tutor.practice.lessons.pages import lesson
from tutor.ui.base import Navigator, TutorScreen
from tutor.ui.screens.lesson.screen import LessonScreen
from tutor.ui.text import wrap
from tutor.ui.widgets.formula_card import formula_card
from tutor.ui.widgets.lines import Lines
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.standing import lesson_status

_EXTRAS = "Extra pages, if you want them"


class LessonEndScreen(TutorScreen):
    own_styles = "lesson.tcss"
    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "open", "open", priority=True)]

    def __init__(self, topic: str, what_next: Callable[[Navigator, str], list[Item]]) -> None:
        super().__init__()
        self._topic = topic
        self._what_next = what_next
        self._menu = Menu(details_matter=True)

    def body(self) -> ComposeResult:
        with Container(classes="body columns"):
            with Vertical(classes="main"):
                yield self.pane(Lines(self._draw_learnt, "learnt"), "This lesson in brief", "titled")
                yield self.pane(self._menu, "What next", "titled", "fill")
            card = Lines(lambda width: formula_card(self._topic, width, airy=True), "card")
            yield self.pane(card, "Formulas", "side", "wide-only", "fill")

    def trail(self) -> list[str]:
        return [texts.topic(self._topic).title, "Lesson"]

    def topic(self) -> str:
        return self._topic

    def status(self) -> Text:
        return lesson_status(self.session.store.progress().lessons.get(self._topic))

    def load(self) -> None:
        self._menu.fill([*self._what_next(self.tutor, self._topic), *self._extra_pages()])

    def action_open(self) -> None:
        self._menu.action_select()

    def _extra_pages(self) -> list[Item]:
        extras = (page for page in lesson(self._topic).pages if page.extra)
        return [
            Item(page.id, page.title, "", partial(self._visit, page.id), key="", section=_EXTRAS) for page in extras
        ]

    def _visit(self, page: str) -> None:
        self.app.push_screen(LessonScreen(self._topic, page))

    def _draw_learnt(self, width: int) -> list[Text]:
        gap = [] if self.is_narrow or self.has_class("-short") else [Text()]
        blocks = (wrap(fact, width, lead=Text("✓ ", "good")) for fact in lesson(self._topic).learnt)
        return [*gap, *(line for block in blocks for line in block + gap)]
