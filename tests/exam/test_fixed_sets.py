"""The fixed sets hold their sources' numbers, and the tutor's own working agrees with each key."""

import re
import tomllib
from decimal import Decimal

import pytest

from tests.support.exams import NOON, solved
from tests.support.sheets import CASES
from tests.support.student import PHONE, student_at
from tutor import topics
from tutor.practice import fixed_sets
from tutor.practice.exam import scoring
from tutor.practice.exam.setter import fixed_plan, set_paper
from tutor.store.papers import Response

QUESTIONS = {each.source: each for name in fixed_sets.NAMES for each in fixed_sets.load(name).questions}
OFFICIAL = {  # the type, the marks and the key, where it does not depend on our options
    "2024, Q33": ("NAT", 1, ("0.24", "0.24")),
    "2024, Q43": ("MCQ", 2, ["36, 24, 24"]),
    "2025, Q22": ("MCQ", 1, ["f_new(x) > f_old(x)"]),
    "2025, Q42": ("MCQ", 2, ["8, 0"]),
    "2025, Q48": ("MSQ", 2, ["ReLU is continuous at x = 0", "ReLU is not differentiable at x = 0"]),
    "2026, Q29": ("NAT", 1, ("8.9", "9.1")),
    "2026, Q55": ("NAT", 2, ("6.9", "7.1")),
    "2026, Q56": ("NAT", 2, ("135", "135")),
}


@pytest.mark.parametrize("source", QUESTIONS)
def test_the_tutors_own_answer_is_the_key(source):
    question = QUESTIONS[source].on_a_paper()
    assert question.is_whole
    assert topics.is_skill(question.skill)
    answer = solved(question)
    assert question.accepted.holds(Decimal(answer)) if question.accepted else answer == question.keys


@pytest.mark.parametrize("source", OFFICIAL)
def test_a_real_question_has_its_official_type_marks_and_key(source):
    question = QUESTIONS[f"GATE DA {source}"].on_a_paper()
    accepted = question.accepted
    key = (str(accepted.low), str(accepted.high)) if accepted else [question.options[at].text for at in question.keys]
    assert (question.kind, question.marks, key) == OFFICIAL[source]
    assert source in question.credit


@pytest.mark.parametrize("source", [source for source, each in QUESTIONS.items() if each.kind != "NAT"])
def test_each_wrong_choice_gets_a_reply(source):
    question = QUESTIONS[source].on_a_paper()
    for option in set(range(4)) - set(question.keys):
        assert scoring.cause(question, Response(picked=[option])).message.startswith(f"You chose {'ABCD'[option]}.")


def test_every_problem_of_the_study_notes_is_there():
    files = [text for path in CASES.glob("*.toml") if "GATE DA study notes" in (text := path.read_text("utf-8"))]
    problems = [each.givens for each in fixed_sets.load("study-notes").questions]
    assert len(files) == len(problems)
    for keys in map(tomllib.loads, files):
        assert keys in problems or {"kind": "separability.xor", "layers": keys["layers"]} in problems


def test_a_fixed_paper_is_the_same_for_every_seed():
    one, other = (set_paper(fixed_plan("real-gate"), seed, NOON) for seed in (1, 2))
    assert (one.questions, one.marks, one.seconds) == (other.questions, 15, 15 * 108)


async def test_a_real_question_leads_on_to_the_next_or_to_fresh_ones(session):
    async with student_at(session, size=PHONE) as student:
        await student.types("pg1")
        assert "GATE DA 2024, Q33" in student.reads
        await student.types("0.24\r\r")
        assert session.drill.problem.title == "GATE DA 2024, Q43"
        await student.presses("escape", "down")
        assert re.search("Q33 +✓ NAT.* Q43 +MCQ", student.reads)
        assert "Enter opens it as a drill, with no options" in student.reads
        await student.types("10.24\rf")
        assert (session.drill.problem.skill, session.drill.problem.seed is None) == ("activations.slope", False)


async def test_going_over_a_real_question_leads_on_to_its_lesson_and_fresh_ones(session):
    async with student_at(session) as student:
        await student.types("e70.24\r", "ctrl+s", "y")
        assert "1 out of 15" in student.reads
        await student.types("t")
        assert "Plan" in student.sees.splitlines()[0]
        await student.presses("escape", "e", "up", "enter", "down", "enter")
        assert ("Question 2 of 9" in student.sees, "enter more" in student.sees) == (True, True)
        await student.types("l")
        assert "Multiply along, add across" in student.sees
        await student.presses("escape", "enter")
        assert ("Question 2 of 9" in student.sees, "Worked solution" in student.sees) == (True, True)
        await student.presses("end", "enter")
        assert "Question 3 of 9" in student.sees
        await student.types("f")
        assert session.drill.problem.seed is not None
