"""The mouse, the menu that `/` opens, and pastes."""

import pytest
from textual import events

from tests.support.student import PHONE, SIZES, student_at, student_drilling
from tutor import texts
from tutor.topics import skill_ids


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_a_drills_ctrl_keys_can_all_be_had_from_the_menu(session, size):
    async with student_drilling(session, "forward.relu", 3, size=size) as student:
        await student.types("/formulas\r")
        assert "Formulas" in student.sees.splitlines()[0]
        await student.types("\x1b/help\r")
        assert "Keys here" in student.sees
        await student.types("\x1b????\r/again\ry")
        assert "1 of 5" in student.sees
        await student.types("/level: lay\r")
        assert "layers" in student.sees.splitlines()[0]
        await student.types("/skip\r")
        assert session.drill.problem.seed == 4
        await student.types("/light\r")
        assert (student.app.theme, session.store.progress().theme) == ("light", "light")
        await student.types("/quit\r")
    assert student.app.return_code == 0


async def test_a_slash_divides_in_a_box_with_text_and_two_open_the_menu(session):
    async with student_drilling(session, "forward-relu") as student:
        await student.types("-1/2")
        assert ("= -1/2" in student.sees, "Menu" in student.sees, "// menu" in student.sees) == (True, False, True)
        await student.types("//")
        assert "Menu" in student.sees
        await student.types("\x1b\r")
        assert "2 of 5" in student.sees


async def test_the_menu_offers_only_what_works_now_and_nothing_of_textuals(session):
    async with student_at(session, size=(160, 45)) as student:
        for word in ("hint", "screenshot", "keys panel", "maximize"):
            await student.types(f"/{word}")
            assert "nothing matches" in student.sees
            await student.types("\r\x1b")
        assert "Topics" in student.sees


async def test_every_skill_can_be_reached_from_the_menu_and_escape_then_leads_home(session):
    async with student_drilling(session, "chain-relu", size=PHONE) as student:
        await student.types("1\r77")
        for skill in skill_ids()[::6]:
            await student.types(("//" if "77" in student.sees and "h = 77" in student.sees else "/") + f"{skill}\r")
            assert (session.drill.problem.skill, texts.skill(skill).title[:8] in student.sees) == (skill, True)
        await student.types("\x1bc")
        assert "h = 77" in student.sees


async def test_the_wheel_scrolls_the_notes(session):
    async with student_at(session) as student:
        await student.types("9n")
        first = student.sees
        student.mouse(events.MouseScrollDown, 10, 10)
        await student.waits()
        assert student.sees.splitlines()[1][:70] == first.splitlines()[4][:70]


async def test_dragging_over_text_copies_it_and_ctrl_c_then_does_not_quit(session):
    async with student_drilling(session, "forward-relu") as student:
        x, y = student.finds("net input")
        student.mouse(events.MouseDown, x, y, button=1)
        student.mouse(events.MouseMove, x + 8, y, button=1)
        student.mouse(events.MouseUp, x + 8, y, button=1)
        await student.waits()
        assert student.app.clipboard.strip() in ("net input", "net inpu")
        await student.types("-0.5\r")
        assert "2 of 5" in student.sees


async def test_the_box_takes_clicks_and_moves_by_words(session):
    async with student_drilling(session, "forward-relu") as student:
        await student.types("12 + 34", "ctrl+left", "5")
        assert "= 12 + 534" in student.sees
        await student.clicks("12 + 534")
        await student.types("9")
        assert "= 912 + 534" in student.sees


async def test_end_and_page_down_move_through_homes_lists(session):
    async with student_at(session) as student:
        for key, row in (
            ("end", "▸ s  Progress"),
            ("home", "▸ b  Start"),
            ("pagedown", "▸ r  Review"),
            ("pagedown", "▸ 1  Perceptron"),
            ("up", "▸ r"),
        ):
            await student.presses(key)
            assert (row in student.sees, student.sees.count("▸")) == (True, 1)


async def test_a_right_click_does_nothing(session):
    async with student_drilling(session, "softmax.concepts", seed=2) as student:
        before = student.sees
        await student.clicks(session.drill.step.answer.options[0][:30], button=3)
        await student.clicks("back", button=3)
        assert student.sees == before


async def test_a_long_paste_stops_at_the_first_miss(session):
    async with student_drilling(session, "chain-relu") as student:
        await student.pastes("1\n1\n" + "98765\n" * 2000)
        assert ("3 of 12" in student.sees, "1999 lines went unused" in student.reads) == (True, True)
        await student.pastes("9" * 200_000)
        assert "too long" in student.sees
    tally = session.drill.tally()
    assert (tally.steps, tally.misses) == (2, 1)


def click(student, text, pause=1):
    """With no wait, so that what follows arrives with it."""
    x, y = student.finds(text)
    student.mouse(events.MouseDown, x, y, button=1, pause=pause)
    student.mouse(events.MouseUp, x, y, button=1, pause=0)


async def test_a_click_on_the_footer_acts_before_the_keys_that_follow_it(session):
    async with student_drilling(session, "chain-relu") as student:
        await student.types("1")
        click(student, "enter check")
        await student.types("1\r2")
        assert ("3 of 12" in student.sees, session.drill.tally().misses) == (True, 0)


async def test_a_double_click_counts_once(session):
    async with student_at(session) as student:
        click(student, "Perceptron")
        click(student, "Perceptron", pause=0.15)
        await student.waits()
        assert "Revision notes" in student.sees


async def test_ctrl_c_copies_what_is_selected_in_the_box_and_only_then_quits(session):
    async with student_drilling(session, "chain-relu") as student:
        await student.types("123", "shift+left", "shift+left", "ctrl+c")
        assert (student.app.clipboard, student.app.return_code) == ("23", None)
        await student.presses("ctrl+c")
    assert student.app.return_code == 0


async def test_the_menu_outlasts_a_window_that_shrinks_as_it_closes(session):
    async with student_at(session) as student:
        await student.types("/")
        menu = student.app.screen
        await student.resizes(20, 5)
        menu.dismiss()
        await student.resizes(80, 24)
        assert "Menu" in student.sees
        await student.types("\x1b")
        assert ("Menu" in student.sees, "Topics" in student.sees) == (False, True)
