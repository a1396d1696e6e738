"""A paper of the learner's own: its topics, count and minutes."""

from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalGroup

from tutor import texts
from tutor.errors import InputError
from tutor.practice.exam.setter import CUSTOM, MOST_MINUTES, MOST_QUESTIONS, Plan
from tutor.practice.exam.sitting import Sitting
from tutor.topics import BEYOND_GATE, TOPICS, skill_ids
from tutor.ui.base import TutorScreen
from tutor.ui.screens.exam.paper import PaperScreen
from tutor.ui.text import alert, definitions, wrap
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.entry import Entry
from tutor.ui.widgets.lines import Lines
from tutor.ui.widgets.menu import Item, Menu
from tutor.words import counted

_ADVICE = {
    "Questions": f"{Plan().questions}, or type 1 to {MOST_QUESTIONS}",
    "Minutes": f"by the marks, or 1 to {MOST_MINUTES}",
}
_START = "start"
_ROWS = (*_ADVICE, *TOPICS, _START)
_MOST_DIGITS = 4


@dataclass
class CustomChoices:
    """What has been typed and ticked. The lobby keeps it, so that it is still there for the next paper."""

    numbers: dict[str, str] = field(default_factory=dict)
    topics: set[str] = field(default_factory=set)


class CustomScreen(TutorScreen):
    """The topics are a Menu, since a SelectionList tells a tick from no tick by colour alone."""

    own_styles = "exam.tcss"
    guides = ("questions",)
    AUTO_FOCUS = "AnswerBox"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next_field", "next", priority=True),
        Binding("enter,space", "choose", "choose", priority=True),
        Binding("ctrl+s", "start", "start", tooltip="Start the paper"),
        Binding("down,tab", "move(1)", show=False, priority=True),
        Binding("up,shift+tab", "move(-1)", show=False, priority=True),
    ]

    def __init__(self, choices: CustomChoices, stretch: float) -> None:
        super().__init__()
        self._choices, self._stretch = choices, stretch
        self._entries = {name: Entry(AnswerBox(choices.numbers.get(name, ""))) for name in _ADVICE}
        self._topics, self._skills = Menu(), Lines(self._draw_skills)
        self._refusal: InputError | None = None  # why the paper could not be set, until something is changed
        self._summary = Lines(self._draw_summary)

    def body(self) -> ComposeResult:
        with Horizontal(classes="body"):
            with Vertical(classes="main"):
                yield self.pane(VerticalGroup(*self._entries.values()), "Length", "titled", "needs-no-title")
                yield self.pane(self._topics, "Topics: tick none for all of GATE's", "titled", "fill")
                yield self.pane(self._summary, "Your paper", "titled", "needs-no-title")
            yield self.pane(self._skills, "Skills that it may ask about", "side", "wide-only", "fill")

    def trail(self) -> list[str]:
        return [CUSTOM]

    def load(self) -> None:
        for name, entry in self._entries.items():
            entry.box.max_length = _MOST_DIGITS
            entry.ask(f"  {name:11}", _ADVICE[name])
        start = Item(_START, "Start the paper", "", self.action_start, key="", section="")
        self._topics.fill([*map(self._topic_item, TOPICS), start])

    def on_input_changed(self) -> None:
        self._choices.numbers = {name: entry.box.value for name, entry in self._entries.items()}
        self._refusal = None
        self._summary.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next_field":
            return self.focused is not self._topics
        return action != "choose" or self.focused is self._topics

    def action_move(self, by: int) -> None:
        """Moves through the boxes and the list as if they were one list."""
        row = _ROWS[(_ROWS.index(self._row) + by) % len(_ROWS)]
        if row in self._entries:
            self.set_focus(self._entries[row].box)
        else:
            self.set_focus(self._topics)
            self._topics.select(row)

    def action_next_field(self) -> None:
        self.action_move(1)

    def action_choose(self) -> None:
        self._topics.action_select()

    def action_start(self) -> None:
        try:
            sitting = Sitting.open(self.session, self._plan())
        except InputError as error:
            self._refusal = error
            self._summary.redraw()
        else:
            self.tutor.close_screen(self, then=PaperScreen(sitting))

    @property
    def _row(self) -> str:
        for name, entry in self._entries.items():
            if self.focused is entry.box:
                return name
        return self._topics.selected.id if self._topics.selected else _START

    def _plan(self) -> Plan:
        plan = Plan(
            CUSTOM, sources=sorted(self._choices.topics), minutes=self._number("Minutes"), stretch=self._stretch
        )
        if (questions := self._number("Questions")) is not None:
            plan = plan._replace(questions=questions)
        return plan.checked()

    def _number(self, name: str) -> int | None:
        text = self._entries[name].box.value.strip()
        if text and not text.isdecimal():
            raise InputError(f"{name}: expected a whole number")
        return int(text) if text else None

    def _topic_item(self, topic: str) -> Item:
        text = texts.topic(topic)
        tick = "[x]" if topic in self._choices.topics else "[ ]"
        return Item(topic, f"{tick} {text.title}", text.summary, partial(self._tick, topic), key="")

    def _tick(self, topic: str) -> None:
        self._choices.topics ^= {topic}
        self._refusal = None
        self.load()
        self.redraw()

    def _draw_summary(self, width: int) -> list[Text]:
        try:
            plan = self._plan()
        except InputError as error:
            return _objection(error, width)
        if self._refusal:
            return _objection(self._refusal, width)
        marks = counted(plan.marks, "mark")
        minutes = counted(round(plan.seconds_for(plan.marks) / 60), "minute")
        return wrap(f"{counted(plan.questions, 'question')} from {plan.spread}: {marks} in {minutes}.", width)

    def _draw_skills(self, width: int) -> list[Text]:
        topics = [topic for topic in TOPICS if topic in (self._choices.topics or set(TOPICS) - set(BEYOND_GATE))]
        skills = {topic: ", ".join(texts.skill(skill).title for skill in skill_ids(topic)) for topic in topics}
        return definitions([(texts.topic(topic).title, skills[topic]) for topic in topics], width, airy=True)


def _objection(error: InputError, width: int) -> list[Text]:
    return alert(f"{str(error).capitalize()}.", width)
