import re
import shutil
from random import Random

import pytest
from textual import events

from tests.support.drills import assert_solvable, pages
from tests.support.networks import random_layers
from tests.support.sheets import CASES, case
from tests.support.student import student_at
from tests.support.terminal import NN_TUTOR, Terminal
from tutor.practice.problem import own
from tutor.problems.files import from_keys, read_file


def saved(home):
    return {path.name: read_file(path) for path in home.glob("problems/*")}


async def test_mazurs_network_is_entered_by_keyboard_and_a_planted_mistake_found(session, home):
    async with student_at(session) as student:
        await student.types("m1Mazur\r2-2-2\r0.05 0.1\r\r.15 .25\r")
        assert re.search(r"0.15·x₁ +0.25·x₂(.*\n){3}.*□·x₁", student.sees)
        await student.types(".2 .3", "ctrl+x")
        assert re.search(r"0.15·x₁ +0.2·x₂", student.sees)
        await student.types("\r.35 .35\r\r[[.4,.45],[.5,.55]]\r.6 .6\rh\r.01 .99\r.5\r2\rn", "ctrl+s")
        assert saved(home)["mazur.toml"].build().exact == case("mazur").exact
        # His own values to the loss, then δ(y₁) with no slope, and a gradient and weight that follow from it.
        await student.types("\r0.3775\r0.5933\r\r0.5969\r\r0.7514\r\r\r0.2984\r0.7414\r\r\r\r0.4399\r")
        await student.types("\r" * 7 + "0.1801\r")
        words = student.reads
        assert "The first wrong value is δ(y₁) (backward pass). 0.7414 leaves out the slope of the sigmoid" in words
        assert "2 later values only carry" in words


async def test_an_error_stays_at_its_field_and_nothing_typed_is_lost(session, home):
    async with student_at(session) as student:
        await student.types("m1[b]T\r3-2\r1 2 3\r\r")
        student.app.post_message(events.Paste("1 4\r\n2 5\r\n3 6\r\n"))
        await student.types("\t\t", "ctrl+s")
        assert re.search(r"▸ +Weights 1 +1 4; 2 5; 3 6 *\n +! expected 2 × 3.*transposed", student.sees)
        await student.types("\x1bn", "ctrl+x", "ctrl+s")
        assert "My problems › [b]T" in student.sees
        assert saved(home)["b-t.toml"].layers[0].weights == [[1, 2, 3], [4, 5, 6]]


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
        await student.types("6n")
        assert saved(home)
        await student.types("6y")
        assert saved(home) == {}


async def test_values_that_fit_another_convention_can_switch_to_it(session, home):
    (home / "problems").mkdir(parents=True)
    shutil.copy(CASES / "chain-relu.toml", home / "problems")
    async with student_at(session) as student:
        await student.types("m")
        await student.clicks("chain-relu")
        await student.types("\r\r\r\r\r-1\r-2\r")
        assert "another convention: δ = −∂L/∂z" in student.sees
        await student.types("", "ctrl+s")
        assert "check out" in student.sees
        assert saved(home)["chain-relu.toml"].delta_sign == -1


def test_a_10_20_15_5_network_is_workable_at_80_by_24():
    layers = random_layers(Random(1), [10, 20, 15, 5], ["relu", "relu", "linear"])
    keys = {"kind": "network", "x": list(range(-4, 6)), "layers": layers, "loss": "squared", "target": [1] * 5}
    for drill, text in pages(own(from_keys(keys | {"eta": 0.01, "ask": ["w.1.3.2", "w.2.1.1"]})), (80, 24)):
        if drill.step:
            assert_solvable(drill, text)
            assert "┏━" in text, text


@pytest.mark.parametrize("level", ["steps", "layers"])
def test_twenty_epochs_of_a_perceptron_are_too(level):
    keys = {"kind": "perceptron", "x": [[0, 0], [0, 1], [1, 0], [1, 1]], "target": [0, 1, 1, 0], "weights": [0, 0]}
    for drill, text in pages(own(from_keys(keys | {"epochs": 20})), (80, 24), level=level):
        if drill.step:
            assert_solvable(drill, text)


def test_a_folder_is_drilled_in_order(home, tmp_path):
    for name, sizes in (("q10.toml", [4, 1]), ("Q2.TOML", [2, 3])):
        (tmp_path / name).write_text(f'kind = "count"\nsizes = {sizes}')
    with Terminal([NN_TUTOR, "drill", str(tmp_path)], home) as terminal:
        terminal.wait_for("Problem 1 of 2")
        terminal.send("6\r3\r9\r\r4\r1\r5\r")
        terminal.wait_for("q10")
        terminal.wait_for("every step right first time")


async def test_a_half_filled_form_and_checked_working_outlast_the_app(session, new_session):
    async with student_at(session) as student:
        await student.types("m1Mine\r1-2\r3\r2; 4\r")  # the weights are typed at the activation
    async with student_at(new_session()) as student:
        await student.types("m1\t\t\t\t\t1", "ctrl+s")
        assert re.search(r"sigmoid(.*\n){2}.*2·x +b 1 (.*\n){3}.*4·x +b 1 ", student.sees)
        await student.types("\r7\r\r12\x1b")
    async with student_at(new_session()) as student:
        await student.types("m\r\r")
        assert re.search(r"= 7 +✓ right.*\n.*\n.*= 12 +✗ wrong", student.sees)
        await student.types("?")
        assert "2×3 + 1 = 7" in student.sees
        await student.types("", "ctrl+r", "y", "escape", "escape", "1")
        assert "Mine" not in student.sees
