"""What is typeset means what the engine meant. The nodes are read here as a person reads a page."""

import math
from random import Random

import pytest

from tests.support import random_problems
from tests.support.graphs import random_graph
from tests.support.sheets import SKILLS
from tutor.engine.working import Working
from tutor.printing.document import Brackets, Fraction, Hat, Maths, Root, Scripts, Symbol
from tutor.printing.maths import maths
from tutor.printing.prose import prose
from tutor.problems.files import from_keys

FUNCTIONS = {"ln": math.log, "tanh": math.tanh, "max": max, "min": min, "ceiling": math.ceil, "e": math.e}
FUNCTIONS |= {"ReLU": lambda z: max(z, 0), "σ": lambda z: 1 / (1 + math.exp(-z)), "sin": math.sin, "cos": math.cos}
SIGNS = {"−": "-", "×": "*", "·": "*"}


def shape(nodes):
    """In the manner of TeX, so that a test can say where each bar and exponent lies."""

    def of(node):
        match node:
            case Symbol():
                return node.char
            case Fraction():
                return f"frac{{{shape(node.above)}}}{{{shape(node.below)}}}"
            case Scripts():
                low, high = (
                    f"{sign}{{{shape(each)}}}" * bool(each) for sign, each in (("_", node.low), ("^", node.high))
                )
                return shape(node.base) + "'" * node.primes + low + high
            case Root() | Hat():
                return f"{type(node).__name__.lower()}{{{shape(node.body)}}}"
            case Brackets():
                return node.opening + shape(node.body) + node.closing
        return node

    return "".join(map(of, nodes))


def as_python(nodes):
    """A group that shows no brackets gets none here either."""

    def of(node):
        match node:
            case Symbol():
                return SIGNS.get(node.char, node.char)
            case Fraction():
                return f"(({as_python(node.above)})/({as_python(node.below)}))"
            case Scripts() if node.high and not (node.primes or node.low):
                return f"{as_python(node.base)}**({as_python(node.high)})"
            case Root():
                return f"(({as_python(node.body)})**0.5)"
            case Brackets(opening="|"):
                return f"abs({as_python(node.body)})"
            case Brackets(opening="" | "("):
                return node.opening + as_python(node.body) + node.closing
            case str():
                return node.replace("−", "-").replace("^", "**")
        return "unknown"

    return "".join(map(of, nodes))


def lines_checked(sheet):
    checked = 0
    for step, line in Working(sheet, stacked=True).solution():
        if not (step.answer.numeric and line.numbers) or step.copies or step.clues:
            continue
        try:
            value = eval(as_python(maths(line.numbers)), FUNCTIONS)
        except (NameError, SyntaxError):  # a function such as step, or a line that stays in symbols
            continue
        assert value == pytest.approx(float(sheet.value(step)), rel=6e-3, abs=1e-4), line
        checked += 1
    return checked


def test_the_worked_lines_of_every_skill_give_their_values():
    assert sum(lines_checked(skill.draw(seed)[1]) for skill in SKILLS.values() for seed in (1, 2)) > 500


@pytest.mark.parametrize(
    "make",
    [
        random_problems.random_training,
        random_problems.random_softmax,
        random_problems.random_optimised,
        random_problems.random_predictions,
        lambda rng: random_graph(rng, nested=True),
    ],
)
def test_the_worked_lines_of_random_problems_give_their_values(make):
    assert sum(lines_checked(from_keys(make(Random(seed))).build()) for seed in range(15)) > 30


def test_givens_that_are_fractions_keep_to_themselves():
    keys = {"kind": "graph", "values": {"x": "1/3", "y": "-2/7", "u": "1+1/3"}}
    sheet = from_keys(keys | {"equations": ["a = 2*x*y", "b = x^2/y", "c = u^x", "f = a/b - 2/(c*u)"]}).build()
    assert lines_checked(sheet) > 8


def test_bars_inside_bars_and_tiny_numbers_keep_their_meaning():
    keys = {"kind": "graph", "values": {"a": 1, "b": -4, "c": 3e-9}}
    sheet = from_keys(keys | {"equations": ["p = abs(a - 2*abs(b))/2", "q = c^2/c", "f = p/c + q"]}).build()
    assert lines_checked(sheet) > 5


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1/(1 + e^−z)", "frac{1}{1+e^{−z}}"),
        ("e^zᵢ/S", "frac{e^{z_{i}}}{S}"),
        ("w − η·∂L/∂w(x₁→h)", "w−η·frac{∂L}{∂w(x_{1}→h)}"),
        ("ηm̂/(√v̂ + ε)", "frac{ηhat{m}}{root{hat{v}}+ε}"),
        ("−g·a/b²", "−g·frac{a}{b^{2}}"),
        ("(R/γ)²", "(frac{R}{γ})^{2}"),
        ("|b|/‖w‖", "frac{|b|}{‖w‖}"),
        ("2/L″", "frac{2}{L''}"),
        ("x₁⁽²⁾", "x_{1}^{(2)}"),
        ("a^b^c", "a^{b^{c}}"),
        ("1/x'^2", "frac{1}{x'^{2}}"),
        ("W_1 + w_out", "W_{1}+w_{out}"),
        ("hidden_sum² + w_h_y", "hidden_sum^{2}+w_h_y"),
        ("||z - t||^2", "‖z−t‖^{2}"),
        ("a + 2.5e−8", "a+2.5×10^{−8}"),
        ("2e−8²", "(2×10^{−8})^{2}"),
        # In each of these it is not clear how far the bar or the exponent would reach.
        ("a/bc", "a/bc"),
        ("1/ln 2", "1/ln 2"),
        ("e^−2z", "e^−2z"),
        ("√2x", "√2x"),
        ("∂L/∂y(1 − y)", "∂L/∂y(1−y)"),
        ("W_1x", "W_1x"),
        ("|a − |b + c||/2", "|a−|b+c||/2"),
        ("(1 + x", "(1+x"),
    ],
)
def test_where_bars_and_exponents_go(text, expected):
    assert shape(maths(text)) == expected


def test_a_fraction_too_long_for_a_line_keeps_its_slash_and_its_meaning():
    nodes = maths(f"1/({' + '.join(['e^0.25'] * 30)})")
    assert "frac" not in shape(nodes)
    assert eval(as_python(nodes), FUNCTIONS) == pytest.approx(1 / 30 / math.exp(0.25))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("A unit has a bias b, and its output a is small.", "A unit has a bias $b$, and its output $a$ is small."),
        ("Which is/are true (for z > 0)?", "Which is/are true (for $z>0$)?"),
        ("It becomes w + η(t − y)x.", "It becomes $w+η(t−y)x$."),
        ("It is (1 − y)/y, or (y − t)(1 − y).", "It is $(1−y)/y$, or $(y−t)(1−y)$."),
        ("A 2-3-1 network has x = (1, −2).", "A 2-3-1 network has $x=(1,−2)$."),
    ],
)
def test_the_mathematics_in_a_sentence(sentence, expected):
    pieces = (f"${shape(each.nodes)}$" if isinstance(each, Maths) else each for each in prose(sentence))
    assert "".join(pieces) == expected
