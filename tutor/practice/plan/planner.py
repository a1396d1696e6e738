"""Fits the work into the time, and so decides what is left out. docs/plan.md explains the rules.

The **targets** are the skills that GATE has set or, for another goal, the core skills. Time goes first to meeting
each target, then to making them exam-ready, then to keeping up the other begun skills, and then to new ones.
"""

from datetime import date
from enum import StrEnum
from math import inf

from tutor.practice.coach.course import studies_for_gate, worth
from tutor.practice.plan.mocks import REAL_QUESTIONS, STANDARD, Mock, own_mock
from tutor.practice.plan.pace import pace_of
from tutor.practice.plan.timetable import Timetable
from tutor.practice.plan.work import Step, Work, minutes_of
from tutor.practice.skills import topic_id
from tutor.store.records import LADDER, USUAL_MINUTES, Progress
from tutor.topics import skill_ids

_MOST_REFRESHERS = 3  # problems that the plan allows for keeping one skill fresh
_MINUTES_TO_SUGGEST = (10, 15, 20, 25, 30, 40, 45, 60, 75, 90, 120, 180, 240)
_BY_THE_LADDER = 1 / 3  # problems a day; a target that needs fewer than this can wait until it is due
_AIM_EARLY = 0.5  # of the days before the last ones, so that a bad week still leaves time


class Status(StrEnum):
    NO_DATE = "no-date"
    DATE_PASSED = "date-passed"
    ON_TRACK = "on-track"  # there is time to make every target exam-ready, and plenty over
    WITHIN_REACH = "within-reach"  # there is only just time, or the learner's pace is not known yet
    SHORT_OF_TIME = "short-of-time"
    LAST_DAYS = "last-days"
    EXAM_TODAY = "exam-today"


class StudyPlan:
    def __init__(self, progress: Progress, today: date, minutes: int | None = None) -> None:
        """`minutes` tries another length of day than the learner's own."""
        self.progress, self.today, self.minutes = progress, today, minutes or progress.round_minutes
        self.pace = pace_of(progress, today)
        self.work = work = Work(progress, today, self.pace)
        self.targets = work.targets
        to_meet: dict[str, Step] = {}
        for skill in self.targets:
            to_meet |= {step.id: step for step in work.way_to(skill, to_meet)}
        self.before_a_mock = list(to_meet.values())  # the lessons and first tries that the targets still need
        self.timetable = table = Timetable(progress, today, self.pace, self.minutes, minutes_of(to_meet.values()))

        self._time = table.minutes_in(table.days_left) if table.exam_day else inf  # minutes not yet given out
        self._time_for_new = table.minutes_in(table.days_left - table.last_days) if table.exam_day else inf
        self._refreshers = min(1 + table.days_left / LADDER[-1], _MOST_REFRESHERS)
        self._steps: dict[str, Step] = {}
        if not self.is_a_last_day:
            self._meet_the_targets()
        self.can_only_begin = not self._fits([])  # the way to even one target is too long
        self.first_steps = [step for step in to_meet.values() if step.id in self._steps]
        self.target_minutes = 0.0  # of practice, after their first tries
        self.ready_in_time = self._make_the_targets_ready()
        self.has_time = len(self.ready_in_time) == len(self.targets)
        # Slips and days off vary so much that time which only just fits is too little about as often as not.
        self._has_time_to_spare = not self.target_minutes or (
            self.pace.is_measured and self._time >= self.target_minutes
        )
        self.later_steps = self._meet_the_others() if self.has_time else []

        has_too_few = len(work.begun.intersection(self.targets)) < 2  # a review sets no skill twice running
        keeps_up_the_rest = self.has_time or self.is_a_last_day or has_too_few
        self.kept = {skill for skill in work.begun if keeps_up_the_rest or skill in self.targets}
        self.kept |= {step.id for step in self._steps.values() if not step.is_lesson}
        self.left_out = [skill for skill in work.skills if skill not in self.kept and skill not in work.ready]
        self.mocks = {day: self._mock_on(day) for day in table.mock_days}

    @property
    def status(self) -> Status:
        if not self.timetable.exam_day:
            return Status.DATE_PASSED if self.progress.exam_day else Status.NO_DATE
        if not self.timetable.days_left:
            return Status.EXAM_TODAY
        if self.is_a_last_day:
            return Status.LAST_DAYS
        if not self.has_time:
            return Status.SHORT_OF_TIME
        return Status.ON_TRACK if self._has_time_to_spare else Status.WITHIN_REACH

    @property
    def is_a_last_day(self) -> bool:
        """A learner who has begun nothing has nothing to revise, and so is taught until the end."""
        return self.timetable.is_a_last_day(self.today) and len(self.work.begun) > 1

    @property
    def mock_to_sit(self) -> Mock | None:
        """Today's mock, unless a paper has been sat today."""
        return None if self.timetable.has_sat_a_paper_today else self.mocks.get(self.today)

    @property
    def holds_back_todays_mock(self) -> bool:
        """Whether today would have a mock, if the lessons and first tries before it were done."""
        is_missing = self.today in self.timetable.days_for_a_mock and self.today not in self.mocks
        return is_missing and not (self.is_a_last_day or self.timetable.has_sat_a_paper_today)

    def may_set(self, skill: str) -> bool:
        """Whether a review may set the skill. With no exam to come, nothing is held back."""
        return skill in self.kept or not self.timetable.exam_day

    def needs_another_today(self, skill: str, done: int) -> bool:
        """Whether a target needs more than the `done` problems of this round, due or not, to be exam-ready in time."""
        if skill not in self.targets or skill not in self.work.begun or skill in self.work.ready:
            return False
        days = (self.timetable.days_left - self.timetable.last_days) * self.pace.attendance * _AIM_EARLY
        daily = (done + self.work.problems_to_be_ready(skill)) / max(days, 1)
        return daily >= _BY_THE_LADDER and done < daily

    def minutes_needed(self) -> int | None:
        """The shortest day in which the targets would fit, if there is one."""
        longer = (minutes for minutes in _MINUTES_TO_SUGGEST if minutes > self.minutes)
        return next((minutes for minutes in longer if StudyPlan(self.progress, self.today, minutes).has_time), None)

    def _meet_the_targets(self) -> None:
        """Plans a first try at each target, the nearest first, so that a short time reaches as many as it can.

        One target is begun however short the time is.
        """
        waiting = [skill for skill in self.targets if self.work.way_to(skill, self._steps)]
        while waiting:
            way = min((self.work.way_to(skill, self._steps) for skill in waiting), key=minutes_of)
            has_one = len(waiting) < len(self.targets)
            if has_one and not self._fits(way):
                return
            self._take(way)
            waiting = [skill for skill in waiting if self.work.way_to(skill, self._steps)]

    def _fits(self, way: list[Step]) -> bool:
        """Whether there is time for these steps. They may run over by two problems, or a day could have nothing new."""
        return minutes_of(way) <= self._time_for_new + 2 * self.pace.problem_minutes

    def _make_the_targets_ready(self) -> list[str]:
        """Sets time aside to make each target ready and keep it fresh. Returns those that there is time for."""
        work, table = self.work, self.timetable
        ready = [skill for skill in self.targets if skill in work.ready]
        met = [skill for skill in self.targets if skill in work.begun or skill in self._steps]
        for skill in sorted(met, key=work.problems_to_be_ready):
            minutes = work.problems_to_be_ready(skill) * self.pace.problem_minutes
            has_the_days = not table.exam_day or work.days_to_prove(skill) <= table.days_left
            if skill not in ready and minutes <= self._time and has_the_days:
                ready.append(skill)
            self._time -= minutes
            self.target_minutes += minutes
        self._time -= len(met) * (self._refreshers - 1) * self.pace.problem_minutes
        return ready

    def _meet_the_others(self) -> list[Step]:
        """Plans the other skills while time lasts. Returns their steps, in the order that the review will set them."""
        work, ordered = self.work, dict(self._steps)
        before = len(ordered)
        upkeep = self._refreshers * self.pace.problem_minutes
        on_the_way = {step.id for step in self.first_steps if not step.is_lesson}
        self._time -= upkeep * len((work.begun | on_the_way).difference(self.targets))
        by_worth = sorted(work.skills, key=lambda skill: -worth(self.progress, skill))
        for skill in sorted(by_worth, key=self._claim_on_time):
            way = work.way_to(skill, self._steps)
            afterwards = upkeep * sum(not step.is_lesson for step in way)
            if minutes_of(way) <= min(self._time_for_new, self._time - afterwards):
                self._take(way)
                self._time -= afterwards
        for skill in (skill for skill in by_worth if skill in self._steps):
            ordered |= {step.id: step for step in work.way_to(skill, ordered)}
        return list(ordered.values())[before:]

    def _claim_on_time(self, skill: str) -> tuple[int, int]:
        """A sort key, lowest first. A late topic's basic skills matter more than an early topic's advanced ones."""
        return -worth(self.progress, skill), skill_ids(topic_id(skill)).index(skill)

    def _mock_on(self, day: date) -> Mock:
        if day == self.timetable.mock_days[-1] and self._suits_the_real_questions:
            return REAL_QUESTIONS
        # A standard paper may ask for any skill, so it waits until all have been met.
        has_met_all = not self.left_out and (self.timetable.is_a_last_day(day) or not self._steps)
        return STANDARD if has_met_all and self.minutes >= STANDARD.minutes else own_mock(self.minutes)

    @property
    def _suits_the_real_questions(self) -> bool:
        """Whether to plan the real questions, which are a test only once. They may run a little over the usual day."""
        earlier = (paper.title for paper in self.progress.papers.values() if paper.day != self.today)
        return studies_for_gate(self.progress) and self.minutes >= USUAL_MINUTES and REAL_QUESTIONS.title not in earlier

    def _take(self, way: list[Step]) -> None:
        self._steps |= {step.id: step for step in way}
        self._time -= minutes_of(way)
        self._time_for_new -= minutes_of(way)
