"""A finished paper: the score, marks by topic, and a row for each question."""

from fractions import Fraction
from functools import partial

from rich.text import Text

from tutor import texts
from tutor.practice.exam import held, scoring
from tutor.practice.exam.scoring import in_thirds
from tutor.practice.problem import trail
from tutor.store.papers import Paper
from tutor.ui.keys import Action, Key
from tutor.ui.page import Stack
from tutor.ui.screens.choosing import MenuPage
from tutor.ui.screens.exam.going_over import GoingOverPage, drill_again, verdict
from tutor.ui.text import alert, centred, clock, fitted, heading, indented, meter, side_by_side, spread, wrap
from tutor.ui.widgets.menu import Item


def frozen_note(paper: Paper, how: str = "you can take") -> str:
    return f"Time ran out {clock(paper.silence)} after your last key. If your link froze, {how} it up from there."


class ResultsPage(MenuPage):
    verb = "go over it"
    guides = ("questions",)

    def __init__(self, stack: Stack, paper: Paper, take_up: Action | None = None) -> None:
        """`take_up` is given where the paper may go on from the last key."""
        super().__init__(stack)
        self._take_up = take_up
        self._paper, self._marks = paper, scoring.all_marks(paper)
        self._mistakes: dict[int, str] = {}  # by question, once looked for

    def trail(self) -> list[str]:
        return [self._paper.title, "Result"]

    def status(self) -> Text:
        return Text(f"{self._paper.set_at:%d %b %Y} · seed {self._paper.seed}", "muted")

    def items(self) -> list[Item]:
        return list(map(self._item, range(len(self._marks))))

    def keys(self) -> list[Key]:
        question = self._paper.questions[self.menu.at]
        take_up = [Key("u", "take it up", self._take_up)] if self._take_up else []
        return [*super().keys(), *take_up, Key("ctrl+r", "drill it", partial(drill_again, self.stack, question))]

    def note_input(self) -> None:
        if self._take_up:
            held.note_result_seen(self.session.store, self._paper)

    def body(self, width: int, height: int) -> list[Text]:
        air = [Text()] if height >= 13 + min(len(self._marks), 16) else []
        columns = Text(" marks   time / budget ", "muted")
        lines = [
            *air,
            *indented(self._headline(width - 1), 1),
            *air,
            heading("By topic", width),
            *centred(self._topics(), width),
            *air,
            Text.assemble(heading("Questions", width - columns.cell_len), columns),
        ]
        lines += self.menu.window(width, height - len(lines) - 1)
        return [*lines, fitted(Text(self._mistake(self.menu.at), "bad"), width)]

    def _mistake(self, at: int) -> str:
        if at not in self._mistakes:
            why = scoring.cause(self._paper.questions[at], self._paper.responses[at])
            self._mistakes[at] = ""
            if why and why.mistake:
                perhaps = "" if why.sure else "perhaps "
                self._mistakes[at] = f"   ✗ Question {at + 1}: {perhaps}{texts.mistake_name(why.mistake)}"
        return self._mistakes[at]

    def _headline(self, width: int) -> list[Text]:
        paper, marks = self._paper, self._marks
        right, answered = sum(mark > 0 for mark in marks), sum(map(scoring.answered, paper.responses))
        score = Text.assemble(
            (f"Score {in_thirds(sum(marks, Fraction()))}", "lit"), (f" out of {paper.marks}", "strong")
        )
        tally = Text(f"{right} right · {answered - right} wrong · {len(marks) - answered} unanswered ")
        lost = -sum((mark for mark in marks if mark < 0), Fraction())
        facts = [
            f"Negative marking cost {in_thirds(lost) if lost else 'nothing'}.",
            f"You took {clock(paper.elapsed)} of {clock(paper.seconds)}."
            if paper.elapsed < paper.seconds
            else "Time ran out.",
            self._interruption(),
        ]
        offer = alert(frozen_note(paper, "press u to take"), width) if self._take_up else []
        return [spread(score, tally, width), *wrap(" ".join(facts), width, "muted"), *offer]

    def _interruption(self) -> str:
        if self._paper.given_back:
            return f"You took it up again from your last key, and {clock(self._paper.given_back)} was given back."
        return "It was paused or interrupted." if self._paper.interrupted else ""

    def _topics(self) -> list[Text]:
        rows = [
            Text.assemble(
                f"{topic:17}",
                meter(max(float(got / out_of), 0), 6, "good"),
                (f"{in_thirds(got):>4}", "strong"),
                (f" of {out_of:<2}", "muted"),
            )
            for topic, (got, out_of) in scoring.by_topic(self._paper).items()
        ]
        half = (len(rows) + 1) // 2
        return side_by_side([rows[:half], rows[half:]], 3)

    def _item(self, index: int) -> Item:
        question, response, mark = self._paper.questions[index], self._paper.responses[index], self._marks[index]
        glyph, _, style = verdict(question, response)
        budget = self._paper.budget(question)
        slow = response.seconds > budget
        status = Text.assemble(
            (f"{glyph} {scoring.signed(mark):>2}  ", style),
            (f"{'!' if slow else ' '}{clock(response.seconds)}", "warn" if slow else ""),
            (f" / {clock(budget)} ", "muted"),
        )
        detail = " › ".join(trail(question.skill, question.title))
        return Item(str(index), f"{index + 1:2} {question.kind}", detail, self._go_over, status, key="")

    def _go_over(self) -> None:
        self.stack.open(GoingOverPage(self.stack, self._paper, self.menu))
