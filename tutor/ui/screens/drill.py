"""The drill: the question, its figure, the working so far, and the answer box."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar, Literal

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalGroup

from tutor.engine.answers import Choice
from tutor.engine.verdicts import Verdict
from tutor.engine.worksheet import Step
from tutor.practice.drill import Drill
from tutor.practice.levels import LEVELS
from tutor.practice.problem import topic_of, trail
from tutor.store.drills import Level
from tutor.ui.base import Command, TutorScreen
from tutor.ui.text import blank_if, centred_in_height, worded
from tutor.ui.widgets import asking, drill_panes, working
from tutor.ui.widgets.answer_box import AnswerBox, as_typed
from tutor.ui.widgets.board import Board
from tutor.ui.widgets.entry import Entry
from tutor.ui.widgets.lines import FittedLines, Lines, scroll_one_of
from tutor.ui.widgets.summary import summary
from tutor.words import counted

_ROOM_FOR_A_MESSAGE = 5  # rows kept under the figure, so that a verdict does not change its size
_ROOMY, _USUAL, _LEAST_FIGURE = 28, 24, 3  # rows
_SHOWS_WORKING = "shows-working"  # the class under which the working takes the figure's place

EnterDoes = Literal["check", "work", "go on", "pass", "show", "break", "next", "why"]


class DrillScreen(TutorScreen):
    """The session's drill. A subclass that sets other problems overrides `action_onward`."""

    guides = ("answers", "levels", "figures")
    holds_the_drill = True
    shows_seed = True
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        # Only the binding that `_enter_does` names is active, so Enter has one label at a time.
        Binding("enter", "enter('check')", "check", priority=True),
        Binding("enter", "enter('work')", "work it", priority=True),
        Binding("enter", "enter('go on')", "go on", priority=True),
        Binding("enter", "enter('pass')", "pass", priority=True),
        Binding("enter", "enter('show')", "show it", priority=True),
        Binding("enter", "enter('break')", "break it up", priority=True),  # any longer, and a phone loses "? hint"
        Binding("enter", "enter('next')", "next", priority=True),
        Binding("enter", "enter('why')", "why?", priority=True),
        Binding("question_mark", "hint", "hint", priority=True),
        Binding("question_mark", "open_steps", "steps", priority=True),
        Binding("question_mark", "go_on", show=False, priority=True),
        Binding("exclamation_mark", "why", "why?", priority=True),
        Binding("ctrl+l", "next_level", "level"),
        Binding("tab", "show_working(True)", "working"),
        Binding("tab", "show_working(False)", "diagram"),
        Binding("ctrl+n", "onward", "skip", show=False),
        Binding("ctrl+r", "again('unfinished')", "again", show=False),
        Binding("ctrl+r", "again('finished')", "again"),
        Binding("up", "up", show=False),
        Binding("down", "scroll_by(1)", show=False),
        Binding("pageup", "scroll_by(-8)", "scroll up", show=False),
        Binding("pagedown", "scroll_by(8)", "scroll down", show=False),
    ]

    def __init__(self, reason: str = "") -> None:
        """`reason` says why this problem was set. It is shown until the first answer."""
        super().__init__()
        self._reason = reason
        self._board = Board()
        self._box = AnswerBox(self.session.run.half_typed.at(self._asked_id), leaves="?!")
        self._entry = Entry(self._box)
        self._said = Lines(self._draw_said, "said")
        self._reading_above = ""
        self._figure = FittedLines(self._draw_figure, "figure")
        self._working = Lines(self._draw_working, "working")
        self._question = Lines(self._draw_question, "question")
        self._hints = FittedLines(self._draw_hints, "hints")
        self._side = FittedLines(self._draw_the_plan, "plan")

    def body(self) -> ComposeResult:
        with Horizontal(classes="body"):
            with Vertical(classes="main"):
                yield self.pane(self._question, "Question")
                yield self.pane(self._figure, "Diagram")
                yield self._working
                yield self.pane(VerticalGroup(self._said, self._entry, id="answering"), "Your answer", "active")
            with Vertical(classes="side wide-only"):
                yield self.pane(self._side, "Your working", "fill")
                yield self.pane(self._hints, "Why, and hints")

    @property
    def _drill(self) -> Drill:
        return self.session.drill

    @property
    def _asked_id(self) -> str:
        step = self._drill.asking or self._drill.step
        return step.id if step else ""

    def trail(self) -> list[str]:
        problem = self._drill.problem
        return trail(problem.skill, problem.title) if topic_of(problem.skill) else [problem.title]

    def topic(self) -> str:
        return topic_of(self._drill.problem.skill) or self._drill.problem.givens.topic()

    def status(self) -> Text:
        if self.is_narrow:
            return drill_panes.status(self._drill, 0, with_seed=False)
        return drill_panes.status(self._drill, 12 if self.is_wide else 5, with_seed=self.shows_seed)

    def commands(self) -> Iterator[Command]:
        if not self.check_action("next_level", ()):
            return
        for level in LEVELS:
            if level != self._drill.level:
                yield Command(f"Level: {level}", "", partial(self._set_level, level))

    def load(self) -> None:
        drill = self._drill
        self.set_class(not (drill.has_steps or drill.sheet.figure(drill.sheet.asked[0].scene)), "only-words")
        self.set_class(not drill.step, "finished")
        self._entry.display = drill.step is not None
        self._box.disabled = not drill.step or drill.level == "example"
        self.set_focus(None if self._box.disabled else self._box, scroll_visible=False)
        if drill.step:
            lead, advice, _ = asking.asked(drill)
            self._entry.ask(lead, advice)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        drill = self._drill
        match action:
            case "enter":
                return parameters == (self._enter_does(),)
            case "hint" | "open_steps":
                return bool(drill.step) and not drill.can_go_on and drill.takes_hints == (action == "hint")
            case "again":
                return parameters == ("unfinished" if drill.step else "finished",)
            case "go_on":
                return drill.can_go_on
            case "next_level":
                return bool(drill.step) and (drill.has_steps or drill.level == "example")
            case "show_working":
                return drill.has_steps and not self.is_wide and parameters != (self.has_class(_SHOWS_WORKING),)
        return True

    # Keys

    def action_enter(self, does: EnterDoes) -> None:
        session, typed = self.session, self._box.take()
        if does == "why":
            self.action_why()
            return
        if does == "next":
            self.action_onward()
            return
        if typed and does != "work":
            session.submit(typed)
        elif does in ("work", "go on"):
            session.go_on()
        elif does in ("pass", "show"):
            session.pass_on()
        elif does == "break":
            session.break_down()
        else:  # there is nothing in the box to check
            return
        session.run.half_typed.keep("", "")  # before the verdict is drawn, or a kill would bring the answer back
        self._reason = ""
        self.remove_class(_SHOWS_WORKING)  # the next step needs the diagram
        self._show_the_change()

    def action_go_on(self) -> None:
        does = self._enter_does()
        self._box.take()
        self.action_enter(does)

    def action_why(self) -> None:
        from tutor.practice.why import DrillPage

        drill = self._drill
        if drill.step and drill.level == "example" and not drill.has_asked_why:  # an example costs no hints
            self.session.ask_why()
        page = DrillPage(drill)
        self.tutor.explain(page, page.latest, self.topic())

    def action_hint(self) -> None:
        if self._has_typed_why:  # the question mark is a part of the question
            self.action_enter("why")
            return
        self.session.hint()
        self._show_the_change()

    action_open_steps = action_hint

    def action_next_level(self) -> None:
        self.session.next_level()
        self._show_the_change()

    def action_show_working(self, shown: bool) -> None:
        self.set_class(shown, _SHOWS_WORKING)
        self._follow_the_working()
        self.refresh_bindings()

    def action_onward(self) -> None:
        self.session.next()
        self.show_another_problem()

    def action_again(self, state: str) -> None:
        if state == "unfinished" and self._drill.tally().steps:
            self.tutor.confirm(
                "Start this problem again? Your working so far is dropped.", "start again", self._restart
            )
        else:
            self._restart()

    def action_up(self) -> None:
        if self.has_class(_SHOWS_WORKING) or self._box.disabled:
            self.action_scroll_by(-1)
        else:
            self._box.recall()

    def action_scroll_by(self, rows: int) -> None:
        scroll_one_of((self._said, self._figure, self._working, self._question, self._hints, self._side), rows)

    def on_input_changed(self) -> None:
        if self._drill.step:
            self.session.run.keep_half_typed(self._asked_id, self._box.value)
            self._show_the_reading(asking.asked(self._drill).step)

    def _show_the_reading(self, step: Step | None) -> None:
        """Shows how the box's text is read, at the end of the line or, if it is too long for that, above it."""
        reading = asking.reads_as(step, self._box.value)
        above = "" if self._entry.has_room_for(reading) else reading
        self._entry.remark("" if above else reading)
        if above != self._reading_above:
            self._reading_above = above
            self._said.redraw()

    def on_lines_picked(self, event: Lines.Picked) -> None:
        if (step := self._drill.step) and isinstance(choice := step.answer, Choice) and not self._box.disabled:
            letter = choice.letters[event.target]
            picked = set(filter(str.isalpha, self._box.value.upper())) ^ {letter} if choice.many else {letter}
            self._box.show(", ".join(sorted(picked)))

    def take_lines(self, box: AnswerBox, lines: list[str]) -> None:
        """Submits each line as an answer.

        It stops at the first that is not right, since the rest would be marked against the wrong steps.
        """
        for number, line in enumerate(lines, 1):
            box.replace(as_typed(line), *box.selection)
            if number == len(lines) or not box.value:
                continue
            self.action_enter(self._enter_does())
            if not self._drill.step or any(each.mark.verdict is not Verdict.RIGHT for each in self._drill.marked):
                self.tutor.say(f"The paste stopped here. Its last {counted(len(lines) - number, 'line')} went unused.")
                return

    def show_another_problem(self, reason: str = "") -> None:
        """Call this once the session has a new drill."""
        self._reason = reason
        self.session.store.news = ""
        self._box.show(self.session.run.half_typed.at(self._asked_id))
        self.remove_class(_SHOWS_WORKING)
        self._show_the_change()

    @property
    def _has_typed_why(self) -> bool:
        return self._box.value.strip(" ?").lower() == "why"

    def _enter_does(self) -> EnterDoes:
        drill = self._drill
        if not drill.step:
            return "next"
        if self._has_typed_why:
            return "why"
        if drill.can_go_on:
            return "work" if drill.level == "example" else "go on"
        if self._box.value.strip():
            return "check"
        if drill.asking:
            return "pass"
        if drill.breakdown and drill.breakdown.part:
            return "show"
        return "break" if drill.can_break_down else "check"

    def _set_level(self, level: Level) -> None:
        self.session.set_level(level)
        self._show_the_change()

    def _restart(self) -> None:
        self.session.restart()
        self.show_another_problem()

    def _show_the_change(self) -> None:
        self.load()
        self.redraw()
        self._said.scroll_home(animate=False, immediate=True)
        self._follow_the_working()

    def _follow_the_working(self) -> None:
        self._working.show_its_end()
        self._side.show_its_end()

    # Drawing

    def _draw_question(self, width: int) -> list[Text]:
        return worded(self._drill.sheet.setting, self._drill.sheet.task, width)

    def _draw_figure(self, width: int, height: int) -> list[Text]:
        """Where the working has no pane of its own, its latest lines share the figure's."""
        drill = self._drill
        if height < _LEAST_FIGURE and not drill.step:  # the summary has taken its rows
            latest = working.just_worked(drill, width)
            return latest if len(latest) <= height and not self.is_wide else []
        if self.is_wide:
            return centred_in_height(self._board.draw(drill, width, height), height)
        kept = max(_ROOM_FOR_A_MESSAGE - self._said.size.height, 0) if drill.step and not self.is_narrow else 0
        return drill_panes.board_with_working(drill, self._board, width, height, spare=kept)

    def _draw_working(self, width: int) -> list[Text]:
        return working.in_full(self._drill, width)

    def _draw_the_plan(self, width: int, height: int) -> list[Text]:
        return drill_panes.working_and_steps_left(self._drill, width, height)

    def _draw_hints(self, width: int, height: int) -> list[Text]:
        return drill_panes.hints(self._drill, self._reason, width, height)

    def _draw_said(self, width: int) -> list[Text]:
        drill, height = self._drill, self.app.size.height
        if not drill.step:
            return summary(self.session, width)
        hints = [] if self.is_wide else asking.hint_blocks(drill, self._reason, width)
        notes = asking.notes(drill, hints, width, most=max(height // 4, 4))
        has_the_screen = self.has_class("only-words") and not self.is_narrow and height >= _USUAL
        prompt = asking.prompt(drill, width, airy=height >= _ROOMY or has_the_screen)
        prompt = asking.reading_lines(self._reading_above, width) or prompt
        needs_a_gap = height >= (_USUAL if drill.marked else _ROOMY)
        return [*notes, *blank_if(bool(notes) and needs_a_gap), *prompt]
