"""What a skill's id says about it. An id is a topic and a name, as in "forward.relu"."""


def topic_id(skill: str) -> str:
    return skill.partition(".")[0]


def is_concept_skill(skill: str) -> bool:
    """Whether its questions are statements to judge, and not values to work out. Each topic has one such skill."""
    return skill.endswith(".concepts")
