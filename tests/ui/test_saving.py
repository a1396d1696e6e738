"""What the screens keep when they are left, and what they say when it can't be saved."""

import pytest

from tests.support.exams import keys_for
from tests.support.folders import disk_full, lock_held, totals
from tests.support.learners import Misled, right, sit
from tests.support.student import student_at, student_drilling
from tutor.practice.exam.held import unfinished_paper
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.store.drills import Posed, Work
from tutor.store.events import Began, PaperSet
from tutor.store.folder import Store
from tutor.ui.screens.exam.lobby import LobbyPage

NEW_COUNT = "m3Sizes\r2-3-1"


async def test_a_half_typed_answer_outlasts_a_kill_even_at_the_first_step(session, new_session):
    async with student_drilling(session, "forward.relu", 3) as student:
        await student.types("1.5*2+")
    async with student_at(new_session()) as student:
        await student.types("\r")
        assert "= 1.5*2+" in student.sees
        await student.types("98765\r")
    async with student_at(new_session()) as student:
        await student.types("\r")
        assert "1.5*2+" not in student.sees


async def test_so_does_a_half_typed_field_and_a_half_typed_value_of_working(session, new_session):
    async with student_at(session) as student:
        await student.types(NEW_COUNT)
    async with student_at(new_session()) as student:
        await student.types("m3")
        assert "2-3-1" in student.sees
        await student.types("", "ctrl+s")
        await student.types("\r\r77")
    async with student_at(new_session()) as student:
        await student.types("m\r\r")
        assert ("= 77" in student.sees, "2 of" in student.sees) == (True, True)


async def test_find_the_error_is_taken_up_where_it_was_left(session, new_session, clock, home):
    for _ in range(2):
        sit(session, clock, Misled("biases-forgotten"))
    before = totals(home)
    async with student_at(session) as student:
        await student.types("nf")
        task = student.app.stack.top._task
        await student.types("?")
        await student.types(f"{task.wrong_line + 1}\r12")
        left = student.sees
    for route in ("nf", "\r"):  # from the notebook, and as the review's first problem
        async with student_at(new_session()) as student:
            await student.types(route)
            assert ("Yes. It should be" in student.sees, "= 12" in student.sees) == (True, True)
            assert next(line for line in left.splitlines() if "✗" in line) in student.sees
    async with student_at(new_session()) as student:
        await student.types("nf\b\b" + right(task.sheet, task.step) + "\r")
        assert "Found and corrected" in student.sees
    assert (totals(home).problems, totals(home).hints) == (before.problems + 1, before.hints + 1)


@pytest.mark.parametrize("trouble", [lambda _: disk_full(), lock_held])
async def test_the_notice_stays_until_all_is_saved_which_needs_no_key(session, home, monkeypatch, trouble):
    monkeypatch.setattr("tutor.ui.app._RETRY", 0.02)
    async with student_drilling(session, "chain-relu") as student:
        with trouble(home):
            await student.types("1\r1\r\x1b")
            await student.pilot.pause(0.1)
            assert ("Topics" in student.sees, "Not saved yet" in student.sees) == (True, True)
        await student.pilot.pause(0.1)
        await student.pilot.pause()
        assert ("Not saved" in student.sees, totals(home).steps) == (False, 2)


@pytest.mark.parametrize("then", ["freed", "killed"])
async def test_a_new_problem_that_cannot_be_saved_keeps_its_draft(session, new_session, home, then):
    async with student_at(session) as student:
        await student.types(NEW_COUNT + "\t")
        with disk_full():
            await student.types("", "ctrl+s")
            assert ("Check my working" in student.sees, "Not saved yet" in student.sees) == (True, True)
        if then == "freed":
            session.store.save()
    async with student_at(new_session()) as student:
        await student.types("m")
        assert ("sizes.toml" in student.sees) == (home / "problems/sizes.toml").exists() == (then == "freed")
        await student.types("3")
        assert ("2-3-1" in student.sees) == (then == "killed")


async def test_a_skipped_review_is_not_done(session):
    async with student_at(session) as student:
        await student.types("\r", *["ctrl+n"] * 14)
        assert ("done today" in student.sees, "You skipped most" in student.sees) == (False, True)


async def test_abandoning_spares_a_paper_that_another_terminal_has_changed(session, new_session):
    plan = Plan(questions=3, seed=1)
    Sitting.open(session, plan)
    async with student_at(session, LobbyPage) as student:
        other = new_session()
        Sitting.open(other, plan).submit()
        replacement = Sitting.open(other, plan).paper
        await student.types("2y")
        assert "changed in another terminal" in student.sees
        assert unfinished_paper(session.store).id == replacement.id
        await student.types("2y")
        assert unfinished_paper(session.store) is None


async def sit_in_silence(student, clock, seconds):
    for _ in range(seconds // 5):
        clock.advance(seconds=5)
        student.app._tick()
    await student.pilot.pause()


def two_minute_paper(stack):
    return LobbyPage(stack).paper_page(Sitting.open(stack.session, Plan(questions=3, minutes=2, seed=1)))


@pytest.mark.parametrize("where", ["a new terminal", "the same terminal"])
async def test_a_paper_whose_time_ran_out_on_a_frozen_link_can_be_taken_up(session, new_session, clock, home, where):
    async def take_it_up(student, keys):
        assert "Time ran out 01:40 after your last key" in student.reads
        await student.types(keys)
        assert ("Question 2 of 3" in student.sees, "1:40" in student.sees) == (True, True)
        await student.types(keys_for(paper.questions[1]) + "\r" + keys_for(paper.questions[2]), "ctrl+s", "y")
        assert f"Score {paper.marks} out of {paper.marks}" in student.sees
        assert "from your last key, and 01:40 was given back" in student.reads

    async with student_at(session, two_minute_paper) as student:
        paper = unfinished_paper(session.store)
        await sit_in_silence(student, clock, 20)
        await student.types(keys_for(paper.questions[0]) + "\r")
        await sit_in_silence(student, clock, 100)
        assert ("Score" in student.sees, totals(home).questions) == (True, 1)
        if where == "the same terminal":
            await take_it_up(student, "u")
    if where == "a new terminal":
        async with student_at(new_session()) as student:
            assert "time ran out" in student.sees
            await student.types("e")
            await take_it_up(student, "\r")
    progress = Store(home).progress()
    assert (totals(home).questions, totals(home).correct, len(progress.papers), progress.held_papers) == (3, 3, 1, {})


async def test_time_lost_before_the_end_can_be_taken_back_too(session, new_session, clock):
    async with student_at(session, two_minute_paper) as student:
        await sit_in_silence(student, clock, 10)
        await student.types("", "ctrl+g", "escape")
        await sit_in_silence(student, clock, 70)
    async with student_at(new_session(), two_minute_paper) as student:
        assert ("0:40" in student.sees, "01:10 since your last key" in student.sees) == (True, True)
        await student.types("u")
        assert ("1:50" in student.sees, "last key" in student.sees) == (True, False)


async def test_a_learner_who_works_to_the_bell_is_offered_nothing(session, clock):
    async with student_at(session, two_minute_paper) as student:
        await sit_in_silence(student, clock, 110)
        await student.types("\t")
        await sit_in_silence(student, clock, 10)
        assert ("Time ran out." in student.sees, "last key" in student.sees) == (True, False)


async def test_a_paper_with_a_question_that_cannot_be_rebuilt_can_still_be_sat(session, new_session):
    paper = Sitting.open(session, Plan(questions=3, seed=1)).paper
    session.store.reset_all()
    paper.questions[0].skill, paper.questions[0].givens = "gone.skill", {"kind": "gone"}
    session.store.record(PaperSet(paper))
    async with student_at(new_session()) as student:
        await student.types("e\r")
        assert "This can't be opened" in student.sees
        await student.types("a1\t")
        assert "This can't be opened" not in student.sees
        await student.types("", "ctrl+s", "y", "enter", "ctrl+r", "escape")
        assert "Score" in student.sees


async def test_text_from_another_machine_stays_text(session):
    posed = Posed("key", "own", {"kind": "count", "sizes": [2, 1]}, title="A\x1b]0;X\x1b\\\x9b2J")
    session.store.record(Began("run", posed, Work()))
    async with student_at(session) as student:
        for keys in ("", "c"):
            await student.types(keys)
            assert ("A?]0;X" in student.sees, student.sees.replace("\n", "").isprintable()) == (True, True)
