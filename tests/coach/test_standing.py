from datetime import date, timedelta

from tests.coach.drilling import finish
from tutor.practice.coach import standing
from tutor.practice.coach.choosing import Pick, choose
from tutor.store.rating import is_ready, is_solid, rate
from tutor.store.records import Progress
from tutor.topics import TOPICS, skill_ids

DAY = date(2027, 1, 10)


def test_a_hint_is_help_and_not_a_miss(session):
    session.practise("parameters.width", seed=1)  # three steps
    record = finish(session, hinted=3)
    assert (record.standing, record.level, record.lapsed) == (0.5, "steps", True)


def test_imprecise_and_unreadable_answers_count_for_nothing(session):
    session.practise("activations.value", seed=33)
    for typed in ("what", f"{session.drill.sheet.exact[session.drill.step.id]:.1f}"):
        session.submit(typed)
        assert session.drill.marked[0].mark.verdict in ("imprecise", "unreadable")
    assert finish(session).standing == 1


def test_only_final_answers_on_two_days_make_a_skill_ready(session, clock):
    def solve(level, times):
        session.fixed_level = level
        for _ in range(times):
            session.practise("forward.relu")
            record = finish(session)
        clock.advance(days=1)
        return is_ready(record, session.today)

    assert [solve("steps", 4), solve("layers", 4), solve("answer", 4), solve("answer", 1)] == [
        False,
        False,
        False,
        True,
    ]


def test_a_problem_that_has_been_watched_proves_nothing(session):
    session.fixed_level = "example"
    session.practise("forward.relu", seed=1)
    session.go_on()
    for _ in range(3):
        session.next_level()
    assert (session.drill.level, finish(session).proved_on) == ("answer", [])


def test_the_ladder():
    progress, today, gaps = Progress(), DAY, []
    for score in (1, 1, 1, 1, 1, 0, 1):
        rate(progress, "forward.relu", score, today, proved=False)
        gaps.append((standing.due(progress, "forward.relu", today) - today).days)
        today += timedelta(gaps[-1])
    assert gaps == [1, 3, 7, 14, 14, 1, 3]


def test_everything_comes_due_in_the_week_before_the_exam():
    progress = Progress(exam_day=DAY + timedelta(10))
    for skill in skill_ids():
        for day in [DAY - timedelta(1)] * 5 + [DAY]:
            rate(progress, skill, 1, day, proved=True)
    assert {(standing.due(progress, skill, DAY) - DAY).days for skill in skill_ids()} == {4, 5, 6, 7, 8, 9}
    progress.exam_day = None
    assert {(standing.due(progress, skill, DAY) - DAY).days for skill in skill_ids()} == {14}


def test_a_harder_skill_credits_an_easier_one_or_sends_the_learner_to_it():
    progress = Progress(placed=dict.fromkeys(TOPICS, ""))
    rate(progress, "softmax.cross-entropy", 1, DAY, proved=True)
    assert progress.skills["softmax.probabilities"].proved_on == [DAY]
    rate(progress, "backprop.output", 0, DAY, proved=False)
    assert choose(progress, DAY, [Pick("backprop.output", "")]).skill == "forward.relu"


def test_a_problem_seen_before_neither_raises_nor_lowers_the_standing(session, clock):
    session.fixed_level = "answer"
    session.practise("descent.function", 3)
    first = finish(session)
    standing_then, proved_then = first.standing, list(first.proved_on)
    clock.advance(days=1)
    for again in (session.restart, lambda: session.practise("descent.function", 3)):
        again()
        record = finish(session)
        assert (record.standing, record.proved_on, record.lapsed) == (standing_then, proved_then, False)


def test_a_skill_that_has_only_been_watched_is_not_solid(session):
    session.fixed_level = "example"
    session.practise("forward.relu", seed=1)
    assert not is_solid(finish(session))
