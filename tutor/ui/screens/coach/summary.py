"""The end of a review: what was done, what it changed, and what comes next."""

from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from tutor import texts
from tutor.practice.coach import report
from tutor.practice.coach.course import Course
from tutor.practice.coach.review import Review, ready_skills
from tutor.practice.coach.scope import studied_topics
from tutor.store.rating import is_live
from tutor.topics import skill_ids
from tutor.ui.base import TutorScreen
from tutor.ui.screens.coach.charts import daily_charts
from tutor.ui.screens.titles import full_title
from tutor.ui.text import definitions, heading, spread
from tutor.ui.widgets.lines import FittedLines, Lines
from tutor.ui.widgets.standing import skill_status, topic_status
from tutor.words import counted, listed, listed_briefly

_MOST_NAMED = 4  # skills in a note
_ROOM_FOR_STANDINGS = 66  # columns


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


class _Results(FittedLines, can_focus=True):
    """The arrow keys scroll it. They are not in the footer, which a phone needs for the way out."""


class SummaryScreen(TutorScreen):
    own_styles = "progress.tcss"
    guides = ("standing",)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "done", "done"),
        Binding("r", "review_more", "review more", tooltip="Go on with this round, or begin another"),
    ]

    def __init__(self, review: Review, another_round: Callable[[], TutorScreen]) -> None:
        super().__init__()
        self._review, self._another_round = review, another_round
        self._outcomes = _outcomes_by_skill(review)

    def body(self) -> ComposeResult:
        with Horizontal(classes="body"):
            with Vertical():
                yield self.pane(_Results(self._draw_results), "This review", "fill")
                yield self.pane(FittedLines(self._draw_topics, "topics"), "Topics", "fill")
            with Vertical(id="outlook", classes="wide-only"):
                yield self.pane(Lines(self._draw_notes), "What comes next")
                yield self.pane(FittedLines(self._draw_days), "Day by day", "fill")

    def trail(self) -> list[str]:
        return ["Review", "Summary"]

    def load(self) -> None:
        self._progress = self.session.store.progress()
        today = self.session.today
        self._standings = {skill: report.standing_of(self._progress, skill, today) for skill in skill_ids()}

    def action_done(self) -> None:
        self.action_back()

    def action_review_more(self) -> None:
        self.tutor.close_screen(self, then=self._another_round())

    def _draw_results(self, width: int, height: int) -> list[Text]:
        """In one column, what comes next follows the results."""
        above = [*self._totals(width), Text(), heading("Skills", width)]
        below = []
        if not self.is_wide:
            below = [Text(), heading("What comes next", width), *self._draw_notes(width)]
        return [*above, *_spaced(self._skill_rows(width), height - len(above + below)), *below]

    def _draw_days(self, width: int, height: int) -> list[Text]:
        today = self.session.today
        return daily_charts(report.daily_series(self._progress, today), today, width, height)

    def _totals(self, width: int) -> list[Text]:
        """Returns the totals, which also say what each mark in the rows means."""
        review = self._review
        minutes = counted(round(review.seconds / 60), "minute") if review.seconds >= 60 else "under a minute"
        counts = Counter(outcome for outcomes in self._outcomes.values() for outcome in outcomes)
        totals = [
            Text.assemble((each.glyph, each.style), f" {counts[each]} {each.words}")
            for each in _OUTCOMES
            if counts[each]
        ]
        in_one_line = Text("   ").join(totals)
        finished = {"lesson": review.whole_lessons, "problem": len(review.results)}
        head = Text(
            f"{listed([counted(count, noun) for noun, count in finished.items() if count])} in {minutes}", "lit"
        )
        return [head, *([in_one_line] if in_one_line.cell_len <= width else totals)]

    def _skill_rows(self, width: int) -> list[Text]:
        lines = []
        for skill, outcomes in self._outcomes.items():
            marks = Text(" ").join(Text(each.glyph, each.style) for each in outcomes)
            if width >= _ROOM_FOR_STANDINGS:
                marks = Text.assemble(marks, "   ", skill_status(self._standings[skill], bar=width // 7))
            lines.append(spread(Text(full_title(skill)), marks, width))
        return lines

    def _draw_topics(self, width: int, height: int) -> list[Text]:
        lines = []
        for topic in studied_topics(self._progress):
            standings = [self._standings[skill] for skill in skill_ids(topic)]
            status = topic_status(self._progress, topic, standings, bar=width // 2)
            lines.append(spread(Text(texts.topic(topic).title), status, width))
        return _spaced(lines, height)

    def _draw_notes(self, width: int) -> list[Text]:
        progress, today = self._progress, self.session.today
        now_ready = ready_skills(progress, today) - self._review.ready_before
        tomorrow = len(report.due_skills(progress, today + timedelta(1)))
        to_fix = [texts.mistake_name(id) for id, made in progress.commonest_mistakes() if is_live(made, today)]
        ready_titles = [texts.skill(skill).title for skill in skill_ids() if skill in now_ready]
        notes = {
            "Now ready": listed_briefly(ready_titles, _MOST_NAMED),
            "Next lesson": texts.topic(lessons[0]).title if (lessons := Course(progress).lessons) else "",
            "Standing": report.headline(progress, today),
            "Tomorrow": f"{counted(tomorrow, 'skill')} due",
            "Watch for": next(iter(to_fix), ""),
        }
        return definitions([(name, text) for name, text in notes.items() if text], width)


def _spaced(rows: list[Text], height: int) -> list[Text]:
    """Puts a blank row above each row, if they still fit."""
    return [line for row in rows for line in (Text(), row)] if 2 * len(rows) <= height else rows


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
