"""Check my working: fill in any values from paper, and see the first that is wrong."""

from functools import partial

from rich.text import Text

from tutor.engine.verdicts import Verdict
from tutor.engine.working import Working
from tutor.practice.own.kept import Kept
from tutor.practice.own.working import fitting_convention, mark_all, value_to_ask_for
from tutor.ui.keys import Key, up_and_down
from tutor.ui.page import Page, Stack
from tutor.ui.text import alert, fitted, heading, pickable, worded, wrap
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.asking import VERDICT_STYLES, hint_lines, mark_lines
from tutor.ui.widgets.board import givens_board
from tutor.ui.widgets.scroll import around
from tutor.words import counted

_MESSAGE_ROWS, _ENTRY_COLUMNS, _PAGE = 5, 16, 10


class CheckPage(Page):
    guides = ("check", "answers")

    def __init__(self, stack: Stack, kept: Kept) -> None:
        super().__init__(stack)
        self._kept, self._typed = kept, kept.working()
        self._at, self._shows_diagram = 0, False
        self._half_typed = kept.half_typed()
        self._take_up_the_problem()
        ids = [step.id for step in self._steps]
        if self._half_typed.place in ids:
            self._at, self._box = ids.index(self._half_typed.place), AnswerBox(self._half_typed.text)

    def trail(self) -> list[str]:
        return ["Check my working"]

    def topic(self) -> str:
        return self._kept.problem.givens.topic()

    def keys(self) -> list[Key]:
        clear = partial(self.stack.confirm, "Start again? Every value here is cleared.", "clear them", self._clear)
        return [
            Key("enter", "check", partial(self._move, 1)),
            *([Key("ctrl+s", "save that convention", self._switch)] if self._other else []),
            Key("question_mark", "hint", self._hint),
            Key("tab", "working" if self._shows_diagram else "diagram", self._toggle_diagram),
            *up_and_down(self._move),
            Key("pagedown", "", partial(self._move, _PAGE)),
            Key("pageup", "", partial(self._move, -_PAGE)),
            Key("ctrl+r", "again", clear, in_footer=False),
        ]

    def back(self) -> None:
        self._move(0)
        self.keep_half_typed()
        super().back()

    def keep_half_typed(self) -> None:
        id, text = self._steps[self._at].id, self._box.text
        self._half_typed.keep(id, "" if text.strip() == self._typed.get(id, "") else text)

    def box(self) -> AnswerBox:
        return self._box

    def pasted(self, text: str) -> None:
        for number, line in enumerate(text.splitlines()):
            if number:
                self._move(1)
            super().pasted(line)

    def picked(self, target: int) -> None:
        self._move(target - self._at)

    def body(self, width: int, height: int) -> list[Text]:
        step = self._steps[self._at]
        top, message = worded(self._sheet.setting, "", width), self._message(width)
        room = height - len(top) - 1 - max(len(message), _MESSAGE_ROWS)
        if self._shows_diagram:
            rows = [*givens_board(self._sheet, [step], step.stage, width, room - 1), self._rows(width, self._at)[-1]]
        else:
            rows = around(self._at, len(self._steps), room, partial(self._rows, width))
        return [*top, *rows, heading(f"{self._at + 1} of {len(self._steps)}", width), *message]

    def _take_up_the_problem(self) -> None:
        self._sheet = self._kept.problem.asking([]).sheet
        self._working = Working(self._sheet)
        self._steps = self._working.steps_with_lines()
        self._column = max(len(step.symbol) for step in self._steps)
        self._mark()
        self._go_to(self._at)

    def _mark(self) -> None:
        self._marks = mark_all(self._sheet, self._typed)
        self._question = value_to_ask_for(self._sheet, self._marks)
        self._other = fitting_convention(self._kept.problem, self._typed, self._marks)

    def _rows(self, width: int, index: int) -> list[Text]:
        step, here = self._steps[index], index == self._at
        entry = self._box.draw(_ENTRY_COLUMNS) if here else Text(self._typed.get(step.id, ""))
        if mark := self._marks.get(step):
            aside = Text(f"{mark.verdict.glyph} {mark.verdict}", VERDICT_STYLES[mark.verdict])
        else:
            aside = Text(step.meaning, "muted" if here else "faint")
        label = Text(f"{' ▸' if here else '  '} {step.symbol:{self._column}} = ", "lit" if here else "")
        row = pickable(fitted(Text.assemble(label, fitted(entry, _ENTRY_COLUMNS + 1, pad=True), aside), width), index)
        starts_a_stage = not index or self._steps[index - 1].stage != step.stage
        return [heading(step.stage, width), row] if starts_a_stage else [row]

    def _message(self, width: int) -> list[Text]:
        if self._hinted:
            return hint_lines("worked", str(self._working.solution([self._steps[self._at]])[0][1]), width)
        if not (marks := self._marks):
            return wrap("Type whichever values you have on paper, and pass over the rest.", width, "muted")
        wrong, carried, doubted = (
            [step for step, mark in marks.items() if mark.verdict in verdicts]
            for verdicts in ([Verdict.WRONG], [Verdict.CARRIED], [Verdict.IMPRECISE, Verdict.UNREADABLE])
        )
        if not (wrong or doubted):
            said = (
                f"All {len(marks)} values that you have given check out." if len(marks) > 1 else "That value is right."
            )
            return wrap(said, width, "good")
        first = (wrong or doubted)[0]
        name = self._sheet.name(first)
        lines = mark_lines(marks[first], f"The first wrong value is {name}. " if wrong else f"{name}: ", width)
        if self._question:
            asking = f"What did you get for {self._sheet.name(self._question)}? Fill it in, to find the first slip."
            lines += wrap(asking, width, lead=Text("▸ ", "lit"))
        if carried:
            verb = "carries" if len(carried) == 1 else "carry"
            said = f"{counted(len(carried), 'later value')} only {verb} a slip on, by the right method."
            lines += wrap(said, width, lead=Text("↳ ", "warn"))
        if self._other:
            switched = "it" if self._kept.is_own else "a copy"
            lines += alert(
                f"Your values all fit another convention: {self._other.words}. ^s switches {switched}.", width
            )
        return lines

    def _move(self, by: int) -> None:
        id, text = self._steps[self._at].id, self._box.text.strip()
        if text != self._typed.get(id, ""):
            self._keep({id: text})
        self._go_to(self._at + by)

    def _go_to(self, index: int) -> None:
        self._at, self._hinted = min(max(index, 0), len(self._steps) - 1), False
        self._box = AnswerBox(self._typed.get(self._steps[self._at].id, ""))

    def _keep(self, changed: dict[str, str]) -> None:
        self._kept.keep_working(changed)
        self._typed = self._kept.working()  # with any values from another terminal
        self._mark()

    def _clear(self) -> None:
        self._keep(dict.fromkeys(self._typed, ""))
        self._go_to(0)

    def _hint(self) -> None:
        self._hinted = not self._hinted

    def _toggle_diagram(self) -> None:
        self._shows_diagram = not self._shows_diagram

    def _switch(self) -> None:
        assert self._other
        self._kept.change(self._other.givens)
        self._take_up_the_problem()
