"""Answer types: how a step's answer is read, compared and shown."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from string import ascii_uppercase
from unicodedata import normalize

from tutor.engine.numbers import Value, decimals, same, show
from tutor.engine.reading import read_number
from tutor.engine.several import read_several
from tutor.engine.spelling import NARROW
from tutor.errors import InputError, quoted
from tutor.words import counted


def _parts(value: Value) -> tuple[Decimal, ...]:
    return value if isinstance(value, tuple) else (value,)


class Answer:
    """The base of the types that are simply right or wrong. A Number is marked by `tolerance`."""

    numeric = False  # whether the answer is the value itself, as one number
    continuous = False  # and may need rounding
    shows_working = True  # its formula is arithmetic, and not just a way to hold the key
    symbolic = False  # the answer is itself a formula: see `algebra`
    working = ""  # for a formula, what its worked line shows before it

    @property
    def advice(self) -> str:
        """The hint in an empty box, which says what to type."""
        return ""

    def preview(self, typed: str) -> str:
        """Returns how half-typed text is being read, if that is worth showing. Raises InputError."""
        return ""

    def read(self, typed: str) -> Value:
        """Returns the value that was typed. Raises InputError, saying why it can't be read."""
        raise NotImplementedError

    def matches(self, typed: Value, value: Value) -> bool:
        a, b = _parts(typed), _parts(value)
        return len(a) == len(b) and all(map(same, a, b))

    def objection(self, typed: Value, right: Value) -> str | None:
        """Returns None for a right answer. For a wrong one it returns the reason, which may be empty."""
        return None if self.matches(typed, right) else ""

    def show(self, value: Value) -> str:
        """Writes a value as text that `read` accepts."""
        return f"({', '.join(map(show, value))})" if isinstance(value, tuple) else show(value)

    def describe(self, value: Value) -> str:
        """Writes a value for a line of working."""
        return self.show(value)

    def stacked(self, value: Value) -> str:
        """Writes a value for a line of working that is to be typeset: see `notation`."""
        return self.describe(value)


@dataclass(frozen=True)
class Number(Answer):
    numeric = continuous = True
    tiny: bool = False  # small by design, so it goes by significant figures and not by decimals

    def read(self, typed: str) -> Value:
        return read_number(typed).value


class Count(Answer):
    """A whole number, such as a count or a label."""

    numeric = True

    def read(self, typed: str) -> Value:
        value = read_number(typed, whole=True).value
        if decimals(value):
            raise InputError(f"The answer is a whole number, and {show(value)} is not.")
        return value

    def matches(self, typed: Value, value: Value) -> bool:
        return typed == value


@dataclass(frozen=True)
class Choice(Answer):
    """A choice of options.

    Its value is the right one's number, from 1, or with `many` all the right numbers in order.
    """

    shows_working = False
    options: tuple[str, ...]
    many: bool = False
    reasons: tuple[str, ...] = ()  # for each option, why it is or isn't an answer
    explained: bool = False  # the reasons are all shown afterwards
    tags: tuple[str, ...] = ()  # what each option tests, so that a missed one can be brought back

    @property
    def letters(self) -> str:
        return ascii_uppercase[: len(self.options)]

    @property
    def instruction(self) -> str:
        return "Choose every right option (MSQ)." if self.many else "Choose one option (MCQ)."

    def picked(self, value: Value) -> set[int]:
        """Returns the positions of the chosen options, from 0."""
        return {int(number) - 1 for number in _parts(value)}

    def read(self, typed: str) -> Value:
        letters = self.letters
        text = re.sub(r"^([A-Z]) \(.*\)$", r"\1", typed.translate(NARROW).strip().upper())  # as `describe` writes it
        words = re.compile(rf"(?<!\w){re.escape(text)}(?!\w)")
        exactly = [letter for letter, option in zip(letters, self.options, strict=True) if text == option.upper()]
        naming = [letter for letter, option in zip(letters, self.options, strict=True) if words.search(option.upper())]
        picked = exactly or sorted(set(re.sub(r"\bAND\b|[\s,;.(){}\[\]&]", "", text)))
        if not set(picked) <= set(letters) and len(naming) == 1:  # a word that only one option has
            picked = naming
        if not picked or not set(picked) <= set(letters):
            raise InputError(f"{quoted(typed)} is not an option. Type a letter from A to {letters[-1]}.")
        if len(picked) > 1 and not self.many:
            raise InputError("Just one option is right here.")
        numbers = tuple(Decimal(letters.index(letter) + 1) for letter in picked)
        return numbers if self.many else numbers[0]

    def show(self, value: Value) -> str:
        return ", ".join(ascii_uppercase[int(number) - 1] for number in _parts(value))

    def describe(self, value: Value) -> str:
        option = self.options[min(self.picked(value))]
        return self.show(value) if self.many or len(option) > 40 else f"{self.show(value)} ({option})"

    def objection(self, typed: Value, right: Value) -> str | None:
        if self.matches(typed, right):
            return None
        if extra := self.picked(typed) - self.picked(right):
            first = min(extra)
            return f"{self.letters[first]} is not a right choice. {self.reasons[first]}" if self.reasons else ""
        return "What you chose is right, but it is not the whole answer. There is no partial credit."


@dataclass(frozen=True)
class Shape(Answer):
    """A tuple of whole numbers, typed as (3, 2) or 3×2."""

    size: int = 2

    def read(self, typed: str) -> Value:
        if not re.search(r"\d", typed):
            raise InputError(f"{quoted(typed)} is not a shape. Type its sizes, such as 3x4 or (3, 4).")
        return _read_tuple(re.sub(r"\s*(?:[x×*]|by)\s*", ", ", typed.translate(NARROW).lower()), self.size)


@dataclass(frozen=True)
class Witness(Answer):
    """Any numbers that pass a test, such as a gate's weights. The step's own value is one that does."""

    shows_working = False
    names: tuple[str, ...]
    fault: Callable[[tuple[Decimal, ...]], str | None]  # is handed () for "impossible"

    def read(self, typed: str) -> Value:
        text = re.sub(r"[()\[\]{}_]", "", typed.translate(NARROW).lower())
        if re.fullmatch(r"\W*(impossible|none|no|no solution|not? (?!non)(\w+\W)?(possible|separable))\W*", text):
            return ()
        if "=" not in text:
            return _read_tuple(text, len(self.names))
        parts = re.split(r"[,;]? *(\w+) *= *", normalize("NFKC", text))
        values = dict(zip(parts[1::2], parts[2::2], strict=True))
        if parts[0].strip() or set(values) != {normalize("NFKC", name) for name in self.names}:
            raise InputError(f"Name all of {', '.join(self.names)}, or give just their values in that order.")
        return tuple(read_number(values[normalize("NFKC", name)]).value for name in self.names)

    def objection(self, typed: Value, right: Value) -> str | None:
        return self.fault(_parts(typed))

    def show(self, value: Value) -> str:
        return "impossible" if value == () else super().show(value)


def _read_tuple(typed: str, size: int) -> tuple[Decimal, ...]:
    values = tuple(reading.value for reading in read_several(typed))
    if len(values) != size:
        raise InputError(f"Give {size} values, with commas between them. You gave {counted(len(values), 'value')}.")
    return values
