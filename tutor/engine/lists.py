"""Splits a typed list or matrix into its values, in every way that it could be meant.

0,5 may be one value or two, and so may 1 - 2. The caller knows how many it needs, and chooses.
"""

import re
from collections.abc import Iterator
from itertools import product

from tutor.engine.formula import FUNCTIONS
from tutor.engine.printouts import on_one_line, without_wrapping
from tutor.engine.spelling import GROUPED, SPELLINGS
from tutor.errors import InputError, quoted

Rows = list[list[str]]

_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_FUNCTION = "|".join([*FUNCTIONS, "log"])
_WANTS_MORE = re.compile(rf"([-+*/^=]|^x|{_FUNCTION})$")
_FOLLOWS_ON = re.compile(r"[*/^=%]|[+x]$|x ?10|e[-+]?\d+$")
_COMMA_IN_A_NUMBER = re.compile(r"\d,0\d|(?<![\d.])-0,\d")  # no list holds 05, or −0


def readings(text: str, *, one_row: bool = False) -> list[Rows]:
    """Returns each way to split the text into rows of values, the most usual first. Raises InputError."""
    text, transposed = without_wrapping(on_one_line(text.splitlines(), one_row=one_row))
    if spaced := re.search(r"(?<![\d.,])[1-9]\d{0,2} 0\d\d(?!\d)", text):
        raise InputError(f"{spaced[0]} could be one value or two. Type a number with no space inside it.")
    text = _with_square_brackets(text)
    rows = list(_rows(text))
    found: list[Rows] = []
    if "&" in text:  # LaTeX leaves no doubt about where a value ends
        found.append([[cell.strip() for cell in row.split("&")] for row in rows])
    else:
        for commas_separate, arithmetic in product(_comma_roles(rows, in_brackets="[" in text), (False, True)):
            split = [_values(row, commas_separate, arithmetic) for row in rows]
            if split not in found:
                found.append(split)
    if any("" in row for row in found[0]):
        raise InputError("A value is missing between two separators.")
    return _transposed(found) if transposed else found


def _with_square_brackets(text: str) -> str:
    """Makes the round brackets of a list, as in (1, 2), square. Those of arithmetic, as in (1 + 2)/3, stay round."""
    characters = list(text)
    opened: list[int] = []
    for end, character in enumerate(text):
        if character in _CLOSERS:
            opened.append(end)
        elif character in _CLOSERS.values():
            if not opened or _CLOSERS[text[opened[-1]]] != character:
                raise InputError(f"A {character} has no bracket to close.")
            if len(opened) > 10:
                raise InputError("Too many brackets are inside one another.")
            start = opened.pop()
            is_an_argument = re.match(r"[^\s,;&([{)]", text[start - 1 : start])
            if character != "]" and not is_an_argument and _is_a_list("".join(characters[start + 1 : end])):
                characters[start], characters[end] = "[", "]"
    if opened:
        raise InputError("A bracket is not closed.")
    return "".join(characters)


def _is_a_list(inside: str) -> bool:
    return len(_split(inside, r"[,;&[]")) > 1 or len(_between_spaces(inside, arithmetic=True)) > 1


def _rows(text: str) -> Iterator[str]:
    pieces = ["", *re.split(r"([][;])", text), ""]
    for before, piece, after in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
        row = piece.strip(" ,")
        if row and (before == "]" or after == "["):
            raise InputError(f"{quoted(row)} is outside the brackets of a row. Give each value in full, inside them.")
        if row:
            yield row


def _comma_roles(rows: list[str], *, in_brackets: bool) -> list[bool]:
    """Returns the possible answers to whether a comma between two digits separates values, the likelier first."""
    if not any(re.search(r"\d,\d", row) for row in rows):
        return [True]
    if not all(map(_could_be_a_comma_list, rows)):
        return [False]
    if in_brackets and not any(", " in row for row in rows):
        return [True]
    return [True, False] if all(map(_could_have_commas_in_numbers, rows)) else [True]


def _could_be_a_comma_list(row: str) -> bool:
    if not re.search(r"\d,\d", row):
        return True
    if _COMMA_IN_A_NUMBER.search(row.translate(SPELLINGS)):
        return False
    return all(len(_between_spaces(value, arithmetic=True)) <= 1 for value in _split(row, ","))


def _could_have_commas_in_numbers(row: str) -> bool:
    if re.search(r"/\d+,\d+/|\d[eE][-+]?\d+,\d", row):  # 1/2,1/3 and 1e-3,2
        return False
    numbers = (number for number in re.findall(r"[\d.]+(?:,[\d.]+)*", row) if "," in number)
    return all(re.fullmatch(r"\d+,\d+", number) or GROUPED.fullmatch(number) for number in numbers)


def _values(row: str, commas_separate: bool, arithmetic: bool) -> list[str]:
    """Splits a row at its commas if it has any, and otherwise at its spaces."""
    values = [value.strip() for value in _split(row, "," if commas_separate else r"(?<!\d),|,(?!\d)")]
    if len(values) == 1:
        return _between_spaces(row, arithmetic=arithmetic)
    for value in values:
        if len(parts := _between_spaces(value, arithmetic=True)) > 1:
            raise InputError(
                f"{quoted(value)} could be one value or {len(parts)}. "
                "Put a comma between values, and no spaces inside a value."
            )
    return values


def _between_spaces(text: str, *, arithmetic: bool) -> list[str]:
    """Splits at the spaces between values. 1 -2 is always two values, and 1 + 2 is always one.

    With `arithmetic`, 1 - 2 and 2 ln 3 are one value each.
    """
    values, last = list[str](), ""
    for word in filter(None, _split(text, " ")):
        spelt = word.lower().translate(SPELLINGS).strip()
        is_doubtful = spelt == "-" or (re.fullmatch(r"-?[2-9]", last) and re.match(_FUNCTION, spelt))
        if values and (_WANTS_MORE.search(last) or _FOLLOWS_ON.match(spelt) or (arithmetic and is_doubtful)):
            values[-1] += f" {word}"
        else:
            values.append(word)
        last = spelt
    return values


def _split(text: str, separator: str) -> list[str]:
    """Splits at each separator that is outside the brackets of arithmetic."""
    parts, start, depth = [], 0, 0
    for match in re.finditer(rf"[(){{}}]|(?P<separator>{separator})", text):
        if not match["separator"]:
            depth += 1 if match[0] in "({" else -1
        elif depth == 0:
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]]


def _transposed(found: list[Rows]) -> list[Rows]:
    rectangles = [rows for rows in found if len(set(map(len, rows))) == 1]
    if not rectangles:
        raise InputError("Its rows differ in length, so it can't be transposed.")
    return [[list(column) for column in zip(*rows, strict=True)] for rows in rectangles]
