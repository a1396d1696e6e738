from decimal import Decimal
from fractions import Fraction

import pytest

from tests.support.exams import NOON
from tutor import texts
from tutor.practice.exam.scoring import by_topic, in_thirds, marks
from tutor.store.papers import Option, Paper, Question, Range, Response


def question(kind, worth, **key):
    return Question("forward.relu", "", {}, [], kind, worth, "", **key)


MCQ_1, MCQ_2, MSQ = question("MCQ", 1, keys=[2]), question("MCQ", 2, keys=[2]), question("MSQ", 2, keys=[0, 3])
NAT = question("NAT", 2, accepted=Range(Decimal("-0.63"), Decimal("-0.61"), 2))


@pytest.mark.parametrize(
    ("asked", "response", "scored"),
    [
        (MCQ_1, Response(picked=[2]), 1),
        (MCQ_1, Response(picked=[0]), Fraction(-1, 3)),
        (MCQ_2, Response(picked=[0]), Fraction(-2, 3)),
        (MCQ_2, Response(visited=True, marked=True), 0),
        (MCQ_2, Response(picked=[2], marked=True), 2),
        (MCQ_2, Response(picked=[1], marked=True), Fraction(-2, 3)),
        (MSQ, Response(picked=[3, 0]), 2),
        (MSQ, Response(picked=[0]), 0),
        (MSQ, Response(picked=[0, 1, 3]), 0),
        *((NAT, Response(typed=typed), 2) for typed in ("-0.63", "-0.61", "−.62", "-0.61001", " - 0,62")),
        *(
            (NAT, Response(typed=typed), 0)
            for typed in ("-0.6301", "-0.6099", "0.62", "-", "", "-5/8", "-62%", "-6.2e-1")
        ),
    ],
)
def test_marks(asked, response, scored):
    assert marks(asked, response) == scored


@pytest.mark.parametrize(("thirds", "text"), [(0, "0"), (-1, "−⅓"), (2, "⅔"), (22, "7⅓"), (-5, "−1⅔"), (9, "3")])
def test_scores_are_written_in_exact_thirds(thirds, text):
    assert in_thirds(Fraction(thirds, 3)) == text


def test_marks_are_totalled_by_topic_even_for_a_skill_that_is_gone():
    sat = [("softmax.jacobian", 2, 0), ("forward.relu", 1, 0), ("forward.sigmoid", 2, 1), ("gone.skill", 1, 1)]
    options = [Option("right"), Option("wrong")]
    questions = [Question(skill, "", {}, ["y"], "MCQ", worth, "", options, keys=[0]) for skill, worth, _ in sat]
    paper = Paper("id", "", 1, NOON, 60, questions, [Response(picked=[picked]) for *_, picked in sat])
    assert list(by_topic(paper).items()) == [
        (texts.topic("forward").title, (Fraction(1, 3), 3)),
        (texts.topic("softmax").title, (2, 2)),
        ("Your problem", (Fraction(-1, 3), 1)),
    ]
