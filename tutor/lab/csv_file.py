"""Reads a learner's own data, as a spreadsheet saves it."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tutor.errors import InputError, printable, quoted
from tutor.lab.data import REACH, Table
from tutor.lab.functions import Array
from tutor.lab.setup import MOST_POINTS, Task
from tutor.words import counted, listed

LARGEST_FILE = 1_000_000  # characters
_LARGEST_NUMBER = 1e100
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)
_COLUMNS = "two inputs and a label, or one input and a target"


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def error(self, problem: str) -> InputError:
        return InputError(f"line {self.line}: {problem}")


def read_table(name: str) -> Table:
    try:
        return _table(_text_of(Path(name)))._replace(title=printable(Path(name).name))
    except InputError as error:
        raise InputError(f"{printable(name)}: {error}") from None


def _text_of(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(LARGEST_FILE + 1)
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text. In your spreadsheet, save it as “CSV UTF-8”.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"can't be read: {getattr(error, 'strerror', error)}.") from None
    if len(text) > LARGEST_FILE:
        raise InputError(f"it is too large. The lab takes up to {MOST_POINTS:,} rows and {LARGEST_FILE:,} characters.")
    return text


def _table(text: str) -> Table:
    delimiter = _delimiter(text)
    rows = _data_rows(_rows(text, delimiter))
    is_a_curve = len(rows[0].cells) == 2
    numbers = _numbers(rows, decimal_comma=delimiter != ",")
    ranges = [f"{column.min():g} to {column.max():g}".replace("-", "−") for column in numbers.T]
    scaled = _scaled(numbers)
    if is_a_curve:
        note = f"The input ({ranges[0]}) and the target ({ranges[1]}) are each scaled to run from −2 to 2."
        return Table(Task.CURVE, scaled[:, :1], scaled[:, 1], note=note)
    classes, names = _classes(rows)
    note = f"The inputs x₁ ({ranges[0]}) and x₂ ({ranges[1]}) are each scaled to run from −2 to 2."
    return Table(Task.TWO_CLASSES if len(names) == 2 else Task.THREE_CLASSES, scaled, classes, names, note=note)


def _delimiter(text: str) -> str:
    """A semicolon or a tab that is on most lines wins, because the commas may then be decimal points."""
    lines = [line for line in text.splitlines() if line.strip()]
    return next((each for each in ";\t" if 2 * sum(each in line for line in lines) > len(lines)), ",")


def _rows(text: str, delimiter: str) -> list[_Row]:
    """Without blank rows, and without the empty columns that a spreadsheet may leave on either side."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [_Row(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: it can't be read as CSV ({error}).") from None
    rows = [row for row in rows if any(row.cells)]
    margin = min((next(at for at, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    for row in rows:
        del row.cells[:margin]
        while not row.cells[-1]:
            row.cells.pop()
    return rows


def _data_rows(rows: list[_Row]) -> list[_Row]:
    """Those below any title and header, which have no number in their first two cells."""
    first = next((at for at, row in enumerate(rows) if row.cells[1:] and any(map(_is_a_number, row.cells[:2]))), None)
    if first is None:
        raise InputError(f"it has no rows of numbers. Each row needs {_COLUMNS}, with commas or semicolons between.")
    if len(headers := [row for row in rows[:first] if len(row.cells) == len(rows[first].cells)]) > 1:
        raise headers[1].error(f"{quoted(headers[1].cells[0])} is not a number, and the header is above this line.")
    rows = rows[first:]
    widths = [len(row.cells) for row in rows]
    if len(rows) > MOST_POINTS:
        raise InputError(f"it has {len(rows):,} rows, and the lab takes up to {MOST_POINTS:,}.")
    usual = max(sorted(set(widths), reverse=True), key=widths.count)
    if usual not in (2, 3):
        raise rows[widths.index(usual)].error(f"it has {counted(usual, 'column')}. The lab needs {_COLUMNS}.")
    for row in rows:
        if len(row.cells) != usual:
            raise row.error(f"it has {counted(len(row.cells), 'value')}, but the other rows have {usual}.")
    if len(rows) < 2:
        raise InputError("it has only one row of numbers, and the lab needs two or more.")
    return rows


def _is_a_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.replace("−", "-")))


def _value(cell: str) -> float:
    return float(cell.replace("−", "-").replace(",", "."))


def _numbers(rows: list[_Row], *, decimal_comma: bool) -> Array:
    """The first two columns. A comma that may be separating thousands is refused, and not guessed at."""
    cells = [(row, cell) for row in rows for cell in row.cells[:2]]
    has_points = any("." in cell for _, cell in cells)
    with_commas = [cell for _, cell in cells if "," in cell]
    may_be_thousands = all(re.fullmatch(r"\D?[1-9]\d{0,2},\d{3}", cell) for cell in with_commas)
    for row, cell in cells:
        if not cell:
            raise row.error("a value is missing. Fill it in, or delete the row.")
        if not _is_a_number(cell):
            raise row.error(f"{quoted(cell)} is not a plain number, such as −1234.5.")
        if "," in cell and (has_points or (may_be_thousands and not decimal_comma)):
            raise row.error(f"the comma in {quoted(cell)} is unclear. Write each number in the form 1234.5.")
        if abs(_value(cell)) > _LARGEST_NUMBER:
            raise row.error(f"{quoted(cell)} is too large.")
    return np.array([_value(cell) for _, cell in cells]).reshape(-1, 2)


def _scaled(numbers: Array) -> Array:
    """A column that never changes becomes 0."""
    low, high = numbers.min(axis=0), numbers.max(axis=0)
    scaled: Array = REACH * (2 * numbers - low - high) / np.where(high > low, high - low, 1)
    return scaled


def _classes(rows: list[_Row]) -> tuple[Array, tuple[str, ...]]:
    """Each row's class, and the classes' names in order. Yes and yes are one label, and so are 1 and 1.0."""
    labels = [row.cells[2] for row in rows]
    keys = [(_value(label), "") if _is_a_number(label) else (0.0, label.casefold()) for label in labels]
    names: dict[tuple[float, str], str] = {}
    for key, label in zip(keys, labels, strict=True):
        names.setdefault(key, label)
    if len(names) == 1:
        raise InputError(f"every row has the label {quoted(labels[0])}. The lab needs two or three different labels.")
    if len(names) > 3:
        *commonest, rare = sorted(names, key=keys.count, reverse=True)[:4]
        others = listed([quoted(names[key]) for key in commonest])
        problem = f"{quoted(names[rare])} is a fourth label, beside {others}. The lab takes two or three labels."
        raise rows[keys.index(rare)].error(f"{problem} To fit a curve, give only one input and the target.")
    order = sorted(names)
    return np.array([order.index(key) for key in keys], float), tuple(printable(names[key]) for key in order)
