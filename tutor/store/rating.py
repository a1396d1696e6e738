"""How a problem's score changes a skill's standing, and when the skill comes due. docs/coach.md explains the rules."""

from datetime import date, timedelta

from tutor import texts
from tutor.store.days import count_days, with_day
from tutor.store.records import LADDER, MistakeRecord, Progress, SkillRecord
from tutor.topics import is_skill

SOLID = 0.8  # a skill with at least this standing is known well
SHAKY = 0.6  # a standing or a score below this is poor
DAYS_TO_PROVE = 2  # the different days of success that prove a skill, or that a mistake is cured

_FADE = 0.8  # a problem's weight, as a share of the weight of the next one
_TO_RULE_OUT_LUCK = 5  # problems
_SKIPPING_FADE = 0.9  # likewise, for the share of problems that are skipped
_MUCH_SKIPPING = 1 / 3


def is_solid(record: SkillRecord | None) -> bool:
    return record is not None and (record.standing or 0) >= SOLID


def is_ready(record: SkillRecord | None, today: date) -> bool:
    if record is None or record.could_be_luck:
        return False
    return is_solid(record) and count_days(record.proved_on, today) >= DAYS_TO_PROVE


def clean_problems_to_be_solid(skill: str, record: SkillRecord | None) -> int:
    """Returns how many faultless problems in a row would take the standing to SOLID, and rule out luck.

    A skill with no record is taken to have had one faultless problem already.
    """
    standing, scored = (record.standing or 0, record.scored) if record else (1, 1)
    least = _TO_RULE_OUT_LUCK if texts.skill(skill).guessable else 0
    count = 0
    while standing < SOLID or scored + count < least:
        count += 1
        standing += (1 - standing) * _weight(scored + count)
    return count


def _weight(scored: int) -> float:
    """Returns the weight of the latest problem in the mean of `scored` problems."""
    return (1 - _FADE) / (1 - _FADE**scored)


def days_to_clear(record: MistakeRecord, today: date) -> int:
    return max(DAYS_TO_PROVE - count_days(record.avoided_on, today), 0)


def is_live(record: MistakeRecord, today: date) -> bool:
    """Returns whether the mistake is not yet cured."""
    return days_to_clear(record, today) > 0


def rate(progress: Progress, skill: str, score: float, today: date, *, proved: bool, skipped: bool = False) -> None:
    """Take in one problem. `proved` is for an unaided final answer, at the answer level or in an exam."""
    if is_skill(skill):
        this_skip = 1 - _SKIPPING_FADE if skipped else 0
        progress.skipping = round(_SKIPPING_FADE * progress.skipping + this_skip, 3)
        _rate_with_its_parts(progress, skill, score, today, proved)


def _rate_with_its_parts(progress: Progress, skill: str, score: float, today: date, proved: bool) -> None:
    text, record = texts.skill(skill), progress.skill(skill, today)
    picks_the_easy_ones = progress.skipping > _MUCH_SKIPPING
    record.scored += 1
    before, weight = record.standing or 0, _weight(record.scored)
    record.standing = round(before + (score - before) * weight, 3)
    record.could_be_luck = record.scored < _TO_RULE_OUT_LUCK and (text.guessable or picks_the_easy_ones)
    record.lapsed = record.lapsed or score < SHAKY
    if proved:
        record.level, record.proved_on = "answer", with_day(record.proved_on, today)
    if record.standing < SHAKY:  # it must be proved afresh
        record.proved_on = []
    _schedule(record, score, today)
    if proved and is_solid(record) and not picks_the_easy_ones:
        for easier in text.includes:
            _rate_with_its_parts(progress, easier, 1, today, proved)


def _schedule(record: SkillRecord, score: float, today: date) -> None:
    top = len(LADDER) - 1
    if score < SHAKY:
        record.rung = 0
    elif not record.lapsed and is_ready(record, today):  # it was known all along
        record.rung = top
    elif score == 1 and record.rated_on and record.rated_on < today and record.due and record.due <= today:
        record.rung = min(record.rung + 1, top)
    record.rated_on, record.due = today, today + timedelta(LADDER[record.rung])
