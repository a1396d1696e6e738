"""What a drill's events do. One run may be worked in two terminals, and each of its steps still counts once."""

from datetime import date

from tutor.store.drills import WORKED, Attempt, SavedDrill, Work
from tutor.store.events import Began, Ended, Moved, Outcome, TimeRead
from tutor.store.fold import notebook, reviews
from tutor.store.rating import rate
from tutor.store.records import FROM_PAPER, Progress, Tally
from tutor.topics import is_skill

_ENDED_KEPT = 100  # runs
_SEEDS_KEPT = 8  # for each skill


def begin(progress: Progress, event: Began) -> None:
    if event.run not in progress.unfinished and event.run not in progress.ended:
        progress.unfinished[event.run] = SavedDrill(event.run, event.posed, event.work, event.day, event.seconds)
        notebook.note_shown(progress, event.posed.statements, event.stamp)


def move(progress: Progress, event: Moved) -> None:
    """This runs for most events of a rebuild, so it adds to the totals directly."""
    drill = progress.unfinished.get(event.run) or progress.ended.get(event.run)
    work = event.work
    attempts = drill.work.attempts if drill else {}
    of_skill, of_day = progress.tallies_for(event.skill, _tally_name(drill, work), event.day)
    of_skill.seconds += event.seconds
    of_day.seconds += event.seconds
    if event.misses or event.hints:
        for tally in (of_skill, of_day):
            tally.misses += event.misses
            tally.hints += event.hints
    if event.lessons:
        notebook.note(progress, event.lessons, event.skill, event.day)
    is_stale = False
    for step, attempt in work.attempts.items():
        if earlier := attempts.get(step):
            if earlier.accepted:  # another terminal has passed it
                is_stale = True
                continue
            if event.misses >= 0:  # a miss that is taken back must not return
                attempt.take_in(earlier)
        attempts[step] = attempt
        if attempt.accepted:
            _count_passed(attempt, of_skill, of_day)
    if drill and not (is_stale or drill.finished):
        work.attempts = attempts
        drill.work, drill.day = work, event.day
        drill.seconds += event.seconds
        # It becomes the latest unfinished one, even if another terminal has skipped it.
        del (progress.unfinished if event.run in progress.unfinished else progress.ended)[event.run]
        progress.unfinished[event.run] = drill


def end(progress: Progress, event: Ended) -> None:
    outcome, earlier = event.outcome, progress.ended.get(event.run)
    if earlier and (earlier.finished or not outcome.finished):
        return  # another terminal has ended it
    if not outcome.finished and (left := progress.unfinished.get(event.run)) and left.work.passed > event.passed:
        return  # another machine has got further with it
    progress.last_ending = event.stamp
    if drill := progress.unfinished.pop(event.run, earlier):
        drill.finished = outcome.finished
        progress.ended[event.run] = drill
        if len(progress.ended) > _ENDED_KEPT:
            del progress.ended[next(iter(progress.ended))]
    was_only_watched = drill and not drill.work.passed
    if outcome.finished and not was_only_watched:
        for tally in progress.tallies_for(event.skill, _tally_name(drill), event.day):
            tally.problems += 1
    notebook.note_avoided(progress, outcome.avoided, event.day)
    if is_skill(event.skill) and (outcome.finished or outcome.score is not None):
        _update_the_skill(progress, event.skill, outcome, drill.posed.seed if drill else None, event.day)
    if event.in_review and (outcome.finished or outcome.skipped):
        review = reviews.record_on(progress, event.day)
        review.problems += 1
        if outcome.skipped:
            review.skipped += 1
        if drill:
            review.seconds += drill.seconds


def add_reading_time(progress: Progress, event: TimeRead) -> None:
    reviews.record_on(progress, event.day).seconds += event.seconds
    if (drill := progress.ended.get(event.run)) and drill.finished:
        for tally in progress.tallies_for(drill.posed.skill, _tally_name(drill), event.day):
            tally.seconds += event.seconds
    else:
        progress.add_time(event.day, event.seconds)


def _tally_name(drill: SavedDrill | None, latest: Work | None = None) -> str:
    """Returns the name of the skill's tally that a run adds to, which is usually its level.

    There is no drill if the run's beginning was reset on another machine.
    """
    if drill and drill.posed.planted:
        return "find-the-error"
    if drill and drill.posed.from_paper:
        return FROM_PAPER
    if latest:
        return latest.level
    return drill.work.level if drill else "steps"


def _count_passed(attempt: Attempt, *tallies: Tally) -> None:
    unaided, shown = attempt.unaided, attempt.hints == WORKED
    for tally in tallies:
        tally.steps += 1
        if unaided:
            tally.first_tries += 1
        if shown:
            tally.shown += 1


def _update_the_skill(progress: Progress, skill: str, outcome: Outcome, seed: int | None, day: date) -> None:
    if outcome.score is not None:
        rate(progress, skill, outcome.score, day, proved=outcome.proved, skipped=outcome.skipped)
    record = progress.skill(skill, day)
    record.level = outcome.level or record.level
    record.due = record.due or day
    progress.opening_level = outcome.opening_level or progress.opening_level
    if seed is not None:
        record.seeds = [*record.seeds, seed][-_SEEDS_KEPT:]
