"""The end of a review: what was done, what it changed, and what comes next."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

from rich.text import Text

from tutor import texts
from tutor.practice.coach import report
from tutor.practice.coach.review import Result, Review, ready_skills
from tutor.practice.coach.standing import SHAKY, is_live
from tutor.practice.problem import trail
from tutor.topics import skill_ids
from tutor.ui.keys import Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets.text import definitions, indented, spread
from tutor.words import counted

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


class SummaryPage(Page):
    widest = 84

    def __init__(self, tutor: TutorApp, review: Review) -> None:
        super().__init__(tutor)
        self._review, self._progress = review, self.session.store.progress()

    def trail(self) -> list[str]:
        return ["Review", "Summary"]

    def keys(self) -> list[Key]:
        return [
            Key("r", "another round", self.tutor.start_review),
            self.help_key(),
            Key("enter escape q", "home", self.tutor.open_home),
        ]

    def body(self, width: int, height: int) -> list[Text]:
        review, progress, today = self._review, self._progress, self.session.today
        clean = sum(result.score == 1 for result in review.results)
        done = f"{counted(len(review.results), 'problem')} in {counted(round(review.seconds / 60), 'minute')}"
        head = Text.assemble(("✓ ", "good"), (done, "strong"), f", {clean} with no slip or hint")
        tomorrow = sum(report.standing_of(progress, skill, today + timedelta(1)).is_due for skill in skill_ids())
        notes = [("Standing", report.headline(progress, today)), ("Tomorrow", f"{counted(tomorrow, 'skill')} due")]
        if ready := [
            texts.skill(skill).title for skill in skill_ids() if skill in ready_skills(progress) - review.ready_before
        ]:
            notes.insert(0, ("Now ready", ", ".join(ready[:4]) + (f" and {len(ready) - 4} more" if ready[4:] else "")))
        notes += [("Watch for", texts.mistake_name(id)) for id, made in progress.commonest_mistakes() if is_live(made)][
            :1
        ]
        foot = definitions(notes, width - 3)
        rows = [_row(result, width - 3) for result in review.results][-max(height - len(foot) - 4, 1) :]
        return [Text(), *indented([head], 1), Text(), *indented([*rows, Text(), *foot], 3)]


def _row(result: Result, width: int) -> Text:
    score = result.score
    glyph = (
        ("·", "muted")
        if score is None
        else ("✓", "good")
        if score == 1
        else ("≈", "warn")
        if score >= SHAKY
        else ("✗", "bad")
    )
    return spread(
        Text.assemble(glyph, " " + " › ".join(trail(result.problem.skill, result.problem.title))),
        Text(result.how, "muted"),
        width,
    )
