"""Puts a mark into words, in the problem's own numbers."""

from collections.abc import Sequence
from decimal import Decimal

from tutor import texts
from tutor.engine.diagnosis import SLIPS, Finding
from tutor.engine.formula import Formula
from tutor.engine.notation import in_numbers
from tutor.engine.numbers import fixed, places_for, show, unit
from tutor.engine.reading import Reading
from tutor.engine.rework import Rework
from tutor.engine.tolerance import Doubt, Judge, Ruling, places_needed
from tutor.engine.worksheet import Mistake, Step
from tutor.words import listed

_MOST_ALTERNATIVES = _MOST_PLACES = 2
_LONGEST_WORKING = 70
_DOUBTS = {
    Doubt.FEW_DIGITS: "{typed} is close, but too short to tell right from wrong.",
    Doubt.READS_AS_ZERO: "It isn't 0, though few enough digits would round it to that.",
    Doubt.READS_AS_OLD: "{typed} reads as the old value, so the update doesn't show.",
    Doubt.MISTAKE_FITS: "{typed} is close, but a mistake gives these digits too.",
    Doubt.DRIFTED: "{typed} is a little out, as rounding on the way could make it.",
}


def as_typed(reading: Reading) -> str:
    if reading.plain and reading.value and reading.value.adjusted() < 15 and 0 <= reading.places < 13:
        return fixed(reading.value, reading.places)
    return show(reading.value)


def wrong(step: Step, typed: str, findings: Sequence[Finding]) -> str:
    if not findings and not step.answer.numeric:
        return f"{typed} is not right."
    if not findings:
        return f"{typed} is not right, and no single mistake that I know leads to it."
    return _account(step, typed, findings[0]) + _alternatives(" Also possible: ", step, _rivals(findings))


def pinned(findings: Sequence[Finding]) -> Finding | None:
    """The one mistake that fits."""
    return findings[0] if findings and not _rivals(findings) else None


def _rivals(findings: Sequence[Finding]) -> list[Finding]:
    """Of the first. A bare slip, or the same arithmetic by another name, is none."""
    return [each for each in findings[1:] if each.mistake.id not in SLIPS and not _same_working(each, findings[0])]


def imprecise(judge: Judge, ruling: Ruling) -> str:
    assert ruling.doubt
    sheet, step, reading = judge.sheet, judge.step, judge.reading
    places = places_needed(sheet, step, least=3, figures=2)
    if ruling.doubt is not Doubt.DRIFTED:
        places = max(places, reading.places + 1)
    by_figures = judge.tiny or not -5 < places_for(sheet.exact[step.id], 2) <= 8
    digits = "three significant figures" if by_figures else f"{places} decimals"
    advice = f"Give {digits}"
    if earlier := _too_short(judge, places):
        advice += f". That takes more of {sheet.symbols[earlier]} too: use {show(sheet.exact[earlier], places + 1)}"
    elif ruling.doubt is Doubt.DRIFTED:
        advice = f"Work it again with two digits to spare, and give at least {digits}"
    doubt = _DOUBTS[ruling.doubt].format(typed=as_typed(reading))
    telling = ruling.doubt is not Doubt.FEW_DIGITS  # digits too few to judge fit almost anything
    return f"{doubt} {advice}." + _alternatives(" Rule out: ", step, ruling.findings if telling else ())


def _too_short(judge: Judge, places: int) -> str | None:
    """The typed value whose rounding moves this step most, if that shows at `places`."""
    sheet, step, typed = judge.sheet, judge.step, judge.footing.typed

    def effect(id: str) -> Decimal:
        moved = Rework(sheet, {need: sheet.exact[need] for need in needs} | {id: typed[id]}).number(step)
        return unit(0) if moved is None else abs(moved - sheet.exact[step.id])

    needs = [id for behind in sheet.behind([step], typed) for id in behind.formula.needs if id in typed]
    worst = max(needs, key=effect, default=None) if judge.footing.sound else None
    return worst if worst and effect(worst) * 2 >= unit(places) else None


def _account(step: Step, typed: str, finding: Finding) -> str:
    """What was done, where, and what to do instead."""
    mistake = finding.mistake
    rework = finding.rework
    text = texts.mistakes()[finding.mistake.id]
    here = _is_here(step, finding)
    outcome = rework.outcome(finding.step)
    facts = {name: _written(finding, value) for name, value in mistake.facts.items()}
    facts |= {"value": typed if here or outcome is None else finding.step.answer.show(outcome)}
    said = text.cases.get(mistake.case, text.says).format(working=_written(finding, mistake.formula), **facts)
    if not here:
        said = f"{typed} follows from a mistake at {_place(finding)}: {text.name}. There, {said}"
    elif len(finding.places) > 1:
        said += f" Your value has the same mistake at {_names(finding, finding.places[1:])} too."
    return f"{said} {text.cures.get(mistake.case, text.cure)}"


def _written(finding: Finding, fact: Formula | str) -> str:
    if isinstance(fact, str):
        return fact
    rework = finding.rework
    written = in_numbers(fact, rework.value, lambda id: rework.sheet.written(id, rework.value(id)))
    return written if len(written) <= _LONGEST_WORKING else written[: _LONGEST_WORKING - 1] + "…"


def _is_here(step: Step, finding: Finding) -> bool:
    return finding.step is step or (finding.step.id == step.copies and finding.step.symbol == step.symbol)


def _place(finding: Finding) -> str:
    return _names(finding, finding.places)


def _names(finding: Finding, made: Sequence[tuple[Step, Mistake]]) -> str:
    names = [finding.rework.sheet.name(step) for step, _ in made[: _MOST_PLACES + 1]]
    return listed(names) if len(names) <= _MOST_PLACES else f"{names[0]} and the steps like it"


def _same_working(one: Finding, other: Finding) -> bool:
    return one.step is other.step and _written(one, one.mistake.formula) == _written(other, other.mistake.formula)


def _alternatives(lead: str, step: Step, findings: Sequence[Finding]) -> str:
    names = [
        texts.mistakes()[finding.mistake.id].name + ("" if _is_here(step, finding) else f" at {_place(finding)}")
        for finding in findings[:_MOST_ALTERNATIVES]
    ]
    return f"{lead}{'; '.join(names)}." if names else ""
