"""How one question went: its marks, the response beside the key, and why a wrong response was wrong."""

from collections.abc import Callable

from rich.text import Text

from tutor.practice.exam import scoring
from tutor.store.papers import LETTERS, Question, Response
from tutor.ui.text import wrap

_LONGEST_RESPONSE = 20  # characters


def percent(share: float) -> str:
    """Writes a share as a percentage, with a true minus sign, since a score can be below zero."""
    return f"{round(share * 100)}%".replace("-", "−")


def verdict(question: Question, response: Response) -> tuple[str, str, str]:
    """Returns a glyph, a word and a style for the response."""
    if not scoring.answered(response):
        return "–", "Not a number" if response.typed.strip() else "Unanswered", "muted"
    return ("✓", "Right", "good") if scoring.marks(question, response) > 0 else ("✗", "Wrong", "bad")


def outcome(question: Question, response: Response, width: int, respell: Callable[[str], str] = str) -> list[Text]:
    """`respell` puts the cause in the notation of the question."""
    glyph, word, style = verdict(question, response)
    picked = ", ".join(LETTERS[index] for index in response.picked)
    given = response.typed[:_LONGEST_RESPONSE] if question.accepted else picked
    marks = scoring.marks(question, response)
    parts = [
        Text(f"{glyph} {word} · {scoring.signed(marks)} {'mark' if 0 < abs(marks) <= 1 else 'marks'}", style),
        Text.assemble(("  Your response  ", "muted"), (given or "none", "strong")),
        Text.assemble(("  Key  ", "muted"), (scoring.key_of(question), "strong")),
    ]
    in_a_row = Text("  ").join(parts)
    why = scoring.cause(question, response)
    cause = wrap(respell(why.message), width, "bad", Text("  ")) if why else []
    return ([in_a_row] if in_a_row.cell_len <= width else parts) + cause
