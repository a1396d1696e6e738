"""One of the learner's own problems, and what can be done with it."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from rich.text import Text

from tutor.engine.working import Working
from tutor.practice.levels import level_after
from tutor.practice.own.form import Form
from tutor.practice.problem import Problem
from tutor.problems.files import to_keys
from tutor.store.records import Level
from tutor.ui.keys import Key
from tutor.ui.screens.own.check import CheckPage
from tutor.ui.screens.own.form import FormPage
from tutor.ui.screens.page import Page
from tutor.ui.widgets import working
from tutor.ui.widgets.board import sketch_board
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.scroll import Scroll
from tutor.ui.widgets.text import indented, worded

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


class ProblemPage(Page):
    widest = 104

    def __init__(self, tutor: TutorApp, problem: Problem, path: Path | None, level: Level = "steps") -> None:
        """With no `path`, it could not be saved."""
        super().__init__(tutor)
        self._problem, self._path, self._level = problem, path, level
        self._asked, self._deleting = problem, False  # `_asked` is the problem with the value chosen to ask for
        self._steps: Menu | None = None
        self._solution: tuple[Scroll, dict[int, list[Text]]] | None = None
        self._menu = self._actions()

    def trail(self) -> list[str]:
        return ["My problems", self._problem.title]

    def keys(self) -> list[Key]:
        if self._deleting:
            return [Key("y", "delete", self._delete), Key("escape n enter", "keep", self._close)]
        if self._solution:
            return [
                *self._solution[0].controls(),
                Key("space", "", partial(self._solution[0].page, 1)),
                Key("escape q", "back", self._close),
            ]
        if self._steps:
            return [*self._steps.keys("ask for this"), Key("escape q", "back", self._close)]
        return [
            *self._menu.keys("choose"),
            Key("ctrl+l", "level", self._next_level),
            self.help_key(),
            Key("escape q", "back", self.tutor.open_shelf),
        ]

    def body(self, width: int, height: int) -> list[Text]:
        sheet = self._asked.sheet
        top = worded(sheet.setting, sheet.task, width)
        if self._solution:
            scroll, laid_out = self._solution
            if width not in laid_out:
                laid_out[width] = indented(working.solution(sheet, width - 2), 1)
            return top + scroll.window(laid_out[width], height - len(top))
        if self._steps:
            return [Text(), *self._steps.window(width, height - 1)]
        rows = self._menu.window(width, height)
        if self._deleting:
            rows = [*rows[:-1], Text("   Delete this problem's file? It can't be undone.", "warn")]
        return top + sketch_board(sheet, set(), width, height - len(top + rows)) + rows

    def _actions(self, selected: str = "") -> Menu:
        actions = {
            "Check my working": ("Fill in the values that you have, and find the slip", self._check),
            "Drill it": (f"At the {self._level} level", self._drill),
            "Ask for": ("Choose the value that the drill works towards", self._choose_step),
            "Worked solution": ("Every step, with its numbers", self._solve),
            "Edit": ("Change it" if self._is_own else "Change a copy of it", self._edit),
        }
        if self._is_own:
            actions["Delete"] = ("Remove its file", partial(setattr, self, "_deleting", True))
        return Menu(
            [Item(title.split()[0], title, detail, Text(), act) for title, (detail, act) in actions.items()], selected
        )

    @property
    def _is_own(self) -> bool:
        return bool(self._path and self._path.parent == self.session.store.own_problems)

    def _close(self) -> None:
        self._steps, self._solution, self._deleting = None, None, False

    async def _return(self) -> None:
        await self.tutor.go(ProblemPage(self.tutor, self._problem, self._path, self._level))

    def _next_level(self) -> None:
        self._level = level_after(self._level)
        self._menu = self._actions("Drill")

    async def _check(self) -> None:
        await self.tutor.go(CheckPage(self.tutor, self._problem, self._path if self._is_own else None, self._return))

    async def _drill(self) -> None:
        self.session.begin(self._asked)
        self.session.drill.set_level(self._level)
        await self.tutor.open_drill(back=self._return, onward=self._return)

    def _choose_step(self) -> None:
        sheet = replace(self._problem.givens, ask=[]).build()
        steps = Working(sheet).steps_with_lines()
        self._steps = Menu(
            [
                Item(step.id, step.symbol, step.meaning, Text(step.stage, "muted"), partial(self._ask, step.id), "")
                for step in steps
            ]
        )

    def _ask(self, id: str) -> None:
        givens = replace(self._problem.givens, ask=[id])
        self._asked = self._problem._replace(givens=givens, sheet=givens.build())
        self._menu = self._actions("Drill")
        self._close()

    def _solve(self) -> None:
        self._solution = Scroll(), {}

    async def _edit(self) -> None:
        givens = self._problem.givens
        form = Form(to_keys(givens)["kind"], givens)
        await self.tutor.go(FormPage(self.tutor, form, self._path if self._is_own else None, self._return))

    async def _delete(self) -> None:
        assert self._path
        self.session.store.delete_problem(self._path)
        await self.tutor.open_shelf()
