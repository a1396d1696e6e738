"""Marks a sheet's values in order, remembering what was typed so that later steps follow through."""

from collections import ChainMap
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from tutor.engine import feedback
from tutor.engine.answers import Choice, Number
from tutor.engine.diagnosis import Finding, Suspect, diagnose
from tutor.engine.numbers import Value
from tutor.engine.reading import read_number
from tutor.engine.rework import Rework
from tutor.engine.tolerance import Footing, Judge, Ruling, Verdict
from tutor.engine.worksheet import Step, Worksheet
from tutor.errors import InputError


class Mark(NamedTuple):
    verdict: Verdict
    message: str
    value: Value | None = None  # as it was read
    findings: Sequence[Finding] = ()  # likeliest first
    astray: bool = False  # wrong, or built on a value that is

    @property
    def mistakes(self) -> list[str]:
        return [finding.mistake.id for finding in self.findings]


class Marker:
    def __init__(self, sheet: Worksheet) -> None:
        self.sheet = sheet
        self._right: dict[str, Decimal] = {}
        self._imprecise: dict[str, Decimal] = {}
        self._astray: dict[str, Decimal] = {}
        self._errors: dict[str, Decimal] = {}

    def copy(self) -> "Marker":
        other = Marker(self.sheet)
        other._right, other._errors = dict(self._right), dict(self._errors)
        other._imprecise = dict(self._imprecise)
        other._astray = dict(self._astray)
        return other

    def mark(self, step: Step, typed: str) -> Mark:
        try:
            if isinstance(step.answer, Number):
                return self._mark_number(step, typed)
            return self._mark_exactly(step, step.answer.read(typed))
        except InputError as error:
            return Mark(Verdict.UNREADABLE, str(error))

    def enter(self, step: Step, typed: str) -> Mark:
        """Mark a value and keep it, right or not, as on a page of working."""
        mark = self.mark(step, typed)
        if isinstance(mark.value, Decimal):
            if mark.astray:
                self._astray[step.id] = mark.value
            else:
                self.keep(step.id, mark.value, firm=mark.verdict is Verdict.RIGHT)
        return mark

    def keep(self, id: str, value: Decimal, *, firm: bool = True) -> None:
        """Have later steps follow on from a value."""
        (self._right if firm else self._imprecise)[id] = value
        self._errors[id] = abs(value - self.sheet.exact[id])

    def _footings(self, step: Step) -> list[Footing]:
        """The sound values alone; then, if the step leans on a wrong one, all that were typed."""
        right, imprecise, astray = self._right, self._imprecise, self._astray
        footings = [Footing(right, ChainMap(right, imprecise), self._errors, sound=True)]
        if astray:
            typed = ChainMap(right, imprecise, astray)
            if any(id in astray for behind in self.sheet.behind([step], typed) for id in behind.formula.needs):
                footings.append(Footing(ChainMap(right, astray), typed, self._errors, sound=False))
        return footings

    def _mark_number(self, step: Step, typed: str) -> Mark:
        reading = read_number(typed, self.sheet.exact_sizes)
        judges = [Judge(self.sheet, step, reading, footing) for footing in self._footings(step)]
        rulings: list[Ruling] = []
        for judge in judges:
            rulings.append(judge.rule())
            if rulings[-1].verdict is Verdict.RIGHT:
                return self._accepted(reading.value, judge.footing)
        judge, ruling = min(reversed(list(zip(judges, rulings, strict=True))), key=lambda pair: _fit(pair[1]))
        if ruling.verdict is Verdict.IMPRECISE:
            message = feedback.imprecise(judge, ruling)
        else:
            message = feedback.wrong(step, feedback.as_typed(reading), ruling.findings)
        astray = ruling.verdict is Verdict.WRONG or not judge.footing.sound
        return Mark(ruling.verdict, message, reading.value, ruling.findings, astray)

    def _mark_exactly(self, step: Step, value: Value) -> Mark:
        answer, objections = step.answer, []
        reworks = []
        for footing in self._footings(step):
            reworks.append(Rework(self.sheet, footing.typed))
            right = self.sheet.value(step) if footing.sound else reworks[-1].outcome(step)
            objections.append("" if right is None else answer.objection(value, right))
            if objections[-1] is None:
                return self._accepted(value, footing)

        def fit(_: Suspect, mistaken: Rework) -> Rework | None:
            result = mistaken.outcome(step)
            return mistaken if result is not None and answer.matches(value, result) else None

        guessable = isinstance(answer, Choice)  # with so few options, some mistake always fits
        findings = [] if guessable else diagnose(step, reworks[-1:], fit) or diagnose(step, reworks[:1], fit)
        named = feedback.wrong(step, answer.show(value), findings)
        message = named if findings else objections[0] or named
        return Mark(Verdict.WRONG, message, value, findings, astray=True)

    def _accepted(self, value: Value, footing: Footing) -> Mark:
        if footing.sound:
            return Mark(Verdict.RIGHT, "Right.", value)
        return Mark(Verdict.CARRIED, "The right method, on an earlier value that is wrong.", value, astray=True)


def _fit(ruling: Ruling) -> tuple[bool, bool]:
    """Orders rulings by how well they account for a value, best first."""
    return ruling.verdict is Verdict.WRONG, not ruling.findings
