"""The syllabus: a folder for each topic, and in it a module for each skill, which draws fresh givens.

The content lists the skills, so that a skill's module is imported only when it is drilled.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from tutor import texts

if TYPE_CHECKING:
    from tutor.topics.skill import Skill

TOPICS = (  # in the order in which they are taught
    "perceptron",
    "separability",
    "activations",
    "forward",
    "parameters",
    "softmax",
    "losses",
    "descent",
    "backprop",
    "graphs",
    "optimisers",
)
BEYOND_GATE = ("optimisers",)  # for university courses: a paper, the plan and the coach set these only when asked to
PAST_PAPERS = "past-papers"  # drills like a topic: every skill that a real paper has set


@cache
def skill_ids(source: str = "") -> list[str]:
    """Returns the skills of a topic, of PAST_PAPERS or, by default, of all topics; a skill stands for itself."""
    if source == PAST_PAPERS:
        return [id for id in skill_ids() if texts.skill(id).paper]
    topics = [topic for topic in TOPICS if source.partition(".")[0] in ("", topic)]
    ids = [f"{topic}.{name}" for topic in topics for name in texts.topic(topic).skills]
    return [id for id in ids if "." not in source or id == source]


@cache
def gate_skill_ids() -> list[str]:
    """Returns the skills that a GATE paper can ask for."""
    return [id for id in skill_ids() if id.partition(".")[0] not in BEYOND_GATE]


@cache
def load(id: str) -> "Skill":
    topic, _, name = id.partition(".")
    if name == "concepts":
        from tutor.topics.concepts import concepts

        return concepts(topic)
    skill: Skill = import_module(f"{__name__}.{topic}.{name.replace('-', '_')}").SKILL
    return skill


@cache
def is_skill(id: str) -> bool:
    """Returns whether this release has the skill. A stored id may name one that it does not have."""
    return id in skill_ids(id)
