"""A list of a problem's steps that can be searched: for Ask for, and to find a row in Check my working."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from tutor.engine.working import Working
from tutor.engine.worksheet import Step, Worksheet
from tutor.practice.own.search import StepIndex
from tutor.ui.base import TutorScreen
from tutor.ui.screens.own import preview
from tutor.ui.text import wrap
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.entry import Entry
from tutor.ui.widgets.lines import FittedLines, Lines
from tutor.ui.widgets.menu import Item, Menu


class StepChooser(TutorScreen):
    AUTO_FOCUS = "AnswerBox"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "move('select')", "choose", priority=True),
        Binding("down", "move('cursor_down')", "move", key_display="↑↓"),
        Binding("up", "move('cursor_up')", show=False),
        Binding("pagedown", "move('page_down')", show=False),
        Binding("pageup", "move('page_up')", show=False),
    ]

    def __init__(
        self,
        title: str,
        sheet: Worksheet,
        selected: str,
        choose: Callable[[str], None],
        no_step: str = "",
        steps: list[Step] | None = None,
    ) -> None:
        """`choose` is given a step's id. `no_step` names a first row, which gives it no id.

        With no `steps`, all those of the working are listed.
        """
        super().__init__()
        self._title, self._sheet, self._choose = title, sheet, choose
        steps = steps or Working(sheet).steps_with_lines()
        self._index = StepIndex(steps)
        self._items = {"": Item("", no_step, "", partial(self._chosen, ""), key="")} if no_step else {}
        for step in steps:
            chosen = partial(self._chosen, step.id)
            self._items[step.id] = Item(step.id, step.symbol, step.meaning, chosen, key="", section=step.stage)
        self._entry, self._menu = Entry(AnswerBox()), Menu(selected)
        self._menu.leave_the_focus_to_a_box()
        self._menu.add_class("fill")
        self._no_match = Lines(self._draw_no_match)

    def body(self) -> ComposeResult:
        with Horizontal(classes="body"):
            yield self.pane(Vertical(self._entry, self._no_match, self._menu), self._title, "side", "active")
            with Vertical(classes="main wide-only"):
                yield self.pane(Lines(partial(preview.question, self._sheet), "question"), "Question")
                yield self.pane(FittedLines(partial(preview.diagram, self._sheet), "figure"), "Diagram")

    def trail(self) -> list[str]:
        return [self._title]

    def load(self) -> None:
        self._entry.ask("Search: ", "a name, such as loss or h1")
        self._search()

    def on_input_changed(self) -> None:
        self._search()
        self._no_match.redraw()

    async def action_move(self, action: str) -> None:
        await self._menu.run_action(action)

    def _search(self) -> None:
        if typed := self._entry.box.value.strip():
            found = self._index.matching(typed)
            self._menu.fill([self._items[step.id] for step in found])
            self._menu.select(self._index.best_match(typed))
        else:
            self._menu.fill(list(self._items.values()))

    def _chosen(self, id: str) -> None:
        self._choose(id)
        self.tutor.close_screen(self)

    def _draw_no_match(self, width: int) -> list[Text]:
        return [] if self._menu.items else wrap("No step has that name.", width, "muted")
