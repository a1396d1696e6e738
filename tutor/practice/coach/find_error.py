"""Find the error: a worked solution with one mistake carried through."""

from random import Random
from typing import NamedTuple

from tutor import texts
from tutor.engine import feedback
from tutor.engine.findings import Finding
from tutor.engine.marking import Mark, Marker
from tutor.engine.rework import Habit, Rework
from tutor.engine.suspects import Suspect, visibly_differs
from tutor.engine.verdicts import Verdict
from tutor.engine.working import Working
from tutor.engine.worksheet import Mistake, Step
from tutor.practice.problem import Problem
from tutor.store.drills import WORKED, Attempt, Work

_FEWEST_LINES, _MOST_LINES = 3, 14


class Operand(NamedTuple):
    """An earlier result that a line is worked from."""

    symbol: str
    value: str  # as this working has it
    line: int | None  # that gives it; None if the working does not write it down


class FindError:
    def __init__(self, problem: Problem, step: Step, mistake: Mistake, work: Work | None = None) -> None:
        self.problem, self.sheet, self.mistake = problem, problem.sheet, mistake
        self.step_with_the_mistake = step  # its line may stand for a later step that only copies it
        self._suspect = Suspect([(step, mistake)])
        self._rework = self._suspect.applied_to(Rework(self.sheet, self.sheet.covered, habit=Habit(4)))
        self._working = Working(self.sheet)
        self._carried = carried = Working(self.sheet, lambda id: self._rework.value(id).normalize())
        steps = [each for each in self.sheet.asked if each.answer.numeric]
        self.wrong_line = [carried.source(each) for each in steps].index(step)
        self.lines = [
            (each, carried.line(each, carried.value(each.id), mistake.formula if index == self.wrong_line else None))
            for index, each in enumerate(steps)
        ]
        self.work = work or Work()
        self._attempt = self.work.attempts.setdefault(step.id, Attempt())  # its one part is to find the line
        self.mark: Mark | None = None

    @classmethod
    def planted(cls, problem: Problem, rng: Random, among: set[str]) -> "FindError | None":
        """Plants one of the mistakes `among`. Returns None if the problem has no place where one would show."""
        sheet = problem.sheet
        working = Working(sheet)
        steps = [working.source(step) for step in sheet.asked if step.answer.numeric]
        places = [(step, mistake) for step in steps for mistake in step.mistakes if mistake.id in among]
        rng.shuffle(places)
        if not _FEWEST_LINES <= len(steps) <= _MOST_LINES:
            return None
        for step, mistake in places:
            rework = Suspect([(step, mistake)]).applied_to(Rework(sheet, sheet.covered))
            carries = all(rework.number(each) is not None for each in steps)
            if carries and visibly_differs(rework.number(step), sheet.exact[step.id]):
                return cls(problem, step, mistake)
        return None

    @property
    def step(self) -> Step:
        return self.lines[self.wrong_line][0]

    @property
    def found(self) -> bool:
        return bool(self._attempt.parts_done)

    @property
    def shown(self) -> bool:
        return self._attempt.hints == WORKED

    @property
    def corrected(self) -> bool:
        return bool(self._attempt.accepted)

    @property
    def explanation(self) -> str:
        finding = Finding([self._suspect], self._rework)
        return feedback.account(self.step, self.lines[self.wrong_line][1].value, finding)

    @property
    def help(self) -> str:
        """What the hints so far have said."""
        if self.shown:
            return str(self._working.line(self.step, self.sheet.value(self.step)))
        return f"Look for this: {texts.mistake_name(self.mistake.id)}." if self._attempt.hints else ""

    def operands(self, line: int) -> list[Operand]:
        step, steps = self.lines[line][0], self.sheet.steps
        needs = () if step.clues else self._carried.source(step).formula.needs
        written = {self._original(each): index for index, (each, _) in enumerate(self.lines[:line])}
        return [
            Operand(steps[id].symbol, self._carried.written(id), written.get(self._original(steps[id])))
            for id in needs
            if id in steps
        ]

    def _original(self, step: Step) -> str:
        """The id of the value that a step only copies, or else its own."""
        copied = self.sheet.steps.get(step.copies or "")
        return self._original(copied) if copied else step.id

    def point(self, line: int) -> None:
        self.mark = None
        if line == self.wrong_line:
            self._attempt.parts_done = 1
            return
        self._attempt.misses += ("",)
        later = "That line follows from those above it. The slip comes earlier."
        earlier = "That line has no error. Look further down."
        self.mark = Mark(Verdict.WRONG, earlier if line < self.wrong_line else later)

    def correct(self, typed: str) -> None:
        self.mark = Marker(self.sheet).mark(self.step, typed)
        if self.mark.verdict is Verdict.RIGHT:
            self._attempt.accepted = typed
        elif self.mark.verdict is Verdict.WRONG:
            self._attempt.misses += ("",)

    def go_on(self) -> None:
        """Take the value that has been shown."""
        assert self.shown
        self._attempt.accepted = self._working.text(self.step, self.sheet.value(self.step))
        self.mark = None

    def hint(self) -> None:
        """Names the mistake to look for. Once the line is found, it shows the worked value."""
        self._attempt.hints = WORKED if self.found else 1
        self.mark = None
