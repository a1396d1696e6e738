"""Finds the first wrong step behind a wrong value, by asking for as few earlier values as it can."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from functools import cached_property
from types import MappingProxyType

from tutor.engine.chance import WORTH_SAYING
from tutor.engine.findings import Finding
from tutor.engine.leeway import MOST_STEPS_BY_HAND
from tutor.engine.marking import Mark
from tutor.engine.numbers import ONE, ZERO, decimals, same, unit
from tutor.engine.pages import WOULD_SHOW
from tutor.engine.rework import Rework, path_to
from tutor.engine.sensitivity import Sensitivity
from tutor.engine.slips import SLIPS
from tutor.engine.verdicts import Verdict
from tutor.engine.worksheet import Step, Worksheet

_NONE: Mapping[str, str] = MappingProxyType({})
_MOST_PASSES = 2  # a learner who lacks so many values has no page to look at
_FOLLOWS = Decimal("0.02")  # of its error; another wrong value this near to what a sure cause gives has that cause


class Trace:
    """What some marked values say about where the working first went wrong, and which value would say most next."""

    def __init__(
        self,
        sheet: Worksheet,
        marks: Mapping[Step, Mark],
        known: Collection[str] = (),
        replies: Mapping[str, str] = _NONE,
    ) -> None:
        """`marks` are in worksheet order, and `known` steps were checked earlier.

        `replies` are to the questions asked so far, by step id. An empty one means that the learner has no such value.
        """
        self.sheet, self._replies = sheet, replies
        self._skipped = {id for id, text in replies.items() if not text}
        self.marks = marks
        self._told = {*known, *(step.id for step, mark in marks.items() if mark.value is not None)}
        self.wrong = [step for step, mark in self.marks.items() if mark.verdict is Verdict.WRONG]

    @cached_property
    def first_wrong(self) -> Step:
        """The step of the earliest wrong value.

        If rounding explains them all, it is the one that was rounded too much.
        """
        if self.wrong:
            return self.wrong[0]
        rounded = [step for step in self.marks if self._error(step)]
        replies = [step for step in rounded if step.id in self._replies] or rounded
        return next((step for step in replies if self.marks[step].verdict is Verdict.IMPRECISE), replies[0])

    @cached_property
    def question(self) -> Step | None:
        """The step whose value to ask for. None once there is nothing more to ask."""
        if len(self._skipped) >= _MOST_PASSES:
            return None
        askable = [step for step in self._in_doubt if step.id not in self._skipped]
        if not askable:
            # Steps are cleared by inference, so the values that the wrong step uses are checked themselves too.
            return next((step for step in self._untold_inputs if step.id not in self._skipped), None)
        return self._to_confirm(askable) or self._middle_step(askable)

    @property
    def is_found(self) -> bool:
        return not (self.question or self._in_doubt or self._untold_inputs)

    @property
    def start(self) -> Step:
        """The earliest step that is wrong, or may be."""
        doubtful = self._in_doubt or self._untold_inputs or [self._went_wrong_by]
        return min(doubtful, key=lambda step: self.sheet.position[step.id])

    @property
    def _went_wrong_by(self) -> Step:
        return self._cause.first_step if self._cause else self.first_wrong

    @cached_property
    def _cause(self) -> Finding | None:
        """The sure cause of the first wrong value, which spares the learner the questions.

        Once the questions have begun it is not used, since one or two more will make it certain.
        """
        return None if self._replies else self.marks[self.first_wrong].sure

    @cached_property
    def _unexplained(self) -> list[Step]:
        """The values that are off, with no sure cause."""
        if not (sure := self._cause):
            return self.wrong or [self.first_wrong]
        if self.first_wrong.answer.symbolic:  # a later formula that follows from this one is carried, and not wrong
            return self.wrong[1:]
        path = path_to(self.sheet, [*self.wrong, *(step for step, _ in sure.places)])
        mistaken = Rework(self.sheet, path).swapping(sure.rework.swaps)
        return [step for step in self.wrong[1:] if not self._follows_from(mistaken, step)]

    @cached_property
    def _in_doubt(self) -> list[Step]:
        """The steps before the earliest wrong one that could still hold a slip, in order."""
        position, before = self.sheet.position, self.sheet.position[self._went_wrong_by.id]
        behind = self._leading_to(self._unexplained)
        return [step for step in behind if position[step.id] < before and self._is_askable(step)]

    @cached_property
    def _cleared(self) -> set[str]:
        """The steps in which a slip large enough to spoil the wrong value would have spoilt a right one too."""
        right = [step for step, mark in self.marks.items() if mark.verdict is Verdict.RIGHT and step.answer.numeric]
        if not (right and self._unexplained):
            return set()
        wrong = self._unexplained[0]
        on_the_wrong, error = self._effects(wrong), self._error(wrong)
        cleared = set()
        for step in right:
            value = self.marks[step].value
            unseen = WOULD_SHOW * unit(decimals(value)) if isinstance(value, Decimal) and self._error(step) else 0
            for id, effect in self._effects(step).items():
                if abs(effect) * error > unseen * abs(on_the_wrong.get(id, ZERO)):
                    cleared.add(id)
        return cleared

    @property
    def _untold_inputs(self) -> list[Step]:
        if self._cause:
            return []
        askable = {id for id, step in self.sheet.steps.items() if self._is_askable(step)}
        nearest = self.sheet.behind([self.first_wrong], self._told | askable, on_paper=True)
        inputs = (id for step in nearest for id in step.formula.needs + step.also_needs)
        return [self.sheet.steps[id] for id in inputs if id in askable]

    def _to_confirm(self, askable: list[Step]) -> Step | None:
        """Returns the step of the likeliest cause.

        A cause that could well be chance is worth only the first question.
        """
        for finding in self.marks[self.first_wrong].findings[:1]:
            is_known_mistake = len(finding.ids) == 1 and finding.ids[0] not in SLIPS
            if finding.chance < WORTH_SAYING or (is_known_mistake and not self._replies):
                at = finding.first_step.id
                return next((step for step in askable if at in (step.id, step.copies)), None)
        return None

    def _middle_step(self, askable: list[Step]) -> Step:
        """The step that has nearest to half of the doubtful steps behind it, so that either reply rules out half."""
        bits = {step.id: 1 << index for index, step in enumerate(self._in_doubt)}
        behind: dict[str, int] = {}  # for each step, a bit for itself and for each doubtful step that leads to it
        for step in self._leading_to(self._in_doubt):
            behind[step.id] = bits.get(step.id, 0)
            for id in step.formula.needs + step.also_needs:
                behind[step.id] |= behind.get(id, 0)
        half = (len(bits) + 1) / 2  # the wrong step itself is in doubt too
        return min(reversed(askable), key=lambda step: abs(behind[step.id].bit_count() - half))

    def _leading_to(self, steps: list[Step]) -> list[Step]:
        """The steps and those behind them that are not yet known to be right, in order."""
        return path_to(self.sheet, steps, self._told | self._cleared, on_paper=True)

    def _is_askable(self, step: Step) -> bool:
        """Whether its value may be asked for. Of a step and its copy, that is only the one that a drill asks for."""
        if step.id in self._told or not (step.answer.numeric or step.answer.symbolic) or step.id in self._only_copied:
            return False
        return not step.copies or step in self._asked or bool(step.also_needs)

    @cached_property
    def _asked(self) -> set[Step]:
        return set(self.sheet.asked)

    @cached_property
    def _only_copied(self) -> set[str | None]:
        """The steps that go by the name of their copy, as a linear unit's z goes by its output's."""
        steps = self.sheet.steps
        in_their_place = {step.copies for step in self._asked if steps.get(step.copies or "") not in self._asked}
        same_name = {step.copies for step in self.marks if self.sheet.symbols.get(step.copies or "") == step.symbol}
        return in_their_place | same_name

    def _effects(self, step: Step) -> Mapping[str, Decimal]:
        """Returns how much a small change in each earlier value would change this step, by id."""
        return Sensitivity(Rework(self.sheet, path_to(self.sheet, [step])[-MOST_STEPS_BY_HAND:])).effects

    def _error(self, step: Step) -> Decimal:
        """How far a told value is from the exact one. A choice has no distance, so it counts as 1."""
        value = self.marks[step].value
        if not (isinstance(value, Decimal) and step.answer.numeric):
            return ONE if self.marks[step].off_track else ZERO
        return ZERO if same(value, self.sheet.exact[step.id]) else abs(value - self.sheet.exact[step.id])

    def _follows_from(self, mistaken: Rework, step: Step) -> bool:
        value, result = self.marks[step].value, mistaken.outcome(step)
        if isinstance(value, Decimal) and isinstance(result, Decimal):
            return abs(value - result) <= max(_FOLLOWS * self._error(step), unit(max(decimals(value), 2)))
        return value == result
