"""Finds the questions of a new paper whose keys the learner has seen. Those don't count towards the standings."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec

from tutor.practice import fixed_sets
from tutor.store.events import PaperSet
from tutor.store.files import StoreError
from tutor.store.folder import Store
from tutor.store.papers import Paper, Question


def flag_fixed_questions(paper: Paper, name: str, store: Store) -> None:
    """Sets `met` on the questions of the fixed set `name` that have been sat or drilled."""
    met = fixed_sets.sources_met(name, store.progress())
    for question in paper.questions:
        if question.title in met:
            question.met = True


def flag_questions_of_the_seed(paper: Paper, store: Store) -> None:
    """Sets `met` on the questions that were in a submitted paper with the same seed.

    They are compared one by one, since a seed gives other questions with other options, or in another release.
    """
    met = set(map(_identity, _submitted_questions(paper.seed, store)))
    for question in paper.questions:
        if _identity(question) in met:
            question.met = True


def _submitted_questions(seed: int, store: Store) -> Iterator[Question]:
    if not (submitted := store.progress().papers):
        return
    with suppress(OSError, StoreError):  # a paper can be sat even if the journal can't be read
        for event in store.events(mentioning=str(seed)):
            if isinstance(event, PaperSet) and event.paper.seed == seed and event.paper.id in submitted:
                yield from event.paper.questions


def _identity(question: Question) -> bytes:
    """Returns what it asks, as JSON. In that form a stored question is equal to a fresh one."""
    return msgspec.json.encode([question.skill, question.givens, question.steps], order="sorted")
