"""The shape of a value, and the names of its entries."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tutor.errors import InputError
from tutor.problems.givens import Num, rows_of, step_id

MOST_ENTRIES = 400  # in one vector or matrix
Given = Num | list[Num | list[Num]]


class Shape(NamedTuple):
    """A vector is a column, and anything with one entry is a single number."""

    height: int = 1
    width: int = 1

    @property
    def size(self) -> int:
        return self.height * self.width

    @property
    def is_a_vector(self) -> bool:
        """Whether it is a column or a row."""
        return self.size > 1 and 1 in self

    @property
    def described(self) -> str:
        if self.size == 1:
            return "a single number"
        if self.is_a_vector:
            return f"a {'vector' if self.width == 1 else 'row'} of {self.size}"
        return f"a {self.height} × {self.width} matrix"

    def places(self) -> Iterator[tuple[int, int]]:
        """Yields the row and column of each entry, a row at a time. They count from 0."""
        return (divmod(index, self.width) for index in range(self.size))

    def names(self, name: str) -> list[str]:
        """Returns the names that its entries have in step ids: x, or x.1 and x.2, or W.1.1 and so on."""
        if self.size == 1:
            return [name]
        if self.is_a_vector:
            return [step_id(name, index) for index in range(1, self.size + 1)]
        return [step_id(name, row + 1, column + 1) for row, column in self.places()]

    def plain(self, indices: str) -> str:
        """Returns the indices as ids have them.

        A user may give a row or a column two indices, but its ids have only the one that varies.
        """
        if self.size == 1:
            return "" if indices in (".1", ".1.1") else indices
        if self.height == 1 and indices.startswith(".1."):
            return indices.removeprefix(".1")
        return indices.removesuffix(".1") if self.width == 1 and indices.count(".") == 2 else indices

    def checked(self) -> "Shape":
        if self.size > MOST_ENTRIES:
            raise InputError(f"It has {self.described}, and the limit is {MOST_ENTRIES} entries.")
        return self


def shape_and_entries(value: Given, key: str) -> tuple[Shape, list[Num]]:
    """Returns the shape and the entries of a value in a file. A plain list is a vector."""
    rows = rows_of(value, key)
    if not rows[0] or any(len(row) != len(rows[0]) for row in rows):
        raise InputError(f"{key}: expected at least one value, and the same number in every row")
    has_rows = isinstance(value, list) and isinstance(value[0], list)
    shape = Shape(len(rows), len(rows[0])) if has_rows else Shape(len(rows[0]))
    if shape.size > MOST_ENTRIES:
        raise InputError(f"{key}: too large: a vector or a matrix can have {MOST_ENTRIES} entries")
    return shape, [entry for row in rows for entry in row]


def without_indices(id: str) -> tuple[str, str]:
    """Splits an id such as grad.W.1.2 into grad.W and .1.2."""
    head = re.sub(r"(\.\d+){1,2}$", "", id)
    return head, id[len(head) :]
