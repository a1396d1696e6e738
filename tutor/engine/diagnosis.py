"""Searches for the mistakes and slips that lead to a wrong value, and decides whether any of them is sure."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from itertools import combinations
from math import comb
from typing import NamedTuple

from tutor.engine.chance import SURE_AT_THE_STEP, SURE_OVER_UNTYPED_STEPS, WORTH_SAYING, chance_of_hitting
from tutor.engine.findings import Finding, rivals, without_repeats
from tutor.engine.formula import Call, Power, Product, Quotient, Sum
from tutor.engine.leeway import MOST_STEPS_BY_HAND
from tutor.engine.matching import Matcher
from tutor.engine.numbers import ZERO, Value, decimals, same, unit
from tutor.engine.pairs import likeliest_first
from tutor.engine.rework import Rework, Swaps
from tutor.engine.slips import SLIPS, slips
from tutor.engine.suspects import Suspect, suspects
from tutor.engine.trees import written_nodes
from tutor.engine.worksheet import Step

# Each search stops once it has looked up this many named values, so that a verdict stays quick on any sheet.
WORK_FOR_MISTAKES = 24_000
WORK_FOR_SLIPS = 10_000
WORK_FOR_PAIRS = 8_000
_SHARE_FOR_ROUNDING = 3  # a search that has used up its work gets a third as much again, to try rounding
_WORK_FOR_A_CANDIDATE = 3  # what setting one up costs, in the same unit
_WORK_FOR_A_MERGE = 12  # and making one formula of two mistakes at the same step
MOST_PAIRS = 6  # that are reported
_NEGLIGIBLE_CHANGE = Decimal("1e-4")  # the most that leaving out a negligible given may change a mistake's result


class _Candidate(NamedTuple):
    suspects: Sequence[Suspect]
    rework: Rework


class Diagnosis:
    """The search for what led to the value that was typed for the last step of a working.

    A value that may have been rounded comes with a `matcher`. Any other must match a mistake's result exactly.
    """

    def __init__(self, own: Rework, typed: Value, matcher: Matcher | None = None) -> None:
        self.own = own.last(MOST_STEPS_BY_HAND)
        self._typed, self._matcher = typed, matcher
        self.step = own.path[-1]
        self._right = own.outcome(self.step)
        self._results: set[Value] = set()  # every wrong value that some candidate has given
        self._singles: list[_Candidate] = []  # the known mistakes that change the answer
        self._without_effect: list[Suspect] = []  # and those that change nothing, as behind a gradient of 0
        self._pairs_passed_over = 0  # as their forecasts were too far from the typed value
        self._work = 0
        self._has_tried_every_mistake = False
        self._untyped = {step.id for step in self.own.path}
        self._steps = [step for step in own.sheet.behind([self.step], own.written) if step.id in self._untyped]
        self._worked = [step for step in self._steps if step.copies not in own.sheet.steps] or self._steps

    @property
    def worked_step(self) -> Step:
        """The step itself or, if that only copies another, the one whose formula is worked."""
        return self._worked[0]

    @property
    def is_located(self) -> bool:
        """Whether every value that the step needs is known, so that the slip can only be in the step itself."""
        return len(self._worked) == 1

    @cached_property
    def known_mistakes(self) -> list[Finding]:
        """The single known mistakes that fit, at this step or an untyped earlier one."""
        return self._search(self._each_mistake(), WORK_FOR_MISTAKES)

    @cached_property
    def single_causes(self) -> list[Finding]:
        """The known mistakes that fit, and the slips in the step's own arithmetic."""
        return self.known_mistakes + self._search(self._each_slip(self._worked[:1]), WORK_FOR_SLIPS)

    @cached_property
    def findings(self) -> list[Finding]:
        """Every cause that fits, likeliest first. Only the first can be sure."""
        found = list(self.single_causes)
        sure_below = SURE_AT_THE_STEP if self.is_located else SURE_OVER_UNTYPED_STEPS
        if self._has_tried_every_mistake and not any(finding.chance < sure_below for finding in found):
            found += self._likeliest_pairs()
        # A slip at another step is the last resort, and before any claim it must be ruled out.
        may_be_sure = bool(found) and found[0].chance < sure_below
        needs_a_cause = not found and self._has_tried_every_mistake
        if may_be_sure or (needs_a_cause and self._chance_of_any_match(ZERO) < WORTH_SAYING):
            found += self._search(self._each_slip(self._worked[1:]), WORK_FOR_SLIPS)
        if found:
            found[0].sure = found[0].chance < sure_below and not rivals(found)
        return found

    def _search(self, candidates: Iterable[_Candidate], most_work: int) -> list[Finding]:
        """Returns the candidates that give the typed value.

        Each is first worked without rounding. Trying one with rounding costs far more, so the nearest results go first.
        """
        limit = self._work_done + most_work
        near: list[tuple[Decimal, int, _Candidate]] = []  # each with its distance, and its place in the search
        for candidate in candidates:
            if (distance := self._distance(candidate)) is not None:
                near.append((distance, len(near), candidate))
            if self._work_done > limit:
                break
        limit = max(limit, self._work_done + most_work // _SHARE_FOR_ROUNDING)
        fits = {}
        for distance, place, candidate in sorted(near):
            if distance and self._work_done > limit:
                break
            fits[place] = self._rounded_fit(candidate) if distance else Finding(*candidate)
        found = [finding for _, finding in sorted(fits.items()) if finding]
        for finding in found:
            finding.chance = self._chance(finding)
        return without_repeats(sorted(found, key=lambda finding: not finding.closeness))

    @property
    def _work_done(self) -> int:
        return self._work + (self._matcher.work if self._matcher else 0)

    def _reworked(self, rework: Rework, swaps: Swaps) -> Rework:
        mistaken = rework.swapping(swaps)
        self._work += mistaken.work + _WORK_FOR_A_CANDIDATE
        return mistaken

    def _each_mistake(self) -> Iterator[_Candidate]:
        for suspect in suspects(self._steps):
            candidate = _Candidate([suspect], self._reworked(self.own, suspect.swaps))
            if any(self._is_changed_by(candidate.rework, step) for step, _ in suspect.made):
                self._singles.append(candidate)
            elif len(suspect.made) == 1:
                self._without_effect.append(suspect)
            yield candidate
        self._has_tried_every_mistake = True

    def _each_slip(self, steps: Sequence[Step]) -> Iterator[_Candidate]:
        places = self._matcher.reading.places if self._matcher else 0
        for step in steps:
            with suppress(ArithmeticError):
                for slip in slips(self.own.sheet, step, self.own.value, places):
                    yield _Candidate([Suspect([(step, slip)])], self._reworked(self.own, {step.id: slip.formula}))

    def _each_pair(self) -> Iterator[_Candidate]:
        """Yields pairs of mistakes. Each starts from the earlier one's working, so fewer steps are worked again."""
        for later, ((earlier,), rework) in self._pairs():
            if later.id != earlier.id:
                self._work += _WORK_FOR_A_MERGE * sum(step.id in rework.swaps for step, _ in later.made)
                if swaps := later.swaps_on_top_of(rework.swaps):
                    yield _Candidate([later, earlier], self._reworked(rework, swaps))

    def _pairs(self) -> Iterator[tuple[Suspect, _Candidate]]:
        """Yields a later mistake, together with an earlier one and its working."""
        position = self.own.sheet.position
        singles = sorted(self._singles, key=lambda each: -min(map(position.__getitem__, each.rework.swaps)))
        self._pairs_passed_over = comb(len(singles), 2)
        for later, earlier in self._pairs_in_order(singles):
            self._pairs_passed_over -= 1
            yield singles[later].suspects[0], singles[earlier]
        for single in singles:
            for suspect in self._without_effect:
                step, _ = suspect.made[0]
                if self._is_changed_by(single.rework, step):  # so the suspect may now have an effect
                    yield suspect, single

    def _pairs_in_order(self, singles: Sequence[_Candidate]) -> Iterator[tuple[int, int]]:
        right, typed = self._right, self._typed
        if not (self._matcher and isinstance(right, Decimal) and isinstance(typed, Decimal)):
            return combinations(range(len(singles)), 2)
        alone = (single.rework.number(self.step) for single in singles)
        results = [float(right if result is None else result) for result in alone]
        return likeliest_first(results, float(right), float(typed), float(self._matcher.leeway.origin))

    def _is_changed_by(self, mistaken: Rework, step: Step) -> bool:
        return mistaken.get(step.id) != self.own.get(step.id)

    def _likeliest_pairs(self) -> list[Finding]:
        alone = {finding.ids[0] for finding in self.known_mistakes}
        pairs = list(filter(self._both_matter, self._search(self._each_pair(), WORK_FOR_PAIRS * self.own.sheet.room)))
        pairs.sort(key=lambda pair: (-pair.closeness, len(pair.places), not alone.isdisjoint(pair.ids)))
        kinds = list(dict.fromkeys(frozenset(pair.ids) for pair in pairs))[:MOST_PAIRS]
        return [pair for pair in pairs if frozenset(pair.ids) in kinds]

    def _both_matter(self, pair: Finding) -> bool:
        """Whether neither mistake of a pair gives the pair's result by itself."""
        result = pair.rework.outcome(self.step)
        return all(suspect.applied_to(self.own).outcome(self.step) != result for suspect in pair.suspects)

    def _distance(self, candidate: _Candidate) -> Decimal | None:
        """Returns how far a candidate's result is from the typed value, or None if no rounding could close the gap."""
        typed, right = self._typed, self._right
        result = candidate.rework.outcome(self.step)
        if result is None or result == right:
            return None
        self._results.add(result)
        if not (self._matcher and isinstance(result, Decimal) and isinstance(typed, Decimal)):
            return ZERO if self.step.answer.matches(typed, result) else None
        if not self._matcher.is_near(result) or (isinstance(right, Decimal) and same(result, right)):
            return None
        distance = abs(result - typed)
        if same(result, typed):
            return ZERO
        if distance <= _NEGLIGIBLE_CHANGE and candidate.rework.gives_without_the_negligible(typed):
            return ZERO
        return distance

    def _rounded_fit(self, candidate: _Candidate) -> Finding | None:
        match = self._matcher.match(candidate.rework.swaps) if self._matcher else None
        return Finding(*candidate, is_exact=False, closeness=match.closeness, window=match.window) if match else None

    def _chance_of_any_match(self, window: Decimal, untried: int = 0) -> float:
        """Returns the chance that some candidate matches by luck. Each different result is one more way to match."""
        typed, right = self._typed, self._right
        if not (isinstance(typed, Decimal) and isinstance(right, Decimal)):
            return 0  # a shape is not the result of arithmetic
        if typed == right:
            return 1
        return (len(self._results) + untried) * chance_of_hitting(typed, right, window)

    def _chance(self, finding: Finding) -> float:
        """Returns the chance that an unrelated slip would match as well as this finding does."""
        if finding.ids[0] not in SLIPS and self.step.answer.continuous and not self._has_arithmetic:
            return 0  # no slip of arithmetic gives a ReLU's output; a label is left to chance, as it can be guessed
        # A pair was picked from all the pairs, so each of those was a way to match too.
        chance = self._chance_of_any_match(finding.window, self._pairs_passed_over if finding.is_a_pair else 0)
        # A long answer proves little if it came through a short value, which a slip at that step could give too.
        for step in self._worked[1:]:
            mistaken, own = finding.rework.get(step.id), self.own.get(step.id)
            is_elsewhere = step.id not in finding.rework.swaps or not self._untyped.isdisjoint(step.formula.needs)
            if is_elsewhere and mistaken is not None and own is not None and mistaken != own:
                chance = max(chance, chance_of_hitting(mistaken, own, unit(decimals(mistaken))))
        return chance

    @cached_property
    def _has_arithmetic(self) -> bool:
        nodes = (node for step in self._worked for node in written_nodes(step.formula, self.own.value))
        try:
            return any(isinstance(node, Sum | Product | Quotient | Power | Call) for node in nodes)
        except ArithmeticError:
            return True
