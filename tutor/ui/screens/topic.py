"""A topic: its lesson, its skills and how each is going, and its formulas. Past papers share it."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from tutor import texts
from tutor.practice import fixed_sets
from tutor.practice.coach.course import needs_lesson
from tutor.practice.coach.report import standing_of
from tutor.practice.problem import topic_of
from tutor.topics import PAST_PAPERS, skill_ids
from tutor.ui.base import TutorScreen
from tutor.ui.screens import practising, studying
from tutor.ui.screens.titles import full_title
from tutor.ui.text import definitions, wrap
from tutor.ui.widgets.formula_card import formula_card
from tutor.ui.widgets.lines import Lines
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.standing import lesson_status, skill_status

_ROOM_FOR_BARS = 150  # columns
_EXAMPLE_SEED = 0


class TopicScreen(TutorScreen):
    guides = ("standing", "levels")
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "open", "open", priority=True)]

    def __init__(self, topic: str, selected: str = "") -> None:
        super().__init__()
        self._topic = topic
        self._text = None if topic == PAST_PAPERS else texts.topic(topic)
        self._menu = Menu(selected or self._what_comes_next(), id="skills")
        self._about = Lines(self._about_selected, "about")
        self._formulas = Lines(self._formula_card, "formulas")
        self._example = Lines(self._draw_an_example, "example")

    def _what_comes_next(self) -> str:
        if not self._text:
            return ""
        progress, skills = self.session.store.progress(), skill_ids(self._topic)
        return "lesson" if needs_lesson(progress, self._topic) else skills[0]

    def body(self) -> ComposeResult:
        with Container(classes="body columns"):
            with Vertical(classes="main"):
                yield self.pane(self._menu, self.trail()[0])
                yield self.pane(self._example, "An example", "wide-only")
            with Vertical(classes="side"):
                yield self.pane(self._about, "How it is going")
                yield self.pane(self._formulas, "Formulas", "titled")

    def trail(self) -> list[str]:
        return [self._text.title if self._text else "Past papers"]

    def topic(self) -> str | None:
        return self._topic if self._text else None

    def load(self) -> None:
        self._progress = self.session.store.progress()
        self._begun = {saved.posed.skill for saved in self._progress.unfinished.values() if not saved.posed.planted}
        skills = list(map(self._item, skill_ids(self._topic)))
        if self._text and skills[9:]:  # the digits have run out, and a topic's last skill is its concepts
            skills[-1] = skills[-1]._replace(key="c")
        mix = partial(practising.practise, self.tutor, self._topic)
        mixed = Item(self._topic, "A mix", "All of these", mix, key="0")
        read = partial(studying.open_notes, self.tutor, self._topic)
        notes = Item("notes", "Revision notes", "The topic in brief, with its exam traps", read, key="n")
        lab = practising.experiment_items(self.tutor, self._topic)
        self._menu.fill(
            [self._lesson_item(), *skills, mixed, notes, *lab] if self._text else [mixed, *skills, *self._fixed_sets()]
        )

    def on_option_list_option_highlighted(self) -> None:
        self._about.redraw()
        if self.is_wide:
            self._example.redraw()
            self._example.scroll_home(animate=False, immediate=True)
        if not self._text:
            self.pane(self._formulas, f"Formulas: {texts.topic(self._topic_in_view).title}")
            self._formulas.redraw()

    def layout_changed(self) -> None:
        self.load()

    def action_open(self) -> None:
        self._menu.action_select()

    @property
    def _skill(self) -> str | None:
        """The selected skill, or None if the selected row is not a skill."""
        selected = self._menu.selected
        return selected.id if selected and topic_of(selected.id) else None

    @property
    def _topic_in_view(self) -> str:
        """The topic of the selected skill. Past papers have skills from many topics."""
        topic = topic_of(self._skill or skill_ids(self._topic)[0])
        assert topic
        return topic

    def _about_selected(self, width: int) -> list[Text]:
        skill, selected = self._skill, self._menu.selected
        if selected and selected.id in fixed_sets.NAMES:
            return wrap(f"{selected.detail}. Drill them one by one, or sit them as a paper.", width, "muted")
        tally = self._progress.tally([skill] if skill else skill_ids(self._topic))
        record = "Not tried yet"
        if tally.tries:
            record = f"{tally.problems} finished · {tally.successes} of {tally.tries} right first time"
        if skill in self._begun:
            record += " · one begun"
        if not skill:
            return wrap(record, width, "muted")
        text = texts.skill(skill)
        each = standing_of(self._progress, skill, self.session.today)
        if not self.is_wide:
            summary = wrap(text.summary, width) if self.is_narrow else []
            return [*summary, *wrap(record + (f" · ★ {text.paper}" if text.paper else ""), width, "muted")]
        due = f"{each.due:%d %b}" if each.due else ""
        facts = {
            "Record": record,
            "Level": each.level if each.due else "",
            "Due": "now" if each.is_due else due,
            "Set in": text.paper,
            "Remember": text.takeaway,
        }
        rows = definitions([(name, fact) for name, fact in facts.items() if fact], width)
        return [Text(text.title, "lit"), *wrap(text.summary, width, "muted"), Text(), *rows]

    def _formula_card(self, width: int) -> list[Text]:
        return formula_card(self._topic_in_view, width, airy=self.is_wide and self.app.size.height >= 40)

    def _draw_an_example(self, width: int) -> list[Text]:
        from tutor.ui.widgets.example import worked_example  # only a wide terminal waits for the pictures to load

        return worked_example(self._skill or skill_ids(self._topic)[0], _EXAMPLE_SEED, width)

    def _fixed_sets(self) -> list[Item]:
        sets = {name: fixed_sets.load(name) for name in fixed_sets.NAMES}
        return [
            Item(name, each.title, each.about, partial(self._open_a_set, name), key=key)
            for key, (name, each) in zip("gn", sets.items(), strict=True)
        ]

    def _open_a_set(self, name: str) -> None:
        from tutor.ui.screens.fixed_set import FixedSetScreen

        self.app.push_screen(FixedSetScreen(name))

    def _lesson_item(self) -> Item:
        status = lesson_status(self._progress.lessons.get(self._topic))
        learn = partial(studying.open_lesson, self.tutor, self._topic)
        return Item("lesson", "Lesson", "Short pages, each with something to try", learn, status, "l")

    def _item(self, skill: str) -> Item:
        each = standing_of(self._progress, skill, self.session.today)
        text = texts.skill(skill)
        status = skill_status(each, bar=10 if self.app.size.width >= _ROOM_FOR_BARS else 0)
        if self._text:
            title, detail = text.title + (" ★" if text.paper else ""), text.summary
        else:
            title = text.title if self.is_narrow else full_title(skill)
            detail = text.paper
        return Item(skill, title, detail, partial(practising.practise, self.tutor, skill), status)
