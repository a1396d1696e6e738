"""The ways into a lesson, its notes and the review. Each is imported late, to keep the start quick."""

from collections.abc import Callable
from functools import partial

from tutor import texts
from tutor.topics import TOPICS, skill_ids
from tutor.ui.base import Navigator, TutorScreen
from tutor.ui.screens.practising import experiment_items, practise
from tutor.ui.widgets.menu import Item


def lesson_screen(topic: str, page: str = "") -> TutorScreen:
    """Makes a lesson's screen. It opens where the lesson was left or, for a visit, at one page."""
    from tutor.ui.screens.lesson import LessonEndScreen, LessonScreen

    return LessonScreen(topic, page, then=None if page else partial(LessonEndScreen, topic, _after_a_lesson))


def open_lesson(app: Navigator, topic: str, page: str = "") -> None:
    app.push_screen(lesson_screen(topic, page))


def open_review(app: Navigator) -> None:
    from tutor.ui.screens.coach.review import review_screen

    app.push_screen(review_screen(app.session))


def open_notes(app: Navigator, topic: str) -> None:
    from tutor.ui.screens.notes import NotesScreen

    app.push_screen(NotesScreen(topic))


def _after_a_lesson(app: Navigator, topic: str) -> list[Item]:
    def leave_for(open_it: Callable[[Navigator, str], None], what: str) -> None:
        app.close_screen(app.top)
        open_it(app, what)

    items = []
    first = skill_ids(topic)[0]
    if not app.has_a_drill_open:
        detail = f"Begin with “{texts.skill(first).title}”"
        items.append(Item("practise", "Practise", detail, partial(leave_for, practise, first)))
    items.append(
        Item("notes", "Revision notes", "The topic in brief, with its exam traps", partial(open_notes, app, topic))
    )
    if topic != TOPICS[-1]:
        later = TOPICS[TOPICS.index(topic) + 1]
        items.append(Item("next", "Next lesson", texts.topic(later).title, partial(leave_for, open_lesson, later)))
    return items + experiment_items(app, topic)
