"""What events do to the record of a day's review."""

from datetime import date

from tutor.store.events import LessonLeft, RoundEnded
from tutor.store.records import Progress, ReviewRecord

_DAYS_KEPT = 7


def record_on(progress: Progress, day: date) -> ReviewRecord:
    """Returns that day's record. If there is none, it is made, and the oldest record may be dropped."""
    if day not in progress.reviews:
        progress.reviews = dict([*progress.reviews.items(), (day, ReviewRecord())][-_DAYS_KEPT:])
    return progress.reviews[day]


def leave_lesson(progress: Progress, event: LessonLeft) -> None:
    record_on(progress, event.day).seconds += event.seconds
    if event.cure_for:
        progress.cures_shown.add(event.cure_for)


def end_round(progress: Progress, event: RoundEnded) -> None:
    review = record_on(progress, event.day)
    if review.problems or review.seconds:  # otherwise another terminal has ended it
        progress.reviews[event.day] = review.with_the_round_ended()
