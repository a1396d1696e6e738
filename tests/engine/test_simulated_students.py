"""A short run of the marking benchmark, and checks that its learners' working is sound."""

from random import Random

import pytest

from tests.support.paper import Learner
from tests.support.paper.routes import ROUTES, random_routes
from tests.support.trials.run import NUMERIC_SKILLS, generated_problems, random_problems, run
from tutor.problems.files import to_keys

SEED = 7
# These routes use a rounded constant, or give the exponentials other values.
INEXACT_ROUTES = {"e-2.718", "ln-from-log10", "largest-logit-subtracted"}


@pytest.mark.parametrize(("problems", "count"), [(generated_problems, len(NUMERIC_SKILLS)), (random_problems, 16)])
def test_simulated_learners_are_treated_as_promised(problems, count):
    assert run(problems(count, SEED), SEED).missed_targets() == []


def test_with_all_digits_kept_every_route_gives_the_exact_values():
    rng, taken = Random(SEED), set()
    exact_routes = set(ROUTES) - INEXACT_ROUTES
    for problem in (*generated_problems(6 * len(NUMERIC_SKILLS), SEED), *random_problems(48, SEED)):
        keys, sheet = to_keys(problem.givens), problem.sheet
        exact = {step.id: float(sheet.exact[step.id]) for step in sheet.asked if step.answer.numeric}
        mixed = [exact_routes.intersection(random_routes(rng)) for _ in range(8)]
        for routes in [(), exact_routes - taken, *mixed]:
            page = Learner(routes=tuple(routes)).page(keys)
            assert {id: page.values[id] for id in exact} == pytest.approx(exact, abs=1e-9), (keys, page.routes_taken)
            taken |= page.routes_taken
    assert taken == exact_routes
