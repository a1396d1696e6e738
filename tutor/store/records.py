"""The shapes of the stored files. A change that old files don't fit needs a new VERSION and a migration."""

from collections.abc import Iterable, Sequence, Set
from datetime import date, datetime
from typing import Any, Literal, Self

from msgspec import Struct, structs

VERSION = 1
RECENT_DAYS = 35  # that progress always holds; earlier ones may move to a file of their own

Level = Literal["example", "steps", "layers", "answer"]


class Versioned(Struct, kw_only=True):
    version: int = VERSION


class Tally(Struct, omit_defaults=True):
    steps: int = 0  # got past, by any means
    first_tries: int = 0  # right at once, with no hint
    shown: int = 0  # the worked line gave the value
    hints: int = 0
    misses: int = 0  # wrong answers
    problems: int = 0
    seconds: float = 0
    questions: int = 0  # answered in exams
    correct: int = 0

    @property
    def tries(self) -> int:
        return self.steps + self.questions

    @property
    def successes(self) -> int:
        """Right with no miss or hint."""
        return self.first_tries + self.correct

    def add(self, other: "Tally") -> None:
        for name, amount in structs.asdict(other).items():
            setattr(self, name, round(getattr(self, name) + amount, 1))

    @classmethod
    def of(cls, tallies: Iterable["Tally"]) -> Self:
        whole = cls()
        for tally in tallies:
            whole.add(tally)
        return whole


class SkillRecord(Struct):
    last_day: date
    level: Level = "steps"
    by_level: dict[str, Tally] = {}
    standing: float | None = None  # a moving average of its problems' scores
    rated_on: date | None = None
    proved_on: list[date] = []  # the latest days with an unaided final answer
    lapsed: bool = False  # a problem has gone badly at some time
    rung: int = 0  # on the ladder of review intervals
    due: date | None = None
    seeds: list[int] = []  # of its latest problems, which can't prove it a second time


class MistakeRecord(Struct):
    count: int
    last_day: date
    skill: str  # where it was last made
    latest: str  # what the learner was told then
    avoided_on: list[date] = []  # since then


class PaperRecord(Struct):
    day: date
    title: str
    thirds: int  # the score, in thirds of a mark
    out_of: int


class ReviewRecord(Struct):
    """How far a day's review has got."""

    day: date
    rounds: int = 0  # finished
    problems: int = 0  # behind the learner in the round in hand
    seconds: float = 0  # likewise


class Progress(Versioned):
    skills: dict[str, SkillRecord] = {}
    mistakes: dict[str, MistakeRecord] = {}
    days: dict[date, Tally] = {}
    missed: set[str] = set()  # concept statements to bring back
    papers: dict[str, PaperRecord] = {}  # by id, oldest first
    exam_day: date | None = None
    opening_level: Level = "example"  # for a new skill in a review; it follows how the last new one went
    theme: str = ""
    review: ReviewRecord | None = None  # the latest

    def review_on(self, day: date) -> ReviewRecord:
        return self.review if self.review and self.review.day == day else ReviewRecord(day)

    def count(self, skill: str, level: str, today: date, gain: Tally) -> None:
        record = self.skills.setdefault(skill, SkillRecord(today))
        record.last_day = today
        record.by_level.setdefault(level, Tally()).add(gain)
        self.days.setdefault(today, Tally()).add(gain)

    def note(self, mistake: str, skill: str, today: date, message: str) -> None:
        before = self.mistakes.get(mistake)
        self.mistakes[mistake] = MistakeRecord(before.count + 1 if before else 1, today, skill, message)

    def judged(self, tags: Sequence[str], misjudged: Set[int]) -> None:
        """An unaided go at some concept statements, with the positions of any that were got wrong."""
        if misjudged:
            self.missed |= {tags[option] for option in misjudged if tags[option]}
        else:
            self.missed -= set(tags)

    def forget(self, skill: str) -> None:
        self.skills.pop(skill, None)
        self.mistakes = {id: made for id, made in self.mistakes.items() if made.skill != skill}
        self.missed = {tag for tag in self.missed if not tag.startswith(f"{skill}.")}

    def tally(self, skills: Iterable[str]) -> Tally:
        records = (self.skills[skill] for skill in skills if skill in self.skills)
        return Tally.of(tally for record in records for tally in record.by_level.values())

    def commonest_mistakes(self) -> list[tuple[str, MistakeRecord]]:
        return sorted(self.mistakes.items(), key=lambda item: (item[1].count, item[1].last_day), reverse=True)


class EarlierDays(Versioned):
    days: dict[date, Tally] = {}


class Attempt(Struct, omit_defaults=True):
    """A learner's work on one step."""

    accepted: str = ""  # as typed; empty until the step is passed
    hints: int = 0
    misses: list[str] = []  # each wrong answer's mistake, or "" where none is sure or confirmed
    wrong: list[str] = []  # the wrong answers to the step itself, as typed
    possible: str = ""  # a mistake that fits the last of those, which the learner has not yet confirmed or denied
    parts_done: int | None = None  # while the step is broken down, how many of its parts are behind the learner
    tried: bool = False  # an earlier try was no miss but used up the first: a guess, or a value that carried a slip
    follows_from: str = ""  # the id of the earlier step whose slip the wrong answer only carried on

    @property
    def unaided(self) -> bool:
        return not (self.hints or self.misses or self.tried)


class Work(Struct):
    """A learner's work on one problem."""

    level: Level = "steps"
    attempts: dict[str, Attempt] = {}
    reached: str = ""  # the last step whose value is on the page
    watched: bool = False  # some of it has been seen worked
    answer_missed: bool = False  # at the answer level
    opened_from: Level | None = None  # the level that it was at, when a miss opened its steps
    told: dict[str, str] = {}  # while a miss is traced, the values from the learner's page; "" for one they don't have
    route: str = ""  # the id of another valid route through the sheet, if the learner took one


class SavedDrill(Versioned):
    skill: str
    givens: dict[str, Any]
    work: Work
    saved_at: datetime
    title: str = ""
    seed: int | None = None
    source: str = ""  # the topic or skill that the next problem comes from
    seconds: float = 0


class Typed(Versioned):
    """What is in the fields of a page: a form that is not yet saved, or working that is being checked."""

    fields: dict[str, str] = {}
