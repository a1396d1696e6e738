"""What the tutor asks after a miss, so that no miss is a dead end.

- If steps behind the wrong value were not typed, it asks for some of them, until it finds the first wrong one.
- If a cause fits but is not sure, it asks whether that is what the learner did.
- If nothing fits, it breaks the step down.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tutor.engine import feedback
from tutor.engine.marking import Mark
from tutor.engine.pages import mark_page
from tutor.engine.several import split_values
from tutor.engine.slips import SLIPS
from tutor.engine.verdicts import Verdict
from tutor.engine.worksheet import Step
from tutor.errors import InputError
from tutor.practice.breakdown import Breakdown
from tutor.practice.problem import Problem
from tutor.practice.progression import Progression
from tutor.practice.tracing import Trace
from tutor.store.drills import Attempt, Work

_REPLIES = {"y": True, "yes": True, "n": False, "no": False}


class Marked(NamedTuple):
    step: Step
    mark: Mark
    noted: Sequence[str] = ()  # the mistakes that are sure or confirmed, for the notebook


class FollowUp(Progression):
    def __init__(self, problem: Problem, work: Work | None = None) -> None:
        super().__init__(problem, work)
        self.marked: list[Marked] = []  # from the last line typed, whatever is still worth saying
        self.remark = ""  # on what that line led to
        self.trace: Trace | None = None
        self.breakdown: Breakdown | None = None
        self._take_up_the_question()

    @property
    def asking(self) -> Step | None:
        """The earlier step whose value the tutor wants from the learner's page."""
        return self.trace.question if self.trace else None

    @property
    def awaits_yes_or_no(self) -> bool:
        """Whether a possible cause is on the screen, and the learner has not yet said if it is what they did."""
        shows_the_miss = any(each.step is self.step and each.mark.verdict is Verdict.WRONG for each in self.marked[:1])
        return shows_the_miss and bool(self.attempt.possible and self.marked[0].mark.findings)

    @property
    def can_break_down(self) -> bool:
        step = self.step
        if not step or self.breakdown or self.trace or self._has_untyped_inputs(step):
            return False
        if self.level == "example" or not (self.attempt.misses or self.work.answer_missed):
            return False
        return Breakdown.of(self.earned.working, step) is not None

    def break_down(self) -> None:
        assert self.step
        if not self._has_untyped_inputs(self.step):
            self.breakdown = Breakdown.of(self.earned.working, self.step)
        self.attempt.parts_done = 0 if self.breakdown else None
        self.attempt.possible = ""

    def pass_on(self) -> None:
        """Moves on when the learner does not have the value that is asked for, or wants to be shown the part."""
        self._forget_marks()
        if question := self.asking:
            self.work.told[question.id] = ""
            self.marked = self._carry_the_trace_on(self._traced(self.work.told))
        elif self.breakdown and self.breakdown.part:
            self.attempt.parts_done = self.breakdown.go_on()

    def _reply(self, typed: str) -> list[Marked] | None:
        """Takes a line as the reply to the tutor's question. Returns None if it is another try at the step itself."""
        if self.awaits_yes_or_no and (word := typed.strip(" .!").lower()) in _REPLIES:
            return self._settle_the_possible_cause(confirmed=_REPLIES[word])
        if typed.lstrip().startswith("="):
            return None
        if question := self.asking:
            return self._reply_with_a_value(question, typed)
        if self.breakdown and self.breakdown.part:
            return self._reply_with_a_part(self.breakdown, typed)
        return None

    def _follow_up(self, marked: list[Marked], texts: Sequence[str], page: Mapping[Step, Mark]) -> list[Marked]:
        """Begin on the question that a line's first wrong value calls for."""
        wrong = next(each for each in marked if each.mark.verdict is Verdict.WRONG)
        if self.level == "answer":
            self.work.answer_missed = True
        if self._has_untyped_inputs(wrong.step) and (self.level == "answer" or not wrong.mark.sure):
            self.work.told = {each.step.id: text for each, text in zip(marked, texts, strict=False)}
            self.trace = Trace(self.sheet, page, self.earned.known)
            if not self.trace.question:
                self._open_where_it_went_wrong(self.trace)
            return marked
        if self.level == "answer" and self.has_steps:
            self._open_at(wrong.step)
        return [self._ask_about(each) if each is wrong else each for each in marked]

    def _record(self, step: Step, text: str, mark: Mark) -> Marked:
        attempt = self.work.attempts.setdefault(step.id, Attempt())
        noted = mark.sure.ids if mark.sure else ()
        if attempt.accepted:  # at another level, before a trace asked for it again; what is accepted stays so
            return Marked(step, mark, noted)
        attempt.tried |= mark.is_guess
        if mark.verdict is Verdict.RIGHT:
            attempt.accepted, attempt.parts_done = text, None
        elif mark.verdict is Verdict.WRONG:
            attempt.misses = (*attempt.misses, noted[0] if noted else "")
            attempt.wrong = (*attempt.wrong, text)
            attempt.possible = ""
            self.earned.note_try(step, mark.value)
        return Marked(step, mark, noted)

    def _forget_marks(self) -> None:
        self.marked, self.remark = [], ""

    def _drop_the_question(self) -> None:
        self.trace, self.breakdown, self.work.told = None, None, {}
        for attempt in self.work.attempts.values():
            attempt.parts_done = None

    def _take_up_the_question(self) -> None:
        """Ask again whatever was being asked when the work was saved."""
        step = self.step
        attempt = self.work.attempts.get(step.id) if step else None
        if step and self.work.told:
            self.trace = self._traced(self.work.told)
        elif step and attempt and attempt.parts_done is not None:
            self.breakdown = Breakdown.of(self.earned.working, step, attempt.parts_done)
        elif step and attempt and attempt.possible:
            self.marked = [Marked(step, self.earned.marker.mark(step, attempt.wrong[-1]))]

    def _has_untyped_inputs(self, step: Step) -> bool:
        needs = self.earned.working.source(step).formula.needs
        known = self.earned.known
        return any(id not in known for id in needs)

    def _is_another_try(self, typed: str, *, even_if_rough: bool) -> bool:
        """Whether a line is several values, or a right answer to the step that was missed."""
        if self._final_answer_in(typed) or self._whole_row_in(typed):
            return True
        try:
            texts = split_values(typed, len(self.pending))
        except InputError:
            return False
        mark = self.earned.marker.mark(self.pending[0], texts[0], explain=False)
        is_rough = mark.verdict is Verdict.IMPRECISE and not mark.is_guess
        return len(texts) > 1 or mark.verdict is Verdict.RIGHT or (even_if_rough and is_rough)

    # At the step itself

    def _ask_about(self, wrong: Marked) -> Marked:
        """Follows up a wrong value whose inputs are all known, by offering a cause or breaking the step down."""
        if wrong.step is not self.step or wrong.mark.sure:
            return wrong
        if wrong.step.answer.symbolic:  # its message has said all that is known, and it has no parts to ask for
            return wrong
        if not wrong.mark.explained:
            self.break_down()
        elif wrong.mark.findings:
            mistake = wrong.mark.mistakes[0]
            fitted_before = any(attempt.possible == mistake for attempt in self.work.attempts.values())
            if fitted_before and mistake not in SLIPS:  # chance could hardly give the same mistake at two steps
                return self._confirmed(wrong)
            self.attempt.possible = mistake
        return wrong

    def _settle_the_possible_cause(self, *, confirmed: bool) -> list[Marked]:
        wrong = self.marked[0]
        self._forget_marks()
        self.attempt.possible = ""
        if confirmed:
            self.remark = "It is in your notebook now."
            return [self._confirmed(wrong)]
        self.break_down()
        self.remark = "" if self.breakdown else "Then work it again, or press ? for a hint."
        return [Marked(wrong.step, Mark(Verdict.WRONG, feedback.wrong(wrong.step, self._shown(wrong), ())))]

    def _confirmed(self, wrong: Marked) -> Marked:
        finding = wrong.mark.findings[0]
        self.attempt.misses = (*self.attempt.misses[:-1], finding.ids[0])
        message = feedback.account(wrong.step, self._shown(wrong), finding)
        return Marked(wrong.step, wrong.mark._replace(message=message), finding.ids)

    def _shown(self, wrong: Marked) -> str:
        return feedback.shown(wrong.step, self.attempt.wrong[-1])

    def _reply_with_a_part(self, breakdown: Breakdown, typed: str) -> list[Marked] | None:
        part, mark = breakdown.parts[breakdown.done], breakdown.mark(typed)
        if mark.verdict is not Verdict.RIGHT and self._is_another_try(typed, even_if_rough=True):
            return None
        self._forget_marks()
        if mark.verdict is Verdict.RIGHT:
            self.attempt.parts_done = breakdown.go_on()
        elif mark.verdict is Verdict.WRONG:
            self.attempt.misses = (*self.attempt.misses, "")
        return [Marked(part, mark)]

    # Behind the step

    def _traced(self, told: Mapping[str, str]) -> Trace:
        """Builds the trace from the values that the learner has told, by step id.

        Only the earliest wrong value is searched for a cause, since later ones most likely follow from it.
        """
        typed = dict(self.in_the_turn) | {self.sheet.steps[id]: text for id, text in told.items() if text}
        marks = mark_page(self.earned.marker, typed, most_explained=1)
        if self._take_any_other_route(marks.values()):
            return self._traced(told)
        in_the_line = {step.id for step in self._turns[0]}
        replies = {id: text for id, text in told.items() if id not in in_the_line}
        return Trace(self.sheet, marks, self.earned.known, replies)

    def _reply_with_a_value(self, question: Step, typed: str) -> list[Marked] | None:
        assert self.trace
        trace = self._traced(self.work.told | {question.id: typed})
        question = self.sheet.steps[question.id]  # the reply may have shown that the learner took another route
        mark = trace.marks[question]
        # A right reply can show that a value which passed as rough is wrong, and it is still a reply.
        fits = mark.verdict is Verdict.RIGHT or len(trace.wrong) <= len(self.trace.wrong)
        is_a_reply = mark.verdict is not Verdict.UNREADABLE and fits
        if not is_a_reply and self._is_another_try(typed, even_if_rough=False):
            return None
        self._forget_marks()
        if mark.verdict is Verdict.UNREADABLE:
            return [Marked(question, mark)]
        self.work.told[question.id] = typed
        return self._carry_the_trace_on(trace) or [Marked(question, mark)]

    def _carry_the_trace_on(self, trace: Trace) -> list[Marked]:
        """Returns nothing while there is more to ask. At the end, it returns the mark of the first wrong value."""
        self.trace = trace
        if trace.question:
            return []
        step, told = trace.first_wrong, self.work.told
        mark = trace.marks[step]
        is_new = step not in self.pending  # it is an earlier step, and not one of the missed line
        if not trace.wrong:
            self._take_back_the_miss(trace)
        for other in trace.marks.keys() - {step}:
            if trace.wrong or self.sheet.position[other.id] < self.sheet.position[step.id]:
                self._record_what_was_told(other, trace)
        marked = self._record(step, told[step.id], mark) if is_new and trace.wrong else Marked(step, mark)
        if mark.sure and not is_new:
            self.attempt.misses = (*self.attempt.misses[:-1], mark.sure.ids[0])
            marked = marked._replace(noted=mark.sure.ids)
        self._open_where_it_went_wrong(trace)
        return [self._ask_about(marked) if trace.wrong and trace.is_found else marked]

    def _record_what_was_told(self, step: Step, trace: Trace) -> None:
        """Records a value other than the first wrong one. Those of the missed line itself are recorded already."""
        text, mark = self.work.told.get(step.id), trace.marks[step]
        if not text:
            return
        attempt = self.work.attempts.setdefault(step.id, Attempt())
        if step not in self.pending or mark.verdict is Verdict.RIGHT:
            self._record(step, text, mark)
        if mark.verdict is Verdict.CARRIED and not attempt.accepted:
            attempt.tried, attempt.follows_from = True, trace.first_wrong.id

    def _take_back_the_miss(self, trace: Trace) -> None:
        """Undoes the miss, when the values that were marked wrong turn out to follow from honest rounding."""
        for step in self.pending:
            attempt = self.work.attempts.get(step.id)
            if attempt and attempt.wrong and step in trace.marks:
                attempt.misses, attempt.wrong = attempt.misses[:-1], attempt.wrong[:-1]
        self.work.answer_missed = any(attempt.misses for attempt in self.work.attempts.values())

    def _open_where_it_went_wrong(self, trace: Trace) -> None:
        start, missed = trace.start, self.step
        self._drop_the_question()
        self._open_at(start)
        if not trace.wrong:
            self.remark = f"Your answer follows from how {start.symbol} was rounded. Give it with more digits."
        elif not trace.is_found:
            self.remark = "Let's work it again from this step."
        elif self.step is not missed:
            self.remark = f"Your working first goes wrong at {self.sheet.name(start)}."
        elif len(trace.marks) > 1:
            self.remark = "The values before it are right, so the slip is in this step."
