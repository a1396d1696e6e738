"""Turns a matrix from NumPy, PyTorch, MATLAB or LaTeX into one line of values, brackets and semicolons."""

import re
from collections.abc import Iterable

from tutor.engine.spelling import NARROW
from tutor.errors import InputError

_HEADING = "Parameter containing:"
_CONSTRUCTOR = re.compile(r"\b(?:\w+\.)*(?:\w*tensor|(?:as|nd)?array|matrix|parameter|constant) ?(?=\()", re.IGNORECASE)
_OPTION = re.compile(r",[ ;]*(?:dtype|requires_grad|grad_fn|device|shape|size) ?= ?(?:\([^()]*\)|<[^<>]*>|[^,()]*)")
_NAME = re.compile(r"^[ ;]*[^\W\d][^=,; ]{0,30} ?=|\b[^\W\d]\w{0,30} ?= ?(?=\[)")
_LEFT_OUT = re.compile(r"(?<![\d.])(\.\.\.|…)|(\.\.\.|…)\d|[⋯⋮⋱]|\\[cldv]?dots")
_TRANSPOSE = re.compile(r"(?<=[])}]) ?(?:[ᵀ⊤T'’′]|\.'|\.T|\.t\(\)|\.transpose\(\)|\^ ?[({]*[Tt⊤][)}]*)(?!\w)")
_LATEX = [
    (r"\\(?:math[a-z]+|text|bm|boldsymbol|vec) ?\{(\w+)\}", r"\1"),
    (r"\$|(?<!\\)\\[][()]|\\(left|right)\b\.?|\\[hv]?phantom\{[^{}]*\}|\\(math[a-z]+|text|bm|boldsymbol)\b", ""),
    (r"\\begin\{(array\} ?\{[lcr| ]*|\w*matrix\*?)\}(\[[lcr]\])?", "["),
    (r"\\end\{(array|\w*matrix\*?)\}", "]"),
    (r"\\\\(\[[\d.]+[a-z]{2}\])?", ";"),
    (r"\\[,;:! ]|\\q?quad|~", " "),
    (r"\\(top|intercal)\b", "T"),
    (r"\\(times|cdot)\b", "×"),
    (r"\\(ln|exp|sqrt|tanh)", r"\1"),
    (r"\{,\}", ","),
    (r"\\[dt]?frac ?(\d)(\d)", r"\1/\2"),
    (r"\\[dt]?frac ?\{([\d.]+)\} ?\{([\d.]+)\}", r"\1/\2"),
    (r"\\[dt]?frac ?\{((?:[^{}]|\{[^{}]*\})*)\} ?\{((?:[^{}]|\{[^{}]*\})*)\}", r"(\1)/(\2)"),
]


def on_one_line(lines: Iterable[str], *, one_row: bool = False) -> str:
    """Joins the lines.

    Each starts a new row, unless it continues a long one. `one_row` says that a vector is expected.
    """
    pieces: list[str] = []
    square = opened = 0
    is_latex = False
    for line in map(str.strip, lines):
        if pieces and pieces[-1]:
            continues = square > 1 or (opened > 0 and (one_row or pieces[-1].endswith(",")))
            pieces.append(" " if continues or is_latex or pieces[-1].endswith((";", ":", "=")) else "; ")
        pieces.append(line)
        square += line.count("[") - line.count("]")
        opened += _still_open(line)
        is_latex = is_latex or "\\" in line or "$" in line
    return "".join(pieces)


def is_unfinished(text: str) -> bool:
    """Whether more lines of it must follow."""
    return _still_open(text) > 0 or text.rstrip().endswith(_HEADING)


def _still_open(text: str) -> int:
    return sum(map(text.count, ("[", "(", "{", "\\begin"))) - sum(map(text.count, ("]", ")", "}", "\\end")))


def without_wrapping(line: str) -> tuple[str, bool]:
    """Returns only the values and what separates them, and whether a mark at the end says to transpose them."""
    text = " ".join(line.translate(NARROW).replace(_HEADING, "").split())
    if left_out := _LEFT_OUT.search(text):
        raise InputError(
            f"Some values are missing: {left_out[0].rstrip('0123456789')} stands for them. "
            "Give every value. In NumPy or PyTorch, print(w.tolist()) shows them all."
        )
    if re.search(r"[\\$]", text):
        for pattern, replacement in _LATEX:
            text = re.sub(pattern, replacement, text)
    text = _NAME.sub("", _CONSTRUCTOR.sub("", _OPTION.sub("", text))).strip(" ;,")
    text = re.sub(r"(?<=\])\.$", "", text)  # the end of the sentence that it was copied from
    marks = list(_TRANSPOSE.finditer(text))
    if not marks:
        return text, False
    matrix = text[: marks[0].start()]
    if marks[0].end() < len(text) or not _is_one_bracket(matrix):
        raise InputError("A transpose can only follow the whole matrix, as in [1, 2; 3, 4]^T.")
    return matrix, True


def _is_one_bracket(text: str) -> bool:
    depth = 0
    for character in text[:-1]:
        if character in "[({":
            depth += 1
        elif character in "])}":
            depth -= 1
        if depth <= 0:
            return False
    return True
