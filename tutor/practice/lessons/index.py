"""Finds the page that explains a step, or that cures a mistake."""

from collections.abc import Callable
from typing import NamedTuple

from tutor.practice.lessons.pages import Page, lesson
from tutor.topics import TOPICS


class PageLink(NamedTuple):
    topic: str
    page: str
    title: str


def page_explaining(idea_keys: str, topic: str) -> PageLink | None:
    """For a step's `idea`. Its first key is the main one, and any others only qualify it."""
    return _first_page(topic, lambda page: idea_keys.partition(" ")[0] in page.explains)


def page_curing(mistake_id: str, topic: str) -> PageLink | None:
    return _first_page(topic, lambda page: mistake_id in page.cures)


def _first_page(preferred: str, fits: Callable[[Page], bool]) -> PageLink | None:
    """In the preferred topic's lesson, or else in the latest one before it, or else in the first one after it."""
    place = TOPICS.index(preferred) + 1 if preferred in TOPICS else 0
    for topic in (*reversed(TOPICS[:place]), *TOPICS[place:]):
        for page in filter(fits, lesson(topic).pages):
            return PageLink(topic, page.id, page.title)
    return None
