"""Finds the lesson page for a mistake in the notebook, from the step where it was last made.

The notebook does not store that step, so it is found again from the drill or the paper.
"""

from contextlib import suppress

from tutor.engine.marking import Marker
from tutor.engine.worksheet import Step, Worksheet
from tutor.practice.coach.notebook import drill_made_in, topic_made_in
from tutor.practice.exam.explanations import sheet_on_paper
from tutor.practice.lessons.index import PageLink, page_curing
from tutor.practice.problem import draw, restore, topic_of
from tutor.practice.session import UNUSABLE
from tutor.store.drills import Posed, Work
from tutor.store.events import Began, Moved, PaperSubmitted
from tutor.store.files import StoreError
from tutor.store.folder import Store


def cure_for(store: Store, mistake: str) -> PageLink | None:
    """Returns the lesson page that best fits the mistake, and the step where it was last made."""
    return page_curing(mistake, topic_made_in(store.progress(), mistake), lambda: _idea_made_at(store, mistake))


def _idea_made_at(store: Store, mistake: str) -> str:
    """The `idea` of the step where it was last made. If that is not known, it is that of the skill's final answer."""
    with suppress(*UNUSABLE, OSError, StoreError):
        drill = drill_made_in(store.progress(), mistake)
        step = _step_in_a_drill(drill.posed, drill.work, mistake) if drill else _step_in_the_journal(store, mistake)
        if step:
            return step.idea
    skill = store.progress().mistakes[mistake].skill
    return draw(skill, seed=1).sheet.ask[-1].idea if topic_of(skill) else ""


def _step_in_the_journal(store: Store, mistake: str) -> Step | None:
    """This is slow, but progress holds no finished paper and no old drill."""
    skill = store.progress().mistakes[mistake].skill
    for event in reversed(store.events(mentioning=f'"{mistake}":')):
        if isinstance(event, Moved) and event.skill == skill:
            began = next((each for each in store.events(mentioning=event.run) if isinstance(each, Began)), None)
            return _step_in_a_drill(began.posed, event.work, mistake) if began else None
        if isinstance(event, PaperSubmitted) and (step := _step_in_a_paper(store, event, skill, mistake)):
            return step
    return None


def _step_in_a_drill(posed: Posed, work: Work, mistake: str) -> Step | None:
    for id, attempt in reversed(work.attempts.items()):
        if mistake in attempt.misses:
            sheet = restore(posed.skill, posed.title, posed.givens).having([id]).sheet
            return _step_behind(sheet, id, attempt.wrong[-1], mistake) if attempt.wrong else sheet.find(id)
    return None


def _step_in_a_paper(store: Store, event: PaperSubmitted, skill: str, mistake: str) -> Step | None:
    for answer in reversed(event.answers):
        shows_it = answer.skill == skill and answer.lessons and mistake in answer.lessons.mistakes
        if shows_it and (paper := store.paper(event.paper)):
            question, typed = paper.questions[answer.question], event.state.responses[answer.question].typed
            return _step_behind(sheet_on_paper(question), question.steps[0], typed, mistake)
    return None


def _step_behind(sheet: Worksheet, asked: str, typed: str, mistake: str) -> Step:
    """Returns the step that was asked, unless the typed answer shows that the mistake was made at an earlier one."""
    step = sheet.find(asked)
    sure = Marker(sheet).mark(step, typed).sure
    return sure.step if sure and mistake in sure.ids else step
