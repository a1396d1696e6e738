"""The screens on which a learner designs a network of step units."""

import re

import pytest

from tests.support.own_problems import shelve
from tests.support.student import PHONE, USUAL, student_at, student_drilling

CHOICE = {"kind": "logic", "function": "(c and b) or (not c and not a)"}  # no single unit computes it
A_ROW = r"([01]) +([01]) +([01]) +[01] +"


@pytest.mark.parametrize("size", [PHONE, USUAL], ids=str)
async def test_the_rows_at_which_a_design_fails_are_crossed(session, home, size):
    async with student_drilling(session, str(shelve(home, CHOICE).with_suffix("")), size=size) as student:
        await student.types("0, 0, 0, -1\r")  # it never fires
        assert len(re.findall(r"1 +−1 +0 +✗", student.sees)) == 4
        assert len(re.findall(r"0 +−1 +0 +✓", student.sees)) == 4


async def test_the_whole_truth_table_stays_beside_the_proof_that_names_its_rows(session):
    async with student_drilling(session, "separability.design", seed=739519) as student:
        await student.types("0, 0, 0, -1\rimpossible\r")
        assert len(set(re.findall(A_ROW + "·", student.sees))) == 8
        assert "design is impossible, and you typed" in student.reads


@pytest.mark.parametrize("size", [PHONE, USUAL], ids=str)
async def test_check_my_working_says_in_full_how_to_type_a_design(session, home, size):
    shelve(home, {"kind": "logic", "function": "a xor b", "hidden": [2]})
    async with student_at(session, size=size) as student:
        await student.types("m\r1")
        assert "Make it compute y = a XOR b" in student.reads
        assert "Put ; between the rows. Or say “impossible”." in student.reads


async def test_a_design_that_is_not_settled_can_be_left_by_the_last_hint(session, home):
    path = shelve(home, {"kind": "logic", "function": "a xor b xor c xor d", "hidden": [3]})
    async with student_drilling(session, str(path.with_suffix(""))) as student:
        await student.types("not settled\r")
        assert "I can still check a design." in student.reads
        await student.presses("ctrl+u")
        await student.types("????\r")
        assert "I have no proof that there is none." in student.reads
    assert session.drill.step is None
    assert not session.store.progress().unfinished
