"""Small pieces of English."""

from collections.abc import Sequence


def listed(items: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def in_words(count: int, noun: str) -> str:
    return f"one {noun}" if count == 1 else counted(count, noun)
