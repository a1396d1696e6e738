"""The ways into a lesson and a drill. Each is imported when it is first opened, to keep the start quick."""

from tutor.ui.base import Navigator


def open_lesson(app: Navigator, topic: str, page: str = "") -> None:
    """Where it was left or, for a visit, at one page."""
    from tutor.ui.screens.lesson import LessonScreen

    app.push_screen(LessonScreen(topic, page))


def open_notes(app: Navigator, topic: str) -> None:
    from tutor.ui.screens.notes import NotesScreen

    app.push_screen(NotesScreen(topic))


def practise(app: Navigator, source: str) -> None:
    """A topic or a skill, beginning with its unfinished problem."""
    from tutor.ui.screens.drill import DrillScreen

    app.session.practise(source)
    app.push_screen(DrillScreen())
