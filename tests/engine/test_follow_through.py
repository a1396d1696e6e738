"""Later steps follow on from what was typed earlier, whether it was right, imprecise or wrong."""

import pytest

from tests.engine.small_sheets import add_step
from tests.support.sheets import last_mark, layer, network
from tutor.engine.formula import Const
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.files import from_keys


@pytest.fixture
def sheet():
    """v = a + b, where a = 0.571429 and b = 2."""
    sheet = Worksheet()
    add_step(sheet, "v", add_step(sheet, "a", Const(4) / 7) + add_step(sheet, "b", Const(2)))
    return sheet


def test_an_imprecise_value_may_be_worked_again_beside_a_wrong_one(sheet):
    assert last_mark(sheet, "a=0.6", "b=5", "v=5.571429").verdict == "carried"


@pytest.mark.parametrize(("b", "off_track"), [("2", False), ("2.01", True)])
def test_an_imprecise_value_is_taken_to_build_on_a_wrong_one(sheet, b, off_track):
    mark = last_mark(sheet, f"b={b}", "v=2.6")  # both 2.571 and 2.581 round to it
    assert (mark.verdict, mark.off_track) == ("imprecise", off_track)


def test_a_mistake_made_on_the_learners_own_wrong_value_is_preferred():
    sheet = Worksheet()
    u = add_step(sheet, "u", Const(3))
    add_step(sheet, "v", 7 * u + 1, Mistake("not-updated", 23 * u + 4), Mistake("point-slipped", 7 * u + 3))
    assert last_mark(sheet, "u=10", "v=73").mistakes == ["point-slipped"]  # 7×10 + 3, and not 23×3 + 4


def test_a_label_does_not_follow_on_from_rounding_that_was_not_asked_for():
    sheet = from_keys({"kind": "perceptron", "x": [1], "weights": [-0.004]}).build()
    assert last_mark(sheet, "z=0.00", "y=1").verdict == "wrong"


@pytest.mark.parametrize(("typed", "verdict"), [("0.59286", "imprecise"), ("0.59265", "right")])
def test_a_value_is_not_right_just_because_it_follows_from_a_likely_mistake(typed, verdict):
    """δ(h₂) is 0.00817, and the updated weight makes it 0.00793. The new weight is 0.6 − 0.9 × δ(h₂)."""
    layers = layer([[0.1, 0.8], [0.4, 0.6]], "sigmoid"), layer([[0.3, 0.9]], "sigmoid")
    sheet = network([0.35, 0.9], *layers, target=0.5, loss="half-squared", eta=1)
    earlier = "a.2.1=0.690", "delta.2.1=0.0406", "delta.1.2=0.00793"
    assert "First check for “updated weight used too early”" in last_mark(sheet, *earlier).message
    assert last_mark(sheet, *earlier, f"w.1.2.2={typed}").verdict == verdict


def test_a_value_that_is_sent_back_for_matching_a_likely_mistake_lists_it():
    """∂L/∂y is 1.5 × 0.49041 + 3 × 0.27582 = 1.56309. With ε inside the root, y is 0.27573, and that gives 1.5628."""
    keys = {"kind": "descent", "loss": "0.3x^2 + 1.5x y + 1.5y^2", "start": {"x": 0.5, "y": 0.3}, "eta": 0.01}
    keys |= {"steps": 2, "optimiser": "rmsprop", "epsilon": 0.01, "state": {"s.x": 0.6, "s.y": 0.2}}
    mark = last_mark(from_keys(keys).build(), "dy=1.65", "x=0.490", "s.y=0.452", "y=0.275", "dy@2=1.5628")
    assert (mark.verdict, mark.mistakes) == ("imprecise", ["epsilon-misplaced"])
    assert "follows from" not in mark.message  # the typed values give 1.560


@pytest.mark.parametrize("typed", ["25100", "2.51e4"])
def test_a_large_value_may_be_the_learners_own_to_three_figures(typed):
    """The squared errors add up to 24756.5. Those that were typed, to three figures, add up to 25052.3."""
    keys = {"kind": "perceptron", "x": [[1, 3], [2, 3], [-1, -1]], "weights": [0, 1], "bias": -0.5}
    sheet = from_keys(keys | {"target": [-1, 1, -1], "rule": "adaline"}).build()
    earlier = "loss=12.3", "loss@2=1640", "w.1@2=77.5", "w.2@2=113", "b@2=36.5", "z@3=-154", "loss@3=23400"
    assert last_mark(sheet, *earlier, f"total={typed}").verdict == "imprecise"
    assert last_mark(sheet, *earlier, "total=26100").verdict == "wrong"
