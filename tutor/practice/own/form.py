"""The form for a problem, as plain state: the text of each field, and what that comes to."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from tutor.engine.lists import readings
from tutor.engine.printouts import is_unfinished, on_one_line
from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError
from tutor.practice.own import layouts, matrices
from tutor.practice.own.entries import AS_A_THRESHOLD, MOST_LAYERS, MOST_WEIGHTS, Entries
from tutor.practice.own.equations import equations_and_values
from tutor.practice.own.fields import MORE, SIZES, TITLE, Field, equation_key, equation_number, split_key
from tutor.practice.own.filling import by_field, text_for
from tutor.practice.own.layouts import FUNCTIONS, LAYOUTS, MOST_EQUATION_FIELDS
from tutor.practice.own.matrices import written
from tutor.practice.own.sizes import read_sizes
from tutor.problems import files
from tutor.problems.givens import Givens
from tutor.problems.graph.nodes import place_of

LONGEST_FIELD = 100_000  # characters; enough for the most weights, each with all the digits of a float


class Outcome(NamedTuple):
    errors: dict[str, str]  # by field; "" for one that belongs to none
    givens: Givens | None = None
    sheet: Worksheet | None = None


class Form:
    def __init__(self, kind: str, givens: Givens | None = None) -> None:
        self.kind, self.layout = kind, LAYOUTS[kind]
        self.texts = dict[str, str]()
        self._keys_with_no_field = dict[str, Any]()  # the keys of its file that have no field
        self._in_the_file = dict[str, Any]()  # by field
        if givens:
            self._fill(files.to_keys(givens))

    @property
    def entries(self) -> Entries:
        return Entries(self.kind, self.texts)

    def fields(self) -> list[Field]:
        """Returns the fields on show.

        An extra one that has been used stays on show, so that nothing hidden has an effect.
        """
        extra, is_open = self.extra_fields(), MORE.choices[self.text(MORE)]
        shown = [field for field in extra if is_open or field.key in self.texts]
        return [TITLE, *self._that_apply(self.layout.essential), *([MORE] if extra else []), *shown]

    def extra_fields(self) -> list[Field]:
        return self._that_apply(self.layout.extra)

    def text(self, field: Field) -> str:
        text = self.texts.get(field.key, "")
        return text if text in field.choices else next(iter(field.choices), text)

    @property
    def filled(self) -> dict[str, str]:
        return {key: text for key, text in self.texts.items() if text}

    def cycle(self, field: Field, by: int) -> None:
        labels = list(field.choices)
        self.texts[field.key] = labels[(labels.index(self.text(field)) + by) % len(labels)]

    def wants_more_rows(self, field: Field) -> bool:
        """Whether a list's bracket is still open, or a layer's weights have whole rows so far, but too few."""
        if field.is_a_list and is_unfinished(self.text(field)):
            return True
        with suppress(InputError):
            if shape := self.entries.shape(field):
                found = readings(self.text(field))
                if not any(map(matrices.in_shape(*shape), found)):
                    return any(0 < len(rows) < shape[0] and set(map(len, rows)) == {shape[1]} for rows in found)
        return False

    def on_one_line(self, field: Field, lines: list[str]) -> str:
        """Joins several pasted lines into the one line that the field holds."""
        if field.is_a_list:
            return on_one_line(lines, one_row=not self.entries.has_rows(field))
        holds_several = field.key in ("start", "values", "state", "gradients") or field.is_an_equation
        return ("; " if holds_several else " ").join(filter(None, map(str.strip, lines)))

    def spread_equations(self) -> None:
        """Gives each equation a field of its own, as after a paste of several. Values among them go to theirs."""
        equations, values = self._equations_and_values()
        if equations or values:
            self.texts = {key: text for key, text in self.texts.items() if not equation_number(key)}
            self.texts |= by_field({"equations": equations})
        if values:
            self.texts["values"] = ", ".join(filter(None, [self.texts.get("values"), *values]))

    def transpose(self, field: Field) -> None:
        with suppress(InputError, ValueError):  # its error is on show already
            rows = self.entries.weights(field)
            self.texts[field.key] = written([list(column) for column in zip(*rows, strict=True)])

    def outcome(self) -> Outcome:
        values, errors = {}, {}
        for field in (TITLE, *self._that_apply(self.layout.essential), *self.extra_fields()):
            try:
                if (value := self._value(field)) is not None:
                    values[self._key(field)] = self._as_in_the_file(field, value)
            except InputError as error:
                errors[field.key] = str(error)
        if errors:
            return Outcome(errors)
        # An edit may have removed the step that was asked for, so the second try does without it.
        without_ask = {key: value for key, value in self._keys_with_no_field.items() if key != "ask"}
        for other_keys in (self._keys_with_no_field, without_ask):
            try:
                givens = files.from_keys(other_keys | self._keys(values))
                sheet = givens.build()
                errors = self._objections(givens)
                return Outcome(errors) if errors else Outcome({}, givens, sheet)
            except InputError as error:
                errors = self._error_by_field(str(error))
        return Outcome(errors)

    def _that_apply(self, fields: Sequence[Field]) -> list[Field]:
        return [field for field in self._expanded(fields) if field.applies(self.texts)]

    def _expanded(self, fields: Sequence[Field]) -> Iterator[Field]:
        """Yields the fields, with a set for each layer, and a field for each equation and for one more."""
        entries = self.entries
        for field in fields:
            if field is layouts.LAYERS:
                for number in range(1, len(entries.sizes)):
                    shape = entries.layer_shape(number)
                    yield from layouts.layer_fields(number, shape, FUNCTIONS[self.kind], by_column=entries.by_column)
            elif field is layouts.GAINS:
                yield from map(layouts.gain_field, range(1, len(entries.sizes)))
            elif field is layouts.EQUATIONS:
                yield from map(layouts.equation_field, range(1, self._count_equation_fields() + 1))
            else:
                yield field

    def _count_equation_fields(self) -> int:
        """There is always an empty one at the end, until there are as many as the form takes."""
        count = 1
        for key, text in self.texts.items():
            if number := equation_number(key):
                count = max(count, number + 1 if text else number)
        return min(count, MOST_EQUATION_FIELDS)

    def _equations(self) -> list[str]:
        return self._equations_and_values()[0]

    def _equations_and_values(self) -> tuple[list[str], list[str]]:
        texts = (self.texts.get(equation_key(number), "") for number in range(1, MOST_EQUATION_FIELDS + 1))
        return equations_and_values(";".join(texts))

    def _value(self, field: Field) -> object:
        text = self._entry(field)
        if field.choices:
            return field.choices[text]
        if not text:
            if field.required and not (field.is_an_equation and self._equations()):
                raise InputError("this is needed")
            return None
        if len(self.text(field)) > LONGEST_FIELD:
            raise InputError(f"that is too long: a field takes {LONGEST_FIELD:,} characters. Ctrl+U empties it")
        if field is SIZES and self.kind in FUNCTIONS and read_sizes(text) != self.entries.sizes:
            raise InputError(f"the form takes {MOST_LAYERS} layers and {MOST_WEIGHTS:,} weights at most; use a file")
        return field.read(text) if field.read else self.entries.read_list(field, text)

    def _key(self, field: Field) -> str:
        if field.name == "bias" and AS_A_THRESHOLD.match(self.text(field)):
            return field.key.replace("bias", "threshold")
        return field.key

    def _entry(self, field: Field) -> str:
        """Returns the field's text, without the "theta =" that marks a threshold."""
        text = self.text(field)
        return (text if self._key(field) == field.key else text.partition("=")[2]).strip()

    def _as_in_the_file(self, field: Field, value: object) -> object:
        """A value that was not changed keeps its spelling: target = 1 does not become [1], nor "ReLU" "relu"."""
        if field.key not in self._in_the_file:
            return value
        old = self._in_the_file[field.key]
        if field.is_a_list:  # the same text gives more biases once the layer has more units
            return old if written(old) == written(value) else value
        return old if text_for(field, old) == self._entry(field) else value

    def _objections(self, givens: Givens) -> dict[str, str]:
        """Returns the errors of a problem that can be worked: a field that changes nothing, or too large a file."""
        if len(files.to_toml(givens)) > files.LARGEST_FILE:
            return {"": f"That is too large: a problem file can hold {files.LARGEST_FILE:,} characters."}
        errors, shown = {}, {field.key for field in self.fields()}
        for unused in givens.unused():
            key, _, name = unused.key.partition(" ")
            if key in shown:
                errors[key] = f"{name or 'this'} is not used, because {unused.reason}. {unused.remedy}"
        return errors

    def _keys(self, values: dict[str, Any]) -> dict[str, Any]:
        keys: dict[str, Any] = {"kind": self.kind}
        if self.kind in FUNCTIONS:
            keys["layers"] = [{} for _ in values["sizes"][1:]]
        for key, value in values.items():
            layer, name = split_key(key)
            if layer:
                keys["layers"][layer - 1][name] = value
            elif not equation_number(key) and not (key == "sizes" and "layers" in keys):  # weights tell their sizes
                keys[key] = value
        if equations := self._equations():
            keys["equations"] = equations
        if keys.get("labels") == (0, 1) and keys.get("rule") == "error" and "rule" not in self._in_the_file:
            del keys["rule"]  # with these labels it goes without saying, so a file gains no line for it
        return keys

    def _error_by_field(self, message: str) -> dict[str, str]:
        """Finds the field that an error is about. A problem's errors begin with their key, or their equation."""
        if self.entries.sizes and " x has " in message:  # the weights fit the sizes, so it is x that does not
            return {"x": f"expected {self.entries.sizes[0]} values for each sample"}
        for field in self.fields():
            subject = place_of(self._entry(field)) if field.is_an_equation else self._key(field)
            if about := re.match(rf"{re.escape(subject)}(?!\w)(, entry \d+)*:? *", message):
                return {field.key: message[about.end() :]}
        return {"": message}

    def _fill(self, keys: dict[str, Any]) -> None:
        values = by_field(keys)
        self.texts = {key: text for key, text in values.items() if key in ("sizes", "classes") or equation_number(key)}
        offered = {field.key: field for field in self._expanded([TITLE, *self.layout.essential, *self.layout.extra])}
        for key, value in values.items():
            if key in self.texts:
                continue
            if field := offered.get(key) or offered.get(key.replace("threshold", "bias")):
                self._in_the_file[field.key] = value
                self.texts[field.key] = ("theta = " if key != field.key else "") + text_for(field, value)
            else:
                self._keys_with_no_field[key] = value
