"""Going over one question: the response, the key, the mistake and the worked solution."""

from functools import partial

from rich.text import Text

from tutor import texts
from tutor.engine.numbers import fixed
from tutor.engine.working import Working
from tutor.practice.exam import held, scoring
from tutor.practice.problem import restore, topic_of, trail
from tutor.store.papers import LETTERS, Paper, Question, Response
from tutor.ui.keys import Key
from tutor.ui.page import Stack
from tutor.ui.screens.drill import OneDrillPage
from tutor.ui.screens.reading import ReadingPage
from tutor.ui.text import clock, fitted, heading, indented, wrap
from tutor.ui.widgets import working
from tutor.ui.widgets.menu import Menu
from tutor.ui.widgets.question import Printed

_FIGURE_ROWS = 12


def verdict(question: Question, response: Response) -> tuple[str, str, str]:
    """A glyph, a word and a style."""
    if not scoring.answered(response):
        return "–", "Not a number" if response.typed.strip() else "Unanswered", "muted"
    return ("✓", "Right", "good") if scoring.marks(question, response) > 0 else ("✗", "Wrong", "bad")


def drill_again(stack: Stack, question: Question) -> None:
    stack.session.begin(restore(question.skill, question.title, question.givens), question.skill, "steps")
    stack.session.drill.work.watched = True  # its solution has been on show
    stack.open(OneDrillPage(stack))


class GoingOverPage(ReadingPage):
    guides = ("questions",)

    def __init__(self, stack: Stack, paper: Paper, questions: Menu) -> None:
        """It shows the question that is selected in the result's list, and moves that on."""
        super().__init__(stack)
        self._paper, self._questions = paper, questions
        held.accept_result(self.session.store, paper)

    @property
    def _question(self) -> Question:
        return self._paper.questions[self._questions.at]

    @property
    def _response(self) -> Response:
        return self._paper.responses[self._questions.at]

    def trail(self) -> list[str]:
        return [
            f"Question {self._questions.at + 1} of {len(self._paper.questions)}",
            *trail(self._question.skill, self._question.title),
        ]

    def topic(self) -> str | None:
        return topic_of(self._question.skill)

    def status(self) -> Text:
        return Text(f"{clock(self._response.seconds)} of {clock(self._paper.budget(self._question))}", "muted")

    def keys(self) -> list[Key]:
        return [
            Key("enter tab right", "next", partial(self._turn, 1)),
            Key("shift+tab left", "previous", partial(self._turn, -1)),
            Key("ctrl+r", "drill it", partial(drill_again, self.stack, self._question)),
            *super().keys(),
        ]

    def lay_out(self, width: int) -> list[Text]:
        printed = Printed(self._question)
        lines = [*indented(self._outcome(width - 1), 1), Text(), *printed.words(width)]
        return [*lines, *printed.figure(width, _FIGURE_ROWS), *self._options(width), *self._solution(printed, width)]

    def _turn(self, by: int) -> None:
        self._questions.move(by)
        self.start_afresh()

    def _outcome(self, width: int) -> list[Text]:
        question, response = self._question, self._response
        glyph, word, style = verdict(question, response)
        given, key = (", ".join(LETTERS[index] for index in each) for each in (response.picked, question.keys))
        if accepted := question.accepted:
            given = response.typed[:20]
            key = " to ".join(dict.fromkeys(fixed(end, accepted.places) for end in (accepted.low, accepted.high)))
        line = Text.assemble(
            (f"{glyph} {word}  {scoring.signed(scoring.marks(question, response))}", style),
            ("    Your response  ", "muted"),
            (given or "none", "strong"),
            ("    Key  ", "muted"),
            (key, "strong"),
        )
        why = scoring.cause(question, response)
        return [line, *(wrap(why.message, width, "bad", Text("  ")) if why else ())]

    def _options(self, width: int) -> list[Text]:
        lines, column = [], max((len(option.text) for option in self._question.options), default=0)
        for index, option in enumerate(self._question.options):
            is_key, chosen = index in self._question.keys, index in self._response.picked
            glyph, colour = ("✓", "good") if is_key else ("✗", "bad") if chosen else (" ", "muted")
            lead = Text(f"{'you' if chosen else '':3} {glyph} {LETTERS[index]}  ", colour)
            style = "strong" if is_key else ""
            if self._question.ranked:  # a name will do, and leaves room for the solution
                named = f"   {texts.mistake_name(option.mistake)}" if option.mistake else ""
                lines.append(fitted(Text.assemble(lead, (option.text.ljust(column), style), (named, "muted")), width))
            else:
                lines += wrap(option.text, width, style, lead)
                lines += wrap(option.why, width, "muted", Text(" " * lead.cell_len))
        return lines

    def _solution(self, printed: Printed, width: int) -> list[Text]:
        """Only the steps that this question needs."""
        worked, needed = Working(printed.sheet), set(printed.steps)
        steps = [step for step in worked.steps_with_lines() if step in needed and step.answer.shows_working]
        lines = working.worked_lines(worked.solution(steps), {}, width - 1)
        return [Text(), heading("Worked solution", width), *indented(lines, 1)] if lines else []
