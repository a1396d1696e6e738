"""The signs of matrix notation. The grammar of arithmetic has none, so each is respelt as a word that it can carry."""

import re

from tutor.engine.formula import Formula, Named, Ref
from tutor.engine.vocabulary import UnknownNameError, Vocabulary

# A sign between two values becomes a factor between them. A sign after a value becomes the last factor of its power.
ENTRYWISE, DOTTED, STARRED, TRANSPOSED, ENTRY = "entrywise", "dotted", "starred", "transposed", "entryat"
FUNCTIONS = ("sum", "mean", "norm", "softmax")
NO_INVERSE = "A graph can't invert a matrix. Give the inverse as a value."

# What to write for a library's function that is not known here.
_INSTEAD = {
    "dot": "For a dot product, write u^T v.",
    "transpose": "For a transpose, write W^T.",
    "var": "For the variance of x, write mean((x - mean(x))^2).",
    "std": "For the standard deviation of x, write sqrt(mean((x - mean(x))^2)).",
    "inv": NO_INVERSE,
}

_BARS = r"(?:\|\||‖|∥|\\\||\\[lr]Vert)"
_NORM = re.compile(rf"{_BARS}(?P<inside>.+?){_BARS}(?:(?P<first>_1|_\{{1\}}|₁)|_[2F]|_\{{[2F]\}}|₂)?")
_RESPELLINGS = [
    (r"(?<![*.])[*∗](?!\*)", f" * {STARRED} * "),  # first, as the others write * themselves
    (r"[⊙∘○]|\.\*|\\(?:odot|circ)\b", f" * {ENTRYWISE} * "),
    (r"[·⋅∙•@]|\\cdot\b", f" * {DOTTED} * "),
    (r"ᵀ|\^?⊤|\^(?:T|\\top|\{(?:T|\\top)\})|\.T\b|(?<=\^\[\d\])T", f"^(1*{TRANSPOSED}) "),
    (r"(?<=[\w)\u0302-\u0304])\[(\d{1,4})\]", rf"^(\1*{ENTRY}) "),
    (r"(?<=[\w)\u0302-\u0304])\[(\d{1,4}), ?(\d{1,4})\]", rf"^(\1*\2*{ENTRY}) "),
    (r"(?:[Σ∑]|\\sum) ?(?=\()", " sum"),
]


def respelt(text: str) -> str:
    text = _NORM.sub(_norm_as_a_call, text)
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    return text


def _norm_as_a_call(norm: re.Match[str]) -> str:
    return f" sum(abs({norm['inside']}))" if norm["first"] else f" norm({norm['inside']})"


def read(vocabulary: Vocabulary, text: str) -> Formula:
    """Reads text that `respelt` has prepared. A question prints an entry as x₁, so an error says how to type that."""
    try:
        return vocabulary.read(text)
    except UnknownNameError as error:
        entry = re.fullmatch(r"(\D+)(\d+)", error.name)
        if entry and vocabulary.find(entry[1]):
            raise UnknownNameError(error.name, f" For an entry of a vector, write {entry[1]}[{entry[2]}].") from None
        if error.name in _INSTEAD:
            raise UnknownNameError(error.name, f" {_INSTEAD[error.name]}") from None
        raise


def teach(vocabulary: Vocabulary) -> None:
    """Adds the words that the vocabulary needs to read text that `respelt` has prepared."""
    for word in (ENTRYWISE, DOTTED, STARRED, TRANSPOSED, ENTRY):
        vocabulary.add(word, hidden=True)
    argument = Ref("v", "v")
    for name in FUNCTIONS:
        vocabulary.define_as(name, [argument.id], Named(name, argument, argument))
    for name in ("swish", "silu"):  # their usual product would be one of two vectors
        vocabulary.define(name, ["z"], respelt("z ⊙ sigmoid(z)"))
