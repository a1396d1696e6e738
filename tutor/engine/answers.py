"""Answer types: how a step's answer is read, compared and shown."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from string import ascii_uppercase

from tutor.engine.numbers import Value, decimals, same, show
from tutor.engine.reading import read_number, read_several
from tutor.errors import InputError, quoted


def _parts(value: Value) -> tuple[Decimal, ...]:
    return value if isinstance(value, tuple) else (value,)


class Answer:
    """The base of the types that are simply right or wrong. A Number is marked by `tolerance`."""

    numeric = False  # whether the answer is the value itself, as one number

    def read(self, typed: str) -> Value:
        """Raises InputError, saying what is in the way."""
        raise NotImplementedError

    def matches(self, typed: Value, value: Value) -> bool:
        a, b = _parts(typed), _parts(value)
        return len(a) == len(b) and all(map(same, a, b))

    def objection(self, typed: Value, right: Value) -> str | None:
        """None for a right answer; otherwise what can be said against it, if anything."""
        return None if self.matches(typed, right) else ""

    def show(self, value: Value) -> str:
        """Text that `read` takes back."""
        return f"({', '.join(map(show, value))})" if isinstance(value, tuple) else show(value)

    def describe(self, value: Value) -> str:
        """For a line of working."""
        return self.show(value)


@dataclass(frozen=True)
class Number(Answer):
    numeric = True
    tiny: bool = False  # small by design, so it goes by significant figures and not by decimals

    def read(self, typed: str) -> Value:
        return read_number(typed).value


class Count(Answer):
    numeric = True

    def read(self, typed: str) -> Value:
        value = read_number(typed, whole=True).value
        if decimals(value):
            raise InputError(f"A count is a whole number, and that is {show(value)}.")
        return value


@dataclass(frozen=True)
class Choice(Answer):
    """Its value is the option's number, from 1, or with `many` those of all the right ones in order."""

    options: tuple[str, ...]
    many: bool = False
    reasons: tuple[str, ...] = ()  # for each option, why it is or isn't an answer
    explained: bool = False  # the reasons are all shown afterwards
    tags: tuple[str, ...] = ()  # what each option tests, so that a missed one can be brought back

    @property
    def letters(self) -> str:
        return ascii_uppercase[: len(self.options)]

    def picked(self, value: Value) -> set[int]:
        """The options' positions, from 0."""
        return {int(number) - 1 for number in _parts(value)}

    def read(self, typed: str) -> Value:
        letters = self.letters
        by_text = {option.upper(): letter for letter, option in zip(letters, self.options, strict=True)}
        text = by_text.get(typed.strip().upper(), typed.upper())
        picked = sorted(set(re.sub(r"\bAND\b|[\s,;.()\[\]&]", "", text)))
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
            return f"Not {self.letters[min(extra)]}. {self.reasons[min(extra)]}" if self.reasons else ""
        return "What you chose belongs, but something is missing, and there is no partial credit."


@dataclass(frozen=True)
class Shape(Answer):
    """A tuple of whole numbers, typed as (3, 2) or 3×2."""

    size: int = 2

    def read(self, typed: str) -> Value:
        return _read_tuple(re.sub(r"\s*(?:[x×*]|by)\s*", ", ", typed.lower()), self.size)


@dataclass(frozen=True)
class Witness(Answer):
    """Any numbers that pass a test, such as a gate's weights. The step's own value is one that does."""

    size: int
    fault: Callable[[tuple[Decimal, ...]], str | None]  # is handed () for "impossible"

    def read(self, typed: str) -> Value:
        if re.fullmatch(r"\W*(impossible|not possible|none|no)\W*", typed, re.IGNORECASE):
            return ()
        return _read_tuple(typed, self.size)

    def objection(self, typed: Value, right: Value) -> str | None:
        return self.fault(_parts(typed))

    def show(self, value: Value) -> str:
        return "impossible" if value == () else super().show(value)


def _read_tuple(typed: str, size: int) -> tuple[Decimal, ...]:
    values = tuple(reading.value for reading in read_several(typed))
    if len(values) != size:
        raise InputError(f"This takes {size} values with commas between them, and that is {len(values)}.")
    return values
