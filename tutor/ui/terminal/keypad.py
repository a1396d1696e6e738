"""Rewrites the keys that Textual would misread: the keypad's, and those sent in the kitty keyboard protocol."""

import re

_MOVES = [f"\x1b[{end}" for end in ("D", "C", "A", "B", "5~", "6~", "H", "F", "2~", "3~")]
_KITTY_KEYPAD = dict(enumerate([*"0123456789./*-+\r=,", *_MOVES], start=57399))
_APPLICATION_KEYPAD = {"\x1bOl": ",", "\x1bOX": "="}  # Textual knows the rest

# https://sw.kovidgoyal.net/kitty/keyboard-protocol/
_KITTY_KEY = re.compile(
    r"\x1b\[(?P<code>\d+)[\d:]*(?:;(?P<modifiers>\d*)(?::(?P<action>\d))?(?:;(?P<text>\d+)[\d:]*)?)?(?P<end>[u~A-DFH])"
)
_SHIFT, _CTRL, _LOCKS = 1, 4, 64 | 128  # the bits of the modifiers
_RELEASE = "3"
_FIRST_CODE_THAT_IS_NOT_TEXT = 0xD800


def usual_form(sequence: str) -> str:
    """Returns what an ordinary terminal sends for the same key, which may be nothing."""
    key = _KITTY_KEY.fullmatch(sequence)
    if not key:
        return _APPLICATION_KEYPAD.get(sequence, sequence)
    if key["action"] == _RELEASE:
        return ""
    code = int(key["code"])
    held = (int(key["modifiers"] or 1) - 1) & ~_LOCKS
    end = key["end"]
    if end == "u":
        return _KITTY_KEYPAD.get(code) or _typed(int(key["text"] or code), held)
    if held:
        return f"\x1b[{code};{held + 1}{end}"
    return f"\x1b[{code}~" if end == "~" else f"\x1b[{end}"


def _typed(code: int, held: int) -> str:
    if code >= _FIRST_CODE_THAT_IS_NOT_TEXT:
        return ""
    character = chr(code)
    if held == _CTRL and "a" <= character <= "z":
        return chr(code - ord("a") + 1)
    if held == _SHIFT:
        return "\x1b[Z" if character == "\t" else character.upper()[0]
    return "" if held else character
