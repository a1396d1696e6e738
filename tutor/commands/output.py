"""Prints for a person, or for a script."""

import io
import json
import sys
import textwrap
from collections.abc import Iterable

from tutor import plain

WIDTH = 79


def print_json(value: object) -> None:
    print(json.dumps(value, indent=1))


def print_lines(lines: Iterable[str]) -> None:
    text = "\n".join(lines)
    print_exactly("".join(plain.spelt(text)) if plain.wanted() else text)


def print_exactly(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # the maths needs it, whatever the locale says
    print(text)


def wrapped(text: str, indent: int = 0) -> str:
    return textwrap.fill(text, WIDTH, initial_indent=" " * indent, subsequent_indent=" " * indent)
