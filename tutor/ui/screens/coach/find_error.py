"""Find the error: point to the first wrong line, then correct it."""

from typing import ClassVar, Literal

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical, VerticalGroup

from tutor.engine.working import Working
from tutor.practice.coach.puzzle import Puzzle
from tutor.practice.problem import topic_of, trail
from tutor.ui.ascii import usable
from tutor.ui.base import TutorScreen
from tutor.ui.screens.coach.flawed_working import FlawedWorking
from tutor.ui.text import centred_in_height, worded, wrap
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.asking import hint_lines, mark_lines, reads_as
from tutor.ui.widgets.board import givens_board, without_an_empty_rule
from tutor.ui.widgets.entry import Entry
from tutor.ui.widgets.lines import FittedLines, Lines, scroll_one_of

_SHOWS_GIVENS = "shows-givens"  # the class under which the question and the figure take the working's room
_OTHER_VIEW = "Changes between the working and a larger view of the question and its diagram"
_WORKING = "Someone's working"
_BARS, _PADDING = 2, 2  # the rows of the header and the footer; the columns at the sides
_ROWS_IN_VIEW = 7  # of the working; the diagram takes a smaller form to leave this many
_ROOM_FOR_A_MESSAGE = 2  # rows, so that a short one does not change the diagram
_LEAST_FIGURE = 3  # rows; after a long message, the question scrolls to leave this many

EnterDoes = Literal["choose", "check", "go on", "next"]


class FindErrorScreen(TutorScreen):
    guides = ("find-the-error", "answers")
    AUTO_FOCUS = None
    DEFAULT_CLASSES = "find-error"
    BINDINGS: ClassVar[list[BindingType]] = [
        # Only the binding that `_enter_does` names is active, so Enter has one label at a time.
        Binding("enter", "enter('choose')", "choose", priority=True),
        Binding("enter", "enter('check')", "check", priority=True),
        Binding("enter", "enter('go on')", "go on", priority=True),
        Binding("enter", "enter('next')", "next", priority=True),
        Binding("question_mark", "hint", "hint", priority=True, tooltip="First what to look for, then the right line"),
        Binding("tab", "show_givens(True)", "diagram", tooltip=_OTHER_VIEW),
        Binding("tab", "show_givens(False)", "working", tooltip=_OTHER_VIEW),
        Binding("ctrl+n", "skip", "skip"),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "scroll_by(-4)", show=False),
        Binding("pagedown", "scroll_by(4)", show=False),
        *(Binding(str(line + 1), f"move_to({line})", show=False) for line in range(9)),
    ]

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__()
        self._puzzle = puzzle
        self._case = puzzle.task
        self._hint = self._case.help
        self._box = AnswerBox(puzzle.run.half_typed.at(self._case.step.id), leaves="?")
        self._entry = Entry(self._box)
        self._said = Lines(self._draw_said, "said")
        self._question = Lines(self._draw_question, "question")
        self._figure = FittedLines(self._draw_figure, "figure")
        self._solution = FlawedWorking(self._case)
        self._checking = Vertical(id="checking")

    def body(self) -> ComposeResult:
        with Container(classes="body columns"):
            with Vertical(id="givens"):
                yield self.pane(self._question, "Question")
                yield self.pane(self._figure, "Diagram")
            with self._checking:
                yield self.pane(self._solution, _WORKING, "fill")
                yield self.pane(VerticalGroup(self._said, self._entry, id="answering"), "Your answer", "active")

    def trail(self) -> list[str]:
        return [*trail(self._case.problem.skill, self._case.problem.title), "Find the error"]

    def topic(self) -> str | None:
        return topic_of(self._case.problem.skill)

    def load(self) -> None:
        wants_a_value = self._case.found and not self._case.corrected
        self._entry.display = wants_a_value
        self._box.disabled = not wants_a_value
        self._entry.ask(f"▸ {self._case.step.symbol} = ")
        self.set_focus(self._box if wants_a_value else None, scroll_visible=False)
        self._share_out_the_rows()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "enter":
                return parameters == (self._enter_does(),)
            case "hint" | "skip":
                return not self._case.corrected
            case "move_to":
                return not self._case.found
            case "show_givens":
                return not self.is_wide and parameters != (self.has_class(_SHOWS_GIVENS),)
        return True

    def on_resize(self) -> None:
        if self.is_wide:
            self.remove_class(_SHOWS_GIVENS)
        self._share_out_the_rows()

    # Keys

    def action_enter(self, does: EnterDoes) -> None:
        if does == "next":
            self.action_onward()
            return
        if does == "choose" and not self.has_class(_SHOWS_GIVENS):  # a line that can't be seen is first shown
            self._hint = ""
            self._puzzle.point(self._solution.at)
        elif does == "go on":
            self._puzzle.go_on()
        elif typed := self._box.take():
            self._puzzle.correct(typed)
            self._puzzle.run.half_typed.keep("", "")  # before the verdict is drawn, as in a drill
        self.remove_class(_SHOWS_GIVENS)
        self._show_the_change()

    def action_hint(self) -> None:
        self._puzzle.hint()
        self._hint = self._case.help
        self._show_the_change()

    def action_skip(self) -> None:
        self.action_onward()

    def action_onward(self) -> None:
        self._puzzle.skip()
        self.action_back()

    def action_show_givens(self, shown: bool) -> None:
        self.set_class(shown, _SHOWS_GIVENS)
        self._show_the_change()

    def action_move(self, by: int) -> None:
        if self.has_class(_SHOWS_GIVENS):
            self.action_scroll_by(by)
        elif self._case.found:
            self._solution.scroll_relative(y=by, animate=False, immediate=True)
        else:
            self.action_move_to((self._solution.at + by) % len(self._case.lines))

    def action_move_to(self, line: int) -> None:
        if line < len(self._case.lines):
            self._solution.select(line)
            self._share_out_the_rows()

    def action_scroll_by(self, rows: int) -> None:
        scroll_one_of((self._said, self._solution, self._figure, self._question), rows)

    def on_lines_picked(self, event: Lines.Picked) -> None:
        if not self._case.found:
            self._solution.at = event.target
            self.action_enter("choose")

    def on_input_changed(self) -> None:
        if not self._box.disabled:
            self._puzzle.run.keep_half_typed(self._case.step.id, self._box.value)
            self._entry.remark(reads_as(self._case.step, self._box.value))

    def _enter_does(self) -> EnterDoes:
        if self._case.corrected:
            return "next"
        if not self._case.found:
            return "choose"
        return "go on" if self._case.shown and not self._box.value.strip() else "check"

    def _show_the_change(self) -> None:
        self.load()
        self.redraw()
        self._solution.select(self._solution.at)

    def _share_out_the_rows(self) -> None:
        """In one column, the working gets the rows that the given numbers leave, and never hides its selected line."""
        if self.is_wide:
            self._checking.styles.height = self._question.styles.max_height = None
            return
        width = usable(self.app.size.width - _PADDING)
        question = len(self._draw_question(width))
        said = len(self._draw_said(width)) + (1 if self._entry.display else 0)
        most, least = self._solution.most_rows(width - 1), self._solution.least_rows(width - 1)  # beside a scrollbar
        room = self.app.size.height - _BARS - question
        figure = len(self._board(width, room - _ROOM_FOR_A_MESSAGE - min(most, _ROWS_IN_VIEW)))
        working = 0 if self.has_class(_SHOWS_GIVENS) else max(room - figure - said, least)
        self._checking.styles.height = working + said
        self._question.styles.max_height = max(question + room - said - working - min(figure, _LEAST_FIGURE), 1)

    # Drawing

    def _draw_question(self, width: int) -> list[Text]:
        return worded(self._case.sheet.setting, self._case.sheet.task, width)

    def _draw_figure(self, width: int, height: int) -> list[Text]:
        """In one column, the rule at its foot is the working's heading."""
        lines = self._board(width, height)
        if not (self.is_wide or self.has_class(_SHOWS_GIVENS)):
            return [*[Text()] * (height - len(lines)), *lines]
        return centred_in_height(without_an_empty_rule(lines), height)

    def _board(self, width: int, height: int) -> list[Text]:
        sheet = self._case.sheet
        label = "" if self.is_wide or self.has_class(_SHOWS_GIVENS) else _WORKING
        return givens_board(sheet, list(map(Working(sheet).source, sheet.asked)), label, width, height)

    def _draw_said(self, width: int) -> list[Text]:
        case = self._case
        if case.corrected:
            return wrap(f"Found and corrected. {case.explanation}", width, lead=Text("✓ ", "good"))
        said = mark_lines(case.mark, "", width) if case.mark else hint_lines("hint", self._hint, width)
        if said and not self.is_wide and (case.found or self.is_narrow):  # the question has been read by now
            return said
        if case.found:
            return [*said, *wrap(f"Yes, line {case.wrong_line + 1}. What should its value be?", width, "strong")]
        return [*said, *wrap(f"Which of the {len(case.lines)} lines goes wrong first?", width, "strong")]
