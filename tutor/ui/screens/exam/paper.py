"""Sitting a paper."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from tutor.practice.exam import saving
from tutor.practice.exam.scoring import answered
from tutor.practice.exam.sitting import Sitting
from tutor.store.papers import LETTERS
from tutor.ui.base import TutorScreen
from tutor.ui.screens.exam import notices
from tutor.ui.screens.exam.answer_pane import AnswerPane
from tutor.ui.text import clock
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.calculator import Calculator
from tutor.ui.widgets.lines import Lines
from tutor.ui.widgets.question import Printed, QuestionSheet
from tutor.ui.widgets.question_palette import QuestionPalette, counts
from tutor.words import counted

_TICK = 0.25  # seconds
_ABOUT_RECALL = "Type the result that you kept in the calculator as your answer"
_BACK_AT_THE_START = "That was the last question, so this is the first. Submit when you are ready."


class PaperScreen(TutorScreen):
    """Keys go to the answer, unless a tool is open: the calculator, or the box for a question's number."""

    own_styles = "exam.tcss"
    guides = ("palette", "questions")
    is_closed_book = True
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "keep", "keep as m", priority=True, tooltip="Keep this result in the calculator's memory"),
        Binding("enter", "jump", "go", priority=True, tooltip="Go to the question with this number"),
        Binding("enter", "save_and_next", "Save & Next", show=False, priority=True, tooltip="Go on"),
        Binding("ctrl+y", "mark_and_next", "Mark for Review & Next", show=False),
        Binding("ctrl+u", "clear", "Clear Response", show=False, priority=True),
        Binding("escape", "close_tool", "close", tooltip="Go back to your answer"),
        Binding("ctrl+k", "calculator", "calculator", priority=True),
        Binding("ctrl+s", "submit", "submit", tooltip="End the paper, and see your score"),
        Binding("escape", "back", "pause", tooltip="Stop the clock, and leave the paper for later"),
        Binding("ctrl+o", "ask_for_a_number", "go to"),
        Binding("tab", "turn(1)", "next", tooltip="Go to the next question"),
        Binding("shift+tab", "turn(-1)", "previous"),
        Binding("m", "recall", "use the kept result", show=False, priority=True, tooltip=_ABOUT_RECALL),
        Binding("u", "give_back", "continue", show=False, priority=True, tooltip="Get back the time that was lost"),
        *(Binding(f"{letter},{letter.lower()}", f"pick({at})", show=False) for at, letter in enumerate(LETTERS)),
        Binding("up", "scroll_by(-1)", show=False),
        Binding("down", "scroll_by(1)", show=False),
        Binding("pageup", "scroll_by(-8)", "scroll up", show=False),
        Binding("pagedown", "scroll_by(8)", "scroll down", show=False),
        Binding("space", "read_on", show=False),
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting
        self._paper = sitting.paper
        self._printed = list(map(Printed, self._paper.questions))
        self._sheet = QuestionSheet(self._draw_question, "sheet")
        self._pane = AnswerPane(sitting)
        self._answer = self._pane.answer
        self._number = self._pane.number
        self._calculator = Calculator()
        self._counts = Lines(lambda width: counts(self._paper, width), "counts")
        self._palettes = QuestionPalette(self._paper, "unless-wide"), QuestionPalette(self._paper, "fill")
        self._tool: AnswerBox | None = None
        self._seconds_shown = sitting.seconds_left
        self._has_had_input = False

    def body(self) -> ComposeResult:
        with Vertical(classes="body"):
            yield self._palettes[0]
            yield self.pane(self._sheet, "Question")
            yield self.pane(Vertical(self._palettes[1], self._counts), "Question palette", "wide-only")
            yield self.pane(self._calculator, "Calculator")
            yield self.pane(self._pane, "Your answer", "active")

    def trail(self) -> list[str]:
        return [self._paper.title, f"Question {self._paper.at + 1} of {len(self._printed)}"]

    def status(self) -> Text:
        left = self._sitting.seconds_left
        label = ("time left ", "muted")
        if left <= min(300, self._paper.seconds / 5):
            label = ("! hurry ", "bad" if left <= 60 else "warn")
        return Text.assemble(label, (clock(left), "strong"))

    def on_mount(self) -> None:
        self._sitting.wait()  # the app's start is not the learner's time
        self._timer = self.set_interval(_TICK, self.tick)
        self._turn_to_the_question()

    def tick(self) -> None:
        if self.tutor.is_too_small:
            self._sitting.wait()
            self._paper.interrupted = True  # so that the result says that the clock did not run throughout
            return
        self._sitting.tick()
        if self._sitting.over:
            self._close()
        elif self._seconds_shown != self._sitting.seconds_left:
            self._seconds_shown = self._sitting.seconds_left
            self.tutor.top.redraw_bars()

    def note_input(self) -> None:
        self._has_had_input = True
        self._sitting.note_a_key()

    def leave(self) -> None:
        self._timer.stop()
        self._sitting.save()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_answering = self._tool is None
        match action:
            case "keep":
                return self._tool is self._calculator.box
            case "jump":
                return self._tool is self._number.box
            case "close_tool":
                return not is_answering
            case "back" | "clear":
                return is_answering
            case "recall":
                return is_answering and self._awaits_a_number
            case "give_back":
                return is_answering and bool(self._sitting.lost)
            case "pick":
                return not self._is_typed
        return True

    # Responding

    @property
    def _is_typed(self) -> bool:
        """Whether this question takes a number, and not options."""
        return self._sitting.question.accepted is not None

    @property
    def _awaits_a_number(self) -> bool:
        return self._is_typed and not self._answer.box.value

    def action_pick(self, option: int) -> None:
        if option < len(self._sitting.question.options):
            self._sitting.pick(option)
            self._show_the_response()

    def on_lines_picked(self, event: Lines.Picked) -> None:
        self.action_pick(event.target)

    def action_clear_response(self) -> None:
        self._sitting.clear()
        self._show_the_response()

    action_clear = action_clear_response  # its key is left to a tool's box while one is open, but its button is not

    def action_recall(self) -> None:
        self._answer.box.show(self._calculator.recalled)

    def on_input_changed(self) -> None:
        if self._is_typed and self._answer.box.value != self._sitting.response.typed:
            self._sitting.type(self._answer.box.value)
            self._show_the_state()

    def action_give_back(self) -> None:
        self._sitting.give_back_lost_time()
        self.redraw()

    # Moving about

    def action_save_and_next(self) -> None:
        if not self._pane.objection():
            self._next(marked=False)

    def action_mark_and_next(self) -> None:
        self._next(marked=True)

    def action_turn(self, by: int) -> None:
        self._go((self._paper.at + by) % len(self._printed))

    def action_jump(self) -> None:
        numbers = [str(index + 1) for index in range(len(self._printed))]
        if (typed := self._number.box.take().lstrip("0")) in numbers:
            self._go(numbers.index(typed))

    def on_question_palette_chosen(self, event: QuestionPalette.Chosen) -> None:
        self._go(event.index)

    def action_scroll_by(self, rows: int) -> None:
        self._sheet.scroll_relative(y=rows, animate=False, immediate=True)

    def action_read_on(self) -> None:
        """Scrolls by a page, for a keyboard with no arrows. From the end, it goes back to the top."""
        self.action_scroll_by(self._sheet.size.height - 2 if self._sheet.has_more_below else -self._sheet.max_scroll_y)

    def on_question_sheet_view_changed(self) -> None:
        self._answer.remark("↓ more" if self._sheet.has_more_below else "")

    def _next(self, *, marked: bool) -> None:
        self._sitting.next(marked=marked)
        self._turn_to_the_question("" if self._paper.at else _BACK_AT_THE_START)

    def _go(self, index: int) -> None:
        warning = saving.warning_on_leaving(self._paper) if index != self._paper.at else ""
        self._sitting.go(index)
        self._turn_to_the_question(warning)

    # The tools

    def action_calculator(self) -> None:
        self._toggle(self._calculator.box)

    def action_keep(self) -> None:
        self._calculator.keep()

    def action_ask_for_a_number(self) -> None:
        self._number.box.clear()
        self._toggle(self._number.box)

    def action_close_tool(self) -> None:
        self._use(None)

    def on_answer_pane_answer_clicked(self) -> None:
        self._use(None)

    def on_descendant_focus(self) -> None:
        """A click on a box opens the tool that the box belongs to."""
        if isinstance(self.focused, AnswerBox):
            self._use(None if self.focused is self._answer.box else self.focused)

    def _toggle(self, tool: AnswerBox) -> None:
        self._use(None if self._tool is tool else tool)

    def _use(self, tool: AnswerBox | None) -> None:
        self._tool = tool
        self._calculator.show_state(is_open=tool is self._calculator.box, can_answer=self._awaits_a_number)
        self._pane.show_where_keys_go(to_the_answer=tool is None)
        self._pane.set_class(tool is not self._calculator.box, "active")
        self._number.display = tool is self._number.box
        self._answer.box.can_focus = self._is_typed  # otherwise it only shows the letters that were picked
        self.set_focus(tool or (self._answer.box if self._is_typed else None), scroll_visible=False)
        self.refresh_bindings()

    # The end

    def action_submit(self) -> None:
        left = sum(not answered(response) for response in self._paper.responses)
        verb = "is" if left == 1 else "are"
        state = f"{counted(left, 'question')} {verb} unanswered" if left else "All are answered"
        question = f"Submit the paper? {state}. {saving.warning_on_submitting(self._paper)}".strip()
        self.tutor.confirm(question, "submit", self._submit, counts(self._paper))

    def _submit(self) -> None:
        self._sitting.submit()
        self._close()

    def _close(self) -> None:
        from tutor.ui.screens.exam.results import ResultsScreen

        self._timer.stop()
        if self not in self.tutor.tutor_screens():  # the bell and the learner have both ended it
            return
        if self._sitting.displaced:
            self.tutor.close_screen(self)
            self.tutor.say(notices.LOST_TO_ANOTHER_TERMINAL)
        else:
            self.tutor.close_screen(self, then=ResultsScreen(self._paper, PaperScreen))

    # Drawing

    def _turn_to_the_question(self, note: str = "") -> None:
        self._pane.say(note)
        self._sheet.scroll_home(animate=False, immediate=True)
        self._show_the_response()
        for palette in self._palettes:
            palette.follow()

    def _show_the_response(self) -> None:
        self._pane.show_response()
        self._use(None)
        self._sheet.redraw()
        self._show_the_state()

    def _show_the_state(self) -> None:
        if self._has_had_input:
            self.session.store.news = ""  # it has been seen, and the question needs its rows
        for lines in (self._pane.warning, self._counts, *self._palettes):
            lines.redraw()

    def _draw_question(self, width: int, height: int) -> list[Text]:
        return self._printed[self._paper.at].whole(self._sitting.response.picked, width, height)
