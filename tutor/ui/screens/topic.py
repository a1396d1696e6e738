"""A topic: its lesson, its skills and how each is going, and its formulas. Past papers share it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from tutor import texts
from tutor.practice.coach.report import standing_of
from tutor.practice.problem import trail
from tutor.topics import PAST_PAPERS, skill_ids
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
        self._topic = topic
        self._text = None if topic == PAST_PAPERS else texts.topic(topic)
        self._progress = self.session.store.progress()
        self._begun = {saved.skill for saved in self.session.store.unfinished()}
        skills = list(map(self._item, skill_ids(topic)))
        mixed = Item(topic, "A mix", "Problems from all of these", Text(), partial(tutor.practise, topic), "m")
        if self._text:
            lesson = Item(
                "lesson",
                "Lesson",
                "The idea, the rules, the traps, an example",
                Text(),
                partial(tutor.open_lesson, topic),
                "l",
            )
            self._menu = Menu([lesson, *skills, mixed], selected or skills[0].id)
        else:
            self._menu = Menu([mixed, *skills], selected)

    def trail(self) -> list[str]:
        return [self._text.title if self._text else "GATE shapes"]

    def keys(self) -> list[Key]:
        selected = self._menu.selected.id
        return [
            *self._menu.keys("read" if selected == "lesson" else "continue" if selected in self._begun else "drill"),
            *([Key("l", "lesson", self._menu.items[0].choose), self.formulas_key(self._topic)] if self._text else []),
            self.help_key(),
            Key("escape q", "back", partial(self.tutor.open_home, self._topic)),
        ]

    def body(self, width: int, height: int) -> list[Text]:
        card = indented(definitions(self._text.formulas, width - 1), 1) if self._text else []
        layouts = []
        for air, gap in ((1, 1), (0, 1), (0, 0)):
            rows = [line for item in self._menu.items for line in (self._menu.row(item, width), *[Text()] * air)]
            skills = [Text(), *rows, *[Text()] * gap, self._about_selected(width)]
            layouts.append(
                skills + ([*[Text()] * gap, heading("Formulas", width), *[Text()] * air, *card] if card else [])
            )
        return next((lines for lines in layouts if len(lines) <= height), skills)

    def _about_selected(self, width: int) -> Text:
        selected = self._menu.selected.id
        skills = skill_ids(selected if "." in selected else self._topic)
        tally = self._progress.tally(skills)
        record = f"{tally.problems} finished · {tally.successes} of {tally.tries} right first time"
        record = (
            "      "
            + (record if tally.tries else "Not tried yet")
            + (" · one begun" if selected in self._begun else "")
        )
        paper = texts.skill(selected).paper if selected in skills else ""
        return spread(Text(record, "muted"), Text(paper and f"★ {paper} ", "warn"), width)

    def _item(self, skill: str) -> Item:
        each = standing_of(self._progress, skill, self.session.today)
        text = texts.skill(skill)
        sign = ("!", "warn") if each.is_due else ("✓", "good") if each.ready else " "
        bar = "" if each.share is None else meter(each.share, 5, "good")
        status = Text.assemble(bar, (f"{each.percent:>5}", "muted"), sign)
        if self._text:
            title, detail = text.title + (" ★" if text.paper else ""), text.summary
        else:
            title, detail = " › ".join(trail(skill, text.title)), text.paper
        return Item(skill, title, detail, status, partial(self.tutor.practise, skill))
