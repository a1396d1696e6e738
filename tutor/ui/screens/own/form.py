"""Entering a problem, with its figure following what is typed."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from tutor import texts
from tutor.errors import printable
from tutor.practice.own.fields import TITLES, Field
from tutor.practice.own.form import Form
from tutor.practice.own.pages import Draft
from tutor.problems.givens import Givens
from tutor.ui.ascii import as_shown
from tutor.ui.base import Command, TutorScreen
from tutor.ui.screens.own import preview
from tutor.ui.screens.own.rows import Row, RowEditor
from tutor.ui.text import alert, centred, definitions, fitted, indented, pickable, pressable, wrap
from tutor.ui.widgets.answer_box import AnswerBox, as_typed
from tutor.ui.widgets.lines import FittedLines, Lines

_LABEL = 16  # columns
_STARTS_A_NUMBER = tuple("0123456789.-−[(")


class FormScreen(TutorScreen):
    guides = ("form",)
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter('next')", "next", priority=True),
        Binding("enter", "enter('save')", "save", priority=True),
        Binding("right", "cycle(1)", "choose", key_display="←→"),
        Binding("left", "cycle(-1)", show=False),
        Binding("ctrl+x", "transpose", "transpose", priority=True),  # the box would take it to mean cut
        Binding("ctrl+s", "save", "save"),
        Binding("down,tab", "move(1)", "next field", show=False, tooltip="Tab too", priority=True),
        Binding("up,shift+tab", "move(-1)", "previous field", show=False, tooltip="Shift+Tab too", priority=True),
        Binding("ctrl+u", "clear", "clear this field", show=False, priority=True),
    ]

    def __init__(self, form: Form, keep: Callable[[Givens], None], draft: str) -> None:
        """`keep` takes the finished problem. Until then it is saved as `draft`, to outlast a dropped link."""
        super().__init__()
        self._form, self._keep, self._draft = form, keep, Draft(self.session.store, draft)
        self._as_opened, self._as_drafted = form.filled, self._draft.fields
        form.texts = dict(self._as_drafted) or form.texts
        self._tried_saving, self._needs_redrawing = False, False
        self._field, self._box = form.fields()[0], AnswerBox()
        self._rows = RowEditor(self._draw_rows, self._box)
        self._work_it_out()
        self._fill_the_box()

    def body(self) -> ComposeResult:
        with Container(classes="body columns"):
            with Vertical(id="entering"):
                fields = Vertical(self._rows, Lines(self._draw_advice, "advice"))
                yield self.pane(fields, TITLES[self._form.kind][0], "active")
                yield self.pane(Lines(_draw_guide, "guide"), texts.help().guides["form"].title, "wide-only")
            with Vertical(id="result"):
                yield self.pane(Lines(self._draw_question, "question"), "Question", "wide-only")
                yield self.pane(FittedLines(self._draw_diagram, "figure"), "Diagram", "titled")

    def trail(self) -> list[str]:
        return ["Edit" if self._as_opened else TITLES[self._form.kind][0]]

    def status(self) -> Text:
        is_the_draft = self._as_drafted and self._form.filled == self._as_drafted
        said = "your draft; esc drops it" if self.is_narrow else "the draft that you left; esc drops it"
        return Text(said if is_the_draft else "", "warn")

    def commands(self) -> Iterator[Command]:
        for label in self._field.choices:
            yield Command(f"{self._field.label}: {label}", "", partial(self._choose, label))

    def load(self) -> None:
        self._box.display = not self._field.choices
        self.set_focus(self._box if self._box.display else None, scroll_visible=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "enter":
                return parameters == ("save" if self._enter_saves() else "next",)
            case "cycle":
                return bool(self._field.choices)
            case "clear":
                return not self._field.choices
            case "transpose":
                return self._field.key.endswith(" weights")
        return True

    def after_input(self) -> None:
        """A large problem is slow to work out, so that is done once for all the keys of a burst."""
        if self._needs_redrawing:
            self._needs_redrawing = False
            self._work_it_out()
            self.redraw()
            self._rows.follow()

    def leave(self) -> None:
        self._keep_draft()

    # Keys, pastes and clicks

    def action_back(self) -> None:
        if self._form.filled == self._as_opened:
            self._discard()
        else:
            self.tutor.confirm("Leave, and lose what you have typed?", "leave", self._discard)

    def action_enter(self, does: str) -> None:
        """A matrix can be typed with a row to a line."""
        text = self._form.text(self._field).rstrip()
        if self._form.wants_more_rows(self._field) and not text.endswith(";"):
            self._form.texts[self._field.key] = self._form.on_one_line(self._field, [text, ""])
            self.action_move(0)
        elif does == "save":
            self.action_save()
        else:
            self.action_move(1)

    def action_move(self, by: int) -> None:
        self._keep_draft()
        self._go_to(self._rows.at + by)

    def action_cycle(self, by: int) -> None:
        self._form.cycle(self._field, by)
        self._note_the_change()

    def action_clear(self) -> None:
        self._box.clear()

    def action_transpose(self) -> None:
        self._form.transpose(self._field)
        self.action_move(0)

    def action_save(self) -> None:
        errors, givens, _ = self._form.outcome()
        self._tried_saving = True
        if givens:
            self._keep(givens)
            self._draft.drop_once_saved(self._form.filled)
            return
        faulty = (index for index, field in enumerate(self._form.fields()) if field.key in errors)
        self._go_to(next(faulty, self._rows.at))

    def on_input_changed(self) -> None:
        self._form.texts[self._field.key] = self._box.value
        self._note_the_change()

    def on_key(self, event: events.Key) -> None:
        """At a field with choices, where there is no box to take the key."""
        if not (self._field.choices and event.is_printable and event.character):
            return
        if event.character.startswith(_STARTS_A_NUMBER) and self._pass_the_activation():
            self._box.insert_text_at_cursor(event.character)
        else:
            self._form.choose_by_initial(self._field, event.character)
            self._note_the_change()

    def on_paste(self, event: events.Paste) -> None:
        """At a field with choices. Digits show that the paste is of weights, in whatever notation."""
        if any(map(str.isdecimal, event.text)) and self._pass_the_activation():
            self._box.on_paste(event)

    def take_lines(self, box: AnswerBox, lines: list[str]) -> None:
        line = self._form.on_one_line(self._field, lines)
        box.replace(as_typed(line), *box.selection)

    def on_row_editor_row_clicked(self, event: RowEditor.RowClicked) -> None:
        self.action_move(event.index - self._rows.at)

    def on_lines_picked(self, event: Lines.Picked) -> None:
        self._choose(list(self._field.choices)[event.target])

    def _enter_saves(self) -> bool:
        return self._rows.at == len(self._form.fields()) - 1 and not self._form.wants_more_rows(self._field)

    def _pass_the_activation(self) -> bool:
        """Numbers typed at an activation are meant for the field below it. Returns whether it moved there."""
        is_an_activation = self._field.key.endswith(" activation")
        if is_an_activation:
            self.action_move(1)
        return is_an_activation

    def _choose(self, label: str) -> None:
        self._form.texts[self._field.key] = label
        self._note_the_change()

    def _go_to(self, index: int) -> None:
        fields = self._form.fields()
        self._rows.at = index % len(fields)
        self._field, self._needs_redrawing = fields[self._rows.at], True
        self._fill_the_box()
        self.load()

    def _fill_the_box(self) -> None:
        with self._box.prevent(AnswerBox.Changed):  # a file's text stays as it is until it is edited
            self._box.show(re.sub(r"\s", " ", self._form.text(self._field)))

    def _work_it_out(self) -> None:
        self._outcome = self._form.outcome()
        self._sketch = self._form.sketch()

    # The draft

    def _note_the_change(self) -> None:
        if not self._draft.exists:
            self._keep_draft()
        self._draft.keep_half_typed(self._field.key, self._form.filled.get(self._field.key, ""))
        self._needs_redrawing = True

    def _keep_draft(self) -> None:
        self._draft.keep({} if self._form.filled == self._as_opened else self._form.filled)

    def _discard(self) -> None:
        self._draft.keep({})
        self.tutor.close_screen(self)

    # Drawing

    def _draw_rows(self, width: int) -> Iterator[Row]:
        indent = 2 if self.is_narrow else _LABEL - 2
        for field in self._form.fields():
            is_shown = self._form.text(field) or self._tried_saving
            error = self._outcome.errors.get(field.key, "") if is_shown else ""
            below = indented(alert(printable(error), width - indent), indent)
            yield Row(self._line_of(field, width), range(_LABEL, width), below=below)

    def _line_of(self, field: Field, width: int) -> Text:
        label, text = as_shown(field.label).ljust(_LABEL - 2), self._form.text(field)
        if field.key == self._field.key:
            line = Text.assemble((f"▸ {label}", "lit"), style="bar")
            if field.choices:
                line += pressable(Text("‹ ", "accent"), "left") + pressable(Text(f"{text} ", "strong"), "right")
                line += pressable(Text("› ", "accent"), "right")
            return fitted(line, width, pad=True)
        value = Text(printable(text[:width]))
        if self.is_wide and not text:
            value = Text(field.hint, "faint")
        return fitted(Text.assemble((f"  {label}", "muted"), value), width)

    def _draw_advice(self, width: int) -> list[Text]:
        """About the field in hand, after any error that belongs to no one field."""
        field, error = self._field, alert(printable(self._outcome.errors.get("", "")), width)
        if not field.choices:
            return error + wrap(field.hint, width, "muted", Text(f"  {field.label}: ", "accent"))
        lines = [Text("  ")]
        for index, label in enumerate(field.choices):
            if lines[-1].cell_len + len(label) > width:
                lines.append(Text("  "))
            lines[-1] += pickable(Text(label, "lit" if label == self._form.text(field) else "muted"), index) + "   "
        return error + lines

    def _draw_question(self, width: int) -> list[Text]:
        if sheet := self._outcome.sheet:
            return preview.question(sheet, width)
        waiting = ", ".join(field.label for field in self._form.fields() if field.key in self._outcome.errors)
        return wrap(f"The question will appear here. It still needs: {waiting or 'a correction'}.", width, "muted")

    def _draw_diagram(self, width: int, height: int) -> list[Text]:
        sheet, blanks = self._sketch or (self._outcome.sheet, set())
        if sheet:
            return preview.diagram(sheet, width, height, blanks)
        said = wrap("The diagram will appear here as you type.", width, "muted")
        return preview.in_the_middle(centred(said, width), height)


def _draw_guide(width: int) -> list[Text]:
    return definitions(texts.help().guides["form"].rows, width)
