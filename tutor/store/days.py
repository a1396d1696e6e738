"""Days as a learner counts them."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta

_DAY_BEGINS = timedelta(hours=4)  # so that a sitting that runs past midnight is one day's practice
_TIME_ZONES = timedelta(days=1)  # by which another machine's date may honestly be ahead
_LONG_AGO = timedelta(days=200)
_DAYS_KEPT = 4  # more than are needed, in case a wrong clock gave some of them


def local_now() -> datetime:
    return datetime.now().astimezone()


def day_of(time: datetime) -> date:
    return (time - _DAY_BEGINS).date()


def is_in_the_future(day: date, today: date) -> bool:
    """Returns whether something is dated so far ahead that the clock must have been wrong."""
    return day - today > _TIME_ZONES


def with_day(days: list[date], day: date) -> list[date]:
    """Returns the list with this day added, unless it is there already. Only the latest few days are kept."""
    return days if day in days else [*days, day][-_DAYS_KEPT:]


def count_days(days: Iterable[date], today: date) -> int:
    """Counts the days, but not those that a wrong clock may have given: future, out of order, or very old."""
    trusted = [date.min]
    for day in days:
        if day > trusted[-1] and not is_in_the_future(day, today):
            trusted.append(day)
    return sum(trusted[-1] - day < _LONG_AGO for day in trusted[1:])
