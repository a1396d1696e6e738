"""The backward pass on what random graphs never hold. Every expected value here is worked by hand."""

from math import exp, log

import pytest

from tests.support.sheets import last_mark
from tutor.engine.chain import chain_for
from tutor.engine.formula import Ref
from tutor.problems.files import from_keys


def graph(equations, values=None, **keys):
    given = {} if values is None else {"values": values}
    return from_keys({"kind": "graph", "equations": equations.split("; "), **given, **keys}).build()


def assert_gradients(sheet, expected):
    found = {name: float(sheet.exact[f"grad.{name}"]) for name in expected}
    assert found == pytest.approx(expected)


@pytest.mark.parametrize(
    ("equation", "along_x", "along_y"),
    [
        ("f = x^y", 3 * 2**2, 8 * log(2)),
        ("f = 5^x + y", 25 * log(5), 1),
        ("f = x^0 + y^1", 0, 1),
        ("f = x^(1/3) + y^-2", 2 ** (-2 / 3) / 3, -2 / 27),
        ("f = -(2x)/3 + (5/7)y", -2 / 3, 5 / 7),
        ("f = x*(3/y)", 1, -2 / 3),
        ("f = (1/x)*(1/(y + 2))", -1 / 20, -1 / 50),
        ("f = x/y/5", 1 / 15, -2 / 45),
        ("f = x/y/y", 1 / 9, -4 / 27),
        ("f = (-x)*(-y)", 3, 2),
        ("f = x*x*x*x*x*x*x*x + y", 8 * 2**7, 1),
        ("f = |x - y| + exp(x)", exp(2) - 1, 1),
    ],
)
def test_the_local_slopes_at_x_2_and_y_3(equation, along_x, along_y):
    assert_gradients(graph(equation, {"x": 2, "y": 3}), {"x": along_x, "y": along_y})


@pytest.mark.parametrize(
    ("equation", "keys", "value", "along_x", "along_y"),
    [
        ("f = min(x, y)", {}, 2, 1, 0),
        ("f = max(x, y)", {"tie": "last"}, 2, 0, 1),
        ("f = min(x, y)", {"tie": "shared"}, 2, 0.5, 0.5),
        ("f = |x - y|", {"abs_at_zero": 1}, 0, 1, -1),
        ("f = |x - 2y|", {"abs_at_zero": 1}, 2, -1, 2),
    ],
)
def test_the_rule_for_a_kink_holds_there_and_nowhere_else(equation, keys, value, along_x, along_y):
    sheet = graph(equation, {"x": 2, "y": 2}, **keys)
    assert sheet.exact["f"] == value
    assert_gradients(sheet, {"x": along_x, "y": along_y})
    assert all(chain_for(sheet, step) for step in sheet.ask)


@pytest.mark.parametrize("rule", [0, 1])
def test_why_is_given_the_slope_of_a_relu_at_0_that_the_question_states(rule):
    sheet = graph("h = relu(x); f = 3h", {"x": 0}, relu_at_zero=rule)
    slope = sheet.steps["h"].slope(Ref("given.x", "x"), Ref("h", "h"))
    assert slope.evaluate(sheet.exact.__getitem__) == rule


def test_a_gradient_of_0_is_still_sent_back_along_its_path():
    sheet = graph("a = wx; h = relu(a); f = 3h", {"w": -1, "x": 2})
    assert set(sheet.steps["grad.w"].formula.needs) == {"grad.a", "given.x"}


@pytest.mark.parametrize(
    ("equations", "values", "expected"),
    [
        ("f = sum(A^T x)", {"A": [[1, 2], [3, 4]], "x": [5, 6]}, {"x.1": 3, "x.2": 7, "A.1.2": 5, "A.2.1": 6}),
        ("f = sum(x^p)", {"x": [2, 3], "p": [3, 2]}, {"x.1": 12, "x.2": 6, "p.1": 8 * log(2), "p.2": 9 * log(3)}),
        ("f = ||x||^2", {"x": [0, 0]}, {"x.1": 0, "x.2": 0}),
        ("h = xW; f = h^T v", {"x": [1, 2], "W": [[1, 2], [3, 4]], "v": [5, 6]}, {"x.1": 17, "x.2": 39, "W.2.1": 10}),
    ],
)
def test_each_entry_of_an_array_has_its_own_gradient(equations, values, expected):
    assert_gradients(graph(equations, values), expected)


@pytest.mark.parametrize(
    ("equations", "typed", "mistake"),
    [
        ("f = 3min(x, y)", "grad.x=0", "max-wrong-input"),
        ("f = 1.7(2.3x - y)^2", f"grad.x={1.7 * 2 * (2.3 * 1.3 - 4.1):.4f}", "chain-rule-missed"),
        # Only the first of the two paths loses its minus sign.
        ("a = y - 2.3x; b = y - 7.1x; f = a + b", "grad.x=-4.8", "minus-dropped"),
    ],
)
def test_a_mistake_in_a_slope_is_named(equations, typed, mistake):
    assert mistake in last_mark(graph(equations, {"x": 1.3, "y": 4.1}), typed).mistakes


def wrong_values(sheet, id, mistake_id):
    mistakes = (mistake for mistake in sheet.steps[id].mistakes if mistake.id == mistake_id)
    return [(mistake, mistake.formula.evaluate(sheet.exact.__getitem__)) for mistake in mistakes]


def test_a_missed_path_is_told_by_the_node_that_it_goes_through():
    sheet = graph("a = 2x; b = 3x; c = 7x; f = a + b + c", {"x": 1})
    missed = wrong_values(sheet, "grad.x", "path-missed")
    assert {each.facts["node"]: value for each, value in missed if each.case == "one"} == {"a": 10, "b": 9, "c": 5}


def test_a_habit_leaves_alone_the_paths_where_it_cannot_be_made():
    sheet = graph("a = 5 - x; b = 3x; f = a + b", {"x": 1})
    assert [value for each, value in wrong_values(sheet, "grad.x", "minus-dropped") if each.is_a_habit] == [1 + 3]


def test_a_relu_at_exactly_0_is_not_called_an_inactive_unit():
    sheet = graph("f = 3relu(x)", {"x": 0})
    assert [value for _, value in wrong_values(sheet, "grad.x", "dead-unit-passes")] == [0]


@pytest.mark.parametrize(
    ("equations", "right", "wrong"),
    [
        ("a = 2x; b = 3x; c = x^2; f = a + b + c", "5 + 2x", "5"),
        ("f = x*y + x^2", "y + 2x", "y"),
        ("f = a*y; a = x^2", "2x*y", "2x"),
        ("spare = 3x; f = x*y", "y", "y + 3"),
    ],
)
def test_a_formula_adds_just_the_paths_that_reach_the_output(equations, right, wrong):
    sheet = graph(equations)
    assert [last_mark(sheet, f"grad.x={typed}").verdict for typed in (right, wrong)] == ["right", "wrong"]


@pytest.mark.parametrize(
    ("equation", "keys", "shown"),
    [
        ("f = relu(x)", {}, "[x > 0]"),
        ("f = relu(x)", {"relu_at_zero": 1}, "[x ≥ 0]"),
        ("f = max(x, y)", {}, "[x ≥ y]"),
        ("f = max(x, y)", {"tie": "last"}, "[x > y]"),
    ],
)
def test_a_formula_shows_the_rule_for_a_kink(equation, keys, shown):
    sheet = graph(equation, **keys)
    step = sheet.steps["grad.x"]
    assert step.answer.show(sheet.value(step)) == shown


def test_the_clues_for_a_formula_give_the_chain_rule_over_the_paths_that_count():
    clues = graph("spare = 3x; a = x*y; f = a + x").steps["grad.x"].clues
    assert "spare" not in " ".join(clues)
    assert "you need (∂f/∂a)(∂a/∂x) + (∂f/∂x)." in clues[1]


@pytest.mark.parametrize(("typed", "path"), [("grad.x=y*v", "the direct path"), ("grad.x=2x", "a path through a")])
def test_a_formula_that_lacks_a_path_is_told_which(typed, path):
    assert path in last_mark(graph("a = x*y; f = a*v + x^2"), typed).message


def test_the_update_of_a_formula_uses_the_learning_rate():
    sheet = graph("f = w^2", train="w", eta=0.25)
    assert [last_mark(sheet, f"new.w={typed}").verdict for typed in ("w/2", "-w")] == ["right", "wrong"]
