"""The rows that the plan adds to a day, at home and on its own screen. What they open is imported only then."""

from functools import partial

from rich.text import Text

from tutor.practice.exam import held
from tutor.practice.plan.mocks import Mock
from tutor.practice.plan.planner import Status, StudyPlan
from tutor.ui.base import Navigator
from tutor.ui.widgets.menu import Item

# Of a headline. The others are plain news.
STYLES = {Status.ON_TRACK: "good", Status.WITHIN_REACH: "lit", Status.SHORT_OF_TIME: "warn"}


def planned_items(app: Navigator, plan: StudyPlan) -> list[Item]:
    """Returns rows for an unfinished paper or else today's mock, and for the formulas as the exam comes."""
    items = []
    if any(paper.is_open for paper in plan.progress.held_papers.values()):
        status = Text("unfinished", "warn")
        items.append(Item("paper", "Your paper", "Go on from where you stopped", partial(_resume, app), status, "k"))
    elif mock := plan.mock_to_sit:
        status = Text(f"{mock.minutes} min", "warn")
        about = mock.title if mock.preset else f"{mock.questions} questions on what you have learnt"
        items.append(Item("mock", "Mock", about, partial(_sit, app, mock, plan), status, "k"))
    if plan.timetable.has_formulas(plan.today):
        items.append(Item("formulas", "Formulas", "Read them all once", partial(open_formulas, app), key="a"))
    return items


def open_formulas(app: Navigator) -> None:
    from tutor.ui.screens.plan.formulas import AllFormulasScreen

    app.push_screen(AllFormulasScreen())


def _resume(app: Navigator) -> None:
    from tutor.practice.exam.sitting import Sitting
    from tutor.ui.screens.exam.paper import PaperScreen

    if paper := held.unfinished_paper(app.session.store):
        app.push_screen(PaperScreen(Sitting(app.session, paper)))
    else:
        app.say("That paper was ended in another terminal.")
        app.top.load()


def _sit(app: Navigator, mock: Mock, plan: StudyPlan) -> None:
    from tutor.practice.exam.sitting import Sitting
    from tutor.practice.plan.papers import paper_for
    from tutor.ui.screens.exam.paper import PaperScreen

    app.push_screen(PaperScreen(Sitting.open(app.session, paper_for(mock, plan))))
