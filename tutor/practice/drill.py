"""One problem, worked a step at a time."""

from collections import Counter, deque
from decimal import Decimal
from functools import cached_property
from itertools import islice

from tutor.engine.answers import Number
from tutor.engine.marking import Mark, Marker
from tutor.engine.numbers import Value, decimals
from tutor.engine.tolerance import Verdict
from tutor.engine.working import Line, Working
from tutor.engine.worksheet import Step
from tutor.practice.problem import Problem
from tutor.store.records import Attempt, Tally

WORKED = 4  # the hint after the idea, the formula and its numbers


class Drill:
    def __init__(self, problem: Problem, attempts: dict[str, Attempt] | None = None) -> None:
        self.problem, self.sheet = problem, problem.sheet
        self.attempts = attempts or {}
        self.done = 0  # how many of the asked steps are behind the learner
        self.mark: Mark | None = None  # of the last answer to the current step
        self.lines: list[tuple[Step, Line]] = []  # the working so far
        self.earned = {id: self.sheet.exact[id] for id in self.sheet.givens}
        self._others: dict[str, Value] = {}  # earned answers that are not one number
        self._tried: dict[str, Decimal] = {}  # the parts of the last witness typed, right or not
        self.working = Working(self.sheet, self.earned)
        self._marker = Marker(self.sheet)
        worked = {each for step in self.sheet.asked for each in (step, self.working.source(step))}
        self._unasked = deque(step for step in self.sheet.covered if step not in worked)
        self._fill_in()
        while self.step and self.attempt.accepted:
            self._pass(self.step, self.step.answer.read(self.attempt.accepted))

    @property
    def step(self) -> Step | None:
        """The step to answer now; None once the problem is finished."""
        return self.sheet.asked[self.done] if self.done < len(self.sheet.asked) else None

    @property
    def attempt(self) -> Attempt:
        assert self.step
        return self.attempts.setdefault(self.step.id, Attempt())

    @cached_property
    def precision(self) -> str:
        """How many digits to give, where the problem needs rounding at all."""
        values = [self.sheet.exact[step.id] for step in self.sheet.asked if step.answer == Number()]
        return "if you round, keep 3 decimals" if any(decimals(value) > 3 for value in values) else ""

    def submit(self, typed: str) -> Mark:
        step = self.step
        assert step
        self.mark = mark = self._marker.mark(step, typed)
        if mark.verdict is Verdict.WRONG:
            self._try(step, mark.value)
            self.attempt.misses = [*self.attempt.misses, mark.mistakes[0] if mark.mistakes else ""]
        elif mark.verdict is Verdict.RIGHT:
            assert mark.value is not None
            self.attempt.accepted = typed
            self._pass(step, mark.value)
        return mark

    def hint(self) -> None:
        self.attempt.hints = min(self.attempt.hints + 1, WORKED)
        self.mark = None

    def hints(self) -> list[tuple[str, str]]:
        """The rungs climbed so far on the current step, each with its name."""
        step, working, climbed = self.step, self.working, self.attempt.hints
        assert step
        if not climbed:
            return []
        middle = [("clue", clue) for clue in step.clues] or [
            ("formula", f"{step.symbol} = {working.symbols(step)}"),
            ("numbers", f"{step.symbol} = {working.numbers(step)}"),
        ]
        rungs = [("idea", working.idea(step)), *middle][:climbed]
        if climbed == WORKED:  # its line holds the numbers, so it takes their place
            rungs[2:] = [("worked", str(working.line(step, self._solution(step))))]
        return rungs

    def take_worked_value(self) -> None:
        step = self.step
        assert step and self.attempt.hints == WORKED
        self.attempt.accepted = self.working.text(step, self._solution(step))
        self._pass(step, step.answer.read(self.attempt.accepted))

    def work_through(self) -> None:
        """Pass every step with its worked value, as for an example."""
        while self.step:
            self._pass(self.step, self.sheet.value(self.step))

    def in_play(self) -> tuple[set[str], tuple[str, ...]]:
        """The ids of what is wanted, and of what it is worked from; at the end, of the answer."""
        if not self.step:
            return set(), tuple(step.id for step in self.sheet.ask)
        source = self.working.source(self.step)
        namesakes = [copy for copy in islice(self._unasked, 1) if copy.symbol == self.step.symbol and copy.copies]
        needs = () if source.clues else source.formula.needs
        return {step.id for step in (self.step, source, *namesakes)}, needs

    def shown(self, id: str) -> str | None:
        """A value as the screen may show it: None until it is earned."""
        if id in self._others:
            return self.sheet.steps[id].answer.show(self._others[id])
        return self.working.written(id) if id in self.earned else None

    def number(self, id: str) -> Decimal | None:
        """Likewise, for a figure to place things by. Part n of a witness has the id "step.n"."""
        return self.earned.get(id, self._tried.get(id))

    def tally(self) -> Tally:
        attempts = self.attempts.values()
        passed = [attempt for attempt in attempts if attempt.accepted]
        return Tally(
            steps=len(passed),
            first_tries=sum(not (attempt.hints or attempt.misses) for attempt in passed),
            shown=sum(attempt.hints == WORKED for attempt in passed),
            hints=sum(attempt.hints for attempt in attempts),
            misses=sum(len(attempt.misses) for attempt in attempts),
            problems=int(self.step is None),
        )

    def mistakes(self) -> dict[str, Counter[Step]]:
        """Where each mistake was made, in the order that they first came up; "" holds the unnamed ones."""
        made: dict[str, Counter[Step]] = {}
        for step in self.sheet.asked:
            for mistake in self.attempts.get(step.id, Attempt()).misses:
                made.setdefault(mistake, Counter())[step] += 1
        return made

    def _solution(self, step: Step) -> Value:
        """The learner's own value, unless their earlier rounding has worn it away."""
        own = self.working.own(step)
        accepted = self._marker.mark(step, self.working.text(step, own)).verdict is Verdict.RIGHT
        return own if accepted else self.sheet.value(step)

    def _pass(self, step: Step, value: Value) -> None:
        self._earn(step, value)
        if (source := self.working.source(step)) is not step:
            self._earn(source, value)
        self.done += 1
        self.mark = None
        self._fill_in()

    def _fill_in(self) -> None:
        """Earn the steps that are not asked, up to the next that is."""
        position = self.sheet.position
        while self._unasked and (not self.step or position[self._unasked[0].id] < position[self.step.id]):
            step = self._unasked.popleft()
            self._earn(step, self.working.own(step))

    def _try(self, step: Step, value: Value | None) -> None:
        if isinstance(value, tuple):
            self._tried = {f"{step.id}.{number}": part for number, part in enumerate(value, 1)}

    def _earn(self, step: Step, value: Value) -> None:
        if self.working.has_line(step):
            self.lines.append((step, self.working.line(step, value)))
        if isinstance(value, Decimal):
            self.earned[step.id] = value
            self._marker.keep(step.id, value)
        else:
            self._others[step.id] = value
            self._try(step, value)
