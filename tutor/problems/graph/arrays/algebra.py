"""Matrix arithmetic on formulas. Whatever could mean two things is refused."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tutor.engine.formula import Formula, Product, dot
from tutor.errors import InputError
from tutor.problems.graph.arrays.shapes import Shape


class Array(NamedTuple):
    shape: Shape
    entries: Sequence[Formula]  # a row at a time

    def row(self, index: int) -> Sequence[Formula]:
        return self.entries[index * self.shape.width : (index + 1) * self.shape.width]

    def column(self, index: int) -> Sequence[Formula]:
        return self.entries[index :: self.shape.width]

    def transposed(self) -> "Array":
        height, width = self.shape
        return Array(Shape(width, height), [entry for index in range(width) for entry in self.column(index)])

    def entry(self, indices: Sequence[int]) -> Formula:
        """Returns the entry at these indices, which count from 1."""
        limits = [self.shape.size] if self.shape.is_a_vector and len(indices) <= 1 else list(self.shape)
        if len(indices) != len(limits) or not all(1 <= i <= most for i, most in zip(indices, limits, strict=True)):
            raise InputError(f"There is no entry {list(indices)} in {self.shape.described}. Entries count from 1.")
        return self.row(indices[0] - 1)[indices[1] - 1] if len(indices) > 1 else self.entries[indices[0] - 1]


def single(formula: Formula) -> Array:
    return Array(Shape(), [formula])


def entry_by_entry(operation: Callable[[Sequence[Formula]], Formula], arrays: Sequence[Array]) -> Array:
    shape = max((array.shape for array in arrays), key=lambda each: each.size)
    return Array(shape, list(map(operation, zip(*(_broadcast(array, shape) for array in arrays), strict=True))))


def _broadcast(array: Array, shape: Shape) -> Sequence[Formula]:
    """Returns an entry for each place in `shape`.

    A single number goes with every entry, and a vector goes with every row or column of a matrix, as a bias does.
    """
    own = array.shape
    if own.size == 1:
        return [array.entries[0]] * shape.size
    if own == shape or (own.is_a_vector and shape.is_a_vector and own.size == shape.size):
        return array.entries
    fits_a_row = own.is_a_vector and own.size == shape.width
    fits_a_column = own == (shape.height, 1)
    if fits_a_row and fits_a_column:
        raise InputError(
            f"Here {own.described} could go with each row of {shape.described}, or with each column. "
            "For each row, transpose it, as in XW + b^T."
        )
    if not (fits_a_row or fits_a_column):
        raise InputError(f"The sizes do not fit: {own.described} can't go entry by entry with {shape.described}.")
    return [array.entries[column if fits_a_row else row] for row, column in shape.places()]


def entrywise_product(left: Array, right: Array) -> Array:
    return entry_by_entry(lambda pair: Product(*pair), [left, right])


def dot_product(left: Array, right: Array) -> Array:
    """Returns the dot product of two vectors.

    Books also put a dot between a matrix and a vector, or between two numbers.
    """
    if left.shape.width == right.shape.width == 1 and left.shape == right.shape:
        return product(left.transposed(), right)
    return product(left, right)


def starred_product(left: Array, right: Array) -> Array:
    """Returns A * B if it has only one meaning.

    In Python, * goes entry by entry, and in MATLAB it is the matrix product.
    """
    if left.shape == right.shape and left.shape.height == left.shape.width > 1:
        raise InputError("A * B could mean two things. Write A B for the matrix product, or A ⊙ B (or A .* B).")
    return product(left, right)


def product(left: Array, right: Array) -> Array:
    if 1 in (left.shape.size, right.shape.size):
        return entrywise_product(left, right)
    if left.shape.width == right.shape.height:
        shape = Shape(left.shape.height, right.shape.width).checked()
        return Array(shape, [dot(left.row(row), right.column(column)) for row, column in shape.places()])
    if left.shape.is_a_vector and left.shape == right.shape:
        raise InputError(
            "A product of two vectors could mean two things. "
            "Write u^T v for their dot product, or u ⊙ v (or u .* v) to multiply entry by entry."
        )
    if left.shape == (right.shape.height, 1):  # in xW, a plain list is a row
        return product(left.transposed(), right).transposed()
    raise InputError(f"The sizes do not fit: {left.shape.described} can't multiply {right.shape.described}.")
