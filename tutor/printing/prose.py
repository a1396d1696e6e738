"""Finds the mathematics in a sentence, so that it is set as a book would set it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tutor.engine.symbols import NEW
from tutor.printing.document import Maths, Prose
from tutor.printing.maths import HIGH, LOW, OPERATORS, is_a_word, maths

_SIGNS = re.compile(f"[{LOW}{HIGH}{OPERATORS}Α-ω∂∇^√‖|′″*½ŷ\u0302]")
_NUMBER = re.compile(r"[(\[]*\d[\d./]*[)\]]*")
# A lone "a" is the article, unless one of these follows it.
_AFTER_A_NAME = re.compile("is|gets|and|or|if|in|into|to|of|for|by|with|has|as|at|from|that")
_NEW = re.compile(rf"\b{NEW}$")  # it is part of the name that follows it
_LONGEST_UNBROKEN = 24  # characters


@lru_cache(maxsize=4096)
def prose(text: str, *, fractions: bool = False) -> Prose:
    """With `fractions`, a slash in its mathematics becomes a bar, as suits a formula that stands by itself."""
    words = re.split("[ \xa0]", text)
    pieces: list[str | Maths] = []
    for before, formula, after in _stretches(words):
        pieces.append(before)
        if formula:
            nodes = maths(formula, fractions=fractions)
            pieces.append(Maths(nodes, tall=fractions and "/" in formula, unbroken=len(formula) <= _LONGEST_UNBROKEN))
        pieces.append(f"{after} ")
    return _joined(pieces)


def formula(text: str) -> Prose:
    """For text that is all mathematics, such as a line of working."""
    return (Maths(maths(text), tall="/" in text),) if text else ()


def _stretches(words: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """Runs of words that are mathematics, each between its punctuation. Any other word is only the first text."""
    at = 0
    while at < len(words):
        end = at
        while end < len(words) and _is_maths(words, end):
            end += 1
            so_far = " ".join(words[at:end])
            if so_far[-1] in ".,;:?" and _unclosed(so_far) <= 0:
                break
        if end > at:
            yield _without_punctuation(" ".join(words[at:end]))
        else:
            yield words[at], "", ""
        at = max(end, at + 1)


def _is_maths(words: Sequence[str], at: int) -> bool:
    word = words[at]
    core = word.strip("“”\"'.,;:?()[]")
    following = words[at + 1] if words[at + 1 :] else ""
    is_beside_an_operator = any(each and each in OPERATORS for each in (following, *words[max(at - 1, 0) : at]))
    if word == "-":  # in an equation that is quoted from a file
        return True
    if _SIGNS.search(word) or re.search(r"\w\(|\)[\w/(]|\b[A-Za-z]_|\d/[A-Za-z]|\w/\(", word):
        return True
    if _NUMBER.fullmatch(word.rstrip(".,;:?")) or core == "…":
        return is_beside_an_operator or _unclosed(" ".join(words[max(at - 12, 0) : at])) > 0 or word[0] in "(["
    if core in ("ln", "tanh"):
        return is_beside_an_operator or len(following.rstrip(".,")) == 1
    if core in ("a", "A", "I"):
        stands_alone = not following or not word.endswith(core)
        return core != "I" and (stands_alone or is_beside_an_operator or bool(_AFTER_A_NAME.fullmatch(following)))
    letters = re.findall("[A-Za-z]+", core)
    is_a_term = re.fullmatch(r"[\d.]*[A-Za-z]{1,2}(/\w{1,2})?", core) and not re.fullmatch(r"\d+(st|nd|rd|th)", core)
    return bool(is_a_term) and not any(map(is_a_word, letters))


def _unclosed(text: str) -> int:
    return sum(map(text.count, "([")) - sum(map(text.count, ")]"))


def _without_punctuation(text: str) -> tuple[str, str, str]:
    """A bracket belongs to the sentence if its partner is not in the formula."""
    start, end = 0, len(text)
    while start < end:
        unclosed = _unclosed(text[start:end])
        if text[end - 1] in ".,;:?”" or (unclosed < 0 and text[end - 1] in ")]"):
            end -= 1
        elif text[start] == "“" or (unclosed > 0 and text[start] in "(["):
            start += 1
        else:
            break
    return text[:start], text[start:end], text[end:]


def _joined(pieces: Sequence[str | Maths]) -> Prose:
    """Neighbouring texts become one, and the space after the last word goes."""
    joined: list[str | Maths] = []
    for piece in pieces:
        if joined and isinstance(piece, str) and isinstance(last := joined[-1], str):
            joined[-1] = last + piece
        else:
            joined.append(piece)
    joined[-1] = str(joined[-1]).removesuffix(" ")
    return tuple(_NEW.sub("new\xa0", piece) if isinstance(piece, str) else piece for piece in joined if piece != "")
