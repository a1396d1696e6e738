"""Numbers, vectors and matrices as people type and paste them, and back again."""

import re
from decimal import Decimal

from tutor.engine.reading import read_number
from tutor.problems.givens import Num


def read_matrix(text: str) -> list[list[Num]]:
    """Rows end at a semicolon, a line end or a closing bracket. Raises InputError."""
    text = re.sub(r"^\s*\w+\s*=|(np\.)?array", "", text).strip()
    if text.startswith("(") and text.endswith(")") and not re.search(r"\)\s*[^\s,;()]", text):
        text = text.translate(str.maketrans("()", "[]")) if not re.search(r"\w\(", text) else text[1:-1]
    rows = (row.replace("[", " ").strip(" ,\t\r") for row in re.split(r"[;\n\]]", text))
    return [list(map(as_num, _entries(row))) for row in rows if row]


def read_vector(text: str) -> list[Num]:
    """A row or a column."""
    return [entry for row in read_matrix(text) for entry in row]


def as_num(text: str) -> Num:
    """A number as a problem file holds it. What no short decimal can say stays text."""
    reading = read_number(text)
    if reading.plain and reading.value == int(reading.value) and abs(reading.value) < 10**15:
        return int(reading.value)
    return (
        float(reading.value) if reading.plain and Decimal(repr(float(reading.value))) == reading.value else text.strip()
    )


def written(value: object) -> str:
    """The inverse of `read_matrix`."""
    if not isinstance(value, list | tuple):
        return str(value)
    return ("; " if value and isinstance(value[0], list) else ", ").join(map(written, value))


def _entries(row: str) -> list[str]:
    decimal_commas = re.fullmatch(r"\S*\d,\d\S*(\s+[^\s,]+(,\d+)?)+|([^\s,]+\s+)+[^\s,]*\d,\d+", row)
    if "," in row and not decimal_commas:
        return row.split(",")
    return re.sub(r"(ln|sqrt|√|(?<!\S)[-−+])\s+", r"\1", row).split()
