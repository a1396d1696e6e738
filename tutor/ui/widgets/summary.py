"""What a finished problem shows: the answer, what went well, and the mistakes."""

from collections.abc import Sequence

from rich.text import Text

from tutor import texts
from tutor.engine.answers import Choice, Witness
from tutor.engine.numbers import show, unit
from tutor.engine.worksheet import Step
from tutor.practice import debrief
from tutor.practice.drill import Drill
from tutor.practice.problem import topic_of
from tutor.practice.session import Session
from tutor.ui.text import clock, unbroken, wrap
from tutor.words import counted, listed, listed_briefly

_MOST_ANSWERS, _MOST_NAMED = 6, 3
_ROOM_FOR_LABELS = 56  # columns
_LEVELS = {
    "example": "You will watch a worked example first.",
    "steps": "You will type every step.",
    "layers": "You will type only the key values, a layer at a time.",
    "answer": "You will work on paper, and type only the final answer.",
}


def summary(session: Session, width: int) -> list[Text]:
    drill = session.drill
    tally, sheet = drill.tally(), drill.sheet
    lines = _headline(session, width)

    def add(label: str, style: str, text: str) -> None:
        if width < _ROOM_FOR_LABELS:
            lines.extend(_run_on(label, style, text, width))
        else:
            lines.extend(wrap(text, width, lead=Text(f"  {label:11}", style)))

    if isinstance(choice := sheet.ask[-1].answer, Choice) and choice.explained:
        return lines + _explained(drill, choice, width)
    add("Answer", "muted", ",  ".join(map(unbroken, _answers(drill))))
    if sheet.remark:
        add("Note", "muted", sheet.remark)
    for said in debrief.outside_the_range(drill)[:2]:
        add("! Careful", "warn", said)
    if tally.first_tries < tally.steps and (well := debrief.went_well(drill)):
        add("Went well", "muted", listed_briefly(well, _MOST_NAMED))
    misses = debrief.misses(drill)
    cured: set[str] = set()
    for step, typed, tries, right, _, cure, follows_from in misses[:_MOST_NAMED]:
        has_others = isinstance(step.answer, Witness) and sheet.value(step) != ()  # "impossible" is the only answer
        verb = "could be" if has_others else "is"
        said = f"{sheet.name(step)} {verb} {right}" + (f", and you typed {typed}" if typed else "")
        if follows_from:
            which = ". One of these" if tries > 1 else ", which"
            add("↳ Carried", "warn", f"{said}{which} follows from {sheet.name(follows_from)}.")
            continue
        said += "." + _causes(drill.work.attempts[step.id].misses, tries)
        add("✗ Mistake", "bad", f"{said} {cure}" if cure not in cured and len(misses) <= 2 else said)
        cured.add(cure)
    if more := [sheet.name(miss.step) for miss in misses[_MOST_NAMED:]]:
        add("✗ Mistake", "bad", f"You also went wrong at {listed_briefly(more, _MOST_NAMED)}.")
    if session.moved_to:
        add("Next time", "muted", _LEVELS[session.moved_to])
    if topic_of(drill.problem.skill):
        add("Remember", "muted", texts.skill(drill.problem.skill).takeaway)
    return lines


def _run_on(label: str, style: str, text: str, width: int) -> list[Text]:
    """Puts the label in the text's first row. A label that has a glyph is cut down to that."""
    glyph = label.split()[0]
    if not glyph.isalpha():
        return wrap(text, width, lead=Text(f"{glyph} ", style))
    first, *rest = wrap(f"{label}: {text}", width - 2)
    first.stylize(style, 0, len(label) + 1)
    return [first, *(Text("  ") + row for row in rest)]


def _causes(misses: Sequence[str], tries: int) -> str:
    """Names the known mistakes among a step's misses, and never pins one on a try that had no known cause."""
    known = [mistake for mistake in misses if mistake]
    if not known:
        return ""
    names = [f"“{texts.mistake_name(mistake)}”" for mistake in dict.fromkeys(known)]
    if len(known) >= tries:
        lead = "The causes were" if len(names) > 1 else "The cause was"
    else:
        lead = "Some of these have a known cause:" if len(known) > 1 else "One of these has a known cause:"
    return f" {lead} {listed(names)}."


def _headline(session: Session, width: int) -> list[Text]:
    drill, tally = session.drill, session.drill.tally()
    if tally.shown == tally.steps:  # it was watched, or every value was given away
        return [Text.assemble(("✓ ", "good"), ("Worked through", "strong"))]
    clean = tally.first_tries == tally.steps
    if tally.steps != 1 and not drill.proved:
        how_many = "every step" if clean else f"{tally.first_tries} of {tally.steps} steps"
        score = f"{how_many} right first time"
    elif clean:
        score = "right first time"
    else:
        score = "after a miss" if tally.misses else "with help"
    time = clock(session.seconds)
    if drill.level == "answer" and drill.has_steps:
        time += f" of the exam's {clock(drill.exam_seconds)}"
    facts = [score, *([counted(tally.hints, "hint")] if tally.hints else []), time]
    solved = Text("✓ Solved  ", "good")
    solved.stylize("strong", 2, 8)
    return wrap(" · ".join(facts), width, "muted", Text.assemble(solved))


def _answers(drill: Drill) -> list[str]:
    ask = drill.sheet.ask
    values = {step: line.value for step, line in drill.earned.lines}
    shown = ask if len(ask) <= _MOST_ANSWERS else ask[: _MOST_ANSWERS - 2]
    answers = [
        f"{drill.sheet.name(step)} = {values.get(step) or drill.earned.shown(step.id)}{_unrounded(drill, step)}"
        for step in shown
    ]
    return answers + (["and the rest are in your working"] if len(shown) < len(ask) else [])


def _unrounded(drill: Drill, step: Step) -> str:
    """Rounding on the way is never punished here, but an exam's range may not forgive it."""
    exact = drill.sheet.exact.get(step.id)
    own = drill.earned.number(step.id)
    if exact is None or own is None or not step.answer.continuous or abs(own - exact) < unit(2):
        return ""
    return f" ({show(exact)} with no rounding)"


def _explained(drill: Drill, choice: Choice, width: int) -> list[Text]:
    """Lists every option with its reason. Where there is a figure, the reasons stand alone."""
    keys = choice.picked(drill.sheet.value(drill.sheet.ask[-1]))
    full = []
    brief = []
    for index, (letter, option, reason) in enumerate(zip(choice.letters, choice.options, choice.reasons, strict=True)):
        lead = Text(f"▸ {letter}  ", "good") if index in keys else Text(f"  {letter}  ", "muted")
        full += [
            *wrap(option, width, "strong" if index in keys else "", lead),
            *wrap(reason, width, "muted", Text("     ")),
        ]
        brief += wrap(reason, width, lead=lead)
    return brief if drill.sheet.figure(0) else full
