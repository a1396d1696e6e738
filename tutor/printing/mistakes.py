"""The learner's commonest mistakes, each with its cure and a fresh problem that would expose it."""

from collections.abc import Set

from msgspec.structs import replace

from tutor import texts
from tutor.engine.suspects import exposes
from tutor.errors import InputError
from tutor.practice.coach import notebook
from tutor.practice.coach.choosing import skills_against
from tutor.practice.coach.review import problem_against
from tutor.practice.codes.making import code_of
from tutor.practice.session import Session
from tutor.printing.document import Block, Item, Paragraph, Part
from tutor.printing.prose import prose
from tutor.printing.questions import question_blocks
from tutor.printing.worksheet import HOW_TO_CHECK, Coded, key_part, solution_item

_TRIES = 5
_LEADS = {"Made": "Made", "Latest": "Your wrong value", "Cure": "Cure"}  # so that nobody learns it as a fact


def mistakes_sheet(title: str, session: Session, most: int) -> tuple[Part, Part]:
    """The questions, and their key."""
    entries = notebook.entries(session.store.progress(), session.today)[:most]
    if not entries:
        raise InputError(
            "your notebook has no mistakes yet, so there is nothing to print. "
            "A wrong answer goes into it only when the tutor is sure of its cause."
        )
    questions, solutions, used = [], [], set[str]()
    for number, (id, made) in enumerate(entries, 1):
        facts, name = notebook.facts_about(id, made, session.today), texts.mistake_name(id)
        name = name[0].upper() + name[1:]
        blocks: list[Block] = [
            Paragraph(prose(facts[fact].strip()), lead, shaded=fact == "Cure")
            for fact, lead in _LEADS.items()
            if facts[fact]
        ]
        if coded := _exposing(session, id, used):
            used.add(coded.problem.key)
            blocks.append(Paragraph(prose("This mistake would change the answer to the problem below."), "Now try"))
            blocks += question_blocks(coded.problem.sheet)
            solutions.append(replace(solution_item(number, coded), title=name))
        else:
            blocks.append(Paragraph(prose("No skill has a fresh problem for this mistake."), quiet=True))
        questions.append(Item(str(number), name, blocks, code=coded.code if coded else ""))
    opening = Paragraph(prose(f"Read each cure, and then work its problem. {HOW_TO_CHECK}"), quiet=True)
    return Part(title, "From your notebook", questions, [opening]), key_part(title, solutions)


def _exposing(session: Session, mistake: str, used: Set[str]) -> Coded | None:
    """It is one of the problems `used` for earlier mistakes only if the skill has no other."""
    for skill in skills_against(session.store.progress(), mistake):
        for _ in range(_TRIES):
            if (problem := problem_against(session, skill, mistake)).key not in used:
                break
        if exposes(problem.sheet, mistake):
            return Coded(problem, code_of(problem))
    return None
