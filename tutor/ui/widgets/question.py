"""An exam question as it is printed: its words, its figure and its options."""

from functools import cached_property

from rich.text import Text
from textual.message import Message

from tutor.engine.worksheet import Worksheet
from tutor.practice.exam.scoring import terms
from tutor.practice.exam.stems import Stem
from tutor.store.papers import LETTERS, Question, Response
from tutor.ui.text import option_lines, worded, wrap
from tutor.ui.widgets.board import givens_board
from tutor.ui.widgets.lines import FittedLines

_LEAST_FIGURE = 6  # rows; it is better to scroll than to have less
_ROOMY = 22  # rows for the question, from which its parts stand apart


def as_given(response: Response) -> str:
    """Returns the text that was typed, or the letters that were picked."""
    return response.typed or ", ".join(LETTERS[option] for option in response.picked)


class QuestionSheet(FittedLines):
    """It tells its screen when part of it goes out of view or comes back, since a thin scrollbar is easy to miss."""

    class ViewChanged(Message):
        pass

    @property
    def has_more_below(self) -> bool:
        return self.scroll_y < self.max_scroll_y

    def on_mount(self) -> None:
        for attribute in ("scroll_y", "virtual_size"):
            self.watch(self, attribute, self.on_resize, init=False)

    def on_resize(self) -> None:
        self.post_message(self.ViewChanged())


class Printed:
    def __init__(self, question: Question) -> None:
        self.question = question

    @cached_property
    def stem(self) -> Stem:
        return Stem(self.question)

    @cached_property
    def _on_paper(self) -> Worksheet:
        return self.stem.on_paper()

    @property
    def sheet(self) -> Worksheet:
        return self.stem.sheet

    def words(self, width: int) -> list[Text]:
        return wrap(self.question.credit, width, "muted") + worded(self.stem.words, self.stem.task, width)

    def figure(self, width: int, height: int) -> list[Text]:
        """Draws the figure, with the question's terms on the rule beneath it."""
        return givens_board(self._on_paper, self.stem.steps, terms(self.question), width, max(height, _LEAST_FIGURE))

    def whole(self, picked: list[int], width: int, height: int) -> list[Text]:
        """Blank lines part the options in a tall pane, and wherever the figure has no use for those rows."""
        close, airy = (self._options(picked, width, airy=airy) for airy in (False, True))
        if height >= _ROOMY and len(lines := self._above(airy, width, height)) <= height:
            return _with_margin(lines, height)
        lines = self._above(close, width, height)
        if len(lines) - len(close) + len(airy) <= height:
            lines[len(lines) - len(close) :] = airy
        return _with_margin(lines, height)

    def above(self, options: list[Text], width: int, height: int) -> list[Text]:
        """Draws the whole question, above options that have been drawn in another way."""
        return _with_margin(self._above(options, width, height), height)

    def _above(self, options: list[Text], width: int, height: int) -> list[Text]:
        """The figure takes the room that the words and these options leave."""
        words = self.words(width)
        return [*words, *self.figure(width, height - len(words) - len(options)), *options]

    def _options(self, picked: list[int], width: int, *, airy: bool) -> list[Text]:
        if not self.question.options:
            return []
        empty, ticked = ("[ ]", "[x]") if self.question.kind == "MSQ" else ("( )", "(●)")
        leads = []
        for index, letter in enumerate(LETTERS):
            box = (f" {ticked} ", "lit") if index in picked else (f" {empty} ", "muted")
            leads.append(Text.assemble(box, (f"{letter}  ", "lit")))
        return option_lines(leads, self.stem.options, width, airy=airy)


def _with_margin(lines: list[Text], height: int) -> list[Text]:
    """One blank line stands above the question, if there are rows to spare."""
    return [Text(), *lines] if height - len(lines) >= 2 else lines
