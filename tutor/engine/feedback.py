"""Puts a mark into words, in the problem's own numbers."""

from collections.abc import Sequence
from decimal import Decimal

from tutor import texts
from tutor.engine.chance import WORTH_SAYING
from tutor.engine.findings import Finding, rivals
from tutor.engine.formula import Formula
from tutor.engine.notation import in_numbers, in_symbols
from tutor.engine.numbers import fixed, places_for, show, unit
from tutor.engine.reading import Reading, read_number
from tutor.engine.rework import Rework
from tutor.engine.slips import SLIPS
from tutor.engine.suspects import Place
from tutor.engine.terms import Mismatch
from tutor.engine.tolerance import CLOSE_ENOUGH, Comparison
from tutor.engine.verdicts import Doubt
from tutor.engine.working import places_needed
from tutor.engine.worksheet import Step, Worksheet
from tutor.words import listed

_MOST_ALTERNATIVES = _MOST_PLACES = 2
_LONGEST_WORKING = 70
_LARGE = 100  # from here on, one decimal is enough
_NOT_RIGHT = " is not right."
_OR_ELSE = " The cause could also be "
_DOUBTS = {
    Doubt.FEW_DIGITS: "{typed} is close, but it has too few digits for me to tell if it is right.",
    Doubt.READS_AS_ZERO: "The value is small but not 0, and {typed} does not show it.",
    Doubt.READS_AS_OLD: "The update is small, and {typed} does not show it.",
    Doubt.MISTAKE_FITS: "{typed} is a little off, and I can't tell if rounding is the cause.",
    Doubt.DRIFTED: "{typed} is slightly off, perhaps because you rounded on the way.",
}


def as_typed(reading: Reading) -> str:
    if reading.plain and reading.value and reading.value.adjusted() < 15 and 0 <= reading.places < 13:
        return fixed(reading.value, reading.places)
    return show(reading.value)


def shown(step: Step, typed: str) -> str:
    """Writes a readable answer as a message quotes it."""
    return as_typed(read_number(typed)) if step.answer.continuous else step.answer.show(step.answer.read(typed))


def not_right(typed: str) -> str:
    """Returns the sentence that opens the message for a wrong answer, unless its cause is sure."""
    return typed + _NOT_RIGHT


def without_the_verdict(message: str) -> str:
    """Returns a message without the sentence of `not_right`, for a screen that shows the verdict already."""
    _, verdict, rest = message.partition(_NOT_RIGHT)
    return rest.lstrip() if verdict else message


def wrong(step: Step, typed: str, findings: Sequence[Finding], *, located: bool = True) -> str:
    """Returns the message for a wrong answer. It states a cause as a fact only if that is sure.

    `located` says that no untyped step comes before this one.
    """
    if findings and findings[0].sure:
        return account(step, typed, findings[0])
    if not (findings and is_worth_saying(findings[0], located=located)):
        return not_right(typed)
    if not located or findings[0].is_a_pair:
        return f"{not_right(typed)} One possible cause is {_named(step, findings[0])}, but I can't be sure."
    others = [other for other in rivals(findings) if not other.is_a_pair and other.ids != findings[0].ids]
    said = f"{not_right(typed)} One possible cause: {account(step, typed, findings[0])}"
    return said + _alternatives(_OR_ELSE, step, others)


def with_one_cause(message: str) -> str:
    """Returns a message of `wrong` without its other possible causes, for a learner who is asked about the first."""
    return message.partition(_OR_ELSE)[0]


def is_worth_saying(finding: Finding, *, located: bool) -> bool:
    if finding.chance < WORTH_SAYING:
        return True
    return not finding.is_a_pair and (located or finding.mistake.id not in SLIPS)


def account(step: Step, typed: str, finding: Finding) -> str:
    """Says what was done, where it was done, and what to do instead."""
    if finding.is_a_pair:
        cures = " ".join(texts.cure(places[0][1].id, places[0][1].case) for places in finding.places_of_each)
        return f"{typed} follows from two mistakes: {_named(step, finding)}. {cures}"
    rework = finding.rework
    here = _is_here(step, finding.step)
    # A mistake that was made earlier is explained where it was first made, as later steps start from wrong values.
    places = finding.places if here else _in_working_order(rework.sheet, finding.places)
    made_at, mistake = places[0]
    text = texts.mistakes()[mistake.id]
    outcome = rework.outcome(made_at)
    facts = {name: _written(rework, value) for name, value in mistake.facts.items()}
    facts["value"] = typed if here or outcome is None else made_at.answer.show(outcome)
    working = _written(rework, mistake.formula)
    if working == facts["value"]:  # "8 is h" says more than "8 is 8"
        working = in_symbols(mistake.formula, rework.value)
    said = text.says_for(mistake.case).format(working=working, **facts)
    if not here:
        there = f"At {rework.sheet.name(made_at)}" if places[1:] else "There"
        said = f"{typed} follows from a mistake at {_names(rework.sheet, places)}: {text.name}. {there}, {said}"
    elif len(finding.places) > 1:
        said += f" Your value has the same mistake at {_names(rework.sheet, finding.places[1:])} too."
    return f"{said} {texts.cure(mistake.id, mistake.case)}"


def in_the_arithmetic(
    step: Step, typed: str, mismatch: Mismatch, own: Rework, findings: Sequence[Finding], *, located: bool
) -> str:
    """Points to the piece of typed arithmetic that is wrong. An untyped step's value is never given away."""

    def wanted(piece: Formula) -> str:
        symbols = in_symbols(piece, own.value)
        numbers = _written(own, piece)
        return f"{symbols}, which is {numbers}" if located and numbers != symbols else symbols

    noun = mismatch.piece
    theirs = [in_numbers(piece, Decimal, lambda digits: digits) for piece in mismatch.typed]
    ours = "; and ".join(map(wanted, mismatch.wanted[:_MOST_PLACES]))
    if mismatch.is_empty:
        said = f"Every {noun} is right, so the slip is in putting them together."
    elif not theirs:
        said = f"Your arithmetic leaves out a {noun}: {ours}."
    elif not ours:
        extra = f"extra {noun}s" if len(theirs) > 1 else f"an extra {noun}"
        said = f"Your arithmetic has {extra}: {listed(theirs)}."
    else:
        said = f"Your arithmetic has {listed(theirs)} where the formula has {ours}."
    return f"{not_right(typed)} {said}" + _alternatives(" One possible cause is ", step, findings[:1])


def imprecise(comparison: Comparison, doubt: Doubt, findings: Sequence[Finding]) -> str:
    """Returns the message for an imprecise value: what is in doubt, and how many digits to give."""
    sheet, step, reading = comparison.leeway.own.sheet, comparison.step, comparison.reading
    if sheet.decimals is None:
        places = places_needed(sheet, step, least=3 if abs(comparison.target) < _LARGE else 1, figures=2)
        by_figures = comparison.tiny or not -5 < places_for(sheet.exact[step.id], 2) <= 8
    else:
        places, by_figures = sheet.decimals, False
    has_enough = reading.figures >= 3 if by_figures else reading.places >= places
    if doubt is Doubt.DRIFTED and has_enough:
        places, advice = reading.places, "Work it again, and keep more digits on the way"
    else:
        places = max(places, reading.places + 1)
        digits = f"{max(3, reading.figures + 1)} significant figures" if by_figures else f"{places} decimals"
        advice = f"Work it again, and give {digits}" if doubt is Doubt.DRIFTED else f"Give {digits}"
    if earlier := _too_short(comparison, places):
        longer = show(sheet.exact[earlier], max(places + 1, 0))
        advice += f". You will need more digits of {sheet.symbols[earlier]} too: use {longer}"
    said = _DOUBTS[doubt].format(typed=as_typed(reading))
    if causes := _alternatives(" First check for ", step, findings):
        return f"{said}{causes.removesuffix('.')}, which could give it too. Then {advice[0].lower()}{advice[1:]}."
    return f"{said} {advice}."


def _too_short(comparison: Comparison, places: int) -> str | None:
    """Returns the id of the typed value whose rounding moves this step most, if that matters at `places` decimals."""
    own, effects = comparison.leeway.own, comparison.leeway.sensitivity.effects
    if comparison.target != own.sheet.exact[comparison.step.id]:
        return None  # an earlier value is wrong, and more of its digits would not help
    moved = {id: abs(effects[id] * (own[id] - own.sheet.exact[id])) for id in effects if id in own.written}
    worst = max(moved, key=moved.__getitem__, default=None)
    matters_from = max(unit(places) / 2, CLOSE_ENOUGH * comparison.leeway.size)
    return worst if worst and moved[worst] >= matters_from else None


def _written(rework: Rework, fact: Formula | str) -> str:
    if isinstance(fact, str):
        return fact
    written = in_numbers(fact, rework.value, lambda id: rework.sheet.written(id, rework[id]))
    return written if len(written) <= _LONGEST_WORKING else written[: _LONGEST_WORKING - 1] + "…"


def _is_here(step: Step, made_at: Step) -> bool:
    return made_at is step or (made_at.id == step.copies and made_at.symbol == step.symbol)


def _in_working_order(sheet: Worksheet, made: Sequence[Place]) -> list[Place]:
    return sorted(made, key=lambda place: sheet.position[place[0].id])


def _names(sheet: Worksheet, made: Sequence[Place]) -> str:
    names = [sheet.name(step) for step, _ in _in_working_order(sheet, made)[: _MOST_PLACES + 1]]
    return listed(names) if len(names) <= _MOST_PLACES else f"{names[0]} and the steps like it"


def _named(step: Step, finding: Finding) -> str:
    """Names each mistake of a finding, with its place if that is another step."""
    named = []
    for places in finding.places_of_each:
        made_at, mistake = places[0]
        sheet = finding.rework.sheet
        where = "" if _is_here(step, made_at) else f" at {_names(sheet, places)}"
        named.append(f"“{texts.mistake_name(mistake.id)}”{where}")
    return " together with ".join(named)


def _alternatives(lead: str, step: Step, findings: Sequence[Finding]) -> str:
    """Returns a sentence that names other possible causes. One that fits at several places is named once."""
    likeliest: dict[tuple[str, ...], Finding] = {}
    for finding in findings:
        likeliest.setdefault(finding.ids, finding)
    names = [_named(step, finding) for finding in likeliest.values()][:_MOST_ALTERNATIVES]
    return f"{lead}{' or '.join(names)}." if names else ""
