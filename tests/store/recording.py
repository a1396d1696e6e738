"""Events for tests that need no drill. Each one adds seconds to a total, so a lost or repeated event shows."""

from tutor.store.events import PageTurned
from tutor.store.folder import Store


def study(seconds, **id):
    return PageTurned("perceptron", seconds=seconds, **id)


def seconds_in(progress):
    return sum(day.seconds for day in progress.days.values())


def saved_seconds(home):
    """Returns the total as a new process finds it."""
    return seconds_in(Store(home).progress())
