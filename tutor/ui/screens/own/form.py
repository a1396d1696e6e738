"""Entering a problem, with its figure following what is typed."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from tutor.errors import printable
from tutor.practice.own.fields import TITLES, Field
from tutor.practice.own.form import LONGEST_FIELD, Form
from tutor.practice.own.pages import Draft
from tutor.problems.givens import Givens
from tutor.ui.keys import Key, up_and_down
from tutor.ui.page import Page, Stack
from tutor.ui.text import alert, fitted, indented, pickable
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.board import sketch_board
from tutor.ui.widgets.scroll import around

_LABEL = 17  # columns
_LEAST_FIELDS = 9
_STARTS_A_NUMBER = tuple("0123456789.-−[(")


class FormPage(Page):
    widest = 104
    guides = ("form",)

    def __init__(self, stack: Stack, form: Form, keep: Callable[[Givens], None], draft: str) -> None:
        """`keep` takes the finished problem. Until then it is saved as `draft`, to outlast a dropped link."""
        super().__init__(stack)
        self._form, self._keep, self._draft = form, keep, Draft(self.session.store, draft)
        self._as_opened, self._tried_saving = form.filled, False
        self._seen: tuple[object, ...] = ()
        self._as_drafted = self._draft.fields
        form.texts = dict(self._as_drafted) or form.texts
        self._move_to(0)

    def trail(self) -> list[str]:
        return ["Edit" if self._as_opened else TITLES[self._form.kind][0]]

    def status(self) -> Text:
        is_the_draft = self._as_drafted and self._form.filled == self._as_drafted
        return Text("the draft that you left; esc drops it" if is_the_draft else "", "warn")

    def keys(self) -> list[Key]:
        field = self._field
        keys = [Key("enter", "save" if self._enter_saves else "next", self._enter), *up_and_down(self._move, tab=True)]
        if field.choices:
            keys.append(Key("right", "choose", partial(self._form.cycle, field, 1), label="←→"))
            keys.append(Key("left", "", partial(self._form.cycle, field, -1)))
        if field.key.endswith(" weights"):
            keys.append(Key("ctrl+x", "transpose", self._transpose))
        return [*keys, Key("ctrl+s", "save", self._save)]

    def back(self) -> None:
        if self._form.filled == self._as_opened:
            self._leave()
        else:
            self.stack.confirm("Leave, and lose what you have typed?", "leave", self._leave)

    def keep_half_typed(self) -> None:
        if not self._draft.exists and self._form.filled != self._as_opened:
            self._keep_draft()
        self._draft.keep_half_typed(self._field.key, self._form.filled.get(self._field.key, ""))

    def box(self) -> AnswerBox | None:
        return None if self._field.choices else self._box

    def typed(self, key: str, character: str | None) -> None:
        self._pass_the_activation(character or "")
        if self.box():
            super().typed(key, character)
            self._form.texts[self._field.key] = self._box.text
        elif character:
            self._form.choose_by_initial(self._field, character)

    def pasted(self, text: str) -> None:
        if self._field.key.endswith(" activation") and any(map(str.isdecimal, text)):  # weights, in any notation
            self._move(1)
        if self.box():
            super().pasted(self._form.on_one_line(self._field, text.strip().splitlines()))
            self._form.texts[self._field.key] = self._box.text

    def picked(self, target: int) -> None:
        self._move(target - self._at)

    def body(self, width: int, height: int) -> list[Text]:
        if (state := (tuple(self._form.texts.items()), width, height)) != self._seen:
            self._seen, self._outcome = state, self._form.outcome()
            sheet = self._outcome.sheet
            sketch = self._form.sketch() or (sheet and (sheet, set()))
            self._figure = sketch_board(*sketch, width, height - _LEAST_FIELDS) if sketch else [Text()]
        fields, foot = self._form.fields(), alert(self._outcome.errors.get("", ""), width)
        rows = around(
            self._at, len(fields), height - len(self._figure + foot), lambda at: self._rows(at, fields[at], width)
        )
        return self._figure + rows + foot

    @property
    def _field(self) -> Field:
        return self._form.fields()[self._at]

    @property
    def _enter_saves(self) -> bool:
        return self._at == len(self._form.fields()) - 1 and not self._form.wants_more_rows(self._field)

    def _rows(self, index: int, field: Field, width: int) -> list[Text]:
        here, text = index == self._at, self._form.text(field)
        label = Text(f"{' ▸' if here else '  '} {field.label:{_LABEL - 3}}", "lit" if here else "muted")
        if not here:
            entry = Text(printable(text[:width]))
        else:
            entry = Text(f"‹ {text} ›", "strong") if field.choices else self._box.draw(width - _LABEL)
            entry = Text.assemble(entry, (f"  {field.hint}" if field.choices or not text else "", "faint"))
        error = self._outcome.errors.get(field.key, "") if text or self._tried_saving else ""
        row = pickable(fitted(Text.assemble(label, entry), width), index)
        return [row, *indented(alert(error, width - _LABEL + 2), _LABEL - 2)]

    def _pass_the_activation(self, text: str) -> None:
        """Numbers typed there are meant for the field below it."""
        if self._field.key.endswith(" activation") and text.startswith(_STARTS_A_NUMBER):
            self._move(1)

    def _move(self, by: int) -> None:
        self._keep_draft()
        self._move_to(self._at + by)

    def _move_to(self, index: int) -> None:
        self._at = index % len(self._form.fields())
        self._box = AnswerBox(self._form.text(self._field), LONGEST_FIELD)

    def _keep_draft(self) -> None:
        self._draft.keep({} if self._form.filled == self._as_opened else self._form.filled)

    def _enter(self) -> None:
        """In a matrix, a row a line."""
        text = self._box.text.rstrip()
        if self._form.wants_more_rows(self._field) and not text.endswith(";"):
            self._form.texts[self._field.key] = self._form.on_one_line(self._field, [text, ""])
            self._move(0)
        elif self._enter_saves:
            self._save()
        else:
            self._move(1)

    def _transpose(self) -> None:
        self._form.transpose(self._field)
        self._move(0)

    def _save(self) -> None:
        errors, givens, _ = self._form.outcome()
        self._tried_saving = True
        if givens:
            self._keep(givens)
            self._draft.drop_once_saved(self._form.filled)
        elif faulty := [index for index, field in enumerate(self._form.fields()) if field.key in errors]:
            self._move_to(faulty[0])

    def _leave(self) -> None:
        self._draft.keep({})
        self.stack.close()
