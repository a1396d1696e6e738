"""The answer types other than a number, through the marker."""

from decimal import Decimal

import pytest

from tests.support.sheets import last_mark
from tutor.engine.answers import Choice, Count, Shape, Witness
from tutor.engine.formula import BySign, Const, Several
from tutor.engine.worksheet import Mistake, Step, Worksheet
from tutor.errors import InputError


def and_gate_fault(values):
    w1, w2, bias = values
    rows = [(x1, x2) for x1 in (0, 1) for x2 in (0, 1) if (w1 * x1 + w2 * x2 + bias >= 0) != bool(x1 and x2)]
    return f"It fails on {rows[0]}." if rows else None


@pytest.fixture
def sheet():
    sheet = Worksheet()
    inputs, units = sheet.given("inputs", "m", Decimal(784)), sheet.given("units", "n", Decimal(130))

    def add(id, formula, answer, *mistakes):
        return sheet.add(Step(id, id, "", formula, "", mistakes, answer))

    count = add("count", inputs * units + units, Count(), Mistake("bias-dropped", inputs * units, bias=units))
    add("shape", Several(units, inputs), Shape(), Mistake("weights-transposed", Several(inputs, units)))
    add("size", BySign(count - 102_000, 1, 1, 2), Choice(("small", "large")))
    add("many", Several(Const(1), Const(3)), Choice(("p", "q", "r", "s"), many=True))
    add("gate", Several(Const(1), Const(1), Const(-2)), Witness(("w₁", "w₂", "b"), and_gate_fault))
    return sheet


@pytest.mark.parametrize(
    ("pairs", "verdict"),
    [
        *(([f"count={typed}"], "right") for typed in ("102050", "102,050", "1,02,050", "785*130")),
        (["count=102051"], "wrong"),
        (["count=102.5"], "unreadable"),
        *(([f"shape={typed}"], "right") for typed in ("(130, 784)", "130x784", "130 × 784", "130,784", "130 by 784")),
        (["shape=130"], "unreadable"),
        *(([f"size={typed}"], "right") for typed in ("B", "b", "(b)", "Large", "B (large)")),
        (["size=A"], "wrong"),
        (["size=AB"], "unreadable"),
        (["size=E"], "unreadable"),
        (["count=101920", "size=A"], "carried"),
        *(([f"many={typed}"], "right") for typed in ("A, C", "ca", "a and c")),
        (["many=A"], "wrong"),
        (["gate=0.5, 0.5, -0.7"], "right"),
        *(([f"gate={typed}"], "right") for typed in ("w1=1, w2=1, b=-1.5", "b = -1.5 w₂ = 1 w_1 = 1", "(1, 1), -1.5")),
        (["gate=b=-1.5, 1, 1"], "unreadable"),
        (["gate=1, 1"], "unreadable"),
    ],
)
def test_verdict(sheet, pairs, verdict):
    assert last_mark(sheet, *pairs).verdict == verdict


def test_a_wrong_answer_is_explained(sheet):
    assert last_mark(sheet, "count=101,920").mistakes[0] == "bias-dropped"
    assert last_mark(sheet, "shape=784x130").mistakes == ["weights-transposed"]
    assert last_mark(sheet, "gate=1, 1, -1").message == "It fails on (0, 1)."


def test_each_shown_answer_is_taken_back(sheet):
    for step in sheet.steps.values():
        assert last_mark(sheet, f"{step.id}={step.answer.show(sheet.value(step))}").verdict == "right"


@pytest.mark.parametrize(("typed", "verdict"), [("a", "right"), ("b", "wrong"), ("curve", "wrong")])
def test_a_letter_means_its_own_option_though_another_has_it_as_a_word(typed, verdict):
    sheet = Worksheet()
    sheet.add(Step("edge", "edge", "", Const(1), "", answer=Choice(("straight", "a curve", "none"))))
    assert last_mark(sheet, f"edge={typed}").verdict == verdict


@pytest.mark.parametrize("typed", [".", "()", ", and"])
def test_punctuation_alone_picks_no_option(typed):
    with pytest.raises(InputError, match="not an option"):
        Choice(("yes", "no")).read(typed)
