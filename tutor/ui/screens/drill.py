"""The drill: the question, its figure, the working so far, and the answer box."""

from collections.abc import Callable, Sequence

from rich.text import Text

from tutor.engine.answers import Choice
from tutor.practice.drill import Drill
from tutor.practice.problem import Problem, topic_of, trail
from tutor.ui.keys import Key
from tutor.ui.page import Page, Stack
from tutor.ui.text import clock, indented, meter, worded
from tutor.ui.widgets import asking, working
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.board import Board
from tutor.ui.widgets.scroll import Scroll
from tutor.ui.widgets.summary import summary

_LEAST_BELOW = 7  # rows under the figure: the last line of working, a message, and the prompt
_FOR_A_MESSAGE = 3
_ROOMY = 28  # rows


class DrillPage(Page):
    """The session's drill. A subclass that sets other problems overrides `onward`."""

    widest = 104
    guides = ("answers", "levels", "figures")
    next_is = "next problem"
    shows_seed = True

    def __init__(self, stack: Stack, why: str = "") -> None:
        """`why` is shown until the first answer."""
        super().__init__(stack)
        self._why, self._board = why, Board()
        self._box = AnswerBox(self.session.run.half_typed.at(self._asked))
        self._scroll: Scroll | None = None  # set while the working fills the screen

    @property
    def _drill(self) -> Drill:
        return self.session.drill

    @property
    def _asked(self) -> str:
        """The id of the step that the box is for."""
        step = self._drill.asking or self._drill.step
        return step.id if step else ""

    def keep_half_typed(self) -> None:
        self.session.run.keep_half_typed(self._asked, self._box.text if self._asked else "")

    def onward(self) -> None:
        self.session.next()
        self.stack.close(then=DrillPage(self.stack))

    def trail(self) -> list[str]:
        problem = self._drill.problem
        return trail(problem.skill, problem.title) if topic_of(problem.skill) else [problem.title]

    def topic(self) -> str:
        return topic_of(self._drill.problem.skill) or self._drill.problem.givens.topic()

    def status(self) -> Text:
        drill, (done, turns) = self._drill, self._drill.place
        parts = (
            [] if drill.problem.seed is None or not self.shows_seed else [Text(f"seed {drill.problem.seed}", "muted")]
        )
        if drill.has_steps and drill.level == "answer" and drill.step:  # no ticking, so an idle screen sends nothing
            parts.append(Text.assemble(("answer · aim for ", "muted"), clock(drill.exam_seconds)))
        elif drill.has_steps:
            place = f" {done + 1} of {turns}" if drill.step else " done"
            parts.append(Text.assemble((f"{drill.level} ", "muted"), meter(done / turns, 5, "good"), place))
        return Text.assemble((" · ", "muted")).join(parts)

    def keys(self) -> list[Key]:
        drill = self._drill
        if not drill.step:
            keys = [Key("enter", self.next_is, self.onward)]
        elif drill.can_go_on:
            does = "work it" if drill.level == "example" else "go on"
            keys = [Key("enter", does, self._enter), Key("question_mark", "", self._go_on)]
        else:
            does = "hint" if drill.takes_hints else "steps"
            move = None if self._box.text else self._move_on_an_empty_box()
            keys = [
                Key("enter", move[0] if move else "check", self._enter),
                Key("question_mark", does, self.session.hint),
            ]
        if drill.step and (drill.has_steps or drill.level == "example"):
            keys.append(Key("ctrl+l", "level", self.session.next_level))
        if drill.has_steps:
            keys.append(Key("tab", "diagram" if self._scroll else "working", self._toggle_working))
        keys += self._scroll.keys() if self._scroll else []
        keys.append(Key("ctrl+n", "skip" if drill.step else "", self.onward, in_footer=not drill.has_steps))
        return [*keys, Key("ctrl+r", "again", self._ask_to_restart, in_footer=not drill.step)]

    def box(self) -> AnswerBox | None:
        return self._box if self._drill.step and self._drill.level != "example" else None

    def pasted(self, text: str) -> None:
        for number, line in enumerate(text.splitlines()):
            if number and self._drill.step and (self._box.text.strip() or self._drill.can_go_on):
                self._enter()
            super().pasted(line)

    def picked(self, target: int) -> None:
        if (step := self._drill.step) and isinstance(step.answer, Choice) and self.box():
            self._box.toggle(step.answer.letters[target], many=step.answer.many)

    def body(self, width: int, height: int) -> list[Text]:
        drill, inner = self._drill, width - 2
        top = [*([Text()] if height >= _ROOMY else []), *worded(drill.sheet.setting, drill.sheet.task, width)]
        room = height - len(top)
        if drill.step:
            prompt = asking.prompt(drill, self._box, inner, room)
            notes = asking.notes(drill, self._why, inner, most=min(max(room // 3, 4), room - len(prompt) - 1))
        else:
            notes, prompt = summary(self.session, inner, room - 3), []
        if self._scroll:
            lines = self._scroll.window(working.in_full(drill, inner), room - len(notes + prompt) - 1)
            return top + indented([*lines, Text(), *notes, *prompt], 1)

        below = max(_LEAST_BELOW, len(prompt) + _FOR_A_MESSAGE, len(notes + prompt) + (not drill.step))
        top += self._board.draw(drill, width, room - below)
        room = height - len(top)
        spare = room - len(notes + prompt)
        before_notes = [Text()] if spare > 1 or (spare > 0 and not drill.earned.lines) else []
        before_prompt = [Text()] if spare > 2 and notes and prompt else []
        lines = [*before_notes, *notes, *before_prompt, *prompt]
        lines = working.so_far(drill, inner, room - len(lines)) + lines
        return (top + indented(lines + working.to_come(drill, inner, room - len(lines) - 1), 1))[-height:]

    def _move_on_an_empty_box(self) -> tuple[str, Callable[[], None]] | None:
        """What Enter does after a miss when nothing is typed, with its label for the footer."""
        drill = self._drill
        if drill.asking:
            return "pass", self.session.pass_on
        if drill.breakdown and drill.breakdown.part:
            return "show it", self.session.pass_on
        return ("break it down", self.session.break_down) if drill.can_break_down else None

    def _enter(self) -> None:
        if (typed := self._box.take()) and self._drill.level != "example":
            self.session.submit(typed)
        elif self._drill.can_go_on:
            self.session.go_on()
        elif move := self._move_on_an_empty_box():
            _, make_it = move
            make_it()
        else:
            return
        self._scroll, self._why = None, ""  # the next step needs the diagram, and the room

    def _go_on(self) -> None:
        self._box.take()
        self._enter()

    def _ask_to_restart(self) -> None:
        if self._drill.step and self._drill.tally().steps:
            self.stack.confirm(
                "Start this problem again? Your working so far is dropped.", "start again", self._restart
            )
        else:
            self._restart()

    def _restart(self) -> None:
        self.session.restart()
        self._box, self._scroll = AnswerBox(), None

    def _toggle_working(self) -> None:
        self._scroll = None if self._scroll else Scroll(from_the_end=True)


class OneDrillPage(DrillPage):
    """Of a problem that was chosen for itself, so that no other follows it."""

    next_is = "done"

    def onward(self) -> None:
        self.session.skip()
        self.back()


class FolderPage(DrillPage):
    """Of a teacher's problems, in turn."""

    def __init__(self, stack: Stack, problems: Sequence[Problem], at: int = 0) -> None:
        stack.session.begin(problems[at])
        super().__init__(stack)
        self._problems, self._at = problems, at

    def trail(self) -> list[str]:
        return [f"Problem {self._at + 1} of {len(self._problems)}", *super().trail()]

    def onward(self) -> None:
        more = self._at + 1 < len(self._problems)
        self.stack.close(then=FolderPage(self.stack, self._problems, self._at + 1) if more else None)


def practise(stack: Stack, source: str) -> None:
    stack.session.practise(source)
    stack.open(DrillPage(stack))
