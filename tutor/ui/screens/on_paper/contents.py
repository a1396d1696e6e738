"""Says what a PDF will hold, before it is made."""

from rich.text import Text

from tutor import texts
from tutor.practice.coach import notebook
from tutor.practice.session import Session
from tutor.printing.jobs import FORMULAS, MISTAKES, PAPER, USUAL_MISTAKES, Job
from tutor.topics import skill_ids
from tutor.ui.text import definitions, heading
from tutor.words import counted

Row = tuple[str, str]  # a heading, and what stands beside it

_ANSWERS = ("Answers", "The worked solutions start on a page of their own, after the last question.")
_MARKING = ("Marking", "Each problem has a code. Press / and type it, and then type the values that you wrote.")
_MARKING_A_PAPER = ("Marking", "Press / and type the code of any question. The whole paper opens for your answers.")


def contents(job: Job, session: Session, width: int) -> list[Text]:
    lines = definitions(_parts(job, session), width, airy=True)
    if job.is_a_worksheet:
        skills = [texts.skill(skill) for skill in skill_ids(job.what)]
        lines += [Text(), heading("The problems come from these skills", width)]
        lines += definitions([(skill.title, skill.summary) for skill in skills], width)
    return lines


def _parts(job: Job, session: Session) -> list[Row]:
    if job.files:
        return [("Problem", job.files[0].title), _ANSWERS, _MARKING]
    if job.what == FORMULAS:
        return [("Formulas", "The formulas of each topic, and the traps that cost marks in the exam.")]
    if job.what == MISTAKES:
        return _mistakes(session)
    if job.what == PAPER:
        questions = f"{job.problems_a_copy} fresh questions of the types that GATE sets, for {job.plan.marks} marks."
        return [("Questions", questions), _ANSWERS, _MARKING_A_PAPER]
    problems = f"{counted(job.problems_a_copy, 'fresh problem')}, with boxes for the values that you work out."
    return [("Problems", problems), _ANSWERS, _MARKING]


def _mistakes(session: Session) -> list[Row]:
    entries = notebook.entries(session.store.progress(), session.today)[:USUAL_MISTAKES]
    if not entries:
        return [("Mistakes", "Your notebook has none yet, so there is nothing to print.")]
    names = "; ".join(texts.mistake_name(id) for id, _ in entries)
    return [("Mistakes", names), ("Each has", "Its cure, and a fresh problem in which it matters."), _ANSWERS, _MARKING]
