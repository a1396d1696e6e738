"""The welcome: three short questions. Each answer is saved as it is given, and Enter alone accepts the usual one."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from tutor import texts
from tutor.errors import InputError
from tutor.practice.coach.course import is_newcomer
from tutor.store.events import PlacementForgotten, Welcomed
from tutor.topics import TOPICS
from tutor.ui.base import TutorScreen
from tutor.ui.screens.coach.review import review_screen
from tutor.ui.screens.coach.select_first import SelectFirstMenu
from tutor.ui.screens.welcome import questions
from tutor.ui.screens.welcome.glimpses import GLIMPSES
from tutor.ui.screens.welcome.questions import Answer, Option
from tutor.ui.text import alert, centred_in_height, fitted, wrap
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.entry import Entry
from tutor.ui.widgets.lines import FittedLines, Lines
from tutor.ui.widgets.menu import Item

_QUESTIONS = 3
_GREETING = "Welcome! Three answers set up your course. You can change them later."
_LONGEST_LINE = 70  # columns


class WelcomeScreen(TutorScreen):
    """A learner who has begun already can open it too, to change their answers."""

    own_styles = "welcome.tcss"
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "answer", "next", priority=True),
        Binding("down", "move('cursor_down')", "choose", key_display="↑↓", priority=True),
        Binding("up", "move('cursor_up')", show=False, priority=True),
        Binding("ctrl+n", "skip", "skip", tooltip="Skip these questions. You can answer them later"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._is_first_time = is_newcomer(self.session.store.progress())
        self._at, self._objection = 0, ""
        self._menu = SelectFirstMenu(id="options")
        self._entry = Entry(AnswerBox())
        self._menu.leave_the_focus_to_a_box()
        self._effect = Lines(self._draw_effect, "effect")

    def body(self) -> ComposeResult:
        asking = Vertical(Lines(self._draw_question, "asked"), self._menu, self._entry, self._effect, id="asking")
        glimpse = FittedLines(lambda width, height: GLIMPSES[self._at].draw(width, height), "glimpse")
        with Horizontal(classes="body"):
            with Vertical(id="talk"):
                yield self.pane(asking, self.trail()[0], "active")
                yield self.pane(FittedLines(_draw_course, "course"), "What you will learn", "wide-only")
            yield self.pane(glimpse, "A glimpse")

    def trail(self) -> list[str]:
        return ["Welcome" if self._is_first_time else "Your goal"]

    def status(self) -> Text:
        dots = [("●", "good")] * self._at + [("◆", "accent")] + [("○", "faint")] * (_QUESTIONS - self._at - 1)
        return Text.assemble(*dots, f"  {self._at + 1} of {_QUESTIONS}")

    def on_mount(self) -> None:
        self._ask(0)

    def on_option_list_option_highlighted(self) -> None:
        self._entry.ask(f"  {self._question.box}: ", self._selected.advice)
        self._effect.redraw()

    def on_input_changed(self) -> None:
        if self._objection:
            self._objection = ""
            self._effect.redraw()

    def action_answer(self) -> None:
        self._menu.action_select()

    async def action_move(self, action: str) -> None:
        await self._menu.run_action(action)

    def action_skip(self) -> None:
        self._go_on("")

    def action_back(self) -> None:
        if self._at:
            self._ask(self._at - 1)
        else:
            super().action_back()

    @property
    def _selected(self) -> Option:
        return list(self._question.options)[self._menu.highlighted or 0]

    def _ask(self, at: int) -> None:
        last = partial(questions.about_the_subject, go_on=self._go_on, place=self._place, forget=self._forget)
        question = (questions.about_the_goal, questions.about_the_time, last)[at](self.session)
        self._at = at
        self._question = question
        self._objection = ""
        answers = {option.title: partial(self._take, answer) for option, answer in question.options.items()}
        self._menu.fill([Item(title, title, "", take, key="") for title, take in answers.items()])
        self._menu.highlighted = question.usual
        box = self._entry.box
        box.clear()
        self._entry.display = bool(question.box)
        box.disabled = not question.box
        self.set_focus(box if question.box else None, scroll_visible=False)
        self.on_option_list_option_highlighted()
        self.redraw()

    def _take(self, answer: Answer) -> None:
        try:
            answer(self._entry.box.value.strip())
        except InputError as error:
            self._objection = str(error)
            self._effect.redraw()
        else:
            if self._at + 1 < _QUESTIONS:
                self._ask(self._at + 1)

    def _go_on(self, _: str) -> None:
        self.session.store.record(Welcomed())
        self.tutor.close_screen(self, then=review_screen(self.session) if self._is_first_time else None)

    def _place(self, _: str) -> None:
        from tutor.ui.screens.welcome.placement import PlacementScreen  # it loads the exam, which is slow

        self.session.store.record(Welcomed())
        self.tutor.close_screen(self, then=PlacementScreen())

    def _forget(self, _: str) -> None:
        self.session.store.record(PlacementForgotten())
        self.tutor.close_screen(self)

    def _draw_question(self, width: int) -> list[Text]:
        greeting = [*wrap(_GREETING, width), Text()] if self._is_first_time and not self._at else []
        return greeting + wrap(self._question.words, width, "lit")

    def _draw_effect(self, width: int) -> list[Text]:
        width = min(width, _LONGEST_LINE)
        return alert(self._objection, width) or wrap(self._selected.effect, width, "muted")


def _draw_course(width: int, height: int) -> list[Text]:
    """Draws the topics as stops on one line."""
    lines: list[Text] = []
    for topic in map(texts.topic, TOPICS):
        if lines and height >= 2 * len(TOPICS) - 1:
            lines.append(Text("  │", "faint"))
        stop = Text.assemble(("  ○  ", "accent"), (f"{topic.title:20}", "strong"), (topic.summary, "muted"))
        lines.append(fitted(stop, width))
    return centred_in_height(lines, height)
