"""Loads what a teacher would edit, from content/."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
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
    cures: dict[str, str] = {}  # likewise, in place of `cure`

    def says_for(self, case: str) -> str:
        return self.cases.get(case, self.says)

    def says_without_working(self, case: str) -> str:
        """Shortens the usual opening, which the head of content/mistakes.toml describes. Any other stays whole."""
        return self.says_for(case).replace(" is {working}, which", "")


class SkillText(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    summary: str
    takeaway: str = ""  # shown with a finished problem
    includes: list[str] = []  # easier skills that are wholly inside it
    needs: list[str] = []  # other skills that come before it, beside its topic's first
    guessable: bool = False  # luck alone often gets its final answer
    paper: str = ""  # the real paper that set this shape


class TopicText(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    summary: str
    formulas: list[tuple[str, str]]
    skills: dict[str, SkillText]
    placement: str  # the skill whose final answer proves the topic
    needs: list[str] = []  # the topics that it builds on


class Section(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    text: str


class Notes(msgspec.Struct, forbid_unknown_fields=True):
    sections: list[Section]
    example: str  # with `seed`, the problem that is worked at the end
    seed: int


class Statement(msgspec.Struct, forbid_unknown_fields=True):
    id: str
    about: str  # statements about the same thing never share a question
    text: str
    true: bool
    why: str


class ConceptQuestion(msgspec.Struct, forbid_unknown_fields=True):
    """A question with a stem of its own. A draw takes one right option and three wrong ones."""

    id: str
    text: str
    right: dict[str, str]  # each option, and why it is right
    wrong: dict[str, str]  # likewise


class Term(msgspec.Struct, forbid_unknown_fields=True):
    means: str
    example: str
    topic: str = ""
    symbol: str = ""
    also: list[str] = []  # other words that find it


class Guide(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    rows: list[tuple[str, str]]


class Help(msgspec.Struct, forbid_unknown_fields=True):
    keys: dict[str, str]  # the one meaning of each
    guides: dict[str, Guide]


class _Concepts(msgspec.Struct, forbid_unknown_fields=True):
    statements: list[Statement]
    questions: list[ConceptQuestion] = []


def load(name: str, shape: type[T]) -> T:
    try:
        return msgspec.toml.decode((FOLDER / name).read_bytes(), type=shape)
    except msgspec.DecodeError as error:
        raise ValueError(f"content/{name}: {error}") from None


@cache
def mistakes() -> dict[str, MistakeText]:
    return load("mistakes.toml", dict[str, MistakeText])


def mistake_name(mistake_id: str) -> str:
    """Returns the mistake's name, or its id if a teacher has removed its words since it was stored."""
    return mistakes()[mistake_id].name if mistake_id in mistakes() else mistake_id


def cause_name(mistake_ids: Iterable[str]) -> str:
    """Names a cause, which may be two mistakes together, in quotation marks."""
    return " together with ".join(f"“{mistake_name(id)}”" for id in mistake_ids)


def cure(mistake_id: str, case: str = "") -> str:
    """Returns what to do in place of the mistake, in the words for this form of it."""
    text = mistakes().get(mistake_id)
    return text.cures.get(case, text.cure) if text else ""


@cache
def ideas() -> dict[str, str]:
    return load("ideas.toml", dict[str, str])


@cache
def _given_meanings() -> dict[str, str]:
    return load("givens.toml", dict[str, str])


def given_meaning(given_id: str) -> str:
    return next((meaning for pattern, meaning in _given_meanings().items() if fnmatchcase(given_id, pattern)), "")


@cache
def topic(topic_id: str) -> TopicText:
    return load(f"topics/{topic_id}.toml", TopicText)


def skill(skill_id: str) -> SkillText:
    topic_id, _, name = skill_id.partition(".")
    return topic(topic_id).skills[name]


def help() -> Help:
    return load("help.toml", Help)


def notes(topic_id: str) -> Notes:
    return load(f"notes/{topic_id}.toml", Notes)


@cache
def _concepts(topic_id: str) -> _Concepts:
    return load(f"concepts/{topic_id}.toml", _Concepts)


def statements(topic_id: str) -> list[Statement]:
    return _concepts(topic_id).statements


def concept_questions(topic_id: str) -> list[ConceptQuestion]:
    return _concepts(topic_id).questions


@cache
def glossary() -> dict[str, Term]:
    return load("glossary.toml", dict[str, Term])
