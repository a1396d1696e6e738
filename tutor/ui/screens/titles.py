"""The names under which skills and problems are listed."""

from tutor import texts
from tutor.practice.problem import trail


def full_title(skill: str, title: str | None = None) -> str:
    """Returns "Topic › title". The topic is needed because every topic has a skill that is called Concepts."""
    return " › ".join(trail(skill, texts.skill(skill).title if title is None else title))
