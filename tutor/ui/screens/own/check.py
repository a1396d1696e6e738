"""Check my working: fill in any values from paper, and see the first that is wrong."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from tutor import plain
from tutor.engine.answers import Witness
from tutor.engine.verdicts import Verdict
from tutor.engine.working import Working
from tutor.engine.worksheet import Step
from tutor.errors import printable
from tutor.practice.own.confirming import FoundMistake
from tutor.practice.own.conventions import fitting_convention
from tutor.practice.own.shelved import ShelvedProblem
from tutor.practice.own.working import mark_all, marked, value_to_ask_for
from tutor.practice.why import Page
from tutor.ui.ascii import as_shown
from tutor.ui.base import TutorScreen
from tutor.ui.screens.own import findings, preview
from tutor.ui.screens.own.rows import Row, RowEditor
from tutor.ui.screens.own.steps import StepChooser
from tutor.ui.text import fitted, heading, padded, worded, wrap
from tutor.ui.widgets.answer_box import AnswerBox, as_typed
from tutor.ui.widgets.asking import VERDICT_STYLES, hint_lines, reading_lines, reads_as
from tutor.ui.widgets.board import givens_board
from tutor.ui.widgets.lines import FittedLines, Lines
from tutor.words import counted

_VALUE, _NARROW_VALUE, _FORMULA, _VERDICT = 16, 11, 40, 13  # columns


class CheckScreen(TutorScreen):
    guides = ("check", "answers")
    AUTO_FOCUS = "AnswerBox"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", "check", priority=True),
        Binding("ctrl+s", "switch", "switch convention", tooltip="To the one that your values fit"),
        Binding("ctrl+s", "keep_the_mistake", "to notebook", tooltip="Keep the mistake in your notebook"),
        Binding(
            "greater_than_sign",
            "go_to_the_request",
            "asked row",
            priority=True,
            tooltip="Go to the row that the tutor asks about",
        ),
        Binding("question_mark", "hint", "hint", priority=True, tooltip="The worked line of this row"),
        Binding("exclamation_mark", "why", "why?", priority=True, tooltip="Explain the first wrong value, or this row"),
        Binding("tab", "show_diagram(True)", "diagram"),
        Binding("tab", "show_diagram(False)", "working"),
        Binding("ctrl+o", "find", "find a row", tooltip="Find a row by its symbol or meaning"),
        Binding("down", "move(1)", "next row", show=False, priority=True),
        Binding("up", "move(-1)", "previous row", show=False, priority=True),
        Binding("pagedown", "move(10)", show=False, priority=True),
        Binding("pageup", "move(-10)", show=False, priority=True),
        Binding("ctrl+home", "go_to_an_end(-1)", "first row", show=False, priority=True),
        Binding("ctrl+end", "go_to_an_end(1)", "last row", show=False, priority=True),
        Binding("home", "go_past_the_text(-1)", show=False, priority=True),
        Binding("end", "go_past_the_text(1)", show=False, priority=True),
        Binding("ctrl+r", "again", "again", show=False, tooltip="Clear every value"),
    ]

    def __init__(self, shelved: ShelvedProblem, asked: Sequence[Step]) -> None:
        """It opens at a value that was left half typed, or else at the first of those that are `asked` for."""
        super().__init__()
        self._shelved = shelved
        self._typed = shelved.working()
        self._half_typed = shelved.half_typed()
        self._box = AnswerBox(leaves="?>!")
        self._hinted = False
        self._rows = RowEditor(self._draw_rows, self._box)
        self._said = Lines(self._draw_said, "findings")
        self._take_up_the_problem()
        places = [self._half_typed.place, *(step.id for step in asked), *(step.copies for step in asked)]
        self._take_row(next((self._row_of[id] for id in places if id in self._row_of), 0))
        if text := self._half_typed.at(self._step.id):
            self._box.show(text)

    def body(self) -> ComposeResult:
        with Container(classes="body columns"):
            with Vertical(id="given"):
                yield self.pane(Lines(self._draw_question, "question"), "Question")
                yield self.pane(FittedLines(self._draw_diagram, "figure"), "Diagram")
            with Vertical(id="yours"):
                yield self.pane(self._rows, "Your working", "active", "titled")
                yield self.pane(self._said, "What it shows")

    @property
    def _step(self) -> Step:
        return self._steps[self._rows.at]

    @property
    def _is_a_design(self) -> bool:
        """Whether the problem asks for a design.

        Then only the task says what the design must compute, and its one step's meaning says how to type it.
        """
        return all(isinstance(step.answer, Witness) for step in self._steps)

    @property
    def _requested_row(self) -> int | None:
        """The row of the value that would show where the first slip is."""
        return self._row_of.get(self._question.id) if self._question else None

    @property
    def _first_wrong(self) -> Step | None:
        """An edit of the problem can leave a value whose step has no row any more, and so no "Why?"."""
        return next((step for step in marked(self._marks, Verdict.WRONG) if step.id in self._row_of), None)

    def trail(self) -> list[str]:
        return ["Check my working"]

    def status(self) -> Text:
        return Text(f"{self._rows.at + 1} of {len(self._steps)}", "muted")

    def topic(self) -> str:
        return self._shelved.problem.givens.topic()

    def load(self) -> None:
        if self._in_ascii != plain.wanted():
            self._forget_the_drawn_rows()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "show_diagram":
                return not self.is_wide and parameters != (self.has_class("shows-diagram"),)
            case "switch":
                return self._other_convention is not None
            case "go_to_the_request":
                return self._requested_row not in (None, self._rows.at)
            case "keep_the_mistake":
                return self._found is not None and not self._found.is_in_the_notebook(self.session.store)
        return True

    def leave(self) -> None:
        self._keep_the_box()

    # Keys, pastes and clicks

    def action_enter(self) -> None:
        self.action_move(1)

    def action_move(self, by: int) -> None:
        self.action_go_to(self._rows.at + by)

    def action_go_to(self, index: int) -> None:
        self._keep_the_box()
        self._show_row(index)

    def action_go_to_an_end(self, direction: int) -> None:
        self.action_move(direction * len(self._steps))

    def action_go_past_the_text(self, direction: int) -> None:
        """Home and End move the cursor first, since a sign at the start of a value often needs changing."""
        key, row, end = ("Home", "first", 0) if direction < 0 else ("End", "last", len(self._box.value))
        if self._box.cursor_position == end:
            self.action_go_to_an_end(direction)
        else:
            self._box.cursor_position = end
            if 0 <= self._rows.at + direction < len(self._steps):
                self.tutor.say(f"Press {key} again to go to the {row} row.")

    def action_go_to_the_request(self) -> None:
        assert self._requested_row is not None
        self.action_go_to(self._requested_row)

    def action_find(self) -> None:
        self.app.push_screen(StepChooser("Find a row", self._sheet, self._step.id, self._go_to_step))

    def action_hint(self) -> None:
        self._hinted = not self._hinted
        self._said.redraw()

    def action_why(self) -> None:
        self.action_move(0)  # the value in the box may be the wrong one
        self.tutor.explain(Page(self._sheet), self._first_wrong or self._step, self.topic())

    def action_show_diagram(self, shown: bool) -> None:
        self.set_class(shown, "shows-diagram")
        self.refresh_bindings()

    def action_again(self) -> None:
        self.tutor.confirm("Start again? Every value here is cleared.", "clear them", self._clear)

    def action_switch(self) -> None:
        assert self._other_convention
        other, id, before = self._other_convention, self._step.id, self._typed
        self._keep_the_box()
        self._shelved.change(other.givens)
        renamed = {step: text for step, text in other.typed.items() if step not in before}  # as b is to theta
        self._shelved.keep_working(dict.fromkeys(before.keys() - other.typed.keys(), "") | renamed)
        self._typed = self._shelved.working()
        self._half_typed = self._shelved.half_typed()  # an example has become a copy, with a name of its own
        self._take_up_the_problem()
        self._show_row(self._row_of.get(id, 0))

    def action_keep_the_mistake(self) -> None:
        assert self._found
        keep = partial(self._found.put_in_the_notebook, self.session.store)
        self.tutor.confirm(f"Did you make the mistake {self._found.name}?", "keep it in my notebook", keep)

    def on_input_changed(self) -> None:
        id, text = self._step.id, self._box.value
        if self._step.answer.symbolic:
            self._said.redraw()
        self._half_typed.keep(id, "" if text.strip() == self._typed.get(id, "") else text)
        self._rows.follow()

    def take_lines(self, box: AnswerBox, lines: list[str]) -> None:
        """Fills one row after another. An empty line passes over its row."""
        steps = self._steps[self._rows.at :]
        if len(lines) > len(steps):
            self.tutor.say(f"That paste has {len(lines)} lines, but there is room for {counted(len(steps), 'line')}.")
            return
        self._keep({step.id: text for step, text in zip(steps, map(as_typed, lines), strict=False) if text})
        self._show_row(self._rows.at + len(lines) - 1)

    def on_row_editor_row_clicked(self, event: RowEditor.RowClicked) -> None:
        self.action_go_to(event.index)

    def _go_to_step(self, id: str) -> None:
        self.action_go_to(self._row_of[id])

    def _take_row(self, index: int) -> None:
        self._rows.at = min(max(index, 0), len(self._steps) - 1)
        self._hinted = False
        self._box.show(self._typed.get(self._step.id, ""))

    def _show_row(self, index: int) -> None:
        self._take_row(index)
        self.redraw()
        self._rows.follow()

    # The values and their marks

    def _take_up_the_problem(self) -> None:
        self._sheet = self._shelved.whole_sheet()
        self._working = Working(self._sheet)
        self._steps = self._working.steps_with_lines()
        self._row_of = {step.id: index for index, step in enumerate(self._steps)}
        self._forget_the_drawn_rows()
        self._mark()

    def _mark(self) -> None:
        self._marks = mark_all(self._sheet, self._typed)
        self._question = value_to_ask_for(self._sheet, self._marks)
        self._other_convention = fitting_convention(
            self._shelved.problem._replace(sheet=self._sheet), self._typed, self._marks
        )
        self._found = None
        if (wrong := self._first_wrong) and not (self._question or self._other_convention):
            self._found = FoundMistake.behind(self._shelved.problem, wrong, self._typed[wrong.id], self._marks[wrong])

    def _keep_the_box(self) -> None:
        id, text = self._step.id, self._box.value.strip()
        if text != self._typed.get(id, ""):
            self._keep({id: text})
        self._half_typed.keep(id, "")

    def _keep(self, changed: dict[str, str]) -> None:
        self._shelved.keep_working(changed)
        self._typed = self._shelved.working()  # with any values from another terminal
        self._mark()

    def _clear(self) -> None:
        self._keep(dict.fromkeys(self._typed, ""))
        self._show_row(0)

    # Drawing

    def _forget_the_drawn_rows(self) -> None:
        self._drawn_rows: dict[tuple[object, ...], Row] = {}
        self._in_ascii = plain.wanted()
        self._longest_symbol = max(len(as_shown(step.symbol)) for step in self._steps)

    def _draw_question(self, width: int) -> list[Text]:
        sheet = self._shelved.problem.sheet
        return worded(sheet.setting, sheet.task if self.is_wide or self._is_a_design else "", width)

    def _draw_diagram(self, width: int, height: int) -> list[Text]:
        return preview.in_the_middle(givens_board(self._sheet, [self._step], "", width, height), height)

    def _draw_rows(self, width: int) -> Iterator[Row]:
        """There may be thousands of rows, so each is drawn again only if it has changed."""
        at, typed, marks = self._rows.at, self._typed, self._marks
        for index, step in enumerate(self._steps):
            mark = marks.get(step)
            state = (index, index == at, typed.get(step.id), mark and mark.verdict, width)
            if state not in self._drawn_rows:
                self._drawn_rows[state] = self._draw_row(index, width)
            yield self._drawn_rows[state]

    def _draw_row(self, index: int, width: int) -> Row:
        step, is_here = self._steps[index], index == self._rows.at
        symbol = padded(as_shown(step.symbol), min(self._longest_symbol, width // 2))
        line = Text(style="bar" if is_here else "")
        line.append(f"{'▸' if is_here else ' '} {symbol} = ", "lit" if is_here else "")
        room = _NARROW_VALUE if self.is_narrow else _VALUE
        if step.answer.symbolic or self._is_a_design:
            room = max(room, min(width - line.cell_len - _VERDICT, _FORMULA))
        box = range(line.cell_len, min(line.cell_len + room, width))
        line += fitted(Text(printable(self._typed.get(step.id, "")), "strong"), len(box), pad=True)
        if mark := self._marks.get(step):
            line.append(f" {mark.verdict.glyph} {mark.verdict}", VERDICT_STYLES[mark.verdict])
        elif not self.is_narrow and not self._is_a_design:
            line.append(f" {step.meaning}", "" if is_here else "muted")
        starts_a_stage = index == 0 or self._steps[index - 1].stage != step.stage
        return Row(fitted(line, width, pad=is_here), box, [heading(step.stage, width)] if starts_a_stage else ())

    def _draw_said(self, width: int) -> list[Text]:
        title = self._step.meaning if self.is_narrow and not self._is_a_design else ""
        edge = [] if self.is_wide else [fitted(heading(title, width), width)]
        if self._step.answer.symbolic:
            edge += reading_lines(reads_as(self._step, self._box.value), width)
        if self._hinted:
            worked = self._working.line(self._step, self._sheet.value(self._step))
            return edge + hint_lines("worked", str(worked), width)
        if self._is_a_design and not self._marks:
            return edge + wrap(self._step.meaning, width, "muted")
        lines = findings.findings(self._sheet, self._marks, width)
        if self._question:
            is_elsewhere = self._requested_row not in (None, self._rows.at)
            lines += findings.request(self._sheet, self._marks, self._question, width, is_elsewhere=is_elsewhere)
        lines += findings.carried_slips(self._marks, width)
        if self._other_convention:
            lines += findings.other_convention(self._other_convention.words, width, is_own=self._shelved.is_own)
        elif self._first_wrong and not self._question:
            lines += findings.way_to_why(self._sheet.name(self._first_wrong), width)
        if self._found:
            lines += findings.way_to_the_notebook(width, is_there=self._found.is_in_the_notebook(self.session.store))
        return edge + lines
