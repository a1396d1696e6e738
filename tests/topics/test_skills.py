from collections import Counter
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from tests.support.oracle import Oracle
from tests.support.paper import Learner
from tutor.engine.marking import Marker
from tutor.engine.working import Working
from tutor.problems.files import from_keys, to_keys
from tutor.topics import SKILLS

pytestmark = pytest.mark.parametrize("skill", SKILLS)


@cache
def problems(skill):
    return [(to_keys(givens), sheet) for givens, sheet in map(SKILLS[skill].draw, range(40))]


def test_a_seed_names_one_problem_and_seeds_differ(skill):
    assert to_keys(SKILLS[skill].draw(3)[0]) == problems(skill)[3][0]
    assert len({str(keys) for keys, _ in problems(skill)}) >= 38


def test_problems_vary_in_structure(skill):
    assert len({tuple(step.id for step in sheet.asked) for _, sheet in problems(skill)}) > 1


def test_givens_survive_being_stored(skill):
    for keys, sheet in problems(skill):
        assert from_keys(keys).build().exact == sheet.exact


def test_values_agree_with_an_independent_computation(skill):
    for keys, sheet in problems(skill):
        if keys["kind"] == "collapse":
            inputs = len(keys["layers"][0]["weights"][0])
            x, outputs = np.arange(2, 2 + inputs), len(keys["layers"][-1]["weights"])
            found = [float(sheet.exact[step.id]) for step in sheet.ask]
            collapsed = np.reshape(found[: inputs * outputs], (outputs, inputs)) @ x + (
                found[inputs * outputs :] or 0
            )
            assert collapsed == pytest.approx(Oracle(keys).forward(x)[-1][1])
        else:  # finite differences can't settle a ReLU's corner, which is a matter of convention
            expected = Learner().work(keys) | ({} if "At z = 0" in sheet.question else Oracle(keys).solve())
            for step in sheet.asked:
                assert float(sheet.exact[step.id]) == pytest.approx(expected[step.id], abs=1e-6)


def test_shown_values_are_accepted(skill):
    for _, sheet in problems(skill):
        marker, working = Marker(sheet), Working(sheet, sheet.exact)
        for step in sheet.asked:
            assert marker.enter(step, working.text(step, sheet.value(step))).verdict == "right"


def test_no_number_is_asked_twice_running_unless_that_is_the_lesson(skill):
    for _, sheet in problems(skill):
        repeats = [
            b
            for a, b in pairwise(sheet.asked)
            if sheet.value(a) == sheet.value(b) and "ReLU" not in b.meaning
        ]
        assert bool(repeats) == (skill == "backprop.symmetry")


def test_the_mistakes_that_it_teaches_change_the_final_answer(skill):
    chances, shown = Counter(), Counter()
    for keys, sheet in problems(skill):
        honest = Learner()
        right, covered = honest.work(keys), {step.id for step in sheet.covered}
        for mistake in {mistake for mistake, at in honest.chances if at in covered} & set(
            SKILLS[skill].teaches
        ):
            places = [at for each, at in honest.chances if each == mistake]
            workings = [Learner(mistake=mistake, at=at).work(keys) for at in places]
            chances[mistake] += 1
            shown[mistake] += any(
                abs(w[step.id] - right[step.id]) > 0.002 for w in workings for step in sheet.ask
            )
    assert chances
    for mistake in chances:  # some variants excuse these: nothing is inactive, or every z is 0
        may_hide = mistake in ("activation-skipped", "bias-after-activation", "sigmoid-sign")
        assert shown[mistake] >= chances[mistake] * (0.5 if may_hide else 1), mistake
