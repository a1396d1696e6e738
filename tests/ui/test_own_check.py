"""Check my working."""

import re
import shutil

import pytest
from textual import events

from tests.support.own_problems import EVERY_SIZE, SHEET_3, row_in_hand, saved, shelve
from tests.support.sheets import CASES
from tests.support.student import PHONE, WIDE, student_at
from tutor.practice.own.working import mark_all, value_to_ask_for
from tutor.problems.files import from_keys
from tutor.ui.screens.own import findings

OPEN_IT = "m\r\r"  # the first problem in the list, and then its first action


@pytest.fixture(autouse=True)
def sheet_3(home):
    shelve(home)


@pytest.mark.parametrize("size", EVERY_SIZE)
async def test_it_opens_at_the_asked_row_and_leads_to_the_slip(session, home, size):
    shelve(home, SHEET_3 | {"ask": ["w.2.1.2"]})
    async with student_at(session, size=size) as student:
        await student.types(OPEN_IT)
        assert (row_in_hand(student).startswith("new w(h₂→y) ="), "η = 0.1" in student.sees) == (True, True)
        await student.types("0.37\r")
        assert re.search(r"new w\(h₂→y\) += 0.37 +✗ wrong", student.sees)
        requested = re.search(r"What did you get for (\S+)\?", student.sees)[1]
        await student.presses("greater_than_sign")
        assert row_in_hand(student).startswith(f"{requested} =")


async def test_it_opens_at_the_row_chosen_under_ask_for(session):
    async with student_at(session) as student:
        await student.types("m\r3delta(h2)\r1")
        assert row_in_hand(student).startswith("δ(h₂) =")


@pytest.mark.parametrize(("name", "symbol"), [("h1", "h₁"), ("loss", "L"), ("dL/dw(x2->h1)", "∂L/∂w(x₂→h₁)")])
async def test_a_row_is_found_by_name_with_no_ctrl_key(session, name, symbol):
    async with student_at(session, size=PHONE) as student:
        await student.types(f"{OPEN_IT}/find\r{name}\r")
        assert row_in_hand(student).startswith(f"{symbol} =")


async def test_a_search_that_finds_nothing_says_so_and_loses_nothing(session):
    async with student_at(session) as student:
        await student.types(OPEN_IT + "1+", "ctrl+o")
        await student.types("zebra\r")
        assert "No step has that name" in student.sees
        await student.presses("escape")
        assert row_in_hand(student).startswith("new w(h₁→y) = 1+")


async def test_home_and_end_move_the_cursor_first_and_then_the_row(session):
    async with student_at(session) as student:
        await student.types(OPEN_IT + "5", "home")
        assert "Press Home again" in student.sees
        await student.types("2")
        assert row_in_hand(student).startswith("new w(h₁→y) = 25")
        for keys, place in ((["home", "home"], 1), (["pagedown"], 11), (["end"], 27), (["ctrl+home", "down"], 2)):
            await student.presses(*keys)
            assert f" {place} of 27" in student.sees


async def test_values_outlast_the_menu_and_the_app_until_they_are_cleared(session, new_session):
    async with student_at(session) as student:
        await student.types(OPEN_IT, "home")
        await student.types("-0.5\r\r12")
        await student.types("//home\r")
        assert "Topics" in student.sees
    async with student_at(new_session()) as student:
        await student.types(OPEN_IT, "home")
        assert re.search(r"= -0.5 +✓ right.*\n.*\n.*= 12 +✗ wrong", student.sees)
        await student.types("?")
        assert "1×1 + (−1)×2 + 0.5 = −0.5" in student.sees
        await student.types("\r0.0")
    async with student_at(new_session()) as student:
        await student.types(OPEN_IT)
        assert row_in_hand(student).startswith("h₁ = 0.0")
        await student.presses("ctrl+r", "y")
        assert not re.search("= (-0.5|0.0|12) ", student.sees)


async def test_pasted_lines_fill_the_rows_unless_there_are_too_many(session):
    async with student_at(session) as student:
        await student.types(OPEN_IT, "home")
        await student.pastes("1\n" * 2000)
        assert ("That paste has 2000 lines" in student.sees, "✗" in student.sees) == (True, False)
        await student.pastes("-0.5\r\n\r\n3\r\n3\r\n")
        assert "All 3 values that you have given check out." in student.sees
        assert row_in_hand(student).startswith("h₂ = 3 ✓ right")


async def test_tab_shows_the_diagram_and_a_resize_loses_nothing(session):
    async with student_at(session) as student:
        await student.types(OPEN_IT + "1.\t")
        for size in ((44, 20), WIDE, PHONE):
            assert ("x₂ = 2" in student.sees, row_in_hand(student).startswith("new w(h₁→y) = 1.")) == (True, True)
            await student.resizes(*size)
        await student.presses("tab")
        assert ("x₂ = 2" in student.sees, row_in_hand(student).startswith("new w(h₁→y) = 1.")) == (False, True)


async def test_the_wheel_the_scrollbar_and_clicks_work(session):
    async with student_at(session) as student:
        await student.types(OPEN_IT + "1.9\r")
        await student.clicks("What did you get")
        assert row_in_hand(student).startswith("∂L/∂w(h₁→y) =")
        for _ in range(5):
            student.mouse(events.MouseScrollUp, 40, 8)
        await student.waits()
        await student.clicks("net input of h₂")
        await student.types("3\r")
        assert re.search(r"z\(h₂\) += 3 +✓ right", student.sees)
        for kind in (events.MouseDown, events.MouseUp):
            student.mouse(kind, 78, 12, button=1)  # below the thumb
        await student.waits()
        await student.pilot.wait_for_scheduled_animations()
        assert ("Update" in student.sees, "z(h₂)" in student.sees, " 4 of 27" in student.sees) == (True, False, True)


@pytest.mark.parametrize("how", ["key", "menu", "click"])
async def test_values_that_fit_another_convention_can_switch_to_it(session, home, how):
    shutil.copy(CASES / "chain-relu.toml", home / "problems")
    async with student_at(session) as student:
        await student.types("m")
        await student.clicks("chain-relu")
        await student.presses("enter", "home")
        await student.types("\r\r\r\r-1\r-2\r")
        assert "another convention: δ = −∂L/∂z" in student.sees
        match how:
            case "key":
                await student.presses("ctrl+s")
            case "menu":
                await student.types("/switch\r")
            case "click":
                await student.clicks("another convention")
        assert "check out" in student.sees
        assert saved(home)["chain-relu.toml"].delta_sign == -1


BOWL = 'kind = "descent"\nloss = "w^2"\nstart = { w = 3 }\neta = 0.1\n'
UNIT = 'kind = "network"\nx = [2]\n[[layers]]\nweights = [[0.4]]\nactivation = "sigmoid"\n'


@pytest.mark.parametrize(
    ("keys", "typed", "words", "line"),
    [
        (BOWL + 'optimiser = "adam"', "6\r0.6\r0.036\r\r\r2.6838\r", "Adam without", "bias_correction = false"),
        (BOWL + 'optimiser = "momentum"', "6\r-0.6\r2.4\r", "the velocity v ← βv − ηg", 'velocity = "step"'),
        (UNIT, "0.8\r0.832\r", "a gain of 2", "gain = 2"),
    ],
    ids=["correction", "velocity", "gain"],
)
async def test_a_switch_writes_the_other_convention_into_the_file(session, home, keys, typed, words, line):
    (path := home / "problems" / "mine.toml").write_text(keys, encoding="utf-8")
    async with student_at(session) as student:
        await student.types("m")
        await student.clicks("mine")
        await student.presses("enter", "home")
        await student.types(typed)
        assert words in " ".join(student.sees.split())
        await student.presses("ctrl+s")
        assert line in path.read_text(encoding="utf-8")
        assert "✗" not in student.sees


async def test_a_switch_to_a_threshold_keeps_the_value_that_was_typed_for_the_bias(session, home):
    keys = 'kind = "perceptron"\nx = [1.5]\nweights = [0.3]\nbias = 0.17\ntarget = 0\neta = 0.1\n'
    (home / "problems" / "unit.toml").write_text(keys, encoding="utf-8")
    async with student_at(session) as student:
        await student.types("m")
        await student.clicks("unit")
        await student.presses("enter", "home")
        await student.types("0.28\r1\r0.15\r0.27\r")
        assert "a threshold that is subtracted" in " ".join(student.sees.split())
        await student.presses("ctrl+s")
        assert saved(home)["unit.toml"].threshold == 0.17
        assert re.search(r"new θ += 0.27 +✓", student.sees)


async def test_a_slip_leads_to_why_and_its_lesson(session):
    async with student_at(session) as student:
        await student.types(OPEN_IT, "home")
        await student.types("-1\r")
        assert "Press ! for an explanation of z(h₁)" in student.reads
        await student.types("0!")
        assert "z(h₁) is the net input" in student.reads and "Press l for the lesson page" in student.reads
        await student.presses("escape")
        assert row_in_hand(student).startswith("h₁ = 0 ")


def test_a_request_is_about_the_first_wrong_value_or_says_which_other_it_is_about():
    sheet = from_keys(SHEET_3).build()

    def request(typed):
        marks = mark_all(sheet, typed)
        return findings.request(sheet, marks, value_to_ask_for(sheet, marks), 200, is_elsewhere=True)[0].plain

    typed = {"a.2.1": "2", "delta.2.1": "1", "w.2.1.2": "0.3713", "w.1.2.1": "1.7137", "w.1.2.2": "0.3171"}
    assert request(typed).startswith("▸ What did you get for ∂L/∂w(h₂→y)?")
    assert request(typed | {"dw.2.1.2": "3"}).startswith("▸ new w(x₂→h₂) is wrong too. What did you get for ∂L")


async def test_a_mistake_goes_into_the_notebook_only_once_it_is_confirmed(session):
    async with student_at(session, size=PHONE) as student:
        await student.types(OPEN_IT, "home")
        await student.types("-1\r", "ctrl+s", "n")
        assert "keeps this mistake in your notebook" in student.reads and not session.store.progress().mistakes
        await student.presses("ctrl+s")
        assert "Did you make the mistake “bias left out”?" in student.reads
        await student.types("y")
        assert "This mistake is in your notebook." in student.reads and len(session.store.progress().mistakes) == 1
