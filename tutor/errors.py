"""The one error that users are meant to see."""

from collections.abc import Iterable

_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), *range(0xD800, 0xE000)], "?")


class InputError(Exception):
    """Something given can't be used. The message says what, and what was expected."""


def without_controls(text: str) -> str:
    """Replaces each character that a terminal would obey with a question mark."""
    return text.translate(_CONTROLS)


def printable(text: str) -> str:
    """Returns a user's text on one line, without control characters."""
    return without_controls(" ".join(text.split()))


def quoted(text: str, longest: int = 40) -> str:
    """Returns a user's text in quotation marks, made safe and short enough for a message."""
    return f"“{printable(text if len(text) <= longest else text[: longest - 1] + '…')}”"


def suggestion(word: str, known: Iterable[str]) -> str:
    """Returns a sentence that offers the nearest known word, or "" if none is near."""
    from difflib import get_close_matches

    close = get_close_matches(word, list(known), n=1)
    return f" Did you mean {close[0]}?" if close else ""
