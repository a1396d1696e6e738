"""The names that a formula may use, and the splitting of typed text into names, functions, numbers and signs."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from tutor.engine.algebra.functions import CONSTANTS, FUNCTIONS
from tutor.engine.formula import Formula, Ref
from tutor.engine.names import GREEK, LETTER, in_one_spelling, spellings
from tutor.errors import InputError, quoted
from tutor.words import listed

_SIGNS = str.maketrans(
    {"‖": "||", "∥": "||", "𝟙": " 1", "≥": ">=", "≤": "<=", "ᵀ": "^T", "`": "'", "´": "'"}
    | {"½": "(1/2)", "⅓": "(1/3)", "⅔": "(2/3)", "¼": "(1/4)", "¾": "(3/4)"}
)
_KEYWORDS = ("if", "else", "and")
_NUMBER = r"(?:\d+\.?\d*|\.\d+)"
_WORD = re.compile(rf"{LETTER}(?:{LETTER}|[\d_\u0302-\u0304])*")
_SIGN = re.compile(r"[<>]=?|[-+*/^(),|']")


class Name(NamedTuple):
    """A free name takes any value. A name with a `formula` follows from the names before it, as y = σ(z) does."""

    ref: Ref
    formula: Formula | None = None
    among: Sequence[int] = ()  # the only values that it can take, as for a label
    positive: bool = False
    also: Sequence[str] = ()  # other ways to type it


class Kind(Enum):
    NAME = auto()
    FUNCTION = auto()
    NUMBER = auto()
    CONSTANT = auto()
    SIGN = auto()  # an operator, a bracket or a keyword
    END = auto()


class Token(NamedTuple):
    kind: Kind
    text: str  # for a name, its id
    spaced: bool = False  # a space comes before it


def spelt(text: str) -> str:
    return in_one_spelling(text.replace("\\|", "||").translate(_SIGNS))


class Lexicon:
    def __init__(self, names: Sequence[Name]) -> None:
        self.names = {name.ref.id: name for name in names}
        self._ids: dict[str, str] = {}  # by spelling
        written = [(name, name.ref.symbol) for name in names] + [(name, text) for name in names for text in name.also]
        for name, text in written:
            for spelling in spellings(spelt(text)):
                self._ids.setdefault(spelling, name.ref.id)
        # A capital is forgiven, unless two names differ only in that.
        alike = Counter(text.lower() for text in self._ids)
        self._ids_in_any_case = {text.lower(): id for text, id in self._ids.items() if alike[text.lower()] == 1}
        self._longest = max(map(len, (*self._ids, *FUNCTIONS)))
        has_an_e = any(re.fullmatch(r"e\d*", text) for text in self._ids)  # so 2e-1 is not 0.2
        self._number = re.compile(_NUMBER if has_an_e else _NUMBER + r"(?:e[+-]?\d+)?")

    def has(self, spelling: str) -> bool:
        return spelling in self._ids

    def depends(self, name: Name, id: str) -> bool:
        """Whether the name is worked from this other one, directly or not."""
        behind = {name.ref.id}
        for each in reversed(self.names.values()):
            if each.ref.id in behind and each.formula:
                behind.update(each.formula.needs)
        return id in behind - {name.ref.id}

    def tokens(self, text: str, allowed: Mapping[str, Name]) -> Iterator[Token]:
        """Yields the tokens of `spelt` text. Raises InputError at a name that is unknown, or is not `allowed` here."""
        at = 0
        while at < len(text):
            spaced = text[at] == " "
            if spaced:
                at += 1
            (first, *others), at = self._next(text, at, allowed)
            for token in (first._replace(spaced=spaced), *others):
                if token.kind is Kind.NAME and token.text not in allowed:
                    raise InputError(f"Write it without {self.names[token.text].ref.symbol}. {may_use(allowed)}")
                yield token
        yield Token(Kind.END, "")

    def _next(self, text: str, at: int, allowed: Mapping[str, Name]) -> tuple[Sequence[Token], int]:
        """Returns the tokens of the piece that starts here, and where it ends."""
        if number := self._number.match(text, at):
            return [Token(Kind.NUMBER, number[0])], number.end()
        word = _WORD.match(text, at)
        if word and word[0] in _KEYWORDS and not self.has(word[0]):
            return [Token(Kind.SIGN, word[0])], word.end()
        # Where b, e, t and a are all names, beta is still not their product.
        is_foreign = word and word[0] in GREEK and not self._piece(word[0], is_last=True)
        if not is_foreign and (found := self._split(text, at, word.end() if word else at + 1)):
            return found
        if word and (first := self._ids.get(word[0] + "1")):
            example = self.names[first].ref.symbol
            raise InputError(f"Say which {word[0]} you mean, as in {example}. {may_use(allowed)}")
        if word:
            raise InputError(f"{quoted(word[0])} is not a name in this problem. {may_use(allowed)}")
        if text.startswith("^T", at) and not self.has("T"):
            raise InputError("Each name is one number here, so nothing is transposed.")
        if sign := _SIGN.match(text, at):
            return [Token(Kind.SIGN, sign[0])], sign.end()
        if text[at] == ".":  # a dot that is in no number is a product, as in x.(1 − y)
            return [Token(Kind.SIGN, "*")], at + 1
        raise InputError(f"I can't read the part that starts at {quoted(text[at:], 12)}.")

    def _split(self, text: str, at: int, word_end: int) -> tuple[tuple[Token, ...], int] | None:
        """Splits a run of letters into a product, such as wx or ytanh, taking the longest piece that fits first.

        The last name may go on past the letters, as w^(1) does.
        """

        @cache
        def from_here(start: int) -> tuple[tuple[Token, ...], int] | None:
            if start >= word_end:
                return (), start
            for end in range(min(start + self._longest, len(text)), start, -1):
                token = self._piece(text[start:end], is_last=end == word_end)
                if token and token.kind is Kind.FUNCTION and text[end:word_end].isdecimal():  # ln2
                    return (token,), end
                if token and (rest := from_here(end)):
                    return (token, *rest[0]), rest[1]
            return None

        return from_here(at)

    def _piece(self, text: str, *, is_last: bool) -> Token | None:
        if text in self._ids:
            return Token(Kind.NAME, self._ids[text])
        if (function := text.lower() if text.isascii() else text) in FUNCTIONS:
            return Token(Kind.FUNCTION, function)
        if text == "pi" and self.has("p1"):  # it means pᵢ
            return None
        if text in CONSTANTS and (is_last or text != "e"):  # the e of an unknown word is not 2.718
            return Token(Kind.CONSTANT, text)
        id = self._ids_in_any_case.get(text.lower())
        return Token(Kind.NAME, id) if id else None


def may_use(allowed: Mapping[str, Name]) -> str:
    return f"You may use {listed([name.ref.symbol for name in allowed.values()])}."
