"""A review's problems, each on the screen that suits it, and then its summary."""

from collections.abc import Callable

from tutor.practice.coach.review import Review
from tutor.ui.page import Page, Stack
from tutor.ui.screens.coach.find_error import FindErrorPage
from tutor.ui.screens.coach.summary import SummaryPage
from tutor.ui.screens.drill import DrillPage


def review_page(stack: Stack) -> Page:
    """Start today's review, or go on with it."""
    review = Review(stack.session)
    review.start()
    return _task_page(stack, review)


def _task_page(stack: Stack, review: Review) -> Page:
    return _Puzzle(stack, review) if review.puzzle else _Drill(stack, review)


def _move_on(stack: Stack, review: Review, move: Callable[[], None]) -> None:
    move()
    if not review.over:
        stack.close(then=_task_page(stack, review))
    elif review.results:
        stack.close(then=SummaryPage(stack, review, again=lambda: stack.close(then=review_page(stack))))
    else:
        stack.close()


class _InReview(Page):
    leaving = "stop"
    review: Review

    def trail(self) -> list[str]:
        return [f"Review {self.review.place}", *super().trail()]

    def onward(self) -> None:
        _move_on(self.stack, self.review, self.review.advance)

    def back(self) -> None:
        _move_on(self.stack, self.review, self.review.stop)


class _Drill(_InReview, DrillPage):
    shows_seed = False

    def __init__(self, stack: Stack, review: Review) -> None:
        super().__init__(stack, review.why)
        self.review = review


class _Puzzle(_InReview, FindErrorPage):
    def __init__(self, stack: Stack, review: Review) -> None:
        assert review.puzzle
        super().__init__(stack, review.puzzle)
        self.review = review
