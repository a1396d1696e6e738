"""The work that is left, in minutes at the learner's own pace."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import NamedTuple

from tutor import texts
from tutor.practice.coach.course import core_skills, needs, needs_lesson, studies_for_gate
from tutor.practice.coach.scope import studied_skills, studied_topics
from tutor.practice.plan.pace import Pace
from tutor.practice.skills import topic_id
from tutor.store.days import count_days
from tutor.store.rating import DAYS_TO_PROVE, clean_problems_to_be_solid, is_ready
from tutor.store.records import Progress

_LEVELS_TO_CLIMB = {"example": 2, "steps": 2, "layers": 1, "answer": 0}  # before a final answer can prove a skill


class Step(NamedTuple):
    """Something to meet for the first time."""

    id: str  # of a topic, for its lesson, or else of a skill
    minutes: float
    is_lesson: bool = False


def minutes_of(steps: Iterable[Step]) -> float:
    return sum(step.minutes for step in steps)


class Work:
    def __init__(self, progress: Progress, today: date, pace: Pace) -> None:
        self._progress, self._today, self._pace = progress, today, pace
        self.skills = studied_skills(progress)
        self.ready = {skill for skill in self.skills if is_ready(progress.skills.get(skill), today)}
        topics = studied_topics(progress)
        self._lessons = {topic for topic in topics if needs_lesson(progress, topic)}
        self.begun = {skill for skill in self.skills if self._is_begun(skill)}
        if studies_for_gate(progress):
            self.targets = [skill for skill in self.skills if texts.skill(skill).paper]
        else:
            self.targets = [skill for topic in topics for skill in core_skills(progress, topic)]

    def way_to(self, skill: str, planned: Collection[str]) -> list[Step]:
        """The lessons and first tries that lead to a first try at it, without those that are planned already.

        A skill that is begun may still need its topic's lesson.
        """
        way: dict[str, Step] = {}

        def add_lesson(topic: str) -> None:
            if topic in self._lessons and topic not in planned:
                way.setdefault(topic, Step(topic, self._rest_of_the_lesson(topic), is_lesson=True))

        def add(skill: str) -> None:
            if skill in planned or skill in way:
                return
            for needed in needs(skill):
                if needed not in self.begun and topic_id(needed) not in self._progress.placed:
                    add(needed)
            topic = topic_id(skill)
            add_lesson(topic)
            problems = 1 if topic in self._progress.placed else 2  # a try, and usually an example before it
            way[skill] = Step(skill, self._pace.problem_minutes * problems)

        if skill in self.begun:
            add_lesson(topic_id(skill))
        else:
            add(skill)
        return list(way.values())

    def days_to_prove(self, skill: str) -> int:
        record = self._progress.skills.get(skill)
        return max(DAYS_TO_PROVE - count_days(record.proved_on, self._today), 0) if record else DAYS_TO_PROVE

    def problems_to_be_ready(self, skill: str) -> float:
        """Estimates how many problems the skill needs after its first try.

        A miss wastes its own problem, undoes some others, and is likelier with less help. So the score counts three
        times. Counted twice, it promised simulated students far more than they achieved.
        """
        if skill in self.ready:
            return 0
        record = self._progress.skills.get(skill) if skill in self.begun else None
        to_climb = _LEVELS_TO_CLIMB[record.level if record else "layers"]
        clean = max(to_climb + self.days_to_prove(skill), clean_problems_to_be_solid(skill, record), 1)
        return clean / self._pace.score**3

    def _is_begun(self, skill: str) -> bool:
        """Whether the skill has been tried. A miss in a paper does not count while the topic's lesson is to come."""
        record = self._progress.skills.get(skill)
        if record is None or record.standing is None:
            return False
        is_drilled = any(level != "exam" for level in record.by_level)
        return is_drilled or bool(record.proved_on) or topic_id(skill) not in self._lessons

    def _rest_of_the_lesson(self, topic: str) -> float:
        lesson = self._progress.lessons.get(topic)
        share_left = 1 - (lesson.number - 1) / max(lesson.pages, lesson.number, 1) if lesson else 1
        return self._pace.lesson_minutes * share_left
