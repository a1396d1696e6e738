"""What a question asks for. The expected values were worked by hand."""

from decimal import Decimal
from random import Random

import pytest

from tests.support.sheets import layer
from tutor.practice.exam.questions import pose
from tutor.practice.problem import Problem, restore
from tutor.store.papers import Range
from tutor.topics.parameters.shapes import Shapes
from tutor.topics.separability.gate import Gate


def posed(skill, givens, kind):
    problem = Problem(skill, "", givens, givens.build())
    questions = (pose(problem, Random(seed), kind, 1) for seed in range(40))
    return [question for question in questions if question]


@pytest.mark.parametrize(
    ("z", "low", "high", "places"),
    [
        (0.5, "0.61", "0.63", 2),  # σ(0.5) = 0.62246
        (-3, "0.046", "0.048", 3),  # σ(−3) = 0.04743
    ],
)
def test_a_nat_asks_for_the_decimals_that_show_two_figures(z, low, high, places):
    keys = {"kind": "network", "x": [1], "layers": [layer([[z]], "sigmoid")]}
    question = pose(restore("forward.sigmoid", "", keys), Random(0), "NAT", 1)
    assert question.accepted == Range(Decimal(low), Decimal(high), places)
    assert question.task.endswith(f"(Round off to {places} decimal places.)")


def test_from_one_to_three_of_the_weights_offered_for_a_gate_work():
    counts = set()
    for question in posed("separability.gate", Gate("AND", 0, 1), "MSQ"):
        offered = [map(float, option.text.strip("()").replace("−", "-").split(",")) for option in question.options]
        working = [at for at, (w1, w2, b) in enumerate(offered) if max(b, w1 + b, w2 + b) < 0 <= w1 + w2 + b]
        assert question.keys == working
        counts.add(len(working))
    assert counts == {1, 2, 3}


def test_the_shapes_of_a_layer_are_asked_for_together():
    questions = posed("parameters.shapes", Shapes([4, 6, 3], 1, 32), "MCQ")
    assert {tuple(question.steps) for question in questions} == {("w", "b", "z")}
