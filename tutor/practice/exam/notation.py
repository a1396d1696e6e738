"""The symbols that different papers and books use for the same things."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tutor.engine.numbers import subscript, superscript
from tutor.engine.worksheet import Worksheet
from tutor.problems.givens import id_parts
from tutor.words import listed

_MEANINGS = {"y": "the output", "t": "the target", "η": "the learning rate", "L": "the loss"}
_BY_LAYER = {"w": "W", "b": "b", "z": "z", "delta": "δ"}  # by the name in an id
_NAMED_BY_ITS_UNITS = re.compile(r"\w\([\w→]+\)")  # as w(x₁→h₂) is, and a lettered weight or "new b(y)" is not


class Notation(NamedTuple):
    letters: Mapping[str, str]  # for each of the tutor's own letters that it changes
    by_layer: bool = False  # W₂₁⁽¹⁾ in place of w(x₁→h₂)


# A stored question names its notation, so these names must stay.
NOTATIONS = {
    "": Notation({}),
    "hat": Notation({"y": "ŷ", "t": "y"}),
    "layers": Notation({"y": "ŷ", "t": "y", "η": "α"}, by_layer=True),
    "error": Notation({"L": "E", "η": "α"}),
    "desired": Notation({"t": "d", "L": "E"}, by_layer=True),
}


def _alone(letter: str) -> str:
    """A pattern for a letter as a symbol, as in "∂y" and "ηtx", and not as a part of a word."""
    return letter if not letter.isascii() else rf"(?<![A-Za-z'’]){letter}(?=x\b|[^A-Za-z0-9]|$)"


def can_use(notation: Notation, text: str) -> bool:
    """Whether none of its new letters already means something else in the text."""
    new = set(notation.letters.values()) - set(notation.letters)
    return not any(re.search(_alone(letter), text) for letter in new)


class Respelling:
    """Writes the text of one problem in a notation."""

    def __init__(self, notation: Notation, sheet: Worksheet) -> None:
        self._letters = notation.letters
        self._names = _names_by_layer(sheet) if notation.by_layer else {}
        self._pattern = "|".join([*map(re.escape, self._names), *map(_alone, self._letters)])

    def __call__(self, text: str) -> str:
        if not self._pattern:
            return text
        return re.sub(self._pattern, lambda match: self._names.get(match[0]) or self._letters[match[0]], text)

    def key(self, text: str) -> str:
        """How the symbols that it changes in this text match the tutor's own."""
        pairs = [
            f"{old} for {_MEANINGS[old]} {new}" for old, new in self._letters.items() if re.search(_alone(old), text)
        ]
        pairs += [f"{old} for {new}" for old, new in self._names.items() if old in text][:1]
        return f"Elsewhere, the tutor writes {listed(pairs)}." if pairs else ""


def _names_by_layer(sheet: Worksheet) -> dict[str, str]:
    """Maps symbols such as w(x₁→h₂) to the form W₂₁⁽¹⁾. One with a sample's raised number is left alone."""
    names = {}
    for id, symbol in sheet.symbols.items():
        name, indices, *_ = id_parts(id)
        if name in _BY_LAYER and len(indices) > 1 and _NAMED_BY_ITS_UNITS.fullmatch(symbol):
            layer, *place = indices
            names[symbol] = _BY_LAYER[name] + "".join(map(subscript, place)) + superscript(f"({layer})")
    return names
