"""The drill and the experiments that go with a lesson. Their screens are imported late, as they are slow to load."""

from functools import partial

from tutor import texts
from tutor.lab.experiments import experiments_on
from tutor.topics import skill_ids
from tutor.ui.base import Navigator
from tutor.ui.widgets.menu import Item


def ways_on(app: Navigator, topic: str) -> list[Item]:
    """The drill is opened from home, since another drill may lie under the lesson."""
    first = skill_ids(topic)[0]
    drill = partial(app.go_to, partial(_drill, app, first))
    items = [Item("practise", "Drill this topic", f"Begin with “{texts.skill(first).title}”", drill)]
    for id, experiment in experiments_on(topic).items():
        items.append(Item(id, f"Lab: {experiment.title}", "An experiment", partial(open_experiment, app, id)))
    return items


def open_experiment(app: Navigator, experiment: str) -> None:
    from tutor.ui.screens.lab.screen import lab_screen

    app.push_screen(lab_screen(app.session.store, experiment))


def _drill(app: Navigator, skill: str) -> None:
    from tutor.ui.screens.drill import DrillScreen

    app.session.practise(skill)
    app.push_screen(DrillScreen())
