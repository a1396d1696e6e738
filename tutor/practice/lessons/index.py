"""Finds the page that explains a step, cures a mistake or teaches a term."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tutor import texts
from tutor.practice.lessons.pages import Page, Question, lesson
from tutor.topics import TOPICS


class PageLink(NamedTuple):
    topic: str
    page: str
    title: str


def page_explaining(idea_keys: str, topic: str) -> PageLink | None:
    """Finds the page for a step's `idea`."""
    return _first_page(_nearest_first(topic), lambda page: _explains(page, idea_keys))


def page_curing(mistake_id: str, topic: str, find_the_idea: Callable[[], str]) -> PageLink | None:
    """Finds the page for a mistake that was made in this topic.

    The `idea` of the step where it was made is slow to find, so it is asked for only if it decides the page.
    A slip, such as a lost sign, can be made anywhere and has no page of its own. It gets the page of its step.
    """
    builds_on = [topic, *reversed(texts.topic(topic).needs)] if topic in TOPICS else []
    for each in dict.fromkeys([*builds_on, *_nearest_first(topic)]):
        if curing := [page for page in lesson(each).pages if mistake_id in page.cures]:
            idea_keys = find_the_idea() if len(curing) > 1 else ""
            page = next((page for page in curing if _explains(page, idea_keys)), curing[0])
            return PageLink(each, page.id, page.title)
    return page_explaining(find_the_idea(), topic)


def page_teaching(names: Sequence[str], topic: str) -> PageLink | None:
    """The page that brings in a term under one of its names. Failing that, a page of its topic that uses it."""
    any_name = "|".join(map(re.escape, names))
    as_new, in_passing = re.compile(rf"\*({any_name})s?\*", re.I), re.compile(rf"(?<!\w)({any_name})s?(?!\w)", re.I)
    link = _first_page(_up_to(topic), lambda page: bool(as_new.search(_words_of(page))))
    return link or _first_page([topic], lambda page: bool(in_passing.search(_words_of(page))))


def _explains(page: Page, idea_keys: str) -> bool:
    """An idea's first key is the main one, and any others only qualify it."""
    return idea_keys.partition(" ")[0] in page.explains


def _words_of(page: Page) -> str:
    said = (f"{task.say} {task.ask} {task.then}" if isinstance(task, Question) else task.say for task in page.tasks)
    return " ".join(" ".join([page.text, *said]).split())


def _up_to(topic: str) -> list[str]:
    """Returns the topic, and then the topics before it, latest first."""
    return list(reversed(TOPICS[: TOPICS.index(topic) + 1])) if topic in TOPICS else []


def _nearest_first(topic: str) -> list[str]:
    """Orders all topics so that the lessons which a learner of this topic has had come first."""
    return list(dict.fromkeys([*_up_to(topic), *TOPICS]))


def _first_page(topics: Sequence[str], fits: Callable[[Page], bool]) -> PageLink | None:
    for topic in topics:
        for page in filter(fits, lesson(topic).pages):
            return PageLink(topic, page.id, page.title)
    return None
