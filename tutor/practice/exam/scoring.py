"""GATE's marking scheme, and what a finished paper adds to progress.

The marker is imported only to find a cause, so that a paper starts without it.
"""

from contextlib import suppress
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from tutor import texts
from tutor.engine.numbers import decimals, fixed, unit
from tutor.engine.reading import read_decimal, read_number
from tutor.errors import InputError
from tutor.practice import problem as problems
from tutor.store.events import ExamAnswer, NotebookNotes, PaperSubmitted
from tutor.store.papers import LETTERS, Paper, Question, Range, Response
from tutor.store.records import PaperRecord
from tutor.topics import TOPICS
from tutor.words import counted

RULES = "A wrong MCQ loses a third of its marks. MSQs and NATs lose nothing, and an MSQ has no partial credit."
_NEAR = Decimal("0.05")  # of the key


class Cause(NamedTuple):
    mistakes: list[str]  # those that may have been made; a sure cause has just one
    message: str
    sure: bool = False


def answered(response: Response) -> bool:
    try:
        return bool(response.picked) or read_decimal(response.typed) is not None
    except InputError:
        return False


def marks(question: Question, response: Response) -> Fraction:
    """Returns the marks gained or lost. Marking a question for review makes no difference."""
    if not answered(response):
        return Fraction(0)
    if _is_right(question, response):
        return Fraction(question.marks)
    return Fraction(-question.marks, 3) if question.kind == "MCQ" else Fraction(0)


def _is_right(question: Question, response: Response) -> bool:
    if question.accepted:
        return question.accepted.holds(read_decimal(response.typed))
    return sorted(response.picked) == question.keys


def all_marks(paper: Paper) -> list[Fraction]:
    return list(map(marks, paper.questions, paper.responses))


def in_thirds(score: Fraction) -> str:
    whole, thirds = divmod(int(abs(score) * 3), 3)
    sign = "−" if score < 0 else ""
    fraction = ("", "⅓", "⅔")[thirds]
    if fraction and not whole:
        return sign + fraction
    return f"{sign}{whole}{fraction}"


def signed(mark: Fraction) -> str:
    return ("+" if mark > 0 else "") + in_thirds(mark)


def terms(question: Question) -> str:
    how = {
        "MCQ": f"one option, {in_thirds(-Fraction(question.marks, 3))} if wrong",
        "MSQ": "one or more options",
        "NAT": "a number",
    }
    return f"{question.kind} · {counted(question.marks, 'mark')} · {how[question.kind]}"


def key_of(question: Question) -> str:
    """The right letters, or the range that is accepted."""
    if accepted := question.accepted:
        return " to ".join(dict.fromkeys(fixed(end, accepted.places) for end in (accepted.low, accepted.high)))
    return ", ".join(LETTERS[index] for index in question.keys)


def score_of(record: PaperRecord) -> str:
    return f"{in_thirds(Fraction(record.thirds, 3))} out of {record.out_of}"


def by_topic(paper: Paper) -> dict[str, tuple[Fraction, int]]:
    """The marks got and the marks set, under each topic's title, in the order of the syllabus."""
    scores = {texts.topic(topic).title: (Fraction(), 0) for topic in TOPICS}
    for question, mark in zip(paper.questions, all_marks(paper), strict=True):
        got, out_of = scores.get(topic := problems.trail(question.skill, "")[0], (Fraction(), 0))
        scores[topic] = got + mark, out_of + question.marks
    return {topic: score for topic, score in scores.items() if score[1]}


def cause(question: Question, response: Response) -> Cause | None:
    """Why a wrong response is wrong, found from that final answer alone."""
    from tutor.practice.exam import explanations

    if not answered(response) or marks(question, response) > 0:
        return None
    if question.accepted:
        return _cause_of_a_number(question, response.typed, question.accepted)
    extra = sorted(set(response.picked) - set(question.keys))
    if not extra:
        missing = min(set(question.keys) - set(response.picked))
        lead = f"You left out {LETTERS[missing]}, and there is no partial credit."
        return Cause([], f"{lead} {question.options[missing].why}")
    lead = f"You chose {LETTERS[extra[0]]}."
    if not question.ranked:
        return Cause([], f"{lead} {question.options[extra[0]].why}")
    # Each wrong option is some mistake's result, so choosing one does not prove that the mistake was made.
    found = explanations.explain_options(question)[extra[0]]
    return Cause([each.mistake for each in found], f"{lead} {explanations.possible_causes(found)}" if found else lead)


def _cause_of_a_number(question: Question, typed: str, accepted: Range) -> Cause:
    from tutor.engine.feedback import without_the_verdict
    from tutor.engine.marking import Marker
    from tutor.engine.verdicts import Verdict
    from tutor.practice.exam import explanations

    sheet = explanations.sheet_on_paper(question)
    mark = Marker(sheet).mark(sheet.find(question.steps[0]), typed)
    if mark.verdict is not Verdict.WRONG:  # a drill is more lenient than a paper
        return Cause([], _why_it_is_outside(typed, accepted))
    message = without_the_verdict(mark.message)
    sure = mark.sure
    if sure and len(sure.suspects) == 1 and sure.first_step is not sure.step:
        named = f"“{texts.mistake_name(sure.mistake.id)}” at {explanations.step_names(sure)}"
        message = f"{typed} follows from {named}. {explanations.first_wrong_step(sure, 'With that mistake')}"
    mistakes = mark.mistakes[:1] if mark.explained else []
    return Cause(mistakes, message or _why_it_is_outside(typed, accepted), bool(sure))


def _why_it_is_outside(typed: str, accepted: Range) -> str:
    """Says only what the two numbers show, since a short or a near answer does not prove that anything was rounded."""
    reading, asked = read_number(typed), accepted.places
    nearest = min(max(reading.value, accepted.low), accepted.high)
    if not asked:
        return "The question asks for an integer." if decimals(reading.value) else ""
    if reading.places < asked:
        too_few = f"The question asks for {counted(asked, 'decimal place')}, and {typed} has too few."
        return too_few if reading.near(nearest) else ""
    if abs(reading.value - nearest) > max(_NEAR * abs(nearest), unit(asked)):
        return ""
    return f"{typed} is close to the key, but a paper does not accept it. If you round as you work, keep more digits."


def submission(paper: Paper, today: date) -> PaperSubmitted:
    scores = all_marks(paper)
    answers = []
    for index, (question, response) in enumerate(zip(paper.questions, paper.responses, strict=True)):
        if answered(response):
            lessons = _notes(question, response) or None
            seconds = round(response.seconds, 1)
            answers.append(ExamAnswer(index, question.skill, scores[index] > 0, seconds, lessons, question.met))
        elif response.visited and not paper.silence:  # if the link froze, the learner had no chance to come back to it
            answers.append(ExamAnswer(index, question.skill, None, met=question.met))
    record = PaperRecord(today, paper.title, int(sum(scores) * 3), paper.marks)
    record.answered = sum(map(answered, paper.responses))
    record.given_back = paper.given_back
    return PaperSubmitted(paper.id, paper.state(dict(enumerate(paper.responses))), record, answers)


def _notes(question: Question, response: Response) -> NotebookNotes:
    lessons = NotebookNotes()
    lessons.judge([option.tag for option in question.options], set(response.picked) ^ set(question.keys))
    with suppress(InputError):  # a problem that can't be rebuilt is still scored
        if question.accepted and (why := cause(question, response)) and why.sure:  # an option is never sure
            lessons.mistakes[why.mistakes[0]] = why.message
    return lessons
