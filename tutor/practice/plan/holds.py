"""Why a skill may be due, and yet not be set by the review. Every screen that speaks of this asks here."""

from enum import Enum, auto

from tutor.practice.coach.course import Course
from tutor.practice.plan.planner import StudyPlan


class Hold(Enum):
    LESSON = auto()  # its topic's lesson comes first
    PLAN = auto()  # the plan has no time for it, or its topic is not being studied


def skills_on_hold(plan: StudyPlan) -> dict[str, Hold]:
    """Returns the skills that the learner has met, but that a review would not set today."""
    course, holds = Course(plan.progress), {}
    for skill in plan.progress.skills:
        if skill not in plan.work.skills or not plan.may_set(skill):
            holds[skill] = Hold.PLAN
        elif not course.allows(skill):
            holds[skill] = Hold.PLAN if plan.is_a_last_day else Hold.LESSON  # the last days have no lessons
    return holds
