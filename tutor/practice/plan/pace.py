"""How quickly, how well and how often a learner works, as measured from their history."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from tutor.store.records import FROM_PAPER, Progress

ENOUGH_PROBLEMS, _ENOUGH_DAYS = 10, 5
_USUAL_PROBLEM, _USUAL_LESSON = 2.5, 10.0  # minutes
_USUAL_SCORE, _USUAL_ATTENDANCE = 0.75, 6 / 7
# A bad week, or keys that were held down, must not make nonsense of the plan.
_LEAST_PROBLEM, _LEAST_LESSON, _LEAST_SCORE, _LEAST_ATTENDANCE = 0.25, 2.0, 0.4, 3 / 7
_SKILLS_ASSUMED = 3  # at the usual score, so that the first few real ones can't swing the verdict
_RECENT = 14  # days
_LEAST_STUDY = 60  # seconds, on a day with no answer


class Pace(NamedTuple):
    problem_minutes: float
    lesson_minutes: float
    score: float  # the mean standing of the skills that they have practised
    attendance: float  # the share of days on which they study
    is_measured: bool  # whether the problem's minutes and the score are their own


def pace_of(progress: Progress, today: date) -> Pace:
    seconds, problems, standings = 0.0, 0, []
    for record in progress.skills.values():
        drilled = {level: tally for level, tally in record.by_level.items() if level != "exam"}
        if any(tally.problems for tally in drilled.values()) and record.standing is not None:
            standings.append(record.standing)
        drilled.pop(FROM_PAPER, None)  # the app saw only the typing, and not the work
        seconds += sum(tally.seconds for tally in drilled.values())
        problems += sum(tally.problems for tally in drilled.values())
    lesson, attendance = _lesson_minutes(progress), _attendance(progress, today)
    if problems < ENOUGH_PROBLEMS or not standings:
        return Pace(_USUAL_PROBLEM, lesson, _USUAL_SCORE, attendance, is_measured=False)
    standings += [_USUAL_SCORE] * _SKILLS_ASSUMED
    minutes = max(seconds / 60 / problems, _LEAST_PROBLEM)
    score = max(_mean(standings), _LEAST_SCORE)
    return Pace(minutes, lesson, score, attendance, is_measured=True)


def has_studied_on(progress: Progress, day: date) -> bool:
    """Opening a problem and leaving it again is not study."""
    tally = progress.days.get(day)
    return tally is not None and bool(tally.tries or tally.misses or tally.seconds >= _LEAST_STUDY)


def _lesson_minutes(progress: Progress) -> float:
    """Returns the mean length of their lessons, leaving out those that were mostly skipped."""
    timed = [each for each in progress.lessons.values() if each.finished and each.seconds]
    taken = [each.seconds / 60 for each in timed if each.was_mostly_done]
    return max(_mean(taken), _LEAST_LESSON) if taken else _USUAL_LESSON


def _attendance(progress: Progress, today: date) -> float:
    """Returns the share of days studied, since the first such day in the last fortnight.

    An older break is forgotten.
    """
    studied = [has_studied_on(progress, today - timedelta(back)) for back in range(_RECENT, 0, -1)]
    since_then = studied[studied.index(True) :] if any(studied) else []
    return max(_mean(since_then), _LEAST_ATTENDANCE) if len(since_then) >= _ENOUGH_DAYS else _USUAL_ATTENDANCE


def _mean(values: Sequence[float]) -> float:
    """Stands in for `statistics.fmean`, because importing that would make home slower to start."""
    return sum(values) / len(values)
