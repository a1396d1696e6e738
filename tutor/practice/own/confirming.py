"""Puts a mistake that Check my working has found into the notebook, once the learner has said that they made it."""

from typing import NamedTuple, Self

from tutor import texts
from tutor.engine import feedback
from tutor.engine.marking import Mark
from tutor.engine.worksheet import Step
from tutor.practice.problem import Problem
from tutor.store.drills import Attempt, Work
from tutor.store.events import Began, Ended, Moved, NotebookNotes, Outcome
from tutor.store.files import digest
from tutor.store.folder import Store


class FoundMistake(NamedTuple):
    """The cause that is offered for a wrong value. It may be two mistakes together."""

    problem: Problem
    step: Step
    typed: str
    ids: tuple[str, ...]
    account: str  # what was done, and what to do instead
    run: str  # the same wherever in the problem the mistake is made, so that a habit counts once for each problem

    @classmethod
    def behind(cls, problem: Problem, step: Step, typed: str, mark: Mark) -> Self | None:
        """Returns None unless the mark's message offers one cause."""
        if mark.sure:
            account = mark.message
        elif mark.explained and mark.findings and not step.answer.symbolic:  # a formula's causes have no order
            account = feedback.account(step, feedback.shown(step, typed), mark.findings[0])
        else:
            return None
        ids = mark.findings[0].ids
        return cls(problem, step, typed, ids, f"{step.symbol} = {account}", run=digest(f"{problem.key} {ids}"))

    @property
    def name(self) -> str:
        return texts.cause_name(self.ids)

    def is_in_the_notebook(self, store: Store) -> bool:
        return self.run in store.progress().ended

    def put_in_the_notebook(self, store: Store) -> None:
        """Records a go at the problem that has just this miss, so that the notebook knows its topic and its step."""
        if self.is_in_the_notebook(store):  # another terminal has put it there
            return
        run, skill, ids = self.run, self.problem.skill, self.ids
        work = Work(attempts={self.step.id: Attempt(misses=ids[:1], wrong=(self.typed,))})
        notes = NotebookNotes(dict.fromkeys(ids, self.account))
        store.record(
            Began(run, self.problem.posed(self.problem.givens.topic()), Work()),
            Moved(run, skill, work, self.typed, misses=1, lessons=notes),
            Ended(run, skill, Outcome()),
        )
