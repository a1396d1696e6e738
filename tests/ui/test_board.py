"""What the drill screen holds at every step, for many problems and sizes."""

from random import Random

import pytest

from tests.support.drills import assert_solvable, has_figure, pages
from tests.support.networks import random_layers
from tests.support.sheets import CASES, SKILLS
from tutor.practice.problem import Problem, draw, load
from tutor.problems.files import from_keys


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize(("size", "hints"), [((80, 24), 0), ((80, 24), 3), ((120, 40), 4), ((72, 22), 1)])
def test_every_number_that_a_step_needs_is_on_screen(skill, size, hints):
    for seed in range(5):
        for drill, text in pages(draw(skill, seed), size, hints):
            if drill.step:
                assert_solvable(drill, text)
                assert size[1] < 24 or has_figure(drill, text), f"no figure in\n{text}"


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("level", ["layers", "answer"])
def test_with_less_help_every_given_is_still_on_screen(skill, level):
    for seed in range(4):
        for drill, text in pages(draw(skill, seed), (80, 24), level=level):
            if drill.step:
                assert_solvable(drill, text)


@pytest.mark.parametrize("path", sorted(CASES.glob("*.toml")), ids=lambda path: path.stem)
def test_real_problems_fit(path):
    for drill, text in pages(load(str(path)), (80, 24)):
        if drill.step:
            assert_solvable(drill, text)


def test_a_network_too_large_to_draw_can_still_be_worked():
    layers = random_layers(Random(1), [6, 14, 2], ["relu", "linear"])
    givens = from_keys({"kind": "network", "x": [1, 2, 3, 4, 5, 6], "layers": layers})
    for drill, text in pages(Problem("own", "", givens, givens.build()), (80, 24)):
        if drill.step:
            assert_solvable(drill, text)


def test_no_later_value_is_given_away():
    for drill, text in pages(load(str(CASES / "neuron-truncated.toml")), (120, 40), hints=3):
        earned = {drill.earned.shown(id) for id in drill.earned.numbers}
        for step in drill.sheet.asked[drill.place[0] :]:
            value = drill.earned.working.text(step, drill.sheet.value(step))
            assert value in earned or value not in text
