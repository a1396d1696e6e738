"""A question's own precision."""

import pytest

from tests.engine.small_sheets import a_multiple
from tests.support.sheets import last_mark, layer, network
from tutor import texts
from tutor.engine.formula import Const
from tutor.engine.marking import Marker
from tutor.engine.numbers import fixed
from tutor.problems.files import KINDS, from_keys, read_file, to_keys


def neuron(decimals):
    """z = 0.8, y = 0.68997, δ = −0.06632, the gradient is −0.13263, and the new w is 0.30133."""
    return network([2], layer([[0.3]], "sigmoid", [0.2]), loss="half-squared", target=1, eta=0.01, decimals=decimals)


@pytest.mark.parametrize(
    ("decimals", "pairs", "verdict"),
    [
        (None, "delta.1.1=-0.07", "imprecise"),
        (2, "delta.1.1=-0.07", "right"),
        (2, "delta.1.1=-0.0663", "right"),
        (2, "delta.1.1=-0.09", "wrong"),
        (2, "delta.1.1=0.07", "wrong"),
        (2, "delta.1.1=-0.1", "imprecise"),
        (2, "delta.1.1=-0.07 dw.1.1.1=-0.14", "right"),
        (2, "delta.1.1=-0.07 dw.1.1.1=-0.13", "right"),
        (2, "delta.1.1=-0.09 dw.1.1.1=-0.18", "carried"),
        (2, "dw.1.1.1=-0.14", "right"),
        (2, "dw.1.1.1=-0.19", "wrong"),
        (None, "w.1.1.1=0.30", "imprecise"),
        (2, "w.1.1.1=0.30", "right"),
        (1, "a.1.1=0.7", "right"),
        (1, "a.1.1=0.6", "wrong"),
        (0, "a.1.1=1", "right"),
        (0, "a.1.1=0", "wrong"),
    ],
)
def test_verdicts(decimals, pairs, verdict):
    assert last_mark(neuron(decimals), *pairs.split()).verdict == verdict


def test_advice_asks_for_the_decimals_of_the_question():
    assert "Give 2 decimals." in last_mark(neuron(2), "delta.1.1=-0.1").message
    assert neuron(2).question.endswith("Round each value to 2 decimal places.")


def test_a_label_follows_on_from_a_rounded_z():
    sheet = from_keys({"kind": "perceptron", "x": [1], "weights": [-0.004], "decimals": 2}).build()
    assert [last_mark(sheet, *pairs).verdict for pairs in (["z=0.00", "y=1"], ["z=0.00", "y=0"], ["y=1"])] == [
        "right",
        "right",
        "wrong",
    ]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("decimals", [0, 1, 2])
def test_every_kind_accepts_its_values_so_rounded(kind, decimals):
    keys = to_keys(read_file(texts.FOLDER / "examples" / f"{kind}.toml"))
    sheet = from_keys(keys | {"decimals": decimals}).build()
    marker, steps = Marker(sheet), [step for step in sheet.asked if step.answer.continuous]
    assert {marker.enter(step, fixed(sheet.exact[step.id], decimals)).verdict for step in steps} <= {"right"}
    assert ("Round each value" in sheet.question) == bool(steps)


@pytest.mark.parametrize(("decimals", "typed", "verdict"), [(2, "9.9", "right"), (1, "9.0", "wrong")])
def test_untyped_steps_may_be_rounded_as_asked_only_to_two_decimals_or_more(decimals, typed, verdict):
    sheet = a_multiple(30, Const(1) / 3)
    sheet.decimals = decimals
    assert last_mark(sheet, f"v={typed}").verdict == verdict


def test_the_decimals_that_were_asked_for_are_never_too_few():
    assert last_mark(neuron(2), "delta.1.1=-0.06").verdict == "right"  # −0.0663, cut off
