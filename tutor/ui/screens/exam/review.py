"""Going over one question: the response, the key, the mistake and the worked solution."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from tutor import texts
from tutor.engine.working import Working
from tutor.practice.exam import scoring
from tutor.store.papers import Paper, Question, Response
from tutor.ui.keys import Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets import working
from tutor.ui.widgets.question import LETTERS, Printed
from tutor.ui.widgets.scroll import Scroll
from tutor.ui.widgets.text import clock, fitted, heading, indented, wrap

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_FIGURE_ROWS = 14


def verdict(question: Question, response: Response) -> tuple[str, str, str]:
    """A glyph, a word and a style."""
    if not scoring.answered(response):
        return "–", "Unanswered", "muted"
    return ("✓", "Right", "good") if scoring.marks(question, response) > 0 else ("✗", "Wrong", "bad")


class ReviewPage(Page):
    widest = 96
    _question: Question
    _laid_out: dict[int, list[Text]]  # by width

    def __init__(self, tutor: TutorApp, paper: Paper, at: int) -> None:
        super().__init__(tutor)
        self._paper = paper
        self._turn_to(at)

    def trail(self) -> list[str]:
        return ["Result", f"Question {self._at + 1} of {len(self._paper.questions)}", self._question.title]

    def status(self) -> Text:
        return Text(f"{clock(self._response.seconds)} of {clock(self._paper.budget(self._question))}", "muted")

    def keys(self) -> list[Key]:
        return [
            Key("right enter tab", "next", partial(self._turn_to, self._at + 1), label="→"),
            Key("left shift+tab", "previous", partial(self._turn_to, self._at - 1), label="←"),
            *self._scroll.controls(),
            Key("space", "", partial(self._scroll.page, 1)),
            Key("d", "drill it", partial(self.tutor.drill_question, self._paper, self._at)),
            self.help_key(),
            Key("escape q", "back", partial(self.tutor.open_results, self._paper, self._at)),
        ]

    def body(self, width: int, height: int) -> list[Text]:
        if width not in self._laid_out:
            printed = Printed(self._question)
            lines = [*indented(self._outcome(width - 1), 1), Text(), *printed.words(width)]
            lines += [*self._options(width), *self._solution(printed, width), Text()]
            lines += printed.figure(width, _FIGURE_ROWS, printed.terms)
            self._laid_out = {width: lines}
        return self._scroll.window(self._laid_out[width], height)

    def _turn_to(self, at: int) -> None:
        self._at = at % len(self._paper.questions)
        self._scroll = Scroll()
        self._laid_out = {}
        self._question = self._paper.questions[self._at]
        self._response = self._paper.responses[self._at]

    def _outcome(self, width: int) -> list[Text]:
        question, response = self._question, self._response
        glyph, word, style = verdict(question, response)
        mark = scoring.marks(question, response)
        given, key = (", ".join(LETTERS[index] for index in each) for each in (response.picked, question.keys))
        if accepted := question.accepted:
            ends = dict.fromkeys(
                f"{end:.{accepted.places}f}".replace("-", "−") for end in (accepted.low, accepted.high)
            )
            given, key = response.typed[:20], " to ".join(ends)
        line = Text.assemble(
            (f"{glyph} {word}  {'+' * (mark > 0)}{scoring.in_thirds(mark)}", style),
            ("    Your response  ", "muted"),
            (given or "none", "strong"),
            ("    Key  ", "muted"),
            (key, "strong"),
        )
        why = scoring.cause(question, response)
        return [line, *(wrap(why.message, width, "bad", Text("  ")) if why else ())]

    def _options(self, width: int) -> list[Text]:
        lines = []
        for index, option in enumerate(self._question.options):
            is_key = index in self._question.keys
            lead = Text(f" {'▸' if is_key else ' '} {LETTERS[index]}  ", "good" if is_key else "muted")
            if self._question.ranked:  # a name will do, and leaves room for the solution
                named = f"   {texts.mistake_name(option.mistake)}" if option.mistake else ""
                lines.append(
                    fitted(Text.assemble(lead, (option.text, ("strong" if is_key else "")), (named, "muted")), width)
                )
            else:
                lines += wrap(option.text, width, ("strong" if is_key else ""), lead)
                lines += wrap(option.why, width, "muted", Text(" " * 6))
        return lines

    def _solution(self, printed: Printed, width: int) -> list[Text]:
        """Only the steps that this question needs."""
        sheet = printed.sheet
        worked = Working(sheet)
        needed = set(sheet.behind(sheet.steps[id] for id in self._question.steps))
        steps = [
            step
            for step in sheet.steps.values()
            if step in needed and step.answer.shows_working and worked.has_line(step)
        ]
        lines = working.worked_lines([(step, worked.line(step, sheet.value(step))) for step in steps], {}, width - 1)
        return [Text(), heading("Worked solution", width), *indented(lines, 1)] if lines else []
