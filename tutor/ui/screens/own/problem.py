"""One of the learner's own problems, and what can be done with it."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from tutor.engine.working import Working
from tutor.engine.worksheet import Worksheet
from tutor.errors import printable
from tutor.practice.levels import level_after
from tutor.practice.own.form import Form
from tutor.practice.own.kept import Kept
from tutor.practice.problem import Problem
from tutor.problems.files import to_keys
from tutor.problems.givens import Givens
from tutor.store.drills import Level
from tutor.ui.keys import Key
from tutor.ui.page import Stack
from tutor.ui.screens.choosing import MenuPage
from tutor.ui.screens.drill import OneDrillPage
from tutor.ui.screens.own.check import CheckPage
from tutor.ui.screens.own.form import FormPage
from tutor.ui.screens.reading import ReadingPage
from tutor.ui.text import indented, worded, wrap
from tutor.ui.widgets import working
from tutor.ui.widgets.board import sketch_board
from tutor.ui.widgets.menu import Item


class ProblemPage(MenuPage):
    widest = 104
    verb = "choose"
    guides = ("levels", "figures")

    def __init__(self, stack: Stack, kept: Kept) -> None:
        super().__init__(stack)
        self._kept, self._wanted = kept, ""  # the step chosen to ask for
        self._level: Level = "steps"

    def trail(self) -> list[str]:
        return [self._kept.problem.title]

    def status(self) -> Text:
        return Text(printable(self._kept.path.name) if self._kept.is_own else "example", "muted")

    def topic(self) -> str:
        return self._kept.problem.givens.topic()

    def load(self) -> None:
        problem = self._kept.problem
        if self._wanted and self._wanted in problem.sheet.steps:  # an edit may have removed it
            problem = problem.asking([self._wanted])
        self._asked = problem
        super().load()

    def items(self) -> list[Item]:
        stack, kept = self.stack, self._kept
        items = [
            Item("check", "Check my working", "Fill in the values that you have, and find the slip", self._check),
            Item("drill", "Drill it", f"At the {self._level} level", self._drill),
            Item("ask", "Ask for", "Choose the value that the drill works towards", self._choose_a_step),
            Item("solve", "Worked solution", "Every step, with its numbers", self._solve),
            Item("edit", "Edit", "Change it" if kept.is_own else "Change a copy of it", self._edit),
        ]
        delete = partial(stack.confirm, "Delete this problem's file? It can't be undone.", "delete", self._delete)
        return [*items, Item("delete", "Delete", "Remove its file", delete)] if kept.is_own else items

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("ctrl+l", "level", self._next_level)]

    def body(self, width: int, height: int) -> list[Text]:
        sheet, rows = self._asked.sheet, self.menu.rows(width)
        top = worded(sheet.setting, sheet.task, width)
        return top + sketch_board(sheet, set(), width, height - len(top + rows)) + rows

    def _next_level(self) -> None:
        self._level = level_after(self._level)
        self.load()
        self.menu.select("drill")

    def _check(self) -> None:
        self.stack.open(CheckPage(self.stack, self._kept))

    def _drill(self) -> None:
        self.session.begin(self._asked)
        self.session.drill.set_level(self._level)
        self.stack.open(OneDrillPage(self.stack))

    def _choose_a_step(self) -> None:
        self.stack.open(_AskPage(self.stack, self._kept.problem, self._wanted, self._ask_for))

    def _ask_for(self, id: str) -> None:
        self._wanted = id
        self.stack.close()
        self.menu.select("drill")

    def _solve(self) -> None:
        self.stack.open(_SolutionPage(self.stack, self._asked.sheet))

    def _edit(self) -> None:
        problem = self._kept.problem
        form = Form(to_keys(problem.givens)["kind"], problem.givens)
        self.stack.open(FormPage(self.stack, form, self._keep_edited, draft=f"edit-{problem.key}"))

    def _keep_edited(self, givens: Givens) -> None:
        self._kept.change(givens)
        self.stack.close()

    def _delete(self) -> None:
        self._kept.delete()
        self.stack.close()


class _AskPage(MenuPage):
    verb = "ask for this"

    def __init__(self, stack: Stack, problem: Problem, selected: str, ask_for: Callable[[str], None]) -> None:
        super().__init__(stack, selected)
        self._problem, self._ask_for = problem, ask_for

    def trail(self) -> list[str]:
        return ["Ask for"]

    def items(self) -> list[Item]:
        steps = Working(self._problem.asking([]).sheet).steps_with_lines()
        return [
            Item("", "As it is set", "", partial(self._ask_for, ""), key=""),
            *(
                Item(step.id, step.symbol, step.meaning, partial(self._ask_for, step.id), key="", section=step.stage)
                for step in steps
            ),
        ]


class _SolutionPage(ReadingPage):
    widest = 104

    def __init__(self, stack: Stack, sheet: Worksheet) -> None:
        super().__init__(stack)
        self._sheet = sheet

    def trail(self) -> list[str]:
        return ["Worked solution"]

    def lay_out(self, width: int) -> list[Text]:
        sheet = self._sheet
        lines = [*working.by_stage(Working(sheet).solution(), {}, width - 2), Text(), *wrap(sheet.remark, width - 2)]
        return [*worded(sheet.setting, sheet.task, width), *indented(lines, 1)]
