"""The learner's own mistakes, commonest first, each with its latest instance and its cure."""

from functools import cache, partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical

from tutor import texts
from tutor.engine.slips import SLIPS
from tutor.practice.coach.choosing import skills_against
from tutor.practice.coach.cures import cure_for
from tutor.practice.coach.find_error import FindError
from tutor.practice.coach.notebook import entries, facts_about, topic_made_in, where_made
from tutor.practice.coach.puzzle import Puzzle
from tutor.practice.coach.review import problem_against
from tutor.store.rating import is_live
from tutor.store.records import MistakeRecord
from tutor.ui.base import TutorScreen
from tutor.ui.dialogs import buttons
from tutor.ui.screens import studying
from tutor.ui.screens.coach.find_error import FindErrorScreen
from tutor.ui.screens.coach.select_first import SelectFirstMenu
from tutor.ui.screens.drill import DrillScreen
from tutor.ui.screens.reading import Reader
from tutor.ui.text import alert, blank_if, definitions, wrap
from tutor.ui.widgets.formula_card import formula_card
from tutor.ui.widgets.lines import Lines
from tutor.ui.widgets.menu import Item
from tutor.words import short_date

_EMPTY = (
    "A mistake is kept here, with its cure, when the tutor is sure of its cause or you confirm it.",
    "A wrong answer in a paper seldom shows its cause. To find it, open the paper's result under Exam, "
    "select the question, and press Ctrl+R to drill it step by step.",
)


class NotebookScreen(TutorScreen):
    own_styles = "progress.tcss"
    guides = ("notebook",)
    AUTO_FOCUS = "#mistakes"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "practise", "practise", priority=True, tooltip="Problems in which this mistake would matter"),
        Binding("f", "find_the_error", "find the error", tooltip="Look for this mistake in someone's working"),
        Binding("l", "read_the_cure", "lesson", tooltip="Open the page of a lesson that helps with this mistake"),
        Binding("tab", "app.focus_next", "other pane", show=False, tooltip="Moves between the list and its details"),
    ]

    def body(self) -> ComposeResult:
        self._menu = SelectFirstMenu(id="mistakes")
        self._details = Reader(self._draw_details, "details")
        self._formulas = Lines(self._draw_formulas, "formulas")
        self._buttons = Lines(self._draw_buttons, "find")
        if not self.session.store.progress().mistakes:
            with Container(classes="body", id="empty"):
                yield Lines(_draw_empty, classes="dialog")
            return
        with Vertical(classes="body"):
            yield self.pane(self._menu, "Your mistakes")
            with Horizontal(id="explained"):
                yield self.pane(self._details, "This mistake", "titled")
                yield self.pane(self._formulas, "Formulas", "wide-only")
            yield self._buttons

    def trail(self) -> list[str]:
        return ["Notebook"]

    def status(self) -> Text:
        mistakes = self._progress.mistakes.values()
        to_fix = sum(is_live(made, self.session.today) for made in mistakes)
        return Text(f"{to_fix} to fix · {len(mistakes) - to_fix} fixed" if mistakes else "", "muted")

    def load(self) -> None:
        self._progress = self.session.store.progress()
        self._refusals: dict[str, str] = {}  # by mistake
        self._cure_for = cache(partial(cure_for, self.session.store))  # it may have to read the journal
        self._fill()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        selected = self._menu.selected
        if action == "find_the_error":  # a solution is only ever given one of its steps' own mistakes
            return selected is not None and selected.id not in SLIPS
        return selected is not None

    def layout_changed(self) -> None:
        self._fill()

    def on_option_list_option_highlighted(self) -> None:
        self._show_the_details()
        self._buttons.redraw()
        self.refresh_bindings()
        if self.is_wide:
            self._formulas.redraw()

    def action_practise(self) -> None:
        self._menu.action_select()

    def action_find_the_error(self) -> None:
        assert self._menu.selected
        id = self._menu.selected.id
        if puzzle := Puzzle.left_with(self.session, id) or self._new_puzzle(id):
            self.app.push_screen(FindErrorScreen(puzzle))
        else:
            instead = "Enter to practise it" if skills_against(self._progress, id) else "l to read its lesson"
            self._refuse(id, f"The tutor has no solution with this mistake for you to check. Press {instead}.")

    def action_read_the_cure(self) -> None:
        assert self._menu.selected
        if link := self._cure_for(self._menu.selected.id):
            studying.open_lesson(self.tutor, link.topic, link.page)
        else:
            self._refuse(self._menu.selected.id, "No page of a lesson is about this mistake.")

    def _practise(self, id: str) -> None:
        if skills := skills_against(self._progress, id):
            self.session.begin(problem_against(self.session, skills[0], id), skills[0])
            self.app.push_screen(_AimedDrill(skills[0], id))
        else:
            self._refuse(id, "No skill sets problems for this mistake.")

    def _new_puzzle(self, id: str) -> Puzzle | None:
        session = self.session
        for skill in skills_against(self._progress, id):
            if task := FindError.planted(problem_against(session, skill, id), session.rng, {id}):
                return Puzzle(session, task)
        return None

    def _refuse(self, id: str, why: str) -> None:
        self._refusals[id] = why
        self._show_the_details()

    def _show_the_details(self) -> None:
        self._details.redraw()
        self._details.scroll_home(animate=False, immediate=True)

    def _fill(self) -> None:
        if self._menu.is_attached:
            self._menu.fill([self._item(id, made) for id, made in entries(self._progress, self.session.today)])

    def _item(self, id: str, made: MistakeRecord) -> Item:
        state = ("to fix", "warn") if is_live(made, self.session.today) else ("fixed ", "good")
        noun = "time" if made.count == 1 else "times"
        times = "" if self.is_narrow else f"{made.count:4} {noun:7}"
        status = Text.assemble((times, "muted"), state)
        detail = f"   Last made on {short_date(made.last_day)} in {where_made(made)}" if self.is_wide else ""
        return Item(id, texts.mistake_name(id), detail, partial(self._practise, id), status, key="")

    def _draw_details(self, width: int) -> list[Text]:
        if not (selected := self._menu.selected):
            return []
        facts = facts_about(selected.id, self._progress.mistakes[selected.id], self.session.today)
        if link := self._cure_for(selected.id):
            facts["Lesson"] = f"Press l for the page “{link.title}”."
        rows, is_tall = [(name, fact) for name, fact in facts.items() if fact], self.has_class("-tall")
        opening = [*alert(self._refusals.get(selected.id, ""), width), *wrap(selected.title, width, "lit")]
        return [*opening, *blank_if(is_tall), *definitions(rows, width, airy=is_tall)]

    def _draw_buttons(self, width: int) -> list[Text]:
        find = [("f", "f", "find the error")] if self.check_action("find_the_error", ()) else []
        return [buttons(*find, ("l", "l", "its lesson"))]

    def _draw_formulas(self, width: int) -> list[Text]:
        selected = self._menu.selected
        if selected and (topic := topic_made_in(self._progress, selected.id)):
            return formula_card(topic, width, airy=self.has_class("-tall"))
        return wrap("The topic of the problem where you last made this mistake is not known.", width, "muted")


class _AimedDrill(DrillScreen):
    """A drill of problems in which one mistake would change the answer."""

    def __init__(self, skill: str, mistake: str) -> None:
        """The session must have begun the first problem."""
        super().__init__()
        self._skill, self._mistake = skill, mistake

    def action_onward(self) -> None:
        self.session.skip()
        self.session.begin(problem_against(self.session, self._skill, self._mistake), self._skill)
        self.show_another_problem()


def _draw_empty(width: int) -> list[Text]:
    paragraphs = (line for text in _EMPTY for line in (Text(), *wrap(text, width)))
    return [Text("Your notebook is empty.", "lit"), *paragraphs]
