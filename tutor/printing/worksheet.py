"""A worksheet: which problems it has, and its two parts."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice
from random import Random
from typing import NamedTuple

from tutor import texts, topics
from tutor.practice import fixed_sets
from tutor.practice import problem as problems
from tutor.practice.codes import making
from tutor.practice.problem import Problem
from tutor.printing.document import Item, Paragraph, Part
from tutor.printing.prose import prose
from tutor.printing.questions import question_blocks
from tutor.printing.solutions import solution_blocks

HOW_TO_CHECK = "To have your answers marked, open nn-tutor, press /, and type the code that stands beside the problem."
_NEEDS_THE_FILE = "On another computer, open the problem's file instead, with nn-tutor drill FILE."
_PATIENCE = 30  # seeds that are tried for a problem that has not been set yet


class Coded(NamedTuple):
    problem: Problem
    code: str
    credit: str = ""


def fresh_copies(source: str, size: int, seed: int) -> Iterator[list[Coded]]:
    """Endless copies with the same skills in the same order. No problem comes twice while its skill has others."""
    skills, seeds, used = _skills(source, size, seed), count(seed), set[str]()

    def draw(skill: str) -> Coded:
        for each in islice(seeds, _PATIENCE):
            problem = problems.draw(skill, each)
            if problem.key not in used:
                break
        else:  # it has run out, so it starts again
            used.difference_update([key for key in used if key.startswith(f"{skill}-")])
        used.add(problem.key)
        return Coded(problem, making.code_of(problem))

    while True:
        yield list(map(draw, skills))


def _skills(source: str, size: int, seed: int) -> list[str]:
    """Spread evenly, and in the order in which they are taught."""
    skills = topics.skill_ids(source)
    return sorted(islice(cycle(Random(seed).sample(skills, len(skills))), size), key=skills.index)


def from_a_set(name: str) -> Iterator[Coded]:
    for at, question in enumerate(fixed_sets.load(name).questions):
        problem = question.problem()
        yield Coded(problem, making.code_in_a_set(name, at, problem), question.ours)


def title_of(source: str) -> str:
    if source == topics.PAST_PAPERS:
        return "Problems like those of past papers"
    return ": ".join(problems.trail(source, texts.skill(source).title)) if "." in source else texts.topic(source).title


def worksheet(title: str, chosen: Sequence[Coded], *, from_files: bool = False) -> tuple[Part, Part]:
    """The questions, and their key."""
    questions = [question_item(number, each) for number, each in enumerate(chosen, 1)]
    solutions = [solution_item(number, each) for number, each in enumerate(chosen, 1)]
    how_to_check = f"{HOW_TO_CHECK} {_NEEDS_THE_FILE}" if from_files else HOW_TO_CHECK
    opening = Paragraph((f"Work each line, and write its value in the box. {how_to_check}",), quiet=True)
    return Part(title, "Worksheet", questions, [opening]), key_part(title, solutions)


def key_part(title: str, solutions: list[Item]) -> Part:
    return Part(title, "Answers and worked solutions", solutions, layout="key")


def question_item(number: int, coded: Coded) -> Item:
    credit = [Paragraph(prose(coded.credit), quiet=True)] if coded.credit else []
    return Item(str(number), coded.problem.title, [*credit, *question_blocks(coded.problem.sheet)], code=coded.code)


def solution_item(number: int, coded: Coded) -> Item:
    problem = coded.problem
    drawn_by = "" if problem.seed is None else f"{problem.skill} --seed {problem.seed}"
    return Item(str(number), problem.title, list(solution_blocks(problem.sheet)), drawn_by, coded.code)
