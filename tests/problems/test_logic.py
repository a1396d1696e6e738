"""The logic kind, against plain floats and against published counts of threshold functions."""

import re
from fractions import Fraction
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from tests.support.sheets import last_mark
from tutor.errors import InputError
from tutor.problems.files import from_keys, to_keys
from tutor.problems.logic.boolean import read_function
from tutor.problems.logic.search import cuts_of
from tutor.problems.logic.separating import Overlap, separate
from tutor.topics import load


def sheet_for(**keys):
    return from_keys({"kind": "logic", **keys}).build()


def corners(size):
    return list(product((0, 1), repeat=size))


def outputs(rows, points, sizes, *, off=0, tie=1, thresholds=False):
    """What a design gives, by NumPy."""
    values, received = list(map(float, rows)), np.array(points, float)
    for units in (*sizes, 1):
        width = received.shape[1] + 1
        layer, values = np.reshape(values[: units * width], (units, width)), values[units * width :]
        z = received @ layer[:, :-1].T + (-1 if thresholds else 1) * layer[:, -1]
        received = np.where(z == 0, tie, np.where(z > 0, 1, off))
    return received[:, 0].tolist()


def key_of(sheet):
    return sheet.value(sheet.ask[0])


@pytest.mark.parametrize(
    ("texts", "python"),
    [
        (
            ["a and (b or not c)", "A ∧ (B ∨ ¬C)", "a(b + c')", "f(a,b,c) = a && [b || !c]"],
            lambda a, b, c: a & (b | 1 - c),
        ),
        (["a and b or c", "ab + c", "c + a·b", "x1x2 + x3", "x₁ AND x_2 OR x10"], lambda a, b, c: a & b | c),
        (["a xor b xor c", "a ⊕ b ⊕ c", "(a xnor b) xnor c"], lambda a, b, c: a ^ b ^ c),
        (["a nand b", "NAND", "(ab)'", "ā + b̄", "b -> not a"], lambda a, b: 1 - a * b),
        (["a xnor b", "a <-> b", "ab + a'b'", "not a xor b"], lambda a, b: int(a == b)),
    ],
)
def test_a_function_is_read_as_books_write_it(texts, python):
    for function in map(read_function, texts):
        for row in corners(len(function.inputs)):
            assert function.value(dict(zip(function.inputs, map(bool, row), strict=True))) == python(*row), function


@pytest.mark.parametrize(("size", "count"), [(1, 4), (2, 14), (3, 104), (4, 1882)])
def test_the_search_knows_every_threshold_function(size, count):
    """The counts are Muroga's (OEIS A000609). They include the two constant functions."""
    assert len(cuts_of([tuple(map(Fraction, row)) for row in corners(size)])) + 2 == count


def test_one_unit_is_enough_for_just_104_functions_of_three_inputs_and_two_for_all_but_parity():
    possible = {0: [], 2: []}
    for target, hidden in product(corners(8), possible):
        sheet = sheet_for(x=list(map(list, corners(3))), target=list(target), hidden=hidden)
        if key_of(sheet):
            assert outputs(key_of(sheet), corners(3), [hidden] if hidden else []) == list(target)
            possible[hidden].append(target)
        assert last_mark(sheet, "design=impossible").verdict == ("wrong" if key_of(sheet) else "right")
    assert len(possible[0]) == 104
    assert set(corners(8)) - set(possible[2]) == {(0, 1, 1, 0, 1, 0, 0, 1), (1, 0, 0, 1, 0, 1, 1, 0)}


def test_the_cuts_in_a_plane_are_just_the_sets_that_the_simplex_method_separates():
    rng = Random(1)
    for _ in range(6):
        spots = [(Fraction(x, 2), Fraction(7 * y + x)) for x, y in rng.sample(list(product(range(4), repeat=2)), 6)]
        cuts = cuts_of(spots)
        for cut in range(1, 63):
            sides = [[spot for at, spot in enumerate(spots) if side >> at & 1] for side in (cut, ~cut)]
            assert (cut in cuts) != isinstance(separate(*sides), Overlap)


def test_two_hidden_units_fail_on_points_only_where_no_pair_of_cuts_will_do():
    rng, verdicts = Random(2), set()
    for _ in range(30):
        points = [list(spot) for spot in rng.sample(list(product(range(4), repeat=2)), 8)]
        target = [rng.randint(0, 1) for _ in points]
        cuts = [[cut >> at & 1 for at in range(8)] for cut in cuts_of([tuple(map(Fraction, each)) for each in points])]
        gates = [gate for gate in corners(4) if gate not in ((0, 1, 1, 0), (1, 0, 0, 1))]
        works = any(
            [gate[2 * a + b] for a, b in zip(*pair, strict=True)] == target
            for pair in combinations(cuts, 2)
            for gate in gates
        )
        assert bool(key_of(sheet_for(x=points, target=target, hidden=[2]))) == works
        verdicts.add(works)
    assert verdicts == {True, False}


def test_any_design_gets_the_verdict_that_its_outputs_earn():
    rng, verdicts = Random(3), set()
    for _ in range(150):
        size, hidden, off = rng.randint(1, 3), rng.choice([[], [], [2], [3], [2, 2], [3, 1]]), rng.choice([0, -1])
        points = [list(spot) for spot in rng.sample(list(product(range(-2, 3), repeat=size)), 4)]
        target, rules = (
            [rng.choice([off, 1]) for _ in points],
            {"tie": rng.choice([off, 1]), "thresholds": rng.random() < 0.5},
        )
        sheet = sheet_for(x=points, target=target, hidden=hidden, labels=[off, 1], **rules)
        if design := list(key_of(sheet)):
            assert outputs(design, points, hidden, off=off, **rules) == target
            design[rng.randrange(len(design))] += rng.choice([-1, 1])
            works = outputs(design, points, hidden, off=off, **rules) == target
            assert last_mark(sheet, f"design={', '.join(map(str, design))}").verdict == ("right" if works else "wrong")
            verdicts.add(works)
    assert verdicts == {True, False}


def test_each_drawn_problem_has_a_key_that_works_or_a_proof():
    for givens, sheet in map(load("separability.design").draw, range(60)):
        keys = to_keys(givens)
        if not key_of(sheet):
            assert "both sides" in sheet.remark
            continue
        if function := keys.get("function"):
            code = function.replace("xnor", "==").replace("xor", "!=")
            code = "not ({} and {})".format(*code.split(" nand ")) if "nand" in code else code
            code = re.sub(r"not (x\d)", r"(1 - \1)", code)
            inputs = sorted(set(re.findall(r"x\d", code)))
            points = corners(len(inputs))
            target = [int(eval(code, dict(zip(inputs, row, strict=True)))) for row in points]
        else:
            points, target = keys["x"], keys["target"]
        assert outputs(key_of(sheet), points, keys.get("hidden", []), thresholds=keys.get("thresholds")) == target


@pytest.mark.parametrize(
    "typed", ["1 1 -1.5; -1 -1 0.5; 1 1 -0.5", "[[1,1,-1.5],[-1,-1,.5],[1,1,-1/2]]", "2,2,-3;-1,-1,0;1,1,-1;"]
)
def test_rows_may_be_typed_in_the_usual_ways(typed):
    assert last_mark(sheet_for(function="xnor", hidden=[2]), f"design={typed}").verdict == "right"


@pytest.mark.parametrize(
    ("keys", "typed", "verdict", "said"),
    [
        (
            {"function": "a and (b or not c)"},
            "1, 1, -1, -1.5",
            "wrong",
            "at a = 1, b = 0, c = 0. There z = −0.5, so y = 0",
        ),
        (
            {"function": "xnor", "hidden": 2},
            "1 1 -1.5; -1 -1 0.5; 1 1 -1.5",
            "wrong",
            "h₁ = 0 and h₂ = 1. Then z = −0.5",
        ),
        ({"function": "and"}, "1, 1, 2", "wrong", "were the threshold θ"),
        ({"function": "and"}, "1, 1, -1", "wrong", "Only the ties"),
        ({"function": "xor", "hidden": 2}, "1 1 -1.5; 1 1; 1 1 0 0", "unreadable", "Row 2 needs 3 values"),
        ({"x": [["1/3"], [0]], "target": [1, 0]}, "3, -1", "right", ""),
        ({"function": "a xor b xor c xor d", "hidden": 3}, "impossible", "unreadable", "no proof"),
        ({"function": "a xor b xor c xor d", "hidden": 4}, "impossible", "wrong", "It can be done"),
        ({"function": "xor", "hidden": [1, 5]}, "impossible", "right", ""),
    ],
)
def test_what_is_said(keys, typed, verdict, said):
    mark = last_mark(sheet_for(**keys), f"design={typed}")
    assert (mark.verdict, said in mark.message) == (verdict, True), mark.message


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({}, "function is missing"),
        ({"function": "a adn b"}, "“adn” is not a gate"),
        ({"function": "rain and wet"}, "“rain” is not a gate"),
        ({"function": "a nand b nand c"}, "Add brackets"),
        ({"function": "a and (b or"}, "can't read"),
        ({"function": "abcdefg"}, "7 inputs"),
        ({"function": "and", "hidden": [20]}, "hidden: too large"),
        ({"x": [[1], [1]], "target": [0, 1]}, "point 2 repeats"),
        ({"x": [[1], [2]], "target": [0, 2]}, "target: expected only"),
        ({"x": [["ln 2"], [2]], "target": [0, 1]}, "up to 9 digits"),
        (
            {"x": [[2e-9, 999999999], [1e-9, 1], [-1, 3e-9], [0, 2e-9], [1e-9, 2e-9]], "target": [1, 0, 0, 0, 1]},
            "differ too much in size",
        ),
    ],
)
def test_refusals(keys, said):
    with pytest.raises(InputError, match=said):
        sheet_for(**keys)


@pytest.mark.parametrize("function", ["and", "xor"])
def test_a_denial_of_impossible_is_not_taken_for_it(function):
    sheet = sheet_for(function=function)
    for typed in ("not possible", "Not linearly separable.", "no solution"):
        assert last_mark(sheet, f"design={typed}").verdict == ("right" if function == "xor" else "wrong")
    for typed in ("not impossible", "not inseparable", "not non-separable", "not settled"):
        assert last_mark(sheet, f"design={typed}").verdict == "unreadable"
