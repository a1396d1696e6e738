"""Sets of questions that never change, from content/sets/. They can be drilled, or sat as a paper.

The exam screen lists them without building any, so the engine is imported only where it is used.
"""

from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct, field

from tutor import texts
from tutor.practice import problem as problems
from tutor.practice.presets import FIXED_SETS
from tutor.store.papers import LETTERS, Kind, Option, Question, Range
from tutor.store.records import Progress

if TYPE_CHECKING:
    from tutor.engine.worksheet import Step

NAMES = FIXED_SETS


class FixedQuestion(Struct, forbid_unknown_fields=True):
    source: str
    about: str
    ours: str  # says which parts are not the source's
    skill: str  # which draws fresh problems of the same shape
    kind: Kind = field(name="type")
    marks: int
    asks: list[str]
    givens: dict[str, Any] = field(name="problem")
    options: list[str] = []  # by default, those of a step that is a choice
    key: str = ""  # letters
    range: tuple[Decimal, Decimal] | None = None  # for a NAT, written to the decimals that it asks for

    @property
    def credit(self) -> str:
        return f"{self.source}. {self.ours}"

    def problem(self) -> problems.Problem:
        return problems.restore(self.skill, self.source, self.givens)

    def on_a_paper(self) -> Question:
        """Returns it as an exam question. The key is the one in the set's file, and not the tutor's own answer."""
        from tutor.engine.answers import Choice
        from tutor.practice.exam import stems

        sheet = self.problem().sheet
        steps = list(map(sheet.find, self.asks))
        question = Question(self.skill, self.source, self.givens, self.asks, self.kind, self.marks, task="")
        question.credit = self.credit
        question.keys = sorted(map(LETTERS.index, self.key))
        if isinstance(steps[0].answer, Choice):
            question.task = sheet.wording(steps[0]).name if sheet.wanted else sheet.task
            question.options = self._choices(steps[0], question.keys)
            return question
        question.task = stems.task_for(sheet, steps)
        if self.range:
            places = -int(self.range[0].as_tuple().exponent)
            question.accepted = Range(*self.range, places)
            question.task += f" {stems.precision(places)}"
        else:
            question.options = list(map(Option, self.options))
            question.ranked = True
        return question

    def _choices(self, step: "Step", keys: list[int]) -> list[Option]:
        from tutor.engine.answers import Choice

        assert isinstance(step.answer, Choice)
        reasons = dict(zip(step.answer.options, step.answer.reasons, strict=True))
        options = enumerate(self.options or step.answer.options)
        return [Option(text, reasons[text] if step.answer.explained or at not in keys else "") for at, text in options]


class FixedSet(Struct, forbid_unknown_fields=True):
    title: str
    about: str
    questions: list[FixedQuestion]


@cache
def load(name: str) -> FixedSet:
    return texts.load(f"sets/{name}.toml", FixedSet)


def sources_met(name: str, progress: Progress) -> set[str]:
    """Returns the sources of the questions whose keys have been seen, in a paper's result or in a recent drill."""
    fixed = load(name)
    if any(paper.title == fixed.title for paper in progress.papers.values()):
        return {question.source for question in fixed.questions}
    return sources_drilled(name, progress)


def sources_drilled(name: str, progress: Progress) -> set[str]:
    """Returns the sources of the questions that a recent drill has worked to the end."""
    sources = {question.source for question in load(name).questions}
    return sources & {drill.posed.title for drill in progress.ended.values() if drill.finished}
