"""The screens that home and the menu lead to. Each is imported when it is first opened, to keep the start quick."""

from collections.abc import Callable
from typing import NamedTuple

from tutor.topics import PAST_PAPERS
from tutor.ui.base import Navigator, TutorScreen
from tutor.ui.screens.practising import open_lab
from tutor.ui.screens.studying import open_review


class Place(NamedTuple):
    key: str
    title: str
    about: str
    open: Callable[[Navigator], object]


def open_topic(app: Navigator, topic: str) -> None:
    from tutor.ui.screens.topic import TopicScreen

    app.push_screen(TopicScreen(topic))


def _exam() -> TutorScreen:
    from tutor.ui.screens.exam.lobby import LobbyScreen

    return LobbyScreen()


def _own() -> TutorScreen:
    from tutor.ui.screens.own.shelf import ShelfScreen

    return ShelfScreen()


def _notebook() -> TutorScreen:
    from tutor.ui.screens.coach.notebook import NotebookScreen

    return NotebookScreen()


def _progress() -> TutorScreen:
    from tutor.ui.screens.coach.progress import ProgressScreen

    return ProgressScreen()


def _plan() -> TutorScreen:
    from tutor.ui.screens.plan.screen import PlanScreen

    return PlanScreen()


def _welcome() -> TutorScreen:
    from tutor.ui.screens.welcome.screen import WelcomeScreen

    return WelcomeScreen()


def _placement() -> TutorScreen:
    from tutor.ui.screens.welcome.placement import PlacementScreen

    return PlacementScreen()


def _ask_for_a_code(app: Navigator) -> None:
    from tutor.ui.screens.on_paper.codes import CodeDialog

    app.push_screen(CodeDialog(app))


def _opening(make: Callable[[], TutorScreen]) -> Callable[[Navigator], object]:
    return lambda app: app.push_screen(make())


REVIEW = Place("r", "Review", "Today's lesson and practice, chosen for you", open_review)
PLAN = Place("t", "Plan", "Your days and mocks up to the exam", _opening(_plan))
GOAL = Place("", "Your goal", "The welcome again: exam date and minutes a day", _opening(_welcome))
PLACEMENT = Place("", "Placement", "Prove what you know, and skip its lessons", _opening(_placement))
CODE = Place("", "Code from paper", "Open a printed problem, and have it marked", _ask_for_a_code)
EXAM = Place("e", "Exam", "A timed paper under GATE's rules", _opening(_exam))
NOTEBOOK = Place("n", "Notebook", "Your own mistakes, and their cures", _opening(_notebook))
MORE = [
    Place("p", "Past papers ★", "What GATE asked, in fresh numbers", lambda app: open_topic(app, PAST_PAPERS)),
    EXAM,
    Place("l", "Lab", "Watch a real network learn", open_lab),
    Place("m", "My problems", "Check a problem from your book", _opening(_own)),
    NOTEBOOK,
    Place("s", "Progress", "Every skill's standing; your goal", _opening(_progress)),
]
PLACES = [REVIEW, PLAN, *MORE, GOAL, PLACEMENT, CODE]
