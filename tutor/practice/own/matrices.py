"""Numbers, vectors and matrices as people type and paste them, and back again."""

import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from tutor.engine.lists import Rows, readings
from tutor.engine.reading import with_points
from tutor.engine.spelling import tidy
from tutor.errors import InputError, quoted
from tutor.problems.givens import Num, read_given
from tutor.words import in_words

Fit = Callable[[Rows], Rows | None]  # gives the values as a field arranges them, or None if they don't fit it


def read_matrix(text: str, fit: Fit = lambda rows: rows, *, one_row: bool = False) -> list[list[Num]]:
    """Returns the one reading of the text that fits. Raises InputError if it is unreadable, or if several fit.

    If none fits, it returns the most usual reading, for the caller to refuse.
    """
    found = readings(text, one_row=one_row)
    fitting = [(rows, arranged) for rows in found if (arranged := fit(rows))]
    if not fitting:
        return _as_nums(found[0])
    (usual, arranged), *others = fitting
    values = _as_nums(arranged)
    for other, arranged in others:
        with suppress(InputError):
            if _as_nums(arranged) == values:  # as with 0,0
                continue
        raise InputError(f"That could mean {_described(usual)} or {_described(other)}. Type the one that you mean.")
    return values


def read_vector(text: str, fit: Fit = lambda rows: rows) -> list[Num]:
    """Reads a row or a column."""
    return [entry for row in read_matrix(text, fit, one_row=True) for entry in row]


def read_one(text: str) -> Num:
    """A single value, which may be inside a list or a tensor."""
    if not re.search(r"[\[\\]|tensor|array", text):
        return as_num(text)
    values = read_vector(text, in_one_row(1))
    if len(values) != 1:
        raise InputError(f"expected one value, not {len(values)}")
    return values[0]


@lru_cache(maxsize=8192)  # the whole form is read again after each key
def as_num(text: str) -> Num:
    """A number as a problem file holds it. What no short decimal can say stays text."""
    reading = read_given(text)
    if reading.plain and abs(reading.value) < 10**15 and reading.value == int(reading.value):
        return int(reading.value)
    if reading.plain and Decimal(repr(float(reading.value))) == reading.value:
        return float(reading.value)
    return text.strip()


def in_one_row(count: int) -> Fit:
    def fit(rows: Rows) -> Rows | None:
        values = [value for row in rows for value in row]
        return [values] if len(values) == count else None

    return fit


def one_each_or_one_for_all(count: int) -> Fit:
    def fit(rows: Rows) -> Rows | None:
        single = in_one_row(1)(rows)
        return [single[0] * count] if single else in_one_row(count)(rows)

    return fit


def in_rows_of(width: int, height: int | None = None) -> Fit:
    """Fits samples, or their targets. A single one may be a column, or be spread over several lines."""

    def fit(rows: Rows) -> Rows | None:
        if all(len(row) == width for row in rows) and height in (None, len(rows)):
            return rows
        return in_one_row(width)(rows) if height in (None, 1) else None

    return fit


def in_shape(height: int, width: int) -> Fit:
    """Fits weights. One long row of just the right length is cut into rows."""

    def fit(rows: Rows) -> Rows | None:
        if len(rows) == 1 and len(rows[0]) == height * width:
            return [rows[0][start : start + width] for start in range(0, height * width, width)]
        return rows if [len(row) for row in rows] == [width] * height else None

    return fit


def written(value: object) -> str:
    """The inverse of `read_matrix`."""
    if not isinstance(value, list | tuple):
        return str(value)
    if value and isinstance(value[0], list):
        return "; ".join(map(written, value))
    return ", ".join(map(_as_one_entry, value))


def _as_one_entry(value: object) -> str:
    """Writes a value so that it stays one entry of a list. A file may hold text, such as "1 -2", that would not."""
    if not isinstance(value, str) or re.fullmatch(r"(ln )?[^\s,;=[\]]+", value):
        return str(value)
    with suppress(InputError):
        return re.sub(r"(?<!log10)(?<!log2) ", "", with_points(tidy(value)))
    return value


def _as_nums(rows: Rows) -> list[list[Num]]:
    return [list(map(as_num, row)) for row in rows]


def _described(rows: Rows) -> str:
    """A reading, as it can be typed with no doubt."""
    return f"{quoted(written(rows))} ({in_words(sum(map(len, rows)), 'value')})"
