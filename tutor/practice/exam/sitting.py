"""Sitting a paper: the clock, the palette and the responses, each saved as it is given."""

from collections.abc import Callable
from datetime import datetime
from enum import Enum
from math import ceil
from secrets import token_hex

from msgspec.structs import replace

from tutor.practice.exam import held, repeats, scoring
from tutor.practice.exam.setter import Plan, history_for, set_paper
from tutor.practice.problem import fresh_seed
from tutor.practice.session import Session
from tutor.store.events import Event, PaperMoved, PaperSet
from tutor.store.papers import Given, Paper, Question, Response
from tutor.topics.history import History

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
    if response.marked:
        return State.MARKED
    return State.NOT_ANSWERED if response.visited else State.NOT_VISITED


class Sitting:
    """The newest terminal to open a paper owns it, as after a dropped link the old one may linger."""

    def __init__(self, session: Session, paper: Paper) -> None:
        """Takes the paper over. It is new, or unfinished, or one whose time ran out while the link was frozen."""
        self.paper, self._store, self._ticks = paper, session.store, session.ticks
        self.displaced = False  # another terminal has taken the paper over, or ended it
        self.lost = paper.silence  # the seconds that the learner may ask to have back, until their next response
        self._last_tick, self._clock_saved_at = session.ticks(), paper.elapsed
        stored = self._store.progress().held_papers.get(paper.id)
        self._saved = [replace(response) for response in (stored or paper).responses]
        opening: list[Event] = [] if stored else [PaperSet(paper)]
        paper.interrupted = bool(paper.owner)  # it has been open before
        paper.owner = token_hex(8)
        if paper.submitted:
            paper.submitted = False
            self._turn_back_the_clock()
        if not self.lost:  # otherwise the offer must outlast another dropped link
            paper.last_key = paper.elapsed
        self.response.visited = True
        self._store.record(*opening, self._changes())

    @classmethod
    def open(
        cls, session: Session, plan: Plan, setter: Callable[[Plan, int, datetime, History], Paper] = set_paper
    ) -> "Sitting":
        """Opens the unfinished paper if there is one, and otherwise a fresh one."""
        store = session.store
        seed = fresh_seed(session.rng) if plan.seed is None else plan.seed
        if not (paper := held.unfinished_paper(store)):
            paper = setter(plan, seed, store.now(), history_for(plan, store.progress()))
            # A printed code brings its own seed. A random one needs no search of the journal, which is slow.
            has_a_chosen_seed = plan.seed is not None or paper.seed != seed
            if plan.fixed:
                repeats.flag_fixed_questions(paper, plan.fixed, store)
            elif has_a_chosen_seed:
                repeats.flag_questions_of_the_seed(paper, store)
        if frozen := held.frozen_paper(store):
            held.accept_result(store, frozen)
        return cls(session, paper)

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
        paper, now = self.paper, self._ticks()
        gap, self._last_tick = now - self._last_tick, now
        if gap > _LONGEST_TICK:
            gap, paper.interrupted = 0, True
        gap = min(gap, paper.seconds - paper.elapsed)
        paper.elapsed = round(paper.elapsed + gap, 3)
        self.response.seconds = round(self.response.seconds + gap, 3)
        if not self.seconds_left:
            self.submit()
        elif paper.elapsed - self._clock_saved_at >= _SAVE_EVERY:
            self._save_the_clock()

    def wait(self) -> None:
        """Takes the place of `tick` while the paper can't be seen. The time since the last tick is not counted."""
        self._last_tick = self._ticks()

    def note_a_key(self) -> None:
        """Notes that a key was pressed, which shows that the link is alive."""
        self.tick()
        if not self.over:
            self.paper.last_key = self.paper.elapsed
            self._save_the_clock()

    def give_back_lost_time(self) -> None:
        self._turn_back_the_clock()
        self._respond()

    def pick(self, option: int) -> None:
        picked = set(self.response.picked)
        self._answer(Given(sorted(picked ^ {option} if self.question.kind == "MSQ" else {option})))

    def type(self, text: str) -> None:
        self._answer(Given(typed=text))

    def clear(self) -> None:
        """Clear Response, which needs no Save & Next."""
        self._respond(picked=[], typed="", before=None)

    def next(self, *, marked: bool) -> None:
        """Save & Next, or Mark for Review & Next, which saves too."""
        self.tick()
        if not self.over:
            self.response.marked, self.response.before = marked, None
            self.go((self.paper.at + 1) % len(self.paper.questions))

    def go(self, index: int) -> None:
        self.tick()
        if not self.over:
            self.paper.at = index
            self._respond(visited=True)

    def submit(self) -> None:
        if not self.over and self._is_still_ours():
            if self.seconds_left:  # it is the learner's own doing
                self.paper.last_key = self.paper.elapsed
            self.paper.submitted = True
            self._store.record(scoring.submission(self.paper, self._store.today))
            held.keep_clock(self._store, self.paper)

    def save(self) -> None:
        if not self.over and self._is_still_ours():
            self._store.record(self._changes())

    def _answer(self, given: Given) -> None:
        saved = self.response.before or Given(self.response.picked, self.response.typed)
        self._respond(picked=given.picked, typed=given.typed, before=None if given == saved else saved)

    def _respond(self, **changes: object) -> None:
        self.tick()  # nothing counts that comes after the bell
        if not self.over:
            for name, value in changes.items():
                setattr(self.response, name, value)
            if changes.keys() & {"picked", "typed"}:
                self.response.answered_at = max(self._store.next_stamp(), self.paper.last_answer + 1)
            self.paper.last_key = self.paper.elapsed
            self.lost = 0
            self.save()

    def _save_the_clock(self) -> None:
        self._clock_saved_at = self.paper.elapsed
        if self._is_still_ours():
            held.keep_clock(self._store, self.paper)

    def _is_still_ours(self) -> bool:
        stored = self._store.progress().held_papers.get(self.paper.id)
        self.displaced = not (stored and stored.is_open and stored.owner == self.paper.owner)
        return not self.displaced

    def _changes(self) -> PaperMoved:
        responses = self.paper.responses
        changed = {index: response for index, response in enumerate(responses) if response != self._saved[index]}
        self._saved = [replace(response) for response in responses]
        return PaperMoved(self.paper.id, self.paper.state(changed))

    def _turn_back_the_clock(self) -> None:
        paper, seconds = self.paper, self.lost
        self.lost = 0
        paper.elapsed = round(paper.elapsed - seconds, 3)
        paper.given_back = round(paper.given_back + seconds, 3)
        self.response.seconds = max(round(self.response.seconds - seconds, 3), 0)
        paper.last_key = self._clock_saved_at = paper.elapsed
        held.keep_clock(self._store, paper)
