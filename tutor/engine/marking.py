"""Marks a sheet's values in order, remembering what was typed so that later steps follow through."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from tutor.engine import feedback, terms
from tutor.engine.answers import Choice, Number
from tutor.engine.diagnosis import Diagnosis
from tutor.engine.findings import Cause, Finding, rivals
from tutor.engine.formula import Formula
from tutor.engine.leeway import Leeway
from tutor.engine.numbers import Value, endless, same
from tutor.engine.reading import Reading, read_number
from tutor.engine.rework import Rework, path_to
from tutor.engine.slips import SLIPS
from tutor.engine.tolerance import NEVER_WRONG, Case, Comparison, judge
from tutor.engine.verdicts import Doubt, Verdict
from tutor.engine.worksheet import OtherRoute, Step, Worksheet
from tutor.errors import InputError


class Mark(NamedTuple):
    verdict: Verdict
    message: str
    value: Value | None = None  # as it was read
    findings: Sequence[Finding] = ()  # likeliest first
    off_track: bool = False  # it is wrong, or built on a value that is
    explained: bool = False  # the message points to what went wrong, or offers a cause
    is_guess: bool = False  # it is 0 or a bare whole number, where decimals are needed
    other_route: OtherRoute | None = None  # the value belongs to this route, and later ones are to follow it
    is_suspect: bool = False  # it is over 1% out and a known mistake gives it, or it depends on such a value

    @property
    def causes(self) -> list[Cause]:
        return [cause for finding in self.findings for cause in finding.causes]

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(id for finding in self.findings for id in finding.ids))

    @property
    def sure(self) -> Finding | None:
        """The finding that may be stated as a fact, if there is one."""
        return self.findings[0] if self.findings and self.findings[0].sure else None


class _Basis(NamedTuple):
    """The earlier values that an answer is taken to stand on."""

    own: Rework  # from the values as they were typed
    full_digits: Rework  # from every digit of those that were only shortened
    on_track: bool  # none of them is wrong


class _Judged(NamedTuple):
    comparison: Comparison
    case: Case


class Marker:
    def __init__(self, sheet: Worksheet) -> None:
        self.sheet = sheet
        self.other_routes = sheet.other_routes  # those that the learner may still turn out to have taken
        self._on_track: dict[str, Decimal] = {}  # the values that were right or imprecise
        self._off_track: dict[str, Decimal] = {}
        self._imprecise: set[str] = set()
        self._suspect: set[str] = set()  # the imprecise values that may well come from a known mistake
        self.formulas: dict[str, Value] = {}  # the answers that are formulas, right or not

    def copy(self) -> "Marker":
        other = Marker(self.sheet)
        other._on_track, other._off_track = dict(self._on_track), dict(self._off_track)
        other._imprecise, other._suspect = set(self._imprecise), set(self._suspect)
        other.formulas = dict(self.formulas)
        return other

    def mark(self, step: Step, typed: str, *, explain: bool = True) -> Mark:
        """Returns the mark for a typed answer. Without `explain` no cause is looked for, which is far quicker."""
        step = self.sheet.steps[step.id]  # the learner may have taken another route
        try:
            if isinstance(step.answer, Number):
                return self._mark_number(step, typed, explain)
            if step.answer.symbolic:
                return self._mark_formula(step, typed, explain)
            return self._mark_exactly(step, typed, explain)
        except InputError as error:
            return Mark(Verdict.UNREADABLE, str(error))

    def accepts(self, step: Step, typed: str) -> bool:
        return self.mark(step, typed, explain=False).verdict is Verdict.RIGHT

    def enter(self, step: Step, typed: str, *, explain: bool = True) -> Mark:
        """Marks a value and keeps it, right or not, as on a page of working."""
        mark = self.mark(step, typed, explain=explain)
        if mark.other_route:
            self.sheet, self.other_routes = mark.other_route.sheet(), []
        if step.answer.symbolic and mark.value is not None:
            self.formulas[step.id] = mark.value
        elif isinstance(mark.value, Decimal) and mark.off_track:
            self._off_track[step.id] = mark.value
        elif isinstance(mark.value, Decimal):
            self.keep(step.id, mark.value)
            if mark.verdict is Verdict.IMPRECISE:
                self._imprecise.add(step.id)
            if mark.is_suspect:
                self._suspect.add(step.id)
        return mark

    def keep(self, id: str, value: Decimal) -> None:
        """Makes later steps follow on from this value."""
        self._on_track[id] = value

    def _bases(self, step: Step) -> Iterator[_Basis]:
        """Yields the working without any wrong values and then, if the step depends on one, the working with them."""
        sheet = self.sheet
        path = path_to(sheet, [step], self._on_track)
        yield _Basis(Rework(sheet, path, self._on_track), Rework(sheet, path), on_track=True)
        if any(earlier.id in self._off_track for earlier in path[:-1]):
            typed = self._on_track | self._off_track
            path = path_to(sheet, [step], typed)
            full_digits = {id: value for id, value in typed.items() if id not in self._imprecise}
            yield _Basis(Rework(sheet, path, typed), Rework(sheet, path, full_digits), on_track=False)

    def _judged(self, step: Step, reading: Reading, basis: _Basis) -> _Judged | None:
        """Compares a number with the right one, and finds its case.

        Returns None if the basis gives the step no value.
        """
        target = basis.full_digits.number(step)
        if target is None:
            return None
        comparison = Comparison(reading, Leeway(basis.own, basis.full_digits, target, reading.places))
        judged = _Judged(comparison, judge(comparison))
        if judged.case.verdict is not Verdict.WRONG or reading.plain or endless(reading.value):
            return judged
        if comparison.mismatch and not comparison.mismatch.is_empty:
            return judged
        # Arithmetic with no wrong term is not marked more harshly than its value, typed by itself, would be.
        by_value = self._judged(step, reading.as_a_number(), basis)
        if by_value and by_value.case.verdict is not Verdict.WRONG:
            return by_value
        return judged

    def _mark_number(self, step: Step, typed: str, explain: bool) -> Mark:
        reading = read_number(typed, self.sheet.exact_sizes)
        close, wrong = [], []
        for basis in self._bases(step):
            if judged := self._judged(step, reading, basis):
                comparison, case = judged
                if case.verdict is Verdict.RIGHT:
                    return self._resting_on_a_suspect(step, reading, basis) or _accepted(comparison.value, basis)
                if case.doubt:
                    close.append((comparison, case.doubt, basis))
                else:
                    wrong.append(comparison)
        for route in self.other_routes:
            if wrong and (mark := self._on_another_route(route, typed, wrong[0])):
                return mark
        if close:
            return _imprecise(*close[-1])
        shown = feedback.as_typed(wrong[0].reading)
        if not explain:
            return Mark(Verdict.WRONG, feedback.wrong(step, shown, ()), wrong[0].value, off_track=True)
        # The learner most likely went on from their own wrong value, so that account is tried first.
        best = next((each for each in reversed(wrong) if each.diagnosis.single_causes), wrong[-1])
        return _wrong(best.diagnosis, best.value, shown, best.reading.arithmetic)

    def _resting_on_a_suspect(self, step: Step, reading: Reading, basis: _Basis) -> Mark | None:
        """Returns an imprecise mark if the value would not be right had the suspect values not been typed."""
        if not (self._suspect and basis.on_track):
            return None
        suspects = [id for each in basis.own.path for id in each.formula.needs if id in self._suspect]
        if not suspects:
            return None
        without = Marker(self.sheet)
        without._on_track = {id: value for id, value in self._on_track.items() if id not in self._suspect}
        judged = without._judged(step, reading, next(without._bases(step)))
        if not judged or judged.case.verdict is Verdict.RIGHT:
            return None
        # It need not follow from the suspect value: it may be nearly exact, and only match a mistake.
        findings = judged.comparison.diagnosis.known_mistakes
        earlier = self.sheet.name(self.sheet.steps[suspects[0]])
        said = f"{feedback.as_typed(reading)} depends on your {earlier}, which may be wrong. Check that value first."
        return Mark(Verdict.IMPRECISE, said, reading.value, findings, is_suspect=True)

    def _on_another_route(self, route: OtherRoute, typed: str, comparison: Comparison) -> Mark | None:
        """Marks a value by another valid route. Returns None if that route does not explain the value."""
        other, step = Marker(route.sheet()), comparison.step
        here, there = self.sheet.exact, other.sheet.exact
        if same(here[step.id], there[step.id]):
            return None
        differing = {id: value for id, value in self._on_track.items() if not same(here[id], there[id])}
        on_this_route = {id for id, value in differing.items() if abs(value - here[id]) < abs(value - there[id])}
        other._on_track = {id: value for id, value in self._on_track.items() if id not in on_this_route}
        mark = other.mark(step, typed, explain=False)
        if mark.verdict is Verdict.WRONG or mark.is_guess:
            return None
        findings = comparison.diagnosis.known_mistakes
        said = f"{feedback.as_typed(comparison.reading)} is right if you {route.words}"
        if on_this_route - self._imprecise:  # the two routes can't be mixed
            message = f"{said}, but you did not do that in your earlier values. Give {step.symbol} itself."
            return None if findings else Mark(Verdict.WRONG, message, mark.value, off_track=True, explained=True)
        if findings:
            message = f"{said}, but a mistake gives it too. Give {step.symbol} itself."
            return Mark(Verdict.IMPRECISE, message, mark.value, findings)
        message = f"It is valid to {route.words}." if mark.verdict is Verdict.RIGHT else mark.message
        return mark._replace(message=message, other_route=route)

    def _mark_formula(self, step: Step, typed: str, explain: bool) -> Mark:
        from tutor.engine.algebra.marking import mark_formula

        verdict, message, value, findings = mark_formula(self.sheet, step, typed, self.formulas, explain=explain)
        off_track = verdict in (Verdict.WRONG, Verdict.CARRIED)
        return Mark(verdict, message, value, findings, off_track, explained=explain and verdict is Verdict.WRONG)

    def _mark_exactly(self, step: Step, typed: str, explain: bool) -> Mark:
        """Marks an answer that has no rounding, such as a count, a shape or a choice."""
        answer = step.answer
        value = answer.read(typed)
        objections = []
        bases = list(self._bases(step))
        for basis in bases:
            right = self.sheet.value(step) if basis.on_track else basis.own.outcome(step)
            objections.append("" if right is None else answer.objection(value, right))
            # Rounding as the question asks can turn a small z into a tie, and so change a label.
            follows_on = self.sheet.decimals is not None and answer.numeric and basis.own.outcome(step) == value
            if objections[-1] is None or follows_on:
                return _accepted(value, basis)
        # A choice has so few options that some mistake would always fit.
        if objections[0] or isinstance(answer, Choice) or not explain:
            said = objections[0] or feedback.not_right(answer.show(value))
            return Mark(Verdict.WRONG, said, value, off_track=True, explained=bool(objections[0]))
        diagnoses = [Diagnosis(basis.own, value) for basis in reversed(bases)]
        best = next((each for each in diagnoses if each.single_causes), diagnoses[0])
        arithmetic = read_number(typed, whole=True).arithmetic if answer.numeric else None
        return _wrong(best, value, answer.show(value), arithmetic)


def _accepted(value: Value, basis: _Basis) -> Mark:
    if basis.on_track:
        return Mark(Verdict.RIGHT, "Right.", value)
    return Mark(
        Verdict.CARRIED, "Your method is right, but it uses an earlier value that is wrong.", value, off_track=True
    )


def _imprecise(comparison: Comparison, doubt: Doubt, basis: _Basis) -> Mark:
    findings = comparison.diagnosis.known_mistakes
    if doubt is Doubt.FEW_DIGITS:  # so few digits are near to almost anything
        findings = [finding for finding in findings if finding.is_exact]
    elif doubt is Doubt.DRIFTED and comparison.diagnosis.is_located:
        findings = [finding for finding in comparison.diagnosis.single_causes if finding.closeness]
    reading = comparison.reading
    message = feedback.imprecise(comparison, doubt, findings)
    is_bare = reading.places == 0 or (reading.places == 1 and not reading.value)
    is_guess = reading.plain and is_bare and reading.figures < 3
    mark = Mark(Verdict.IMPRECISE, message, reading.value, findings, off_track=not basis.on_track)
    is_far = abs(reading.value - comparison.target) > NEVER_WRONG * comparison.leeway.size
    return mark._replace(is_guess=is_guess, is_suspect=is_far and doubt is Doubt.MISTAKE_FITS)


def _wrong(diagnosis: Diagnosis, value: Value, shown: str, arithmetic: Formula | None) -> Mark:
    step, located = diagnosis.step, diagnosis.is_located
    # Arithmetic shows what was done, which a value that fits does not.
    if arithmetic and isinstance(value, Decimal) and (mark := _wrong_arithmetic(diagnosis, value, shown, arithmetic)):
        return mark
    findings = diagnosis.findings
    explained = bool(findings) and feedback.is_worth_saying(findings[0], located=located)
    message = feedback.wrong(step, shown, findings, located=located)
    return Mark(Verdict.WRONG, message, value, findings, off_track=True, explained=explained)


def _wrong_arithmetic(diagnosis: Diagnosis, value: Decimal, shown: str, arithmetic: Formula) -> Mark | None:
    """Returns a mark that points to the wrong piece of typed arithmetic.

    Returns None if the arithmetic is not set out as the formula is, or if its value alone gives a sure cause.
    """
    own, worked, located = diagnosis.own, diagnosis.worked_step, diagnosis.is_located
    mismatch = terms.compare(arithmetic, worked.formula, own.value)
    if not mismatch or (mismatch.is_empty and same(arithmetic.evaluate(Decimal), value)):
        return None
    findings = [] if mismatch.is_empty else diagnosis.findings
    fitting = [finding for finding in findings if terms.spells_out(arithmetic, finding, worked)]
    if fitting and fitting[0].sure:
        return None
    if fitting and located and terms.shows_its_cause(mismatch, own.value) and not _are_two_mistakes(fitting):
        fitting[0].sure = True
        message = feedback.account(diagnosis.step, shown, fitting[0])
    else:
        message = feedback.in_the_arithmetic(diagnosis.step, shown, mismatch, own, fitting, located=located)
    return Mark(Verdict.WRONG, message, value, fitting, off_track=True, explained=True)


def _are_two_mistakes(findings: Sequence[Finding]) -> bool:
    """Whether two different known mistakes fit. A slip does not count, since it only describes the arithmetic."""
    return any(rival.ids[0] not in SLIPS for rival in rivals(findings))
