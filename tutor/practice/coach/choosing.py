"""What to practise next, and why."""

from collections.abc import Iterator, Sequence
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from tutor import texts, topics
from tutor.practice.coach.standing import due
from tutor.store.rating import SHAKY, is_live, is_ready, is_solid
from tutor.store.records import Progress
from tutor.words import counted

_LEADING_TOPICS = ("forward", "softmax")
_STUBBORN = 3  # times made, from which a mistake takes every other problem and not every third
_NEW_EVERY = 4  # problems; a backlog must not shut new skills out


class _Tier(IntEnum):
    SPARE = 0
    NEW = 1
    DUE = 2
    NEW_IN_TURN = 3
    STARRED = 4
    FOLLOW_UP = 5


class Pick(NamedTuple):
    skill: str
    why: str
    mistake: str = ""  # that the problem should expose


def worth(skill: str) -> int:
    """Marks come first."""
    if texts.skill(skill).paper:
        return 3
    return 2 if skill.startswith(_LEADING_TOPICS) or skill.endswith(".concepts") else 1


def choose(progress: Progress, today: date, so_far: Sequence[Pick]) -> Pick:
    last = so_far[-1].skill if so_far else ""
    for pick in _against_mistakes(progress, today, so_far):
        if pick.skill != last:
            return pick
    ranked = [_urgency(progress, skill, today, so_far) for skill in topics.skill_ids() if skill != last]
    return max(ranked, key=lambda pair: pair[0])[1]


def skills_against(progress: Progress, mistake: str) -> list[str]:
    """Where it was last made, then the other skills that teach it, those already begun first."""
    others = [skill for skill in topics.skill_ids() if mistake in topics.load(skill).teaches]
    made_in = [skill for skill in topics.skill_ids() if skill == progress.mistakes[mistake].skill]
    return list(dict.fromkeys(made_in + sorted(others, key=lambda skill: skill not in progress.skills)))


def _against_mistakes(progress: Progress, today: date, so_far: Sequence[Pick]) -> Iterator[Pick]:
    for mistake, record in progress.commonest_mistakes():
        gap = 1 if record.count >= _STUBBORN else 2
        rested = len(so_far) >= gap and not any(pick.mistake for pick in so_far[-gap:])
        if rested and is_live(record, today) and today not in record.avoided_on:
            why = (
                f"Aimed at a mistake that you have made {counted(record.count, 'time')}: {texts.mistake_name(mistake)}."
            )
            yield from (Pick(skill, why, mistake) for skill in skills_against(progress, mistake))


def _urgency(progress: Progress, skill: str, today: date, so_far: Sequence[Pick]) -> tuple[tuple[float, ...], Pick]:
    """Sorts by tier, and within a tier by what follows."""
    record = progress.skills.get(skill)
    text = texts.skill(skill)
    day = due(progress, skill, today)
    times, marks = sum(pick.skill == skill for pick in so_far), worth(skill)
    if record and day and record.standing is None and times < 2:
        return (_Tier.FOLLOW_UP, 1), Pick(skill, "You have watched one worked. Now it is your turn.")
    if not times and not is_solid(record) and (harder := _needed_for(progress, skill, so_far)):
        why = f"It is part of “{texts.skill(harder).title}”, which gave you trouble."
        return (_Tier.FOLLOW_UP, 0), Pick(skill, why)
    if not (record and day):
        new = Pick(skill, f"A new skill, {f'set in {text.paper}' if text.paper else 'next in line for marks'}.")
        if times:  # it was passed over, so it comes last
            return (_Tier.SPARE, -9 * times), new
        if text.paper:
            return (_Tier.STARRED, 1), new
        return (_Tier.NEW_IN_TURN if len(so_far) % _NEW_EVERY == _NEW_EVERY - 1 else _Tier.NEW, marks), new
    away = (today - record.last_day).days
    if day <= today and not times:
        why = "It is due" + (f": you last did it {counted(away, 'day')} ago." if away > 1 else " again.")
        return (_Tier.STARRED, 2) if text.paper else (_Tier.DUE, marks, (today - day).days), Pick(skill, why)
    if record.proved_on and record.could_be_luck and not record.lapsed:
        why = "One right answer here could be luck, so it takes a few more."
        return (_Tier.STARRED, 0, -times) if text.paper else (_Tier.NEW, marks - 0.5, -times), Pick(skill, why)
    ready = is_ready(record, today)
    why = "Nothing else is due, and this " + ("keeps it fresh." if ready else "is among your weakest.")
    return (_Tier.SPARE, -times, not ready, -(record.standing or 0), away), Pick(skill, why)


def _needed_for(progress: Progress, skill: str, so_far: Sequence[Pick]) -> str | None:
    """A harder skill that holds this one, and has just gone badly."""
    for pick in so_far:
        record = progress.skills.get(pick.skill)
        if skill in texts.skill(pick.skill).includes and record and record.lapsed and (record.standing or 0) < SHAKY:
            return pick.skill
    return None
