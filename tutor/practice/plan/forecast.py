"""Spreads the plan's work over the days. The review chooses afresh each day, so later days are only likely."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from enum import StrEnum
from math import ceil
from typing import NamedTuple

from tutor.practice.plan.mocks import Mock
from tutor.practice.plan.planner import StudyPlan
from tutor.practice.plan.work import Step, minutes_of

# The review mixes revision in between its new steps, so they take longer than their own minutes.
_FIRST_STRETCH, _LATER_STRETCH = 1.6, 3.5
_FULL_REVISION = 8  # skills begun; with fewer, there is less to revise
_FURTHEST = 1000  # days


class DayKind(StrEnum):
    LESSON = "lesson"
    NEW_SKILLS = "new-skills"
    REVISION = "revision"
    MOCK = "mock"
    RECAP = "recap"  # of the learner's own mistakes
    EXAM = "exam"


class Day(NamedTuple):
    date: date
    kind: DayKind
    lessons: list[str]  # topics
    new_skills: list[str]
    mock: Mock | None
    has_mistakes: bool
    has_formulas: bool
    is_mock_certain: bool  # it is not while the mock still waits for lessons or first tries


class Forecast:
    def __init__(self, plan: StudyPlan) -> None:
        self.plan, self._table = plan, plan.timetable
        self._days_for_new = self._table.days_left - self._table.last_days if self._table.exam_day else _FURTHEST
        self._days_for_new = min(max(self._days_for_new, 1), _FURTHEST)
        self._steps: dict[date, list[Step]] = defaultdict(list)
        offset = 0  # days from today
        time_until_its_end = self._table.review_minutes(plan.today)
        for step, middle in self._steps_in_time():
            while middle > time_until_its_end and offset + 1 < self._days_for_new:
                offset += 1
                time_until_its_end += self._table.review_minutes(plan.today + timedelta(offset))
            if step not in (steps := self._steps[plan.today + timedelta(offset)]):
                steps.append(step)

    @property
    def all_met_by(self) -> date | None:
        """The day of the last new lesson or skill, if any is to come."""
        return max(self._steps, default=None)

    def on(self, day: date) -> Day:
        table, steps = self._table, self._steps.get(day, [])
        lessons = [step.id for step in steps if step.is_lesson]
        skills = [step.id for step in steps if not step.is_lesson]
        mock = self.plan.mocks.get(day)
        is_last = table.is_a_last_day(day) and not steps
        if day == table.exam_day:
            kind = DayKind.EXAM
        elif mock:
            kind = DayKind.MOCK
        elif is_last:
            kind = DayKind.RECAP
        elif lessons:
            kind = DayKind.LESSON
        elif skills:
            kind = DayKind.NEW_SKILLS
        else:
            kind = DayKind.REVISION
        has_mistakes = is_last and day != table.exam_day
        return Day(day, kind, lessons, skills, mock, has_mistakes, table.has_formulas(day), not self.plan.before_a_mock)

    def week_from(self, first: date) -> list[Day]:
        """Seven days, or as many as there are up to the exam."""
        last = self._table.exam_day or date.max
        return [self.on(first + timedelta(ahead)) for ahead in range(min((last - first).days + 1, 7))]

    def _steps_in_time(self) -> Iterator[tuple[Step, float]]:
        """Yields each step with the minutes of review that pass before it is half done.

        A long lesson is yielded once for each day's part of it.
        """
        room = self._table.minutes_in(self._days_for_new)
        passed = 0.0  # minutes
        begun = len(self.plan.work.begun)
        for steps, usual in ((self.plan.first_steps, _FIRST_STRETCH), (self.plan.later_steps, _LATER_STRETCH)):
            stretch = min(usual, (room - passed) / minutes_of(steps)) if steps else 1
            for step in steps:
                parts = ceil(step.minutes / self.plan.minutes) if step.is_lesson else 1
                yield from ((step, passed + step.minutes * (part + 0.5) / parts) for part in range(parts))
                passed += step.minutes * (1 + max(stretch - 1, 0) * min(begun / _FULL_REVISION, 1))
                if not step.is_lesson:
                    begun += 1
