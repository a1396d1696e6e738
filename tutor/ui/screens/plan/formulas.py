"""The formulas of every topic in the plan, for a last look."""

from rich.text import Text

from tutor import texts
from tutor.practice.plan.planner import StudyPlan
from tutor.practice.run import time_spent
from tutor.practice.skills import topic_id
from tutor.store.events import TimeRead
from tutor.ui.screens.reading import ReadingScreen
from tutor.ui.text import heading, indented
from tutor.ui.widgets.formula_card import formula_card


class AllFormulasScreen(ReadingScreen):
    titles = ("Formulas", "More formulas")

    def __init__(self) -> None:
        super().__init__()
        plan = StudyPlan(self.session.store.progress(), self.session.today)
        planned = [skill for skill in plan.work.skills if skill not in plan.left_out]
        self._topics = list(dict.fromkeys(map(topic_id, planned or plan.work.skills)))
        self._is_todays_work = plan.timetable.has_formulas(plan.today)
        self._opened_at = self.session.ticks()

    def trail(self) -> list[str]:
        return ["Formulas"]

    def leave(self) -> None:
        if self._is_todays_work and (seconds := time_spent(self.session.ticks() - self._opened_at)):
            self.session.store.record(TimeRead(seconds))

    def lay_out(self, width: int) -> list[Text]:
        return _cards(self._topics[: self._half] if self.is_wide else self._topics, width)

    def beside(self, width: int) -> list[Text]:
        return _cards(self._topics[self._half :], width)

    @property
    def _half(self) -> int:
        return (len(self._topics) + 1) // 2


def _cards(topics: list[str], width: int) -> list[Text]:
    lines = []
    for topic in topics:
        lines += [heading(texts.topic(topic).title, width, "lit"), *indented(formula_card(topic, width - 1), 1), Text()]
    return lines
