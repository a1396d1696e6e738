"""Going over one question: the response, the key, the mistake and the worked solution."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from tutor.engine.working import Working
from tutor.practice.exam.afterwards import page_for
from tutor.practice.exam.explanations import reasons
from tutor.practice.problem import restore, topic_of, trail
from tutor.practice.why import Page
from tutor.store.papers import LETTERS, Paper, Question, Response
from tutor.ui.base import Navigator, TutorScreen
from tutor.ui.screens import practising, studying
from tutor.ui.screens.exam.outcome import outcome
from tutor.ui.text import blank_if, clock, heading, wrap
from tutor.ui.widgets import working
from tutor.ui.widgets.formula_card import formula_card
from tutor.ui.widgets.lines import Lines
from tutor.ui.widgets.question import Printed, QuestionSheet

_FIGURE_ROWS = 12  # where the solution follows the figure


def drill_again(app: Navigator, question: Question) -> None:
    from tutor.ui.screens.chosen_drills import OneDrillScreen

    app.session.begin(restore(question.skill, question.title, question.givens), question.skill, "steps")
    app.session.drill.work.watched = True  # its solution has been on show
    app.push_screen(OneDrillScreen())


class GoingOverScreen(TutorScreen):
    own_styles = "exam.tcss"
    guides = ("questions",)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "read_on", "more", tooltip="Read the rest of this question and its solution"),
        Binding("enter,right,tab", "turn(1)", "next", tooltip="The next question"),
        Binding("left,shift+tab", "turn(-1)", "previous", tooltip="The previous question"),
        Binding("ctrl+r", "drill", "drill it", tooltip="Work this question again, step by step"),
        Binding("l", "lesson", "lesson", tooltip="Open the lesson that teaches this"),
        Binding("f", "fresh", "fresh ones", tooltip="Drill fresh problems of the same shape"),
        Binding("exclamation_mark", "why", "why?"),
        Binding("space,pagedown", "scroll_pages(1)", "scroll down", tooltip="Scroll down by a page"),
        Binding("pageup", "scroll_pages(-1)", "scroll up", show=False),
        Binding("down", "scroll_rows(1)", show=False),
        Binding("up", "scroll_rows(-1)", show=False),
        Binding("end", "scroll_pages(99)", show=False),
        Binding("home", "scroll_pages(-99)", show=False),
    ]

    def __init__(self, paper: Paper, at: int, on_turning: Callable[[int], None]) -> None:
        """`on_turning` is told of each question that it moves to."""
        super().__init__()
        self._paper, self._at, self._on_turning = paper, at, on_turning
        self._printed = list(map(Printed, paper.questions))
        self._sheet = QuestionSheet(self._draw_question, "sheet")

    def body(self) -> ComposeResult:
        with Horizontal(classes="body"):
            yield self.pane(self._sheet, "Question", "main")
            with Vertical(classes="side wide-only"):
                yield self.pane(Lines(self._draw_outcome, "outcome"), "How you did", "active")
                yield self.pane(Lines(self._draw_solution, "solution"), "Worked solution")
                yield self.pane(Lines(self._draw_formulas), "Formulas", "fill")

    @property
    def _question(self) -> Question:
        return self._paper.questions[self._at]

    @property
    def _response(self) -> Response:
        return self._paper.responses[self._at]

    def trail(self) -> list[str]:
        where = [] if self.is_narrow else trail(self._question.skill, self._question.title)
        return [f"Question {self._at + 1} of {len(self._printed)}", *where]

    def topic(self) -> str | None:
        return topic_of(self._question.skill)

    def status(self) -> Text:
        return Text(f"{clock(self._response.seconds)} of {clock(self._paper.budget(self._question))}", "muted")

    def action_turn(self, by: int) -> None:
        self._at = (self._at + by) % len(self._printed)
        self._on_turning(self._at)
        for pane in self.query(Lines):
            pane.scroll_home(animate=False, immediate=True)
        self.redraw()

    def on_question_sheet_view_changed(self) -> None:
        self.refresh_bindings()

    def action_read_on(self) -> None:
        self.action_scroll_pages(1)

    def action_lesson(self) -> None:
        if link := page_for(self._question, self._printed[self._at].sheet):
            studying.open_lesson(self.tutor, link.topic, link.page)
        elif topic := self.topic():
            studying.open_lesson(self.tutor, topic)

    def action_drill(self) -> None:
        drill_again(self.tutor, self._question)

    def action_fresh(self) -> None:
        practising.practise_afresh(self.tutor, self._question.skill)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "read_on":
            return self._sheet.has_more_below
        return action not in ("why", "fresh", "lesson") or self.topic() is not None

    def action_why(self) -> None:
        printed = self._printed[self._at]
        needed = set(printed.stem.steps)
        steps = [step for step in Working(printed.sheet).steps_with_lines() if step in needed]
        self.tutor.explain(Page(printed.sheet, steps), steps[-1], self.topic() or "")

    def action_scroll_rows(self, rows: int) -> None:
        for pane in self.query(Lines):
            pane.scroll_relative(y=rows, animate=False, immediate=True)

    def action_scroll_pages(self, pages: int) -> None:
        self.action_scroll_rows(pages * max(self._sheet.size.height - 2, 1))

    def _draw_question(self, width: int, height: int) -> list[Text]:
        printed, options = self._printed[self._at], self._draw_options(width)
        if self.is_wide:
            return printed.above([Text(), *options], width, height)
        lines = [*self._draw_outcome(width), Text(), *printed.words(width), *printed.figure(width, _FIGURE_ROWS)]
        solution = self._worked_lines(width)
        return lines + options + ([Text(), heading("Worked solution", width), *solution] if solution else [])

    def _draw_outcome(self, width: int) -> list[Text]:
        said = outcome(self._question, self._response, width, self._printed[self._at].stem.respell)
        if not self.topic():
            return said
        # The page is not named, because finding it reads several lessons, which would slow every question.
        return said + wrap("Press l for the lesson that teaches this.", width, "muted", Text("  "))

    def _draw_options(self, width: int) -> list[Text]:
        stem = self._printed[self._at].stem
        lines = []
        column = max(map(len, stem.options), default=0)
        for index, (option, why) in enumerate(
            zip(stem.options, map(stem.respell, reasons(self._question)), strict=True)
        ):
            is_key = index in self._question.keys
            chosen = index in self._response.picked
            if is_key:
                glyph, colour = "✓", "good"
            elif chosen:
                glyph, colour = "✗", "bad"
            else:
                glyph, colour = " ", "muted"
            lead = Text(f"{'you' if chosen else '':3} {glyph} {LETTERS[index]}  ", colour)
            style = "strong" if is_key else ""
            indent = Text(" " * lead.cell_len)
            beside = Text.assemble(lead, (option.ljust(column), style), (f"   {why}", "muted"))
            if self._question.ranked and beside.cell_len <= width:
                lines.append(beside)
            else:
                lines += wrap(option, width, style, lead) + wrap(why, width, "muted", indent)
        return lines

    def _draw_solution(self, width: int) -> list[Text]:
        return self._worked_lines(width) or wrap("There is nothing to calculate in this question.", width, "muted")

    def _draw_formulas(self, width: int) -> list[Text]:
        topic = self.topic()
        return formula_card(topic, width, airy=True) if topic else []

    def _worked_lines(self, width: int) -> list[Text]:
        stem = self._printed[self._at].stem
        solution = stem.solution()
        key = wrap(stem.key_to_the_solution(), width, "muted") if solution else []
        return working.worked_lines(solution, {}, width) + blank_if(bool(key)) + key
