"""A review's problems, each on the screen that suits it, and then its summary."""

from collections.abc import Iterator
from functools import partial

from tutor.practice.coach.review import Review
from tutor.practice.session import Session
from tutor.ui.base import Command, TutorScreen
from tutor.ui.screens.coach.find_error import FindErrorScreen
from tutor.ui.screens.coach.summary import SummaryScreen
from tutor.ui.screens.drill import DrillScreen


def review_screen(session: Session) -> TutorScreen:
    """Start today's review, or go on with it."""
    review = Review(session)
    review.start()
    return _task_screen(review)


def _task_screen(review: Review) -> TutorScreen:
    return _ReviewPuzzle(review) if review.puzzle else _ReviewDrill(review)


class _InReview(TutorScreen):
    """What a drill and find the error both do differently in a review."""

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
        """A review in which no problem was finished has nothing to sum up."""
        another_round = partial(review_screen, self.session)
        self.tutor.close_screen(self, then=SummaryScreen(self.review, another_round) if self.review.results else None)


class _ReviewDrill(_InReview, DrillScreen):
    shows_seed = False

    def __init__(self, review: Review) -> None:
        super().__init__(review.why)
        self.review = review

    def _show_the_next_task(self) -> None:
        if self.review.puzzle:
            super()._show_the_next_task()
        else:
            self.show_another_problem(self.review.why)


class _ReviewPuzzle(_InReview, FindErrorScreen):
    def __init__(self, review: Review) -> None:
        assert review.puzzle
        super().__init__(review.puzzle)
        self.review = review
