"""Progress at a glance, for the progress screen and `nn-tutor stats` alike."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from tutor.practice.coach import standing
from tutor.store.rating import is_ready
from tutor.store.records import Progress, Tally
from tutor.topics import skill_ids
from tutor.words import counted

RECENT_DAYS = 35
_BLOCKS = "▁▂▃▄▅▆▇"  # never a full block, which would join the row above


class Standing(NamedTuple):
    skill: str
    share: float | None  # None until a problem has been scored
    level: str
    ready: bool
    due: date | None
    is_due: bool

    @property
    def percent(self) -> str:
        if self.share is None:
            return "seen" if self.due else "new"
        return f"{self.share:.0%}"


class Trend(NamedTuple):
    name: str
    bars: str  # oldest first
    latest: str


def standing_of(progress: Progress, skill: str, today: date) -> Standing:
    record = progress.skills.get(skill)
    due = standing.due(progress, skill, today)
    share, level = (record.standing, record.level) if record else (None, "steps")
    return Standing(skill, share, level, is_ready(record, today), due, bool(due and due <= today))


def headline(progress: Progress, today: date) -> str:
    standings = [standing_of(progress, skill, today) for skill in skill_ids()]
    parts = [
        f"{sum(each.ready for each in standings)} of {len(standings)} skills exam-ready",
        f"{sum(each.is_due for each in standings)} due",
    ]
    return " · ".join([*parts, *countdown(progress, today)])


def countdown(progress: Progress, today: date) -> list[str]:
    """The time to the exam, if its date is set and has not passed."""
    if not progress.exam_day or (days := (progress.exam_day - today).days) < 0:
        return []
    return [f"exam in {counted(days, 'day')}" if days else "exam today"]


def read_day(typed: str, today: date) -> date:
    """Year first, or day first as in India; with no year, the next such day. Raises ValueError."""
    text = re.sub(r"(?<=\d)(st|nd|rd|th)|[-/., ]+", " ", typed).strip()
    for form in ("%Y %m %d", "%d %m %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"):
        with suppress(ValueError):
            return datetime.strptime(text, form).date()
        for year in (today.year, today.year + 1):
            with suppress(ValueError):
                if (day := datetime.strptime(f"{text} {year}", form).date()) >= today:
                    return day
    raise ValueError(typed)


def trends(progress: Progress, today: date) -> list[Trend]:
    days = [progress.days.get(today - timedelta(back), Tally()) for back in reversed(range(RECENT_DAYS))]
    minutes = [day.seconds / 60 if day.seconds else None for day in days]
    accuracy = [100 * day.successes / day.tries if day.tries else None for day in days]
    pace = [day.seconds / done if (done := day.problems + day.questions) else None for day in days]
    return [
        _trend("Practice", minutes, "{:.0f} min"),
        _trend("Accuracy", accuracy, "{:.0f}% first time", top=100),
        _trend("Pace", pace, "{:.0f} s a problem"),
    ]


def paper_trend(progress: Progress) -> Trend:
    scores = [100 * paper.thirds / 3 / paper.out_of for paper in progress.papers.values()]
    return _trend("Papers", scores[-RECENT_DAYS:], "{:.0f}% of the marks", top=100)


def _trend(name: str, values: Sequence[float | None], latest: str, top: float = 0) -> Trend:
    known = [value for value in values if value is not None]
    top = top or max(known, default=0) or 1
    bars = "".join(
        "·" if value is None else _BLOCKS[round(max(value, 0) / top * (len(_BLOCKS) - 1))] for value in values
    )
    return Trend(name, bars, "latest: " + latest.format(known[-1]) if known else "")
