"""A paper on a frozen link, in two terminals, or from another release."""

import pytest

from tests.support.exams import keys_for
from tests.support.folders import totals
from tests.support.papers_on_screen import student_sitting, time_passes
from tests.support.student import PHONE, SIZES, USUAL, WIDE, student_at
from tutor.practice.exam.held import frozen_paper, unfinished_paper
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.store.events import PaperSet
from tutor.store.folder import Store
from tutor.ui.screens.exam.lobby import LobbyScreen


def two_minute_paper(session, size=USUAL):
    return student_sitting(session, size, questions=3, minutes=2)


async def test_a_second_terminal_takes_the_paper_over_and_the_first_is_told(session, new_session, clock):
    async with two_minute_paper(session) as student:
        Sitting.open(new_session(), Plan())
        await student.types("a")  # the paper may close at any moment now, and a 1 would resume it from the lobby
        await time_passes(student, clock, 1)
        assert "in another terminal" in student.reads
        assert "0 of 3 answered" in student.sees


async def test_abandoning_spares_a_paper_that_another_terminal_has_changed(session, new_session):
    plan = Plan(questions=3, seed=1)
    Sitting.open(session, plan)
    async with student_at(session, LobbyScreen) as student:
        other = new_session()
        Sitting.open(other, plan).submit()
        replacement = Sitting.open(other, plan).paper
        await student.types("2y")
        assert "changed in another terminal" in student.sees
        assert unfinished_paper(session.store).id == replacement.id
        await student.types("2y")
        assert unfinished_paper(session.store) is None


@pytest.mark.parametrize("where", ["a new terminal", "the same terminal"])
async def test_a_paper_whose_time_ran_out_on_a_frozen_link_can_be_continued(session, new_session, clock, home, where):
    async def continue_it(student, keys):
        assert "Time ran out 01:40 after you last pressed a key" in student.reads
        await student.types(keys)
        assert ("Question 2 of 3" in student.sees, "1:40" in student.sees) == (True, True)
        await student.types(keys_for(paper.questions[1]) + "\r" + keys_for(paper.questions[2]), "ctrl+s", "y")
        assert f"Score {paper.marks} out of {paper.marks}" in student.sees
        assert "01:40 was given back" in student.reads

    async with two_minute_paper(session) as student:
        paper = unfinished_paper(session.store)
        await time_passes(student, clock, 20)
        await student.types(keys_for(paper.questions[0]) + "\r")
        await time_passes(student, clock, 100)
        assert ("Score" in student.sees, totals(home).questions) == (True, 1)
        if where == "the same terminal":
            await continue_it(student, "u")
    if where == "a new terminal":
        async with student_at(new_session()) as student:
            assert "time ran out" in student.sees
            await student.types("e")
            await continue_it(student, "\r")
    progress = Store(home).progress()
    assert (totals(home).questions, totals(home).correct, len(progress.papers), progress.held_papers) == (3, 3, 1, {})


@pytest.mark.parametrize(("size", "key"), [(PHONE, "enter"), (USUAL, "ctrl+r"), (WIDE, "enter")])
async def test_no_answer_is_shown_until_the_offer_to_continue_is_given_up(session, clock, size, key):
    async with two_minute_paper(session, size) as student:
        await student.types("a1")
        await time_passes(student, clock, 120)
        await student.presses(key, "enter")
        assert not any(sign in student.sees for sign in ("Key", "✓", "✗"))
        assert frozen_paper(session.store)
        await student.presses(key, "y")
        assert ("Score" in student.sees, frozen_paper(session.store)) == (False, None)
        await student.presses("escape")
        assert ("press u" in student.reads, "Negative marking" in student.sees) == (False, True)


@pytest.mark.parametrize("keys", [["ctrl+g", "escape"], ["enter"], ["u"]])
async def test_an_old_result_shows_no_answer_while_another_terminal_continues(session, new_session, clock, keys):
    async with two_minute_paper(session, WIDE) as student:
        await time_passes(student, clock, 120)
        other = new_session()
        Sitting(other, frozen_paper(other.store))
        await student.presses(*keys)
        assert ("another terminal" in student.reads, "Key" in student.sees) == (True, False)


async def test_time_lost_before_the_end_can_be_taken_back_too(session, new_session, clock):
    async with two_minute_paper(session) as student:
        await time_passes(student, clock, 10)
        await student.presses("ctrl+g", "escape")
        await time_passes(student, clock, 70)
    async with two_minute_paper(new_session()) as student:
        assert ("0:40" in student.sees, "01:10 has passed" in student.sees) == (True, True)
        await student.types("u")
        assert ("1:50" in student.sees, "has passed" in student.sees) == (True, False)


async def test_a_learner_who_works_to_the_bell_is_offered_nothing(session, clock):
    async with two_minute_paper(session) as student:
        await time_passes(student, clock, 110)
        await student.types("\t")
        await time_passes(student, clock, 10)
        assert ("Time ran out." in student.sees, "press u" in student.reads) == (True, False)


async def test_news_of_a_repair_is_shown_until_the_learner_moves_on(session):
    session.store.news = "The journal has been repaired."
    async with two_minute_paper(session) as student:
        assert "repaired" in student.sees
        await student.presses("tab")
        assert "repaired" not in student.sees


async def test_leaving_by_the_menu_stops_the_clock(session, clock):
    async with two_minute_paper(session) as student:
        await time_passes(student, clock, 1)
        await student.types("/home\r")
        clock.advance(seconds=5)
        await student.types("e\r")
        assert "time left 01:59" in student.sees


@pytest.mark.parametrize("size", SIZES)
async def test_a_paper_with_a_question_that_cannot_be_rebuilt_can_still_be_sat(session, new_session, size):
    paper = Sitting.open(session, Plan(questions=3, seed=1)).paper
    session.store.reset_all()
    paper.questions[0].skill, paper.questions[0].givens = "gone.skill", {"kind": "gone"}
    session.store.record(PaperSet(paper))
    async with student_at(new_session(), size=size) as student:
        await student.types("e\r")
        assert "This can't be opened" in student.sees
        await student.types("a1\t")
        assert "This can't be opened" not in student.sees
        await student.presses("ctrl+s", "y", "enter", "ctrl+r", "escape")
        assert "Score" in student.sees
