"""A learner's page of working: the values earned so far, in order."""

from collections import deque
from collections.abc import Collection
from decimal import Decimal

from tutor.engine.marking import Marker
from tutor.engine.numbers import Value
from tutor.engine.working import Line, Working
from tutor.engine.worksheet import Step, Worksheet


class Earned:
    def __init__(self, sheet: Worksheet) -> None:
        self.sheet = sheet
        self.lines: list[tuple[Step, Line]] = []
        self.numbers = {id: sheet.exact[id] for id in sheet.givens}
        self.working = Working(sheet, self.numbers.__getitem__)
        self.marker = Marker(sheet)
        self._others: dict[str, Value] = {}  # answers that are not one number
        self._tried: dict[str, Decimal] = {}  # the parts of the last witness typed, right or not
        stand_ins = {source for step in sheet.asked if (source := self.working.source(step)) is not step}
        self.left = deque(step for step in sheet.covered if step not in stand_ins)
        self.last = ""  # the id of the latest step

    def earn_next(self, value: Value | None = None) -> None:
        """Adds the next step to the page. With no `value`, it is worked from the learner's earlier values."""
        step = self.left.popleft()
        value = self.solution(step) if value is None else value
        for each in dict.fromkeys((step, self.working.source(step))):
            if isinstance(value, Decimal):
                self.numbers[each.id] = value
                self.marker.keep(each.id, value)
            else:
                self._others[each.id] = value
        if step.answer.symbolic:
            self.marker.formulas[step.id] = value
        if self.working.has_line(step):
            self.lines.append((step, self.working.line(step, value)))
        self.note_try(step, value)
        self.last = step.id

    @property
    def known(self) -> Collection[str]:
        """The ids of the givens, and of the steps that are earned."""
        return self.numbers.keys() | self._others.keys() if self._others else self.numbers.keys()

    def note_try(self, step: Step, value: Value | None) -> None:
        if isinstance(value, tuple) and not step.answer.symbolic:
            self._tried = {f"{step.id}.{number}": part for number, part in enumerate(value, 1)}

    def solution(self, step: Step) -> Value:
        """Works the step from the learner's values. It gives the exact value if their rounding has drifted too far."""
        own, exact = self.working.own(step), self.sheet.value(step)
        if step.answer.matches(own, exact) or self.marker.accepts(step, self.working.text(step, own)):
            return own
        return exact

    def shown(self, id: str) -> str | None:
        """Returns a value as the screen may show it, or None until it is earned."""
        if id in self._others:
            return self.sheet.steps[id].answer.show(self._others[id])
        return self.working.written(id) if id in self.numbers else None

    def number(self, id: str) -> Decimal | None:
        """Returns a value for a figure to draw, or None until it is earned. Part n of a witness has the id "step.n"."""
        return self.numbers.get(id, self._tried.get(id))
