"""Formulas as answers: how they are read, which are right, and what a wrong one is told."""

import re
from functools import cache
from itertools import combinations
from random import Random

import pytest

from tests.support.formulas import trial
from tests.support.formulas.models import MODELS
from tests.support.formulas.trees import read, value
from tests.support.sheets import SKILLS, last_mark
from tutor import plain
from tutor.engine.algebra.options import formula_options
from tutor.errors import InputError
from tutor.problems.files import from_keys, to_keys
from tutor.topics.activations import derive as activations
from tutor.topics.perceptron.derive import Derive

NEURON = "z = w*x + b; y = sigmoid(z); L = (y - t)^2/2"
SKIP = "a = relu(w1*x); h = a + x; L = w2*h"
CUBE = "f = x^3/9"


@cache
def graph(equations, **keys):
    return from_keys({"kind": "graph", "equations": equations.split(";"), **keys}).build()


def mark(equations, *pairs):
    return last_mark(graph(equations), *pairs)


def test_rewritten_formulas_are_right_and_damaged_ones_are_told_the_truth():
    results = trial.run(trial.problems(10, seed=1), seed=1, tries=2)
    assert results.missed_targets(trial.MEASURES) == [], dict(results.failures)
    assert len(results.outcomes[trial.CLAIM_FALSE]) > 40


@pytest.mark.parametrize(
    ("equations", "pair"),
    [
        (NEURON, "grad.z=(y-t)σ(z)(1-σ(z))"),
        (NEURON, "grad.z=(y-t)e^-z/(1+e^-z)**2"),
        (NEURON, "grad.z=(y-t)/(4cosh^2(z/2))"),
        (NEURON, "grad.w=dL/dw = (y-t)σ'(z)x"),
        (NEURON, "grad.w=(Y - T)·Y(1 − Y)X"),
        (NEURON, r"grad.w=(y-t)\sigma(wx+b)(1-y)x"),
        ("L = y^2 t", "grad.y=2yt"),
        ("ŷ = w1*x1; L = (ŷ - y)^2", "grad.w1=2(yhat - y)x_1"),
        ("ŷ = w1*x1; L = (ŷ - y)^2", "grad.w1=2x₁(w1x1 - y)"),
        ("f = x ln(x)", "grad.x=log x + 1"),
        ("y = tanh(z)", "grad.z=1 - tanh²(z)"),
        ("y = tanh(z)", "grad.z=sech^2 z"),
        ("y = tanh(z)/2", "grad.z=1/2(1 - 4y^2)"),
        (SKIP, "grad.x=w2(1 + w1[w1 x > 0])"),
        (SKIP, "grad.x=w2(1 + w1 step(a))"),
        (SKIP, "grad.x=w2(1 + w1 relu'(w1x))"),
        (SKIP, "grad.w1=w2 x if a > 0, else 0"),
        ("z^(1) = w^(1) x; L = w^(2) z^(1)", "grad.x=w^(1) w^(2)"),
        ("u = (x - μ)/σ; y = sigmoid(u)", "grad.x=y(1 - y)/sigma"),
        ("e = a + b; f = exp(e)", "grad.a=exp(e)"),
        ("y = sigmoid(x - 200)", "grad.x=e^(200-x)/(1+e^(200-x))^2"),
        ("y = ln(x - 1000)", "grad.x=exp(-y)"),
        ("y = x*z; f = y^2", "grad.y=2y(σ(f) + σ(-f))"),
        (NEURON, "grad.w=(y-t).y.(1 - y) . x"),
        (NEURON, "grad.w=(y-t)*np.exp(-z)*x*y**2"),
        (NEURON, r"grad.z=(y-t)\sigma^\prime(z)"),
        ("ŷ = w1*x1; L = (ŷ - y)^2", "grad.w1=2(y hat - y)x1"),
        (SKIP, "grad.w1=w2 x if a > 0, 0 if a <= 0"),
        (SKIP, "grad.w1=w2 x for a > 0 and 0 otherwise"),
        (SKIP, "grad.w1=w2 x 1_{a>0}"),
        (SKIP, "grad.w1=w2xI(a>0)"),
        ("a = relu(x); f = relu(a - u)", "grad.x=1 if x > 0 and a > u, else 0"),
        ("f = sin(x)/cos(x)", "grad.x=1 + tan^2 x"),
        ("f = 0*x + z", "grad.x=σ(z) + σ(-z) - 1"),
        ("f = x^2", "grad.x=2x(σ(x^5) + σ(-x^5))"),  # it overflows at the largest points
        ("f = x^2", "grad.x=--2x"),
        ("f = |x|", "grad.x=1 if x > 0 else -1"),
    ],
)
def test_an_equivalent_formula_is_right(equations, pair):
    assert mark(equations, pair).verdict == "right"


@pytest.mark.parametrize(
    ("equations", "pair"),
    [
        (CUBE, "grad.x=x|x|/3"),  # right on one side of a kink
        (CUBE, "grad.x=max(x, -500)^2/3"),
        (CUBE, "grad.x=x^2/3 + 0.000000001"),
        (CUBE, "grad.x=0.343x^2"),
        (CUBE, "grad.x=x^2/3 + x^2/1000000000"),
        (SKIP, "grad.w1=w2 x[a >= 0]"),  # an inactive unit's output is 0
        ("y = relu(x - 1000)", "grad.x=0"),
        ("y = relu(1 - |x - 50|)", "grad.x=0"),
        ("y = sigmoid(x - 200)", "grad.x=y"),  # right where the unit is flat
        ("y = sigmoid(1000x)", "grad.x=0"),
        ("y = 0.000000000001x^2", "grad.x=0"),  # tiny everywhere
        ("y = |x|", "grad.x=tanh(1000x)"),
        ("a = relu(x); b = relu(a - 2); c = relu(b*u); f = relu(c*v)", "grad.x=0"),
        (SKIP, "grad.x=w2(1 + w1[x > 0])"),
        ("y = t/(1 + x^2); L = max(y, w)", "grad.w=[w/2 > y]"),  # the kink is in another place
        ("y = t/(1 + x^2); L = max(y, w)", "grad.w=[1.01w > y]"),
        ("a = relu(x); b = relu(a*u - 1); f = relu(b - v)", "grad.x=u[x > 0][a u > 0.99][b > v]"),
    ],
)
def test_a_formula_that_is_right_only_nearly_everywhere_is_wrong(equations, pair):
    assert mark(equations, pair).verdict == "wrong"


@pytest.mark.parametrize(
    ("equations", "pair", "verdict", "words"),
    [
        (NEURON, "grad.w=q*x", "unreadable", "You may use w, x, b, t, z, y and L."),
        (NEURON, "grad.w=∂L/∂w", "unreadable", "still has a derivative"),
        (NEURON, "grad.w=dL/dz * x", "unreadable", "still has a derivative"),
        (NEURON, "grad.w=(y-t)y'x", "unreadable", "still has a derivative"),
        ("y = sigmoid(z)", "grad.z=σ'(z)", "unreadable", "Work out σ′"),
        (NEURON, "grad.z=(y-t)y(z)(1-y)", "unreadable", "y(z) could mean"),
        (NEURON, "grad.z=(y-t)/y(1-y)", "unreadable", "Add brackets"),
        (NEURON, "grad.z=e^2z", "unreadable", "Add brackets"),
        (NEURON, "grad.z=ln 2z", "unreadable", "Add brackets"),
        (NEURON, "grad.z=y(1-y), where y = σ(z)", "unreadable", "one formula"),
        (NEURON, "grad.z=beta", "unreadable", "not a name"),
        (NEURON, "grad.z=x^T", "unreadable", "transposed"),
        (NEURON, "grad.z=1/0", "unreadable", "no value"),
        (NEURON, "grad.z=__import__('os')", "unreadable", ""),
        (NEURON, "grad.z=" + "relu(" * 19 + "z" + ")" * 19, "unreadable", "Too many"),
        (NEURON, "grad.w=(y-t)y(x)(1-y)", "unreadable", "y(x) could mean"),
        (NEURON, "grad.w=w += x", "unreadable", "whole new value"),
        (SKIP, "grad.w1=w2 x if a > 0", "unreadable", "the other case"),
        (SKIP, "grad.w1=w x", "unreadable", "Say which w you mean, as in w₁."),
        ("f = p1 p2", "grad.p1=pi", "unreadable", "not a name"),
        ("f = sqrt(x)", "grad.x=1/(2x^1/2)", "unreadable", "I read that as 1/(2x¹/2)."),
        ("f = sqrt(x + 1)", "grad.x=1/2(x+1)^0.5", "unreadable", "add brackets"),
        ("y = sigmoid(3z)", "grad.z=3e^-3*z/(1+e^-3*z)^2", "unreadable", "add brackets"),
        ("y = tanh(z)", "grad.z=1 - tanh z^2", "unreadable", "I read that as 1 − tanh(z²)."),
        (CUBE, "grad.x=9^9^9^9", "unreadable", "grows too large"),
        (CUBE, "grad.x=" + "".join(f"[x>{each}]" for each in range(17)), "unreadable", "up to 16 comparisons"),
        ("f = relu(3x - 1)", "grad.x=3[x > 0.333]", "imprecise", "must be exact"),
        (CUBE, "grad.x=0.333x^2", "imprecise", "must be exact"),
        (CUBE, "grad.x=e^(2ln x)/3", "imprecise", "has none for x = −"),
    ],
)
def test_what_is_unclear_is_not_a_miss(equations, pair, verdict, words):
    marked = mark(equations, pair)
    assert (marked.verdict, words in marked.message) == (verdict, True), marked.message


def test_no_text_ends_in_an_error():
    rng = Random(0)
    pieces = [
        *"xyzwte0129.+-*/^()|[]<>=,' σ²½",
        "max(",
        "relu",
        "ln",
        " if ",
        " else ",
        "9^9^6",
        "1e9",
        "sqrt(",
        "exp(",
    ]
    verdicts = {mark(NEURON, "grad.w=" + "".join(rng.choices(pieces, k=rng.randint(1, 7)))).verdict for _ in range(800)}
    assert verdicts == {"unreadable", "wrong"}


@pytest.mark.parametrize(
    ("equations", "pair", "words", "mistakes"),
    [
        (NEURON, "grad.w=(y-t)x", "lacks the factor y(1 − y), the slope of the sigmoid.", ["slope-dropped"]),
        (NEURON, "grad.w=x(t-y)(y-y^2)", "has the wrong sign.", ["sign-lost"]),
        (NEURON, "grad.w=(t-y)y(1-y)", "has the wrong sign, and lacks the factor x", []),
        (NEURON, "grad.y=2y-2t", "is 2 times the right one.", []),
        (NEURON, "grad.b=(y-t)y(1-y)x", "has an extra factor, x.", []),
        (NEURON, "grad.w=(y-t)y(1-y)w", "has the factor w in place of x", ["wrong-factor"]),
        (NEURON, "grad.z=(y-t)z(1-z)", "puts the net input, z, into the formula", ["slope-of-z"]),
        (SKIP, "grad.x=w1w2[a>0]", "lacks the term w₂, a path through h.", ["path-missed"]),
        (CUBE, "grad.x=x+7", "For x = 1.79, it gives 8.79, but ∂f/∂x is 1.0680.", []),
    ],
)
def test_a_wrong_formula_is_told_what_is_wrong(equations, pair, words, mistakes):
    marked = mark(equations, pair)
    assert (marked.verdict, words in marked.message, marked.mistakes) == ("wrong", True, mistakes), marked.message


def test_a_factor_is_called_a_derivative_only_with_that_derivatives_sign():
    sheet = activations.Derive("sigmoid").build()
    assert "lacks the factor −e^−z, which is du/dz." in last_mark(sheet, "slope=-1/u^2").message
    assert "lacks the factor e^−z." in last_mark(sheet, "slope=1/u^2").message


def test_a_kink_that_shows_only_on_one_side_of_another_is_found():
    """With t = −1 and b = −2, y is 1, and y[zt > 0] is 0."""
    equations = "z = t - b; y = relu(z); L = y^2/2"
    assert mark(equations, "grad.y=y[zt > 0]").verdict == "wrong"
    assert "lacks the factor" not in mark(equations, "grad.z=y[zt > 0]").message


def test_an_example_holds_for_its_values_as_they_are_quoted():
    said = mark("L = max(y, w)", "grad.w=[1.01w > y]").message
    found = re.search(r"For y = (\S+) and w = (\S+), it gives (\d), but ∂L/∂w is (\d)", said.replace("−", "-"))
    y, w, typed, right = map(float, found.groups())
    assert (typed, right) == (1.01 * w > y, w > y)


def test_a_formula_that_follows_from_a_wrong_one_is_carried():
    assert mark(NEURON, "grad.y=t-y", "grad.w=xy(1-y)(t-y)").verdict == "carried"
    assert mark(NEURON, "grad.y=t-y", "grad.w=xy(1-y)(y-t)").verdict == "right"
    assert mark(NEURON, "grad.y=t-y", "grad.w=x(t-y)").verdict == "wrong"


def test_a_trained_value_gets_its_update_rule():
    assert last_mark(graph(NEURON, train="w"), "new.w=w + eta(t-y)y(1-y)x").verdict == "right"
    assert last_mark(graph(NEURON, train="w", eta=0.5), "new.w=w + (y-t)y(1-y)x/2").mistakes == ["ascent"]


def test_a_step_may_limit_its_names_and_a_label_is_1_or_minus_1():
    sheet = Derive(2, "t", "η").build()
    assert last_mark(sheet, "change=eta t^3 (x.x + 1)").verdict == "right"
    assert last_mark(sheet, "change=ηt(x^Tx + t²)").verdict == "right"
    assert last_mark(sheet, r"change=\eta t(\|x\|_2^2 + 1)").verdict == "right"
    assert last_mark(sheet, "new.z=w · x + b + ηt(x · x + 1)").verdict == "right"
    assert last_mark(sheet, "new.w.1=w1 ← w1 + eta t x1").verdict == "right"
    assert last_mark(sheet, "change=eta(|x|^2 + 1)").verdict == "wrong"
    assert last_mark(sheet, "change=z + eta").message.startswith("Write it without z.")


@pytest.mark.parametrize(
    ("equations", "words"),
    [
        (";".join(f"h{i + 1} = h{i} + w" for i in range(50)), "can have 40 names"),
        (";".join(f"h{i + 1} = h{i} + tanh(h{i})h{i}" for i in range(20)), "over 200 characters"),
        (";".join(f"h{i + 1} = relu(h{i} - 1)" for i in range(9)), "8 ReLUs"),
        ("y = ln(-x^2)", "no value for nearly all inputs"),
        ("y = 3", "no input"),
    ],
)
def test_a_graph_that_formulas_do_not_suit_is_refused(equations, words):
    with pytest.raises(InputError, match=words):
        graph(equations)


@pytest.mark.parametrize("skill", trial.FORMULA_SKILLS)
def test_a_formula_in_ascii_can_be_typed_back(skill):
    for sheet in (SKILLS[skill].draw(seed)[1] for seed in range(4)):
        for step in sheet.covered:
            in_ascii = "".join(plain.spelt(step.answer.show(sheet.value(step))))
            assert last_mark(sheet, f"{step.id}={in_ascii}").verdict == "right", in_ascii


@pytest.mark.parametrize("skill", trial.FORMULA_SKILLS)
def test_no_two_options_of_a_question_are_equivalent(skill):
    for seed in range(4):
        givens, sheet = SKILLS[skill].draw(seed)
        keys, step = to_keys(givens), sheet.ask[0]
        model = MODELS[keys["kind"]](keys)
        points = model.points(Random(seed), 30)
        options = formula_options(sheet, step, Random(seed))
        columns = [[value(read(option.text), point) for point in points] for option in options]
        assert columns[0] == pytest.approx([model.truth(step.id, point) for point in points], abs=1e-5)
        assert len(options) > 1 and all(one != pytest.approx(other) for one, other in combinations(columns, 2))


def test_a_carried_formula_is_off_track():
    assert mark(NEURON, "grad.y=t-y", "grad.z=y(1-y)(t-y)").off_track


def test_a_decimal_may_be_cut_off_but_not_out_by_a_whole_last_place():
    assert mark("f = x^2/3", "grad.x=0.66x").verdict == "imprecise"
    assert mark("f = x^2/4", "grad.x=0.51x").verdict == "wrong"


def test_a_slip_is_sure_only_if_the_formulas_before_it_were_typed():
    equations = "u = x^2; f = u^3"
    assert mark(equations, "grad.u=3u^2", "grad.x=-6x u^2").sure
    assert not mark(equations, "grad.x=-6x u^2").sure


def test_a_typed_formula_is_not_blamed():
    assert mark(NEURON, "grad.w=(y-t)x").mistakes == ["slope-dropped"]
    assert "slope-dropped" not in mark(NEURON, "grad.z=(y-t)y(1-y)", "grad.w=(y-t)x").mistakes


def test_neither_of_two_mistakes_that_give_one_formula_is_sure():
    marked = mark("a = 3x; b = 3a; f = b^2", "grad.x=6b")  # either factor of 3 may have been left out
    assert (len(marked.findings) > 1, marked.sure) == (True, None)
