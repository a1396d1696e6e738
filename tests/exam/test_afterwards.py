"""What a result says of the reviews to come is what they then do."""

from datetime import timedelta

from tests.support.folders import solve
from tests.support.learners import prove_topics
from tutor.practice.coach.choosing import choose
from tutor.practice.exam.afterwards import what_comes_back
from tutor.practice.exam.setter import Plan, fixed_plan
from tutor.practice.exam.sitting import Sitting
from tutor.practice.plan.planner import StudyPlan
from tutor.store.events import ExamDaySet, MinutesChosen

SAID = "Your reviews will bring back the 2 skills that you missed here."


def test_a_missed_skill_comes_back_once_its_lesson_is_done(session, clock):
    sitting = Sitting.open(session, fixed_plan("real-gate"))
    paper = sitting.paper
    paper.responses[0].typed, paper.responses[8].typed = "9", "9"  # the other questions are never seen
    sitting.submit()

    def said():
        return what_comes_back(paper, session.store.progress(), session.today)

    assert said() == f"{SAID} “Slopes” and “The total” must wait for their lessons."
    prove_topics(session, ["activations"])
    assert said() == f"{SAID} “The total” must wait for its lesson."
    prove_topics(session)
    assert said() == SAID
    clock.advance(days=1)
    picks = []
    for _ in range(6):
        picks.append(choose(session.store.progress(), session.today, picks))
    assert {paper.questions[0].skill, paper.questions[8].skill} <= {pick.skill for pick in picks}


def test_many_skills_on_hold_are_counted_and_not_named(session):
    sitting = Sitting.open(session, fixed_plan("real-gate"))
    for response in sitting.paper.responses:
        response.visited = True
    sitting.submit()
    missed = len({question.skill for question in sitting.paper.questions})
    said = what_comes_back(sitting.paper, session.store.progress(), session.today)
    assert said.endswith(f"you missed here. {missed} of the missed skills must wait for their lessons.")


def test_a_missed_skill_is_planned_before_new_ones_and_is_named_if_it_is_left_out(session):
    prove_topics(session).store.record(ExamDaySet(session.today + timedelta(14)), MinutesChosen(30))
    assert "perceptron.bound" in StudyPlan(session.store.progress(), session.today).left_out
    sitting = Sitting.open(session, Plan(questions=1, sources=["perceptron.bound"], seed=1))
    sitting.submit()

    def said():
        return what_comes_back(sitting.paper, session.store.progress(), session.today)

    assert said() == "Your reviews will bring back the skill that you missed here."
    for target in ("perceptron.update", "descent.function"):  # when time is short, only these are kept up
        solve(session, target)
    session.store.record(MinutesChosen(5))
    assert said() == "For now, your plan leaves out “Mistake bound”."
