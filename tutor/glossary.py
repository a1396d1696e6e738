"""Finds terms in content/glossary.toml, however they are spelt."""

import re
import unicodedata
from functools import cache

from tutor import texts
from tutor.texts import Term


def named(typed: str) -> list[str]:
    """Returns the terms whose name, symbol or synonym fits what was typed, with the closest first."""
    wanted = _words(typed)
    if not wanted:
        return []
    ranks = {name: _rank(name, typed.strip(), wanted) for name in texts.glossary()}
    return sorted((name for name, rank in ranks.items() if any(rank)), key=ranks.__getitem__, reverse=True)


def search(typed: str) -> list[str]:
    """Returns the terms that are named, and then those whose definitions hold the words. "" finds every term."""
    wanted = _words(typed)
    mentioning = [name for name, term in texts.glossary().items() if _has_all(_words(term.means), wanted)]
    return list(dict.fromkeys(named(typed) + mentioning))


def used_by(name: str) -> list[str]:
    """Returns the other terms that this one's definition uses, with the longest names first."""
    means = texts.glossary()[name].means
    used = (other for other in texts.glossary() if re.search(rf"\b{re.escape(other)}s?\b", means, re.IGNORECASE))
    return sorted((other for other in used if other != name), key=len, reverse=True)


def _rank(name: str, typed: str, wanted: tuple[str, ...]) -> tuple[bool, ...]:
    """Returns whether the term fits in each of several ways, strongest first. A symbol's case matters: δ is not Δ."""
    term = texts.glossary()[name]
    spellings = [_words(each) for each in (name, *term.also, *_symbols(term))]
    joined, whole = ["".join(words) for words in spellings], "".join(wanted)
    return (
        typed in _symbols(term),
        whole == joined[0],
        whole in joined,
        joined[0].startswith(whole),
        any(each.startswith(whole) for each in joined),
        any(_has_all(words, wanted) for words in spellings) or (not typed.isascii() and typed in term.symbol),
        whole.removesuffix("s") in joined and len(whole) > len("as"),  # a plural
    )


def _symbols(term: Term) -> list[str]:
    return [term.symbol, *re.split(",? ", term.symbol)] if term.symbol else []


def _has_all(words: tuple[str, ...], wanted: tuple[str, ...]) -> bool:
    return all(any(word.startswith(start) for word in words) for start in wanted)


@cache
def _words(text: str) -> tuple[str, ...]:
    """Splits the text into lower-case words, with ₁ as 1 and “regularization” as “regularisation”."""
    folded = unicodedata.normalize("NFKC", text).casefold().replace("iz", "is")
    return tuple(re.findall(r"[^\s,.;:“”-]+", folded))
