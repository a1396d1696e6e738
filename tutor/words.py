"""Small pieces of English."""

from collections.abc import Sequence
from datetime import date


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


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"
