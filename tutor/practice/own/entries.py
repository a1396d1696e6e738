"""What has been typed into the form, and the lists in it, whose shapes depend on one another."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from tutor.engine.lists import readings
from tutor.errors import InputError
from tutor.practice.own import matrices
from tutor.practice.own.fields import Field, Texts
from tutor.practice.own.layouts import BY_COLUMN, SEVERAL_CLASSES, SEVERAL_OUTPUTS
from tutor.practice.own.matrices import read_matrix, read_one, read_vector
from tutor.practice.own.samples import Samples
from tutor.practice.own.sizes import read_sizes
from tutor.problems.givens import Num
from tutor.problems.key_names import THRESHOLD

MOST_LAYERS, MOST_WEIGHTS = 12, 3000
AS_A_THRESHOLD = re.compile(rf"\s*({'|'.join(THRESHOLD)})\s*=", re.IGNORECASE)  # typed in a bias field


class Entries(NamedTuple):
    kind: str
    texts: Texts

    @property
    def sizes(self) -> list[int]:
        """The sizes of a network's layers. The list is empty if they can't be read, or are too large for the form."""
        with suppress(InputError):
            sizes = read_sizes(self.texts.get("sizes", ""))
            if len(sizes) <= MOST_LAYERS and sum(a * b for a, b in pairwise(sizes)) <= MOST_WEIGHTS:
                return sizes
        return []

    @property
    def by_column(self) -> bool:
        return self.texts.get("weights_by") == BY_COLUMN

    @property
    def has_classes(self) -> bool:
        """Whether it is a perceptron with a row of weights for each class, or for each output."""
        return self.texts.get("classes") in (SEVERAL_CLASSES, SEVERAL_OUTPUTS)

    def layer_shape(self, number: int) -> tuple[int, int]:
        """Returns the rows and columns of a layer's weights, as they are typed."""
        senders, units = self.sizes[number - 1 : number + 1]
        return (senders, units) if self.by_column else (units, senders)

    def shape(self, field: Field) -> tuple[int, int] | None:
        """Returns None unless the field holds a layer's weights."""
        return self.layer_shape(field.layer) if field.layer and field.name == "weights" else None

    def has_rows(self, field: Field) -> bool:
        """Whether a new line in it begins a new row."""
        if shape := self.shape(field):
            return min(shape) > 1
        return field.key in ("x", "y", "target") or (field.key == "weights" and self.has_classes)

    def weights(self, field: Field) -> list[list[Any]]:
        """Reads a layer's weights, whether or not they have the right shape."""
        shape = self.shape(field)
        assert shape
        return read_matrix(self.texts.get(field.key, ""), matrices.in_shape(*shape), one_row=min(shape) == 1)

    def read_list(self, field: Field, text: str) -> object:
        """Reads a list. The number of values that the other fields call for settles a doubt such as 0,5."""
        if self.kind == "perceptron":
            return self._for_a_perceptron(field, text)
        if self.kind == "logic":
            return self._for_points(field, text)
        if self.kind == "loss":
            return self._for_a_loss(field, text)
        samples = Samples(self.texts.get("x", ""), next(iter(self.sizes), 0))
        if field.key == "x":
            return _one_or_more(samples.read())
        if field.key == "target":
            return _one_or_more(samples.read_targets(text, next(reversed(self.sizes), 0)))
        if field.layer and field.name == "bias":  # some books give one bias for a whole layer
            return read_vector(text, matrices.one_each_or_one_for_all(self.sizes[field.layer]))
        return self._checked_weights(field)

    def _checked_weights(self, field: Field) -> list[list[Num]]:
        rows, shape = self.weights(field), self.shape(field)
        assert shape
        if len(rows) != shape[0] or any(len(row) != shape[1] for row in rows):
            flipped = len(rows) == shape[1] and all(len(row) == shape[0] for row in rows)
            raise InputError(
                f"expected {shape[0]} × {shape[1]}, a {'column' if self.by_column else 'row'} for each unit"
                + ("; it would fit transposed" if flipped else "")
            )
        return rows

    def _for_a_perceptron(self, field: Field, text: str) -> object:
        x, weights = self.texts.get("x", ""), self.texts.get("weights", "")
        samples = Samples.for_weights(x, weights, a_row_for_each_class=self.has_classes)
        if field.key == "x":
            return _one_or_more(samples.read())
        if field.key == "target" and self.texts.get("classes") == SEVERAL_OUTPUTS:
            return samples.read_targets(text, len(read_matrix(weights, matrices.in_rows_of(samples.inputs))))
        if field.key == "target":
            return read_vector(text, matrices.in_one_row(samples.number))
        if not self.has_classes:
            return read_one(text) if field.key == "bias" else read_vector(text, matrices.in_one_row(samples.inputs))
        rows = read_matrix(weights, matrices.in_rows_of(samples.inputs))
        return read_vector(text, matrices.one_each_or_one_for_all(len(rows))) if field.key == "bias" else rows

    def _for_points(self, field: Field, text: str) -> object:
        """Nothing else tells how many values a point has, so 0,1 is taken as the two that it nearly always is."""
        points = read_matrix(re.sub(r",(?=\d)", ", ", self.texts.get("x", "")))
        if field.key == "x":
            return _one_or_more(points)
        return read_vector(text, matrices.in_one_row(len(points) if points[1:] else sum(map(len, points))))

    def _for_a_loss(self, field: Field, text: str) -> object:
        """The predictions and the targets must agree in shape."""
        y, target = self.texts.get("y", ""), self.texts.get("target", "")
        shapes = []
        with suppress(InputError):  # that error shows at its own field
            shapes = [list(map(len, rows)) for rows in readings(target if field.key == "y" else y)]
        return _one_or_more(read_matrix(text, lambda rows: rows if list(map(len, rows)) in shapes else None))


def _one_or_more(rows: list[list[Num]]) -> object:
    return rows[0] if len(rows) == 1 else rows
