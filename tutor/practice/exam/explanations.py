"""Which known mistakes give each wrong option of a numerical MCQ, and where they must be made to give it.

This is worked out from the problem when it is shown, and does not use any words that were stored with the paper.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from tutor import texts
from tutor.engine import feedback
from tutor.engine.findings import Finding, without_repeats
from tutor.engine.numbers import same
from tutor.engine.several import read_several
from tutor.engine.suspects import Suspect
from tutor.engine.worksheet import Step, Worksheet
from tutor.practice.exam.options import LEAST_ROUNDED_PLACES, Outcome, mistaken, slipped
from tutor.practice.problem import restore
from tutor.store.papers import Option, Question
from tutor.words import counted, listed

_MOST_IN_A_LABEL = 3  # mistakes


class Explanation(NamedTuple):
    """One known mistake that gives an option. It is never sure, as a guess can land on any option."""

    finding: Finding  # one way of making it
    places: list[str]  # each way, such as "at h₂ only"; none if the working has just one step where it can be made
    is_habit: bool  # making it at every step where it can be made gives the option

    @property
    def mistake(self) -> str:
        return self.finding.mistake.id

    @property
    def where(self) -> str:
        """Names the steps if there is one way to make it. A list of several ways would be too long to read."""
        if len(self.places) == 1:
            return f" {self.places[0]}"
        return " in part of the working" if self.places and not self.is_habit else ""

    @property
    def quoted(self) -> str:
        return f"“{texts.mistake_name(self.mistake)}”{self.where}"


def sheet_on_paper(question: Question) -> Worksheet:
    """Builds the sheet with each unit worked by itself. A drill would copy a twin unit's values, and their mistakes."""
    givens = {key: value for key, value in question.givens.items() if key != "twins"}
    return restore(question.skill, question.title, givens).sheet


def explain_options(question: Question) -> list[list[Explanation]]:
    """Returns, for each option, every known mistake that gives it, with habits first.

    If no known mistake gives an option, the slips that do are returned. The key has no explanations.
    """
    sheet = sheet_on_paper(question)
    steps = list(map(sheet.find, question.steps))
    outcomes, working = list(mistaken(sheet, steps)), sheet.behind(steps)
    explained: list[list[Explanation]] = []
    for index, option in enumerate(question.options):
        if index in question.keys:
            explained.append([])
            continue
        by_mistake = _findings_that_give(option, outcomes) or _findings_that_give(option, slipped(sheet, steps))
        found = [_explanation(findings, working) for findings in by_mistake.values()]
        explained.append(sorted(found, key=lambda each: (not each.is_habit, each.mistake != option.mistake)))
    return explained


def reasons(question: Question) -> list[str]:
    """Returns a reason for each option. For a value, it only names the mistakes, which leaves room for the solution."""
    if question.ranked:
        return list(map(label, explain_options(question)))
    return [option.why for option in question.options]


def label(explanations: Sequence[Explanation]) -> str:
    """The few words that stand beside an option."""
    names = [texts.mistake_name(each.mistake) for each in explanations]
    if len(names) == 1:
        return names[0] + explanations[0].where
    if len(names) > _MOST_IN_A_LABEL:
        names[_MOST_IN_A_LABEL - 1 :] = [f"one of {counted(len(names) - _MOST_IN_A_LABEL + 1, 'other mistake')}"]
    return f"perhaps {'; or '.join(names)}" if names else ""


def possible_causes(explanations: Sequence[Explanation]) -> str:
    """Names every mistake that gives the chosen option, and explains the first."""
    first, *others = explanations
    lead = "Taking the first of these" if others else "In that case"
    if len(first.places) > 1:
        lead = f"If {'the first' if others else 'it'} is made {first.places[0]}"
    how = first_wrong_step(first.finding, lead)
    if not others:
        return f"One possible cause is {first.quoted}. {how}"
    names = "; or ".join(each.quoted for each in explanations)
    return f"More than one mistake gives it, so I can't be sure of the cause. It may be {names}. {how}"


def first_wrong_step(finding: Finding, lead: str) -> str:
    """Explains a mistake where it first changes a value, since later steps start from wrong values."""
    step, rework = finding.first_step, finding.rework
    there = Finding([Suspect([place for place in finding.places if place[0] is step])], rework)
    value = rework.outcome(step)
    assert value is not None  # or the working would not have reached an answer
    wrong, right = step.answer.show(value), step.answer.show(rework.sheet.value(step))
    said = f"{lead}, the first wrong value is {rework.sheet.name(step)}, which should be {right}."
    return f"{said} There, {feedback.account(step, wrong, there)}"


def step_names(finding: Finding) -> str:
    """Lists the steps where the mistake changes a value, in the order that they are worked."""
    sheet = finding.rework.sheet
    steps = sorted((step for step, _ in finding.places), key=lambda step: sheet.position[step.id])
    return listed(list(dict.fromkeys(map(sheet.name, steps))))


def _findings_that_give(option: Option, outcomes: Iterable[Outcome]) -> dict[str, list[Finding]]:
    """The ways to reach this option, by the id of the mistake."""
    by_mistake: dict[str, list[Finding]] = {}
    for outcome in outcomes:
        if outcome.finding and _is_written_as(outcome.numbers, option.text):
            by_mistake.setdefault(outcome.finding.mistake.id, []).append(outcome.finding)
    return by_mistake


def _explanation(findings: Sequence[Finding], working: Sequence[Step]) -> Explanation:
    """Sums up all the ways in which one mistake gives one option."""
    id = findings[0].mistake.id
    possible = {step for step in working if any(mistake.id == id for mistake in step.mistakes)}
    if len(possible) == 1:
        return Explanation(findings[0], [], is_habit=True)
    is_habit = any({step for step, _ in finding.suspects[0].made} == possible for finding in findings)
    fewest = without_repeats(findings)
    # The steps are always named, as "every step" could be taken to mean more of them, or fewer.
    places = [f"at {step_names(finding)}{'' if is_habit else ' only'}" for finding in fewest]
    return Explanation(fewest[0], list(dict.fromkeys(places)), is_habit)


def _is_written_as(numbers: Sequence[Decimal], option: str) -> bool:
    readings = read_several(option.replace("(", "").replace(")", ""))
    exact_below = 0 if "e" in option else LEAST_ROUNDED_PLACES  # decimals; with a power of ten, even 1.47e+0 is rounded
    return len(numbers) == len(readings) and all(
        same(reading.value, number) if reading.places < exact_below else reading.rounds(number)
        for reading, number in zip(readings, numbers, strict=True)
    )
