"""Every part of "Why?", for every step of every skill and of random problems."""

import re
from random import Random

import pytest
from rich.cells import cell_len

from tests.support.random_problems import GENERATORS
from tests.support.sheets import SKILLS
from tutor import plain
from tutor.engine.numbers import show
from tutor.practice.drill import Drill
from tutor.practice.levels import LEVELS
from tutor.practice.problem import draw, own
from tutor.practice.why import Access, DrillPage, Page, Why
from tutor.problems.files import from_keys
from tutor.store.drills import Work
from tutor.ui.widgets.why import formula
from tutor.ui.widgets.why.figure import lit_figure
from tutor.ui.widgets.why.nudging import Nudging
from tutor.ui.widgets.why.paths import Paths, listed_paths


def all_lines(why, width):
    numbers = {step: number for number, step in enumerate(why.page.steps, 1)}
    lines = formula.headline(why, width) + formula.in_full(why, numbers, width, airy=False)
    lines += lit_figure(why, listed_paths(why), width, 14)
    if why.chain:
        lines += Paths(why).all(width)
    if why.chain_has_numbers:
        lines += Nudging(why).lines(width, 18)
    return [line.plain for line in lines]


def assert_drawn_whole(sheet, steps):
    page = Page(sheet)
    for number, step in enumerate(steps(page.steps)):
        width = (44, 78)[number % 2]
        lines = all_lines(Why(page, step), width)
        assert max(map(cell_len, lines)) <= width, "\n".join(lines)
        assert "".join(plain.spelt("".join(lines))).isascii()
        assert page.shown(step.id) in " ".join(" ".join(lines).split())


@pytest.mark.parametrize("skill", SKILLS)
def test_each_step_of_a_skill_is_explained_within_the_width_and_in_ascii(skill):
    assert_drawn_whole(draw(skill, 2).sheet, list)


@pytest.mark.parametrize("generate", GENERATORS)
def test_so_are_the_steps_of_random_problems(generate):
    for seed in range(4):
        rng = Random(seed)
        assert_drawn_whole(from_keys(generate(rng)).build(), lambda steps, rng=rng: rng.choices(steps, k=4))


def long_numbers(texts):
    """Those that could hardly turn up by chance."""
    return set(re.findall(r"\d+\.\d{4,}", " ".join(texts)))


def assert_nothing_leaks(drill):
    """Returns how many values were there to leak."""
    sheet, guarded = drill.sheet, 0
    while drill.step:
        known = long_numbers(show(sheet.exact[id]) for id in drill.earned.numbers)
        to_find = long_numbers(show(sheet.exact[step.id]) for step in drill.earned.left if step.id in sheet.exact)
        drill.ask_why()
        page = DrillPage(drill)
        for step in page.steps[-2:]:
            assert long_numbers(all_lines(Why(page, step), 78)) & (to_find - known) == set(), step.id
        guarded += len(to_find - known)
        if drill.level == "example":
            drill.go_on()
        else:
            value = sheet.value(drill.step)
            drill.submit(show(value, 15) if drill.step.answer.numeric else drill.step.answer.show(value))
    return guarded


@pytest.mark.parametrize("skill", SKILLS)
def test_no_skill_tells_a_value_that_is_yet_to_find(skill):
    assert_nothing_leaks(Drill(draw(skill, 3), Work("steps")))


@pytest.mark.parametrize("level", LEVELS)
def test_nor_does_a_network_at_any_level(level):
    layers = [
        {"weights": [[0.7], [-0.4]], "activation": "tanh"},
        {"weights": [[0.6, 1.3], [0.9, -0.8]], "activation": "sigmoid"},
    ]
    keys = {"kind": "network", "x": [1.3], "layers": layers, "loss": "squared", "target": [0, 1], "factors": True}
    assert assert_nothing_leaks(Drill(own(from_keys(keys | {"ask": ["dw.1.1.1"]})), Work(level))) > 10


def test_a_choice_gives_its_reasons_only_once_it_is_done():
    drill = Drill(draw("backprop.concepts", 1), Work("answer"))
    step = drill.step
    assert Why(DrillPage(drill), step).access is Access.CLOSED
    drill.ask_why()
    hinted = Why(DrillPage(drill), step)
    assert (hinted.line, len(hinted.clues)) == (None, 1)
    assert [(each.reason, each.is_an_answer) for each in hinted.options] == [("", False)] * 4
    answer = step.answer.show(drill.sheet.value(step))
    drill.submit(answer)
    options = Why(DrillPage(drill), step).options
    assert (len(options), ", ".join(each.letter for each in options if each.is_an_answer)) == (4, answer)


def test_an_update_does_not_tell_whether_the_perceptron_was_right_before_its_output_is_found():
    def told(target):
        keys = {"kind": "perceptron", "x": [1, 2], "weights": [3, 4], "bias": 0, "target": target, "eta": 1}
        drill = Drill(own(from_keys(keys | {"rule": "mistake", "labels": [-1, 1]})), Work("answer"))
        drill.ask_why()
        why = Why(DrillPage(drill), drill.step)
        return why.formula, list(why.needs)

    assert told(-1) == told(1)


def saturated(z, loss, target, activation="sigmoid"):
    layers = [{"weights": [[z]], "activation": activation}]
    return {"kind": "network", "x": [1], "layers": layers, "loss": loss, "target": target, "factors": True}


@pytest.mark.parametrize(
    "keys",
    [
        *(saturated(z, "binary-cross-entropy", target) for z in (-100, 40, 100) for target in (0, 1)),
        saturated(500, "squared", 0, "tanh"),
        saturated(1e40, "squared", 0, "relu"),
        saturated(1e-40, "absolute", 0, "relu"),
        {"kind": "softmax", "logits": [900, 1, -900], "class": 3},
        *(
            {"kind": "descent", "loss": loss, "start": {"w": start}, "eta": 0.1}
            for loss, start in [
                ("sqrt(w)", 1e-9),
                ("ln(w)", -1),
                ("1/w", 0.5),
                ("abs(w)", 0),
                ("max(w, 2w - 1)", 1),
                ("relu(w)", -2),
                ("exp(exp(w))", 5),
                ("w^w", 0.01),
                ("sigmoid(3w)^2", 1),
            ]
        ),
    ],
)
def test_extreme_values_and_corners_are_explained_too(keys):
    assert_drawn_whole(from_keys(keys).build(), list)


def test_uses_inside_one_formula_are_told_apart_from_paths():
    keys = {"kind": "graph", "equations": ["f = (x+y)*max(y,z)"], "values": {"x": 1, "y": 2, "z": 0}}
    sheet = from_keys(keys).build()

    def told(id):
        return " ".join(line.plain for line in Paths(Why(Page(sheet), sheet.steps[id])).all(200))

    assert "The formula for f uses y more than once" in told("grad.y") and "One path" not in told("grad.y")
    assert "One path" in told("grad.x") and "more than once" not in told("grad.x")
