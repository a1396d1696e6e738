"""Text on its way into a box, and into the calculator."""

from contextlib import asynccontextmanager
from decimal import Decimal

import pytest

from tests.support.own_problems import shelve
from tests.support.student import student_at
from tutor.engine.reading import read_decimal, read_number
from tutor.practice.own.form import LONGEST_FIELD, Form
from tutor.ui.base import TutorScreen
from tutor.ui.widgets.calculator import Calculator


def test_a_field_that_is_too_long_is_refused():
    form = Form("count")
    form.texts = {"sizes": "2-1", "title": "word " * LONGEST_FIELD}
    assert "too long" in form.outcome().errors["title"]


@pytest.mark.parametrize("pasted", ["1+" * 99 + "11   +5", "0." + "1" * 300, "12\u200334"], ids=range(3))
async def test_a_paste_is_never_cut_or_joined_into_another_number(session, home, pasted):
    shelve(home)
    async with student_at(session) as student:
        await student.types("m\r\r")
        await student.pastes(pasted)
        await student.presses("enter")
        assert "? unreadable" in student.sees


class CalculatorScreen(TutorScreen):
    AUTO_FOCUS = "AnswerBox"

    def body(self):
        yield Calculator().add_class("active")


@asynccontextmanager
async def calculated(session, lines):
    """Gives the calculator once it has kept every line, and what it said of the last."""
    async with student_at(session, CalculatorScreen) as student:
        calculator = student.app.screen.query_one(Calculator)
        for line in lines:
            await student.types(line)
            said = student.reads
            calculator.keep()
        yield calculator, said


@pytest.mark.parametrize(
    ("lines", "said", "memory"),
    [
        (["1e1000000"], "too large", "0"),
        (["-1e99999999999999999999"], "too large", "0"),
        (["1e-1000000"], "too small", "0"),
        (["9^9^9"], "too large", "0"),
        (["1e4000", "m*m"], "too large", "1e4000"),
        (["0e1000000"], "= 0", "0"),
        (["min(1, 2)"], "calculator has no min", "0"),
        (["relu(1)"], "calculator has no relu", "0"),
    ],
)
async def test_the_calculator_says_what_it_cannot_work(session, lines, said, memory):
    async with calculated(session, lines) as (calculator, shown):
        assert said in shown
        assert read_number(calculator.recalled).value == Decimal(memory)


@pytest.mark.parametrize(("line", "value"), [("2/3", "0.6666667"), ("2e-9/3", "6.67e-10"), ("1e40", "1e40")])
async def test_the_memory_is_recalled_as_a_decimal(session, line, value):
    async with calculated(session, [line]) as (calculator, _):
        assert read_decimal(calculator.recalled) == Decimal(value)
