"""One problem, worked at some level of help."""

from collections import deque
from collections.abc import Sequence
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from tutor.engine.answers import Number
from tutor.engine.feedback import pinned
from tutor.engine.marking import Mark
from tutor.engine.numbers import decimals
from tutor.engine.several import split_values
from tutor.engine.tolerance import Verdict
from tutor.engine.worksheet import Step
from tutor.errors import InputError
from tutor.practice.earned import Earned
from tutor.practice.hints import WORKED, Hint, next_rung, up_to
from tutor.practice.levels import marks_for, turns
from tutor.practice.problem import Problem
from tutor.store.papers import SECONDS_A_MARK
from tutor.store.records import Attempt, Level, Tally, Work


class Marked(NamedTuple):
    step: Step
    mark: Mark
    mistake: str = ""  # if it is sure enough for the notebook


class Drill:
    def __init__(self, problem: Problem, work: Work | None = None) -> None:
        self.problem = problem
        self.sheet = problem.sheet
        self.work = work or Work()
        self.earned = Earned(self.sheet)
        self.marked: list[Marked] = []  # from the last line typed, whatever is still worth saying
        self.just_opened = False  # that line was a wrong final answer, and the working is asked for instead
        if self.work.reached in self.sheet.steps:
            self._earn_through(self.sheet.steps[self.work.reached])
        self._plan()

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
        turns = islice(self._turns, 1, 60)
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
        """Otherwise the final answer is all there is, at any level."""
        return len(self.sheet.asked) > 1

    @property
    def takes_hints(self) -> bool:
        """Otherwise there are untyped steps before this one, and help means opening those."""
        return self.level == "steps" or not self.has_steps

    @cached_property
    def precision(self) -> str:
        """How many digits to give, where the problem needs rounding at all."""
        values = [self.sheet.exact[step.id] for step in self.sheet.asked if step.answer == Number()]
        return "if you round, keep 3 decimals" if any(decimals(value) > 3 for value in values) else ""

    def set_level(self, level: Level) -> None:
        self.work.level = level
        self._forget_marks()
        self._plan()

    def submit(self, typed: str) -> list[Marked]:
        """Mark a line, which may hold a value for each pending step."""
        self._forget_marks()
        try:
            texts = self._values_in(typed)
            steps = self.pending
            for step, text in zip(steps, texts, strict=False) if texts[1:] else ():
                step.answer.read(text)  # if one can't be read, the others may not be where they were meant
        except InputError as error:
            self.marked = [Marked(self.pending[0], Mark(Verdict.UNREADABLE, str(error)))]
            return self.marked
        marker = self.earned.marker if len(self._turns[0]) == 1 else self.earned.marker.copy()
        for step, text in self.in_the_turn:
            marker.enter(step, text)
        judge = marker.mark if len(self._turns[0]) == 1 else marker.enter
        marked = [self._record(step, text, judge(step, text)) for step, text in zip(steps, texts, strict=False)]
        wrong = next((each for each in marked if each.mark.verdict is Verdict.WRONG), None)
        if wrong and self.level == "answer":
            self._open_after(wrong)
        self._pass_finished_turns()
        self.marked = [each for each in marked if each.mark.verdict is not Verdict.RIGHT]
        return marked

    def hint(self) -> None:
        assert self.step
        if self.takes_hints:
            self.attempt.hints = next_rung(self.earned, self.step, self.attempt.hints)
            self._forget_marks()
        else:
            self.set_level("steps")

    def hints(self) -> list[Hint]:
        """Those taken so far on the current step. An example shows some unasked."""
        assert self.step
        if self.level == "example":  # a clue would give the answer to one who is only passing through the level
            return up_to(self.earned, self.step, 1 if self.step.clues else 2)
        return up_to(self.earned, self.step, self.attempt.hints if self.takes_hints else 0)

    @property
    def can_go_on(self) -> bool:
        """Whether the worked value may be taken with nothing typed."""
        return bool(self.step) and (self.level == "example" or (self.takes_hints and self.attempt.hints == WORKED))

    def go_on(self) -> None:
        step = self.step
        assert step and self.can_go_on
        if self.level == "example":
            self.work.watched = True
            self._earn_through(self._turns.popleft()[-1])
        else:
            self.attempt.accepted = self.earned.working.text(step, self.earned.solution(step))
        self._forget_marks()
        self._pass_finished_turns()

    def in_play(self) -> tuple[set[str], tuple[str, ...]]:
        """The ids of what is wanted, and of what it is worked from; at the end, of the answer."""
        step, earned = self.step, self.earned
        if not step:
            return set(), tuple(step.id for step in self.sheet.ask)
        wanted = {each.id for step in self.pending for each in (step, earned.working.source(step))}
        wanted |= {
            copy.id
            for copy in islice(earned.left, 2 * len(wanted) + 1)
            if copy.copies in wanted and not earned.working.has_line(copy)
        }
        if self.level in ("example", "steps"):
            return wanted, () if step.clues else earned.working.source(step).formula.needs
        behind = self.sheet.behind(self.pending, stop_at=earned.numbers)
        return wanted, tuple(dict.fromkeys(id for each in behind for id in each.formula.needs if id in earned.numbers))

    def tally(self) -> Tally:
        attempts = self.work.attempts.values()
        passed = [attempt for attempt in attempts if attempt.accepted]
        return Tally(
            steps=len(passed),
            first_tries=sum(attempt.unaided for attempt in passed),
            shown=sum(attempt.hints == WORKED for attempt in passed),
            hints=sum(attempt.hints for attempt in attempts),
            misses=sum(len(attempt.misses) for attempt in attempts),
            problems=int(self.step is None and bool(passed)),
        )

    def score(self) -> float | None:
        """From 0 to 1: a step right at once counts 1, a helped one a half. None if nothing was tried."""
        tried = [each for each in self.work.attempts.values() if each.accepted or each.misses]
        if not tried:
            return None
        scores = [0 if each.misses else 0.5 if each.hints or self.work.watched else 1 for each in tried]
        return 0 if self.work.answer_missed else sum(scores) / len(scores)

    @property
    def proved(self) -> bool:
        """Whether the final answer was found with no step shown, hinted or missed."""
        final = {step.id for step in self.sheet.ask}
        stepped = any(attempt != Attempt() for id, attempt in self.work.attempts.items() if id not in final)
        return self.step is None and self.level == "answer" and not stepped and self.score() == 1

    @property
    def exam_seconds(self) -> int:
        """What a paper would allow for it."""
        return SECONDS_A_MARK * marks_for(len(self.sheet.asked))

    def accepted(self, step: Step) -> str:
        return attempt.accepted if (attempt := self.work.attempts.get(step.id)) else ""

    def _record(self, step: Step, text: str, mark: Mark) -> Marked:
        attempt, mistake = self.work.attempts.setdefault(step.id, Attempt()), ""
        if mark.verdict is Verdict.RIGHT:
            attempt.accepted = text
        elif mark.verdict is Verdict.WRONG:
            attempt.misses = [*attempt.misses, next(iter(mark.mistakes), "")]
            # With every earlier step typed, the likeliest is good enough. Over untyped ones it is a guess.
            if mark.findings and (self.takes_hints or pinned(mark.findings)):
                mistake = mark.mistakes[0]
            self.earned.note_try(step, mark.value)
        return Marked(step, mark, mistake)

    def _open_after(self, wrong: Marked) -> None:
        """Open the working where the answer went astray or, if that is not known, a layer at a time."""
        self.work.answer_missed = True
        if not self.has_steps:
            return
        if finding := pinned(wrong.mark.findings):
            astray = min(self.sheet.position[step.id] for step, _ in finding.places)
            while self.sheet.position[self.earned.left[0].id] < astray and self.earned.left[0] is not wrong.step:
                self._earn_through(self.earned.left[0])
        self.set_level("steps" if finding else "layers")
        self.just_opened = self.step is not wrong.step

    def _values_in(self, typed: str) -> list[str]:
        """For the pending steps. A line may also repeat its whole turn or, after a miss, be the final answer again."""
        if self.work.answer_missed and self.level != "answer" and not self._is_right(typed, self.pending):
            left = [step for step in self.earned.left if step in self.sheet.ask and not self.accepted(step)]
            for finals in (_one_line(turns(self.sheet, "answer", self.sheet.covered)[0]), _one_line(left)):
                if set(finals) & set(left) and self._is_right(typed, finals):
                    self.set_level("answer")
                    return _only(self.pending, finals, typed)
        turn = _one_line(self._turns[0])
        done = [step for step in turn if self.accepted(step)]
        if done and self.step in turn and self._is_right(typed, turn, among=done):
            return _only(self.pending, turn, typed)
        return split_values(typed, len(self.pending))

    def _is_right(self, typed: str, steps: list[Step], among: list[Step] | None = None) -> bool:
        """Whether the line has a value for each of the steps, and all are right, or at least those `among` them."""
        try:
            texts = split_values(typed, len(steps))
        except InputError:
            return False
        pairs = (pair for pair in zip(steps, texts, strict=False) if among is None or pair[0] in among)
        return len(texts) == len(steps) and all(
            self.earned.marker.mark(*pair).verdict is Verdict.RIGHT for pair in pairs
        )

    def _forget_marks(self) -> None:
        self.marked, self.just_opened = [], False

    def _plan(self) -> None:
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


def _only(wanted: list[Step], steps: list[Step], typed: str) -> list[str]:
    """Of a line's values for `steps`, those for the ones wanted."""
    return [text for step, text in zip(steps, split_values(typed, len(steps)), strict=True) if step in wanted]
