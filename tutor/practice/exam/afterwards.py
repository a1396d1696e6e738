"""Where a finished paper leads: to the reviews that bring its skills back, and to the lesson for each question."""

from datetime import date

from tutor.engine.worksheet import Worksheet
from tutor.practice.coach.course import Course
from tutor.practice.coach.scope import studied_skills
from tutor.practice.coach.standing import due
from tutor.practice.exam.scoring import all_marks
from tutor.practice.lessons.index import PageLink, page_explaining
from tutor.practice.plan.planner import StudyPlan
from tutor.practice.problem import topic_of
from tutor.store.papers import Paper, Question
from tutor.store.records import Progress
from tutor.words import counted


def what_comes_back(paper: Paper, progress: Progress, today: date) -> str:
    """Says how many of the skills that lost marks a review will set. Any that the plan leaves out are not counted."""
    missed = {question.skill for question, mark in zip(paper.questions, all_marks(paper), strict=True) if mark <= 0}
    plan, course = StudyPlan(progress, today), Course(progress)
    coming = [
        skill
        for skill in studied_skills(progress)
        if skill in missed and due(progress, skill, today) and plan.may_set(skill)
    ]
    if not coming:
        return ""
    said = f"Your reviews will bring back {counted(len(coming), 'skill')} that you missed here"
    after_a_lesson = sum(not course.allows(skill) for skill in coming)
    if not after_a_lesson:
        return f"{said}."
    if after_a_lesson < len(coming):
        return f"{said}, {after_a_lesson} of them after a lesson."
    return f"{said}, after {'its lesson' if len(coming) == 1 else 'their lessons'}."


def page_for(question: Question, sheet: Worksheet) -> PageLink | None:
    """The page that explains the step that was asked for. A question of statements has no one page."""
    return page_explaining(sheet.find(question.steps[-1]).idea, topic_of(question.skill) or "")
