"""Honest learners, at every precision, on the textbook route and off it."""

from tests.support.paper import Learner
from tests.support.paper.learner import STYLES
from tests.support.paper.routes import random_routes
from tests.support.trials import measures
from tutor.engine.marking import Marker

# The digits kept, and whether they are significant figures.
PRECISIONS = ((2, False), (3, False), (4, False), (3, True), (4, True))
OFF_THE_TEXTBOOK = 2  # learners at each precision, beside one who follows it


def learners(rng):
    yield Learner(3)
    for digits, figures in PRECISIONS:
        for routes in [(), *(random_routes(rng) for _ in range(OFF_THE_TEXTBOOK))]:
            truncates, style, pads = rng.random() < 0.35, rng.choice(STYLES), rng.random() < 0.5
            yield Learner(digits, truncates, figures, style, pads, routes)


def try_honest_work(trial):
    """Each learner types every step in order, and also one final answer alone."""
    for page in filter(None, map(trial.page, learners(trial.rng))):
        trial.results.routes_taken |= page.routes_taken
        marker, typed = Marker(trial.sheet), []
        for step in trial.steps:
            mark = marker.enter(step, page.texts[step.id])
            example = trial.example(step, page, mark, typed)
            note(trial.results, page, mark, example)
            typed = example.typed
        note(trial.results, page, *trial.mark_alone(trial.rng.choice(trial.finals), page))


def note(results, page, mark, example):
    is_wrong, is_short = mark.verdict not in ("right", "imprecise"), page.learner.digits == 2
    results.note(measures.WRONG_TWO_ANY_ROUTE if is_short else measures.WRONG_ANY_ROUTE, is_wrong, example)
    if not page.routes_taken:
        results.note(measures.WRONG_TWO_TEXTBOOK if is_short else measures.WRONG_TEXTBOOK, is_wrong, example)
    if not is_short:
        results.note(measures.SENT_BACK, mark.verdict == "imprecise", example)
    if page.learner == Learner(3):
        results.note(measures.SENT_BACK_PLAIN, mark.verdict == "imprecise", example)
