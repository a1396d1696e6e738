"""The ways into a drill and the lab. Each is imported when it is first opened, to keep the start quick."""

from functools import partial

from tutor.ui.base import Navigator
from tutor.ui.widgets.menu import Item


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
