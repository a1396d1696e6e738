"""Where a finished paper leads: to the reviews that bring its skills back, and to the lesson for each question."""

from datetime import date

from tutor.engine.worksheet import Worksheet
from tutor.practice.coach.standing import due
from tutor.practice.exam.scoring import all_marks
from tutor.practice.lessons.index import PageLink, page_explaining
from tutor.practice.plan.holds import Hold, skills_on_hold
from tutor.practice.plan.planner import StudyPlan
from tutor.practice.plan.words import skill_name
from tutor.practice.problem import topic_of
from tutor.store.papers import Paper, Question
from tutor.store.records import Progress
from tutor.topics import is_skill
from tutor.words import listed

_MOST_NAMED = 2  # skills in a sentence, since a phone has few rows to spare


def what_comes_back(paper: Paper, progress: Progress, today: date) -> str:
    """Says what the reviews will do about each skill that lost marks. Only those that are on hold are named."""
    lost_marks = (question.skill for question, mark in zip(paper.questions, all_marks(paper), strict=True) if mark <= 0)
    missed = [skill for skill in dict.fromkeys(lost_marks) if is_skill(skill) and due(progress, skill, today)]
    holds = skills_on_hold(StudyPlan(progress, today))
    waiting = [skill for skill in missed if holds.get(skill) is Hold.LESSON]
    left_out = [skill for skill in missed if holds.get(skill) is Hold.PLAN]
    sentences = []
    if coming := len(missed) - len(left_out):
        some_of = f"{coming} of " if left_out else ""
        skills = "the skill" if len(missed) == 1 else f"the {len(missed)} skills"
        sentences.append(f"Your reviews will bring back {some_of}{skills} that you missed here.")
    if waiting:
        sentences.append(f"{_named(waiting)} must wait for {'its lesson' if len(waiting) == 1 else 'their lessons'}.")
    if left_out:
        sentences.append(f"For now, your plan leaves out {_named(left_out)}.")
    return " ".join(sentences)


def _named(skills: list[str]) -> str:
    if len(skills) > _MOST_NAMED:
        return f"{len(skills)} of the missed skills"
    return listed([f"“{skill_name(skill)}”" for skill in skills])


def page_for(question: Question, sheet: Worksheet) -> PageLink | None:
    """The page that explains the step that was asked for. A question of statements has no one page."""
    return page_explaining(sheet.find(question.steps[-1]).idea, topic_of(question.skill) or "")
