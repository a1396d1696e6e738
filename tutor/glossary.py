"""Finds terms in content/glossary.toml, however they are spelt."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from tutor import texts


class _Spellings(NamedTuple):
    """The ways to write one term."""

    symbols: list[str]
    in_words: list[tuple[str, ...]]  # its name first, and then its synonyms and symbols
    joined: list[str]  # the same, with no gaps between the words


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
    if not wanted:
        return list(texts.glossary())
    mentioning = [name for name, term in texts.glossary().items() if _has_all(_words(term.means), wanted)]
    return list(dict.fromkeys(named(typed) + mentioning))


def used_by(name: str) -> list[str]:
    """Returns the other terms that this one's definition uses, with the longest names first."""
    means = texts.glossary()[name].means.lower()
    # A pattern for every term would be slow to compile, so only those whose letters are there get one.
    inside = (other for other in texts.glossary() if other != name and other.lower() in means)
    used = (other for other in inside if re.search(rf"\b{re.escape(other.lower())}s?\b", means))
    return sorted(used, key=len, reverse=True)


def _rank(name: str, typed: str, wanted: tuple[str, ...]) -> tuple[bool, ...]:
    """Returns whether the term fits in each of several ways, strongest first. A symbol's case matters: δ is not Δ."""
    term, whole = texts.glossary()[name], "".join(wanted)
    spellings = _spellings(name)
    return (
        typed in spellings.symbols,
        whole == spellings.joined[0],
        whole in spellings.joined,
        spellings.joined[0].startswith(whole),
        any(each.startswith(whole) for each in spellings.joined),
        any(_has_all(words, wanted) for words in spellings.in_words) or (not typed.isascii() and typed in term.symbol),
        whole.removesuffix("s") in spellings.joined and len(whole) > len("as"),  # a plural
    )


@cache
def _spellings(name: str) -> _Spellings:
    term = texts.glossary()[name]
    symbols = [term.symbol, *re.split(",? ", term.symbol)] if term.symbol else []
    in_words = [_words(each) for each in (name, *term.also, *symbols)]
    return _Spellings(symbols, in_words, ["".join(words) for words in in_words])


def _has_all(words: tuple[str, ...], wanted: tuple[str, ...]) -> bool:
    return all(any(word.startswith(start) for word in words) for start in wanted)


@cache
def _words(text: str) -> tuple[str, ...]:
    """Splits the text into lower-case words, with ₁ as 1 and “regularization” as “regularisation”."""
    folded = unicodedata.normalize("NFKC", text).casefold().replace("iz", "is")
    return tuple(re.findall(r"[^\s,.;:“”-]+", folded))
