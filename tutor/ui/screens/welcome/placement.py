"""The placement's questions, one at a time. Each is followed by its verdict and its working."""

from typing import ClassVar, Literal

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalGroup

from tutor import texts
from tutor.engine.marking import Mark
from tutor.engine.working import Working
from tutor.practice.coach.placement import Placement, Question
from tutor.practice.exam.stems import Stem, stem_asking
from tutor.ui.base import TutorScreen
from tutor.ui.screens.welcome.placed import PlacedScreen
from tutor.ui.text import blank_if, centred, centred_in_height, spread, worded, wrap
from tutor.ui.widgets import asking, working
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.board import givens_board
from tutor.ui.widgets.entry import Entry
from tutor.ui.widgets.lines import FittedLines, Lines, scroll_one_of

_LONGEST_LINE = 64  # columns
_HOW = "Work on paper, then type the answer."
_HOW_IN_FULL = (
    "Each topic has one question. If you get it right, you skip that topic's lesson and worked examples.",
    "A miss costs nothing. It does not change your standing, and it is not kept in your notebook.",
    "The box does arithmetic, such as 1/(1+e^-0.5). If you round, keep 3 decimals.",
    "You can leave with Esc, and go on later.",
)

EnterDoes = Literal["check", "pass", "next"]


def _stem_of(question: Question) -> Stem:
    """A drill's words cover all of its tasks. An exam's hold only what this one needs."""
    return stem_asking(question.problem, question.step, question.task)


class PlacementScreen(TutorScreen):
    own_styles = "welcome.tcss"
    guides = ("figures",)
    is_closed_book = True
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        # Only the binding that `_enter_does` names is active, so Enter has one label at a time.
        Binding("enter", "enter('check')", "check", priority=True),
        Binding("enter", "enter('pass')", "I don't know", priority=True),
        Binding("enter", "enter('next')", "next", priority=True),
        Binding("ctrl+s", "finish", "finish", tooltip="End the placement now. You keep what you have proved"),
        Binding("pageup", "scroll_by(-8)", "scroll up", show=False),
        Binding("pagedown", "scroll_by(8)", "scroll down", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._placement = placement = Placement(self.session)
        self._stem = _stem_of(placement.question)
        self._mark: Mark | None = None  # of the latest thing that was typed
        self._box = AnswerBox(placement.half_typed.at(placement.question.topic))
        self._entry = Entry(self._box)
        self._words = Lines(self._draw_question, "question")
        self._figure = FittedLines(self._draw_figure, "figure")
        self._side = Lines(self._draw_side, "beside")

    def body(self) -> ComposeResult:
        answering = VerticalGroup(Lines(self._draw_said, "said"), self._entry, id="answering")
        with Horizontal(classes="body"):
            with Vertical(classes="main"):
                yield self.pane(self._words, "Question")
                yield self.pane(self._figure, "Diagram")
                yield self.pane(answering, "Your answer", "active")
            with Vertical(classes="side wide-only"):
                yield self.pane(Lines(self._draw_topics, "topics"), "Topics")
                yield self.pane(self._side, "", "fill")

    @property
    def _question(self) -> Question:
        return self._placement.question

    @property
    def _is_answered(self) -> bool:
        return self._placement.is_answered

    @property
    def _working_takes_the_figures_place(self) -> bool:
        """This is so after a miss, in a layout where the working has no pane of its own."""
        return self._is_answered and not self.is_wide and not self._placement.answers[self._question.topic]

    def trail(self) -> list[str]:
        return ["Placement", texts.topic(self._question.topic).title]

    def status(self) -> Text:
        topics = self._placement.topics
        dots = [] if self.is_narrow else [*map(self._dot, topics), ("  ", "")]
        return Text.assemble(*dots, f"{topics.index(self._question.topic) + 1} of {len(topics)}")

    def load(self) -> None:
        self._entry.display = not self._is_answered
        self._box.disabled = self._is_answered
        self.set_focus(None if self._is_answered else self._box, scroll_visible=False)
        self._entry.ask(f"▸ {self._question.step.symbol} = ", "or Enter if you don't know")
        has_a_figure = any(line.plain.strip("─ ") for line in self._draw_givens(*self.app.size))
        self._words.display = has_a_figure or self._working_takes_the_figures_place
        self.pane(self._figure, "Diagram" if has_a_figure else "Question")
        self.pane(self._side, "The working" if self._is_answered else "How this works")

    def layout_changed(self) -> None:
        self.load()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "enter" or parameters == (self._enter_does(),)

    def action_enter(self, does: EnterDoes) -> None:
        placement = self._placement
        if does == "next" and not placement.topics_left:
            self.action_finish()
            return
        self._mark = None
        if does == "next":
            placement.advance()
            self._stem = _stem_of(placement.question)
        elif does == "pass":
            placement.pass_over()
        else:
            self._mark = placement.submit(self._box.take())
        self.load()
        self.redraw()
        self._figure.scroll_home(animate=False, immediate=True)

    def action_finish(self) -> None:
        self._placement.end()
        self.tutor.close_screen(self, then=PlacedScreen(stopped_early=self._placement.has_stopped_early))

    def action_scroll_by(self, rows: int) -> None:
        scroll_one_of((self._figure, self._words, self._side), rows)

    def on_input_changed(self) -> None:
        self._placement.half_typed.keep(self._question.topic, self._box.value)
        self._entry.remark(asking.reads_as(self._question.step, self._box.value))

    def _enter_does(self) -> EnterDoes:
        if self._is_answered:
            return "next"
        return "check" if self._box.value.strip() else "pass"

    # Drawing

    def _dot(self, topic: str) -> tuple[str, str]:
        if (right := self._placement.answers.get(topic)) is not None:
            return ("✓", "good") if right else ("–", "muted")
        return ("◆", "accent") if topic == self._question.topic else ("○", "faint")

    def _draw_topics(self, width: int) -> list[Text]:
        words = {True: "proved", False: "to learn", None: ""}
        lines = []
        for topic in self._placement.topics:
            dot = self._dot(topic)
            style = "lit" if topic == self._question.topic else ""
            name = Text.assemble(dot, (f"  {texts.topic(topic).title}", style))
            lines.append(spread(name, Text(words[self._placement.answers.get(topic)], dot[1]), width))
        return lines

    def _draw_question(self, width: int) -> list[Text]:
        return worded(self._stem.words, self._stem.task, width)

    def _draw_figure(self, width: int, height: int) -> list[Text]:
        if self._working_takes_the_figures_place:
            return self._draw_working(width)
        lines = self._draw_givens(width, height) if self._words.display else self._draw_the_words_alone(width)
        return centred_in_height(lines, height)

    def _draw_the_words_alone(self, width: int) -> list[Text]:
        """A question with no figure has that pane to itself, in short paragraphs."""
        room = min(width, _LONGEST_LINE)
        gap = blank_if(self.is_wide)
        setting = [line for paragraph in self._stem.paragraphs for line in wrap(paragraph, room) + gap]
        return centred([*setting, Text(), *wrap(self._question.task, room, "lit")], width)

    def _draw_givens(self, width: int, height: int) -> list[Text]:
        return givens_board(self._stem.on_paper(), self._stem.steps, "", width, height)

    def _draw_side(self, width: int) -> list[Text]:
        if self._is_answered:
            return self._draw_working(width)
        return [line for paragraph in _HOW_IN_FULL for line in (Text(), *wrap(paragraph, width, "muted"))]

    def _draw_working(self, width: int) -> list[Text]:
        sheet = self._question.problem.sheet
        worker, needed = Working(sheet), sheet.behind([self._question.step])
        steps = [step for step in worker.steps_with_lines() if step in needed]
        return working.by_stage(worker.solution(steps), {}, width)

    def _draw_said(self, width: int) -> list[Text]:
        question, mark = self._question, self._mark
        if not self._is_answered:
            return asking.mark_lines(mark, "", width) if mark else wrap(_HOW, width, "muted", Text("  "))
        if self._placement.answers[question.topic]:
            return wrap("That is right. You can skip this topic's lesson.", width, "good", Text("✓ ", "good"))
        sheet = question.problem.sheet
        answer = Working(sheet).text(question.step, sheet.value(question.step))
        said = "That is not right, but it costs nothing." if mark else "That is fine."
        which = "The answer" if question.step.answer.numeric else "One answer"
        return wrap(f"{said} {which} is {answer}. This topic's lesson shows how.", width, lead=Text("– ", "muted"))
