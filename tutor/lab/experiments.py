"""The guided experiments, which are data in content/experiments/. docs/lab.md describes the format."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from tutor import texts
from tutor.lab.setup import Setup


class Stage(Struct, forbid_unknown_fields=True):
    """One of an experiment's runs."""

    id: str  # by which conditions and texts name its results
    title: str
    epochs: int
    setup: dict[str, Any] = {}  # how it differs from the experiment's set-up


class Option(Struct, forbid_unknown_fields=True):
    text: str
    when: list[str]  # the conditions under which this is what happened, such as "two.accuracy < 0.95"
    reply: str = ""  # to a learner who predicts this in place of the usual outcome; that outcome has none


class Experiment(Struct, forbid_unknown_fields=True):
    number: int  # its place in the list
    title: str
    topic: str
    question: str
    options: list[Option]
    runs: list[Stage]
    result: str  # only the runs' numbers, so that it is true whatever happened
    why: str  # shown only after the usual outcome
    then: str  # something to try next
    each_run: str = ""  # said between runs, where the question is not about the usual score: "It made {run.updates}."
    setup: dict[str, Any] = {}  # how it differs from the lab's default

    @property
    def usual(self) -> Option:
        return next(option for option in self.options if not option.reply)

    @property
    def varied(self) -> list[str]:
        """The settings in which its runs differ."""
        return list(dict.fromkeys(name for stage in self.runs for name in stage.setup))

    def setup_of(self, stage: Stage) -> Setup:
        return msgspec.convert(self.setup | stage.setup, Setup)


@cache
def experiments() -> dict[str, Experiment]:
    """Returns the experiments by id, in the order of their list."""
    paths = (texts.FOLDER / "experiments").glob("*.toml")
    found = {path.stem: texts.load(f"experiments/{path.name}", Experiment) for path in paths}
    return dict(sorted(found.items(), key=lambda item: item[1].number))


def experiments_on(topic: str) -> dict[str, Experiment]:
    return {id: each for id, each in experiments().items() if each.topic == topic}
