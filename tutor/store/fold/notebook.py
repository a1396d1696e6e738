"""What answers add to the notebook of mistakes, and to the concept statements that come back."""

from collections.abc import Iterable
from datetime import date

from tutor.store.days import with_day
from tutor.store.events import NotebookNotes
from tutor.store.rating import is_live
from tutor.store.records import MistakeRecord, Progress


def note(progress: Progress, lessons: NotebookNotes, skill: str, day: date) -> None:
    for mistake, message in lessons.mistakes.items():
        before = progress.mistakes.get(mistake)
        progress.mistakes[mistake] = MistakeRecord(before.count + 1 if before else 1, day, skill, message)
    progress.missed.update(lessons.misjudged)
    progress.missed.difference_update(lessons.known)


def note_shown(progress: Progress, statements: Iterable[str], stamp: int) -> None:
    progress.shown.update((tag, stamp) for tag in statements if tag)


def note_avoided(progress: Progress, mistakes: Iterable[str], day: date) -> None:
    for mistake in mistakes:
        if (record := progress.mistakes.get(mistake)) and is_live(record, day):
            record.avoided_on = with_day(record.avoided_on, day)
