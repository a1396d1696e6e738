"""A review's lessons and problems, each on the screen that suits it, and then its summary."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from tutor.practice.coach.review import Review
from tutor.practice.session import Session
from tutor.ui.base import Command, Navigator, TutorScreen
from tutor.ui.screens.coach.find_error import FindErrorScreen
from tutor.ui.screens.coach.summary import SummaryScreen
from tutor.ui.screens.drill import DrillScreen
from tutor.ui.screens.lesson import LessonEndScreen, LessonScreen
from tutor.ui.screens.lesson.ways_on import ways_on
from tutor.ui.text import wrap
from tutor.ui.widgets.lines import Lines
from tutor.ui.widgets.menu import Item


def review_screen(session: Session) -> TutorScreen:
    """Start today's review, or go on with it."""
    review = Review(session)
    review.start()
    return _task_screen(review)


def _task_screen(review: Review) -> TutorScreen:
    if review.lesson:
        return _ReviewLesson(review)
    return _ReviewPuzzle(review) if review.puzzle else _ReviewDrill(review)


class _InReview(TutorScreen):
    """What a lesson, a drill and find the error all do differently in a review."""

    review: Review

    def trail(self) -> list[str]:
        place = f"Review {self.review.place}"
        return [place] if self.is_narrow else [place, *super().trail()]

    def commands(self) -> Iterator[Command]:
        yield Command("Stop the review", "You can go on with it later today", self.action_back)
        yield from super().commands()

    def leave(self) -> None:
        self.review.stop()

    def action_back(self) -> None:
        self.leave()
        self._finish()

    def action_onward(self) -> None:
        self.review.advance()
        if self.review.over:
            self._finish()
        else:
            self._show_the_next_task()

    def _show_the_next_task(self) -> None:
        self.tutor.close_screen(self, then=_task_screen(self.review))

    def _finish(self) -> None:
        """A review in which nothing was finished has nothing to sum up."""
        has_finished_something = self.review.results or self.review.whole_lessons
        another_round = partial(review_screen, self.session)
        self.tutor.close_screen(
            self, then=SummaryScreen(self.review, another_round) if has_finished_something else None
        )


class _ReviewDrill(_InReview, DrillScreen):
    shows_seed = False

    def __init__(self, review: Review) -> None:
        super().__init__(review.why)
        self.review = review

    def _show_the_next_task(self) -> None:
        if self.review.puzzle or self.review.lesson:
            super()._show_the_next_task()
        else:
            self.show_another_problem(self.review.why)


class _ReviewLesson(LessonScreen, _InReview):
    """Textual styles a screen by its first base alone, so that is the lesson."""

    action_onward = _InReview.action_onward

    def __init__(self, review: Review) -> None:
        assert review.lesson
        super().__init__(review.lesson.topic, review.lesson.page, then=partial(_ReviewLessonEnd, review))
        self.review = review
        self._why = review.why
        self._first_page = self.lesson.page

    def body(self) -> ComposeResult:
        yield Lines(self._draw_reason, "reason")
        yield from super().body()

    def commands(self) -> Iterator[Command]:
        yield from _InReview.commands(self)
        yield from super().commands()

    def leave(self) -> None:
        super().leave()
        _InReview.leave(self)

    def _draw_reason(self, width: int) -> list[Text]:
        """Says why this lesson was set, until the page is turned."""
        advice = "" if self.is_narrow or self.lesson.is_a_visit else " If you know it, type /skip."
        return wrap(self._why + advice, width, "muted") if self.lesson.page is self._first_page else []


class _ReviewLessonEnd(LessonEndScreen, _InReview):
    def __init__(self, review: Review) -> None:
        assert review.lesson
        super().__init__(review.lesson.topic, self._going_on_first)
        self.review = review

    def _going_on_first(self, app: Navigator, topic: str) -> list[Item]:
        return [Item("onward", "Go on", "The coach chooses what comes next", self.action_onward), *ways_on(app, topic)]


class _ReviewPuzzle(_InReview, FindErrorScreen):
    def __init__(self, review: Review) -> None:
        assert review.puzzle
        super().__init__(review.puzzle)
        self.review = review
