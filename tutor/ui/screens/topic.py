"""A topic: its lesson, its skills and how each is going, and its formulas. Past papers share it."""

from functools import partial

from rich.text import Text

from tutor import texts
from tutor.practice.coach.report import standing_of
from tutor.practice.problem import trail
from tutor.topics import PAST_PAPERS, skill_ids
from tutor.ui.page import Stack
from tutor.ui.screens.choosing import MenuPage
from tutor.ui.screens.drill import practise
from tutor.ui.screens.lesson import LessonPage
from tutor.ui.text import definitions, heading, indented, meter, spread
from tutor.ui.widgets.menu import Item
from tutor.ui.widgets.standing import sign


class TopicPage(MenuPage):
    verb = "drill"
    guides = ("standing", "levels")

    def __init__(self, stack: Stack, topic: str, selected: str = "") -> None:
        self._topic, self._text = topic, None if topic == PAST_PAPERS else texts.topic(topic)
        super().__init__(stack, selected or (skill_ids(topic)[0] if self._text else ""))

    def trail(self) -> list[str]:
        return [self._text.title if self._text else "Past papers"]

    def topic(self) -> str | None:
        return self._topic if self._text else None

    def items(self) -> list[Item]:
        self._progress = self.session.store.progress()
        self._begun = {saved.posed.skill for saved in self._progress.unfinished.values() if not saved.posed.planted}
        skills = list(map(self._item, skill_ids(self._topic)))
        mixed = Item(
            self._topic, "A mix", "Problems from all of these", partial(practise, self.stack, self._topic), key="0"
        )
        if not self._text:
            return [mixed, *skills]
        lesson = Item(
            "lesson", "Lesson", "The idea, the rules, the traps, an example", self._read, key="l", verb="read"
        )
        return [lesson, *skills, mixed]

    def body(self, width: int, height: int) -> list[Text]:
        blank, about = Text(), self._about_selected(width)
        rows, airy = self.menu.rows(width), self.menu.rows(width, airy=True)
        title, card = [], []
        if self._text:
            title, card = [heading("Formulas", width)], indented(definitions(self._text.formulas, width - 1), 1)
        layouts = [
            [blank, *airy, blank, about, blank, *title, blank, *card],
            [blank, *rows, blank, about, blank, *title, *card],
            [blank, *rows, about, *title, *card],
        ]
        return next((lines for lines in layouts if len(lines) <= height), [blank, *rows, blank, about])

    def _about_selected(self, width: int) -> Text:
        selected = self.menu.selected.id
        skills = skill_ids(selected if "." in selected else self._topic)
        tally = self._progress.tally(skills)
        record = f"{tally.problems} finished · {tally.successes} of {tally.tries} right first time"
        facts = [record if tally.tries else "Not tried yet", *(["one begun"] if selected in self._begun else [])]
        paper = texts.skill(selected).paper if selected in skills else ""
        return spread(Text("      " + " · ".join(facts), "muted"), Text(paper and f"★ {paper} ", "warn"), width)

    def _item(self, skill: str) -> Item:
        each, text = standing_of(self._progress, skill, self.session.today), texts.skill(skill)
        bar = "" if each.share is None else meter(each.share, 5, "good")
        status = Text.assemble(bar, (f"{each.percent:>5} ", "muted"), sign(each))
        if self._text:
            title, detail = text.title + (" ★" if text.paper else ""), text.summary
        else:
            title, detail = " › ".join(trail(skill, text.title)), text.paper
        verb = "continue" if skill in self._begun else ""
        return Item(skill, title, detail, partial(practise, self.stack, skill), status, verb=verb)

    def _read(self) -> None:
        self.stack.open(LessonPage(self.stack, self._topic, try_it=self._try_the_first_skill))

    def _try_the_first_skill(self) -> None:
        self.stack.close()
        self.menu.choose(1)
