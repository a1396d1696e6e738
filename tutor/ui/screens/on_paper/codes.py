"""Opens the problem that a printed code names, so that the answers from paper can be typed in."""

from collections.abc import Callable
from functools import partial

from tutor.errors import InputError
from tutor.practice import fixed_sets
from tutor.practice.codes.finding import Found, find
from tutor.practice.codes.making import is_printed
from tutor.practice.codes.recipes import FromSet
from tutor.practice.exam import held
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.practice.problem import topic_of
from tutor.practice.session import Session
from tutor.store.folder import Store
from tutor.store.papers import Paper
from tutor.ui.base import Navigator, TutorScreen
from tutor.ui.screens import fixed_set
from tutor.ui.screens.drill import DrillScreen
from tutor.ui.screens.exam.lobby import LobbyScreen
from tutor.ui.screens.exam.paper import PaperScreen
from tutor.ui.screens.exam.results import ResultsScreen
from tutor.ui.screens.line_dialog import LineDialog

_ANOTHER_RELEASE = "That code was printed by another version of nn-tutor, but its problem is the same in this one."


class CodeDialog(LineDialog):
    question = "Which code is beside the problem?"
    label = "Code"
    example = "7K2M-Q4XP-9DAB"
    does = "open"
    form = "Type one code. Its dashes and capitals don't matter."

    def __init__(self, app: Navigator, typed: str = "") -> None:
        """A code that is `typed` already is tried at once, and stays in the box if it needs mending."""
        super().__init__(app.session.store, typed)
        self._tutor = app
        self._is_typed = bool(typed)

    def on_mount(self) -> None:
        if self._is_typed:
            self.call_next(self.action_set)

    def purpose(self) -> str:
        return "The problem opens, and you type the values that you found on paper."

    def save(self, typed: str) -> None:
        if typed:
            found = find(typed, self.store)
            _check_for_another_paper(found, self.store)
            self._tutor.call_later(self._tutor.attempt, partial(self._tutor.go_to, partial(_open, self._tutor, found)))


class _PrintedDrill(DrillScreen):
    """A drill of a printed problem. Afterwards it asks for the next code on the sheet."""

    def action_onward(self) -> None:
        app = self.tutor
        self.session.skip()
        self.action_back()
        app.push_screen(CodeDialog(app))


def screens_for(session: Session, found: Found) -> list[Callable[[], TutorScreen]]:
    """It begins the problem or the paper, and gives the screens for it, lowest first. Raises InputError."""
    _check_for_another_paper(found, session.store)
    if not found.is_from_this_release:
        session.store.news = _ANOTHER_RELEASE
    match what := found.what:
        case Paper():
            if submitted := _submitted_before(session.store, what):
                session.store.news = "You have submitted this paper already, and this is its result."
                return [LobbyScreen, partial(ResultsScreen, submitted, PaperScreen)]
            return [LobbyScreen, partial(PaperScreen, _sitting(session, what))]
        case FromSet():
            fixed_set.begin(session, what.name, what.at, from_paper=True)
            return [partial(fixed_set.FixedDrillScreen, what.name, what.at, from_paper=True)]
    session.begin_from_paper(what, what.skill if topic_of(what.skill) else "")
    return [_PrintedDrill]


def _open(app: Navigator, found: Found) -> None:
    for make in screens_for(app.session, found):
        app.push_screen(make())


def _check_for_another_paper(found: Found, store: Store) -> None:
    other = held.unfinished_paper(store)
    if isinstance(paper := found.what, Paper) and other and other.title != paper.title:
        raise InputError(f"You are part-way through “{other.title}”. Finish or abandon it under Exam, and try again.")


def _submitted_before(store: Store, paper: Paper) -> Paper | None:
    """Returns this paper's earlier result, if it has one.

    A fixed set has none, since it can be sat any number of times.
    """
    ids = [id for id, record in store.progress().papers.items() if record.title == paper.title]
    return store.paper(ids[-1]) if ids and is_printed(paper) else None


def _sitting(session: Session, paper: Paper) -> Sitting:
    """Opens this paper, or the unfinished one that has its title. A paper counts only the first time it is sat."""
    was_sat = any(record.title == paper.title for record in session.store.progress().papers.values())
    for question in paper.questions:
        question.met = was_sat
    fixed = next((name for name in fixed_sets.NAMES if fixed_sets.load(name).title == paper.title), "")
    sitting = Sitting.open(session, Plan(fixed=fixed), lambda *_: paper)
    sitting.go(paper.at)
    return sitting
