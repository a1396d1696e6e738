"""What every kind of problem shares. Givens are plain data, so that they can be stored and printed."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from typing import Annotated, NamedTuple, Self

import msgspec

from tutor.engine.formula import PI, Ref
from tutor.engine.numbers import subscript, superscript
from tutor.engine.reading import Reading, read_number
from tutor.engine.spelling import NARROW
from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError, printable, quoted
from tutor.words import listed

MOST_NAMED = 4
Num = int | float | str  # text may be arithmetic: "1/3", "ln 3"


class Unused(NamedTuple):
    """A key that was given, and that changes nothing."""

    key: str
    reason: str  # follows "because"
    remedy: str
    refused: bool = False  # otherwise the question only mentions it, as a saved file may hold it

    @property
    def message(self) -> str:
        return f"{self.key} is not used, because {self.reason}. {self.remedy}"


class Givens(msgspec.Struct, kw_only=True, tag_field="kind", omit_defaults=True, forbid_unknown_fields=True):
    """A subclass's fields are the keys of its problem file."""

    title: str = ""
    ask: list[str] | str = []
    decimals: Annotated[int, msgspec.Meta(ge=0, le=12)] | None = None  # the precision that the question asks for

    @property
    def asked(self) -> list[str]:
        return [self.ask] if isinstance(self.ask, str) else self.ask

    def build(self) -> Worksheet:
        """Raises InputError, naming the key, where the givens make no sense together."""
        raise NotImplementedError

    def topic(self) -> str:
        """Returns where to find more problems like it."""
        raise NotImplementedError

    def is_usual(self) -> bool:
        """Returns whether it keeps to the conventions of its lesson, as a learner's first problem should."""
        return True

    def other_conventions(self, steps: Collection[str]) -> Iterator[tuple[str, "Givens"]]:
        """Yields the problem as other books would set it, if that could change these steps.

        Each version comes with the words for its difference.
        """
        yield from ()

    def rarer_conventions(self) -> Iterator[tuple[str, "Givens"]]:
        """Yields more versions like those of `other_conventions`.

        A slip is more likely than these, so they need more evidence.
        """
        yield from ()

    def having(self, steps: Collection[str]) -> Self:
        """Returns the same problem, in the form of working that these step ids come from."""
        return self

    def unused(self) -> Iterator[Unused]:
        yield from ()

    def check(self) -> None:
        """Refuses what was probably meant otherwise. It is for new input only: a stored drill must still open."""
        for unused in self.unused():
            if unused.refused:
                raise InputError(unused.message)

    def changed(self, *keys: str) -> list[str]:
        """Returns those of the keys that do not hold their defaults."""
        defaults = _defaults(type(self))
        return [key for key in keys if getattr(self, key) != defaults[key]]

    def mention_unused(self, sheet: Worksheet) -> None:
        by_reason: dict[str, list[str]] = {}
        for unused in self.unused():
            by_reason.setdefault(unused.reason, []).append(unused.key)
        for reason, keys in by_reason.items():
            sheet.setting += f" Note: {listed(keys)} {'are' if len(keys) > 1 else 'is'} not used, because {reason}."
        sheet.setting = sheet.setting.lstrip()

    def pose(self, sheet: Worksheet, by_default: Iterable[str], *, whole: bool = True) -> None:
        sheet.decimals = self.decimals
        try:
            sheet.pose(self.asked or by_default, whole=whole and not self.ask)
        except InputError as error:
            raise InputError(f"ask: {error}") from None


@cache
def _defaults(kind: type) -> dict[str, object]:
    """Returns each field's default. It is cached, because msgspec evaluates every annotation to list the fields."""
    return {field.name: field.default for field in msgspec.structs.fields(kind)}


def read_given(text: str) -> Reading:
    """Reads a number as the answer box does, except that a question's own numbers may also hold π."""
    return read_number(re.sub(r"π|(?<![a-z])pi(?![a-z])", f"({PI.value})", text, flags=re.IGNORECASE))


def number(value: Num, key: str = "") -> Decimal:
    if isinstance(value, str):
        try:
            return read_given(value).value
        except InputError as error:
            raise InputError(f"{key}: {error}") from None
    exact = Decimal(repr(value))  # the decimal that was written, not the float nearest to it
    if not exact.is_finite():
        raise InputError(f"{key}: expected a finite number, not {value}")
    return exact


def give(sheet: Worksheet, id: str, symbol: str, value: Num, key: str = "") -> Ref:
    text = printable(value).replace("-", "−") if isinstance(value, str) else ""
    return sheet.given(id, symbol, number(value, key), text)


def give_all(sheet: Worksheet, name: str, values: Sequence[Num], key: str = "", tag: str = "") -> list[Ref]:
    """Puts a vector on the sheet as name₁, name₂ and so on. `tag` tells it from others of that name."""
    return [
        give(sheet, f"{name}.{index}#{tag}", symbol + tag, value, key)
        for index, (symbol, value) in enumerate(zip(names(name, len(values)), values, strict=True), 1)
    ]


def names(letter: str, count: int) -> list[str]:
    return [letter] if count == 1 else [letter + subscript(index) for index in range(1, count + 1)]


def sample_tag(sample: int, samples: int) -> str:
    """Returns the raised ⁽²⁾ that tells one sample's symbols from another's. A lone sample has none."""
    return superscript(f"({sample})") if samples > 1 else ""


def step_id(name: str, *indices: int, time: int = 1) -> str:
    return ".".join([name, *map(str, indices)]) + (f"@{time}" if time > 1 else "")


class IdParts(NamedTuple):
    """The id w.2.1.3@4 has the name "w", the indices (2, 1, 3) and the time 4. The id x.1#2 has the tag "2"."""

    name: str
    indices: tuple[int, ...]
    time: int
    tag: str


def id_parts(id: str) -> IdParts:
    """Takes apart an id such as `step_id` and `give_all` make."""
    untagged, _, tag = id.partition("#")
    path, _, time = untagged.partition("@")
    name, *rest = path.split(".")
    return IdParts(name, tuple(int(each) for each in rest if each.isdecimal()), int(time or 1), tag)


def learning_rate(eta: Num) -> Decimal:
    value = number(eta, "eta")
    if value <= 0:
        raise InputError("eta: expected a learning rate above 0")
    return value


def rate(sheet: Worksheet, eta: Num) -> Ref:
    """Checks the learning rate, and puts it on the sheet as a given."""
    learning_rate(eta)
    return give(sheet, "eta#", "η", eta)


def samples_of(x: list[Num | list[Num]] | Num) -> list[list[Num]]:
    samples = rows_of(x, "x")
    if not samples[0] or any(len(sample) != len(samples[0]) for sample in samples):
        raise InputError("x: expected at least one value, and the same number in every sample")
    return samples


def entries_of(values: list[Num | list[Num]] | Num, key: str) -> list[Num]:
    """Returns all the numbers in one flat list, a row at a time."""
    return [value for row in rows_of(values, key) for value in row]


def rows_of(values: list[Num | list[Num]] | Num, key: str) -> list[list[Num]]:
    """Returns a list of lists as it is, and anything flatter as a single row."""
    entries = values if isinstance(values, list) else [values]
    rows = [entry for entry in entries if isinstance(entry, list)]
    if rows and len(rows) < len(entries):
        raise InputError(f"{key}: expected all numbers or all lists, not a mixture")
    return rows or [[entry for entry in entries if not isinstance(entry, list)]]


def choose(name: str, synonyms: Mapping[str, Iterable[str]], key: str) -> str:
    """Returns the standard name that is meant, in any letter case and spacing."""
    for standard, others in synonyms.items():
        if _squashed(name) in map(_squashed, (standard, *others)):
            return standard
    raise InputError(f"{key}: expected one of {', '.join(synonyms)}, not {quoted(name)}")


@lru_cache(maxsize=512)  # each worksheet that is built looks up the same few names
def _squashed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.translate(NARROW).lower())


def named(sheet: Worksheet) -> str:
    """Returns the names of the final answer's steps, for a question to ask for."""
    first, last = sheet.ask[0], sheet.ask[-1]
    if len(sheet.ask) > MOST_NAMED:
        return f"{len(sheet.ask)} values, from {first.symbol} to {last.symbol}"
    return listed([sheet.name(step) for step in sheet.ask])
