"""Choosing a paper, sitting it and going over it."""

import re

import pytest

from tests.support.exams import keys_for, sheet_of
from tests.support.papers_on_screen import LEAST, ONE_NAT, student_sitting, time_passes
from tests.support.student import PHONE, SIZES, USUAL, WIDE, student_at
from tutor.practice.exam.held import unfinished_paper
from tutor.practice.exam.scoring import cause
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.store.papers import Response


def response(session, index=0):
    return unfinished_paper(session.store).responses[index]


@pytest.mark.parametrize("size", SIZES)
async def test_a_whole_paper_from_home_to_its_review_and_a_drill(session, size):
    async with student_at(session, size=size) as student:
        await student.types("et2")
        paper = unfinished_paper(session.store)
        assert paper.seconds == paper.marks * 108 * 1.25
        missed = next(index for index, question in enumerate(paper.questions) if question.ranked)
        lost, wrong = paper.questions[missed].marks, (paper.questions[missed].keys[0] + 1) % 4
        for index, question in enumerate(paper.questions[:-1]):
            assert f"Question {index + 1} of 15" in student.sees
            await student.types(("abcd"[wrong] if index == missed else keys_for(question)) + "\r")
        await student.presses("ctrl+s")
        assert "1 question is" in student.sees
        await student.types("y")
        score = paper.marks - paper.questions[-1].marks - lost - 1
        assert f"Score {score}{'⅔' if lost == 1 else '⅓'} out of {paper.marks}" in student.sees
        assert f"Negative marking cost {'⅓' if lost == 1 else '⅔'}" in student.sees
        await student.presses(*["down"] * missed, "enter")
        assert f"Your response {'ABCD'[wrong]} Key {'ABCD'[paper.questions[missed].keys[0]]}" in student.reads
        assert size == WIDE or cause(paper.questions[missed], Response(picked=[wrong])).message in student.reads
        await student.presses("space", "space", "space")
        assert "Worked solution" in student.sees
        await student.presses("ctrl+r")
        assert session.drill.sheet.exact == sheet_of(paper.questions[missed]).exact
        await student.types("\x1b\x1b\x1b")
        await student.clicks("10 Jan")
        assert f"Score {score}" in student.sees


async def test_a_phone_needs_only_letters_digits_and_enter(session):
    async with student_at(session, size=LEAST) as student:
        await student.types("e1")
        paper = unfinished_paper(session.store)
        await student.types("/mark\r/go to\r4\r")
        assert re.search(r"◇1 +○2 +·3 +\[○4\]", student.sees)
        await student.types("/previous\r/calculator\r6/4")
        assert ("= 1.5" in student.sees, "Question 3 of 5" in student.sees) == (True, True)
        await student.types("//close\r/pause\r")
        assert "Sprint: 0 of 5 answered" in student.sees
        await student.types("\r/go to\r1\r" + keys_for(paper.questions[0]))
        assert "[◆1]" in student.sees
        await student.types("/clear\r")
        assert "[◇1]" in student.sees
        await student.types("".join(keys_for(question) + "\r" for question in paper.questions[:-1]))
        await student.types(keys_for(paper.questions[-1]))
        await student.types("/submit\ry")
        assert f"Score {paper.marks} out of {paper.marks}" in student.sees
        await student.types("/topics\r")
        assert "By topic" in student.sees
        await student.types("\r/next\r/drill it\r")
        assert session.drill.sheet.exact == sheet_of(paper.questions[1]).exact


@pytest.mark.parametrize("size", SIZES)
async def test_the_palette_the_buttons_and_jumping(session, size):
    def states():
        return "".join(re.findall(r"\[?[·○●◇◆]\d\]?", student.sees))

    async with student_sitting(session, size, questions=5, sources=["forward.relu"]) as student:
        await student.clicks("/mark" if size == PHONE else "Mark")
        await student.types(keys_for(unfinished_paper(session.store).questions[1]))
        await student.clicks("Save & Next")
        await student.presses("ctrl+o", "9", "enter")
        assert "Go to question, 1 to 5" in student.sees
        await student.presses("5", "enter")
        assert states() == "◇1●2○3·4[○5]"
        await student.clicks("●2")
        await student.clicks("/clear" if size == PHONE else "Clear")
        await student.presses("shift+tab")
        assert states() == "[◇1]○2○3·4○5"
        await student.clicks("Submit" if size == WIDE else "submit")
        assert "Submit the paper?" in student.sees


@pytest.mark.parametrize("size", SIZES)
async def test_every_question_of_the_longest_paper_can_be_clicked_in_the_palette(session, size):
    async with student_sitting(session, size, questions=65) as student:
        await student.types("/go to\r64\r")
        await student.clicks("·65")
        assert ("Question 65 of 65" in student.sees, "[○65]" in student.sees) == (True, True)


@pytest.mark.parametrize("size", SIZES)
async def test_a_left_click_picks_an_option_and_a_right_click_does_nothing(session, size):
    async with student_sitting(session, size, questions=5, sources=["separability.xor"]) as student:
        await student.presses("tab")
        await student.clicks("( ) B")
        await student.clicks("( ) C", button=3)
        await student.clicks("/clear" if size == PHONE else "Clear", button=3)
        await student.clicks("·4", button=3)
        assert ("(●) B" in student.sees, response(session, 1).picked) == (True, [1])
        await student.presses("ctrl+u")
        assert ("(●)" in student.sees, response(session, 1).picked) == (False, [])


async def test_a_second_press_drops_an_option_of_an_msq(session):
    async with student_sitting(session, questions=5, sources=["separability.points"]) as student:
        await student.types("aCda")
        assert ("Answer  C, D" in student.sees, response(session).picked) == (True, [2, 3])


async def test_a_nat_objects_at_once_and_the_calculator_has_a_memory(session):
    async with student_sitting(session, **ONE_NAT) as student:
        await student.types("-1")
        assert "not a decimal" not in student.sees
        await student.pastes("/2")
        await student.types("\r")
        assert ("not a decimal" in student.sees, "last question" in student.sees) == (True, False)
        await student.types("\b\b", "ctrl+k")
        await student.types("1+e^-0.5\r1/m")
        assert "= 0.6224593" in student.sees
        await student.presses("ctrl+u")
        await student.types("sigmoid(1)")
        assert "has no sigmoid" in student.sees
        assert response(session).typed == "-1"


async def test_the_calculators_memory_can_be_the_answer_and_the_last_question_says_so(session):
    async with student_sitting(session, **ONE_NAT) as student:
        await student.presses("ctrl+k")
        await student.types("20*5\r\x1bm\r")
        assert response(session).typed == "100"
        assert "That was the last question" in student.sees


async def test_one_slash_opens_the_menu_from_a_number_and_leaves_it_whole(session):
    async with student_sitting(session, LEAST, **ONE_NAT) as student:
        assert "enter Save & Next  /mark  /clear  /submit" in student.sees
        await student.types("10/mark\r")
        assert (response(session).typed, response(session).marked) == ("10", True)
        await student.types("/go to\r1/submit\r")
        assert "Submit the paper?" in student.sees


@pytest.mark.parametrize("size", [LEAST, USUAL])
async def test_an_open_calculator_has_the_keys_and_says_how_to_leave_it(session, size):
    async with student_sitting(session, size, **ONE_NAT) as student:
        await student.types("/calculator\r2*3")
        assert (student.sees.count("▸"), "enter Save" in student.sees) == (1, False)
        assert "Enter keeps the result. Esc closes this." in student.sees
        await student.types("\r")
        assert ("Esc closes this. Then m types the value." in student.sees, "// menu" in student.sees) == (True, True)
        await student.types("/2\r*5\r//close\r")
        assert ("▸ Answer" in student.sees, "enter Save" in student.sees) == (True, True)
        await student.types("/use the kept\r")
        assert response(session).typed == "15"


async def test_marks_stand_apart_from_the_response(session):
    async with student_sitting(session, WIDE, **ONE_NAT) as student:
        await student.types("1")
        assert re.search(r"marks? +answer: 1 ", student.sees)
        await student.types("/submit\ry\r")
        assert "✗ Wrong · 0 marks Your response 1" in student.reads
        assert "is not right" not in student.reads


@pytest.mark.parametrize("papers", [2, 12])
async def test_a_phones_lobby_spaces_both_lists_alike_and_reaches_every_paper(session, papers):
    for seed in range(papers):
        Sitting.open(session, Plan(questions=1, seed=seed)).submit()
    async with student_at(session, size=PHONE) as student:
        await student.types("e")
        assert re.search(r"10 Jan.*\n +10 Jan", student.sees)
        await student.presses("up")
        assert ("▸ 10 Jan" in student.sees, "/ menu" in student.sees, "Sprint" in student.sees) == (True, True, True)


async def test_a_click_chooses_between_the_calculator_and_the_answer(session):
    async with student_sitting(session, WIDE, **ONE_NAT) as student:
        await student.clicks("Answer as an integer")
        await student.types("1")
        await student.clicks("Calculate")
        await student.types("2^3\r")
        await student.clicks("Answer  1")
        await student.types("2")
        assert ("2^3 = 8" in student.sees, response(session).typed) == (True, "12")


async def test_a_nat_takes_a_paste_of_one_line_and_refuses_one_of_two(session):
    async with student_sitting(session, **ONE_NAT) as student:
        await student.pastes("12\n34")
        assert ("That paste has 2 lines" in student.sees, response(session).typed) == (True, "")
        await student.pastes("12\n")
        assert ("That paste" in student.sees, response(session).typed) == (False, "12")


async def test_time_warns_and_then_runs_out_even_under_the_help(session, clock):
    async with student_sitting(session, questions=3, minutes=0.15) as student:
        assert "time left 00:09" in student.sees
        await student.presses("ctrl+g")
        await time_passes(student, clock, 8)
        assert ("Help" in student.sees, "! hurry 00:01" in student.sees) == (True, True)
        await time_passes(student, clock, 2)
        assert "Time ran out" in student.sees


@pytest.mark.parametrize("key", ["ctrl+s", "slash", "ctrl+k"])
async def test_the_bell_closes_whatever_is_open_and_counts_what_is_typed(session, clock, key):
    async with student_sitting(session, minutes=0.15, **ONE_NAT) as student:
        paper = unfinished_paper(session.store)
        await time_passes(student, clock, 8)
        await student.types(keys_for(paper.questions[0]), key)
        await time_passes(student, clock, 2)
        assert f"Score {paper.marks} out of {paper.marks}" in student.sees


async def test_the_clock_and_the_keys_wait_while_the_window_is_too_small(session, clock):
    async with student_sitting(session, minutes=1, **ONE_NAT) as student:
        await student.resizes(40, 15)
        await time_passes(student, clock, 90)
        await student.types("7")
        await student.resizes(*PHONE)
        await time_passes(student, clock, 1)
        assert ("time left 00:59" in student.sees, response(session).typed) == (True, "")
        await student.presses("ctrl+s", "y")
        assert "It was paused or interrupted." in student.reads


async def test_a_resize_keeps_the_answer_the_calculator_and_the_place(session):
    async with student_sitting(session, **ONE_NAT) as student:
        await student.types("12", "ctrl+k")
        for size, sum_so_far in ((WIDE, 1), (LEAST, 2), (USUAL, 3)):
            await student.resizes(*size)
            await student.types("+1")
            assert ("Answer  12" in student.sees, f"= {sum_so_far} " in student.sees) == (True, True)
        await student.presses("ctrl+s", "y")
        for size in (LEAST, WIDE, USUAL):
            await student.resizes(*size)
            assert re.search("▸ +1 .*The", student.sees)


@pytest.mark.parametrize("size", [LEAST, WIDE])
async def test_a_paper_of_ones_own_is_paused_and_abandoned(session, size):
    async with student_at(session, size=size) as student:
        await student.types("e699", "up", "enter")
        assert student.sees.count("expected 1 to 65") == 1
        await student.types("\t\b\b4\t9")
        await student.clicks("[ ] Softmax")
        await student.types("\x1b6")
        assert "4 questions from 1 topic: 6 marks in 9" in student.sees
        await student.clicks("Start the paper")
        paper = unfinished_paper(session.store)
        assert (len(paper.questions), paper.seconds) == (4, 540)
        assert all(question.skill.startswith("softmax") for question in paper.questions)
        await student.types("\x1b2n")
        assert unfinished_paper(session.store)
        await student.types("2y")
        assert (unfinished_paper(session.store), session.store.progress().papers) == (None, {})


async def test_a_paper_of_ones_own_says_when_its_topics_run_out_of_questions(session, monkeypatch):
    monkeypatch.setattr("tutor.practice.exam.setter._PATIENCE", 0)
    async with student_at(session, size=LEAST) as student:
        await student.types("e665\t\t /start\r")
        assert "Those skills ran out" in student.sees
        await student.types(" ")
        assert "65 questions from all topics" in student.sees


async def test_scores_are_plotted_and_the_arrows_reach_an_old_paper(session):
    for seed in range(2):
        Sitting.open(session, Plan(questions=3, seed=seed)).submit()
    async with student_at(session) as student:
        await student.types("e")
        assert "Your scores" not in student.sees
        Sitting.open(session, Plan(questions=3, seed=2)).submit()
        await student.presses("escape", "e")
        assert ("Your scores" in student.sees, "0%   0%   0%" in student.sees) == (True, True)
        await student.presses("up", "enter")
        assert ("Result" in student.sees, "seed 0" in student.sees) == (True, True)


async def test_going_over_moves_the_results_list_on(session):
    async with student_sitting(session, questions=3) as student:
        await student.presses("ctrl+s", "y", "enter", "left")
        assert "Question 3 of 3" in student.sees
        await student.presses("escape")
        assert "▸  3 " in student.sees
