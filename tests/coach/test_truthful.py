"""Standings say how a learner would do in the exam, whatever their habits and whatever their clock says."""

from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest

from tests.coach.drilling import finish
from tests.support.exams import solved
from tests.support.folders import answer, solve
from tests.support.learners import Expert, prove_topics, sit
from tutor.practice.coach.report import standing_of
from tutor.practice.coach.review import Review, ready_skills
from tutor.practice.exam import held
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.store.drills import WORKED


def standing(session, skill):
    return standing_of(session.store.progress(), skill, session.today)


def prove(session, skill="forward.relu"):
    session.fixed_level = "answer"
    solve(session, skill)
    return standing(session, skill)


@pytest.mark.parametrize("skill", ["backprop.chain", "forward.relu", "softmax.cross-entropy"])
def test_one_error_in_every_problem_gives_a_low_standing(session, clock, skill):
    session.fixed_level = "steps"
    for _ in range(10):
        session.practise(skill)
        finish(session, missed=1)
        clock.advance(days=1)
    assert 0 < standing(session, skill).share < 0.4


@pytest.mark.parametrize(("hints", "most"), [(1, 0.5), (WORKED, 0.4)])
def test_so_does_needing_help_with_one_step_of_every_problem(session, hints, most):
    session.fixed_level = "steps"
    for _ in range(6):
        session.practise("backprop.chain")
        for _ in range(hints):
            session.hint()
        answer(session, 99)
    assert 0.3 < standing(session, "backprop.chain").share <= most


@pytest.mark.parametrize("order", ["ssskkkkkkk", "kkkkkkksss", "kskkskkksk"])
def test_solving_three_in_ten_and_skipping_the_rest_is_not_strong(session, clock, order):
    session.fixed_level = "answer"
    for _ in range(4):
        for move in order:
            session.practise("forward.relu")
            answer(session, 99) if move == "s" else session.skip()
            assert not standing(session, "forward.relu").ready
        assert standing(session, "forward.relu").share < 0.6
        clock.advance(days=1)


def test_nor_is_doing_so_in_the_review(session, clock):
    class Picky(Expert):
        rng = Random(0)

        def work(self, session):
            if self.rng.random() < 0.3:
                super().work(session)

    for _ in range(15):
        sit(session, clock, Picky())
    # Among so many skills, one may happen to get a run of solved problems.
    assert len(ready_skills(session.store.progress(), session.today)) <= 1


def test_a_question_that_is_seen_and_left_blank_counts_against_its_skill(session):
    sitting = Sitting.open(session, Plan(sources=["parameters.total"], questions=6, seed=1))
    sitting.go(next(index for index, each in enumerate(sitting.paper.questions) if each.kind == "NAT" and index))
    sitting.type(solved(sitting.question))
    sitting.submit()
    record = session.store.progress().skills["parameters.total"]
    assert (record.scored, record.standing) == (2, pytest.approx(1 / 1.8, abs=0.001))  # the first, and the NAT


def test_skipping_an_example_or_a_problem_that_was_seen_solved_costs_nothing(session):
    solve(session, seed=1)
    session.restart()
    session.skip()
    session.fixed_level = "example"
    session.practise("forward.relu")
    session.skip()
    assert standing(session, "forward.relu").share == 1


@pytest.mark.parametrize(("skill", "needed"), [("forward.relu", 2), ("losses.concepts", 5)])
def test_a_perfect_record_is_shown_as_one_and_is_ready_once_it_cannot_be_luck(session, clock, skill, needed):
    for number in range(1, 7):
        now = prove(session, skill)
        assert (now.percent, now.ready) == ("100%", number >= needed)
        clock.advance(days=1)


def test_a_learner_who_has_learnt_recovers_in_a_few_problems(session, clock):
    session.fixed_level = "steps"
    for _ in range(3):
        session.practise("forward.relu")
        finish(session, missed=2)
    ready = []
    for _ in range(5):
        clock.advance(days=1)
        ready.append(prove(session).ready)
    assert (ready[:2], ready[-1]) == ([False, False], True)


@pytest.mark.parametrize(("first", "minutes", "days"), [((23, 58), 3, 1), ((23, 58), 241, 1), ((23, 58), 242, 2)])
def test_a_day_ends_at_four_in_the_morning(session, clock, first, minutes, days):
    clock.time = datetime(2027, 1, 10, *first, tzinfo=UTC)
    prove(session)
    clock.advance(minutes=minutes)
    assert prove(session).ready == (days == 2)
    assert list(session.store.progress().days) == [date(2027, 1, 10), date(2027, 1, 11)][:days]


@pytest.mark.parametrize("wrong_by", [365, -365])
def test_one_problem_under_a_wrong_clock_does_no_lasting_harm(session, clock, wrong_by):
    prove(session)
    clock.time += timedelta(wrong_by)
    prove(session)
    clock.time -= timedelta(wrong_by)
    after = standing(session, "forward.relu")
    assert (after.is_due, after.ready, prove(session).ready) == (True, False, False)
    clock.advance(days=1)
    next_day = prove(session)
    assert (next_day.ready, session.today < next_day.due <= session.today + timedelta(14)) == (True, True)


@pytest.mark.parametrize(("skipped", "done"), [(14, 0), (8, 0), (7, 1), (0, 1)])
def test_a_round_is_done_only_if_half_of_it_was_worked(session, clock, skipped, done):
    review = Review(prove_topics(session))
    review.start()
    for number in range(14):
        assert not review.over
        clock.advance(seconds=85)
        if number >= skipped:
            Expert().work(session)
        review.advance()
    assert (review.over, review.skipped) == (True, skipped)
    assert session.store.progress().review_on(session.today).rounds == done


@pytest.mark.parametrize("seen_by", [lambda session: [session.hint() for _ in range(WORKED)], answer])
def test_starting_again_does_not_make_a_seen_problem_fresh_even_after_leaving(session, new_session, seen_by):
    session.practise("forward.relu", 1)
    seen_by(session)
    session.restart()
    later = new_session()
    solve(later, seed=1)
    assert standing(later, "forward.relu").share is None


def test_a_first_proof_under_a_slow_clock_is_not_a_second_day(session, clock):
    clock.time -= timedelta(365)
    prove(session)
    clock.time += timedelta(365)
    assert not prove(session).ready


def test_a_round_is_over_even_if_the_app_is_closed_on_its_last_problem(session, new_session, clock):
    review = Review(prove_topics(session))
    review.start()
    for number in range(5):
        if number:
            review.advance()
        clock.advance(minutes=4)
        Expert().work(session)
    assert session.store.progress().review_on(session.today).rounds == 1
    (later := Review(new_session())).start()
    assert (later.place, session.store.progress().review_on(session.today).rounds) == ("1 · 20 min left", 1)


def test_blanks_in_a_paper_that_ran_out_in_silence_count_once_it_cannot_go_on(session, clock):
    sitting = Sitting.open(session, Plan(sources=["parameters.total"], questions=3, minutes=1, seed=1))
    sitting.go(1)
    while not sitting.over:
        clock.advance(seconds=5)
        sitting.tick()
    assert (standing(session, "parameters.total").share, bool(held.frozen_paper(session.store))) == (None, True)
    held.accept_result(session.store, sitting.paper)
    assert (session.store.progress().skills["parameters.total"].scored, held.frozen_paper(session.store)) == (2, None)
