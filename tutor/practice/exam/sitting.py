"""Sitting a paper: the clock, the palette and the responses, each saved as it is given."""

from enum import Enum
from functools import partial
from math import ceil
from secrets import token_hex

from tutor.practice.exam import scoring
from tutor.practice.exam.setter import Plan, set_paper
from tutor.practice.problem import fresh_seed
from tutor.practice.session import Session
from tutor.store.papers import Paper, Question, Response

_SAVE_EVERY = 2  # seconds; what a kill can give back
_LONGEST_TICK = 10  # seconds; a longer gap means that the app was suspended


class State(Enum):
    NOT_VISITED = "not visited"
    NOT_ANSWERED = "not answered"
    ANSWERED = "answered"
    MARKED = "marked for review"
    ANSWERED_AND_MARKED = "answered and marked"


def state(response: Response) -> State:
    if scoring.answered(response):
        return State.ANSWERED_AND_MARKED if response.marked else State.ANSWERED
    return State.MARKED if response.marked else State.NOT_ANSWERED if response.visited else State.NOT_VISITED


class Sitting:
    """The newest terminal to open a paper owns it, as after a dropped link the old one may linger."""

    def __init__(self, session: Session, paper: Paper) -> None:
        self.paper, self._session = paper, session
        self.displaced = False  # another terminal has taken the paper over, or ended it
        self._on_disk = False
        self._last_tick = session.ticks()
        self._saved_at = paper.elapsed

    @classmethod
    def open(cls, session: Session, plan: Plan) -> "Sitting":
        """The unfinished paper if there is one, and otherwise a fresh one."""
        seed = fresh_seed(session.rng) if plan.seed is None else plan.seed
        sitting = cls(session, session.store.open_paper() or set_paper(plan, seed, session.now()))
        sitting._on_disk = session.store.change_open_paper(sitting._claim)
        sitting.response.visited = True
        return sitting

    def _claim(self, latest: Paper | None) -> Paper:
        """Runs under the lock, so it has the other terminal's very last response."""
        self.paper = paper = latest or self.paper
        paper.interrupted, paper.owner = bool(paper.owner), token_hex(8)
        return paper

    @property
    def question(self) -> Question:
        return self.paper.questions[self.paper.at]

    @property
    def response(self) -> Response:
        return self.paper.responses[self.paper.at]

    @property
    def seconds_left(self) -> int:
        return max(0, ceil(self.paper.seconds - self.paper.elapsed))

    @property
    def over(self) -> bool:
        return self.paper.submitted or self.displaced

    def tick(self) -> None:
        if self.over:
            return
        paper, now = self.paper, self._session.ticks()
        gap, self._last_tick = now - self._last_tick, now
        if gap > _LONGEST_TICK:
            gap, paper.interrupted = 0, True
        gap = min(gap, paper.seconds - paper.elapsed)
        paper.elapsed = round(paper.elapsed + gap, 3)
        self.response.seconds = round(self.response.seconds + gap, 3)
        if not self.seconds_left:
            self.submit()
        elif paper.elapsed - self._saved_at >= _SAVE_EVERY:
            self.save()

    def pick(self, option: int) -> None:
        picked = set(self.response.picked)
        self._respond(picked=sorted(picked ^ {option} if self.question.kind == "MSQ" else {option}))

    def type(self, text: str) -> None:
        self._respond(typed=text)

    def clear(self) -> None:
        self._respond(picked=[], typed="")

    def next(self, *, marked: bool) -> None:
        """Save & Next, or Mark for Review & Next."""
        self.go((self.paper.at + 1) % len(self.paper.questions), marked=marked)

    def go(self, index: int, *, marked: bool | None = None) -> None:
        self.tick()
        if not self.over:
            self.response.marked = self.response.marked if marked is None else marked
            self.paper.at = index
            self._respond(visited=True)

    def submit(self) -> None:
        if not self.over:
            self.paper.submitted = True
            self.save()

    def save(self) -> None:
        self._saved_at = self.paper.elapsed

        def keep(latest: Paper | None) -> Paper | None:
            self.displaced = latest.owner != self.paper.owner if latest else self._on_disk
            return latest if self.displaced else self.paper

        count = partial(scoring.count, self.paper, self._session.today)
        self._on_disk |= self._session.store.change_open_paper(keep, count)

    def _respond(self, **changes: object) -> None:
        self.tick()  # nothing counts that comes after the bell
        if not self.over:
            for name, value in changes.items():
                setattr(self.response, name, value)
            self.save()
