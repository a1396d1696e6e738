"""A design for a logic gate is right just when it works."""

from itertools import product

import pytest

from tests.support.sheets import last_mark
from tutor.topics.separability.gate import Gate

LOGIC = {
    "AND": lambda a, b: a and b,
    "OR": lambda a, b: a or b,
    "NAND": lambda a, b: not (a and b),
    "NOR": lambda a, b: not (a or b),
    "x₁ AND NOT x₂": lambda a, b: a and not b,
    "x₂ AND NOT x₁": lambda a, b: b and not a,
    "x₁ OR NOT x₂": lambda a, b: a or not b,
    "x₂ OR NOT x₁": lambda a, b: b or not a,
    "XOR": lambda a, b: a != b,
    "XNOR": lambda a, b: a == b,
}


@pytest.mark.parametrize(("gate", "off", "tie"), list(product(LOGIC, (0, -1), (0, 1))))
def test_a_gate_takes_just_the_weights_that_work(gate, off, tie):
    sheet, any_works = Gate(gate, off, tie).build(), False
    for w1, w2, b in product((-1, 0, 1), (-1, 0, 1), (-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5)):
        nets = {(x1 == 1, x2 == 1): w1 * x1 + w2 * x2 + b for x1, x2 in product((off, 1), (off, 1))}
        works = all((z >= 0 if tie else z > 0) == LOGIC[gate](*row) for row, z in nets.items())
        any_works |= works
        assert last_mark(sheet, f"gate={w1}, {w2}, {b}").verdict == ("right" if works else "wrong")
    assert last_mark(sheet, "gate=Impossible").verdict == ("wrong" if any_works else "right")


def test_a_first_gate_can_be_built(session):
    assert all(session.draw("separability.gate", seed).givens.gate not in ("XOR", "XNOR") for seed in range(20))


def test_a_finished_gate_shows_its_inequalities():
    assert "b < 0, w₂ + b < 0, w₁ + b < 0 and w₁ + w₂ + b ≥ 0" in Gate("AND", 0, 1).build().remark
    assert "w₁ + w₂ + 2b ≥ 0, but the middle two add up to w₁ + w₂ + 2b < 0" in Gate("XNOR", 0, 1).build().remark
    assert "2b ≤ 0, but the middle two add up to 2b > 0" in Gate("XOR", -1, 0).build().remark
