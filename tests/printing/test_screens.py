"""From the app's menu to paper, and from a code back into the app."""

import sys
from random import Random

import pytest

from tests.support.exams import keys_for
from tests.support.folders import answer
from tests.support.own_problems import shelve
from tests.support.papers_on_screen import student_sitting
from tests.support.pdfs import Pdf
from tests.support.student import PHONE, student_at, student_drilling
from tutor.practice.codes import making, spelling
from tutor.practice.codes.finding import find
from tutor.practice.plan.pace import pace_of
from tutor.practice.problem import draw
from tutor.practice.session import Session
from tutor.store.folder import Store

PROBLEM = draw("forward.relu", 9)  # its values are −5.5, 0, 2.5, 2.5 and −5
CODE = making.code_of(PROBLEM)


async def prints(student, *keys):
    await student.types("/print\r", *keys, "enter")
    for worker in [each for each in student.app.workers if each.group == "printing"]:
        await worker.wait()
    await student.waits()


async def test_a_typed_code_is_marked_diagnosed_and_counted(session):
    async with student_at(session, size=PHONE) as student:
        await student.types(f"/{CODE.lower()}\r-5.5\r-5.5\r")
        assert session.drill.problem.givens == PROBLEM.givens
        assert "ReLU" in session.drill.marked[0].mark.message
        await student.types("0\r2.5\r2.5\r-5\r\r")
        assert "Which code" in student.sees
    tally = session.store.progress().tally(["forward.relu"])
    assert (tally.problems, tally.steps, tally.misses) == (1, 5, 1)


def test_the_plan_does_not_take_typing_from_paper_for_the_learners_pace(session, clock):
    def work(seeds, begin, seconds):
        for seed in seeds:
            begin(draw("parameters.total", seed))
            clock.advance(seconds=seconds)
            answer(session, 99)

    work(range(12), session.begin, 120)
    before = pace_of(session.store.progress(), session.today)
    work(range(20, 32), session.begin_from_paper, 5)
    assert session.store.progress().tally(["parameters.total"]).problems == 24
    assert before.is_measured and before.problem_minutes >= 2
    assert pace_of(session.store.progress(), session.today).problem_minutes == before.problem_minutes


async def test_a_mistyped_code_stays_in_its_box_to_be_mended(session):
    wrong = CODE[:-1] + ("2" if CODE[-1] != "2" else "3")
    async with student_at(session) as student:
        await student.types(f"/{wrong}\r")
        assert "typing mistake" in student.reads
        await student.types(f"\b{CODE[-1]}\r")
        assert "seed 9" in student.sees


async def test_a_code_from_another_version_is_said_to_be_one(session, monkeypatch):
    with monkeypatch.context() as then:
        then.setattr(spelling, "__version__", "0.3.0")
        same, changed = making.code_of(PROBLEM), making.code_of(PROBLEM._replace(seed=10))
    async with student_drilling(session, "losses.squared", 1) as student:
        await student.types(f"/{changed}\r")
        assert "another version" in student.reads and session.drill.problem.skill == "losses.squared"
        await student.types(f"\x1b/{same}\r")
        assert "another version" in student.reads and session.drill.problem.givens == PROBLEM.givens


async def test_a_paper_is_entered_by_its_code_and_counts_once(printed, session):
    codes = printed("paper", "--preset", "sprint", "--seed", 3).codes
    paper = find(codes[0], session.store).what
    async with student_at(session) as student:
        await student.types(f"/{codes[3]}\r")
        assert "Question 4 of 5" in student.sees
        await student.types(
            f"/{codes[0]}\r" + "".join(f"{keys_for(each)}\r" for each in paper.questions), "ctrl+s", "y"
        )
        assert f"Score {paper.marks} out of {paper.marks}" in student.reads
        assert "on paper" in student.reads and "You took" not in student.reads
        await student.types(f"/{codes[1]}\r")
        assert f"Score {paper.marks} out of {paper.marks}" in student.reads and "submitted this paper" in student.reads
    assert len(session.store.progress().papers) == 1


async def test_a_code_asks_for_the_printed_boxes_and_does_not_lower_the_learners_level(session):
    session.begin(draw("forward.relu", 1), level="answer")
    session.submit(session.drill.earned.working.text(step := session.drill.step, session.drill.sheet.value(step)))
    assert session.store.progress().skills["forward.relu"].level == "answer"
    async with student_at(session) as student:
        await student.types(f"/{CODE}\r-5.5\r0\r2.5\r2.5\r-5\r")
        assert "every step right first time" in student.reads
    assert session.store.progress().skills["forward.relu"].level == "answer"


async def test_a_papers_code_does_not_replace_an_unfinished_paper(printed, session):
    (code, *_) = printed("paper", "--preset", "sprint").codes
    async with student_sitting(session) as student:
        await student.types(f"/{code}\r")
        assert "You are part-way through" in student.reads


async def test_a_fixed_sets_code_opens_its_question(printed, session):
    async with student_at(session) as student:
        await student.types(f"/{printed('real-gate').codes[2]}\r")
        assert "3 of " in student.sees.splitlines()[0] and "GATE" in session.drill.problem.title


async def test_the_menu_prints_the_skill_in_hand_under_a_free_name(session, tmp_path):
    (tmp_path / "forward.relu.pdf").write_text("mine")
    async with student_drilling(session, "forward.relu", 1) as student:
        await prints(student, "n", "n")
        assert "forward.relu-2.pdf" in "".join(student.sees.split())
        await student.presses("escape")
        assert "seed 1" in student.sees
    assert (len(Pdf("forward.relu-2.pdf").codes), (tmp_path / "forward.relu.pdf").read_text()) == (5, "mine")


async def test_the_menu_says_how_to_install_the_extra(session, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    async with student_at(session) as student:
        await prints(student)
        assert "needs the print extra" in student.reads


@pytest.mark.parametrize(("folder", "is_offered"), [("home", True), ("home/learners/asha", False)])
async def test_a_hosted_learner_can_type_a_code_but_is_not_offered_printing(tmp_path, folder, is_offered):
    async with student_at(Session(Store(tmp_path / folder), Random(0))) as student:
        await student.types("/print")
        assert ("as a PDF" in student.sees) == is_offered
        await student.types(f"\x1b/{CODE}\r")
        assert "seed 9" in student.sees


async def test_an_own_problem_is_printed_from_any_of_its_screens(session, home):
    shelve(home)
    async with student_at(session) as student:
        await student.types("m\r/print\r")
        assert "This problem Sheet 3" in student.reads
        await student.types("\x1b4")
        await prints(student)
    assert find(Pdf("problem.pdf").codes[0], session.store).what.title == "Sheet 3"


async def test_a_wide_screen_says_what_the_chosen_pdf_will_hold(session):
    async with student_at(session, size=(200, 50)) as student:
        await student.types("/print\r", "down")
        assert "Your notebook has none yet" in student.sees
        await student.presses("down")
        assert "15 fresh questions" in student.sees and "for 23 marks" in student.sees
        await student.presses("down", "n")
        assert "20 fresh problems" in student.sees and "Mistake bound" in student.sees
