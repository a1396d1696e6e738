"""The menu that `/` opens: what can be done now, and every screen and skill, with no need of a Ctrl key.

Textual's command palette searches in the background, so an Enter that was typed ahead could choose the wrong row.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from tutor import glossary, texts
from tutor.practice.codes.spelling import looks_like_a_code
from tutor.topics import TOPICS, skill_ids
from tutor.ui.base import Command, Navigator, TutorScreen
from tutor.ui.dialogs import Dialog
from tutor.ui.screens import places, practising, studying
from tutor.ui.screens.keys import keys_of
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.entry import Entry
from tutor.ui.widgets.menu import Item, Menu


class CommandMenu(Dialog[None]):
    AUTO_FOCUS = "AnswerBox"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("down", "move('cursor_down')"),
        Binding("up", "move('cursor_up')"),
        Binding("pagedown", "move('page_down')"),
        Binding("pageup", "move('page_up')"),
    ]

    def __init__(self, under: TutorScreen, settings: Iterable[Command]) -> None:
        super().__init__()
        self._tutor = under.tutor
        self._menu = Menu()
        self._menu.leave_the_focus_to_a_box()
        self._menu.add_class("fill")
        self._may_look_up = not any(screen.is_closed_book for screen in self._tutor.tutor_screens())
        here = list(self._here(under))
        has_a_key = {(each.title, each.about) for each in here}
        sections = {
            "Here": here,
            "Go to": [each for each in self._screens() if (each.title, each.about) not in has_a_key],
            "Settings": settings,
            "Drill a skill": self._skills(),
        }
        self._items = [
            Item(each.title, each.title, each.about, each.run, Text(each.key, "accent"), "", section)
            for section, commands in sections.items()
            for each in commands
        ]

    def compose(self) -> ComposeResult:
        entry = Entry(AnswerBox())
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Menu"
            dialog.border_subtitle = "enter chooses · esc closes"
            yield from (entry, self._menu)

    def on_mount(self) -> None:
        self.query_one(Entry).ask("/ ", "type a few letters")
        self._menu.fill(self._items)

    def on_input_changed(self, event: AnswerBox.Changed) -> None:
        self._menu.highlighted = None
        self._menu.fill(_matching(self._items, event.value) + self._terms(event.value) + self._code(event.value))
        self.query_one(Entry).remark("" if self._menu.items else "nothing matches")

    def on_input_submitted(self) -> None:
        self._menu.action_select()

    def on_option_list_option_selected(self) -> None:
        if item := self._menu.selected:
            self.dismiss()
            self._tutor.call_later(self._tutor.attempt, item.choose)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:  # outside the dialog
            self.dismiss()

    async def action_move(self, action: str) -> None:
        await self._menu.run_action(action)

    def _terms(self, typed: str) -> list[Item]:
        """Returns the glossary's matching terms.

        They follow the commands, so that a term never takes the place of a command that was typed ahead.
        """
        items = []
        for name in glossary.named(typed) if self._may_look_up else ():
            look_up = partial(_open_glossary, self._tutor, name)
            term = texts.glossary()[name]
            items.append(Item(f"term {name}", name, term.means, look_up, Text(term.symbol, "accent"), "", "Glossary"))
        return items

    def _code(self, typed: str) -> list[Item]:
        if not looks_like_a_code(typed):
            return []
        open_it = partial(_open_code, self._tutor, typed)
        return [Item("code", "Open this code", "The problem that it is printed beside", open_it, key="")]

    def _here(self, under: TutorScreen) -> Iterator[Command]:
        yield from keys_of(under)
        yield from under.commands()
        if not self._may_look_up:
            return
        yield Command("Glossary", "Look up a term or a symbol", partial(_open_glossary, self._tutor))
        if not under.session.store.host_folder:  # a hosted learner can't write files
            yield Command("Print", "A worksheet, a mock paper or the formulas, as a PDF", partial(_print, self._tutor))

    def _screens(self) -> Iterator[Command]:
        app = self._tutor
        yield Command("Home", "What to do today, and how it is going", partial(app.go_to, lambda: None))
        for place in places.PLACES:
            yield Command(place.title, place.about, partial(app.go_to, partial(place.open, app)))
        for topic in TOPICS:
            text = texts.topic(topic)
            yield Command(text.title, text.summary, partial(app.go_to, partial(places.open_topic, app, topic)))
            yield Command(f"{text.title}: lesson", "", partial(app.go_to, partial(studying.open_lesson, app, topic)))
            yield Command(f"{text.title}: notes", "", partial(app.go_to, partial(studying.open_notes, app, topic)))

    def _skills(self) -> Iterator[Command]:
        for topic in TOPICS:
            for skill in skill_ids(topic):
                drill = partial(self._tutor.go_to, partial(practising.practise, self._tutor, skill))
                yield Command(texts.skill(skill).title, f"{texts.topic(topic).title} · {skill}", drill)


def _open_glossary(app: Navigator, term: str = "") -> None:
    """Opens the glossary over whatever is open. A glossary that is on top already makes way for it."""
    from tutor.ui.screens.glossary import GlossaryScreen

    if isinstance(app.top, GlossaryScreen):
        app.close_screen(app.top, then=GlossaryScreen(term))
    else:
        app.push_screen(GlossaryScreen(term))


def _print(app: Navigator) -> None:
    from tutor.ui.screens.on_paper.printing import PrintScreen

    if not isinstance(app.top, PrintScreen):
        app.push_screen(PrintScreen(app.top))


def _open_code(app: Navigator, code: str) -> None:
    from tutor.ui.screens.on_paper.codes import CodeDialog

    app.push_screen(CodeDialog(app, code))


def _matching(items: list[Item], typed: str) -> list[Item]:
    """Returns the items that hold every word.

    A title that is just what was typed comes first, and then one that starts with it.
    """
    words, whole = typed.lower().split(), typed.lower().strip()
    if not words:
        return items

    def rank(item: Item) -> tuple[bool, ...]:
        title = item.title.lower()
        return title != whole, not title.startswith(whole), not all(word in title for word in words)

    found = (item for item in items if all(word in f"{item.title} {item.detail}".lower() for word in words))
    return [item._replace(section=None) for item in sorted(found, key=rank)]
