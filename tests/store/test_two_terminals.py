"""Newer work wins, and each step counts once."""

from functools import partial
from random import Random

import pytest

from tests.support.folders import answer, solve, terminal, totals
from tests.support.learners import right
from tests.support.sheets import CASES
from tutor.practice.coach.review import Review
from tutor.practice.own.pages import Draft
from tutor.practice.own.shelved import ShelvedProblem
from tutor.practice.problem import load
from tutor.practice.run import unfinished
from tutor.store.folder import Store


@pytest.fixture
def a(home, clock):
    return terminal(home, clock)


@pytest.fixture
def b(home, clock):
    return terminal(home, clock)


def place_on_reopening(home, clock):
    later = terminal(home, clock)
    assert later.resume(*unfinished(later.store))
    return later.drill.place[0]


@pytest.mark.parametrize("in_a", ["stop", "advance", "restart", "unreadable", "hint", "level"])
def test_a_terminal_that_is_behind_does_not_undo_the_work_of_the_other(a, b, home, clock, in_a):
    a.practise("backprop.chain", 2)
    answer(a)
    reviews = [Review(a), Review(b)]
    for review in reviews:
        review.start()
    answer(b, 6)
    moves = {"restart": a.restart, "unreadable": lambda: a.submit("what"), "hint": a.hint, "level": a.next_level}
    (moves.get(in_a) or getattr(reviews[0], in_a))()
    assert (place_on_reopening(home, clock), totals(home).steps) == (7, 7)
    assert Store(home).progress().skills["backprop.chain"].standing is None


@pytest.mark.parametrize("between", ["nothing", "another problem"])
def test_a_problem_that_is_finished_in_both_counts_once(a, b, home, between):
    a.practise("backprop.chain", 2)
    if between == "another problem":
        solve(b, "parameters.total")
    solve(b, "backprop.chain", 2)
    answer(a, 99)
    progress = Store(home).progress()
    tally = progress.tally(["backprop.chain"])
    assert (tally.steps, tally.problems, progress.skills["backprop.chain"].scored) == (len(a.drill.sheet.asked), 1, 1)
    assert "another terminal" in a.drill.remark


def test_a_step_that_was_missed_in_one_is_not_made_clean_by_the_other(a, b, home):
    for session in (a, b):
        session.practise("backprop.chain", 2)
    b.submit("98765")
    answer(b)
    answer(a, 99)
    assert Store(home).progress().skills["backprop.chain"].standing < 0.5


def test_the_same_problem_worked_again_afterwards_does_count(a, home):
    solve(a, seed=1)
    solve(a, seed=1)
    assert totals(home).problems == 2


def test_a_problem_that_one_skips_goes_on_in_the_other(a, b, home, clock):
    a.practise("backprop.chain", 2)
    answer(a, 2)
    b.practise("backprop.chain")
    a.skip()
    answer(b)
    assert (place_on_reopening(home, clock), totals(home).steps) == (3, 3)


@pytest.fixture
def kept_in_both(a, b):
    first = ShelvedProblem.new(a.store, load(str(CASES / "chain-relu.toml")).givens)
    return first, ShelvedProblem.opened(b.store, first.path)


def test_working_typed_in_each_is_all_kept(kept_in_both):
    first, second = kept_in_both
    first.keep_working({"z.1.1": "1", "loss": "3"})
    second.keep_working({"a.1.1": "2"})
    first.keep_working({"loss": ""})
    assert first.working() == second.working() == {"z.1.1": "1", "a.1.1": "2"}


def test_an_edit_does_not_overwrite_a_newer_one(kept_in_both):
    first, second = kept_in_both
    one, other = (load(str(CASES / f"{name}.toml")).givens for name in ("mazur", "hmkcode"))
    second.change(one)
    first.change(other)
    assert (load(str(second.path)).givens, load(str(first.path)).givens) == (one, other)


def test_leaving_a_form_does_not_drop_what_was_typed_in_the_other(a, b):
    Draft(a.store, "new-count").keep({"title": "One"})
    first, second = Draft(a.store, "new-count"), Draft(b.store, "new-count")
    second.keep({"title": "One", "sizes": "2-3"})
    first.keep({})
    assert Draft(a.store, "new-count").fields == {"title": "One", "sizes": "2-3"}


def test_a_miss_and_hints_on_a_step_that_neither_has_passed_are_kept(a, b, home):
    for session in (a, b):
        session.practise("parameters.width", 1)
    b.submit("98765")
    b.hint()
    answer(a, 99)
    progress = Store(home).progress()
    assert (totals(home).first_tries, progress.skills["parameters.width"].standing < 0.4) == (2, True)


@pytest.mark.parametrize("seed", range(15))
def test_one_terminal_alone_always_agrees_with_the_store(session, monkeypatch, seed):
    monkeypatch.setattr("os.fsync", lambda _: None)
    rng = Random(seed)
    session.practise(rng.choice(["descent.decay", "forward.relu", "backprop.neuron", "softmax.probabilities"]), seed)
    for _ in range(25):
        if not (step := session.drill.asking or session.drill.step):
            break
        value = session.drill.sheet.value(step)
        typed = rng.choice([right(session.drill.sheet, step)] * 2 + [f"{-value:.4f}", f"{value + 1:.4f}"])
        rng.choice([partial(session.submit, typed)] * 3 + [session.next_level] * 2 + [session.hint, session.pass_on])()
        assert not (session.drill.step and session.run.has_moved_on_elsewhere)
        assert "another terminal" not in session.drill.remark


def test_a_value_that_was_accepted_at_another_level_is_not_taken_for_another_terminals(session):
    session.practise("descent.decay", 5383)
    session.next_level()
    session.submit("3.5")
    session.next_level()
    session.pass_on()
    session.submit("-0.8")
    session.submit("-3.5")
    assert ("another terminal" in session.drill.remark, session.run.has_moved_on_elsewhere) == (False, False)
