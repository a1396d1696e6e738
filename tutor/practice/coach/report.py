"""Progress at a glance, for the progress screen and `nn-tutor stats` alike."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from tutor.errors import InputError
from tutor.practice.coach import standing
from tutor.practice.coach.scope import studied_skills
from tutor.store.rating import is_ready
from tutor.store.records import Progress, Tally
from tutor.topics import skill_ids
from tutor.words import counted

RECENT_DAYS = 35
DATE_FORMS = "Write it as 6 Feb 2027, or as 2027-02-06."
_LEAST_MINUTES, _MOST_MINUTES = 5, 240
MINUTES_FORM = f"Type a whole number from {_LEAST_MINUTES} to {_MOST_MINUTES}."
_YEAR_FIRST_OR_LAST = ("%Y %m %d", "%d %m %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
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


class Series(NamedTuple):
    """One measure of practice, for each of the recent days."""

    name: str
    about: str
    values: list[float | None]  # oldest first; None for a day with nothing to measure
    unit: str  # as it is written after a number
    qualifier: str = ""  # what follows the unit in a sentence
    most: float | None = None  # that a value can be

    @property
    def known(self) -> list[float]:
        return [value for value in self.values if value is not None]

    @property
    def top(self) -> float:
        """The value of a bar of full height."""
        return self.most or max(self.known, default=0) or 1

    def written(self, value: float) -> str:
        return f"{value:.0f}{self.unit}"


class Trend(NamedTuple):
    """A series in one line of text."""

    name: str
    bars: str  # oldest first
    latest: str


def standing_of(progress: Progress, skill: str, today: date) -> Standing:
    record = progress.skills.get(skill)
    due = standing.due(progress, skill, today)
    share, level = (record.standing, record.level) if record else (None, "steps")
    return Standing(skill, share, level, is_ready(record, today), due, bool(due and due <= today))


def due_skills(progress: Progress, day: date) -> list[str]:
    return [skill for skill in skill_ids() if standing_of(progress, skill, day).is_due]


def due_count(due: Collection[str], on_hold: Collection[str]) -> str:
    """Counts the due skills, and those among them that the review does not set, as in "5 due, 2 on hold"."""
    held = sum(skill in on_hold for skill in due)
    return f"{len(due)} due" + (f", {held} on hold" if held else "")


def headline(progress: Progress, today: date) -> str:
    standings = [standing_of(progress, skill, today) for skill in studied_skills(progress)]
    parts = [
        f"{sum(each.ready for each in standings)} of {len(standings)} skills exam-ready",
        f"{len(due_skills(progress, today))} due",
    ]
    return " · ".join([*parts, *countdown(progress, today)])


def countdown(progress: Progress, today: date) -> list[str]:
    """The time to the exam, if its date is set and has not passed."""
    if not progress.exam_day or (days := (progress.exam_day - today).days) < 0:
        return []
    return [f"exam in {counted(days, 'day')}" if days else "exam today"]


def read_day(typed: str, today: date) -> date:
    """Reads a date with the year first, or the day first as in India. Raises ValueError.

    With no year, it is the next such day.
    """
    text = re.sub(r"(?<=\d)(st|nd|rd|th)|[-/.,'’ ]+", " ", typed).strip()
    for form in _YEAR_FIRST_OR_LAST:
        with suppress(ValueError):
            return datetime.strptime(text, form).date()
    for form in _YEAR_FIRST_OR_LAST[1:]:  # with two digits for the year, it comes last
        with suppress(ValueError):
            return datetime.strptime(text, form.replace("%Y", "%y")).date()
    for form in _YEAR_FIRST_OR_LAST:
        for year in (today.year, today.year + 1):
            with suppress(ValueError):
                if (day := datetime.strptime(f"{text} {year}", form).date()) >= today:
                    return day
    raise ValueError(typed)


def read_exam_day(typed: str, today: date) -> date:
    """Reads a date that has not passed. Raises InputError, which says what is wrong."""
    try:
        day = read_day(typed, today)
    except ValueError:
        raise InputError(DATE_FORMS) from None
    if day < today:
        raise InputError("That day has passed.")
    return day


def read_minutes(typed: str) -> int:
    """Reads the minutes of a day's study, such as "20" or "20 min". Raises InputError."""
    number = typed.lower().removesuffix("s").removesuffix("minute").removesuffix("min").strip()
    if not (number.isdecimal() and len(number) <= 3 and _LEAST_MINUTES <= int(number) <= _MOST_MINUTES):
        raise InputError(MINUTES_FORM)
    return int(number)


def daily_series(progress: Progress, today: date) -> list[Series]:
    days = [progress.days.get(today - timedelta(back), Tally()) for back in reversed(range(RECENT_DAYS))]
    minutes = [day.seconds / 60 if day.seconds else None for day in days]
    accuracy = [100 * day.successes / day.tries if day.tries else None for day in days]
    pace = [day.seconds / done if (done := day.problems + day.questions) else None for day in days]
    return [
        Series("Practice", "minutes a day", minutes, " min"),
        Series("Accuracy", "% right at once", accuracy, "%", " first time", most=100),
        # A day's total does not say how much of it went on lessons, or on problems that were left unfinished.
        Series("Pace", "per problem (+ lessons)", pace, " s", " study per problem"),
    ]


def trends(progress: Progress, today: date) -> list[Trend]:
    return [_trend(series) for series in daily_series(progress, today)]


def _trend(series: Series) -> Trend:
    top, known = series.top, series.known
    bars = "".join(
        "·" if value is None else _BLOCKS[round(max(value, 0) / top * (len(_BLOCKS) - 1))] for value in series.values
    )
    return Trend(series.name, bars, f"latest: {series.written(known[-1])}{series.qualifier}" if known else "")
