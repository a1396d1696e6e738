"""The words and the figure of an exam question, for the screen and for a script.

A stored question holds its problem and its task in the tutor's own symbols. The rest is made here when it is shown.
"""

import re
from collections.abc import Sequence
from copy import copy
from itertools import groupby
from random import Random

from tutor.engine.figures import Beside, Circuit, Figure, Matrices
from tutor.engine.formula import BySign, Const, Named
from tutor.engine.symbols import is_new
from tutor.engine.working import Line, Working
from tutor.engine.worksheet import Step, Worksheet
from tutor.practice.exam import figure as figures
from tutor.practice.exam.notation import NOTATIONS, Respelling, can_use
from tutor.practice.exam.prose import Needs, prose
from tutor.practice.exam.prose.needs import has_a_delta
from tutor.practice.problem import Problem, restore
from tutor.problems.files import to_keys
from tutor.store.papers import Question
from tutor.words import counted, listed

# The kinds whose letters always mean the output, the target, the loss and the learning rate.
_RESPELT_KINDS = (
    *("network", "perceptron", "perceptron.bound", "perceptron.afterwards", "perceptron.symbols", "softmax"),
    *("losses.scores", "losses.delta", "descent.batch", "descent.decay", "descent.rate"),
)
# This is about room alone: ∂y/∂a is short enough to repeat in every option, and ∂L/∂w(x₁→h₂) is not.
_SHORT_GRADIENT = re.compile(r"∂\w+/∂\w+")
_PLURALS = {
    "the weight": "the weights",
    "the bias": "the biases",
    "the gradient": "the gradients",
    "the output": "the outputs",
    "the shape of": "the shapes of",
    "the output for sample": "the outputs for samples",
    "the probability of class": "the probabilities of classes",
}


class Stem:
    def __init__(self, question: Question) -> None:
        self._question = question
        problem = restore(question.skill, question.title, question.givens)
        self.sheet = sheet = problem.sheet
        self.respell = Respelling(NOTATIONS.get(question.notation, NOTATIONS[""]), sheet)
        self.needs = needs = Needs(sheet, list(map(sheet.find, question.steps)))
        self._own_parts = list(filter(None, prose(problem.givens, needs)))
        self._own_words = " ".join(self._own_parts)
        self.words, self.task = self.respell(self._own_words), self.respell(question.task)
        self.options = [self.respell(_named(option.text, needs.asked)) for option in question.options]

    @property
    def paragraphs(self) -> list[str]:
        """The words again, in parts of a sentence or two."""
        return list(map(self.respell, self._own_parts))

    @property
    def steps(self) -> list[Step]:
        """The steps that the question asks for, and all that lead to them."""
        return self.sheet.behind(self.needs.asked)

    def solution(self, *, stacked: bool = False) -> list[tuple[Step, Line]]:
        """The worked lines of only the steps that it needs, under the names that it uses."""
        working, needed = Working(self.sheet, stacked=stacked), set(self.steps)
        steps = [step for step in working.steps_with_lines() if step in needed and step.answer.shows_working]
        return [(step, line._replace(symbol=self.respell(line.symbol))) for step, line in working.solution(steps)]

    def on_paper(self) -> Worksheet:
        """The sheet as the paper prints it. Its givens and its figure hold nothing that the question does not need."""
        sheet, needs = self.sheet, self.needs
        scene = min(step.scene for step in sheet.behind(needs.asked))
        figure = sheet.figure(scene) if needs.has_figure else None
        figure = figures.trimmed(figure, needs.ids, needs.stated, sheet.givens.keys())
        shown = needs.ids | _in_matrices(figure)
        if isinstance(figure, Circuit):  # an input that the words give must not look unknown on its wire
            shown |= {id for id, text in sheet.givens.items() if f"{sheet.symbols[id]} = {text}" in self._own_words}
        figure = figures.respelt(figure, self.respell)
        paper = copy(sheet)
        paper.givens = {id: text for id, text in sheet.givens.items() if id in shown}
        paper.symbols = {id: self.respell(symbol) for id, symbol in sheet.symbols.items()}
        paper.stated = needs.stated
        paper.figure = lambda _: figure
        return paper

    def standing_alone(self) -> str:
        """Returns the question as text with no figure. The numbers that the figure carries are written out."""
        paper = self.on_paper()
        left = {id: text for id, text in paper.givens.items() if id not in paper.stated}
        clauses = figures.written_out(paper.figure(0), left) if left else {}
        placed = set[str]().union(*clauses.values())
        values = [*clauses, *(f"{paper.symbols[id]} = {text}" for id, text in left.items() if id not in placed)]
        figure = f"[Shown: {'; '.join(values)}.]" if values else ""
        return " ".join(filter(None, [self._question.credit, self.words, figure, self.task]))

    def key_to_the_solution(self) -> str:
        """What the worked solution uses and the stem does not define, and how its symbols match the tutor's."""
        delta = self.sheet.parts.delta
        is_undefined = delta and has_a_delta(self.steps) and "δ" not in self._own_words
        defined = self.respell(f"Here {delta}, for a unit's net input z. ") if is_undefined else ""
        return (defined + self.respell.key(f"{self._own_words} {self._question.task}")).strip()


def stem_asking(problem: Problem, step: Step, task: str) -> Stem:
    """Words a question that is in no paper, in the tutor's own notation."""
    return Stem(Question(problem.skill, problem.title, to_keys(problem.givens), [step.id], "NAT", 1, task))


def _named(option: str, asked: Sequence[Step]) -> str:
    """Writes an option of several short gradients as equations: "∂y/∂a = 8, ∂y/∂f = 0"."""
    values = option.split(", ")
    if len(values) == len(asked) > 1 and all(_SHORT_GRADIENT.fullmatch(step.symbol) for step in asked):
        return ", ".join(f"{step.symbol} = {value}" for step, value in zip(asked, values, strict=True))
    return option


def _in_matrices(figure: Figure | None) -> set[str]:
    if isinstance(figure, Beside):
        return {id for part in figure.figures for id in _in_matrices(part)}
    matrices = [each for group in figure.groups for each in group] if isinstance(figure, Matrices) else []
    return {id for matrix in matrices for row in matrix.rows for id in row}


def notation_for(problem: Problem) -> str:
    """Returns the name of a notation that suits the problem. The same problem always gets the same one."""
    sheet = problem.sheet
    is_in_matrices = isinstance(sheet.figure(sheet.ask[0].scene), Matrices)
    if problem.givens.__struct_config__.tag not in _RESPELT_KINDS or is_in_matrices:
        return ""
    text = " ".join([sheet.question, *sheet.symbols.values()])
    return Random(problem.key).choice([name for name, notation in NOTATIONS.items() if can_use(notation, text)])


def task_for(sheet: Worksheet, steps: Sequence[Step]) -> str:
    names, qualifier = [sheet.wording(step).name for step in steps], sheet.wording(steps[0]).qualifier
    names = [f"the {name}" if is_new(name) else name for name in names]
    if len(names) == 1:
        return f"What is {names[0]}{qualifier}?"
    return f"What are {listed(_gathered(names))}{qualifier}, respectively?"


def _gathered(names: Sequence[str]) -> list[str]:
    """Neighbours share their noun: "the weight w₁" and "the weight w₂" become "the weights w₁" and "w₂"."""
    gathered = []
    for noun, alike in groupby(names, lambda name: name.rpartition(" ")[0]):
        first, *others = alike
        if others and noun in _PLURALS:
            first, others = _PLURALS[noun] + first.removeprefix(noun), [each.split()[-1] for each in others]
        gathered += [first, *others]
    return gathered


def precision(places: int) -> str:
    """What follows the task of a NAT."""
    return f"(Round off to {counted(places, 'decimal place')}.)" if places else "(Answer as an integer.)"


def is_always_whole(step: Step) -> bool:
    """Whether its formula only chooses among whole numbers, as a step function does."""
    formula = step.formula.parts[0] if isinstance(step.formula, Named) else step.formula
    branches = formula.parts[1:] if isinstance(formula, BySign) else [formula]
    return all(isinstance(branch, Const) and branch.value == int(branch.value) for branch in branches)
