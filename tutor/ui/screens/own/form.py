"""Entering a problem, with its figure following what is typed."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events

from tutor.practice.own.fields import Field
from tutor.practice.own.form import Form
from tutor.ui.keys import Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.board import sketch_board
from tutor.ui.widgets.text import clickable, fitted, wrap

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_LABEL = 15
_LONGEST = 20_000  # characters in a field
_LEAST_FIELDS = 8


class FormPage(Page):
    widest = 104

    def __init__(self, tutor: TutorApp, form: Form, path: Path | None, back: Callable[[], object]) -> None:
        """`path` is the file that is being edited, if any."""
        super().__init__(tutor)
        self._form, self._path, self._back = form, path, back
        self._as_opened = dict(form.texts)
        self._leaving = False
        self._tried_saving = False
        self._seen: tuple[object, ...] = ()
        self._move_to(0)

    def trail(self) -> list[str]:
        return ["My problems", f"{'Edit' if self._path else 'New'} {self._form.kind}"]

    def keys(self) -> list[Key]:
        if self._leaving:
            return [
                Key("y", "leave", self._back),
                Key("escape n enter", "stay", partial(setattr, self, "_leaving", False)),
            ]
        field = self._field
        keys = [
            Key("enter", "next", self._enter),
            Key("down tab", "move", partial(self._move_to, self._at + 1), label="↑↓"),
        ]
        keys.append(Key("up shift+tab", "", partial(self._move_to, self._at - 1)))
        if field.choices:
            keys += [
                Key("right space", "choose", partial(self._form.cycle, field, 1), label="←→"),
                Key("left", "", partial(self._form.cycle, field, -1)),
            ]
        if field.key.endswith(" weights"):
            keys.append(Key("ctrl+x", "transpose", self._transpose))
        keys += [Key(f"field-{index}", "", partial(self._move_to, index)) for index in range(len(self._form.fields()))]
        return [
            *keys,
            Key("ctrl+s", "save", self._save),
            self.help_key("ctrl+g f1"),
            Key("escape", "back", self._leave),
        ]

    def other_key(self, event: events.Key) -> None:
        field = self._field
        if self._leaving:
            return
        if not field.choices:
            self._box.press(event)
            self._form.texts[field.key] = self._box.text
        elif event.is_printable and any(label.lower().startswith(event.character or "") for label in field.choices):
            self._form.cycle(field, 1)  # on to the next choice with that initial
            while not self._form.text(field).lower().startswith(event.character or ""):
                self._form.cycle(field, 1)

    def pasted(self, text: str) -> None:
        if not self._field.choices:
            self._box.insert("; ".join(line.strip() for line in text.splitlines() if line.strip()))
            self._form.texts[self._field.key] = self._box.text

    def body(self, width: int, height: int) -> list[Text]:
        if (state := (tuple(self._form.texts.items()), width, height)) != self._seen:
            self._seen, self._outcome = state, self._form.outcome()
            sheet = self._outcome.sheet
            sketch = self._form.sketch() or (sheet and (sheet, set()))
            self._figure = sketch_board(*sketch, width, height - _LEAST_FIELDS - 1) if sketch else [Text()]
        rows = [self._rows(index, field, width) for index, field in enumerate(self._form.fields())]
        general = "Leave, and lose what you have typed?" if self._leaving else self._outcome.errors.get("", "")
        foot = wrap(general, width, "warn", Text("! ", "warn"))
        lines = [line for each in rows for line in each]
        room = height - len(self._figure + foot)
        first = max(0, min(sum(map(len, rows[: self._at + 1])) - (room + 2) // 2, len(lines) - room))
        return self._figure + lines[first : first + room] + foot

    @property
    def _field(self) -> Field:
        return self._form.fields()[self._at]

    def _rows(self, index: int, field: Field, width: int) -> list[Text]:
        here, text = index == self._at, self._form.text(field)
        error = self._outcome.errors.get(field.key, "") if text or self._tried_saving else ""
        label = Text(f"{' ▸' if here else '  '} {field.label:{_LABEL - 3}}", "lit" if here else "muted")
        if field.choices:
            entry = Text(f"‹ {text} ›" if here else text, ("strong" if here else ""))
        else:
            entry = self._box.draw(width - _LABEL) if here else Text(text)
        hint = Text((f"  {field.hint}" if here and (not text or bool(field.choices)) else ""), "faint")
        row = clickable(fitted(Text.assemble(label, entry, hint), width), f"field-{index}")
        return [row, *wrap(error, width, "warn", Text(" " * (_LABEL - 2) + "! ", "warn"))]

    def _move_to(self, index: int) -> None:
        self._at = index % len(self._form.fields())
        self._box = AnswerBox(self._form.text(self._field), _LONGEST)

    def _enter(self) -> None:
        """In a matrix, a row a line."""
        text = self._box.text.rstrip()
        if self._form.wants_more_rows(self._field) and not text.endswith(";"):
            self._form.texts[self._field.key] = text + "; "
            self._move_to(self._at)
        else:
            self._move_to(self._at + 1)

    def _transpose(self) -> None:
        self._form.transpose(self._field)
        self._move_to(self._at)

    async def _save(self) -> None:
        errors, givens, _ = self._form.outcome()
        self._tried_saving = True
        if givens:
            await self.tutor.keep_own_problem(givens, self._path)
        elif faulty := [index for index, field in enumerate(self._form.fields()) if field.key in errors]:
            self._move_to(faulty[0])

    def _leave(self) -> object:
        typed = {key: text for key, text in self._form.texts.items() if text}
        self._leaving = typed != {key: text for key, text in self._as_opened.items() if text}
        return None if self._leaving else self._back()
