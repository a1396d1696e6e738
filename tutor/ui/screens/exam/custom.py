"""A paper of the learner's own: its topics, count and minutes."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from tutor import texts
from tutor.errors import InputError
from tutor.practice.exam.setter import CUSTOM, MOST_MINUTES, MOST_QUESTIONS, Plan
from tutor.topics import TOPICS
from tutor.ui.keys import Key, up_and_down
from tutor.ui.page import Page, Stack
from tutor.ui.text import alert, fitted, heading, pickable
from tutor.ui.widgets.answer_box import AnswerBox

_HINTS = {
    "Questions": f"up to {MOST_QUESTIONS}; empty for {Plan().questions}",
    "Minutes": f"up to {MOST_MINUTES}; empty to go by the marks",
}
_START = "Start the paper"
_ROWS = (*_HINTS, *TOPICS, _START)


class CustomPage(Page):
    guides = ("questions",)

    def __init__(self, stack: Stack, sit: Callable[[Plan], None]) -> None:
        super().__init__(stack)
        self._sit, self._at, self._error = sit, 0, ""
        self._boxes = {name: AnswerBox(longest=4) for name in _HINTS}
        self._chosen: set[str] = set()

    def trail(self) -> list[str]:
        return [CUSTOM]

    def keys(self) -> list[Key]:
        row = _ROWS[self._at]
        if row in TOPICS:
            enter = Key("enter space", "untick" if row in self._chosen else "tick", partial(self.picked, self._at))
        else:
            enter = (
                Key("enter", "start", self._start) if row == _START else Key("enter", "next", partial(self._move, 1))
            )
        return [enter, *up_and_down(self._move, tab=True)]

    def box(self) -> AnswerBox | None:
        return self._boxes.get(_ROWS[self._at])

    def picked(self, target: int) -> None:
        self._at = target
        if _ROWS[target] in TOPICS:
            self._chosen ^= {_ROWS[target]}
        elif _ROWS[target] == _START:
            self._start()

    def body(self, width: int, height: int) -> list[Text]:
        lines = [Text()]
        for index, name in enumerate(_ROWS):
            if name == TOPICS[0]:
                lines += [Text(), heading("Topics; tick none for all", width)]
            elif name == _START:
                lines.append(Text())
            here = index == self._at
            lines.append(pickable(Text.assemble((" ▸ " if here else "   ", "lit"), self._row(name, here)), index))
        return [*lines, Text(), *alert(self._error, width)]

    def _row(self, name: str, here: bool) -> Text:
        if box := self._boxes.get(name):
            entry = fitted(box.draw(7) if here else Text(box.text), 7, pad=True)
            return Text.assemble((f"{name:12}", "lit" if here else "strong"), entry, (_HINTS[name], "muted"))
        if name == _START:
            return Text(name, "lit" if here else "strong")
        tick = ("[x] ", "lit") if name in self._chosen else ("[ ] ", "muted")
        return Text.assemble(tick, (texts.topic(name).title, "lit" if here else ""))

    def _move(self, by: int) -> None:
        self._at = (self._at + by) % len(_ROWS)

    def _number(self, name: str) -> int | None:
        text = self._boxes[name].text.strip()
        if text and not text.isdecimal():
            raise InputError(f"{name}: expected a whole number")
        return int(text) if text else None

    def _start(self) -> None:
        try:
            questions = self._number("Questions")
            plan = Plan(CUSTOM, sources=sorted(self._chosen), minutes=self._number("Minutes"))
            self._error = ""
            self._sit((plan if questions is None else plan._replace(questions=questions)).checked())
        except InputError as error:
            self._error = f"{str(error).capitalize()}."
