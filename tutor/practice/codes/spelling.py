"""How a code's number is written, and read back as people type it. This needs no engine."""

import re
from typing import NamedTuple
from unicodedata import normalize

from tutor import __version__
from tutor.errors import InputError, quoted

_SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32, which leaves out I, L, O and U
_LOOK_ALIKES = str.maketrans("OIL", "011")
# Codes are this prime apart. So one wrong symbol, or two neighbours swapped, never gives another code.
_CHECK = 37
_START = 0x1B4E_6C9D_27A5_83  # added to each, so that a small seed gives no run of zeros to count
_SHORTEST_TRY, _LONGEST = 9, 200  # symbols


class Code(NamedTuple):
    release: str  # the digit of the release that printed it
    number: int

    @property
    def is_from_this_release(self) -> bool:
        return self.release == _this_release()


def _this_release() -> str:
    """The last digit of the minor version: 7 for 0.7.2."""
    return __version__.split(".")[1][-1]


def written(number: int) -> str:
    """Writes a number as a code, such as 7K2M-Q4XP-9DAB."""
    symbols, rest = "", _START + number * _CHECK
    while rest or len(symbols) % 2 == 0:  # no group is left with one symbol
        rest, digit = divmod(rest, len(_SYMBOLS))
        symbols = _SYMBOLS[digit] + symbols
    return "-".join(re.findall(".{1,4}", _this_release() + symbols))


def looks_like_a_code(typed: str) -> bool:
    """Whether the text seems to be meant as a code, even if it is mistyped."""
    symbols = _symbols_in(typed)
    return _SHORTEST_TRY <= len(symbols) <= _LONGEST and bool(re.fullmatch(r"[0-9][0-9A-Z]+", symbols))


def read(typed: str) -> Code:
    """Reads a code in capitals or small letters, with any spaces or dashes. Raises InputError."""
    if not looks_like_a_code(typed):
        raise InputError(f"{quoted(typed)} is not a code. A code begins with a digit, and has 12 or more symbols.")
    symbols, number = _symbols_in(typed).translate(_LOOK_ALIKES), 0
    for symbol in symbols[1:]:
        number = number * len(_SYMBOLS) + _SYMBOLS.find(symbol)
    number, remainder = divmod(number - _START, _CHECK)
    if "U" in symbols or number < 0 or remainder:
        advice = "Check it against the printed page, above all where it has S or 5, B or 8, or Z or 2."
        raise InputError(f"The code {quoted(typed)} has a typing mistake in it. {advice}")
    return Code(symbols[0], number)


def _symbols_in(typed: str) -> str:
    return re.sub(r"[\s\-‐‑–—−]", "", normalize("NFKC", typed)).upper()
