"""Find the error: point to the first wrong line, then correct it."""

from functools import partial

from rich.text import Text

from tutor.practice.coach.puzzle import Puzzle
from tutor.practice.problem import topic_of, trail
from tutor.ui.keys import Key, up_and_down
from tutor.ui.page import Page, Stack
from tutor.ui.text import indented, pickable, worded, wrap
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.asking import mark_lines
from tutor.ui.widgets.board import givens_board
from tutor.ui.widgets.scroll import around

_LINES_IN_VIEW = 7  # the figure gives way to this many
_PROMPT_ROWS = 3


class FindErrorPage(Page):
    widest = 104
    guides = ("find-the-error", "answers")

    def __init__(self, stack: Stack, puzzle: Puzzle) -> None:
        super().__init__(stack)
        self._puzzle, self._task = puzzle, puzzle.task
        self._box = AnswerBox(puzzle.run.half_typed.at(self._task.step.id))
        self._at, self._hint = self._task.wrong_line if self._task.found else 0, self._task.help

    def onward(self) -> None:
        self._puzzle.skip()
        self.back()

    def keep_half_typed(self) -> None:
        self._puzzle.run.keep_half_typed(self._task.step.id, self._box.text)

    def trail(self) -> list[str]:
        return [*trail(self._task.problem.skill, self._task.problem.title), "Find the error"]

    def topic(self) -> str | None:
        return topic_of(self._task.problem.skill)

    def keys(self) -> list[Key]:
        task = self._task
        if task.corrected:
            return [Key("enter", "go on", self.onward)]
        if task.found:
            keys = [Key("enter", "go on" if task.shown and not self._box.text else "check", self._correct)]
        else:
            keys = [
                Key("enter", "this line", partial(self.picked, self._at)),
                *up_and_down(self._move),
                *(Key(str(line + 1), "", partial(self._move_to, line)) for line in range(min(len(task.lines), 9))),
            ]
        return [*keys, Key("question_mark", "hint", self._ask), Key("ctrl+n", "skip", self.onward)]

    def box(self) -> AnswerBox | None:
        return self._box if self._task.found and not self._task.corrected else None

    def picked(self, target: int) -> None:
        if not self._task.found:
            self._at, self._hint = target, ""
            self._puzzle.point(target)

    def body(self, width: int, height: int) -> list[Text]:
        sheet, count = self._task.sheet, len(self._task.lines)
        top, below = worded(sheet.setting, sheet.task, width), indented(self._prompt(width - 2), 1)
        room = height - len(top) - max(len(below), _PROMPT_ROWS)
        board = givens_board(sheet, sheet.asked, "Someone's working", width, room - min(count, _LINES_IN_VIEW))
        shown = around(self._at, count, max(room - len(board), 1), partial(self._row, width))
        gap = [Text()] if len(top + board + shown + below) < height else []
        return (top + board + shown + gap + below)[-height:]

    def _row(self, width: int, index: int) -> list[Text]:
        if self._task.found and index == self._task.wrong_line:
            glyph, style = "✗", "bad"
        else:
            glyph, style = ("▸", "lit") if index == self._at else (" ", "")
        lead = Text.assemble((f" {glyph} ", style), (f"{index + 1:2}  ", "muted"))
        return [pickable(row, index) for row in wrap(str(self._task.lines[index][1]), width, style, lead)]

    def _prompt(self, width: int) -> list[Text]:
        task = self._task
        if task.corrected:
            return wrap(f"Found and corrected. {task.explanation}", width, lead=Text("✓ ", "good"))
        said = mark_lines(task.mark, "", width) if task.mark else wrap(self._hint, width, lead=Text("  hint  ", "warn"))
        if not task.found:
            return [*said, Text(f"  Which of these {len(task.lines)} lines is the first to go wrong?", "strong")]
        lead = Text(f"▸ Yes. It should be {task.step.symbol} = ", "lit")
        return [*said, Text.assemble(lead, self._box.draw(width - lead.cell_len))]

    def _move(self, by: int) -> None:
        self._move_to((self._at + by) % len(self._task.lines))

    def _move_to(self, line: int) -> None:
        self._at = line

    def _ask(self) -> None:
        self._puzzle.hint()
        self._hint = self._task.help

    def _correct(self) -> None:
        if typed := self._box.take():
            self._puzzle.correct(typed)
        elif self._task.shown:
            self._puzzle.go_on()
