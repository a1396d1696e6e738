"""The end of a review: what was done, what it changed, and what comes next."""

from datetime import timedelta

from rich.text import Text

from tutor import texts
from tutor.practice.coach import report
from tutor.practice.coach.review import Review, ready_skills
from tutor.practice.problem import trail
from tutor.store.rating import is_live
from tutor.topics import skill_ids
from tutor.ui.keys import Action, Key
from tutor.ui.page import Stack
from tutor.ui.screens.reading import ReadingPage
from tutor.ui.text import definitions, indented
from tutor.words import counted, listed_briefly

_OUTCOMES = {"unaided": ("✓", "good"), "with a hint or a slip": ("◐", "warn"), "watched": ("·", "muted")}


class SummaryPage(ReadingPage):
    widest = 84
    leaving = "home"
    guides = ("standing",)

    def __init__(self, stack: Stack, review: Review, again: Action) -> None:
        super().__init__(stack)
        self._review, self._again = review, again

    def trail(self) -> list[str]:
        return ["Review", "Summary"]

    def keys(self) -> list[Key]:
        return [Key("enter", "done", self.back), Key("r", "review some more", self._again), *super().keys()]

    def lay_out(self, width: int) -> list[Text]:
        review = self._review
        outcomes = [_outcome(result.score) for result in review.results]
        minutes = counted(round(review.seconds / 60), "minute") if review.seconds >= 60 else "under a minute"
        tally = Text("   ").join(
            Text.assemble(glyph, f" {outcomes.count(name)} {name}")
            for name, glyph in _OUTCOMES.items()
            if name in outcomes
        )
        if review.skipped:
            tally.append_text(Text.assemble(("   – ", "muted"), f"{review.skipped} skipped"))
        by_skill: dict[str, list[Text]] = {}
        for (problem, _), outcome in zip(review.results, outcomes, strict=True):
            by_skill.setdefault(" › ".join(trail(problem.skill, problem.title)), []).append(Text(*_OUTCOMES[outcome]))
        column = max(map(len, by_skill)) + 3
        rows = [Text(name.ljust(column)) + Text(" ").join(glyphs) for name, glyphs in by_skill.items()]
        head = Text(f"{counted(len(outcomes), 'problem')} in {minutes}", "lit")
        return indented([Text(), head, tally, Text(), *rows, Text(), *definitions(self._notes(), width - 2)], 2)

    def _notes(self) -> list[tuple[str, str]]:
        progress, today = self.session.store.progress(), self.session.today
        now_ready = ready_skills(progress, today) - self._review.ready_before
        tomorrow = sum(report.standing_of(progress, skill, today + timedelta(1)).is_due for skill in skill_ids())
        live = [texts.mistake_name(id) for id, made in progress.commonest_mistakes() if is_live(made, today)]
        notes = {
            "Now ready": listed_briefly([texts.skill(skill).title for skill in skill_ids() if skill in now_ready], 4),
            "Standing": report.headline(progress, today),
            "Tomorrow": f"{counted(tomorrow, 'skill')} due",
            "Watch for": next(iter(live), ""),
        }
        return [(name, text) for name, text in notes.items() if text]


def _outcome(score: float | None) -> str:
    return "watched" if score is None else "unaided" if score == 1 else "with a hint or a slip"
