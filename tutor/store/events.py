"""The things that happen, each of which is one line of the journal.

An event holds what was decided at the time, such as a verdict, so adding events up needs no marking.
A new kind of event, or a change that old lines don't fit, needs a new VERSION and a migration.
"""

from collections.abc import Sequence, Set
from datetime import date
from typing import Annotated

from msgspec import Meta, Struct

from tutor.store.drills import Level, Posed, Work
from tutor.store.papers import Paper, PaperState
from tutor.store.records import Goal, Minutes, PaperRecord, Progress, Share

VERSION = 4
READABLE = (2, 3, 4)  # the versions whose lines need no migration: each only adds to the one before

Seconds = Annotated[float, Meta(ge=0, le=1e6)]


class Event(Struct, kw_only=True, omit_defaults=True, tag_field="event"):
    """The store fills these fields in. `stamp` and `by` are the event's id, and put all events in one order."""

    stamp: int = 0  # milliseconds since 1970, but always later than every event that its terminal had seen
    by: str = ""  # a random name for the terminal
    day: date = date.min
    skew: int = 0  # how far the stamp is ahead of the clock, if the clock has gone back at some time


class NotebookNotes(Struct, omit_defaults=True):
    """What an answer showed, beyond being right or wrong."""

    mistakes: dict[str, str] = {}  # the certain or confirmed mistakes, each with what the learner was told
    misjudged: list[str] = []  # concept statements
    known: list[str] = []  # concept statements that were judged rightly, with no help

    def __bool__(self) -> bool:
        return bool(self.mistakes or self.misjudged or self.known)

    def judge(self, statements: Sequence[str], misjudged: Set[int]) -> None:
        """Notes one answer to a question's options, given the positions of those that were judged wrongly.

        An option that is not a concept statement has "" as its tag.
        """
        self.misjudged = [tag for option, tag in enumerate(statements) if tag and option in misjudged]
        self.known = [] if misjudged else [tag for tag in statements if tag]


class Began(Event, tag="began"):
    run: str
    posed: Posed
    work: Work  # anything in it has been counted already
    seconds: Seconds = 0


class Moved(Event, tag="moved"):
    """An answer, a hint or a change of level."""

    run: str
    skill: str
    work: Work  # with only the attempts that have changed
    typed: str = ""
    misses: int = 0  # how many it added; −1 where a miss is taken back
    hints: int = 0
    seconds: Seconds = 0
    lessons: NotebookNotes | None = None


class Outcome(Struct, omit_defaults=True):
    """How a run ended, and what the coach made of it."""

    finished: bool = False
    skipped: bool = False  # if it is neither, it was started again
    score: Share | None = None  # None where it shows nothing about the learner, as a watched example does
    proved: bool = False
    level: Level | None = None  # the skill's next
    opening_level: Level | None = None
    avoided: list[str] = []  # live mistakes that would have changed the answer


class Ended(Event, tag="ended"):
    run: str
    skill: str
    outcome: Outcome
    in_review: bool = False
    passed: int = 0  # the steps that its terminal knew to be passed


class RoundEnded(Event, tag="round-ended"):
    pass


class LessonLeft(Event, tag="lesson-left"):
    """A lesson that a review set was finished or left. Its pages have their own events."""

    seconds: Seconds = 0  # the time that it took out of the round
    cure_for: str = ""  # the mistake, if the review set just the page that cures it


class TimeRead(Event, tag="time-read"):
    """Time in a round that no move has counted: on a finished solution, a skipped problem, or the formulas."""

    seconds: Seconds
    run: str = ""


class PageTurned(Event, tag="page-turned"):
    """A lesson's page was done, or left for another."""

    topic: str
    page: str = ""  # where the learner now is; empty if their place has not moved, as on a visit to one page
    number: int = 1  # of that page
    pages: int = 1  # in the lesson
    done: str = ""  # a page whose tasks have all been done
    finished: bool = False
    seconds: Seconds = 0


class PaperSet(Event, tag="paper-set"):
    paper: Paper


class PaperMoved(Event, tag="paper-moved"):
    paper: str
    state: PaperState


class ExamAnswer(Struct, omit_defaults=True):
    question: int
    skill: str
    right: bool | None  # None where it was seen and left blank
    seconds: Seconds = 0
    lessons: NotebookNotes | None = None
    met: bool = False  # its key had been seen before, so it shows nothing about the skill


class PaperSubmitted(Event, tag="paper-submitted"):
    paper: str
    state: PaperState  # with every response
    record: PaperRecord
    answers: list[ExamAnswer]


class PaperAbandoned(Event, tag="paper-abandoned"):
    paper: str
    last_answer: int = 0  # when it was last answered here; a later answer from another machine keeps it open


class Typed(Event, tag="typed"):
    """Changes to the fields of a form, or of Check my working. An empty text clears its field."""

    page: str
    fields: dict[str, str]


class Shelved(Event, tag="shelved"):
    """An own problem's file was written or removed, so that a merge can do the same on the other machine."""

    text: str
    kept: bool


class ThemeChosen(Event, tag="theme-chosen"):
    theme: str


class AsciiChosen(Event, tag="ascii-chosen"):
    ascii: bool


class ExamDaySet(Event, tag="exam-day-set"):
    exam_day: date | None


class GoalChosen(Event, tag="goal-chosen"):
    goal: Goal


class MinutesChosen(Event, tag="minutes-chosen"):
    minutes: Minutes


class BeyondGateChosen(Event, tag="beyond-gate-chosen"):
    wanted: bool


class Welcomed(Event, tag="welcomed"):
    """The welcome's questions have been answered or skipped."""


class PlacementBegan(Event, tag="placement-began"):
    seed: int  # it settles the questions, and names the placement in its other events


class PlacementAnswered(Event, tag="placement-answered"):
    seed: int
    topic: str
    skill: str
    right: bool
    typed: str = ""  # empty for "I don't know"
    seconds: Seconds = 0


class PlacementEnded(Event, tag="placement-ended"):
    seed: int


class PlacementForgotten(Event, tag="placement-forgotten"):
    """The learner wants the lessons that a placement let them skip."""


class SkillReset(Event, tag="skill-reset"):
    skill: str
    seen: dict[str, int] = {}  # the store fills it in, as for `AllReset`


class AllReset(Event, tag="all-reset"):
    """It forgets only the events that this machine had seen, so it can't wipe out a history that is merged in later."""

    seen: dict[str, int] = {}  # the store fills it in


class Balance(Event, tag="balance"):
    """Progress whose own events are not to be had. It stands in for all that its `seen` covers."""

    progress: Progress


AnyEvent = (
    Began
    | Moved
    | Ended
    | RoundEnded
    | LessonLeft
    | TimeRead
    | PageTurned
    | PaperSet
    | PaperMoved
    | PaperSubmitted
    | PaperAbandoned
    | Typed
    | Shelved
    | ThemeChosen
    | AsciiChosen
    | ExamDaySet
    | GoalChosen
    | MinutesChosen
    | BeyondGateChosen
    | Welcomed
    | PlacementBegan
    | PlacementAnswered
    | PlacementEnded
    | PlacementForgotten
    | SkillReset
    | AllReset
    | Balance
)
