"""The real exam discards an answer that is left without Save & Next. Here it counts, and the learner is told."""

from fractions import Fraction

from tutor.practice.exam.scoring import answered, in_thirds, marks
from tutor.store.papers import Paper, Response
from tutor.words import listed, listed_briefly

_MOST_NAMED = 5  # questions


def as_saved(response: Response) -> Response:
    """The response that the real exam would have on record."""
    return response if response.before is None else Response(response.before.picked, response.before.typed)


def is_at_risk(response: Response) -> bool:
    """Whether the real exam would discard an answer here. Text that is no number, typed over nothing, is no answer."""
    return response.before is not None and (answered(response) or answered(as_saved(response)))


def warning_on_leaving(paper: Paper) -> str:
    """Returns the warning for leaving the question in view, or "" if it needs none."""
    response, number = paper.responses[paper.at], paper.at + 1
    if not is_at_risk(response):
        return ""
    what = "change" if answered(as_saved(response)) else "answer"
    return f"You left question {number} without Save & Next. The {what} counts here, but GATE would discard it."


def warning_on_submitting(paper: Paper) -> str:
    return f"{_not_saved(paper)}. GATE would discard that, but here it counts." if _at_risk(paper) else ""


def cost_of_the_habit(paper: Paper) -> str:
    """Says what the unsaved answers would have cost in the real exam, for the result.

    A discarded wrong MCQ would have lost nothing, and a discarded change falls back to the saved answer.
    """
    if not _at_risk(paper):
        return ""
    pairs = list(zip(paper.questions, paper.responses, strict=True))
    real = sum((marks(question, as_saved(response)) for question, response in pairs), Fraction())
    cost = sum((marks(question, response) for question, response in pairs), Fraction()) - real
    amount = f"{in_thirds(abs(cost))} {'mark' if abs(cost) <= 1 else 'marks'}"
    if cost > 0:
        outcome = f"would have cost you {amount}, for a score of {in_thirds(real)}"
    elif cost < 0:
        outcome = f"would have gained you {amount} this time, by luck"
    else:
        outcome = "would have cost you nothing this time"
    return f"{_not_saved(paper)}. GATE discards such answers, which {outcome}."


def _at_risk(paper: Paper) -> list[str]:
    return [str(number) for number, response in enumerate(paper.responses, 1) if is_at_risk(response)]


def _not_saved(paper: Paper) -> str:
    numbers = _at_risk(paper)
    named = listed(numbers) if len(numbers) <= _MOST_NAMED else listed_briefly(numbers, _MOST_NAMED)
    noun = "questions" if len(numbers) > 1 else "question"
    return f"You did not press Save & Next on {noun} {named}"
