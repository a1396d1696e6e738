"""An exam question as it is printed: its words, its figure and its options."""

from fractions import Fraction
from functools import cached_property

from rich.text import Text

from tutor.engine.worksheet import Worksheet
from tutor.practice.exam.scoring import in_thirds
from tutor.practice.problem import restore
from tutor.store.papers import Question
from tutor.ui.widgets.board import givens_board
from tutor.ui.widgets.text import option_lines, worded
from tutor.words import counted

LETTERS = "ABCD"


class Printed:
    def __init__(self, question: Question) -> None:
        self.question = question
        self._boards: dict[tuple[int, int, str], list[Text]] = {}

    @cached_property
    def sheet(self) -> Worksheet:
        return restore(self.question.skill, self.question.title, self.question.givens).sheet

    @property
    def terms(self) -> str:
        question = self.question
        how = {
            "MCQ": f"one option, {in_thirds(-Fraction(question.marks, 3))} if wrong",
            "MSQ": "one or more options",
            "NAT": "a number",
        }
        return f"{question.kind} · {counted(question.marks, 'mark')} · {how[question.kind]}"

    def words(self, width: int) -> list[Text]:
        return worded(self.sheet.setting, self.question.task, width)

    def figure(self, width: int, height: int, label: str = "") -> list[Text]:
        if (key := (width, height, label)) not in self._boards:
            steps = self.sheet.behind(self.sheet.steps[id] for id in self.question.steps)
            self._boards = {key: givens_board(self.sheet, steps, label, width, height)}
        return self._boards[key]

    def options(self, picked: list[int], width: int, *, airy: bool = False) -> list[Text]:
        marks = ("[ ]", "[x]") if self.question.kind == "MSQ" else ("( )", "(●)")
        leads = [
            Text.assemble(
                (f" {marks[index in picked]} ", "lit" if index in picked else "muted"), (f"{letter}  ", "lit")
            )
            for index, letter in enumerate(LETTERS)
        ]
        return option_lines(leads, [option.text for option in self.question.options], width, airy=airy)
