"""What a finished problem shows: the answer, what went well, and the mistakes."""

from itertools import groupby

from rich.text import Text

from tutor import texts
from tutor.engine.answers import Choice
from tutor.engine.numbers import show, unit
from tutor.engine.worksheet import Step
from tutor.practice.drill import Drill
from tutor.practice.problem import topic_of
from tutor.practice.session import Session
from tutor.ui.widgets.text import clock, fitted, wrap
from tutor.words import counted, listed

_MOST_ANSWERS = 6
_LEVELS = {
    "example": "You will watch one worked first.",
    "steps": "You will type every step.",
    "layers": "You will type only the key values, a layer at a time.",
    "answer": "You will work on paper, and type only the final answer.",
}


def summary(session: Session, width: int, most: int) -> list[Text]:
    drill = session.drill
    tally, sheet = drill.tally(), drill.sheet
    clean = tally.first_tries == tally.steps
    lines = [_headline(session)]

    def add(label: str, style: str, text: str) -> None:
        lines.extend(wrap(text, width, lead=Text(f"  {label:11}", style)))

    if isinstance(choice := sheet.ask[-1].answer, Choice) and choice.explained:
        return [fitted(line, width) for line in lines + _explained(drill, choice, width, most - 1)]
    add("Answer", "muted", ",  ".join(answer.replace(" ", "\xa0") for answer in _answers(drill)))
    if sheet.remark:
        add("Note", "muted", sheet.remark)
    for said in drill.outside_the_range()[:2]:
        add("! Careful", "warn", said)
    if session.moved_to:
        add("Next time", "muted", _LEVELS[session.moved_to])
    if not clean and (well := _went_well(drill)):
        add("Went well", "muted", well)
    mistakes = [
        (texts.mistake_name(id) if id else "a slip with no name", listed([step.symbol for step in steps][:3]), id)
        for id, steps in drill.mistakes().items()
    ]
    if 0 < len(mistakes) <= 2:
        for name, where, id in mistakes:
            cure = texts.mistakes()[id].cure if id in texts.mistakes() else ""
            add("✗ Mistake", "bad", f"At {where}: {name}. {cure}")
    elif mistakes:
        add("✗ Mistakes", "bad", "; ".join(f"{name} at {where}" for name, where, _ in mistakes) + ".")
    if topic_of(drill.problem.skill):
        add("Remember", "muted", texts.skill(drill.problem.skill).takeaway)
    return [fitted(line, width) for line in lines[:most]]


def _headline(session: Session) -> Text:
    drill, tally = session.drill, session.drill.tally()
    if not tally.steps:
        return Text.assemble(("✓ ", "good"), ("Worked through", "strong"))
    clean = tally.first_tries == tally.steps
    score = "every step right first time" if clean else f"{tally.first_tries} of {tally.steps} steps right first time"
    if tally.steps == 1 or drill.proved:
        score = "right first time" if clean else "not at the first try"
    time = clock(session.seconds) + (f" of the exam's {clock(drill.exam_seconds)}" if drill.level == "answer" else "")
    facts = [score, *([counted(tally.hints, "hint")] if tally.hints else []), time]
    line = Text.assemble(("✓ Solved", "good"), ("  " + " · ".join(facts), "muted"))
    line.stylize("strong", 2, 8)
    return line


def _answers(drill: Drill) -> list[str]:
    ask = drill.sheet.ask
    values = {step: line.value for step, line in drill.earned.lines}
    shown = ask if len(ask) <= _MOST_ANSWERS else ask[: _MOST_ANSWERS - 2]
    answers = [
        f"{drill.sheet.name(step)} = {values.get(step) or drill.earned.shown(step.id)}{_unrounded(drill, step)}"
        for step in shown
    ]
    return answers + (["the rest in your working"] if len(shown) < len(ask) else [])


def _unrounded(drill: Drill, step: Step) -> str:
    """Rounding on the way is never punished here, but an exam's range may not forgive it."""
    exact = drill.sheet.exact.get(step.id)
    own = drill.earned.number(step.id)
    if exact is None or own is None or not step.answer.continuous or abs(own - exact) < unit(2):
        return ""
    return f" ({show(exact)} with no rounding)"


def _explained(drill: Drill, choice: Choice, width: int, most: int) -> list[Text]:
    """Every option with its reason. Where there is a figure or too little room, the reasons stand alone."""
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
    return full if len(full) <= most and not drill.sheet.figure(0) else brief[:most]


def _went_well(drill: Drill) -> str:
    """The stages that were right throughout with no help; failing those, the steps."""
    unaided = {
        id for id, attempt in drill.work.attempts.items() if attempt.accepted and not (attempt.hints or attempt.misses)
    }
    stages = [
        stage.lower()
        for stage, steps in groupby(drill.sheet.asked, key=lambda step: step.stage)
        if all(step.id in unaided for step in steps)
    ]
    names = stages or [step.symbol for step in drill.sheet.asked if step.id in unaided]
    return f"Right first time: {', '.join(names[:5])}{', …' if len(names) > 5 else '.'}" if names else ""
