"""The worked solution of one of the learner's own problems."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from tutor.engine.working import Working
from tutor.engine.worksheet import Worksheet
from tutor.practice.why import Page
from tutor.ui.screens.own import preview
from tutor.ui.screens.own.steps import StepChooser
from tutor.ui.screens.reading import ReadingScreen
from tutor.ui.text import pressable, wrap
from tutor.ui.widgets import working

PART = 300  # steps that are shown at a time; thousands would take seconds to write out


class SolutionScreen(ReadingScreen):
    titles = ("Worked solution", "Question")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "turn(1)", "next part"),
        Binding("p", "turn(-1)", "previous part"),
        Binding("exclamation_mark", "why", "why?"),
        Binding("f,ctrl+o", "find", "find a step", tooltip="Find a step by its symbol or meaning"),
    ]

    def __init__(self, sheet: Worksheet, topic: str) -> None:
        super().__init__()
        self._topic = topic
        self._sheet = sheet
        self._working = Working(sheet)
        self._steps = self._working.steps_with_lines()
        self._shown = range(min(PART, len(self._steps)))

    @property
    def _is_long(self) -> bool:
        return len(self._steps) > PART

    def trail(self) -> list[str]:
        return ["Worked solution"]

    def status(self) -> Text:
        said = f"{self._shown.start + 1:,} to {self._shown.stop:,} of {len(self._steps):,}"
        return Text(said if self._is_long else "", "muted")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "turn":
            return self._shown.stop < len(self._steps) if parameters == (1,) else self._shown.start > 0
        return action != "find" or self._is_long

    def action_turn(self, by: int) -> None:
        self._start_at(max(self._shown.start + by * PART, 0))

    def action_find(self) -> None:
        first = self._steps[self._shown.start].id
        self.app.push_screen(StepChooser("Find a step", self._sheet, first, self._start_at_step))

    def action_why(self) -> None:
        self.tutor.explain(Page(self._sheet), self._steps[self._shown.start], self._topic)

    def lay_out(self, width: int) -> list[Text]:
        worked = self._working.solution(self._steps[self._shown.start : self._shown.stop])
        lines = [*working.by_stage(worked, {}, width), Text(), *self._ending(width)]
        return lines[1:] if self.is_wide or self._shown.start else [*preview.question(self._sheet, width), *lines]

    def beside(self, width: int) -> list[Text]:
        question = preview.question(self._sheet, width)
        bars_and_frame = 4  # rows
        return question + preview.diagram(self._sheet, width, self.app.size.height - bars_and_frame - len(question))

    def _ending(self, width: int) -> list[Text]:
        if self._shown.stop == len(self._steps):
            return wrap(self._sheet.remark, width)
        return [pressable(line, "n") for line in wrap("The solution goes on. Press n for more.", width, "accent")]

    def _start_at_step(self, id: str) -> None:
        self._start_at(self._steps.index(self._sheet.steps[id]))

    def _start_at(self, first: int) -> None:
        self._shown = range(first, min(first + PART, len(self._steps)))
        self.reader.scroll_to(y=0, animate=False)
        self.redraw()
