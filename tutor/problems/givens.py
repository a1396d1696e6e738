"""What every kind of problem shares. Givens are plain data, so that they can be stored and printed."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal

import msgspec

from tutor.engine.formula import Ref
from tutor.engine.reading import read_number
from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError, printable, quoted

Num = int | float | str  # text may be arithmetic: "1/3", "ln 3"


class Givens(msgspec.Struct, kw_only=True, tag_field="kind", omit_defaults=True, forbid_unknown_fields=True):
    """A subclass's fields are the keys of its problem file."""

    title: str = ""
    ask: list[str] | str = []

    def build(self) -> Worksheet:
        """Raises InputError, naming the key, where the givens make no sense together."""
        raise NotImplementedError

    def topic(self) -> str:
        """Where to find more problems like it."""
        raise NotImplementedError

    def pose(self, sheet: Worksheet, by_default: Iterable[str]) -> None:
        try:
            sheet.pose(
                [self.ask] if isinstance(self.ask, str) else self.ask or by_default, whole=not self.ask
            )
        except InputError as error:
            raise InputError(f"ask: {error}") from None


def number(value: Num, key: str) -> Decimal:
    if isinstance(value, str):
        try:
            return read_number(value).value
        except InputError as error:
            raise InputError(f"{key}: {error}") from None
    exact = Decimal(repr(value))  # the decimal that was written, not the float nearest to it
    if not exact.is_finite():
        raise InputError(f"{key}: expected a finite number, not {value}")
    return exact


def give(sheet: Worksheet, id: str, symbol: str, value: Num, key: str) -> Ref:
    text = printable(value).replace("-", "−") if isinstance(value, str) else ""
    return sheet.given(id, symbol, number(value, key), text)


def choose(name: str, synonyms: Mapping[str, Iterable[str]], key: str) -> str:
    """The standard name that is meant, in any letter case and spacing."""
    for standard, others in synonyms.items():
        if _squashed(name) in map(_squashed, (standard, *others)):
            return standard
    raise InputError(f"{key}: expected one of {', '.join(synonyms)}, not {quoted(name)}")


def _squashed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")
