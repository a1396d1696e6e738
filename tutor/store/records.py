"""The shape of progress: all that the journal's events add up to."""

from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta, Struct, structs

from tutor.store.drills import Level, SavedDrill
from tutor.store.papers import SECONDS_A_MARK, Paper

Share = Annotated[float, Meta(ge=0, le=1)]
LADDER = (1, 3, 7, 14)  # the days between reviews of a skill
Minutes = Annotated[int, Meta(ge=1, le=24 * 60)]
FROM_PAPER = "paper"  # the name of a skill's tally of the problems that were worked on a printed sheet
USUAL_MINUTES = 20  # in a round of the review
_SKIPS_A_MINUTE = 0.7  # a skip takes no time, so it is their number that ends a round of them
_MOST_EARLY = 0.1  # the share of its minutes by which a round may end early
_SHORTEST_ROUND = 5  # minutes


class Goal(StrEnum):
    GATE = "gate"
    COURSE = "course"
    INTEREST = "interest"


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
        """The steps and questions that were right with no miss or hint."""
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
    standing: Share | None = None  # the mean of its problems' scores, in which recent ones count most
    scored: int = 0  # how many problems that mean is of
    could_be_luck: bool = False  # they are too few to be trusted
    rated_on: date | None = None
    proved_on: list[date] = []  # the latest days with an unaided final answer
    lapsed: bool = False  # a problem has gone badly at some time
    rung: Annotated[int, Meta(ge=0, lt=len(LADDER))] = 0  # its place in LADDER
    due: date | None = None
    seeds: list[int] = []  # of its latest problems, which can't prove it a second time


class MistakeRecord(Struct):
    count: int
    last_day: date
    skill: str  # where it was last made
    latest: str  # what the learner was told then
    avoided_on: list[date] = []  # since then


class LessonRecord(Struct, omit_defaults=True):
    page: str = ""  # the id of the page where it was left
    number: int = 1  # that page's number and the number of pages, so that home need not read the lesson
    pages: int = 1
    done: list[str] = []  # the pages whose tasks have all been done
    finished: bool = False  # it has been gone through to its end, or skipped
    seconds: float = 0  # spent on it until then

    @property
    def was_mostly_done(self) -> bool:
        return 2 * len(self.done) > self.pages


class PlacementRecord(Struct):
    seed: int
    answers: dict[str, bool] = {}  # whether each topic's was right, in the order that they were asked


class PaperRecord(Struct, omit_defaults=True):
    day: date
    title: str
    thirds: int  # the score, in thirds of a mark
    out_of: Annotated[int, Meta(gt=0)]
    answered: int = 0  # questions
    given_back: float = 0  # seconds
    uncounted: list[int] = []  # the questions that may still count, if the paper is taken up again

    def replaces(self, earlier: "PaperRecord") -> bool:
        """Returns whether this submission of a paper went further than the earlier one, and so replaces it."""
        return (self.given_back, self.answered) > (earlier.given_back, earlier.answered)


class ReviewRecord(Struct, omit_defaults=True):
    """How far a day's review has got."""

    rounds: int = 0  # done
    skipped_rounds: int = 0  # gone through, but with most of their problems skipped
    problems: int = 0  # finished or skipped in the present round
    skipped: int = 0  # how many of those problems were skipped
    seconds: float = 0  # spent on those, and on the round's lessons

    def fills(self, minutes: int) -> bool:
        """Returns whether the round should end, because another problem would take it further from these minutes."""
        half_a_problem = self.seconds / self.problems / 2 if self.problems else 0
        early = min(half_a_problem, _MOST_EARLY * 60 * minutes)
        return self.seconds + early >= 60 * minutes or self.skipped >= _SKIPS_A_MINUTE * minutes

    def with_the_round_ended(self) -> "ReviewRecord":
        was_mostly_skipped = 2 * self.skipped > self.problems
        if was_mostly_skipped:
            return ReviewRecord(self.rounds, self.skipped_rounds + 1)
        return ReviewRecord(self.rounds + 1, self.skipped_rounds)


class Progress(Struct):
    skills: dict[str, SkillRecord] = {}
    mistakes: dict[str, MistakeRecord] = {}
    days: dict[date, Tally] = {}
    missed: set[str] = set()  # concept statements to bring back
    shown: dict[str, int] = {}  # the stamp of the event at which each concept statement was last shown
    papers: dict[str, PaperRecord] = {}  # by id, oldest first
    opening_level: Level = "example"  # for a new skill in a review; it follows how the last new one went
    skipping: Share = 0  # the share of recent problems that were skipped, in any skill
    reviews: dict[date, ReviewRecord] = {}  # of the last few days
    lessons: dict[str, LessonRecord] = {}  # by topic
    welcomed: bool = False
    placed: dict[str, str] = {}  # the topics that a placement has proved, each with the skill that proved it
    cures_shown: set[str] = set()  # the mistakes whose lesson page a review has set

    # Unfinished work, oldest first
    unfinished: dict[str, SavedDrill] = {}  # by run
    ended: dict[str, SavedDrill] = {}  # the latest runs, in case another terminal still has one of them open
    last_ending: int = 0  # the stamp of the latest
    placement: PlacementRecord | None = None
    held_papers: dict[str, Paper] = {}  # unfinished ones, and the latest that might yet be taken up again

    # Settings and drafts, which a reset keeps
    exam_day: date | None = None
    goal: Goal | None = None  # these two are None until they are chosen
    daily_minutes: Minutes | None = None
    beyond_gate: bool | None = None  # whether to study the topics that GATE does not ask, if the learner has said
    theme: str = ""
    ascii: bool = False
    typed: dict[str, dict[str, str]] = {}  # the fields of each form and of each Check my working, oldest first
    retired: set[str] = set()  # the digests of own problems that were deleted, or replaced by an edit

    # The place in the journal
    seen: dict[str, int] = {}  # the stamp of each terminal's latest event
    last_stamp: int = 0
    skew: int = 0  # that of the latest event

    @property
    def round_minutes(self) -> int:
        return self.daily_minutes or USUAL_MINUTES

    def minutes_of_the_round(self, day: date) -> int:
        """With an exam to come, a paper takes its time out of that day's first round."""
        minutes, review = self.round_minutes, self.reviews.get(day)
        if not self.exam_day or self.exam_day < day or (review and review.rounds):
            return minutes
        marks = sum(paper.out_of for paper in self.papers.values() if paper.day == day and paper.answered)
        return max(minutes - round(marks * SECONDS_A_MARK / 60), min(minutes, _SHORTEST_ROUND))

    def review_on(self, day: date) -> ReviewRecord:
        """A round that is full is over, even if the app was closed on its last problem."""
        review = self.reviews.get(day) or ReviewRecord()
        return review.with_the_round_ended() if review.fills(self.minutes_of_the_round(day)) else review

    def skill(self, id: str, day: date) -> SkillRecord:
        """Returns the skill's record, which is made if there is none, and notes that it was practised on this day."""
        if (record := self.skills.get(id)) is None:
            record = self.skills[id] = SkillRecord(day)
        record.last_day = day
        return record

    def tallies_for(self, skill: str, level: str, day: date) -> tuple[Tally, Tally]:
        """Returns the two totals that a piece of practice adds to: its skill's, and its day's."""
        by_level = self.skill(skill, day).by_level
        if level not in by_level:
            by_level[level] = Tally()
        if day not in self.days:
            self.days[day] = Tally()
        return by_level[level], self.days[day]

    def add_time(self, day: date, seconds: float) -> None:
        """Counts time that belongs to no skill, such as the time of a lesson."""
        if seconds:
            self.days.setdefault(day, Tally()).add(Tally(seconds=seconds))

    def tally(self, skills: Iterable[str]) -> Tally:
        records = (self.skills[skill] for skill in skills if skill in self.skills)
        return Tally.of(tally for record in records for tally in record.by_level.values())

    def commonest_mistakes(self) -> list[tuple[str, MistakeRecord]]:
        return sorted(self.mistakes.items(), key=lambda item: (item[1].count, item[1].last_day), reverse=True)
