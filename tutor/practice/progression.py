"""A learner's place in a problem: the steps behind them, and those that the next line may answer."""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from tutor.engine.marking import Mark
from tutor.engine.pages import route_taken
from tutor.engine.several import split_values
from tutor.engine.worksheet import Step
from tutor.errors import InputError
from tutor.practice.earned import Earned
from tutor.practice.levels import turns
from tutor.practice.problem import Problem
from tutor.store.drills import Attempt, Level, Work

_MOST_TURNS_AHEAD = 60  # more than a screen can show


class Progression:
    """A turn is a group of steps that are passed together: one step, a row of a layer, or the final answer."""

    def __init__(self, problem: Problem, work: Work | None = None) -> None:
        self.problem = problem
        self.work = work or Work()
        self._lay_out()

    @property
    def level(self) -> Level:
        return self.work.level

    @property
    def pending(self) -> list[Step]:
        """The steps that the next line may answer, in order; none once the problem is finished."""
        waiting = [step for step in self._turns[0] if not self.accepted(step)] if self._turns else []
        return _one_line(waiting)

    @property
    def step(self) -> Step | None:
        return next(iter(self.pending), None)

    @property
    def attempt(self) -> Attempt:
        assert self.step
        return self.work.attempts.setdefault(self.step.id, Attempt())

    @property
    def ahead(self) -> list[Sequence[Step]]:
        """The turns after this one, up to any that would show which of its steps are filled in."""
        turns = islice(self._turns, 1, _MOST_TURNS_AHEAD)
        if self.level == "layers":
            return list(turns)
        telling = {step.group for step in self.sheet.covered if step.quiet} - {""}
        return list(takewhile(lambda turn: turn[0].group not in telling, turns))

    @property
    def place(self) -> tuple[int, int]:
        """How many turns are behind the learner, and how many there are."""
        return self._all_turns - len(self._turns), self._all_turns

    @property
    def in_the_turn(self) -> list[tuple[Step, str]]:
        """The values accepted so far, of a turn that has more to come."""
        return [(step, text) for turn in islice(self._turns, 1) for step in turn if (text := self.accepted(step))]

    @property
    def has_steps(self) -> bool:
        """Whether there is any working. If not, the final answer is all there is, at any level."""
        return len(self.sheet.asked) > 1

    def accepted(self, step: Step) -> str:
        return attempt.accepted if (attempt := self.work.attempts.get(step.id)) else ""

    def _lay_out(self) -> None:
        """Build the page of working from what has been saved."""
        routes = {route.id: route for route in self.problem.sheet.other_routes}
        self.sheet = routes[self.work.route].sheet() if self.work.route in routes else self.problem.sheet
        self.earned = Earned(self.sheet)
        if self.work.reached in self.sheet.steps:
            self._earn_through(self.sheet.steps[self.work.reached])
        self._plan_the_turns()

    def _take_any_other_route(self, marks: Iterable[Mark]) -> bool:
        """Lay the page out afresh if these values were worked on another valid route. Returns whether they were."""
        if route := route_taken(marks):
            self.work.route = route.id
            self._lay_out()
        return route is not None

    def _open_at(self, step: Step) -> None:
        """Ask for every step from this one on. Those before it are filled in."""
        left, position = self.earned.left, self.sheet.position
        while position[left[0].id] < position[step.id]:
            self._earn_through(left[0])
        if self.level == "layers":
            self.work.opened_from = self.level
        self.work.level = "steps"
        self._plan_the_turns()

    def _values_in(self, typed: str) -> list[str]:
        """Returns the line's values for the pending steps. If it is the final answer again, that becomes pending."""
        if finals := self._final_answer_in(typed):
            self.work.level = "answer"
            self._plan_the_turns()
            return _values_for(self.pending, finals, typed)
        if row := self._whole_row_in(typed):
            return _values_for(self.pending, row, typed)
        return split_values(typed, len(self.pending))

    def _final_answer_in(self, typed: str) -> list[Step]:
        """After a miss, returns the final steps that the line has right.

        It must have all of them, or all that are left.
        """
        if not self.work.answer_missed or self.level == "answer" or self._is_right(typed, self.pending):
            return []
        whole = turns(self.sheet, "answer", self.sheet.covered)[0]
        left = [step for step in self.earned.left if step in self.sheet.ask and not self.accepted(step)]
        lines = (_one_line(whole), _one_line(left))
        return next((finals for finals in lines if set(finals) & set(left) and self._is_right(typed, finals)), [])

    def _whole_row_in(self, typed: str) -> list[Step]:
        """Returns the steps of the turn, if the line repeats those of its values that were accepted already."""
        row = _one_line(self._turns[0])
        done = [step for step in row if self.accepted(step)]
        return row if done and self.step in row and self._is_right(typed, row, among=done) else []

    def _is_right(self, typed: str, steps: list[Step], among: list[Step] | None = None) -> bool:
        """Whether the line has a value for each of the steps, and all are right, or at least those `among` them."""
        try:
            texts = split_values(typed, len(steps))
        except InputError:
            return False
        pairs = (pair for pair in zip(steps, texts, strict=False) if among is None or pair[0] in among)
        return len(texts) == len(steps) and all(self.earned.marker.accepts(*pair) for pair in pairs)

    def _plan_the_turns(self) -> None:
        self._turns = deque(turns(self.sheet, self.level, self.earned.left))
        self._all_turns = max(len(turns(self.sheet, self.level, self.sheet.covered)), len(self._turns))
        self._pass_finished_turns()

    def _pass_finished_turns(self) -> None:
        while self._turns and all(map(self.accepted, self._turns[0])):
            self._earn_through(self._turns.popleft()[-1])
        left = self.earned.left
        # What is never asked is filled in as soon as it is reached, and at the end so is all the rest.
        while left and not (self._turns and self.earned.working.is_asked(left[0])):
            self._earn_through(left[0])

    def _earn_through(self, last: Step) -> None:
        earned, position = self.earned, self.sheet.position
        while earned.left and position[earned.left[0].id] <= position[last.id]:
            typed = self.accepted(earned.left[0])
            earned.earn_next(earned.left[0].answer.read(typed) if typed else None)
        self.work.reached = earned.last


def _one_line(steps: list[Step]) -> list[Step]:
    """The first of the steps, and as many more as can share its line: only numbers can."""
    return list(takewhile(lambda step: step.answer.numeric, steps)) or steps[:1]


def _values_for(wanted: list[Step], steps: list[Step], typed: str) -> list[str]:
    """Takes a line that has a value for each of `steps`, and returns the values of those that are `wanted`."""
    return [text for step, text in zip(steps, split_values(typed, len(steps)), strict=True) if step in wanted]
