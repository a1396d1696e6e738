"""One of the learner's own problems, and what can be done with it."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from tutor.errors import printable
from tutor.practice.levels import LEVELS, level_after
from tutor.practice.own.form import Form
from tutor.practice.own.pages import draft_of_an_edit, has_a_draft
from tutor.practice.own.shelved import ShelvedProblem
from tutor.practice.problem import Problem
from tutor.problems.files import to_keys
from tutor.problems.givens import Givens
from tutor.store.drills import Level
from tutor.ui.base import Command, TutorScreen
from tutor.ui.screens.chosen_drills import OneDrillScreen
from tutor.ui.screens.own import preview
from tutor.ui.screens.own.check import CheckScreen
from tutor.ui.screens.own.form import FormScreen
from tutor.ui.screens.own.solution import SolutionScreen
from tutor.ui.screens.own.steps import StepChooser
from tutor.ui.text import fitted
from tutor.ui.widgets.lines import FittedLines, Lines
from tutor.ui.widgets.menu import Item, Menu

_LONGEST_FILE_NAME = 24  # columns


class ProblemScreen(TutorScreen):
    guides = ("levels", "figures")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "choose", priority=True),
        Binding("ctrl+l", "next_level", "level"),
    ]

    def __init__(self, shelved: ShelvedProblem) -> None:
        super().__init__()
        self._shelved = shelved
        self._asked = shelved.problem
        self._menu = Menu()
        self._wanted = ""  # the step chosen to ask for
        self._built_from = (shelved.problem.givens, self._wanted)
        self._level: Level = "steps"

    def body(self) -> ComposeResult:
        with Horizontal(classes="body"):
            with Vertical(classes="main"):
                yield self.pane(Lines(self._draw_question, "question"), "Question")
                yield self.pane(FittedLines(self._draw_diagram, "figure"), "Diagram")
                yield self.pane(self._menu, "What to do", "titled")
            yield self.pane(Lines(self._draw_steps), "The steps", "side", "fill", "wide-only")

    def trail(self) -> list[str]:
        return [self._shelved.problem.title]

    def status(self) -> Text:
        name = printable(self._shelved.path.name) if self._shelved.is_own else "example"
        return Text() if self.is_narrow else fitted(Text(name, "muted"), _LONGEST_FILE_NAME)

    def topic(self) -> str:
        return self._shelved.problem.givens.topic()

    def commands(self) -> Iterator[Command]:
        for key, item in enumerate(self._menu.items, 1):
            yield Command(item.title, item.detail, item.choose, str(key))
        for level in LEVELS:
            yield Command(f"Level: {level}", "In use" if level == self._level else "", partial(self._set_level, level))

    def problem_as_asked(self) -> Problem:
        """Returns the problem with its chosen final answer, and with any change that a screen over this has made."""
        problem = self._shelved.problem
        if self._wanted not in problem.sheet.steps:  # an edit may have removed it
            self._wanted = ""
        if self._built_from != (problem.givens, self._wanted):  # a long problem is slow to build
            self._built_from = (problem.givens, self._wanted)
            self._asked = problem.asking([self._wanted]) if self._wanted else problem
        return self._asked

    def load(self) -> None:
        self._asked = self.problem_as_asked()
        self._menu.fill(self._items())

    def action_choose(self) -> None:
        self._menu.action_select()

    def action_next_level(self) -> None:
        self._set_level(level_after(self._level))

    def _items(self) -> list[Item]:
        is_own = self._shelved.is_own
        level = Text(f"level: {self._level}", "muted")
        has_an_edit = has_a_draft(self.session.store, draft_of_an_edit(self._shelved.problem.givens))
        draft = Text("draft" if has_an_edit else "", "warn")
        items = [
            Item("check", "Check my working", "Type your values, and find the slip", self._check),
            Item("drill", "Drill it", "Work it here, with hints", self._drill, level),
            Item("ask", "Ask for", "Choose the final answer", self._choose_a_step),
            Item("solve", "Worked solution", "Every step, with its numbers", self._solve),
            Item("edit", "Edit", "Change it" if is_own else "Change a copy of it", self._edit, draft),
        ]
        if is_own:
            question = "Delete this problem's file? It can't be undone."
            delete = partial(self.tutor.confirm, question, "delete", self._delete)
            items.append(Item("delete", "Delete", "Remove its file", delete))
        return items

    def _set_level(self, level: Level) -> None:
        self._level = level
        self._menu.fill(self._items())
        self._menu.select("drill")

    def _check(self) -> None:
        self.app.push_screen(CheckScreen(self._shelved, self._asked.sheet.ask))

    def _drill(self) -> None:
        self.session.begin(self._asked)
        self.session.drill.set_level(self._level)
        self.app.push_screen(OneDrillScreen())

    def _choose_a_step(self) -> None:
        sheet = self._shelved.whole_sheet()
        self.app.push_screen(StepChooser("Ask for", sheet, self._wanted, self._ask_for, no_step="As it is set"))

    def _ask_for(self, id: str) -> None:
        self._wanted = id
        self.load()  # now, and not when it is next drawn, as the next key may have been typed ahead
        self._menu.select("drill")

    def _solve(self) -> None:
        self.app.push_screen(SolutionScreen(self._asked.sheet, self._asked.givens.topic()))

    def _edit(self) -> None:
        problem = self._shelved.problem
        form = Form(to_keys(problem.givens)["kind"], problem.givens)
        self.app.push_screen(FormScreen(form, self._keep_edited, draft_of_an_edit(problem.givens)))

    def _keep_edited(self, givens: Givens) -> None:
        self._shelved.change(givens)
        self.tutor.close_screen(self.tutor.top)

    def _delete(self) -> None:
        self._shelved.delete()
        self.tutor.close_screen(self)

    def _draw_question(self, width: int) -> list[Text]:
        return preview.question(self._asked.sheet, width)

    def _draw_diagram(self, width: int, height: int) -> list[Text]:
        return preview.diagram(self._asked.sheet, width, height)

    def _draw_steps(self, width: int) -> list[Text]:
        return preview.steps(self._asked.sheet, width)
