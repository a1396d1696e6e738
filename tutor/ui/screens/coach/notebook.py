"""The learner's own mistakes, commonest first, each with its latest instance and its cure."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from tutor import texts
from tutor.practice.coach.choosing import skills_against
from tutor.practice.coach.find_error import FindError
from tutor.practice.coach.review import problem_against
from tutor.practice.coach.standing import DAYS_TO_PROVE, is_live
from tutor.practice.problem import topic_of, trail
from tutor.store.records import MistakeRecord
from tutor.ui.keys import Key
from tutor.ui.screens.coach.find_error import FindErrorPage
from tutor.ui.screens.page import Page
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.text import definitions, heading, indented, wrap
from tutor.words import counted

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_DETAIL_ROWS = 10


class NotebookPage(Page):
    widest = 96

    def __init__(self, tutor: TutorApp, selected: str = "") -> None:
        super().__init__(tutor)
        self._progress, self._message = self.session.store.progress(), ""
        mistakes = sorted(self._progress.commonest_mistakes(), key=lambda pair: not is_live(pair[1]))
        self._menu = Menu([self._item(*pair) for pair in mistakes], selected) if mistakes else None

    def trail(self) -> list[str]:
        return ["Mistake notebook"]

    def keys(self) -> list[Key]:
        keys = [*self._menu.keys("practise"), Key("f", "find the error", self._find)] if self._menu else []
        return [*keys, self.help_key(), Key("escape q", "back", partial(self.tutor.open_home, "notebook"))]

    def body(self, width: int, height: int) -> list[Text]:
        if not self._menu:
            return [
                Text(),
                *wrap(
                    "Nothing here yet. Each mistake that you make is named, and kept here until it is cured.",
                    width,
                    "muted",
                ),
            ]
        id = self._menu.selected.id
        made, text = self._progress.mistakes[id], texts.mistakes().get(id)
        where = (
            " › ".join(trail(made.skill, texts.skill(made.skill).title)) if topic_of(made.skill) else "your own problem"
        )
        cures = (
            [cure for cure in (*text.cures.values(), text.cure) if cure in made.latest] or [text.cure] if text else [""]
        )
        days = DAYS_TO_PROVE - len(made.avoided_on)
        rows = [
            (
                "Latest",
                f"{made.last_day:%d %b}, in {where}: {made.latest.partition(cures[0])[0] if cures[0] else made.latest}",
            ),
            ("Cure", cures[0]),
            ("Clears", f"after unaided successes on {counted(days, 'more day')}" if days > 0 else "It has cleared."),
        ]
        detail = [
            Text(),
            heading(texts.mistake_name(id), width),
            *indented(definitions(rows, width - 3), 3),
            *wrap(self._message, width, "warn"),
        ]
        return [Text(), *self._menu.window(width, height - 1 - max(len(detail), _DETAIL_ROWS)), *detail]

    def _item(self, id: str, made: MistakeRecord) -> Item:
        status = Text.assemble(f"×{made.count:<3} ", ("live   ", "warn") if is_live(made) else ("cleared", "good"))
        return Item(id, texts.mistake_name(id), "", status, partial(self._practise, id), "")

    async def _practise(self, id: str) -> None:
        for skill in skills_against(self._progress, id)[:1]:
            self.session.begin(problem_against(self.session, skill, id), skill)
            back = partial(self.tutor.open_notebook, id)
            await self.tutor.open_drill(back=back, onward=partial(self._practise, id))
        self._message = "No skill sets problems for this one."

    async def _find(self) -> None:
        assert self._menu
        id, session = self._menu.selected.id, self.session
        for skill in skills_against(self._progress, id):
            if puzzle := FindError.planted(problem_against(session, skill, id), session.rng, {id}):
                back = partial(self.tutor.open_notebook, id)
                await self.tutor.go(FindErrorPage(self.tutor, puzzle, onward=back, back=back))
                return
        self._message = "This one can't be planted in a worked solution."
