"""Adds a balance to progress. Usually it comes first, but after a merge there may be one from each machine."""

from collections.abc import Callable
from operator import add as plus
from typing import Any

from msgspec.structs import astuple

from tutor.store.events import Balance
from tutor.store.records import LessonRecord, MistakeRecord, Progress, SkillRecord, Tally

Combine = Callable[[Any, Any], Any]  # two counts, or two times

_NO_COINCIDENCE = 60  # seconds; two days that are this long, and alike to a tenth of a second, are the same day


def add(progress: Progress, event: Balance) -> None:
    other = event.progress
    # Totals don't say how much of them is shared. The larger of each never counts anything twice.
    combine = max if _share_a_history(progress, other) else plus
    for id, record in other.skills.items():
        progress.skills[id] = _both_skills(progress.skills[id], record, combine) if id in progress.skills else record
    for id, made in other.mistakes.items():
        progress.mistakes[id] = _both_mistakes(progress.mistakes.get(id), made, combine)
    for topic, lesson in other.lessons.items():
        progress.lessons[topic] = _both_lessons(progress.lessons.get(topic, LessonRecord()), lesson)
    for day, tally in other.days.items():
        progress.days[day] = _both_tallies(progress.days.get(day, Tally()), tally, combine)
    progress.papers = dict(sorted((progress.papers | other.papers).items(), key=lambda item: item[1].day))
    progress.missed |= other.missed
    progress.shown |= {tag: stamp for tag, stamp in other.shown.items() if stamp > progress.shown.get(tag, 0)}
    progress.reviews |= other.reviews
    progress.welcomed |= other.welcomed
    progress.placed |= other.placed
    progress.placement = other.placement or progress.placement
    progress.cures_shown |= other.cures_shown
    progress.unfinished |= other.unfinished
    progress.ended |= other.ended
    progress.held_papers |= other.held_papers
    progress.last_ending = event.stamp
    if other.skills:
        progress.opening_level, progress.skipping = other.opening_level, other.skipping
    add_settings(progress, event)


def add_settings(progress: Progress, event: Balance) -> None:
    """Adds only the part of a balance that a reset keeps."""
    other = event.progress
    progress.exam_day = other.exam_day or progress.exam_day
    progress.theme = other.theme or progress.theme
    progress.goal = other.goal or progress.goal
    progress.daily_minutes = other.daily_minutes or progress.daily_minutes
    if other.beyond_gate is not None:
        progress.beyond_gate = other.beyond_gate
    progress.ascii |= other.ascii
    progress.typed |= other.typed
    progress.retired |= other.retired


def _share_a_history(one: Progress, other: Progress) -> bool:
    """Returns whether one of the two folders seems to have begun as a copy of the other."""
    alike_days = (tally for day, tally in other.days.items() if one.days.get(day) == tally)
    skills = ((one.skills[id], record) for id, record in other.skills.items() if id in one.skills)
    return (
        bool(one.papers.keys() & other.papers.keys())
        or any(tally.seconds >= _NO_COINCIDENCE for tally in alike_days)
        or any(a.by_level and (a.by_level, a.seeds) == (b.by_level, b.seeds) for a, b in skills)
    )


def _both_tallies(one: Tally, other: Tally, combine: Combine) -> Tally:
    return Tally(*map(combine, astuple(one), astuple(other)))


def _both_skills(one: SkillRecord, other: SkillRecord, combine: Combine) -> SkillRecord:
    """The standings are averaged. The level and the due day are those of the later one."""
    earlier, later = sorted((one, other), key=lambda record: (record.standing is not None, record.last_day))
    for level, tally in earlier.by_level.items():
        later.by_level[level] = _both_tallies(later.by_level.get(level, Tally()), tally, combine)
    if earlier.standing is not None and later.standing is not None:
        scored = earlier.scored + later.scored
        later.standing = round((earlier.standing * earlier.scored + later.standing * later.scored) / scored, 3)
        later.scored = combine(earlier.scored, later.scored)
    later.proved_on = sorted({*earlier.proved_on, *later.proved_on})
    later.lapsed = later.lapsed or earlier.lapsed
    later.seeds = earlier.seeds + later.seeds
    return later


def _both_lessons(one: LessonRecord, other: LessonRecord) -> LessonRecord:
    """Returns the record that is further on, with the pages that either has done."""
    behind, ahead = sorted((one, other), key=lambda record: (bool(record.page), record.number))
    ahead.done += [page for page in behind.done if page not in ahead.done]
    ahead.finished |= behind.finished
    return ahead


def _both_mistakes(one: MistakeRecord | None, other: MistakeRecord, combine: Combine) -> MistakeRecord:
    if one is None:
        return other
    earlier, later = sorted((one, other), key=lambda record: record.last_day)
    later.count = combine(earlier.count, later.count)
    return later
