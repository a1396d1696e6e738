"""Reads numbers as people type them, and keeps how precisely they were typed."""

import math
import re
from collections.abc import Container, Mapping, Sequence
from decimal import Decimal
from itertools import accumulate, pairwise
from typing import NamedTuple

from tutor.engine.calculus import substitute
from tutor.engine.formula import FUNCTIONS, Const, Formula, Ref
from tutor.engine.numbers import ZERO, decimals, places_for, show, unit
from tutor.errors import InputError, quoted

LONGEST = 200  # characters, which bounds the nesting too
_FIGURES = 11  # more than these are a calculator's noise
_LEEWAY = Decimal("0.1")  # a slack of just over 0.01 still counts as two decimals
_LARGEST_EXPONENT = 5000

_SPELLINGS = str.maketrans(
    dict.fromkeys("−–—‐‑‒－", "-")
    | dict.fromkeys("×·⋅∗", "*")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | dict.fromkeys("\u200b\ufeff", "")
    | dict.fromkeys("≈~", "=")
    | {"÷": "/", "⁄": "/", "√": "sqrt ", "…": "", "θ": "theta", "σ": "sigmoid", "₀": "0", "₁": "1", "₂": "2", "₃": "3"}
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_FRACTIONS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}
_PLAIN = re.compile(r"([+-]?) ?((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?) ?(%?)")
_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?")
_NO_VALUE = "That has no value: it divides by 0, grows too large, or takes a log or root that doesn't exist."
_THE_EXERCISE = {
    "sigmoid": "Work it as 1/(1+e^-z).",
    "relu": "It is z where z is positive, and 0 otherwise.",
    "max": "Type the larger value itself.",
    "softmax": "Divide one exponential by the sum of them all.",
}


class Reading(NamedTuple):
    value: Decimal
    places: int  # the decimals typed, or those that an expression's numbers support
    unit: Decimal  # one in the last place
    plain: bool  # a number, not an expression

    def near(self, other: Decimal) -> bool:
        if self.plain and self.coarse:
            return self.rounds(other)
        return abs(other - self.value) < self.unit

    def rounds(self, other: Decimal) -> bool:
        """Whether it is the plain rounding of `other`, a tie going either way."""
        return abs(other - self.value) * 2 <= self.unit

    def truncates(self, other: Decimal) -> bool:
        return self.near(other) and abs(other) >= abs(self.value)

    @property
    def coarse(self) -> bool:
        """Under two decimals, unless it is large enough to show five figures, or three before an exponent."""
        return self.places < 2 and self.figures < (3 if self.places < 0 else 5)

    @property
    def figures(self) -> int:
        return self.places + self.value.adjusted() + 1 if self.value else 0


def read_number(typed: str, exact: Container[Decimal] = (), *, whole: bool = False) -> Reading:
    """`exact` holds the problem's own numbers. In a `whole` number, commas only group digits."""
    text = re.sub(r"[\d.]*\d(,\d[\d.]*)+", lambda match: _without_commas(match[0], whole), _tidy(typed))
    try:
        if plain := _PLAIN.fullmatch(text[1:-1].strip() if text[0] + text[-1] == "()" else text):
            sign, digits, percent = plain.groups()
            value = Decimal(sign + digits).scaleb(-2 if percent else 0)
            places = min(-int(value.as_tuple().exponent), places_for(value, _FIGURES) if value else _FIGURES)
            places = places if value.adjusted() > 5 and value else max(places, 0)
            reading = Reading(value, places, unit(places), plain=True)
        else:
            reading = _calculate(_parse(text), exact)
            if re.fullmatch(r"-?\d+ ?/ ?10+", text):  # 622/1000 is 0.622 in other words
                reading = reading._replace(places=decimals(reading.value), unit=unit(decimals(reading.value)))
    except ArithmeticError:
        raise InputError(_NO_VALUE) from None
    if reading.value and abs(reading.value.adjusted()) > _LARGEST_EXPONENT:
        raise InputError("That number is too large, or too small, to work with.")
    return reading


def read_decimal(typed: str) -> Decimal:
    """An exam's NAT answer: a signed decimal, and no arithmetic."""
    if not re.fullmatch(r"[+-]? ?(\d+[.,]?\d*|\.\d+)", typed.translate(_SPELLINGS).strip()):
        raise InputError("That is not a decimal number, such as -0.25, so it won't count.")
    return read_number(typed).value


def calculate(typed: str, variables: Mapping[str, Decimal]) -> Decimal:
    try:
        return read_formula(typed, list(variables)).evaluate(variables.__getitem__)
    except ArithmeticError:
        raise InputError(_NO_VALUE) from None


def read_formula(typed: str, variables: Sequence[str]) -> Formula:
    """An expression in which each variable is a Ref with its name as its id."""
    if "=" in typed and not re.fullmatch(r"\s*\w+\s*(\([\w, ]*\))?\s*=[^=]*", typed):
        raise InputError("That is an equation. Give just the expression.")
    marks = {_tidy(name): f"${index} " for index, name in enumerate(variables)}
    names = sorted([*marks, *FUNCTIONS, *_THE_EXERCISE, "log"], key=len, reverse=True)
    text = re.sub("|".join(map(re.escape, names)), lambda match: marks.get(match[0], match[0]), _tidy(typed))
    if re.search(r"(e\^|ln|exp|tanh|sqrt|log\d+ ) ?-?[\d.]+ ?\$", text):
        raise InputError("In ln 2w or e^2w, the w could be inside or outside. Add brackets to say which.")
    if re.search(r"\$\d+ +[\d.]", text):
        raise InputError("A number follows a variable. Write 2w for twice w, or w^2 for its square.")
    formula = _parse(text)
    leaves = {f"${index}": Ref(name, name) for index, name in enumerate(variables)}
    return substitute(formula, {id: leaves.get(id) or Const(Decimal(id)) for id in formula.needs})


def read_several(typed: str) -> list[Reading]:
    """Values apart by commas, semicolons or spaces, with or without brackets round them."""
    parts = _parts(_tidy(typed), decimal_commas=True)
    return list(map(read_number, parts if parts[1:] else re.sub(r"^\((.*)\)$", r"\1", parts[0]).split()))


def split_values(typed: str, most: int) -> list[str]:
    """A line's values as text, where it may hold one or up to `most`. Each may have a label: "h1 = 2, h2 = 0"."""
    if most == 1 or len(typed) > LONGEST:
        return [typed]
    text = " ".join(typed.translate(str.maketrans("[]{}", "()()")).split())
    parts = _parts(text, decimal_commas=False)
    if len(parts) != most:  # "1,5; 2,5" is four values only where four are wanted
        parts = _parts(text, decimal_commas=True)
    if len(parts) > most:
        raise InputError(f"That is {len(parts)} values, and {most} are wanted.")
    return parts


def _parts(text: str, *, decimal_commas: bool, in_a_row: bool = False) -> list[str]:
    """Splits at the strongest separator outside brackets, then splits each part, so a matrix is read row by row."""
    text = text.strip(" ,;")
    depths = accumulate((char == "(") - (char == ")") for char in text)
    outside = "".join("(" if depth > 0 else char for char, depth in zip(text, depths, strict=True))
    if group := re.fullmatch(r"([^=(,;]*= ?)?\(+\)", outside):
        inner = _parts(text[len(group[1] or "") + 1 : -1], decimal_commas=decimal_commas)
        return inner if len(inner) > 1 else [text]
    if in_a_row and decimal_commas and re.fullmatch(r"[^,]*\d,\d+", text) and " " not in text.rpartition("= ")[2]:
        return [text]
    # Spaces part plain numbers, as in "2 -1", but not arithmetic, as in "2 - 1".
    words = outside.translate(_SPELLINGS).split()
    spaces = all(map(_PLAIN.fullmatch, words)) or all(re.fullmatch(r"\(+\)", word) for word in words)
    separator = next((mark for mark in (";", ",", " ")[: 2 + spaces] if mark in outside), None)
    if not separator:
        return [text]
    cuts = [-1, *(at for at, char in enumerate(outside) if char == separator), len(text)]
    pieces = (text[start + 1 : end] for start, end in pairwise(cuts))
    return [part for piece in pieces for part in _parts(piece, decimal_commas=decimal_commas, in_a_row=True)]


def _tidy(typed: str) -> str:
    if len(typed) > LONGEST:
        raise InputError(f"That is too long: an answer can have up to {LONGEST} characters.")
    if "$" in typed:  # the grammar's own mark for a variable
        raise InputError("“$” is not part of a number.")
    text = " ".join(typed.lower().translate(_SPELLINGS).split()).replace("**", "^")
    text = text.replace("...", "").rstrip("= ").rpartition("=")[2].strip()  # "z = 3", "1 + 2 = 3"
    if not text:
        raise InputError("Type a value first.")
    return text


def _without_commas(digits: str, whole: bool) -> str:
    grouped = _GROUPED.fullmatch(digits)
    as_decimal = re.fullmatch(r"\d+,\d+", digits)
    if grouped and as_decimal and not whole:
        readings = f"{digits.replace(',', '.')} or {digits.replace(',', '')}"
        raise InputError(f"{digits} could mean {readings}. Type the one that you mean.")
    if grouped:
        return digits.replace(",", "")
    return digits.replace(",", ".") if as_decimal else digits


def _parse(text: str) -> Formula:
    from tutor.engine.expression import parse

    text = re.sub(r"(?<=\d) ?([½⅓⅔¼¾])", lambda match: " " + _FRACTIONS[match[1]], text)
    text = re.sub(r"[½⅓⅔¼¾]", lambda match: f"({_FRACTIONS[match[0]]})", text)
    text = re.sub(r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda match: "^" + match[0].translate(_RAISED), text)
    text = re.sub(r"(?<=[\d.)]) ?x ?(?=[-\d.(])", "*", text)
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", text)
    _refuse_words(text)
    _refuse_run_on_numbers(re.sub(r"(log)(?:10|2)|\$\d+", lambda match: match[1] or "v", text))
    return parse(text)


def _refuse_words(text: str) -> None:
    for word in re.findall(r"log(?:10|2)(?=[ (])|[^\W\d]+", text):
        if word in _THE_EXERCISE:
            raise InputError(f"The exam's calculator has no {word}. {_THE_EXERCISE[word]}")
        if word == "log":
            raise InputError("log could mean ln (base e) or log10 (base 10). Type the one that you mean.")
        if word != "e" and word not in FUNCTIONS:
            raise InputError(f"{quoted(word)} is not a number. Type a value, or arithmetic such as 2*0.5+1.")


def _refuse_run_on_numbers(text: str) -> None:
    if mixed := re.search(r"(?<![\d.])(\d+) (\d+) ?/ ?(\d+)", text):
        whole, above, below = map(Decimal, mixed.groups())
        readings = f"{show(whole + above / below)} or {whole}×{above}/{below} = {show(whole * above / below)}"
        raise InputError(f"{mixed[0]} could mean {readings}. Type the one that you mean.")
    if loose := re.search(r"(ln|log|tanh|exp|e\^) ?(-?\d+) ?/ ?(\d+)(?![\d.])", text):
        readings = loose.expand(r"\1(\2/\3) or \1(\2)/\3")
        raise InputError(f"{loose[0]} could mean {readings}. Type the one that you mean.")
    if re.search(r"[\d.] [\d.]|[,;]", text):
        raise InputError("That is more than one number. Give one value, or join them with + − × or /.")
    if re.search(r"\.\d*\.|e[+-]?\d+\.", text):
        raise InputError("A number there has a point too many.")


def _calculate(formula: Formula, exact: Container[Decimal]) -> Reading:
    """An expression is as precise as its value is when each of its decimals moves by a last place."""
    values = {digits: Decimal(digits) for digits in formula.needs}
    value, slack = formula.evaluate(values.__getitem__), ZERO
    for digits, literal in values.items():
        if literal not in exact:
            nudged = values | {digits: literal + unit(-int(literal.as_tuple().exponent)) / 100}
            slack += abs(formula.evaluate(nudged.__getitem__) - value) * 100
    slack = max(slack, unit(max(6, places_for(value, 6))))
    return Reading(value, math.floor(_LEEWAY - slack.log10()), slack, plain=False)
