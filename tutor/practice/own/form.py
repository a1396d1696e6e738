"""The form for a problem, as plain state: the text of each field, and what that comes to."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError
from tutor.practice.own import fields
from tutor.practice.own.fields import FIELDS, FUNCTIONS, Field
from tutor.practice.own.matrices import read_matrix, read_vector, written
from tutor.problems import activations, files, losses
from tutor.problems.givens import Givens, Num, choose

_MOST_LAYERS, _MOST_WEIGHTS = 12, 3000


class Outcome(NamedTuple):
    errors: dict[str, str]  # by field; "" for one that belongs to none
    givens: Givens | None = None
    sheet: Worksheet | None = None


class Form:
    def __init__(self, kind: str, givens: Givens | None = None) -> None:
        self.kind = kind
        self.texts = dict[str, str]()
        self._kept = dict[str, Any]()
        if givens:
            self._fill(files.to_keys(givens))

    def fields(self) -> list[Field]:
        """Those that apply, given what has been entered."""
        found = [fields.TITLE]
        for field in FIELDS[self.kind]:
            if field is fields.LAYERS:
                for number, shape in enumerate(pairwise(self._sizes()), 1):
                    found += fields.layer_fields(number, *shape, FUNCTIONS[self.kind])
            else:
                found.append(field)
        return list(filter(self._applies, found))

    def text(self, field: Field) -> str:
        text = self.texts.get(field.key, "")
        return text if text in field.choices else next(iter(field.choices), text)

    @property
    def filled(self) -> dict[str, str]:
        return {key: text for key, text in self.texts.items() if text}

    def choose_by_initial(self, field: Field, initial: str) -> None:
        """The next choice that starts with it, if any does."""
        labels = list(field.choices)
        after = labels.index(self.text(field)) + 1
        if found := [label for label in labels[after:] + labels[:after] if label.lower().startswith(initial.lower())]:
            self.texts[field.key] = found[0]

    def cycle(self, field: Field, by: int) -> None:
        labels = list(field.choices)
        self.texts[field.key] = labels[(labels.index(self.text(field)) + by) % len(labels)]

    def wants_more_rows(self, field: Field) -> bool:
        """Whether a layer's weights have whole rows so far, but too few."""
        with suppress(InputError):
            if shape := self._shape(field):
                rows = read_matrix(self.text(field))
                return 0 < len(rows) < shape[0] and all(len(row) == shape[1] for row in rows)
        return False

    def transpose(self, field: Field) -> None:
        with suppress(InputError, ValueError):  # its error is on show already
            rows = self._rows(field)
            self.texts[field.key] = written([list(column) for column in zip(*rows, strict=True)])

    def outcome(self) -> Outcome:
        values, errors = {}, {}
        for field in self.fields():
            try:
                if (value := self._value(field)) is not None:
                    values[field.key] = value
            except InputError as error:
                errors[field.key] = str(error)
        if errors:
            return Outcome(errors)
        for kept in (self._kept, {key: value for key, value in self._kept.items() if key != "ask"}):
            try:  # an edit may have removed the step that was asked for
                givens = files.from_keys(kept | self._keys(values))
                return Outcome({}, givens, givens.build())
            except InputError as error:
                errors = self._placed(str(error))
        return Outcome(errors)

    def sketch(self) -> tuple[Worksheet, set[str]] | None:
        """A network as far as it has been typed, and the ids of the values that only stand in for the rest."""
        if self.kind not in FUNCTIONS or not (sizes := self._sizes()):
            return None
        blanks: set[str] = set()

        def typed(key: str, shape: tuple[int, int], id: str) -> list[list[object]]:
            rows: list[list[Any]] = []
            with suppress(InputError):
                rows = [self._biases(key)] if key.endswith("bias") else self._rows(Field(key, ""))
            cells = {(j, i): value for j, row in enumerate(rows) for i, value in enumerate(row)}
            places = [[(j, i) for i in range(shape[1])] for j in range(shape[0])]
            blanks.update(id.format(j=j + 1, i=i + 1) for row in places for j, i in row if (j, i) not in cells)
            return [[cells.get(place, 1) for place in row] for row in places]

        layers = []
        for number, (senders, units) in enumerate(pairwise(sizes), 1):
            name = f"layer {number}"
            layer = {"activation": self.texts.get(f"{name} activation") or FUNCTIONS[self.kind][0], "leak": 0}
            layers.append(layer | {"weights": typed(f"{name} weights", (units, senders), f"w.{number}.{{j}}.{{i}}@0")})
            if self.texts.get(f"{name} bias"):
                layers[-1]["bias"] = typed(f"{name} bias", (1, units), f"b.{number}.{{i}}@0")[0]
        try:
            return files.from_keys(
                {"kind": "network", "x": typed("x", (1, sizes[0]), "x.{i}#1")[0], "layers": layers}
            ).build(), blanks
        except InputError:
            return None

    def _applies(self, field: Field) -> bool:
        if field.key.endswith(" leak"):
            return self.texts.get(field.key.replace("leak", "activation")) == "leaky-relu"
        if self.kind == "network" and field.key in fields.WITH_A_LOSS:
            loss = self.texts.get("loss")
            matters = {
                "target": loss != "output",
                "relu_at_zero": any(key.endswith("activation") and "relu" in text for key, text in self.texts.items()),
                "l2_half": bool(self.texts.get("l2")),
            }
            return loss in losses.SYNONYMS and matters.get(field.key, True)
        return True

    def _sizes(self) -> list[int]:
        with suppress(InputError):
            sizes = fields.read_sizes(self.texts.get("sizes", ""))
            if len(sizes) <= _MOST_LAYERS and sum(a * b for a, b in pairwise(sizes)) <= _MOST_WEIGHTS:
                return sizes
        return []

    def _shape(self, field: Field) -> tuple[int, int] | None:
        """Of a layer's weights: rows, then columns."""
        if layer := re.fullmatch(r"layer (\d+) weights", field.key):
            return self._sizes()[int(layer[1])], self._sizes()[int(layer[1]) - 1]
        return None

    def _rows(self, field: Field) -> list[list[Any]]:
        """One long row of just the right length is read a unit at a time."""
        rows, shape = read_matrix(self.text(field)), self._shape(field)
        if shape and len(rows) == 1 and len(rows[0]) == shape[0] * shape[1]:
            return [rows[0][start : start + shape[1]] for start in range(0, len(rows[0]), shape[1])]
        return rows

    def _biases(self, key: str) -> list[Num]:
        """Some books give one bias for a whole layer."""
        biases, units = read_vector(self.texts.get(key, "")), self._sizes()[int(key.split()[1])]
        return biases * units if len(biases) == 1 else biases

    def _value(self, field: Field) -> object:
        text = self.text(field).strip()
        if field.choices:
            return field.choices[text]
        if not text:
            if field.required:
                raise InputError("this is needed")
            return None
        if field is fields.SIZES and self.kind in FUNCTIONS and field.read(text) != self._sizes():
            raise InputError(f"the form takes {_MOST_LAYERS} layers and {_MOST_WEIGHTS:,} weights at most; use a file")
        if field.key.endswith(" bias"):
            return self._biases(field.key)
        if not (shape := self._shape(field)):
            return field.read(text)
        rows = self._rows(field)
        if len(rows) != shape[0] or any(len(row) != shape[1] for row in rows):
            flipped = len(rows) == shape[1] and all(len(row) == shape[0] for row in rows)
            raise InputError(
                f"expected {shape[0]} × {shape[1]}, a row for each unit"
                + ("; it would fit transposed" if flipped else "")
            )
        return rows

    def _keys(self, values: dict[str, Any]) -> dict[str, Any]:
        keys: dict[str, Any] = {"kind": self.kind}
        if self.kind in FUNCTIONS:
            keys["layers"] = [{} for _ in values["sizes"][1:]]
        for key, value in values.items():
            if layer := re.fullmatch(r"layer (\d+) (\w+)", key):
                keys["layers"][int(layer[1]) - 1][layer[2]] = value
            elif key != "sizes" or self.kind not in FUNCTIONS:  # a network's weights tell its sizes
                keys[key] = value
        return keys

    def _placed(self, message: str) -> dict[str, str]:
        """A problem's errors begin with the key that they are about."""
        if " x has " in message:  # the weights fit the sizes, so it is x that does not
            return {"x": f"expected {self._sizes()[0]} values for each sample"}
        for field in self.fields():
            if about := re.match(rf"{field.key}\b(, entry \d+)*:? *", message):
                return {field.key: message[about.end() :]}
        return {"": message}

    def _fill(self, keys: dict[str, Any]) -> None:
        layers, leak = keys.pop("layers", []), keys.pop("leak", None)
        if layers:
            keys["sizes"] = [len(layers[0]["weights"][0]), *(len(layer["weights"]) for layer in layers)]
            keys |= {"loss": choose(keys["loss"], losses.SYNONYMS, "loss")} if "loss" in keys else {}
        for number, layer in enumerate(layers, 1):
            layer = {"leak": leak} | layer | {"activation": choose(layer["activation"], activations.SYNONYMS, "")}
            keys |= {f"layer {number} {key}": value for key, value in layer.items() if value is not None}
        offered = {field.key: field for field in (fields.TITLE, *FIELDS[self.kind])}
        for key, value in keys.items():
            choices = offered[key].choices if key in offered else {}
            if key not in offered and not key.startswith("layer "):
                self._kept[key] = value
            elif key in ("sizes", "start"):
                self.texts[key] = (
                    "-".join(map(str, value)) if key == "sizes" else ", ".join(f"{a} = {b}" for a, b in value.items())
                )
            elif choices:
                self.texts[key] = next((label for label, each in choices.items() if _alike(each, value)), "")
            else:
                self.texts[key] = written(value)


def _alike(choice: object, value: object) -> bool:
    """A file may hold a choice's value in another order, case or type: ["1", -1], "Mistake"."""
    return sorted(written(choice).lower().split(", ")) == sorted(written(value).lower().replace("−", "-").split(", "))
