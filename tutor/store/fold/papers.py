"""What a paper's events do. A paper may be submitted twice, and each of its questions still counts once."""

from collections.abc import Iterable
from datetime import date

from msgspec.structs import replace

from tutor.store.events import Event, ExamAnswer, PaperAbandoned, PaperMoved, PaperSet, PaperSubmitted
from tutor.store.fold import notebook
from tutor.store.papers import Paper, Question, Response
from tutor.store.rating import rate
from tutor.store.records import Progress

_CLOSED_KEPT = 2  # papers that were abandoned, or that ran out of time in silence


def hold(progress: Progress, event: PaperSet) -> None:
    paper, held = event.paper, progress.held_papers
    if paper.is_open and paper.id not in held and paper.id not in progress.papers:
        held[paper.id] = paper
        for id in [id for id, each in held.items() if not each.is_open][:-_CLOSED_KEPT]:
            del held[id]


def move(progress: Progress, event: PaperMoved) -> None:
    """A move also reopens a paper that ran out of time, or that was abandoned on another machine."""
    if paper := progress.held_papers.pop(event.paper, None):
        paper.restore(event.state)
        paper.submitted = paper.abandoned = False
        _note_shown(progress, [paper.questions[paper.at]], event)
        progress.held_papers[paper.id] = paper


def submit(progress: Progress, event: PaperSubmitted) -> None:
    earlier = progress.papers.get(event.paper)
    uncounted = set(earlier.uncounted if earlier else event.state.responses)
    for answer in event.answers:
        if answer.question in uncounted:
            uncounted.remove(answer.question)
            _count(progress, answer, event.day)
    record = earlier if earlier and not event.record.replaces(earlier) else event.record
    progress.papers[event.paper] = replace(record, uncounted=sorted(uncounted))
    if paper := progress.held_papers.pop(event.paper, None):
        paper.restore(event.state)
        _note_shown(progress, paper.questions, event)  # the result shows them all
        # It stays open if it has answers from another machine that this submission lacks.
        paper.submitted = _answers(paper.responses) == _answers(event.state.responses.values())
        if paper.silence or not paper.submitted:
            progress.held_papers[paper.id] = paper


def abandon(progress: Progress, event: PaperAbandoned) -> None:
    if (paper := progress.held_papers.get(event.paper)) and paper.last_answer <= event.last_answer:
        paper.abandoned = True


def finished_paper(id: str, events: Iterable[Event]) -> Paper | None:
    """Returns a paper as it was submitted, from events that are in order. Progress holds only its score."""
    paper, record = None, None
    for event in events:
        if isinstance(event, PaperSet) and event.paper.id == id and (event.paper.submitted or not paper):
            paper = event.paper
        if not (paper and isinstance(event, PaperSubmitted) and event.paper == id):
            continue
        if not record or event.record.replaces(record):
            paper.responses = [Response() for _ in paper.questions]
            paper.restore(event.state)
            paper.submitted, record = True, event.record
    return paper if paper and paper.submitted else None


def _answers(responses: Iterable[Response]) -> list[Response]:
    """Returns the responses without their record of Save & Next, which makes no difference to the score."""
    return [replace(response, before=None) for response in responses]


def _note_shown(progress: Progress, questions: Iterable[Question], event: Event) -> None:
    notebook.note_shown(progress, (option.tag for question in questions for option in question.options), event.stamp)


def _count(progress: Progress, answer: ExamAnswer, day: date) -> None:
    if answer.met:
        progress.add_time(day, answer.seconds)
    else:
        _count_for_its_skill(progress, answer, day)
    if answer.lessons:
        notebook.note(progress, answer.lessons, answer.skill, day)


def _count_for_its_skill(progress: Progress, answer: ExamAnswer, day: date) -> None:
    right, was_left_blank = bool(answer.right), answer.right is None
    if not was_left_blank:
        for tally in progress.tallies_for(answer.skill, "exam", day):
            tally.questions += 1
            if right:
                tally.correct += 1
            tally.seconds += answer.seconds
    score = 1 if right else 0
    rate(progress, answer.skill, score, day, proved=right, skipped=was_left_blank)
