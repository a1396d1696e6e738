"""A finished paper: the score, marks by topic, and a row for each question."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from tutor import texts
from tutor.practice.exam import scoring
from tutor.practice.exam.scoring import in_thirds
from tutor.practice.problem import trail
from tutor.store.papers import Paper
from tutor.topics import skill_ids
from tutor.ui.keys import Key
from tutor.ui.screens.exam.review import ReviewPage, verdict
from tutor.ui.screens.page import Page
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.text import centred, clock, heading, indented, meter, side_by_side, spread, wrap

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


class ResultsPage(Page):
    widest = 96

    def __init__(self, tutor: TutorApp, paper: Paper, at: int = 0) -> None:
        super().__init__(tutor)
        self._paper, self._marks = paper, scoring.all_marks(paper)
        self._menu = Menu([self._item(index) for index in range(len(paper.questions))], str(at))

    def trail(self) -> list[str]:
        return [self._paper.title, "Result"]

    def status(self) -> Text:
        return Text(f"{self._paper.set_at:%d %b %Y} · seed {self._paper.seed}", "muted")

    def keys(self) -> list[Key]:
        return [
            *self._menu.keys("go over it"),
            Key("d", "drill it", partial(self.tutor.drill_question, self._paper, self._menu.at)),
            self.help_key(),
            Key("escape q", "back", self.tutor.open_lobby),
        ]

    def body(self, width: int, height: int) -> list[Text]:
        air = [Text()] if height >= 12 + min(len(self._marks), 16) else []
        lines = [
            *air,
            *indented(self._headline(width - 1), 1),
            *air,
            heading("By topic", width),
            *centred(self._topics(), width),
            *air,
        ]
        columns = Text(" marks   time / budget ", "muted")
        lines.append(Text.assemble(heading("Questions", width - columns.cell_len), columns))
        return lines + self._menu.window(width, height - len(lines))

    def _headline(self, width: int) -> list[Text]:
        paper, marks = self._paper, self._marks
        right = sum(mark > 0 for mark in marks)
        answered = sum(map(scoring.answered, paper.responses))
        score = Text.assemble((f"Score {in_thirds(sum(marks, Fraction()))}", "lit"), (f" of {paper.marks}", "strong"))
        tally = Text(f"{right} right · {answered - right} wrong · {len(marks) - answered} unanswered ")
        lost = -sum((mark for mark in marks if mark < 0), Fraction())
        facts = f"Negative marking cost {in_thirds(lost) if lost else 'nothing'}. "
        facts += (
            "Time ran out."
            if paper.elapsed >= paper.seconds
            else f"You took {clock(paper.elapsed)} of {clock(paper.seconds)}."
        )
        facts += " The paper was interrupted." if paper.interrupted else ""
        return [spread(score, tally, width), *wrap(facts, width, "muted")]

    def _topics(self) -> list[Text]:
        order = {skill: index for index, skill in enumerate(skill_ids())}
        scores: dict[str, tuple[Fraction, int]] = {}
        for question, mark in sorted(
            zip(self._paper.questions, self._marks, strict=True), key=lambda pair: order.get(pair[0].skill, 0)
        ):
            got, out_of = scores.get(topic := trail(question.skill, "")[0], (Fraction(), 0))
            scores[topic] = got + mark, out_of + question.marks
        rows = [
            Text.assemble(
                f"{topic:17}",
                meter(max(float(got / out_of), 0), 8, "good"),
                (f"{in_thirds(got):>4}", "strong"),
                (f"/{out_of:<2}", "muted"),
            )
            for topic, (got, out_of) in scores.items()
        ]
        half = (len(rows) + 1) // 2
        return side_by_side([rows[:half], rows[half:]], 5)

    def _item(self, index: int) -> Item:
        paper = self._paper
        question = paper.questions[index]
        response = paper.responses[index]
        mark = self._marks[index]
        glyph, _, style = verdict(question, response)
        budget = paper.budget(question)
        slow = response.seconds > budget
        status = Text.assemble(
            (f"{glyph} {'+' * (mark > 0) + in_thirds(mark):>2}  ", style),
            (f"{'!' if slow else ' '}{clock(response.seconds)}", "warn" if slow else ""),
            (f" / {clock(budget)} ", "muted"),
        )
        why = scoring.cause(question, response)
        detail = " › ".join(trail(question.skill, question.title))
        detail = f"{texts.mistake_name(why.mistake).capitalize()} ({detail})" if why and why.mistake else detail
        review = partial(self._review, index)
        return Item(str(index), f"{index + 1:2} {question.kind}", detail, status, review, "")

    async def _review(self, index: int) -> None:
        await self.tutor.go(ReviewPage(self.tutor, self._paper, index))
