"""The shape of a stored exam paper. It holds its own options and keys, so it outlives any generator."""

from datetime import datetime
from decimal import Decimal
from typing import Any, Literal

from msgspec import Struct

from tutor.store.records import Versioned

Kind = Literal["MCQ", "MSQ", "NAT"]
KINDS: tuple[Kind, ...] = ("MCQ", "MSQ", "NAT")
LETTERS = "ABCD"  # of a question's options
SECONDS_A_MARK = 108  # 180 minutes for 100 marks


class Option(Struct, omit_defaults=True):
    text: str
    why: str = ""
    mistake: str = ""
    tag: str = ""  # the concept statement that it is


class Range(Struct):
    low: Decimal
    high: Decimal
    places: int

    def holds(self, value: Decimal) -> bool:
        return self.low <= value <= self.high


class Question(Struct, omit_defaults=True):
    skill: str
    title: str
    givens: dict[str, Any]
    steps: list[str]  # those that it asks for
    kind: Kind
    marks: int
    task: str
    options: list[Option] = []
    keys: list[int] = []  # from 0
    accepted: Range | None = None  # for a NAT
    ranked: bool = False  # its options are values, with the key's place by size drawn at random


class Response(Struct, omit_defaults=True):
    picked: list[int] = []
    typed: str = ""
    visited: bool = False
    marked: bool = False
    seconds: float = 0


class Paper(Versioned):
    id: str
    title: str
    seed: int
    set_at: datetime
    seconds: int  # allowed
    questions: list[Question]
    responses: list[Response]
    at: int = 0
    elapsed: float = 0
    interrupted: bool = False
    submitted: bool = False
    owner: str = ""  # a token for the terminal that is sitting it

    @property
    def marks(self) -> int:
        return sum(question.marks for question in self.questions)

    def budget(self, question: Question) -> float:
        return self.seconds * question.marks / self.marks
