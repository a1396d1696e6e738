"""A question whose key has been seen earns its marks again, but changes no standing."""

import pytest

from tests.support.exams import paper_for, solved
from tests.support.student import student_at
from tutor.practice.exam import held
from tutor.practice.exam.setter import Plan, fixed_plan
from tutor.practice.exam.sitting import Sitting

SEEDED = Plan(questions=5, seed=4)


def sat_perfectly(session, plan):
    sitting = Sitting.open(session, plan)
    for index, question in enumerate(sitting.paper.questions):
        sitting.go(index)
        if question.accepted:
            sitting.type(solved(question))
        for option in question.keys:
            sitting.pick(option)
    sitting.submit()
    return sitting.paper


def times_scored(session):
    return {skill: record.scored for skill, record in session.store.progress().skills.items()}


@pytest.mark.parametrize("plan", [fixed_plan("real-gate"), SEEDED], ids=["fixed set", "chosen seed"])
def test_a_second_sitting_keeps_its_score_but_changes_no_standing(session, new_session, plan):
    sat_perfectly(session, plan)
    first = times_scored(session)
    again = sat_perfectly(later := new_session(), plan)
    assert all(first[question.skill] for question in again.questions)
    assert times_scored(later) == first
    assert later.store.progress().papers[again.id].thirds == 3 * again.marks


def flags(paper):
    return [question.met for question in paper.questions]


def test_the_seed_in_a_result_repeats_the_worked_questions_and_only_those(session):
    sat_perfectly(session, Plan(questions=30, seed=5))  # so the next paper's statements are picked for this learner
    first = sat_perfectly(session, Plan())
    again = Sitting.open(session, Plan(seed=first.seed)).paper
    pairs = zip(first.questions, again.questions, strict=True)
    assert flags(again) == [one.givens == other.givens for one, other in pairs]
    assert set(flags(again)) == {True, False}


def test_the_same_seed_with_other_topics_gives_new_questions(session):
    sat_perfectly(session, SEEDED._replace(sources=["forward"]))
    assert not any(flags(Sitting.open(session, SEEDED._replace(sources=["softmax"])).paper))


def test_an_abandoned_paper_showed_no_key(session):
    sat_perfectly(session, SEEDED._replace(seed=40))
    held.abandon(session.store, Sitting.open(session, SEEDED).paper)
    assert not any(flags(Sitting.open(session, SEEDED).paper))


def test_a_paper_that_was_sat_on_screen_is_not_new_when_its_printed_code_is_typed(session):
    sat_perfectly(session, SEEDED)
    printed = paper_for(SEEDED.seed, questions=SEEDED.questions)
    assert all(flags(Sitting.open(session, Plan(), lambda *_: printed).paper))


async def test_a_question_counts_once_whether_it_is_drilled_or_sat(session):
    async with student_at(session) as student:
        await student.types("pg10.24\r\x1b10.24\r\x1b")
        assert times_scored(session)["activations.slope"] == 1
        await student.types("00.24\r", "ctrl+s", "y")
        assert "You had met 1 of its questions before" in student.reads
        assert (times_scored(session)["activations.slope"], times_scored(session)["forward.collapse"]) == (1, 1)
