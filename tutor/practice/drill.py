"""One problem, worked at some level of help."""

from functools import cached_property
from itertools import islice

from tutor.engine.marking import Mark
from tutor.engine.pages import mark_page
from tutor.engine.verdicts import Verdict
from tutor.engine.working import rounding_advice
from tutor.engine.worksheet import Step
from tutor.errors import InputError
from tutor.practice.follow_up import FollowUp, Marked
from tutor.practice.hints import Hint, hints_up_to, next_hint_number
from tutor.practice.levels import marks_for
from tutor.store.drills import WORKED, Attempt, Level
from tutor.store.papers import SECONDS_A_MARK
from tutor.store.records import Tally


class Drill(FollowUp):
    @property
    def takes_hints(self) -> bool:
        """Whether help means a hint. If not, there are untyped steps before this one, and help opens those."""
        return self.level == "steps" or not self.has_steps

    @cached_property
    def precision(self) -> str:
        return rounding_advice(self.sheet)

    def set_level(self, level: Level) -> None:
        self.work.level, self.work.opened_from = level, None
        self._forget_marks()
        self._drop_the_question()
        self._plan_the_turns()

    def submit(self, typed: str) -> list[Marked]:
        """Mark a line. It replies to the tutor's question, or has a value for each of one or more pending steps."""
        marked = self._reply(typed) or self._answer(typed)
        self.marked = [each for each in marked if each.mark.verdict is not Verdict.RIGHT]
        return marked

    def hint(self) -> None:
        assert self.step
        if self.takes_hints:
            self.attempt.hints = next_hint_number(self.earned, self.step, self.attempt.hints)
            self._forget_marks()
            if self.attempt.hints == WORKED:
                self._drop_the_question()
        else:
            self.set_level("steps")

    @property
    def has_asked_why(self) -> bool:
        """Whether "Why?" on the current step is paid for: by a hint or, in an example, by having watched."""
        return self.work.watched if self.level == "example" else bool(self.attempt.hints)

    @property
    def has_the_inputs(self) -> bool:
        """Whether all that the current step is worked from is on the page."""
        return bool(self.step and not self._has_untyped_inputs(self.step))

    def ask_why(self) -> None:
        """Counts "Why?" as the step's first hint. It costs nothing more if a hint has been taken already."""
        if self.level == "example":
            self.work.watched = True
        else:
            self.attempt.hints = max(self.attempt.hints, 1)

    def show_the_value(self) -> None:
        """Goes straight to the last hint, which is the worked line."""
        assert self.has_the_inputs
        self.attempt.hints = WORKED
        self._forget_marks()
        self._drop_the_question()

    def hints(self) -> list[Hint]:
        """Returns the hints taken so far on the current step. An example shows some without being asked."""
        assert self.step
        if self.level == "example":  # a clue would give the answer to one who is only passing through the level
            return hints_up_to(self.earned, self.step, 1 if self.step.clues else 2)
        return hints_up_to(self.earned, self.step, self.attempt.hints if self.takes_hints else 0)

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
        self._drop_the_question()
        self._pass_finished_turns()

    def in_play(self) -> tuple[set[str], tuple[str, ...]]:
        """Returns the ids of the wanted values, and of the values that they are worked from.

        Once the problem is finished, nothing is wanted, and the second part holds the final answer.
        """
        step, earned = self.step, self.earned
        if not step:
            return set(), tuple(step.id for step in self.sheet.ask)
        steps = [self.asking] if self.asking else self.pending
        wanted = {each.id for step in steps for each in (step, earned.working.source(step))}
        wanted |= {
            copy.id
            for copy in islice(earned.left, 2 * len(wanted) + 1)
            if copy.copies in wanted and not earned.working.has_line(copy)
        }
        if self.level in ("example", "steps"):
            has_operands = step.answer.symbolic or not step.clues
            return wanted, earned.working.source(step).formula.needs if has_operands else ()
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

    def step_score(self) -> float | None:
        """Returns the mean score of the steps that were tried, from 0 to 1, or None if there are none."""
        tried = [each for each in self.work.attempts.values() if each.accepted or each.misses]
        if not tried:
            return None
        if self.work.answer_missed:
            return 0
        return sum(map(self._score_of, tried)) / len(tried)

    def _score_of(self, attempt: Attempt) -> float:
        if attempt.misses:
            return 0
        return 1 if attempt.unaided and not self.work.watched else 0.5

    @property
    def proved(self) -> bool:
        """Whether the final answer was found with no step shown, hinted or missed."""
        final = {step.id for step in self.sheet.ask}
        stepped = any(attempt != Attempt() for id, attempt in self.work.attempts.items() if id not in final)
        return self.step is None and self.level == "answer" and not stepped and self.step_score() == 1

    @property
    def exam_seconds(self) -> int:
        """The time that an exam paper would allow for this problem."""
        return SECONDS_A_MARK * marks_for(len(self.sheet.asked))

    def _answer(self, typed: str) -> list[Marked]:
        self._forget_marks()
        try:
            texts = self._values_in(typed)
            steps = self.pending
            if len(texts) > 1:  # if one can't be read, the others may not be where they were meant
                for step, text in zip(steps, texts, strict=False):
                    step.answer.read(text)
        except InputError as error:
            return self._too_soon(typed, []) or [Marked(self.pending[0], Mark(Verdict.UNREADABLE, str(error)))]
        page = self._marks_for(texts)
        marks = [page[step] for step in steps[: len(texts)]]
        is_refused = any(mark.verdict in (Verdict.WRONG, Verdict.UNREADABLE) for mark in marks)
        if is_refused and (reminder := self._too_soon(typed, marks)):
            return reminder
        if self._take_any_other_route(marks):
            page = self._marks_for(texts)
            self.remark = "".join(mark.message for mark in marks if mark.other_route and mark.verdict is Verdict.RIGHT)
        marked = [self._record(step, text, page[step]) for step, text in zip(self.pending, texts, strict=False)]
        verdicts = {each.mark.verdict for each in marked}
        # A step that is broken down stays so after a further miss, and there is nothing more to ask about it.
        is_a_new_miss = Verdict.WRONG in verdicts and not self.breakdown
        if is_a_new_miss or Verdict.RIGHT in verdicts:
            self._drop_the_question()
        self._pass_finished_turns()
        return self._follow_up(marked, texts, page) if is_a_new_miss else marked

    def _too_soon(self, typed: str, marks: list[Mark]) -> list[Marked]:
        """If a refused line is the right final answer, returns a mark that says what is wanted, and costs nothing."""
        finals, step = list(self.sheet.ask), self.pending[0]
        if self.level == "answer" or not all(each.answer.numeric for each in (step, *finals)):
            return []
        # One number may be the final answer by chance, above all once the learner has begun on the steps.
        has_a_cause = any(mark.explained if self.earned.lines else mark.sure for mark in marks)
        if (len(finals) == 1 and has_a_cause) or not self._is_right(typed, finals):
            return []
        message = (
            f"That is the right final answer, but this step asks for {step.symbol}. "
            "To give only the final answer, type /level answer."
        )
        return [Marked(step, Mark(Verdict.UNREADABLE, message))]

    def _marks_for(self, texts: list[str]) -> dict[Step, Mark]:
        """Marks the texts together with the values that this turn has accepted already.

        If a final answer has several wrong values, only the first is explained.
        """
        typed = dict(self.in_the_turn) | dict(zip(self.pending, texts, strict=False))
        return mark_page(self.earned.marker, typed, most_explained=1 if self.level == "answer" else None)
