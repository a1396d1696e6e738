"""What the screens keep when they are left, and what they say when it can't be saved."""

import pytest

from tests.support.folders import disk_full, lock_held, totals
from tests.support.student import student_at, student_drilling
from tutor.store.drills import Posed, Work
from tutor.store.events import Began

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
        await student.types("\r", "home")
        await student.types("\r77")
    async with student_at(new_session()) as student:
        await student.types("m\r\r")
        assert ("= 77" in student.sees, "2 of" in student.sees) == (True, True)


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


async def test_text_from_another_machine_stays_text(session):
    posed = Posed("key", "own", {"kind": "count", "sizes": [2, 1]}, title="A\x1b]0;X\x1b\\\x9b2J")
    session.store.record(Began("run", posed, Work()))
    async with student_at(session) as student:
        for keys in ("", "c"):
            await student.types(keys)
            assert ("A?]0;X" in student.sees, student.sees.replace("\n", "").isprintable()) == (True, True)
