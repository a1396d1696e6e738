"""The ways into a lesson, a drill and the lab. Each is imported when it is first opened, to keep the start quick."""

from collections.abc import Callable
from functools import partial

from tutor import texts
from tutor.topics import TOPICS, skill_ids
from tutor.ui.base import Navigator, TutorScreen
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


def open_lab(app: Navigator, experiment: str = "") -> None:
    """Opens the lab at an experiment, or else with the settings that it had last."""
    from tutor.ui.screens.lab.screen import lab_screen

    app.push_screen(lab_screen(app.session.store, experiment))


def experiment_items(app: Navigator, topic: str) -> list[Item]:
    """Returns a row for each of the topic's experiments.

    Its key is a letter, so that the other rows keep their numbers.
    """
    from tutor.lab.experiments import experiments_on

    return [
        Item(id, f"Lab: {each.title}", "", partial(open_lab, app, id), key=key)
        for key, (id, each) in zip("xyz", experiments_on(topic).items(), strict=False)
    ]


def practise(app: Navigator, source: str) -> None:
    """Drills a topic or a skill, beginning with its unfinished problem."""
    from tutor.ui.screens.drill import DrillScreen

    app.session.practise(source)
    app.push_screen(DrillScreen())


def practise_afresh(app: Navigator, skill: str) -> None:
    """Drills a skill with new numbers, even if a problem of that skill is unfinished."""
    from tutor.ui.screens.drill import DrillScreen

    app.session.begin(app.session.draw(skill), skill)
    app.push_screen(DrillScreen())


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
