"""Keeps a name as text when a spreadsheet opens a CSV file. Quotation marks alone don't do that."""

import re

_MONTHS = "january february march april may june july august september sept october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_DATE_WORDS = {form for word in f"{_MONTHS} {_WEEKDAYS}".split() for form in (word, word[:3])}
_BEFORE_DIGITS = _DATE_WORDS | {"rs", "inr"}  # as in mar-1 and rs100
_AFTER_DIGITS = _BEFORE_DIGITS | {"e", "x", "a", "am", "p", "pm", "t", "z", "st", "nd", "rd", "th"}  # 1e5, 3pm
_VALUES = {"true", "false", "nan", "inf", "infinity"}


def as_text(name: str) -> str:
    """Returns the name, with an apostrophe before it if a spreadsheet might not read it as text."""
    return f"'{name}" if _looks_like_a_value(name.lower()) else name


def _looks_like_a_value(name: str) -> bool:
    if name in _VALUES or not name[:1].isalnum():  # a formula begins with = + - or @
        return True
    words = re.findall(r"[^\W\d_]+", name)
    if not re.search(r"\d", name):
        return False  # even "may" and "june" stay text
    if not name[0].isdigit() and words[0] not in _BEFORE_DIGITS:
        return False
    return all(word in _AFTER_DIGITS for word in words)
