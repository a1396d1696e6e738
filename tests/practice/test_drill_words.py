"""What a drill says round its answer box and in its summary, with no screen."""

import pytest

from tests.support.learners import right
from tutor.practice.problem import draw
from tutor.ui.widgets import asking
from tutor.ui.widgets.summary import summary


def begin(session, skill, seed, level="steps"):
    session.begin(draw(skill, seed), skill, level=level)
    return session.drill


def read(lines):
    return " ".join(" ".join(line.plain for line in lines).split())


@pytest.mark.parametrize(
    ("skill", "joint"), [("forward.relu", ""), ("perceptron.update", ","), ("perceptron.update", " ")]
)
def test_the_final_answer_at_the_first_step_costs_nothing(session, skill, joint):
    drill = begin(session, skill, 1)
    first = drill.step
    session.submit(joint.join(str(drill.sheet.value(step)) for step in drill.sheet.ask))
    assert f"right final answer, but this step asks for {first.symbol}." in drill.marked[0].mark.message
    assert (drill.step, drill.tally().misses) == (first, 0)


def test_the_question_about_a_possible_cause_is_about_that_one_alone(session):
    drill = begin(session, "forward.relu", 1)
    session.submit("0")
    assert "could also be" in drill.marked[0].mark.message
    assert "could also be" not in read(asking.notes(drill, [], 80, most=6))
    assert "Was the cause “bias left out”?" in read(asking.prompt(drill, 80, airy=False))


def test_the_summary_names_the_cause_of_each_try(session):
    drill = begin(session, "forward.relu", 1)
    for typed in ("0", "yes", "-2", "yes"):
        session.submit(typed)
    while drill.step:
        session.submit(right(drill.sheet, drill.step))
    said = read(summary(session, 44))
    assert "✗ z(h₁) is 2, and you typed 0, −2. The causes were “bias left out” and “" in said
    assert "Went well" not in said
