"""A mistake leads to a lesson page and to practice that fit the place where it was made."""

import pytest

from tutor.practice.coach.choosing import skills_against
from tutor.practice.coach.cures import cure_for
from tutor.practice.coach.notebook import topic_made_in
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.practice.problem import draw, own
from tutor.store.drills import Attempt, Work
from tutor.store.events import Began, Moved, NotebookNotes


def make(session, mistake, problem, idea):
    """Records the mistake at the problem's first step that has this idea."""
    step = next(step for step in problem.sheet.asked if step.idea.split()[0] == idea)
    work, notes = Work(attempts={step.id: Attempt(misses=(mistake,))}), NotebookNotes({mistake: "It was said."})
    session.store.record(Began("run", problem.posed(problem.givens.topic()), Work()))
    session.store.record(Moved("run", problem.skill, work, lessons=notes))


@pytest.mark.parametrize(
    ("mistake", "skill", "idea", "page"),
    [
        ("sign-lost", "perceptron.update", "shift", ("perceptron", "shift")),
        ("value-misread", "backprop.output", "weight-gradient", ("backprop", "gradients")),
        ("slope-dropped", "backprop.hidden", "hidden-delta", ("backprop", "hidden-delta")),
        ("ascent", "optimisers.adagrad", "scaled-step", ("descent", "step")),
    ],
)
def test_the_page_fits_the_step_where_the_mistake_was_made(session, mistake, skill, idea, page):
    problem = next(each for seed in range(1, 20) if has_the_idea(each := draw(skill, seed), idea))
    make(session, mistake, problem, idea)
    assert cure_for(session.store, mistake)[:2] == page
    session.store.progress().unfinished.clear()  # an old drill is only in the journal
    assert cure_for(session.store, mistake)[:2] == page


def test_a_slip_in_a_paper_gets_the_page_of_the_step_that_was_asked(session):
    sitting = Sitting.open(session, Plan(questions=1, sources=["losses.binary"], seed=1))
    (question,), (response,) = sitting.paper.questions, sitting.paper.responses
    response.typed = str(-(question.accepted.low + question.accepted.high) / 2)
    sitting.submit()
    assert cure_for(session.store, "sign-lost").title == "The slope that cancels"


def has_the_idea(problem, idea):
    return any(step.idea.split()[0] == idea for step in problem.sheet.asked)


def test_a_slip_whose_step_is_not_known_gets_the_page_of_its_skill(session):
    session.store.record(Moved("run", "parameters.total", Work(), lessons=NotebookNotes({"term-dropped": ""})))
    assert cure_for(session.store, "term-dropped")[:2] == ("parameters", "layers")


def test_a_mistake_in_ones_own_network_leads_to_backpropagation(session):
    make(session, "new-weight-used", own(draw("backprop.chain", 1).givens), "hidden-delta")
    progress = session.store.progress()
    assert topic_made_in(progress, "new-weight-used") == "backprop"
    assert cure_for(session.store, "new-weight-used")[:2] == ("backprop", "step")
    assert skills_against(progress, "new-weight-used")[0] == "backprop.chain"
