"""The shape of a stored drill. It holds its givens and not just a seed, so it outlives a change to its generator."""

from datetime import date
from typing import Any

from msgspec import Struct

from tutor.store.levels import Level as Level

WORKED = 4  # the last hint, which gives the value


class Attempt(Struct, omit_defaults=True):
    """A learner's work on one step."""

    accepted: str = ""  # as typed; empty until the step is passed
    hints: int = 0
    misses: tuple[str, ...] = ()  # each wrong answer's mistake, or "" where none is sure or confirmed
    wrong: tuple[str, ...] = ()  # the wrong answers to the step itself, as typed
    possible: str = ""  # a mistake that fits the last of those, which the learner has not yet confirmed or denied
    parts_done: int | None = None  # while the step is broken down, how many of its parts are behind the learner
    tried: bool = False  # an earlier try was no miss but used up the first: a guess, or a value that carried a slip
    follows_from: str = ""  # the id of the earlier step whose slip the wrong answer only carried on

    @property
    def unaided(self) -> bool:
        return not (self.hints or self.misses or self.tried)

    def take_in(self, other: "Attempt") -> None:
        """Adds the hints and misses that another terminal has recorded for the same step."""
        self.hints, self.tried = max(self.hints, other.hints), self.tried or other.tried
        if len(other.misses) > len(self.misses):
            self.misses, self.wrong = other.misses, other.wrong


class Work(Struct, omit_defaults=True):
    """A learner's work on one problem."""

    level: Level = "steps"
    attempts: dict[str, Attempt] = {}
    reached: str = ""  # the last step whose value is on the page
    watched: bool = False  # some of it has been seen worked
    answer_missed: bool = False  # at the answer level
    opened_from: Level | None = None  # the level that it was at, when a miss or a printed code opened its steps
    told: dict[str, str] = {}  # while a miss is traced, the values from the learner's page; "" for one they don't have
    route: str = ""  # the id of another valid route through the sheet, if the learner took one

    @property
    def passed(self) -> int:
        return sum(bool(attempt.accepted) for attempt in self.attempts.values())


class Planted(Struct):
    """The mistake in a find-the-error puzzle."""

    step: str
    mistake: str
    case: int  # which of the step's mistakes with that id


class Posed(Struct, omit_defaults=True):
    """A problem as it was set."""

    key: str  # the same for the same problem, however it was reached
    skill: str
    givens: dict[str, Any]
    title: str = ""
    seed: int | None = None
    source: str = ""  # the topic or skill that the next problem comes from
    planted: Planted | None = None
    from_paper: bool = False  # it was opened by its printed code, so only the typing of its answers is timed

    @property
    def statements(self) -> list[str]:
        """The tags of the statements that a concept question shows. Any other problem has none."""
        shown = self.givens.get("statements")
        if not isinstance(shown, list):
            return []
        return [f"{self.skill}.{each['id']}" for each in shown if isinstance(each, dict) and "id" in each]


class SavedDrill(Struct, omit_defaults=True):
    """One go at one problem, which is called a run."""

    run: str
    posed: Posed
    work: Work
    day: date  # of its latest move
    seconds: float = 0
    finished: bool = False
