"""Reads a learner's own data, as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from pathlib import Path
from statistics import multimode
from typing import NamedTuple

import numpy as np

from tutor.errors import InputError, printable, quoted
from tutor.lab.data import REACH, Table
from tutor.lab.functions import Array
from tutor.lab.setup import MOST_POINTS, Task
from tutor.words import counted, listed

LARGEST_FILE = 1_000_000  # characters
_LARGEST_NUMBER = 1e100
_ROWS_TO_DOUBT_A_LONE_LABEL = 12
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)
# Marks that can't be seen would make two labels out of one, or turn the writing around.
_UNSEEN = re.compile(r"[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_THOUSANDS = re.compile(r"\D?[1-9]\d{0,2}[.,]\d{3}")  # such as 1,200 or 1.200, which can be read in two ways
# The headings of a column that only numbers the rows, in small letters alone. pandas and R leave it blank.
_INDEX_HEADINGS = ("", "id", "index", "unnamed", "row", "no", "sno", "srno", "slno", "serial", "rollno")
_COLUMNS = "two inputs and then a label, or one input and then a target"


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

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
    return _UNSEEN.sub("", text)


def _table(text: str) -> Table:
    delimiter = _delimiter(text)
    header, rows = _header_and_data(_rows(text, delimiter))
    notes = []
    first_column = 1
    if _has_an_index(header, rows):
        header, rows = header[1:], [_Row(row.line, row.cells[1:]) for row in rows]
        notes.append("The first column only numbers the rows, so it is left out.")
        first_column = 2
    _check_the_size(rows)
    numbers = _numbers(rows, delimiter)
    is_a_curve = len(rows[0].cells) == 2
    titles = [quoted(header[at], 20) if header else f"column {first_column + at}" for at in (0, 1)]
    notes.append(_about_the_scaling(("x", "the target") if is_a_curve else ("x₁", "x₂"), titles, numbers))
    scaled = _scaled(numbers)
    if is_a_curve:
        return Table(Task.CURVE, scaled[:, :1], scaled[:, 1], note=" ".join(notes))
    classes, names = _classes(rows)
    if len(names) == 2:
        return Table(Task.TWO_CLASSES, scaled, classes, names, note=" ".join(notes))
    notes.append(f"There are three labels: {listed([quoted(name, 12) for name in names])}.")  # one may be a slip
    return Table(Task.THREE_CLASSES, scaled, classes, names, note=" ".join(notes))


def _about_the_scaling(symbols: tuple[str, str], titles: list[str], numbers: Array) -> str:
    columns = zip(symbols, titles, numbers.T, strict=True)
    first, second = (f"{symbol} is {title} ({_range(column)})" for symbol, title, column in columns)
    if np.ptp(numbers, axis=0).all():
        return f"{first}, and {second}. Each is scaled to run from −2 to 2."
    return f"{first}, and {second}. A column that never changes becomes 0, and any other runs from −2 to 2."


def _range(column: Array) -> str:
    low, high = (re.sub("^-", "−", f"{end:g}") for end in (column.min(), column.max()))
    return f"{low} to {high}" if np.ptp(column) else f"always {low}"


def _delimiter(text: str) -> str:
    """A semicolon or a tab that is on most lines wins, because the commas may then be decimal points."""
    lines = [line for line in text.splitlines() if line.strip()]
    return next((each for each in ";\t" if 2 * sum(each in line for line in lines) > len(lines)), ",")


def _rows(text: str, delimiter: str) -> list[_Row]:
    """Returns the rows, without blank ones and without the empty cells that a spreadsheet may leave at their ends."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1  # on which the next row begins; a quoted cell can run over several
    try:
        for cells in reader:
            rows.append(_Row(line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: it can't be read as CSV ({error}).") from None
    for row in rows:
        while row.cells and not row.cells[-1]:
            row.cells.pop()
    return [row for row in rows if row.cells]


def _header_and_data(rows: list[_Row]) -> tuple[list[str], list[_Row]]:
    """The header may be missing. A title above it is left out, and so are empty columns to the left."""
    width = _commonest([len(row.filled) for row in rows])
    first = next((at for at, row in enumerate(rows) if _is_data(row, width)), None)
    if first is None:
        raise InputError(f"it has no rows of numbers. Each row needs {_COLUMNS}, with commas or semicolons between.")
    if len(rows) - first > MOST_POINTS:
        raise InputError(f"it has {len(rows) - first:,} rows, and the lab takes up to {MOST_POINTS:,}.")
    margin = min(row.cells.index(row.filled[0]) for row in rows[first:])
    data = [_Row(row.line, row.cells[margin:]) for row in rows[first:]]
    width = _commonest([len(row.cells) for row in data])
    above = [_Row(row.line, row.cells[margin:]) for row in rows[:first]]
    headers = [row for row in above if len(row.cells) >= max(width, 2) and all(row.cells[1:width])]
    if headers[1:]:
        raise headers[1].error(f"{quoted(headers[1].filled[0])} is not a number, and the header is above this line.")
    header = headers[0].cells if headers else []
    _check_each_row(data, len(header) or width)
    return header, data


def _is_data(row: _Row, width: int) -> bool:
    """A full row whose second value is a number counts too, so that a bad first value is not taken for a header."""
    return any(map(_is_a_number, row.filled[: 2 if len(row.filled) == width else 1]))


def _commonest(widths: list[int]) -> int:
    return max(multimode(widths), default=0)


def _check_each_row(rows: list[_Row], width: int) -> None:
    for row in rows:
        if any("\n" in cell for cell in row.cells):
            raise row.error('a value runs on to the next line. Look for a " that is not closed.')
        if len(row.cells) != width:
            raise row.error(f"it has {counted(len(row.cells), 'value')}, but the table has {width} columns.")


def _has_an_index(header: list[str], rows: list[_Row]) -> bool:
    """Returns whether the first column only numbers the rows.

    With three columns only a heading can show that, since a real input may count 1, 2, 3 too.
    """
    firsts, width = [row.cells[0] for row in rows], len(rows[0].cells)
    if header and width in (3, 4) and re.sub(r"[\W\d_]", "", header[0].lower()) in _INDEX_HEADINGS:
        return len(set(firsts)) == len(firsts)
    return width == 4 and firsts in ([str(start + at) for at in range(len(rows))] for start in (0, 1))


def _check_the_size(rows: list[_Row]) -> None:
    if (width := len(rows[0].cells)) not in (2, 3):
        raise rows[0].error(f"it has {counted(width, 'column')}. The lab needs {_COLUMNS}.")
    if len(rows) < 2:
        raise InputError("it has only one row of numbers, and the lab needs two or more.")


def _is_a_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.replace("−", "-")))


def _value(cell: str) -> float:
    return float(cell.replace("−", "-").replace(",", "."))


def _numbers(rows: list[_Row], delimiter: str) -> Array:
    """Returns the numbers in the first two columns."""
    cells = [(row, cell) for row in rows for cell in row.cells[:2]]
    for row, cell in cells:
        if not cell:
            raise row.error("a value is missing. Fill it in, or delete the row.")
        if not _is_a_number(cell):
            raise row.error(f"{quoted(cell)} is not a plain number, such as −1234.5. The lab needs {_COLUMNS}.")
        if abs(_value(cell)) > _LARGEST_NUMBER:
            raise row.error(f"{quoted(cell)} is too large.")
    _check_the_decimal_marks(cells, delimiter)
    return np.array([_value(cell) for _, cell in cells]).reshape(-1, 2)


def _check_the_decimal_marks(cells: list[tuple[_Row, str]], delimiter: str) -> None:
    """A mark that may be separating thousands is refused, and not guessed at."""
    commas, points = ([(row, cell) for row, cell in cells if mark in cell] for mark in ",.")
    # Spreadsheets write semicolons where the decimal mark is a comma, and a point then separates thousands.
    expects_commas = delimiter == ";"
    name, marked = ("point", points) if expects_commas and not commas else ("comma", commas)
    may_be_thousands = all(_THOUSANDS.fullmatch(cell) for _, cell in marked)
    is_expected = expects_commas and bool(commas)
    if (commas and points) or (marked and may_be_thousands and not is_expected):
        row, cell = marked[0]
        problem = f"the {name} in {quoted(cell)} is unclear."
        raise row.error(f"{problem} Write numbers as 1234.5, with commas between the columns.")


def _scaled(numbers: Array) -> Array:
    """Scales each column to run from −REACH to REACH. A column that never changes becomes 0."""
    low, high = numbers.min(axis=0), numbers.max(axis=0)
    scaled: Array = REACH * (2 * numbers - low - high) / np.where(high > low, high - low, 1)
    return scaled


def _key_of(label: str) -> tuple[float, str]:
    """Yes and yes are one label, and so are 1 and 1.0."""
    return (_value(label), "") if _is_a_number(label) else (0, unicodedata.normalize("NFKC", label).casefold())


def _classes(rows: list[_Row]) -> tuple[Array, tuple[str, ...]]:
    """Returns each row's class, and the names of the classes in order."""
    labels = [row.cells[2] for row in rows]
    keys = list(map(_key_of, labels))
    names: dict[tuple[float, str], str] = {}
    for key, label in zip(keys, labels, strict=True):
        names.setdefault(key, label)
    if len(names) == 1:
        raise InputError(f"every row has the label {quoted(labels[0])}. The lab needs two or three different labels.")
    *commonest, (rare, times) = Counter(keys).most_common(4)
    others = listed([quoted(names[key]) for key, _ in commonest])
    if len(names) == 3 and times == 1 and len(rows) >= _ROWS_TO_DOUBT_A_LONE_LABEL:
        problem = (
            f"no other row has the label {quoted(names[rare])}; they have {others}. Correct it, or delete the row."
        )
        raise rows[keys.index(rare)].error(problem)
    if len(names) > 3:
        problem = f"{quoted(names[rare])} is a fourth label, beside {others}. The lab takes two or three labels."
        raise rows[keys.index(rare)].error(f"{problem} To fit a curve, give only one input and the target.")
    order = sorted(names)
    return np.array([order.index(key) for key in keys], float), tuple(printable(names[key]) for key in order)
