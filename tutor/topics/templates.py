"""Concept statements with fresh numbers. A topic lists its own as TEMPLATES, in its folder's `templates.py`."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import NamedTuple

from tutor import texts
from tutor.engine.numbers import show

Exact = Decimal | int


class Claim(NamedTuple):
    """The true and the false statement differ only in what stands for the `{}` of the text."""

    text: str
    right: Exact | str
    wrong: Sequence[Exact | str]  # what mistakes give; any that equals the right value is left out
    why: str


class Template(NamedTuple):
    claim: Callable[[Random], Claim]
    about: str  # as for a written statement

    @property
    def id(self) -> str:
        return "computed-" + self.claim.__name__.replace("_", "-")

    def statement(self, rng: Random, *, true: bool) -> texts.Statement:
        while True:
            claim = self.claim(rng)
            if wrong := [each for each in claim.wrong if each != claim.right]:
                value = claim.right if true else rng.choice(wrong)
                text = claim.text.format(value if isinstance(value, str) else num(value))
                return texts.Statement(self.id, self.about, text, true, claim.why)


@cache
def of(topic: str) -> list[Template]:
    module = f"{__package__}.{topic}.templates"
    return import_module(module).TEMPLATES if find_spec(module) else []


def one_of(rng: Random, *values: float) -> Decimal:
    return Decimal(str(rng.choice(values)))


def small(rng: Random) -> int:
    """Returns a whole number that is neither 0 nor 1, as those would hide a mistake."""
    return rng.choice((-4, -3, -2, -1, 2, 3, 4, 5))


def num(value: Exact) -> str:
    return show(Decimal(value))


def term(value: Exact) -> str:
    """Returns a number as it is written inside a sum or a product, with brackets if it is negative."""
    return f"({num(value)})" if value < 0 else num(value)


def vector(*values: Exact) -> str:
    return f"({', '.join(map(num, values))})"
