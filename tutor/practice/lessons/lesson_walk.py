"""A learner's place in a lesson, which is saved at every turn of a page."""

from tutor.practice.lessons.page_walk import PageWalk
from tutor.practice.lessons.pages import lesson
from tutor.practice.run import time_spent
from tutor.practice.session import Session
from tutor.store.events import PageTurned
from tutor.store.records import LessonRecord


class LessonWalk:
    """Only the main pages are numbered, counted as done, and reached by turning. The extra pages lie between them."""

    def __init__(self, session: Session, topic: str, visited_page: str = "") -> None:
        """It opens where it was left. A visit to a named page does not move that place."""
        self.topic = topic
        self.pages = lesson(topic).pages
        self.length = len(lesson(topic).main_pages)
        self.is_a_visit = bool(visited_page)
        self._session = session
        self._saved_at = session.ticks()
        record = session.store.progress().lessons.get(topic) or LessonRecord()
        self.done = set(record.done)
        ids, wanted = [page.id for page in self.pages], visited_page or record.page
        self.at = ids.index(wanted) if wanted in ids else 0  # a teacher may have removed the page
        self.page = PageWalk(self.pages[self.at])

    def number_of(self, index: int) -> int:
        """Counts from 1. An extra page shares the number of the main page before it."""
        return sum(not page.extra for page in self.pages[: index + 1])

    def neighbour(self, direction: int) -> int | None:
        """Returns the index of the next main page for 1, or of the previous one for −1, if there is one."""
        indices = range(self.at + 1, len(self.pages)) if direction > 0 else reversed(range(self.at))
        return next((index for index in indices if not self.pages[index].extra), None)

    def turn_to(self, index: int) -> None:
        self.at, self.page = index, PageWalk(self.pages[index])
        self._save(moves=True)

    def save_if_done(self) -> None:
        page = self.page.page
        if self.page.is_done and not page.extra and page.id not in self.done:
            self.done.add(page.id)
            self._save(done=page.id)

    def finish(self) -> None:
        """Records the lesson as finished. If it is opened again, it begins at its first page.

        A visit finishes nothing.
        """
        if self.is_a_visit:
            self.leave()
            return
        self.at = 0
        self._save(moves=True, finished=True)

    def leave(self) -> None:
        """Saves the time but not the place, since another terminal may be further on. A mere glance saves nothing."""
        if self.done or self.topic in self._session.store.progress().lessons:
            self._save()

    def _save(self, *, moves: bool = False, done: str = "", finished: bool = False) -> None:
        now = self._session.ticks()
        seconds, self._saved_at = time_spent(now - self._saved_at), now
        place = self.pages[self.at].id if moves and not self.is_a_visit else ""
        number = self.number_of(self.at)
        self._session.store.record(PageTurned(self.topic, place, number, self.length, done, finished, seconds))
