"""Loads what a teacher would edit, from content/."""

from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")

_PACKAGE = Path(__file__).parent
# A wheel holds content/ inside the package; a checkout holds it alongside.
FOLDER = _PACKAGE / "content" if (_PACKAGE / "content").is_dir() else _PACKAGE.parent / "content"


class MistakeText(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    says: str
    cure: str
    cases: dict[str, str] = {}  # in place of `says`, where the mistake takes another form


class SkillText(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    summary: str
    takeaway: str  # shown with a finished problem
    paper: str = ""  # the real paper that set this shape


class TopicText(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    summary: str
    formulas: list[tuple[str, str]]
    skills: dict[str, SkillText]


def _load(name: str, shape: type[T]) -> T:
    try:
        return msgspec.toml.decode((FOLDER / name).read_bytes(), type=shape)
    except msgspec.DecodeError as error:
        error.add_note(f"in content/{name}")
        raise


@cache
def mistakes() -> dict[str, MistakeText]:
    return _load("mistakes.toml", dict[str, MistakeText])


def mistake_name(mistake_id: str) -> str:
    """A stored id outlives its words, should a teacher remove them."""
    return mistakes()[mistake_id].name if mistake_id in mistakes() else mistake_id


@cache
def ideas() -> dict[str, str]:
    return _load("ideas.toml", dict[str, str])


@cache
def topic(topic_id: str) -> TopicText:
    return _load(f"topics/{topic_id}.toml", TopicText)
