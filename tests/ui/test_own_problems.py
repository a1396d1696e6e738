"""My problems: the list, a problem, and its worked solution."""

import re

import pytest

from tests.support.drills import assert_solvable, main_column
from tests.support.folders import disk_full
from tests.support.learners import right
from tests.support.own_problems import SHEET_3, network, row_in_hand, saved, shelve
from tests.support.student import PHONE, WIDE, student_at, student_drilling
from tests.support.terminal import NN_TUTOR, Terminal
from tutor.engine.working import Working
from tutor.problems.files import KINDS
from tutor.ui.screens.own.solution import PART


async def test_a_problem_is_reopened_asked_drilled_solved_edited_and_deleted(session, home):
    async with student_at(session) as student:
        await student.types("m5Bowl\r(w-3)^2\rw = 0\r0.25\r2", "ctrl+s", "escape")
        await student.clicks("Bowl")
        await student.types("4")
        assert re.search(r"new w += 1.5 − 0.25×\(−3\) += 2.25", student.sees)
        await student.types("\x1b3", "down", "down", "enter", "ctrl+l", "ctrl+l", "enter")
        assert "answer · aim for" in student.sees
        await student.types("1.5\r")
        assert "Solved" in student.sees
        await student.types("\r5\t\t\t\b\b1", "ctrl+s")
        assert [givens.eta for givens in saved(home).values()] == [0.1]
        assert "η = 0.1" in student.sees
        await student.types("6n")
        assert saved(home)
        await student.types("6y")
        assert (saved(home), "Bowl" in student.sees) == ({}, False)


async def test_the_level_and_the_final_answer_are_chosen_with_no_ctrl_key(session, home):
    shelve(home)
    async with student_at(session, size=PHONE) as student:
        await student.types("m\r/level answer\r3loss\r\r")
        assert "▸ L =" in student.sees
        await student.types("0.5\r")
        assert "Solved" in student.sees


@pytest.mark.parametrize("size", [PHONE, WIDE])
async def test_every_example_can_be_opened_checked_solved_and_edited(session, size):
    async with student_at(session, size=size) as student:
        await student.types("m", "end")
        for _ in KINDS:
            title = row_in_hand(student)
            for keys, shown in (
                ("\r", "5 Edit"),
                ("1", "“impossible”" if title.startswith("XNOR") else "Type any values"),
                ("\x1b4", " = "),
                ("\x1b5", f"Title {title[:5]}"),
            ):
                await student.types(keys)
                assert shown in student.reads or (keys == "\x1b5" and title[-5:] in row_in_hand(student))
            await student.types("\x1b\x1b", "up")
        assert row_in_hand(student).startswith("9 Design a network")


async def test_in_ascii_no_screen_has_another_character(session, home):
    shelve(home)
    async with student_at(session) as student:
        await student.types("m\r1")
        for keys in ("/ascii\r", "\x1b\x1b", "\r", "3", "\x1b4", "\x1b5", "\x1b1", "1.9"):
            await student.types(keys)
            assert student.sees.isascii(), student.sees
        assert re.search(r"> new w\(h1->y\) += 1.9 ", student.sees)


async def test_editing_an_example_makes_a_copy(session, home):
    async with student_at(session) as student:
        await student.types("m")
        await student.clicks("Down a narrow bowl")
        assert "Delete" not in student.sees
        await student.types("5 again", "ctrl+s")
        assert "Delete" in student.sees
        await student.presses("escape")
        assert row_in_hand(student).startswith("Down a narrow bowl again")
    assert list(saved(home)) == ["down-a-narrow-bowl-again.toml"]


async def test_a_file_with_an_error_is_listed_with_the_cause(session, home):
    shelve(home).write_text('kind = "count"\nsizes = [2, "x"]')
    async with student_at(session) as student:
        await student.types("m")
        assert ("has an error" in student.sees, "! sizes" in student.sees) == (True, True)
        await student.presses("enter")
        assert ("This can't be opened" in student.sees, "Enter a new one" in student.sees) == (True, True)


async def test_a_problem_that_waits_for_the_disk_is_listed_opened_and_edited(session, home):
    async with student_at(session) as student:
        with disk_full():
            await student.types("m3Waiting\r2-3-1\r\r\x1b")
            assert (row_in_hand(student), "Not saved yet" in student.sees) == ("Waiting waiting.toml", True)
            await student.types("\r5\t0", "ctrl+s", "escape", "enter")
            assert ("2, 3 and 10 units" in student.sees, saved(home)) == (True, {})
        session.store.save()
        await student.presses("escape")
        assert student.sees.count(".toml") == 1
    assert saved(home)["waiting.toml"].sizes == [2, 3, 10]


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_a_title_stays_text(session, home, size):
    title, shown = "[/][b]z[i]A\x1b]0;X\x1b\\\x9b\x07", "[/][b]z[i]A?]0;X?"  # markup, and then control characters
    shelve(home, {"kind": "descent", "title": title, "loss": "w\n\x1c^2", "start": {"w": 1}, "eta": 1})
    async with student_at(session, size=size) as student:
        for keys in ("m", "\r", "1", "\x1b3", "\x1b4", "\x1b5", "\t", "\t\t2"):
            await student.types(keys)
            assert (shown in student.sees, student.sees.replace("\n", "").isprintable()) == (True, True), student.sees
        await student.presses("ctrl+s")
    assert (saved(home)["mine.toml"].title, saved(home)["mine.toml"].eta) == (title, 12)


async def test_thousands_of_steps_are_written_out_a_part_at_a_time_and_can_be_searched(session, home, monkeypatch):
    shelve(home, network([20, 30, 20, 5]))
    written, line = [], Working.line
    monkeypatch.setattr(Working, "line", lambda self, step, *rest: written.append(step) or line(self, step, *rest))
    async with student_at(session) as student:
        await student.types("m\r4")
        assert re.search(rf" 1 to {PART} of 2,\d\d\d", student.sees)
        assert len(set(written)) == PART
        await student.presses("end")
        await student.clicks("Press n for more")
        assert f" {PART + 1} to {2 * PART} of" in student.sees
        await student.types("p")
        assert "Forward pass" in student.sees
        await student.types("fnew w x20\r")
        assert re.search(r"Update ─.*\n · new w\(x₂₀→", student.sees)
        await student.types("\x1b1/find\rloss\r1\r")
        assert "The first wrong value is L" in student.sees


async def play(student, session):
    """Gives the screen at every seventh step, which comes to each sort of step in turn."""
    drill = session.drill
    while drill.step:
        assert_solvable(drill, main_column(student))
        yield student.sees
        for _ in range(6):
            if drill.ahead:
                drill.submit(right(drill.sheet, drill.step))
        await student.types(right(drill.sheet, drill.step) + "\r")
    assert "Solved" in student.sees


async def test_a_10_20_15_5_network_is_workable_at_80_by_24(session, home):
    path = shelve(home, network([10, 20, 15, 5], ask=["w.1.3.2", "w.2.1.1"]))
    async with student_drilling(session, path.with_suffix("")) as student:
        async for screen in play(student, session):
            assert " ? " in screen.rpartition("▸")[0], screen  # the diagram has the value that is wanted


@pytest.mark.parametrize("level", ["steps", "layers"])
async def test_twenty_epochs_of_a_perceptron_are_too(session, home, level):
    keys = {"kind": "perceptron", "x": [[0, 0], [0, 1], [1, 0], [1, 1]], "target": [0, 1, 1, 0], "weights": [0, 0]}
    path = shelve(home, keys | {"epochs": 20})
    async with student_drilling(session, path.with_suffix(""), level=level) as student:
        assert len([screen async for screen in play(student, session)]) > 20


def test_a_folder_is_drilled_in_order(home, tmp_path):
    for name, sizes in (("q10.toml", [4, 1]), ("Q2.TOML", [2, 3])):
        (tmp_path / name).write_text(f'kind = "count"\nsizes = {sizes}')
    with Terminal([NN_TUTOR, "drill", str(tmp_path)], home) as terminal:
        terminal.wait_for("Problem 1 of 2")
        terminal.send("6\r3\r9\r\r4\r1\r5\r")
        terminal.wait_for("q10")
        terminal.wait_for("every step right first time")


def test_few_bytes_are_sent_for_a_key_or_a_change_of_screen(home):
    shelve(home, SHEET_3)
    with Terminal([NN_TUTOR], home) as terminal:
        terminal.wait_for("Topics")
        terminal.settle()
        cost = terminal.bytes_for
        screens = [cost("m", "Examples"), cost("\r", "Delete"), cost("1", "Type any values")]
        keys = [cost("7", "= 7"), cost("5", "= 75")]
        screens += [cost("\x1b", "Delete"), cost("4", "Backward pass"), cost("\x1b", "Delete"), cost("5", "Sizes")]
        keys += [cost("a", "Sheet 3a"), cost("b", "Sheet 3ab")]
    assert max(keys) <= 300
    assert max(screens) <= 15_000
