from datetime import timedelta

import pytest

from tests.support.exams import paper_for, solved
from tutor.practice.exam import held, scoring
from tutor.practice.exam.held import unfinished_paper
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting, State, state
from tutor.store.papers import Response

PLAN = Plan(questions=6, minutes=2, seed=3)


@pytest.fixture
def sitting(session):
    return Sitting.open(session, PLAN)


def go_to(sitting, kind):
    sitting.go(next(index for index, question in enumerate(sitting.paper.questions) if question.kind == kind))
    return sitting.question


def wait(sitting, clock, seconds):
    for _ in range(seconds):
        clock.advance(seconds=1)
        sitting.tick()


def test_the_five_states(sitting):
    def respond():
        sitting.type("1") if sitting.question.kind == "NAT" else sitting.pick(0)

    sitting.next(marked=False)
    respond()
    sitting.next(marked=False)
    sitting.next(marked=True)
    respond()
    sitting.next(marked=True)
    respond()
    sitting.clear()
    assert list(map(state, sitting.paper.responses)) == [
        State.NOT_ANSWERED,
        State.ANSWERED,
        State.MARKED,
        State.ANSWERED_AND_MARKED,
        State.NOT_ANSWERED,
        State.NOT_VISITED,
    ]


def test_an_mcq_takes_one_option_and_an_msq_toggles(sitting):
    for kind, picked in (("MCQ", [0]), ("MSQ", [2])):
        go_to(sitting, kind)
        for option in (0, 2, 0):
            sitting.pick(option)
        assert sitting.response.picked == picked


def test_at_zero_what_is_typed_so_far_counts_and_nothing_later_does(sitting, session, clock):
    answer = solved(go_to(sitting, "NAT"))
    sitting.type(answer)
    wait(sitting, clock, 119)
    assert (sitting.seconds_left, sitting.over) == (1, False)
    clock.advance(seconds=1.5)
    sitting.type("9" + answer)
    filed = session.store.paper(sitting.paper.id)
    assert (filed.elapsed, filed.responses[filed.at].typed, unfinished_paper(session.store)) == (120, answer, None)
    assert sum(scoring.all_marks(filed)) == sitting.question.marks


def test_the_clock_stops_while_the_app_does_and_ignores_the_system_time(sitting, new_session, clock):
    go_to(sitting, "MCQ")
    sitting.pick(1)
    wait(sitting, clock, 31)
    clock.time += timedelta(hours=5)
    sitting.tick()
    assert (sitting.seconds_left, sitting.paper.interrupted) == (89, False)
    clock.advance(days=1)
    resumed = Sitting.open(new_session(), Plan())
    assert 89 <= resumed.seconds_left <= 91
    assert (resumed.response.picked, resumed.paper.interrupted) == ([1], True)


def test_time_spent_suspended_is_not_counted(sitting, clock):
    clock.advance(minutes=30)
    sitting.tick()
    assert (sitting.seconds_left, sitting.paper.interrupted) == (120, True)


@pytest.mark.parametrize("ending", ["nothing", "submit", "abandon"])
def test_an_older_terminal_cannot_spoil_the_paper(sitting, new_session, session, ending):
    go_to(sitting, "MCQ")
    sitting.pick(0)
    newer = Sitting.open(new_session(), Plan())
    assert newer.response.picked == [0]
    newer.pick(1)
    if ending == "submit":
        newer.submit()
    elif ending == "abandon":
        held.abandon(session.store, newer.paper)
    sitting.pick(2)
    sitting.submit()
    assert sitting.displaced
    left = unfinished_paper(session.store) or session.store.paper(sitting.paper.id)
    assert (left and left.responses[left.at].picked) == (None if ending == "abandon" else [1])
    assert len(session.store.progress().papers) == (ending == "submit")


def test_results_count_towards_standing_once(sitting, session):
    question = go_to(sitting, "NAT")
    sitting.type(solved(question))
    other = go_to(sitting, "MSQ")
    sitting.pick(min({0, 1, 2, 3} - set(other.keys), default=0))
    sitting.submit()
    session.store.record(scoring.submission(sitting.paper, session.today))
    progress = session.store.progress()
    standings = {
        skill: (progress.tally([skill]).successes, progress.tally([skill]).tries)
        for skill in (question.skill, other.skill)
    }
    assert progress.skills[question.skill].standing > 0.5 > progress.skills[other.skill].standing
    assert standings == {question.skill: (1, 1), other.skill: (0, 1)}


def test_a_paper_goes_on_where_nothing_can_be_saved(session, home, clock):
    home.write_text("a file stands where the folder should be")
    sitting = Sitting.open(session, PLAN)
    go_to(sitting, "MCQ")
    sitting.pick(3)
    wait(sitting, clock, 5)
    assert (sitting.over, sitting.response.picked) == (False, [3])
    assert "Not saved yet" in session.store.notice


def test_a_lost_mark_is_explained_from_the_final_answer():
    questions = paper_for(1, sources=["parameters.total"], questions=12).questions
    nat = next(each for each in questions if each.kind == "NAT" and each.givens.get("bias", True))
    sizes = nat.givens["sizes"]
    why = scoring.cause(nat, Response(typed=str(int(solved(nat)) - sum(sizes[1:]))))
    assert why.mistakes == ["biases-forgotten"]
    assert scoring.cause(nat, Response(typed=solved(nat))) is None


def test_the_offer_of_lost_time_outlasts_another_dropped_link(sitting, new_session, clock):
    wait(sitting, clock, 70)
    assert [Sitting.open(new_session(), Plan()).lost for _ in range(2)] == [70, 70]
