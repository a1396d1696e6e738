"""The end of a review: what was done, what it changed, and what comes next."""

from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import Binding, BindingType

from tutor import texts
from tutor.practice.coach import report
from tutor.practice.coach.review import Review, ready_skills
from tutor.practice.problem import trail
from tutor.store.rating import is_live
from tutor.topics import TOPICS, skill_ids
from tutor.ui.base import TutorScreen
from tutor.ui.screens.reading import ReadingScreen
from tutor.ui.text import definitions, heading, spread
from tutor.ui.widgets.standing import skill_status, topic_status
from tutor.words import counted, listed_briefly

_MOST_NAMED = 4  # skills in a note


class _Outcome(NamedTuple):
    glyph: str
    words: str
    style: str


_UNAIDED, _HELPED, _WATCHED, _SKIPPED = _OUTCOMES = (
    _Outcome("✓", "with no help", "good"),
    _Outcome("◐", "with a hint or a slip", "warn"),
    _Outcome("○", "watched", "accent"),
    _Outcome("–", "skipped", "muted"),
)


class SummaryScreen(ReadingScreen):
    guides = ("standing",)
    titles = ("This review", "What comes next")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "back", "done"),
        Binding("r", "review_more", "review more", tooltip="Go on with this round, or begin another"),
    ]

    def __init__(self, review: Review, another_round: Callable[[], TutorScreen]) -> None:
        super().__init__()
        self._review, self._another_round = review, another_round
        self._outcomes = _outcomes_by_skill(review)

    def trail(self) -> list[str]:
        return ["Review", "Summary"]

    def load(self) -> None:
        self._progress, today = self.session.store.progress(), self.session.today
        self._standings = {skill: report.standing_of(self._progress, skill, today) for skill in skill_ids()}

    def action_review_more(self) -> None:
        self.tutor.close_screen(self, then=self._another_round())

    def lay_out(self, width: int) -> list[Text]:
        done = [*self._gap, *self._totals(width), Text(), heading("Skills", width), *self._skill_rows(width)]
        if self.is_wide:
            return done
        return [*done, Text(), heading("What comes next", width), *self._notes(width)]

    def beside(self, width: int) -> list[Text]:
        return [*self._notes(width), Text(), heading("Topics", width), *self._topic_rows(width)]

    @property
    def _gap(self) -> list[Text]:
        return [Text()] if self.is_wide and self.has_class("-tall") else []

    def _totals(self, width: int) -> list[Text]:
        """They also say what each mark in the rows means."""
        review = self._review
        minutes = counted(round(review.seconds / 60), "minute") if review.seconds >= 60 else "under a minute"
        counts = Counter(outcome for outcomes in self._outcomes.values() for outcome in outcomes)
        totals = [
            Text.assemble((each.glyph, each.style), f" {counts[each]} {each.words}")
            for each in _OUTCOMES
            if counts[each]
        ]
        in_one_line = Text("   ").join(totals)
        head = Text(f"{counted(len(review.results), 'problem')} in {minutes}", "lit")
        return [head, *([in_one_line] if in_one_line.cell_len <= width else totals)]

    def _skill_rows(self, width: int) -> list[Text]:
        lines = []
        for skill, outcomes in self._outcomes.items():
            marks = Text(" ").join(Text(each.glyph, each.style) for each in outcomes)
            if not self.is_narrow:
                marks = Text.assemble(marks, "   ", skill_status(self._standings[skill], bar=width // 7))
            lines += [*self._gap, spread(Text(_full_title(skill)), marks, width)]
        return lines

    def _topic_rows(self, width: int) -> list[Text]:
        lines = []
        for topic in TOPICS:
            status = topic_status([self._standings[skill] for skill in skill_ids(topic)], bar=width // 3)
            lines += [*self._gap, spread(Text(texts.topic(topic).title), status, width)]
        return lines

    def _notes(self, width: int) -> list[Text]:
        progress, today = self._progress, self.session.today
        now_ready = ready_skills(progress, today) - self._review.ready_before
        tomorrow = sum(report.standing_of(progress, skill, today + timedelta(1)).is_due for skill in skill_ids())
        to_fix = [texts.mistake_name(id) for id, made in progress.commonest_mistakes() if is_live(made, today)]
        ready_titles = [texts.skill(skill).title for skill in skill_ids() if skill in now_ready]
        notes = {
            "Now ready": listed_briefly(ready_titles, _MOST_NAMED),
            "Standing": report.headline(progress, today),
            "Tomorrow": f"{counted(tomorrow, 'skill')} due",
            "Watch for": next(iter(to_fix), ""),
        }
        return [*self._gap, *definitions([(name, text) for name, text in notes.items() if text], width)]


def _outcomes_by_skill(review: Review) -> dict[str, list[_Outcome]]:
    """The skills are in the order in which they were set. A problem that was left part-way has no outcome yet."""
    settled = Counter(pick.skill for pick in review.picks[: len(review.results) + review.skipped])
    by_skill = {}
    for skill, problems in settled.items():
        finished = [_outcome_of(result.score) for result in review.results if result.problem.skill == skill]
        by_skill[skill] = finished + [_SKIPPED] * (problems - len(finished))
    return by_skill


def _outcome_of(score: float | None) -> _Outcome:
    if score is None:
        return _WATCHED
    return _UNAIDED if score == 1 else _HELPED


def _full_title(skill: str) -> str:
    return " › ".join(trail(skill, texts.skill(skill).title))
