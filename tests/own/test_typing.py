"""Text on its way into a box, and on to the screen."""

from decimal import Decimal

import pytest
from textual import events
from tutor.ui.page import Stack

from tests.support.student import student_at
from tutor.engine.reading import read_decimal, read_number
from tutor.errors import InputError
from tutor.practice.own.form import LONGEST_FIELD, Form
from tutor.problems.files import from_keys, read_file
from tutor.ui.screens.own.form import FormPage
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.calculator import Calculator


def test_a_paste_of_thirty_thousand_characters_is_whole(session):
    weights = [[(row * 50 + column + 0.5) / 4096 for column in range(50)] for row in range(40)]
    kept, form = [], Form("collapse")
    form.texts = {"sizes": "50-40-1", "layer 2 weights": "1 " * 40}
    page = FormPage(Stack(session), form, kept.append, "draft")
    page.picked(2)  # the first activation
    page.pasted(f"tensor({weights})".replace("], ", "],\n"))
    assert len(form.texts["layer 1 weights"]) > 30_000
    assert form.outcome().givens.layers[0].weights == weights


def test_a_paste_that_is_too_long_is_refused(session):
    form = Form("count")
    form.texts = {"sizes": "2-1"}
    page = FormPage(Stack(session), form, print, "draft")
    page.pasted("word " * LONGEST_FIELD)
    assert "too long" in form.outcome().errors["title"]


@pytest.mark.parametrize("pasted", ["1+" * 99 + "11   +5", "0." + "1" * 300, "12\n34", "12\u200334"])
@pytest.mark.parametrize("shortened", [False, True])
def test_what_did_not_fit_the_answer_box_is_never_read_as_a_number(pasted, shortened):
    box = AnswerBox()
    box.insert(pasted)
    box.press("home", None)
    for _ in range(len(pasted) // 20 if shortened else 0):
        box.press("delete", None)
    with pytest.raises(InputError):
        read_number(box.take())


async def test_a_tensor_arrives_a_line_at_a_time_or_all_at_once(session, home):
    async with student_at(session) as student:
        await student.types("m1T\r3-2\r[1 2\r3]\r\rParameter containing:\rtensor([[1., 2.,\r3.],\r[4., 5., 6.]],\r")
        await student.types("requires_grad=True)\r")
        student.app.post_message(events.Paste("\\begin{bmatrix}\r\n7 \\\\\r\n8\r\n\\end{bmatrix}\r\n"))
        await student.types("", "ctrl+s")
    givens = read_file(home / "problems" / "t.toml")
    assert (givens.x, givens.layers[0].weights, givens.layers[0].bias) == ([1, 2, 3], [[1, 2, 3], [4, 5, 6]], [7, 8])


@pytest.mark.parametrize("at", [0, 1, 2])
def test_a_control_code_from_a_file_stays_text(session, at):
    title = "A\x1b]0;X\x1b\\\x9b\x07"
    keys = {"kind": "descent", "title": title, "loss": "w\n\x1c^2", "start": {"w": 1}, "eta": 1}
    form = Form("descent", from_keys(keys))
    page = FormPage(Stack(session), form, print, "draft")
    page.picked(at)
    screen = "".join(line.plain for line in page.body(80, 20))
    assert "A?]0;X?" in screen
    assert screen.isprintable()
    assert form.outcome().givens.title == title


def calculated(*lines):
    calculator = Calculator()
    for line in lines:
        calculator.box.insert(line)
        said = calculator.draw(80)[1].plain
        calculator.keep()
    return calculator, said


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["1e1000000"], "too large"),
        (["-1e99999999999999999999"], "too large"),
        (["1e-1000000"], "too small"),
        (["9^9^9"], "too large"),
        (["1e4000", "m*m"], "too large"),
        (["0e1000000"], "= 0"),
        (["min(1, 2)"], "calculator has no min"),
        (["relu(1)"], "calculator has no relu"),
    ],
)
def test_the_calculator_says_what_it_cannot_work(lines, said):
    calculator, shown = calculated(*lines)
    assert said in shown
    assert read_number(calculator.recalled).value == calculator.memory


@pytest.mark.parametrize(("line", "value"), [("2/3", "0.6666667"), ("2e-9/3", "6.67e-10"), ("1e40", "1e40")])
def test_the_memory_is_recalled_as_a_decimal(line, value):
    assert read_decimal(calculated(line)[0].recalled) == Decimal(value)
