"""The shape of a stored exam paper. It holds its own options and keys, so it outlives any generator."""

from datetime import datetime
from decimal import Decimal
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

Kind = Literal["MCQ", "MSQ", "NAT"]
KINDS: tuple[Kind, ...] = ("MCQ", "MSQ", "NAT")
LETTERS = "ABCD"  # of a question's options
SECONDS_A_MARK = 108  # 180 minutes for 100 marks
_LONG_SILENCE = 60  # seconds with no key, after which the link may have frozen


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
    steps: list[str]  # the ids of the steps that it asks for
    kind: Kind
    marks: int
    task: str
    options: list[Option] = []
    keys: list[int] = []  # from 0
    accepted: Range | None = None  # for a NAT
    ranked: bool = False  # its wrong options are values that mistakes give
    notation: str = ""  # the name of the symbols that it is printed in; its own texts are in the tutor's
    credit: str = ""  # where a fixed question comes from
    met: bool = False  # the learner had seen its key before this paper

    @property
    def is_whole(self) -> bool:
        has_a_key = self.accepted or (self.keys and set(self.keys) <= set(range(len(self.options))))
        return bool(has_a_key and self.steps and self.marks > 0 and len(self.options) <= len(LETTERS))


class Given(Struct, omit_defaults=True):
    """The answer in a response, without its time or its marks for review."""

    picked: list[int] = []
    typed: str = ""


class Response(Struct, omit_defaults=True):
    picked: list[int] = []
    typed: str = ""
    visited: bool = False
    marked: bool = False
    seconds: float = 0
    answered_at: int = 0  # when `picked` or `typed` last changed, in milliseconds, so that a merge keeps the later
    before: Given | None = None  # the answer that was last saved with Save & Next, while this one differs from it


class PaperState(Struct, omit_defaults=True):
    """The part of a paper that changes as it is sat. Each field is as in `Paper`."""

    responses: dict[int, Response]  # by question, and only those that have changed
    at: int
    elapsed: float
    last_key: float
    owner: str
    interrupted: bool = False
    given_back: float = 0


class Paper(Struct, omit_defaults=True):
    id: str
    title: str
    seed: int
    set_at: datetime
    seconds: int  # allowed
    questions: list[Question]
    responses: list[Response]
    at: int = 0  # the question in view
    elapsed: float = 0
    last_key: float = 0  # what `elapsed` was at the learner's latest key
    given_back: float = 0  # the seconds that ran while the link was frozen, and were then restored
    owner: str = ""  # a token for the terminal that is sitting it
    interrupted: bool = False
    submitted: bool = False
    abandoned: bool = False
    tailored: bool = False  # its statements were chosen for this learner, so its seed alone would give others

    def __post_init__(self) -> None:
        if not self.questions or len(self.responses) != len(self.questions) or self.seconds <= 0:
            raise ValueError("a paper needs questions, a response for each, and some time")
        if not all(question.is_whole for question in self.questions):
            raise ValueError("a question needs a step, a key and some marks")
        self._check_place()

    @property
    def marks(self) -> int:
        return sum(question.marks for question in self.questions)

    @property
    def answers(self) -> list[tuple[list[int], str]]:
        return [(response.picked, response.typed) for response in self.responses]

    @property
    def last_answer(self) -> int:
        return max(response.answered_at for response in self.responses)

    @property
    def is_open(self) -> bool:
        return not (self.submitted or self.abandoned)

    @property
    def silence(self) -> float:
        """The seconds since the last key, if they are enough to suggest a frozen link, and otherwise 0."""
        seconds = self.elapsed - self.last_key
        return seconds if seconds >= min(_LONG_SILENCE, self.seconds / 4) else 0

    def budget(self, question: Question) -> float:
        return self.seconds * question.marks / self.marks

    def state(self, responses: dict[int, Response]) -> PaperState:
        return PaperState(responses, **{name: getattr(self, name) for name in _CHANGING})

    def restore(self, state: PaperState) -> None:
        for name in _CHANGING:
            setattr(self, name, getattr(state, name))
        for index, response in state.responses.items():
            if 0 <= index < len(self.responses) and response.answered_at >= self.responses[index].answered_at:
                known = self.responses[index]
                # Another machine's copy of the same answer can't undo its Save & Next.
                is_saved = response.answered_at == known.answered_at and known.before is None
                self.responses[index] = replace(response, before=None) if is_saved else response
        self._check_place()

    def _check_place(self) -> None:
        """A damaged place is no reason to lose the responses."""
        if not 0 <= self.at < len(self.questions):
            self.at = 0


_CHANGING = [name for name in PaperState.__struct_fields__ if name != "responses"]
