"""A mistake that Check my working has found goes into the notebook."""

from tests.support.folders import send
from tests.support.own_problems import SHEET_3
from tutor.practice.coach.cures import cure_for
from tutor.practice.own.confirming import FoundMistake
from tutor.practice.own.working import mark_all
from tutor.practice.problem import own
from tutor.practice.run import unfinished
from tutor.problems.files import from_keys
from tutor.store.folder import Store

PROBLEM = own(from_keys(SHEET_3))


def found_in(id, typed):
    ((step, mark),) = mark_all(PROBLEM.sheet, {id: typed}).items()
    return FoundMistake.behind(PROBLEM, step, typed, mark)


def test_it_is_kept_with_its_lesson_and_leaves_no_drill_to_finish(session):
    found_in("z.1.1", "-1").put_in_the_notebook(session.store)  # 1×1 − 1×2, with no bias
    progress = session.store.progress()
    ((mistake, made),) = progress.mistakes.items()
    assert (made.count, "bias" in mistake, "bias" in made.latest) == (1, True, True)
    assert cure_for(session.store, mistake) and not unfinished(session.store)
    assert progress.days[session.today].problems == 0


def test_it_counts_once_for_a_problem_wherever_it_is_made(session):
    for id, typed in (("z.1.1", "-1"), ("z.1.2", "4"), ("z.1.1", "-1")):
        found_in(id, typed).put_in_the_notebook(session.store)
    assert [made.count for made in session.store.progress().mistakes.values()] == [1]


def test_it_reaches_another_machine(session, home, tmp_path):
    found = found_in("z.1.1", "-1")
    found.put_in_the_notebook(session.store)
    send(home, tmp_path / "other")
    assert found.is_in_the_notebook(Store(tmp_path / "other"))


def test_nothing_is_offered_for_a_value_with_no_named_cause():
    assert found_in("z.1.1", "-77.31") is None


def test_a_mistake_in_a_formula_is_kept_too(session):
    problem = own(from_keys({"kind": "graph", "equations": ["h = w*x", "y = h*h + w"]}))
    ((step, mark),) = mark_all(problem.sheet, {"grad.w": "1"}).items()  # the path through h is missed
    FoundMistake.behind(problem, step, "1", mark).put_in_the_notebook(session.store)
    assert ["path" in id for id in session.store.progress().mistakes] == [True]
