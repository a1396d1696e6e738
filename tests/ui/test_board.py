"""What the drill screen holds at every step, for many problems and sizes."""

import re
from random import Random
from types import SimpleNamespace

import pytest

from tests.support.networks import random_layers
from tests.support.sheets import CASES, SKILLS
from tutor.engine.answers import Choice
from tutor.engine.figures import Beside, Matrices, Network, Plot, Table, Tiers
from tutor.practice.drill import Drill
from tutor.practice.problem import Problem, draw, load
from tutor.problems.files import from_keys
from tutor.store.records import Work
from tutor.ui.page import Stack
from tutor.ui.screens.drill import DrillPage


def pages(problem, size, hints=0, level="steps"):
    """The body of the screen before each step, then at the end."""
    drill, width, height = Drill(problem, Work(level)), size[0] - 2, size[1] - 2
    page = DrillPage(Stack(SimpleNamespace(drill=drill, seconds=0, moved_to=None)))
    while True:
        for _ in range(hints if drill.step else 0):
            drill.hint()
        lines = [line.plain.rstrip() for line in page.body(width, height)]
        assert len(lines) <= height, "\n".join(lines)
        assert max(map(len, lines)) <= width, "\n".join(lines)
        yield drill, "\n".join(lines)
        if not drill.step:
            return
        assert (
            drill.submit(drill.earned.working.text(drill.step, drill.sheet.value(drill.step)))[0].mark.verdict
            == "right"
        )


def has_figure(drill, text):
    """All that the sheet's figure has: a network's cards, a table's rule, each plot's axes."""
    figure = drill.sheet.figure(drill.step.scene)
    parts = figure.figures if isinstance(figure, Beside) else [figure] if figure else []
    marks = {Network: "[╭┏]", Matrices: "┌", Tiers: "[○●]", Plot: "[│┼├┴╰]", Table: r"\n.* {2,}\S"}
    return all(re.search(marks[type(part)], text.split("\n──")[0]) for part in parts)


def assert_solvable(drill, text):
    assert re.search(f"▸ {re.escape(drill.step.symbol)}(, …)? =", text)
    words = " ".join(text.split())
    for said in (
        drill.sheet.question,
        drill.step.meaning * (len(drill.pending) == 1),
        *(drill.step.answer.options if isinstance(drill.step.answer, Choice) else ()),
    ):
        assert " ".join(said.split()) in words, f"{said} is cut off in\n{text}"
    board = re.split(r"\n [✓▸]", text)[0]  # not the working, which scrolls away
    numbers = re.findall(r"−?\d+(?:\.\d+)?(?:e−?\d+)?", board)
    for id in drill.in_play()[1]:
        assert drill.earned.shown(id) in numbers or (
            " " in drill.earned.shown(id) and drill.earned.shown(id) in board
        ), f"{id} is missing from\n{text}"


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize(("size", "hints"), [((80, 24), 0), ((80, 24), 3), ((120, 40), 4), ((72, 22), 1)])
def test_every_number_that_a_step_needs_is_on_screen(skill, size, hints):
    for seed in range(5):
        for drill, text in pages(draw(skill, seed), size, hints):
            if drill.step:
                assert_solvable(drill, text)
                assert size[1] < 24 or has_figure(drill, text), f"no figure in\n{text}"


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("level", ["layers", "answer"])
def test_with_less_help_every_given_is_still_on_screen(skill, level):
    for seed in range(4):
        for drill, text in pages(draw(skill, seed), (80, 24), level=level):
            if drill.step:
                assert_solvable(drill, text)


@pytest.mark.parametrize("path", sorted(CASES.glob("*.toml")), ids=lambda path: path.stem)
def test_real_problems_fit(path):
    for drill, text in pages(load(str(path)), (80, 24)):
        if drill.step:
            assert_solvable(drill, text)


def test_a_network_too_large_to_draw_can_still_be_worked():
    layers = random_layers(Random(1), [6, 14, 2], ["relu", "linear"])
    givens = from_keys({"kind": "network", "x": [1, 2, 3, 4, 5, 6], "layers": layers})
    for drill, text in pages(Problem("own", "", givens, givens.build()), (80, 24)):
        if drill.step:
            assert_solvable(drill, text)


def test_no_later_value_is_given_away():
    for drill, text in pages(load(str(CASES / "neuron-truncated.toml")), (120, 40), hints=3):
        earned = {drill.earned.shown(id) for id in drill.earned.numbers}
        for step in drill.sheet.asked[drill.place[0] :]:
            value = drill.earned.working.text(step, drill.sheet.value(step))
            assert value in earned or value not in text
