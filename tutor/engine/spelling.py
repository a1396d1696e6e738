"""Puts what was typed into one spelling, and refuses what could mean two things."""

import re
from decimal import Decimal
from unicodedata import normalize

from tutor.engine.formula import FUNCTIONS, Formula
from tutor.engine.numbers import show
from tutor.errors import InputError, quoted

LONGEST = 200  # characters, which bounds the nesting too

# Phones and East Asian keyboards type wide forms, such as （０．８）.
NARROW = str.maketrans({chr(code): normalize("NFKC", chr(code)) for code in range(0xFF01, 0xFF5F)} | {"、": ","})
SPELLINGS = NARROW | str.maketrans(
    dict.fromkeys("−–—‐‑‒－﹣˗➖ー", "-")
    | dict.fromkeys("×·⋅∗✕✖⨯∙•", "*")
    | dict.fromkeys("÷⁄∕➗", "/")
    | dict.fromkeys("ˆ‸˄∧", "^")  # a Mac's dead key gives the first
    | dict.fromkeys("。٫", ".")
    | dict.fromkeys("[{［｛【", "(")
    | dict.fromkeys("]}］｝】", ")")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff", "")
    | dict.fromkeys("≈~～", "=")
    | {"➕": "+", "х": "x", "ℯ": "e", "𝑒": "e", "√": "sqrt ", "…": "", "θ": "theta", "σ": "sigmoid"}
    | {"₀": "0", "₁": "1", "₂": "2", "₃": "3"}
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_FRACTIONS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}
PLAIN = re.compile(r"([+-]?) ?((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?) ?(%?)")
_TIMES_TEN = re.compile(
    r"(?P<digits>[+-]? ?[\d.,]+) ?[*x] ?10(?: ?\^ ?|(?=[⁻⁺⁰¹²³⁴-⁹]))(\()?"
    r"(?P<exponent>[+-]? ?\d+|[⁻⁺]?[⁰¹²³⁴-⁹]+)(?(2)\))"
)
GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?")
NOT_ON_THE_CALCULATOR = {
    "sigmoid": "Work it as 1/(1+e^-z).",
    "relu": "It is z where z is positive, and 0 otherwise.",
    "max": "Type the larger value itself.",
    "min": "Type the smaller value itself.",
    "softmax": "Divide one exponential by the sum of them all.",
}
ACTIVATIONS = ("max", "min", "relu", "sigmoid", "step")  # a problem's own formula may use these
DEPTH_CHANGE = {"(": 1, ")": -1}


def ambiguous(text: str, readings: str) -> InputError:
    return InputError(f"{text} could mean {readings}. Type the one that you mean.")


def check_length(typed: str) -> None:
    if len(typed) > LONGEST:
        raise InputError(f"That is too long: an answer can have up to {LONGEST} characters.")


def check_brackets(text: str) -> None:
    unclosed = text.count("(") - text.count(")")
    if unclosed > 0:
        raise InputError("A bracket is not closed.")
    if unclosed < 0:
        raise InputError("A bracket is closed, but it was never opened.")


def tidy(typed: str) -> str:
    """Returns the text in lower case, with one way to write each sign, and without any label such as "z ="."""
    check_length(typed)
    if raised := re.fullmatch(r"\s*[-−]?(\d+)·(\d+)\s*", typed):  # some books print a decimal point like this
        readings = raised.expand(r"\1.\2 or \1×\2")
        raise ambiguous(typed.strip(), readings)
    text = " ".join(typed.lower().translate(SPELLINGS).split()).replace("**", "^")
    if "$" in text:  # the grammar's own mark for a variable
        raise InputError("“$” is not part of a number.")
    text = text.replace("...", "").rstrip("= ").rpartition("=")[2].strip()  # "z = 3", "1 + 2 = 3"
    if not text:
        raise InputError("Type a value first.")
    if power := _TIMES_TEN.fullmatch(text):  # 2.03×10¹ is a number, and its digits count as those of 2.03e1 do
        return f"{power['digits']}e{power['exponent'].translate(_RAISED).replace(' ', '')}"
    return text


def without_commas(digits: str, whole: bool) -> str:
    """Rewrites a number whose commas group its digits or mark its decimals.

    Raises InputError if they could do either.
    """
    grouped = GROUPED.fullmatch(digits)
    as_decimal = re.fullmatch(r"\d+,\d+", digits)
    if grouped and as_decimal and not whole:
        readings = f"{digits.replace(',', '.')} or {digits.replace(',', '')}"
        raise ambiguous(digits, readings)
    if grouped:
        return digits.replace(",", "")
    return digits.replace(",", ".") if as_decimal else digits


def parse_arithmetic(text: str, *, activations: bool = False) -> Formula:
    from tutor.engine.expression import parse

    text = re.sub(r"(?<=\d) ?([½⅓⅔¼¾])", lambda match: " " + _FRACTIONS[match[1]], text)
    text = re.sub(r"[½⅓⅔¼¾]", lambda match: f"({_FRACTIONS[match[0]]})", text)
    text = re.sub(r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺]+", lambda match: "^" + match[0].translate(_RAISED), text)
    text = re.sub(r"(?<=[\d.)]) ?x ?(?=[-\d.(])", "*", text)
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", text)
    checked = _as_plain_brackets(text) if activations else text
    _refuse_words(checked)
    _refuse_a_loose_e(checked)
    _refuse_run_on_numbers(re.sub(r"\$\d+", "v", checked))
    check_brackets(text)
    return parse(text)


def _as_plain_brackets(text: str) -> str:
    """Rewrites max(a, b) as (a + b), so that what is inside gets the same checks as any other arithmetic."""
    names = "|".join(ACTIVATIONS)
    if "softmax" in text:
        raise InputError("A softmax needs a list of values. Write it out, as in e^x/(e^x + e^y).")
    if bare := re.search(rf"({names})(?! ?\()", text):
        raise InputError(f"Put brackets after {bare[1]}, as in relu(w) or max(0, w).")
    commas, lists = text.count(","), len(re.findall("max|min", text))
    # Each max or min needs one comma. A further one between two digits may be a decimal comma.
    if commas > lists and (digits := re.search(r"\d+,\d+", text)) and (", " in text or not lists):
        raise InputError(f"The comma in {digits[0]} is not clear. Write a decimal with a point, as in 0.5.")
    return re.sub(names, "", text).replace(",", "+")


def _refuse_words(text: str) -> None:
    for word in re.findall(r"log(?:10|2)(?=[ (])|[^\W\d]+", text):
        if word in NOT_ON_THE_CALCULATOR:
            raise InputError(f"The exam's calculator has no {word}. {NOT_ON_THE_CALCULATOR[word]}")
        if word == "log":
            raise InputError("log could mean ln (base e) or log10 (base 10). Type the one that you mean.")
        if word != "e" and word not in FUNCTIONS:
            raise InputError(f"{quoted(word)} is not a number. Type a value, or arithmetic such as 2*0.5+1.")


def _refuse_a_loose_e(text: str) -> None:
    """Refuses an e beside a space, as in 1.38 e-1. It could mark a power of ten, or be the number 2.718."""
    loose = re.search(r"(\d[\d.]*)( ?e ?)([+-]?)( ?)(\d+)(?![\d.])", text)
    if loose and " " in loose[0]:
        digits, _, sign, _, power = loose.groups()
        readings = f"{digits}e{sign}{power}, which is {digits}×10^{sign}{power}, or {digits}*e{sign or '*'}{power}"
        raise ambiguous(loose[0], readings)


def _refuse_run_on_numbers(text: str) -> None:
    if loose := re.search(r"(ln|log10|log2|tanh|sin|cos|exp|e\^) ?(-?\d+) ?/ ?(\d+)(?![\d.])", text):
        readings = loose.expand(r"\1(\2/\3) or \1(\2)/\3")
        raise ambiguous(loose[0], readings)
    text = re.sub("log(10|2)", "log", text)  # a base is not a number of its own
    if mixed := re.search(r"(?<![\d.])(\d+) (\d+) ?/ ?(\d+)", text):
        whole, above, below = map(Decimal, mixed.groups())
        readings = f"{show(whole + above / below)} or {whole}×{above}/{below} = {show(whole * above / below)}"
        raise ambiguous(mixed[0], readings)
    if re.search(r"[\d.] [\d.]|[,;]", text):
        raise InputError("That is more than one number. Give one value, or join them with + − × or /.")
    if re.search(r"\.\d*\.|e[+-]?\d+\.", text):
        raise InputError("One of those numbers has more than one decimal point.")
