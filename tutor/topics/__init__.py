"""One module for each topic: its skills, each drawing fresh givens."""

from tutor.topics import backprop, forward
from tutor.topics.skill import Skill

TOPICS: dict[str, list[Skill]] = {"forward": forward.SKILLS, "backprop": backprop.SKILLS}
SKILLS: dict[str, Skill] = {skill.id: skill for skills in TOPICS.values() for skill in skills}
