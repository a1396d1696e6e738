"""Find the error: point to the first wrong line, then correct it."""

from functools import partial

from rich.text import Text

from tutor.practice.coach.find_error import FindError
from tutor.practice.coach.review import record_puzzle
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

    def __init__(self, stack: Stack, puzzle: FindError) -> None:
        super().__init__(stack)
        self.puzzle, self._box = puzzle, AnswerBox()
        self._at, self._hint = 0, ""

    def onward(self) -> None:
        self.back()

    def trail(self) -> list[str]:
        return [*trail(self.puzzle.problem.skill, self.puzzle.problem.title), "Find the error"]

    def topic(self) -> str | None:
        return topic_of(self.puzzle.problem.skill)

    def keys(self) -> list[Key]:
        puzzle = self.puzzle
        if puzzle.corrected:
            return [Key("enter", "go on", self.onward)]
        if puzzle.found:
            keys = [Key("enter", "go on" if puzzle.shown and not self._box.text else "check", self._correct)]
        else:
            keys = [
                Key("enter", "this line", partial(self.picked, self._at)),
                *up_and_down(self._move),
                *(Key(str(line + 1), "", partial(self._move_to, line)) for line in range(min(len(puzzle.lines), 9))),
            ]
        return [*keys, Key("question_mark", "hint", self._ask), Key("ctrl+n", "skip", self.onward)]

    def box(self) -> AnswerBox | None:
        return self._box if self.puzzle.found and not self.puzzle.corrected else None

    def picked(self, target: int) -> None:
        if not self.puzzle.found:
            self._at, self._hint = target, ""
            self.puzzle.point(target)

    def body(self, width: int, height: int) -> list[Text]:
        sheet, count = self.puzzle.sheet, len(self.puzzle.lines)
        top, below = worded(sheet.setting, sheet.task, width), indented(self._prompt(width - 2), 1)
        room = height - len(top) - max(len(below), _PROMPT_ROWS)
        board = givens_board(sheet, sheet.asked, "Someone's working", width, room - min(count, _LINES_IN_VIEW))
        shown = around(self._at, count, max(room - len(board), 1), partial(self._row, width))
        gap = [Text()] if len(top + board + shown + below) < height else []
        return (top + board + shown + gap + below)[-height:]

    def _row(self, width: int, index: int) -> list[Text]:
        if self.puzzle.found and index == self.puzzle.wrong_line:
            glyph, style = "✗", "bad"
        else:
            glyph, style = ("▸", "lit") if index == self._at else (" ", "")
        lead = Text.assemble((f" {glyph} ", style), (f"{index + 1:2}  ", "muted"))
        return [pickable(row, index) for row in wrap(str(self.puzzle.lines[index][1]), width, style, lead)]

    def _prompt(self, width: int) -> list[Text]:
        puzzle = self.puzzle
        if puzzle.corrected:
            return wrap(f"Found and corrected. {puzzle.explanation}", width, lead=Text("✓ ", "good"))
        said = (
            mark_lines(puzzle.mark, "", width)
            if puzzle.mark
            else wrap(self._hint, width, lead=Text("  hint  ", "warn"))
        )
        if not puzzle.found:
            return [*said, Text(f"  Which of these {len(puzzle.lines)} lines is the first to go wrong?", "strong")]
        lead = Text(f"▸ Yes. It should be {puzzle.step.symbol} = ", "lit")
        return [*said, Text.assemble(lead, self._box.draw(width - lead.cell_len))]

    def _move(self, by: int) -> None:
        self._move_to((self._at + by) % len(self.puzzle.lines))

    def _move_to(self, line: int) -> None:
        self._at = line

    def _ask(self) -> None:
        self._hint = self.puzzle.hint()

    def _correct(self) -> None:
        if typed := self._box.take():
            self.puzzle.correct(typed)
        else:
            self.puzzle.go_on()
        if self.puzzle.corrected:
            record_puzzle(self.session, self.puzzle)
