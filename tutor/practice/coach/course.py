"""The way through the syllabus: each topic's lesson, then its core skills, and nothing before what it needs.

Home asks what comes next, so nothing here imports the engine or reads a lesson.
"""

from collections.abc import Collection, Iterator
from functools import cache

from tutor import texts
from tutor.practice.coach.scope import studied_skills, studied_topics
from tutor.practice.skills import is_concept_skill, topic_id
from tutor.store.rating import SHAKY
from tutor.store.records import Goal, Progress
from tutor.topics import skill_ids

_LEADING_TOPICS = ("forward", "softmax")
_LEAST_CORE = 2  # skills of a topic, before the next topic's lesson
_INSTEAD_OF_A_LESSON = 3  # problems, in skills that are going well


@cache
def needs(skill: str) -> list[str]:
    """The skills that come before it: those that it includes or names, and by default its topic's first skill."""
    text, topic = texts.skill(skill), topic_id(skill)
    first = skill_ids(topic)[0]
    named = [*text.includes, *text.needs]
    if skill != first and skill not in texts.skill(first).includes + texts.skill(first).needs:
        return list(dict.fromkeys([first, *named]))
    return [skill_ids(earlier)[0] for earlier in texts.topic(topic).needs] + named


def needs_lesson(progress: Progress, topic: str) -> bool:
    """Whether the topic's lesson is still to come.

    It is not once it is finished, or a placement has proved the topic. Good practice replaces it, unless it is begun.
    """
    lesson = progress.lessons.get(topic)
    if topic in progress.placed or (lesson and lesson.finished):
        return False
    return is_part_way(progress, topic) or not _has_shown_knowledge(progress, topic)


def _has_shown_knowledge(progress: Progress, topic: str) -> bool:
    """Whether several of the topic's problems have gone well. One could be luck, and misses show the opposite."""
    begun = (skill for skill in skill_ids(topic) if skill in progress.skills)
    tally = progress.tally(skill for skill in begun if (progress.skills[skill].standing or 0) >= SHAKY)
    return tally.problems + tally.correct >= _INSTEAD_OF_A_LESSON


def is_part_way(progress: Progress, topic: str) -> bool:
    lesson = progress.lessons.get(topic)
    return lesson is not None and lesson.number > 1 and not lesson.finished


def is_newcomer(progress: Progress) -> bool:
    """Whether home should offer the welcome. Any work at all, in any release, is a beginning."""
    has_begun = progress.skills or progress.lessons or progress.papers or progress.unfinished or progress.placed
    return not (progress.welcomed or progress.placement or has_begun)


def studies_for_gate(progress: Progress) -> bool:
    """Whether the skills that GATE has set come first. They do for a learner who has chosen no goal."""
    return progress.goal in (Goal.GATE, None)


def worth(progress: Progress, skill: str) -> int:
    """Ranks a skill from 1 to 3 by its likely marks in GATE. For any other goal, all skills are worth the same."""
    if not studies_for_gate(progress):
        return 1
    if texts.skill(skill).paper:
        return 3
    return 2 if topic_id(skill) in _LEADING_TOPICS or is_concept_skill(skill) else 1


def core_skills(progress: Progress, topic: str) -> list[str]:
    """Returns the topic's first skill and, for GATE, its starred ones. If that is only one, the second is added."""
    first, *others = skill_ids(topic)
    starred = [skill for skill in others if texts.skill(skill).paper and studies_for_gate(progress)]
    core = [first, *starred]
    return core + others[: max(_LEAST_CORE - len(core), 0)]


class Course:
    """Where a learner has got to. `passed_over` are skills that were set in this sitting, even if they were skipped.

    With `only`, the course is cut down to those skills and their topics' lessons.
    """

    def __init__(
        self, progress: Progress, passed_over: Collection[str] = (), only: Collection[str] | None = None
    ) -> None:
        self._progress, self._passed_over = progress, passed_over
        self._skills = set(studied_skills(progress) if only is None else only)
        self._topics = [topic for topic in studied_topics(progress) if not self._skills.isdisjoint(skill_ids(topic))]
        self.lessons = [topic for topic in self._topics if needs_lesson(progress, topic)]  # that are still to come

    def allows(self, skill: str) -> bool:
        """Whether a review may set it."""
        if skill not in self._skills:
            return False
        if topic_id(skill) in self.lessons:  # only what the learner has drilled by their own choice is revised
            return self._progress.tally([skill]).problems > 0
        return skill in self._progress.skills or all(map(self._is_passed, needs(skill)))

    def next_skill(self) -> str | None:
        """The first core skill that is still to try before the next lesson, or a skill that it needs."""
        taught = self._topics[: self._topics.index(self.lessons[0])] if self.lessons else self._topics
        to_try = (
            each for topic in taught for skill in core_skills(self._progress, topic) for each in self._way_to(skill)
        )
        return next(filter(self.allows, to_try), None)

    def follows_its_lesson(self, skill: str) -> bool:
        """Whether it would be the first practice of a topic whose lesson has been taken."""
        topic = topic_id(skill)
        return topic in self._progress.lessons and not any(map(self._is_passed, skill_ids(topic)))

    def _way_to(self, skill: str) -> Iterator[str]:
        if not self._is_passed(skill):
            for needed in needs(skill):
                yield from self._way_to(needed)
            yield skill

    def _is_passed(self, skill: str) -> bool:
        """Whether the course can move on: the skill was tried, set in this sitting, or proved by a placement."""
        record = self._progress.skills.get(skill)
        is_tried = record is not None and record.standing is not None
        return is_tried or skill in self._passed_over or topic_id(skill) in self._progress.placed
