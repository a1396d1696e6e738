"""Names as books print them. w₁, w_1 and w1 are one name, and so are ŷ and y_hat. W and w are two."""

import re
from collections.abc import Callable
from functools import lru_cache
from unicodedata import normalize

from tutor.engine.spelling import SPELLINGS

_SMALL_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
sigma tau upsilon phi chi psi omega"""
_SMALL = dict(zip(_SMALL_GREEK.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
GREEK = _SMALL | {word.title(): letter.upper() for word, letter in _SMALL.items()}
_GREEK_WORDS = {letter: word for word, letter in GREEK.items()}
_ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}
_ACCENT_WORDS = "|".join(_ACCENTS)

_LOW_DIGITS, _LOW_LETTERS, _RAISED = "₀₁₂₃₄₅₆₇₈₉", "ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺⁽⁾"
_SIGNS = {code: sign for code, sign in SPELLINGS.items() if chr(code) not in "θσ"} | str.maketrans(
    dict(zip(_LOW_DIGITS, "0123456789", strict=True)) | {"′": "'", "’": "'", "\u0305": "\u0304", "⊙": "*", "ℓ": "l"}
)
_LATEX: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\$|\\(left|right|[bB]igg?)\b|\\[,;:! ]", " "),
    (r"\\(?:math[a-z]+|text|operatorname|bm|boldsymbol) ?\{(\w+)\}", r"\1"),
    (r"\\(?:var)?([A-Za-z]+)", lambda match: GREEK.get(match[1], match[0])),
    (rf"\\(?:wide)?({_ACCENT_WORDS}) ?(?:\{{(\w)\}}|(\w))", lambda match: (match[2] or match[3]) + _ACCENTS[match[1]]),
    (r"\\(times|cdot|odot)\b", "*"),
    (r"\\[dt]?frac ?(\d)(\d)", r"(\1/\2)"),
    (r"\\(?![dt]?frac)", " "),
]
_FRACTION = re.compile(r"\\[dt]?frac ?\{((?:[^{}]|\{[^{}]*\})*)\} ?\{((?:[^{}]|\{[^{}]*\})*)\}")

LETTER = r"[^\W\d_½⅓⅔¼¾]"
# A layer's number, as in w^(1), is part of a name. So is the square in a variance, σ^2.
_NAME = re.compile(rf"{LETTER}(?:{LETTER}|[0-9_\u0302-\u0304])*(\^\(\d+\)\d*)?'*|σ\^2")
_PARTS = re.compile(rf"(?P<stem>{LETTER}+?)(?:_?(?P<word>{_ACCENT_WORDS}))?(?P<rest>(?!{LETTER}).*|)")


def in_one_spelling(text: str) -> str:
    """Rewrites a text with one way to write each sign, subscript and accent. Letters keep their case."""
    if text.isascii() and text.isalnum():  # most names, and a large graph has thousands
        return text
    if "\\" in text or "$" in text:
        text = _without_latex(text)
    if not text.isascii():
        text = re.sub(f"[{_LOW_LETTERS}]+", lambda match: "_" + match[0], text)
        text = re.sub(f"[{_RAISED}]+", lambda match: "^" + match[0], text)
        text = re.sub(rf"{LETTER}|[{_RAISED}]", lambda match: normalize("NFKD", match[0]), text)
    text = " ".join(text.translate(_SIGNS).split()).replace("**", "^")
    text = re.sub(r"\^\(\((\d+)\)\)", r"^(\1)", text)
    text = re.sub(r"_\((\w+)(?:, ?(\w+))?\)", r"_\1\2", text)
    text = re.sub(r"(\^\(\d+\))_(\d+)", r"\2\1", text)
    return re.sub(r"(?<!\d)_(?=\d)", "", text)


def _without_latex(text: str) -> str:
    for pattern, replacement in _LATEX:
        text = re.sub(pattern, replacement, text)
    while _FRACTION.search(text):
        text = _FRACTION.sub(r"((\1)/(\2))", text)
    return text


def is_a_name(text: str) -> bool:
    return bool(_NAME.fullmatch(in_one_spelling(text)))


@lru_cache(maxsize=16_384)
def standard(name: str) -> str:
    """Returns the spelling that all the ways to write a name share: θ1 for theta_1, and ŷ for y_hat."""
    name = in_one_spelling(name)
    if late := re.fullmatch(rf"({LETTER}+)(\d+)_?({_ACCENT_WORDS})", name):  # y1_hat
        name = late.expand(r"\1_\3\2")
    parts = _PARTS.fullmatch(name)
    if not parts:
        return name
    stem = GREEK.get(parts["stem"], parts["stem"])
    if parts["word"] and len(stem) > 1:  # a word such as "that"
        return name
    return stem + _ACCENTS.get(parts["word"], "") + parts["rest"]


def spellings(name: str) -> set[str]:
    """Returns the ways in which a name may stand in a text that is `in_one_spelling`."""
    short = standard(name)
    found = {in_one_spelling(name), short}
    if short[0] in _GREEK_WORDS and not re.match(LETTER, short[1:]):
        found.add(_GREEK_WORDS[short[0]] + short[1:])
    for word, accent in _ACCENTS.items():
        for stem, _, rest in [each.partition(accent) for each in found if accent in each]:
            found |= {f"{stem}_{word}{rest}", f"{stem}{word}{rest}", f"{stem}{rest}_{word}"}
    return found


def symbol(name: str) -> str:
    """Writes a name as a book prints it: w₁ for w1."""
    short = standard(name)
    raised = str.maketrans("0123456789-+()", _RAISED, "^")
    short = re.sub(r"\^(\(\d+\)|2)", lambda match: match[0].translate(raised), short)
    if re.match(rf"{LETTER}\W?\d", short):
        short = short.translate(str.maketrans("0123456789", _LOW_DIGITS))
    return normalize("NFC", short)
