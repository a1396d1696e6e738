import re

import pytest
from tutor.ui.page import Stack

from tests.support.exams import keys_for, paper_for, sheet_of
from tests.support.student import student_at
from tests.support.terminal import NN_TUTOR, Terminal
from tutor.practice.exam.held import unfinished_paper
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.store.folder import Store
from tutor.ui.screens.exam.paper import PaperPage


def sitting(plan):
    return lambda stack: PaperPage(stack, Sitting.open(stack.session, plan))


async def test_a_whole_paper_from_home_to_its_review_and_a_drill(session):
    async with student_at(session) as student:
        await student.types("et2")
        paper = unfinished_paper(session.store)
        assert paper.seconds == paper.marks * 108 * 1.25
        missed = next(index for index, question in enumerate(paper.questions) if question.ranked)
        lost, wrong = paper.questions[missed].marks, (paper.questions[missed].keys[0] + 1) % 4
        for index, question in enumerate(paper.questions[:-1]):
            assert f"Question {index + 1} of 15" in student.sees
            await student.types(("abcd"[wrong] if index == missed else keys_for(question)) + "\r")
        await student.types("", "ctrl+s")
        assert "1 question is unanswered" in student.sees
        await student.types("y")
        score = paper.marks - paper.questions[-1].marks - lost - 1
        assert f"Score {score}{'⅔' if lost == 1 else '⅓'} out of {paper.marks}" in student.sees
        assert f"Negative marking cost {'⅓' if lost == 1 else '⅔'}" in student.sees
        await student.types("", *["down"] * missed, "enter")
        words = student.reads
        assert f"Your response {'ABCD'[wrong]} Key {'ABCD'[paper.questions[missed].keys[0]]}" in words
        assert paper.questions[missed].options[wrong].why in words
        await student.types("", "space", "space", "space")
        assert "Worked solution" in student.sees
        await student.types("", "ctrl+r")
        assert session.drill.sheet.exact == sheet_of(paper.questions[missed]).exact
        await student.types("\x1b\x1b\x1b")
        await student.clicks("10 Jan 2027")
        assert f"Score {score}" in student.sees


async def test_the_palette_the_buttons_and_jumping(session):
    async with student_at(session, sitting(Plan(questions=5, sources=["forward.relu"], seed=1))) as student:
        await student.clicks("Mark for Review")
        await student.types(keys_for(unfinished_paper(session.store).questions[1]))
        await student.clicks("Save & Next")
        await student.types("", "ctrl+o", "5", "enter")
        assert re.search(r"◇1 +●2 +○3 +·4 +\[○5\]", student.sees)
        await student.clicks("●2")
        await student.clicks("Clear Response")
        await student.types("", "shift+tab")
        assert re.search(r"\[◇1\] +○2", student.sees)


async def test_a_nat_objects_at_once_and_the_calculator_has_a_memory(session):
    async with student_at(session, sitting(Plan(questions=1, sources=["parameters.width"], seed=1))) as student:
        await student.types("-1")
        assert "not a decimal" not in student.sees
        await student.types("/")
        assert "not a decimal" in student.sees
        await student.types("\b", "ctrl+k")
        await student.types("1+e^-0.5\r1/m")
        assert "= 0.6224593" in student.sees
        await student.types("", "ctrl+u")
        await student.types("sigmoid(1)")
        assert "has no sigmoid" in student.sees
        assert unfinished_paper(session.store).responses[0].typed == "-1"


async def test_time_warns_and_then_runs_out_even_under_the_help(session, clock):
    async with student_at(session, sitting(Plan(questions=3, minutes=0.15, seed=1))) as student:
        assert "time left 00:09" in student.sees
        clock.advance(seconds=8)
        await student.pilot.pause(0.5)
        assert "! hurry 00:01" in student.sees
        await student.types("", "ctrl+g")
        clock.advance(seconds=2)
        await student.pilot.pause(0.5)
        assert "Time ran out" in student.sees


async def test_a_paper_of_ones_own_is_paused_and_abandoned(session):
    async with student_at(session) as student:
        await student.types("e699", "up", "enter")
        assert "expected 1 to 65" in student.sees
        await student.types("\t\b\b4\t9")
        await student.clicks("Softmax")
        await student.clicks("Start the paper")
        paper = unfinished_paper(session.store)
        assert (len(paper.questions), paper.seconds) == (4, 540)
        assert all(question.skill.startswith("softmax") for question in paper.questions)
        await student.types("\x1b2n")
        assert unfinished_paper(session.store)
        await student.types("2y")
        assert (unfinished_paper(session.store), session.store.progress().papers) == (None, {})


async def test_scores_are_plotted(session):
    for seed in range(3):
        Sitting.open(session, Plan(questions=3, seed=seed)).submit()
    async with student_at(session) as student:
        await student.types("e")
        assert "score, %" in student.sees
        assert student.sees.count("◆") == 3


@pytest.mark.parametrize("seed", range(12))
def test_a_question_shows_all_that_it_needs_and_no_working(session, seed):
    paper = paper_for(seed, questions=30)
    page = PaperPage(Stack(session), Sitting(session, paper))
    for index, question in enumerate(paper.questions):
        paper.at = index
        lines = [line.plain.rstrip() for line in page.body(78, 22)]
        text, sheet = " ".join(" ".join(lines).split()), sheet_of(question)
        assert max(map(len, lines)) <= 78
        assert f"[{'·' if index else '○'}{index + 1}]" in text  # opening the paper visited the first
        for said in (sheet.setting, question.task, *(option.text for option in question.options)):
            assert " ".join(said.split()) in text, "\n".join(lines)
        for step in sheet.behind(sheet.steps[id] for id in question.steps):
            for id in set(step.formula.needs) & set(sheet.givens):
                assert sheet.givens[id] in " ".join(" ".join(lines[2:]).split()), (id, "\n".join(lines))


def test_a_paper_killed_in_a_real_terminal_resumes_and_its_clock_is_quiet(home):
    questions = paper_for(5, questions=4).questions
    with Terminal([NN_TUTOR, "exam", "--questions", "4", "--minutes", "10", "--seed", "5"], home) as terminal:
        terminal.wait_for("Question 1 of 4")
        terminal.send("".join(keys_for(question) + "\r" for question in questions[:2]) + keys_for(questions[2]))
        terminal.wait_for("[●3]")
        terminal.wait_for("09:58")
        terminal.settle(0.1)
        before = terminal.received
        terminal.wait_for("09:55")
        assert terminal.received - before < 3 * 200
    with Terminal([NN_TUTOR, "exam"], home) as terminal:
        terminal.wait_for("[●3]")
        assert re.search("time left 09:5[3-7]", terminal.text)
        terminal.send("\r" + keys_for(questions[3]) + "\x13y")
        terminal.wait_for("interrupted")
        marks = sum(question.marks for question in questions)
        assert f"Score {marks} out of {marks}" in terminal.text


def test_the_app_and_its_clock_end_with_the_terminal(home):
    with Terminal([NN_TUTOR, "exam", "--preset", "sprint"], home) as terminal:
        terminal.wait_for("Question 1 of 5")
        terminal.hang_up()
        assert terminal.process.wait(10) != 0
    assert unfinished_paper(Store(home))


async def test_the_calculators_memory_can_be_the_answer_and_the_last_question_says_so(session):
    async with student_at(session, sitting(Plan(questions=1, sources=["parameters.width"], seed=1))) as student:
        await student.types("", "ctrl+k")
        await student.types("20*5\r\x1bm\r")
        assert unfinished_paper(session.store).responses[0].typed == "100"
        assert "That was the last question" in student.sees
