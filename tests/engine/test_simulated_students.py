"""A short run of the marking benchmark, and checks that its learners' working is sound."""

from functools import cache
from itertools import chain, takewhile
from random import Random

import pytest

from tests.support.paper import Learner
from tests.support.paper.routes import ROUTES, random_routes
from tests.support.trials import measures
from tests.support.trials.run import NUMERIC_SKILLS, generated_problems, random_problems, run
from tutor.problems.files import to_keys

SEED = 7
# These routes use a rounded constant, or give the exponentials other values.
INEXACT_ROUTES = {"e-2.718", "ln-from-log10", "largest-logit-subtracted"}


@cache
def one_of_each_skill():
    return list(generated_problems(len(NUMERIC_SKILLS), SEED))


@cache
def own_problems():
    return list(random_problems(16, SEED))


# Each skill has its own routes and mistakes, so all of them get those trials. The other trials test code that the
# skills share, so a sample is enough. tests/benchmarks/marking.py runs every trial on every problem.
@pytest.mark.parametrize(
    ("problems", "one_in", "wanted"),
    [
        pytest.param(one_of_each_skill, 1, measures.HONEST, id="honest-skills"),
        pytest.param(own_problems, 1, measures.HONEST, id="honest-own"),
        pytest.param(one_of_each_skill, 1, measures.MISTAKES, id="mistakes-skills"),
        pytest.param(own_problems, 3, measures.MISTAKES, id="mistakes-own"),
        pytest.param(one_of_each_skill, 4, measures.SLIPS, id="slips-skills"),
        pytest.param(own_problems, 5, measures.SLIPS, id="slips-own"),
        pytest.param(one_of_each_skill, 5, [measures.STEP_REACHED], id="drills-skills"),
        pytest.param(own_problems, 6, [measures.STEP_REACHED], id="drills-own"),
        pytest.param(one_of_each_skill, 7, [measures.SCAN_ORDERED], id="scans-skills"),
        pytest.param(own_problems, 8, [measures.SCAN_ORDERED], id="scans-own"),
    ],
)
def test_simulated_learners_are_treated_as_promised(problems, one_in, wanted):
    assert run(problems()[::one_in], SEED, wanted).missed_targets(wanted) == []


def test_with_all_digits_kept_every_route_gives_the_exact_values():
    rng, taken = Random(SEED), set()
    exact_routes = set(ROUTES) - INEXACT_ROUTES
    further = chain(random_problems(48, SEED), generated_problems(6 * len(NUMERIC_SKILLS), SEED))
    until_every_route_is_taken = takewhile(lambda _: taken != exact_routes, further)
    for problem in chain(one_of_each_skill(), own_problems(), until_every_route_is_taken):
        keys, sheet = to_keys(problem.givens), problem.sheet
        exact = {step.id: float(sheet.exact[step.id]) for step in sheet.asked if step.answer.numeric}
        mixed = [exact_routes.intersection(random_routes(rng)) for _ in range(8)]
        for routes in [(), exact_routes - taken, *mixed]:
            page = Learner(routes=tuple(routes)).page(keys)
            assert {id: page.values[id] for id in exact} == pytest.approx(exact, abs=1e-9), (keys, page.routes_taken)
            taken |= page.routes_taken
    assert taken == exact_routes
