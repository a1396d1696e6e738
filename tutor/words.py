"""Small pieces of English."""

from collections.abc import Sequence
from datetime import date

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def listed(items: Sequence[str]) -> str:
    """Joins the items as in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def listed_briefly(items: Sequence[str], most: int) -> str:
    """Joins the first `most` items with commas alone, and counts the rest, as in "a, b and 3 more"."""
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if items[most:] else "")


def mid_sentence(phrase: str) -> str:
    """Puts the first letter in lower case. Later capitals, such as the symbol L, stay."""
    return phrase[:1].lower() + phrase[1:]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def in_words(count: int, noun: str) -> str:
    return f"one {noun}" if count == 1 else counted(count, noun)


def ordinal(number: int) -> str:
    """Returns "first" to "sixth", and then "7th", "21st" and so on."""
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    is_a_teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if is_a_teen else _ENDINGS.get(number % 10, 'th')}"


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"
