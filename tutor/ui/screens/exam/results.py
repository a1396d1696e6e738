"""A finished paper: the score, marks by topic, and a row for each question."""

from collections.abc import Callable
from fractions import Fraction
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from tutor import texts
from tutor.practice.codes.making import is_printed
from tutor.practice.exam import afterwards, held, saving, scoring
from tutor.practice.exam.scoring import in_thirds
from tutor.practice.exam.sitting import Sitting
from tutor.store.papers import Paper
from tutor.ui.base import TutorScreen
from tutor.ui.screens.exam import notices
from tutor.ui.screens.exam.outcome import outcome, percent, verdict
from tutor.ui.screens.titles import full_title
from tutor.ui.text import alert, clock, fitted, meter, side_by_side, spread, width_of, wrap
from tutor.ui.widgets.lines import FittedLines, Lines
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.question import Printed
from tutor.ui.widgets.standing import colour_of

_HIDDEN = "The marks are hidden while this paper can be continued."
_ENDS_THE_OFFER = "See the answers? After that, you can't continue this paper."


class ResultsScreen(TutorScreen):
    """While a paper that ran out on a frozen link can be continued, nothing here says which answers were wrong."""

    own_styles = "exam.tcss"
    guides = ("questions", "result")
    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go_over", "go over", priority=True, tooltip="See this question's key and solution"),
        Binding("u", "continue", "continue", tooltip="Continue this paper from when you last pressed a key"),
        Binding("tab", "show_topics(True)", "topics", tooltip="Your marks in each topic"),
        Binding("tab", "show_topics(False)", "questions", tooltip="Your marks for each question"),
        Binding("ctrl+r", "drill", "drill it", tooltip="Work this question again, step by step"),
        Binding("t", "plan", "plan", tooltip="See your days and mocks up to the exam"),
    ]

    def __init__(self, paper: Paper, screen_for: Callable[[Sitting], TutorScreen]) -> None:
        """`screen_for` makes the screen on which the paper is continued."""
        super().__init__()
        self._screen_for = screen_for
        self._paper = paper
        self._marks = scoring.all_marks(paper)
        self._can_continue = False
        self._comes_back = ""
        self._hides_marks = self._filled_narrow = False
        self._questions = Menu(id="marks")
        self._mistake = Lines(self._draw_mistake, "mistake", "unless-wide")
        self._preview = FittedLines(self._draw_preview, "preview")

    def body(self) -> ComposeResult:
        with Vertical(classes="body"):
            yield self.pane(Lines(self._draw_score, "score"), "Your score")
            yield self.pane(Lines(self._draw_topics, "by-topic"), "By topic", "titled")
            yield self.pane(self._questions, "Questions: marks and time", "titled")
            yield self._mistake
            yield self.pane(self._preview, "This question", "wide-only")

    def trail(self) -> list[str]:
        return [self._paper.title, "Result"]

    def status(self) -> Text:
        day = "" if self.is_narrow else f"{self._paper.set_at:%d %b %Y} · "
        if self._paper.questions[0].credit:  # a fixed set is the same for every seed
            return Text(day.removesuffix(" · "), "muted")
        return Text(f"{day}seed {self._paper.seed}", "muted")

    def load(self) -> None:
        self._can_continue = self._frozen() is not None
        self._filled_narrow = self.is_narrow
        self._hides_marks = self._can_continue or self._is_open_elsewhere()
        self._comes_back = afterwards.what_comes_back(self._paper, self.session.store.progress(), self.session.today)
        self._questions.fill(list(map(self._item, range(len(self._marks)))))

    def on_resize(self) -> None:
        if self._filled_narrow != self.is_narrow:
            self.load()

    def note_input(self) -> None:
        if self._can_continue:
            held.note_result_seen(self.session.store, self._paper)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "show_topics":
            return self.is_narrow and self.has_class("-short") and parameters != (self.has_class("shows-topics"),)
        if action == "plan":
            return not self._hides_marks
        return action != "continue" or self._can_continue

    def on_option_list_option_highlighted(self) -> None:
        self._preview.scroll_home(animate=False, immediate=True)
        self._preview.redraw()
        self._mistake.redraw()

    def action_show_topics(self, shown: bool) -> None:
        self.set_class(shown, "shows-topics")
        self.refresh_bindings()

    def action_go_over(self) -> None:
        from tutor.ui.screens.exam.going_over import GoingOverScreen

        self._reveal(lambda: self.app.push_screen(GoingOverScreen(self._paper, self._at, self._select)))

    def action_drill(self) -> None:
        from tutor.ui.screens.exam.going_over import drill_again

        self._reveal(lambda: drill_again(self.tutor, self._paper.questions[self._at]))

    async def action_plan(self) -> None:
        """Home opens the plan. The plan leads to papers and so to this screen, which therefore can't import it."""
        app = self.tutor
        app.go_to(lambda: None)
        await app.top.run_action("plan")

    def action_continue(self) -> None:
        if paper := self._frozen():
            self.tutor.close_screen(self, then=self._screen_for(Sitting(self.session, paper)))
        else:
            self._leave_it_to_the_other_terminal()

    def _leave_it_to_the_other_terminal(self) -> None:
        self.tutor.close_screen(self)
        self.tutor.say(notices.LOST_TO_ANOTHER_TERMINAL)

    @property
    def _at(self) -> int:
        return self._questions.highlighted or 0

    def _select(self, at: int) -> None:
        self._questions.highlighted = at

    def _frozen(self) -> Paper | None:
        """Returns this paper as it is stored, if it can be continued."""
        paper = held.frozen_paper(self.session.store)
        return paper if paper and paper.id == self._paper.id else None

    def _is_open_elsewhere(self) -> bool:
        paper = held.unfinished_paper(self.session.store)
        return paper is not None and paper.id == self._paper.id

    def _reveal(self, show_a_key: Callable[[], object]) -> None:
        """Shows an answer, which ends any offer to continue.

        It asks first, since a link that was frozen may bring an Enter that was typed long ago.
        """

        def accept_and_show() -> None:
            if self._is_open_elsewhere():
                self._leave_it_to_the_other_terminal()
            else:
                held.accept_result(self.session.store, self._paper)
                show_a_key()

        if self._frozen():
            self.tutor.confirm(_ENDS_THE_OFFER, "see them", accept_and_show)
        else:
            accept_and_show()

    def _item(self, index: int) -> Item:
        question = self._paper.questions[index]
        response = self._paper.responses[index]
        glyph, _, style = verdict(question, response)
        budget = self._paper.budget(question)
        slow = response.seconds > budget
        status = Text.assemble(
            "" if self._hides_marks else (f"{glyph} {scoring.signed(self._marks[index]):>2} ", style),
            (f"{'!' if slow else ' '}{clock(response.seconds)}", "warn" if slow else ""),
            ("" if self.is_narrow else f" of {clock(budget)}", "muted"),
        )
        if self.is_narrow:
            return Item(str(index), f"{index + 1:2} {question.title}", "", self.action_go_over, status, key="")
        detail = full_title(question.skill, question.title)
        return Item(str(index), f"{index + 1:2} {question.kind}", detail, self.action_go_over, status, key="")

    def _draw_score(self, width: int) -> list[Text]:
        paper, marks = self._paper, self._marks
        total = sum(marks, Fraction())
        score = Text.assemble((f"Score {in_thirds(total)}", "lit"), (f" out of {paper.marks}", "strong"))
        if self._can_continue:
            return [score, *notices.offer_to_continue(paper, width)]
        if self._hides_marks:
            return [score, *alert(notices.LOST_TO_ANOTHER_TERMINAL, width)]
        right = sum(mark > 0 for mark in marks)
        answered = sum(map(scoring.answered, paper.responses))
        tally = Text(f"{right} right · {answered - right} wrong · {len(marks) - answered} unanswered")
        facts = wrap(" ".join(self._facts()), width, "muted") + alert(saving.cost_of_the_habit(paper), width)
        if self._comes_back:
            facts += wrap(f"{self._comes_back} Press t for your plan.", width)
        if self.is_wide:
            share = float(total / paper.marks)
            bar = Text.assemble(meter(max(share, 0), width - 6, colour_of(share)), percent(share).rjust(6))
            return [score, Text(), bar, Text(), tally, *facts]
        if score.cell_len + tally.cell_len < width:
            return [spread(score, tally, width), *facts]
        return [score, tally, *facts]

    def _facts(self) -> list[str]:
        paper = self._paper
        lost = -sum((mark for mark in self._marks if mark < 0), Fraction())
        facts = [f"Negative marking cost {in_thirds(lost) if lost else 'nothing'}."]
        if paper.elapsed < paper.seconds and is_printed(paper):
            facts.append("The times here leave out the time that you spent on paper.")
        elif paper.elapsed < paper.seconds:
            facts.append(f"You took {clock(paper.elapsed)} of {clock(paper.seconds)}.")
        else:
            facts.append("Time ran out.")
        if paper.given_back:
            facts.append(f"You continued after a frozen link, and {clock(paper.given_back)} was given back.")
        elif paper.interrupted:
            facts.append("It was paused or interrupted.")
        if met := sum(question.met for question in paper.questions):
            which = "all" if met == len(paper.questions) else met
            facts.append(f"You had met {which} of its questions before. Only new ones count towards your standings.")
        return facts

    def _draw_topics(self, width: int) -> list[Text]:
        if self._hides_marks:
            return wrap(_HIDDEN, width, "muted")
        scores = scoring.by_topic(self._paper)
        column = max(map(len, scores)) + 1
        bar = max(6, min(width // 2 - column - 13, 20))
        rows = [
            Text.assemble(
                topic.ljust(column),
                meter(max(float(got / out_of), 0), bar, "good"),
                (f"{in_thirds(got):>4}", "strong"),
                (f" of {out_of:<2}", "muted"),
            )
            for topic, (got, out_of) in scores.items()
        ]
        half = (len(rows) + 1) // 2
        in_two_columns = side_by_side([rows[:half], rows[half:]], 3)
        return in_two_columns if width_of(in_two_columns) <= width else rows

    def _draw_mistake(self, width: int) -> list[Text]:
        """This is always one line, so that the list above it keeps still."""
        question = self._paper.questions[self._at]
        why = scoring.cause(question, self._paper.responses[self._at])
        if self._hides_marks or not (why and why.mistakes):
            left_out_of_its_row = f"{question.kind} · {full_title(question.skill, question.title)}"
            return [fitted(Text(left_out_of_its_row if self.is_narrow else "", "muted"), width)]
        names = ("" if why.sure else "perhaps ") + "; or ".join(map(texts.mistake_name, why.mistakes))
        return [fitted(Text(f"✗ Question {self._at + 1}: {names}", "bad"), width)]

    def _draw_preview(self, width: int, height: int) -> list[Text]:
        if self._hides_marks:
            return wrap(_HIDDEN, width, "muted")
        question = self._paper.questions[self._at]
        response = self._paper.responses[self._at]
        printed = Printed(question)
        said = [*outcome(question, response, width, printed.stem.respell), Text()]
        return said + printed.whole(response.picked, width, height - len(said))
