"""Tables, and the diagrams for counting parameters."""

import re
from decimal import Decimal

import pytest

from tests.pictures.boards import (
    NUMBER,
    PHONE,
    SIZES,
    USUAL,
    WIDE,
    assert_holds,
    at_step,
    own,
    played,
    problem_of,
    rows_of,
)
from tutor import plain
from tutor.engine.figures import Table
from tutor.engine.formula import Const, Ref
from tutor.practice.problem import Problem
from tutor.topics.parameters.width import Width
from tutor.ui import pictures


def test_a_table_too_wide_is_folded_and_keeps_each_value_in_its_row():
    rows = [[name, *(Const(Decimal(f"{at}.{column}125")) for column in range(9))] for at, name in enumerate("ab", 1)]
    table = Table(["", *"stuvwxyzq"], rows)
    lines = [line.plain for line in pictures.draw(table, pictures.View(), *PHONE)]
    assert max(map(len, lines)) <= PHONE[0]
    for at, name in enumerate("ab", 1):
        found = [number for line in lines if line.split()[:1] == [name] for number in NUMBER.findall(line)]
        assert found == [f"{at}.{column}125" for column in range(9)]


def test_a_table_too_tall_keeps_the_rows_in_play():
    table = Table(["", "w"], [[f"row {at}", Ref(f"w{at}", "w")] for at in range(20)])
    view = pictures.View({"w2": "0.25"}.get, wanted={"w15"}, lit={"w2"})
    lines = [line.plain.split() for line in pictures.draw(table, view, 42, 4)]
    assert lines == [["w"], ["row", "2", "0.25"], ["row", "14", "·"], ["row", "15", "?"]]


def test_a_value_that_is_in_every_row_does_not_keep_them_all():
    table = Table(["x", "z"], [[Ref("x", "x"), Ref(f"z{at}", "z")] for at in range(20)])
    view = pictures.View({"x": "7"}.get, wanted={"z15"}, lit={"x"})
    lines = [line.plain.split() for line in pictures.draw(table, view, 42, 3)]
    assert lines == [["x", "z"], ["7", "·"], ["7", "?"]]


@pytest.mark.parametrize(("bias", "marked"), [(True, 5), (False, 0)])
def test_a_small_layer_shows_each_unit_and_only_later_layers_have_biases(bias, marked):
    problem = own(kind="count", sizes=[4, 3, 2], bias=bias)
    for size in (USUAL, WIDE, (42, 8)):
        units = re.findall(r"\(([ b])\)", "\n".join(rows_of(next(played(problem)), size)))
        assert (len(units), units.count("b")) == (9, marked)


@pytest.mark.parametrize("size", SIZES)
def test_the_picture_of_an_unknown_width_does_not_depend_on_it(size):
    def picture(width):
        givens = Width([4, width, 3], bias=True)
        return rows_of(at_step(Problem("own", "", givens, givens.build()), "each"), size)

    assert picture(2) == picture(9)


def test_a_network_of_many_layers_can_be_counted_on_a_phone():
    for drill in played(own(kind="count", sizes=list(range(101, 113)))):
        if drill.step:
            assert_holds(rows_of(drill, PHONE), [drill.earned.shown(id) for id in drill.in_play()[1]], PHONE[0])


@pytest.mark.parametrize("ascii", ["", "1"])
@pytest.mark.parametrize("skill", ["forward.collapse", "perceptron.update"])
def test_two_entries_cannot_be_read_as_a_subtraction(monkeypatch, skill, ascii):
    monkeypatch.setenv(plain.SETTING, ascii)
    for drill in played(problem_of(skill, 2)):
        right_of_any_plot = [row[32:] for row in rows_of(drill, USUAL)]
        assert not re.search(r"\d −\d", "\n".join(right_of_any_plot))
