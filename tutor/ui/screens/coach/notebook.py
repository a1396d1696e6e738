"""The learner's own mistakes, commonest first, each with its latest instance and its cure."""

from datetime import date
from functools import partial

from rich.text import Text

from tutor import texts
from tutor.practice.coach.choosing import skills_against
from tutor.practice.coach.find_error import FindError
from tutor.practice.coach.puzzle import Puzzle
from tutor.practice.coach.review import problem_against
from tutor.practice.problem import topic_of, trail
from tutor.store.rating import days_to_clear, is_live
from tutor.store.records import MistakeRecord
from tutor.ui.keys import Key
from tutor.ui.page import Stack
from tutor.ui.screens.choosing import MenuPage
from tutor.ui.screens.coach.find_error import FindErrorPage
from tutor.ui.screens.drill import DrillPage
from tutor.ui.text import alert, definitions, heading, indented, wrap
from tutor.ui.widgets.menu import Item
from tutor.words import counted

_DETAIL_ROWS = 10
_EMPTY = "Nothing here yet. Each mistake that you make is named, and kept here until it is cured."


class NotebookPage(MenuPage):
    verb = "practise"
    guides = ("notebook",)

    def trail(self) -> list[str]:
        return ["Notebook"]

    def items(self) -> list[Item]:
        self._progress = self.session.store.progress()
        self._refusals: dict[str, str] = {}  # by mistake
        mistakes = sorted(
            self._progress.commonest_mistakes(), key=lambda pair: not is_live(pair[1], self.session.today)
        )
        return [self._item(*pair) for pair in mistakes]

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("f", "find the error", self._find)] if self.menu.items else []

    def body(self, width: int, height: int) -> list[Text]:
        if not self.menu.items:
            return [Text(), *indented(wrap(_EMPTY, width - 2, "muted"), 1)]
        id = self.menu.selected.id
        detail = [
            Text(),
            heading(texts.mistake_name(id), width),
            *indented(definitions(_details(id, self._progress.mistakes[id], self.session.today), width - 3), 3),
            *alert(self._refusals.get(id, ""), width),
        ]
        return [*super().body(width, height - max(len(detail), _DETAIL_ROWS)), *detail]

    def _item(self, id: str, made: MistakeRecord) -> Item:
        state = ("live   ", "warn") if is_live(made, self.session.today) else ("cleared", "good")
        status = Text.assemble(f"×{made.count:<3} ", state)
        return Item(id, texts.mistake_name(id), "", partial(self._practise, id), status, key="")

    def _practise(self, id: str) -> None:
        if skills := skills_against(self._progress, id):
            self.stack.open(_AimedDrill(self.stack, skills[0], id))
        else:
            self._refusals[id] = "No skill sets problems for this one."

    def _find(self) -> None:
        id = self.menu.selected.id
        if puzzle := Puzzle.left_with(self.session, id) or self._new_puzzle(id):
            self.stack.open(FindErrorPage(self.stack, puzzle))
        else:
            self._refusals[id] = "This one can't be planted in a worked solution."

    def _new_puzzle(self, id: str) -> Puzzle | None:
        session = self.session
        for skill in skills_against(self._progress, id):
            if task := FindError.planted(problem_against(session, skill, id), session.rng, {id}):
                return Puzzle(session, task)
        return None


class _AimedDrill(DrillPage):
    """Of problems in which one mistake would change the answer."""

    def __init__(self, stack: Stack, skill: str, mistake: str) -> None:
        stack.session.begin(problem_against(stack.session, skill, mistake), skill)
        super().__init__(stack)
        self._skill, self._mistake = skill, mistake

    def onward(self) -> None:
        self.session.skip()
        self.stack.close(then=_AimedDrill(self.stack, self._skill, self._mistake))


def _details(id: str, made: MistakeRecord, today: date) -> list[tuple[str, str]]:
    where = " › ".join(trail(made.skill, texts.skill(made.skill).title)) if topic_of(made.skill) else "your own problem"
    said, cure = made.latest, ""
    if text := texts.mistakes().get(id):  # what the learner was told ends with the cure for that case
        cure = next((each for each in text.cures.values() if each in said), text.cure)
        said = said.partition(cure)[0]
    days = days_to_clear(made, today)
    return [
        ("Latest", f"{made.last_day:%d %b}, in {where}"),
        ("", said),
        ("Cure", cure),
        ("Clears", f"After unaided successes on {counted(days, 'more day')}." if days > 0 else "It has cleared."),
    ]
