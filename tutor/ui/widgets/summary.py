"""What a finished problem shows: the answer, what went well, and the mistakes."""

from itertools import groupby

from rich.text import Text

from tutor import texts
from tutor.practice.drill import Drill
from tutor.problems.givens import counted, listed
from tutor.topics import SKILLS
from tutor.ui.widgets.text import fitted, wrap

_MOST_ANSWERS = 6


def summary(drill: Drill, seconds: float, width: int, most: int) -> list[Text]:
    tally, sheet = drill.tally(), drill.sheet
    minutes, rest = divmod(round(seconds), 60)
    clean = tally.first_tries == tally.steps
    score = (
        "every step right first time"
        if clean
        else f"{tally.first_tries} of {tally.steps} steps right first time"
    )
    facts = [score, *([counted(tally.hints, "hint")] if tally.hints else []), f"{minutes}:{rest:02}"]
    lines = [Text.assemble(("✓ ", "good"), ("Solved", "good"), ("  " + " · ".join(facts), "muted"))]
    lines[0].stylize("strong", 2, 8)

    def add(label: str, style: str, text: str) -> None:
        lines.extend(wrap(text, width, lead=Text(f"  {label:11}", style)))

    answers = [
        f"{sheet.name(step)} = {drill.shown(step.id) or drill.attempts[step.id].accepted}"
        for step in sheet.ask[: _MOST_ANSWERS + 1]
    ]
    answers = (
        answers
        if len(answers) <= _MOST_ANSWERS
        else [*answers[: _MOST_ANSWERS - 2], "the rest in your working"]
    )
    add("Answer", "muted", ",  ".join(answer.replace(" ", "\xa0") for answer in answers))
    if not clean and (well := _went_well(drill)):
        add("Went well", "muted", well)
    mistakes = [
        (
            texts.mistake_name(id) if id else "a slip with no name",
            listed([step.symbol for step in steps][:3]),
            id,
        )
        for id, steps in drill.mistakes().items()
    ]
    if 0 < len(mistakes) <= 2:
        for name, where, id in mistakes:
            cure = texts.mistakes()[id].cure if id in texts.mistakes() else ""
            add("✗ Mistake", "bad", f"At {where}: {name}. {cure}")
    elif mistakes:
        add("✗ Mistakes", "bad", "; ".join(f"{name} at {where}" for name, where, _ in mistakes) + ".")
    if skill := SKILLS.get(drill.problem.skill):
        add("Remember", "muted", skill.text.takeaway)
    return [fitted(line, width) for line in lines[:most]]


def _went_well(drill: Drill) -> str:
    """The stages that were right throughout with no help; failing those, the steps."""
    unaided = {id for id, attempt in drill.attempts.items() if not (attempt.hints or attempt.misses)}
    stages = [
        stage.lower()
        for stage, steps in groupby(drill.sheet.asked, key=lambda step: step.stage)
        if all(step.id in unaided for step in steps)
    ]
    names = stages or [step.symbol for step in drill.sheet.asked if step.id in unaided]
    return f"Right first time: {', '.join(names[:5])}{', …' if len(names) > 5 else '.'}" if names else ""
