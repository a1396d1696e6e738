"""The drill and the experiments that go with a lesson."""

from functools import partial

from tutor import texts
from tutor.lab.experiments import experiments_on
from tutor.topics import skill_ids
from tutor.ui.base import Navigator
from tutor.ui.screens.practising import open_lab, practise
from tutor.ui.widgets.menu import Item


def ways_on(app: Navigator, topic: str) -> list[Item]:
    """The drill is opened from home, since another drill may lie under the lesson."""
    first = skill_ids(topic)[0]
    drill = partial(app.go_to, partial(practise, app, first))
    items = [Item("practise", "Drill this topic", f"Begin with “{texts.skill(first).title}”", drill)]
    for id, experiment in experiments_on(topic).items():
        items.append(Item(id, f"Lab: {experiment.title}", "An experiment", partial(open_lab, app, id)))
    return items
