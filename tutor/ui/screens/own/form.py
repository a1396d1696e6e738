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
from textual.timer import Timer

from tutor import texts
from tutor.errors import printable, quoted
from tutor.practice.own.fields import MORE, Field
from tutor.practice.own.form import Form
from tutor.practice.own.layouts import FUNCTIONS
from tutor.practice.own.pages import Draft
from tutor.practice.own.sketch import sketch
from tutor.practice.own.spelling import Spelling
from tutor.problems.givens import Givens
from tutor.ui.base import Command, TutorScreen
from tutor.ui.screens.own import field_lines, preview
from tutor.ui.screens.own.rows import Row, RowEditor
from tutor.ui.text import alert, centred, definitions, heading, wrap
from tutor.ui.widgets.answer_box import AnswerBox, as_typed
from tutor.ui.widgets.lines import FittedLines, Lines

_FEW_FIELDS = 6  # they leave room for the question, even in a small window
_LARGE = 3000  # characters; a form with more is worked out only once the typing pauses
_PAUSE = 0.4  # seconds
_STARTS_A_NUMBER = tuple("0123456789.-−[(")


class FormScreen(TutorScreen):
    guides = ("form",)
    AUTO_FOCUS = ""  # at a field with choices, the box is hidden and must not take the keys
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
        self._form = form
        self._keep = keep
        self._draft = Draft(self.session.store, draft)
        self._as_opened, self._as_drafted = form.filled, self._draft.fields
        form.texts = dict(self._as_drafted) or form.texts
        self._tried_saving = False
        self._is_mid_value = False
        self._needs_redrawing = False
        self._worked_out: dict[str, str] | None = None  # the texts that the outcome and the sketch are of
        self._pause: Timer | None = None
        self._row_last_drawn = 0
        self._field = form.fields()[0]
        self._spelling = Spelling(self._field.choices)
        self._box = AnswerBox()
        self._rows = RowEditor(self._draw_rows, self._box)
        self.set_class(form.kind not in (*FUNCTIONS, "graph") and len(form.fields()) <= _FEW_FIELDS, "few-fields")
        self._work_it_out()
        self._fill_the_box()

    def body(self) -> ComposeResult:
        with Container(classes="body columns"):
            with Vertical(id="entering"):
                fields = Vertical(self._rows, Lines(self._draw_advice, "advice"), id="fields")
                yield self.pane(fields, self._form.layout.title, "active")
                yield self.pane(Lines(self._draw_steps, "steps"), "The steps")
                yield self.pane(Lines(_draw_guide, "guide"), texts.help().guides["form"].title, "wide-only")
            with Vertical(id="result"):
                yield self.pane(Lines(self._draw_question, "question"), "Question", "wide-only", "titled")
                yield self.pane(FittedLines(self._draw_diagram, "figure"), "Diagram")

    def trail(self) -> list[str]:
        return ["Edit" if self._as_opened else self._form.layout.title]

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
                return _is_a_layers_weights(self._field)
        return True

    def after_input(self) -> None:
        """A large problem is slow to work out, so that is done once for all the keys of a burst."""
        if not self._needs_redrawing:
            return
        if self._pause:
            self._pause.stop()
        if self._rows.at == self._row_last_drawn and sum(map(len, self._form.texts.values())) > _LARGE:
            self._pause = self.set_timer(_PAUSE, self._catch_up)
            self._rows.follow()
        else:
            self._catch_up()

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
            self._is_mid_value = True
        elif does == "save":
            self.action_save()
        else:
            self.action_move(1)

    def action_move(self, by: int) -> None:
        self._keep_draft()
        self._go_to(self._rows.at + by)

    def action_cycle(self, by: int) -> None:
        self._form.cycle(self._field, by)
        self._spelling.typed = ""
        self._note_the_change()

    def action_clear(self) -> None:
        self._box.clear()

    def action_transpose(self) -> None:
        self._form.transpose(self._field)
        self.action_move(0)

    def action_save(self) -> None:
        self._go_to(self._rows.at)  # values that were typed among the equations go to their own field
        errors, givens, _ = self._form.outcome()
        self._tried_saving = True
        if givens:
            self._keep(givens)
            self._draft.drop_once_saved(self._form.filled)
            return
        faulty = (index for index, field in enumerate(self._form.fields()) if field.key in errors)
        self._go_to(next(faulty, self._rows.at))

    def on_input_changed(self) -> None:
        """A value that is half typed is not an error yet. A pasted one is whole."""
        is_pasted = len(self._box.value) > len(self._form.text(self._field)) + 1
        self._is_mid_value = not (is_pasted or self._error_at(self._field))
        self._form.texts[self._field.key] = self._box.value
        self._note_the_change()

    def on_key(self, event: events.Key) -> None:
        """Takes a key at a field with choices, where there is no box to take it."""
        if event.key == "backspace":
            self._spelling.typed = self._spelling.typed[:-1]
        if not (self._field.choices and event.is_printable and (letter := event.character)):
            return
        starts_a_number = letter.startswith(_STARTS_A_NUMBER) and not self._spelling.is_continued_by(letter)
        if starts_a_number and self._pass_the_activation():
            self._box.insert_text_at_cursor(letter)
        elif label := self._spelling.add(letter, self._form.text(self._field)):
            self._form.texts[self._field.key] = label
            self._note_the_change()
        else:
            self.tutor.say(f"No choice begins with {quoted(self._spelling.typed)}. Press ← or → to choose one.")

    def on_paste(self, event: events.Paste) -> None:
        """Takes a paste at a field with choices. Digits show that it is of weights, in whatever notation."""
        if any(map(str.isdecimal, event.text)) and self._pass_the_activation():
            self._box.on_paste(event)
        else:
            self.tutor.say(f"{self._field.label} has choices, so nothing can be pasted there.")

    def take_lines(self, box: AnswerBox, lines: list[str]) -> None:
        line = self._form.on_one_line(self._field, lines)
        box.replace(as_typed(line), *box.selection)

    def on_row_editor_row_clicked(self, event: RowEditor.RowClicked) -> None:
        self.action_move(event.index - self._rows.at)
        self._catch_up()

    def on_lines_picked(self, event: Lines.Picked) -> None:
        self._choose(list(self._field.choices)[event.target])

    def _enter_saves(self) -> bool:
        return self._rows.at == len(self._form.fields()) - 1 and not self._form.wants_more_rows(self._field)

    def _pass_the_activation(self) -> bool:
        """Numbers typed at an activation are meant for the field below it. Returns whether it moved there."""
        is_an_activation = _is_a_layers_activation(self._field)
        if is_an_activation:
            self.action_move(1)
        return is_an_activation

    def _choose(self, label: str) -> None:
        self._form.texts[self._field.key] = label
        self._spelling.typed = ""
        self._note_the_change()
        self._catch_up()

    def _go_to(self, index: int) -> None:
        fields = self._form.fields()
        wanted = fields[index % len(fields)]
        was_empty = not self._form.text(wanted)
        self._form.spread_equations()
        fields = self._form.fields()
        stay = min(self._rows.at, len(fields) - 1)
        self._rows.at = next((at for at, field in enumerate(fields) if field.key == wanted.key), stay)
        while was_empty and self._form.text(fields[self._rows.at]) and fields[self._rows.at + 1 :]:
            self._rows.at += 1  # past the equations that were just spread
        self._field = fields[self._rows.at]
        self._spelling = Spelling(self._field.choices)
        self._is_mid_value = False
        self._needs_redrawing = True
        self._fill_the_box()
        self.load()
        self._rows.follow()  # at once, or this field's text would show for a moment in the last one's row

    def _fill_the_box(self) -> None:
        with self._box.prevent(AnswerBox.Changed):  # a file's text stays as it is until it is edited
            self._box.show(re.sub(r"\s", " ", self._form.text(self._field)))

    def _work_it_out(self) -> None:
        if self._form.filled != self._worked_out:
            self._worked_out = self._form.filled
            self._outcome = self._form.outcome()
            self._sketch = sketch(self._form.entries)

    def _catch_up(self) -> None:
        self._needs_redrawing = False
        self._row_last_drawn = self._rows.at
        self._work_it_out()
        self.redraw()
        self._rows.follow()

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

    def _error_at(self, field: Field) -> str:
        """Returns the error to show at a field. An empty field has none until the learner has tried to save."""
        is_finished = not (self._is_mid_value and field.key == self._field.key)
        is_shown = is_finished and (self._form.text(field) or self._tried_saving)
        return self._outcome.errors.get(field.key, "") if is_shown else ""

    def _draw_rows(self, width: int) -> Iterator[Row]:
        for field in self._form.fields():
            text, in_hand = self._form.text(field), field.key == self._field.key
            yield field_lines.field_row(field, text, self._error_at(field), width, in_hand=in_hand)

    def _draw_advice(self, width: int) -> list[Text]:
        """Gives advice about the current field, after any error that belongs to no one field."""
        error = alert(printable(self._outcome.errors.get("", "")), width)
        if self._field is MORE:
            return [heading("", width), *error, *field_lines.about_more(self._form.extra_fields(), width)]
        return [heading("", width), *error, *field_lines.advice(self._field, self._form.text(self._field), width)]

    def _draw_question(self, width: int) -> list[Text]:
        if sheet := self._outcome.sheet:
            return preview.question(sheet, width)
        waiting = ", ".join(field.label for field in self._form.fields() if field.key in self._outcome.errors)
        return wrap(f"The question will appear here. It still needs: {waiting or 'a correction'}.", width, "muted")

    def _draw_steps(self, width: int) -> list[Text]:
        if sheet := self._outcome.sheet:
            return preview.steps(sheet, width)
        return wrap("The steps of the working will be listed here.", width, "muted")

    def _draw_diagram(self, width: int, height: int) -> list[Text]:
        sheet, blanks = self._sketch or (self._outcome.sheet, set())
        if sheet:
            return preview.diagram(sheet, width, height, blanks)
        said = wrap("The diagram will appear here as you type.", width, "muted")
        return preview.in_the_middle(centred(said, width), height)


def _is_a_layers_weights(field: Field) -> bool:
    return field.layer is not None and field.name == "weights"


def _is_a_layers_activation(field: Field) -> bool:
    return field.layer is not None and field.name == "activation"


def _draw_guide(width: int) -> list[Text]:
    return definitions(texts.help().guides["form"].rows, width)
