"""The form in which a problem is entered."""

import math
import re

import pytest
from textual import events

from tests.support.own_problems import network, row_in_hand, saved, shelve
from tests.support.sheets import case
from tests.support.student import PHONE, USUAL, WIDE, student_at
from tutor.practice.own.form import Form
from tutor.ui.widgets.answer_box import LONGEST_PASTE


async def test_mazurs_network_is_entered_by_keyboard_and_a_planted_mistake_found(session, home):
    async with student_at(session) as student:
        await student.types("m1Mazur\r2-2-2\r0.05 0.1\r\r.15 .25\r")
        assert re.search(r"─ 0.15 ─(.*\n).*─ 0.25 ─(.*\n)+.*─ □ ─", student.sees)
        await student.types(".2 .3", "ctrl+x")
        assert re.search(r"─ 0.15 ─(.*\n).*─ 0.2 ─", student.sees)
        await student.types("\r.35 .35\r\r[[.4,.45],[.5,.55]]\r.6 .6\rh\r.01 .99\r.5\ry\r\r\r\r2\rn", "ctrl+s")
        assert saved(home)["mazur.toml"].build().exact == case("mazur").exact
        await student.presses("enter", "home")
        # His own values to the loss, then δ(y₁) with no slope, and a gradient and weight that follow from it.
        await student.types("0.3775\r0.5933\r\r0.5969\r\r0.7514\r\r\r0.2984\r0.7414\r\r\r\r0.4399\r")
        await student.types("\r" * 7 + "0.1801\r")
        words = student.reads
        assert "The first wrong value is δ(y₁) (backward pass). 0.7414 leaves out the slope of the sigmoid" in words
        assert "2 later values are worked correctly" in words


async def test_an_error_stays_at_its_field_and_nothing_typed_is_lost(session, home):
    async with student_at(session) as student:
        await student.types("m1[b]T\r3-2\r1 2 3\r\r")
        await student.pastes("1 4\r\n2 5\r\n3 6\r\n")
        await student.types("\t\t", "ctrl+s")
        assert re.search(r"▸ +Weights 1 +1 4; 2 5; 3 6.*\n +! expected 2 × 3.*transposed", student.sees)
        await student.types("\x1bn", "ctrl+x", "ctrl+s")
        assert "My problems › [b]T" in student.sees
        assert saved(home)["b-t.toml"].layers[0].weights == [[1, 2, 3], [4, 5, 6]]


async def test_a_half_typed_value_is_an_error_only_once_it_is_left(session):
    async with student_at(session) as student:
        await student.types("m3\r2-")
        assert "expected" not in student.sees
        await student.presses("down")
        assert "! expected two or more sizes" in student.sees
        await student.presses("up", "minus")
        assert "! expected" in student.sees
        await student.types("\b1")
        assert "! expected" not in student.sees


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [("[[1, 2, ..., 3]]", "..."), ("1 2\n3 4\n5 6", "transposed"), ("1 " * LONGEST_PASTE, "too long")],
    ids=["cut short", "transposed", "too long"],
)
async def test_a_paste_that_cannot_be_read_is_refused_at_once_with_the_cause(session, pasted, cause):
    async with student_at(session) as student:
        await student.types("m1\r3-2\r1 2 3\r")
        await student.pastes(pasted)
        assert cause in student.reads.partition("! ")[2]


async def test_a_paste_at_a_field_with_choices_is_refused(session):
    async with student_at(session) as student:
        await student.types("m3\r2-1\r")
        await student.pastes("1 2")
        assert "Biases has choices, so nothing can be pasted there." in student.sees


async def test_a_long_field_is_shown_at_its_cursor_and_a_short_one_whole(session, home):
    shelve(home, network([6, 5, 1]))
    async with student_at(session, size=PHONE) as student:
        await student.types("m\r5\t\t\t\t 99")
        assert row_in_hand(student).endswith(" 99")
        for size in (WIDE, PHONE):
            await student.resizes(*size)
            assert row_in_hand(student).endswith(" 99")
        await student.presses("up", "up", "up")
        assert row_in_hand(student) == "Sizes 6-5-1"


async def test_a_tensor_arrives_a_line_at_a_time_or_all_at_once(session, home):
    async with student_at(session) as student:
        await student.types("m1T\r3-2\r[1 2\r3]\r\rParameter containing:\rtensor([[1., 2.,\r3.],\r[4., 5., 6.]],\r")
        await student.types("requires_grad=True)\r")
        await student.pastes("\\begin{bmatrix}\r\n7 \\\\\r\n8\r\n\\end{bmatrix}\r\n")
        await student.presses("ctrl+s")
    givens = saved(home)["t.toml"]
    assert (givens.x, givens.layers[0].weights, givens.layers[0].bias) == ([1, 2, 3], [[1, 2, 3], [4, 5, 6]], [7, 8])


async def test_a_paste_of_thirty_thousand_characters_is_whole(session, home):
    weights = [[(row * 50 + column + 0.5) / 4096 for column in range(50)] for row in range(40)]
    pasted = f"tensor({weights})".replace("], ", "],\n")
    assert len(pasted) > 30_000
    async with student_at(session) as student:
        await student.types("m6Big\r50-40-1\r")
        await student.pastes(pasted)  # at the activation
        await student.types("\r\r\r")
        await student.pastes("1 " * 40)
        await student.presses("ctrl+s")
    assert saved(home)["big.toml"].layers[0].weights == weights


async def test_a_large_form_is_worked_out_when_the_typing_pauses(session, home, monkeypatch):
    shelve(home, network([20, 30, 5], title="Big"))
    async with student_at(session) as student:
        await student.types("m\r5\t\t")
        worked_out, outcome = [], Form.outcome
        monkeypatch.setattr(Form, "outcome", lambda form: worked_out.append(form.texts["x"]) or outcome(form))
        monkeypatch.setattr("tutor.ui.screens.own.form._PAUSE", 60)
        await student.presses("backspace", "7", "7")
        assert (worked_out, row_in_hand(student)[-4:]) == ([], " 177")
        monkeypatch.setattr("tutor.ui.screens.own.form._PAUSE", 0.01)
        await student.presses("7")
        await student.pilot.pause(0.1)
        assert [text[-4:] for text in worked_out] == ["1777"]


@pytest.mark.parametrize("size", [(44, 20), USUAL, WIDE])  # one for each layout
async def test_every_field_comes_into_view_with_its_box(session, home, size):
    shelve(home)
    async with student_at(session, size=size) as student:
        await student.types("m\r5" + "\t" * 12 + "y")
        await student.presses_at_once(*["up"] * 12)
        rows = []
        for _ in range(26):
            rows.append(row_in_hand(student))
            assert "−1" in student.sees  # in the diagram
            await student.presses("down")
        assert rows[:5] == [
            "Title Sheet 3",
            "Sizes 2-2-1",
            "Inputs 1, 2",
            "Activation 1 ‹ relu ›",
            "Weights 1 1, -1; 2, 1",
        ]
        assert rows[12] == "More options ‹ yes ›"
        assert rows[-2:] == ["Optimiser ‹ sgd ›", "Decimals"]


async def test_a_resize_keeps_the_field_and_what_is_half_typed(session, home):
    shelve(home)
    async with student_at(session, size=WIDE) as student:
        await student.types("m\r5" + "\t" * 11 + "2")
        for size in (PHONE, (30, 10), (44, 20), WIDE):
            await student.resizes(*size)
            assert size == (30, 10) or row_in_hand(student).startswith("η 0.12")
        await student.types("5", "ctrl+s")
    assert saved(home)["mine.toml"].eta == 0.125


async def test_a_problem_is_entered_on_a_phone_with_no_ctrl_key(session, home):
    async with student_at(session, size=PHONE) as student:
        await student.types("m1Wrong")
        await student.types("//clear this field\r")
        await student.types("Phone\r3-2\r1 2 3\rleaky-relu")
        assert row_in_hand(student) == "Activation 1 ‹ leaky-relu ›"
        await student.types("x")
        assert "No choice begins with" in student.reads
        await student.types("/tanh\r")
        assert row_in_hand(student) == "Activation 1 ‹ tanh ›"
        await student.types("1 4; 2 5; 3 6")
        await student.types("//transpose\r")
        assert row_in_hand(student) == "Weights 1 1, 2, 3; 4, 5, 6"
        await student.types("\r/save\r")
        assert "Check my working" in student.sees
    layer = saved(home)["phone.toml"].layers[0]
    assert (layer.activation, layer.weights) == ("tanh", [[1, 2, 3], [4, 5, 6]])


async def test_the_mouse_picks_fields_and_choices_and_scrolls(session, home):
    shelve(home)
    async with student_at(session) as student:
        await student.types("m\r5")
        await student.clicks("Activation 1")
        await student.clicks("tanh")
        assert (row_in_hand(student).startswith("Activation 1 ‹ tanh ›"), "hidden · tanh" in student.sees) == (
            True,
            True,
        )
        await student.clicks("‹")
        assert row_in_hand(student).startswith("Activation 1 ‹ bipolar-sigmoid ›")
        await student.clicks("Inputs")
        for _ in range(4):
            student.mouse(events.MouseScrollDown, 30, 3)  # at first over the box
        await student.waits()
        assert ("More options" in student.sees, "▸" in student.sees) == (True, False)
        await student.types("5")
        assert row_in_hand(student).startswith("Inputs 1, 25")


async def test_a_draft_outlasts_the_menu_and_the_app_but_not_esc(session, new_session):
    async with student_at(session) as student:
        await student.types("m1Mine\r1-2\r3\r2; 4")  # the weights are typed at the activation
        await student.types("//home\r")
        assert "Topics" in student.sees
        await student.types("m1\t\t\t\t\t1")
    async with student_at(new_session()) as student:
        await student.types("m")
        assert re.search(r"Network .* draft", student.sees)
        await student.types("1")
        assert re.search("draft.* Title Mine Sizes 1-2 Inputs 3 .* Weights 1 2; 4 Biases 1 1 ", student.reads)
        await student.presses("escape")
        assert "Leave, and lose what you have typed?" in student.sees
        await student.types("y")
        assert "draft" not in student.sees
        await student.types("1")
        assert "Mine" not in student.sees


async def test_a_title_cannot_lead_out_of_the_folder(session, home):
    async with student_at(session) as student:
        await student.types("m3")
        await student.pastes("../../outside")
        await student.types("\r2-1\r\r")
    assert [path.relative_to(home).as_posix() for path in home.parent.rglob("*.toml")] == ["problems/outside.toml"]


async def test_homework_is_entered_as_it_is_printed_with_no_more_options(session, home):
    async with student_at(session) as student:
        await student.types("m7\r")
        await student.pastes(
            "h = tanh(w₁x + b), ŷ = w₂h + x, L = ½(ŷ − t)², with x = 1, w₁ = 0.5, b = −0.2, w₂ = 2, t = 1."
        )
        await student.presses("enter")
        assert row_in_hand(student) == "Equation 4"
        await student.types("\r\rw1 and w2\r")
        assert "│ w₂·h + x ├" in student.sees  # the diagram does not wait for η
        await student.types("0.1\r\r")
    sheet, h = saved(home)["problem.toml"].build(), math.tanh(0.3)
    expected = [0.5 - 0.1 * 2 * h * 2 * (1 - h**2), 2 - 0.1 * 2 * h * h]  # ŷ − t is 2h
    assert [float(sheet.value(step)) for step in sheet.ask] == pytest.approx(expected)


@pytest.mark.parametrize("size", [PHONE, (80, 24)], ids=str)
async def test_the_field_in_hand_tells_of_thresholds_and_of_the_formula_of_a_loss(session, size):
    async with student_at(session, size=size) as student:
        await student.types("m1\r2-1\r1 2\r\r1 1\r")
        assert "For thresholds, type theta =" in student.reads
        await student.types("theta = 1\rm")
        assert "L = (1/n)Σ(y − t)²" in student.reads
