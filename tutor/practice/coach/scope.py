"""The topics that a learner is studying. Those beyond GATE are left out until they are asked for."""

from tutor import texts, topics
from tutor.store.records import Goal, Progress


def studied_topics(progress: Progress) -> list[str]:
    return [topic for topic in topics.TOPICS if topic not in topics.BEYOND_GATE or _is_asked_for(progress, topic)]


def studied_skills(progress: Progress) -> list[str]:
    return [skill for topic in studied_topics(progress) for skill in topics.skill_ids(topic)]


def is_practised(progress: Progress, topic: str) -> bool:
    """Whether any of the topic's problems is done. An exam sat too soon, or a lucky answer in one, does not count."""
    for skill in topics.skill_ids(topic):
        tallies = progress.skills[skill].by_level.values() if skill in progress.skills else ()
        if any(tally.problems or (tally.correct and not texts.skill(skill).guessable) for tally in tallies):
            return True
    return False


def _is_asked_for(progress: Progress, topic: str) -> bool:
    """Whether a topic beyond GATE is wanted. Until the learner says, their goal and their practice decide."""
    if progress.beyond_gate is not None:
        return progress.beyond_gate
    return progress.goal is Goal.COURSE or is_practised(progress, topic)
