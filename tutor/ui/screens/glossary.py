"""The glossary: a list of terms that narrows as you type, and the meaning of the one that is picked."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from tutor import glossary, texts
from tutor.practice.lessons.index import page_teaching
from tutor.ui.base import TutorScreen
from tutor.ui.screens import studying
from tutor.ui.text import heading, indented, wrap
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.entry import Entry
from tutor.ui.widgets.formula_card import formula_card
from tutor.ui.widgets.lines import FittedLines, Lines
from tutor.ui.widgets.menu import Item, Menu
from tutor.words import counted

_GENERAL = "General"  # the heading of the terms that have no topic
_WIDEST_TEXT = 84  # columns; longer lines are hard to read


class GlossaryScreen(TutorScreen):
    own_styles = "glossary.tcss"
    AUTO_FOCUS = "AnswerBox"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "lesson", "lesson", priority=True, tooltip="Open the page that teaches this term"),
        Binding("down", "move('cursor_down')", "choose", key_display="↑↓", tooltip="Move through the terms"),
        Binding("up", "move('cursor_up')", show=False),
        Binding("pagedown", "move('page_down')", show=False),
        Binding("pageup", "move('page_up')", show=False),
    ]

    def __init__(self, term: str = "") -> None:
        """It opens with that term picked."""
        super().__init__()
        self._menu = Menu(term, id="terms")
        self._menu.leave_the_focus_to_a_box()
        self._entry = Entry(AnswerBox())
        self._meaning = FittedLines(self._draw_meaning, "meaning")
        self._formulas = Lines(self._draw_formulas, "card")

    def trail(self) -> list[str]:
        return ["Glossary"]

    def status(self) -> Text:
        return Text(counted(len(self._menu.items), "term"), "muted")

    def topic(self) -> str | None:
        return (texts.glossary()[self._menu.selected.id].topic or None) if self._menu.selected else None

    def body(self) -> ComposeResult:
        with Container(classes="body"):
            yield self.pane(Vertical(self._entry, self._menu, id="finding"), "Find a term")
            with Vertical(id="explaining"):
                yield self.pane(self._meaning, "Meaning")
                yield self.pane(self._formulas, "This topic's formulas")

    def on_mount(self) -> None:
        self._entry.ask("Find: ", "a word or a symbol")
        self._list("")

    def on_input_changed(self, event: AnswerBox.Changed) -> None:  # type: ignore[override]
        self._menu.highlighted = None
        self._list(event.value)
        self._menu.select("")  # the closest match, and not the term that the screen was opened on

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "lesson" or self.topic() is not None

    def action_lesson(self) -> None:
        if (topic := self.topic()) and (selected := self._menu.selected):
            link = page_teaching([selected.id, *texts.glossary()[selected.id].also], topic)
            if link:
                studying.open_lesson(self.tutor, link.topic, link.page)
            else:
                studying.open_notes(self.tutor, topic)

    async def action_move(self, action: str) -> None:
        await self._menu.run_action(action)

    def _list(self, typed: str) -> None:
        """The whole list stands under its topics. Matches stand in the order of how well they fit."""
        items = []
        for name in glossary.search(typed):
            term = texts.glossary()[name]
            symbol = Text(term.symbol, "accent")
            section = None if typed.strip() else _topic_title(term)
            items.append(Item(name, name, "", self.redraw, symbol, "", section))
        self._menu.fill(items)
        self.redraw()

    def _draw_meaning(self, width: int, height: int) -> list[Text]:
        width = min(width, _WIDEST_TEXT)
        if not self._menu.selected:
            return wrap("No term matches that. Try fewer letters, or a symbol's name, such as eta.", width, "muted")
        name = self._menu.selected.id
        parts = _parts_of(name, width)
        lines = [line for part in parts for line in (*part, Text())][:-1]
        if len(lines) > height:
            return [line for part in parts[:3] for line in part]  # what it means matters most
        lead = [Text(), heading("Words in this definition", width)]
        for other in glossary.used_by(name):
            more = [*lead, Text(other, "strong"), *indented(wrap(texts.glossary()[other].means, width - 2, "muted"), 2)]
            if len(lines) + len(more) <= height:
                lines, lead = lines + more, [Text()]
        return lines

    def _draw_formulas(self, width: int) -> list[Text]:
        topic = self.topic()
        return formula_card(topic, width) if topic else wrap("This term belongs to no one topic.", width, "muted")


def _parts_of(name: str, width: int) -> list[list[Text]]:
    """Returns a term's title, definition, example and other words, each as a block of lines."""
    term = texts.glossary()[name]
    title = Text.assemble((name, "lit"), (f"   {term.symbol}" if term.symbol else "", "strong"))
    example = [Text.assemble(("│ ", "good"), line) for line in wrap(term.example, width - 2)]
    notes = wrap(", ".join(term.also), width, "muted", Text("Keywords: ", "muted")) if term.also else []
    notes += wrap(_topic_title(term), width, "accent", Text("Lesson:   ", "muted")) if term.topic else []
    return [part for part in ([title], wrap(term.means, width), example, notes) if part]


def _topic_title(term: texts.Term) -> str:
    return texts.topic(term.topic).title if term.topic else _GENERAL
