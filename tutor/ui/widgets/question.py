"""An exam question as it is printed: its words, its figure and its options."""

from fractions import Fraction
from functools import cached_property

from rich.text import Text

from tutor.engine.worksheet import Step, Worksheet
from tutor.practice.exam.scoring import in_thirds
from tutor.practice.problem import restore
from tutor.store.papers import LETTERS, Question
from tutor.ui.text import option_lines, worded
from tutor.ui.widgets.board import givens_board
from tutor.words import counted

_LEAST_FIGURE = 6  # rows; it is better to scroll than to have less


class Printed:
    def __init__(self, question: Question) -> None:
        self.question = question

    @cached_property
    def sheet(self) -> Worksheet:
        return restore(self.question.skill, self.question.title, self.question.givens).sheet

    @property
    def _terms(self) -> str:
        question = self.question
        how = {
            "MCQ": f"one option, {in_thirds(-Fraction(question.marks, 3))} if wrong",
            "MSQ": "one or more options",
            "NAT": "a number",
        }
        return f"{question.kind} · {counted(question.marks, 'mark')} · {how[question.kind]}"

    def words(self, width: int) -> list[Text]:
        return worded(self.sheet.setting, self.question.task, width)

    @property
    def steps(self) -> list[Step]:
        """Those that it asks for, and all that lead to them."""
        return self.sheet.behind(map(self.sheet.find, self.question.steps))

    def figure(self, width: int, height: int) -> list[Text]:
        """With its terms on the rule beneath."""
        return givens_board(self.sheet, self.steps, self._terms, width, max(height, _LEAST_FIGURE))

    def above(self, options: list[Text], width: int, height: int) -> list[Text]:
        """The whole question. Its figure takes the room that the words and these options leave."""
        words = self.words(width)
        return [*words, *self.figure(width, height - len(words) - len(options)), *options]

    def options(self, picked: list[int], width: int, *, airy: bool = False) -> list[Text]:
        marks = ("[ ]", "[x]") if self.question.kind == "MSQ" else ("( )", "(●)")
        leads = [
            Text.assemble(
                (f" {marks[index in picked]} ", "lit" if index in picked else "muted"), (f"{letter}  ", "lit")
            )
            for index, letter in enumerate(LETTERS)
        ]
        if not self.question.options:
            return []
        return option_lines(leads, [option.text for option in self.question.options], width, airy=airy)
