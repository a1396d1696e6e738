"""A topic: its skills, how each is going, and its formulas."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from tutor import texts
from tutor.topics import TOPICS
from tutor.topics.skill import Skill
from tutor.ui.keys import Key
from tutor.ui.screens.page import Page
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.text import definitions, heading, indented, meter, spread

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


class TopicPage(Page):
    widest = 96

    def __init__(self, tutor: TutorApp, topic: str, selected: str = "") -> None:
        super().__init__(tutor)
        self._topic, self._text = topic, texts.topic(topic)
        self._progress = self.session.store.progress()
        self._begun = {saved.skill for saved in self.session.store.unfinished()}
        mixed = Item(
            topic, "A mix", "Problems from all of these skills", Text(), partial(self._practise, topic)
        )
        self._menu = Menu([*map(self._item, TOPICS[topic]), mixed], selected)

    def trail(self) -> list[str]:
        return [self._text.title]

    def keys(self) -> list[Key]:
        formulas = [(self._text.title, self._text.formulas)]
        return [
            *self._menu.keys("continue" if self._menu.selected.id in self._begun else "drill"),
            Key("ctrl+f", "formulas", partial(self.tutor.open_reference, "Formulas", formulas)),
            self.help_key(),
            Key("escape q", "back", partial(self.tutor.open_home, self._topic)),
        ]

    def body(self, width: int, height: int) -> list[Text]:
        air = [Text()] * (height >= 34)
        lines = [Text(), *air, heading("Skills", width), *air]
        for item in self._menu.items:
            lines += [self._menu.row(item, width), *air]
        lines += [Text(), self._about_selected(width), Text(), *air]
        card = [heading("Formulas", width), *air, *indented(definitions(self._text.formulas, width - 1), 1)]
        return lines + card if len(lines + card) <= height else lines

    def _about_selected(self, width: int) -> Text:
        skills = [skill for skill in TOPICS[self._topic] if self._menu.selected.id in (skill.id, self._topic)]
        tally = self._progress.tally(skill.id for skill in skills)
        record = f"{tally.problems} finished · {tally.first_tries} of {tally.steps} steps right first time"
        paper = (
            f"★ a shape set in {skills[0].text.paper} " if len(skills) == 1 and skills[0].text.paper else ""
        )
        return spread(
            Text("      " + (record if tally.steps else "Not tried yet"), "muted"), Text(paper, "warn"), width
        )

    def _item(self, skill: Skill) -> Item:
        tally = self._progress.tally([skill.id])
        status = meter(tally.first_tries / tally.steps, 5, "good") if tally.steps else Text("new", "muted")
        status = Text("begun", "warn") if skill.id in self._begun else status
        title = skill.text.title + (" ★" if skill.text.paper else "")
        return Item(skill.id, title, skill.text.summary, status, partial(self._practise, skill.id))

    async def _practise(self, source: str) -> None:
        self.session.practise(source)
        await self.tutor.open_drill()
