"""Gives a problem its code."""

import json
from collections.abc import Sequence
from hashlib import sha256

from tutor.engine.answers import Choice
from tutor.practice.codes import spelling
from tutor.practice.codes.recipes import Drawn, FromFile, FromSet, OnPaper, pack, skill_mark
from tutor.practice.exam.setter import Plan
from tutor.practice.problem import Problem
from tutor.problems.files import to_keys
from tutor.store.papers import Paper, Question


def fingerprint(problem: Problem) -> int:
    """Hashes all that an answer on paper depends on: the givens, the order of any options, and the right values."""
    sheet = problem.sheet
    options = [step.answer.options for step in sheet.asked if isinstance(step.answer, Choice)]
    answers = [step.answer.show(sheet.value(step)) for step in sheet.ask]
    return _digest([problem.skill, to_keys(problem.givens), options, answers])


def paper_fingerprint(questions: Sequence[Question]) -> int:
    return _digest(
        [
            [each.skill, each.givens, each.steps, each.kind, each.marks, each.keys]
            + [option.text for option in each.options]
            for each in questions
        ]
    )


def _digest(data: object) -> int:
    return int.from_bytes(sha256(json.dumps(data, sort_keys=True).encode()).digest())


def code_of(problem: Problem) -> str:
    """Returns the code of a problem that a skill drew, or that came from a file."""
    recipe = FromFile() if problem.seed is None else Drawn(skill_mark(problem.skill), problem.seed)
    return spelling.written(pack(recipe, fingerprint(problem)))


def code_in_a_set(name: str, at: int, problem: Problem) -> str:
    return spelling.written(pack(FromSet(name, at), fingerprint(problem)))


def codes_on_a_paper(plan: Plan, seed: int, questions: Sequence[Question]) -> list[str]:
    """Returns a code for each question. Each code opens the whole paper, at its own question."""
    sources = tuple(dict.fromkeys(source.strip().lower() for source in plan.sources))
    first, whole = OnPaper(0, seed, plan.questions, sources, plan.fixed), paper_fingerprint(questions)
    return [spelling.written(pack(first._replace(at=at), whole)) for at in range(len(questions))]


def paper_name(questions: Sequence[Question]) -> str:
    """Returns the name that is on the printed paper and in the list of papers sat, so that the two can be matched."""
    return f"Paper {paper_fingerprint(questions) % 16**5:05X}"


def is_printed(paper: Paper) -> bool:
    """Whether it is a fresh paper that was opened by a printed code."""
    return paper.title == paper_name(paper.questions)
