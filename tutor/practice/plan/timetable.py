"""The days that are left: which of them hold a mock, which are the last days, and how many minutes they give."""

from datetime import date, timedelta

from tutor.practice.plan.mocks import own_mock
from tutor.practice.plan.pace import Pace, has_studied_on
from tutor.store.records import Progress

FORMULA_MINUTES = 5
_MOST_LAST_DAYS, _DAYS_FOR_EACH_LAST_DAY = 3, 4
_WEEKLY_MOCKS = range(9, 60, 7)  # days before the exam
_MOCK_WAITS = 2  # days, for a learner who was away


class Timetable:
    """`to_meet` is the minutes of lessons and first tries that the main skills still need. Those come before mocks."""

    def __init__(self, progress: Progress, today: date, pace: Pace, minutes: int, to_meet: float) -> None:
        self._progress, self.today, self.minutes = progress, today, minutes
        self.exam_day = progress.exam_day if progress.exam_day and progress.exam_day >= today else None
        self.days_left = (self.exam_day - today).days if self.exam_day else 0
        self._attendance = pace.attendance
        self.paper_minutes = progress.round_minutes - progress.minutes_of_the_round(today)  # out of today's review
        self._left_today = self._minutes_left_today()
        self._to_meet = to_meet
        self.last_days = self._count_the_last_days()
        self.days_for_a_mock = self._find_the_days_for_a_mock()
        self.mock_days = [day for day in self.days_for_a_mock if self._meets_the_targets_in((day - today).days)]

    def is_a_last_day(self, day: date) -> bool:
        """Whether it is one of the last days, which are kept for revision. The day of the exam is one too."""
        return self.exam_day is not None and (self.exam_day - day).days <= self.last_days

    def has_formulas(self, day: date) -> bool:
        return self.exam_day is not None and (self.exam_day - day).days <= 1

    def review_minutes(self, day: date) -> float:
        """Returns the minutes of review to count on. A future day counts for less, since some days will be missed."""
        mock = own_mock(self.minutes).minutes if day in self.mock_days else 0
        if day != self.today:
            formulas = FORMULA_MINUTES if self.has_formulas(day) else 0
            return max(self.minutes - mock - formulas, 0) * self._attendance
        taken = 0 if self.has_sat_a_paper_today else mock
        return max(self._left_today - taken, 0)

    def minutes_in(self, days: int) -> float:
        """Returns the minutes of review in so many days from today.

        The exam may be years off, so ordinary days are multiplied out and not gone through.
        """
        unusual = {self.today, *self.mock_days, *([self.exam_day - timedelta(1)] if self.exam_day else [])}
        within = [day for day in unusual if 0 <= (day - self.today).days < days]
        return sum(map(self.review_minutes, within)) + max(days - len(within), 0) * self.minutes * self._attendance

    @property
    def has_sat_a_paper_today(self) -> bool:
        return any(paper.day == self.today and paper.answered for paper in self._progress.papers.values())

    def _minutes_left_today(self) -> float:
        """A paper that was handed in early still takes all its minutes out of the review."""
        review = self._progress.review_on(self.today)
        if review.rounds:
            return 0
        studied = self._progress.days[self.today].seconds / 60 if self.today in self._progress.days else 0.0
        return max(self.minutes - max(studied, self.paper_minutes + review.seconds / 60), 0)

    def _meets_the_targets_in(self, days: int) -> bool:
        time = self._left_today + (days - 1) * self.minutes * self._attendance if days > 0 else 0
        return self._to_meet <= time

    def _count_the_last_days(self) -> int:
        """There are up to three, but fewer in a short run, or if the targets could not be met before them."""
        if not self.exam_day:
            return 0
        whole_run = (self.exam_day - min([self.today, *self._progress.days])).days
        most = min(whole_run // _DAYS_FOR_EACH_LAST_DAY, _MOST_LAST_DAYS)
        for days in range(most, 1, -1):
            if self._meets_the_targets_in(self.days_left - days):
                return days
        return 1 if whole_run > 1 else 0

    def _find_the_days_for_a_mock(self) -> list[date]:
        """There is one in each week, and on each last day but the eve. With only one last day, it is on the eve."""
        if not self.exam_day:
            return []
        in_the_last_days = range(2, self.last_days + 1) or range(1, self.last_days + 1)
        days = set()
        for before in (*_WEEKLY_MOCKS, *in_the_last_days):
            day = self.exam_day - timedelta(before)
            if day >= self.today or self._is_still_waiting(day):
                days.add(max(day, self.today))
        return sorted(days)

    def _is_still_waiting(self, day: date) -> bool:
        """A mock waits for a learner who was away on its day, but never until the eve."""
        late = (self.today - day).days
        if late > _MOCK_WAITS or self.days_left <= 1 or min(self._progress.days, default=self.today) > day:
            return False
        return not any(has_studied_on(self._progress, day + timedelta(after)) for after in range(late))
