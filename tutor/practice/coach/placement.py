"""A short test of what a learner knows already: one final answer for each topic. Only a right answer has any effect."""

from collections.abc import Iterator
from decimal import Decimal
from random import Random
from typing import NamedTuple

from tutor import texts
from tutor.engine.answers import Witness
from tutor.engine.marking import Mark, Marker
from tutor.engine.verdicts import Verdict
from tutor.engine.worksheet import Step, Worksheet
from tutor.practice import problem as problems
from tutor.practice.coach.scope import studied_topics
from tutor.practice.exam.questions import steps_needed
from tutor.practice.problem import Problem
from tutor.practice.run import time_spent
from tutor.practice.session import Session
from tutor.store.events import PlacementAnswered, PlacementBegan, PlacementEnded
from tutor.store.records import PlacementRecord
from tutor.store.scratch import HalfTyped

MISSES_TO_END = 3  # in a row; each topic builds on earlier ones, so the rest would only discourage

_FEWEST_STEPS, _MOST_STEPS = 2, 9
_DRAWS = 1000
_ROUND_NUMBERS = {Decimal(quarters) / 4 for quarters in range(9)} | {Decimal(halves) / 2 for halves in range(21)}
_NEAR = Decimal("0.025")  # a guess that is nearer than this might pass for a rounded answer
# The well-known answers for XOR, AND, OR, NOR and NAND, and then those that anyone might try.
_STOCK_GATES = ("impossible", "1, 1, -1.5", "1, 1, -0.5", "-1, -1, 0.5", "-1, -1, 1.5", "1, 1, 1", "-1, -1, -1")


class Question(NamedTuple):
    topic: str
    problem: Problem
    step: Step

    @property
    def task(self) -> str:
        sheet = self.problem.sheet
        if isinstance(self.step.answer, Witness):
            return sheet.task
        name, qualifier = sheet.wording(self.step)
        return f"Find {name}{qualifier}."


def question_for(topic: str, seed: int) -> Question:
    """Returns the topic's question. A seed always gives the same one, so leaving does not bring an easier one."""
    return next(filter(_is_fair, _candidates(topic, seed)))


def _candidates(topic: str, seed: int) -> Iterator[Question]:
    """Yields fresh problems, each asking for the final answer that takes the most working."""
    rng = Random(f"placement {seed} {topic}")
    for _ in range(_DRAWS):
        problem = problems.draw(f"{topic}.{texts.topic(topic).placement}", problems.fresh_seed(rng))
        sheet = problem.sheet
        finals = [sheet.steps[id] for id in sheet.wanted] or sheet.ask
        typed = [step for step in finals if step.answer.numeric or isinstance(step.answer, Witness)]
        if typed:
            yield Question(topic, problem, max(typed, key=lambda step: steps_needed(sheet, [step])))


def _is_fair(question: Question) -> bool:
    """Whether it is short, keeps to the usual conventions, and has an answer that a guess would not try."""
    sheet, step = question.problem.sheet, question.step
    if isinstance(step.answer, Witness):
        return not any(Marker(sheet).accepts(step, gate) for gate in _STOCK_GATES)
    is_short = _FEWEST_STEPS <= steps_needed(sheet, [step]) <= _MOST_STEPS
    return is_short and question.problem.givens.is_usual() and not _can_be_guessed(sheet, step)


def _can_be_guessed(sheet: Worksheet, step: Step) -> bool:
    on_the_page = {abs(sheet.exact[id]) for id in sheet.givens}
    return any(abs(abs(sheet.exact[step.id]) - guess) < _NEAR for guess in _ROUND_NUMBERS | on_the_page)


class Placement:
    """It goes on from where it was left. It asks only about topics that no earlier placement has proved."""

    question: Question
    is_answered: bool

    def __init__(self, session: Session) -> None:
        self._session, self._store = session, session.store
        self._record = self._store.progress().placement or PlacementRecord(problems.fresh_seed(session.rng))
        if not self._store.progress().placement:
            self._store.record(PlacementBegan(self._record.seed))
        placed, studied = self._store.progress().placed, studied_topics(self._store.progress())
        self.topics = [topic for topic in studied if topic in self.answers or topic not in placed] or studied
        self.half_typed = HalfTyped(self._store.scratch, f"placement {self._record.seed}")
        self.advance()

    @property
    def answers(self) -> dict[str, bool]:
        """Whether each topic's answer was right, including those that another terminal has given."""
        if (stored := self._store.progress().placement) and stored.seed == self._record.seed:
            self._record = stored
        return self._record.answers

    @property
    def _has_too_many_misses(self) -> bool:
        return list(self.answers.values())[-MISSES_TO_END:] == [False] * MISSES_TO_END

    @property
    def topics_left(self) -> list[str]:
        return [] if self._has_too_many_misses else [topic for topic in self.topics if topic not in self.answers]

    @property
    def has_stopped_early(self) -> bool:
        return self._has_too_many_misses and not self.answers.keys() >= set(self.topics)

    def submit(self, typed: str) -> Mark:
        """Marks an answer. One that can't be read, or that needs more digits, is not counted."""
        mark = Marker(self.question.problem.sheet).mark(self.question.step, typed, explain=False)
        if mark.verdict in (Verdict.RIGHT, Verdict.WRONG):
            self._count(typed, right=mark.verdict is Verdict.RIGHT)
        return mark

    def pass_over(self) -> None:
        self._count("", right=False)

    def advance(self) -> None:
        """Moves to the next question. A placement that was left on its last verdict opens on that verdict again."""
        left = self.topics_left
        self.question = question_for(left[0] if left else list(self.answers)[-1], self._record.seed)
        self.is_answered = not left
        self._asked_at = self._session.ticks()

    def end(self) -> None:
        self.half_typed.keep("", "")
        self._store.record(PlacementEnded(self._record.seed))

    def _count(self, typed: str, *, right: bool) -> None:
        topic, skill = self.question.topic, self.question.problem.skill
        seconds = time_spent(self._session.ticks() - self._asked_at)
        self._store.record(PlacementAnswered(self._record.seed, topic, skill, right, typed, seconds))
        self.is_answered = True
        self.answers.setdefault(topic, right)  # in case another terminal has ended this placement
        self.half_typed.keep("", "")
