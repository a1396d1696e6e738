"""Reads a line that holds several values: a shape, a row or a matrix."""

import re
from itertools import accumulate, pairwise

from tutor.engine.reading import Reading, read_number
from tutor.engine.spelling import DEPTH_CHANGE, LONGEST, NARROW, PLAIN, SPELLINGS, tidy
from tutor.errors import InputError


def read_several(typed: str) -> list[Reading]:
    """Reads values that have commas, semicolons or spaces between them, with or without brackets round them."""
    parts = _parts(tidy(typed), decimal_commas=True)
    if len(parts) == 1:
        parts = re.sub(r"^\((.*)\)$", r"\1", parts[0]).split()
    return list(map(read_number, parts))


def split_values(typed: str, most: int) -> list[str]:
    """Splits a line into the texts of up to `most` values. Each may have a label: "h1 = 2, h2 = 0"."""
    if most == 1 or len(typed) > LONGEST:
        return [typed]
    text = " ".join(typed.translate(NARROW).translate(str.maketrans("[]{}", "()()")).split())
    parts = _parts(text, decimal_commas=False)
    if len(parts) != most:  # "1,5; 2,5" is four values only where four are wanted
        parts = _parts(text, decimal_commas=True)
    if len(parts) > most:
        raise InputError(f"You gave {len(parts)} values, but only {most} are needed.")
    return parts


def _parts(text: str, *, decimal_commas: bool, in_a_row: bool = False) -> list[str]:
    """Splits at the strongest separator outside brackets, then splits each part, so a matrix is read row by row."""
    text = text.strip(" ,;")
    depths = accumulate(DEPTH_CHANGE.get(char, 0) for char in text)
    outside = "".join("(" if depth > 0 else char for char, depth in zip(text, depths, strict=True))
    if group := re.fullmatch(r"([^=(,;]*= ?)?\(+\)", outside):
        inner = _parts(text[len(group[1] or "") + 1 : -1], decimal_commas=decimal_commas)
        return inner if len(inner) > 1 else [text]
    if in_a_row and decimal_commas and re.fullmatch(r"[^,]*\d,\d+", text) and " " not in text.rpartition("= ")[2]:
        return [text]
    # Spaces part plain numbers, as in "2 -1", but not arithmetic, as in "2 - 1".
    words = outside.translate(SPELLINGS).split()
    spaces_separate = all(map(PLAIN.fullmatch, words)) or all(re.fullmatch(r"\(+\)", word) for word in words)
    separators = ";, " if spaces_separate else ";,"  # the strongest first
    separator = next((mark for mark in separators if mark in outside), None)
    if not separator:
        return [text]
    cuts = [-1, *(at for at, char in enumerate(outside) if char == separator), len(text)]
    pieces = (text[start + 1 : end] for start, end in pairwise(cuts))
    return [part for piece in pieces for part in _parts(piece, decimal_commas=decimal_commas, in_a_row=True)]
