"""Adds a balance to progress. Usually it comes first, but after a merge there may be one from each machine."""

from tutor.store.events import Balance
from tutor.store.records import MistakeRecord, Progress, SkillRecord, Tally


def add(progress: Progress, event: Balance) -> None:
    other = event.progress
    for id, record in other.skills.items():
        progress.skills[id] = _both_skills(progress.skills[id], record) if id in progress.skills else record
    for id, made in other.mistakes.items():
        progress.mistakes[id] = _both_mistakes(progress.mistakes[id], made) if id in progress.mistakes else made
    for day, tally in other.days.items():
        progress.days.setdefault(day, Tally()).add(tally)
    progress.papers = dict(sorted((progress.papers | other.papers).items(), key=lambda item: item[1].day))
    progress.missed |= other.missed
    progress.reviews |= other.reviews
    progress.unfinished |= other.unfinished
    progress.ended |= other.ended
    progress.held_papers |= other.held_papers
    progress.last_ending = event.stamp
    if other.skills:
        progress.opening_level, progress.skipping = other.opening_level, other.skipping
    add_settings(progress, event)


def add_settings(progress: Progress, event: Balance) -> None:
    """The part of it that a reset leaves."""
    other = event.progress
    progress.exam_day, progress.theme = other.exam_day or progress.exam_day, other.theme or progress.theme
    progress.ascii |= other.ascii
    progress.typed |= other.typed
    progress.retired |= other.retired


def _both_skills(one: SkillRecord, other: SkillRecord) -> SkillRecord:
    """The totals add up, and the standings are averaged. The level and the due day are those of the later one."""
    earlier, later = sorted((one, other), key=lambda record: (record.standing is not None, record.last_day))
    for level, tally in earlier.by_level.items():
        later.by_level.setdefault(level, Tally()).add(tally)
    if earlier.standing is not None and later.standing is not None:
        scored = earlier.scored + later.scored
        later.standing = round((earlier.standing * earlier.scored + later.standing * later.scored) / scored, 3)
        later.scored = scored
    later.proved_on = sorted({*earlier.proved_on, *later.proved_on})
    later.lapsed = later.lapsed or earlier.lapsed
    later.seeds = earlier.seeds + later.seeds
    return later


def _both_mistakes(one: MistakeRecord, other: MistakeRecord) -> MistakeRecord:
    earlier, later = sorted((one, other), key=lambda record: record.last_day)
    later.count += earlier.count
    return later
