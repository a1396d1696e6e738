"""A value that comes from another valid way of working is not wrong."""

from decimal import Decimal

import pytest

from tests.engine.small_sheets import one_step, verdicts
from tests.support.sheets import SKILLS, last_mark, layer, network
from tutor.engine.formula import Const
from tutor.problems.files import from_keys


@pytest.mark.parametrize(
    ("skill", "seed", "pair"),
    [
        ("softmax.cross-entropy", 2, "exp.1=7.388"),  # 2.718²
        ("softmax.cross-entropy", 2, "exp.1=7.40"),  # 2.72²
        ("perceptron.bound", 2, "bound=14.003"),  # 3.742²
        ("perceptron.bound", 2, "radius-squared=14.003"),
        ("activations.vanishing", 2, "sigmoid=0.00983"),  # 0.315⁴, to three figures at each factor
        ("losses.penalty", 27, "objective=26.6"),  # 26.55
        ("losses.binary", 2, "loss=0.166"),  # ln(1/0.85), from 1.18
    ],
)
def test_another_valid_route_is_not_wrong(skill, seed, pair):
    assert last_mark(SKILLS[skill].draw(seed)[1], pair).verdict in ("right", "imprecise")


def test_eta_may_be_multiplied_first_when_the_gradient_has_a_minus_in_front():
    """ηδ = 0.1 × −0.0297 is cut to −0.0029, so the new weight is 1.2 − 0.0029 × 3.25. The exact one is 1.1903."""
    sheet = network([3.25], layer([[1.2]], "sigmoid", [-0.483]), target=0, loss="half-squared", eta=0.1, delta_sign=-1)
    assert last_mark(sheet, "delta.1.1=-0.0297", "dw.1.1.1=0.0965", "w.1.1.1=1.1906").verdict == "imprecise"


def test_a_mean_may_be_taken_term_by_term():
    """To three figures, 1.63/2 + 2.37/2 is 0.815 + 1.19."""
    sheet = one_step((Const(Decimal("1.63")) + Const(Decimal("2.37"))) / 2)
    assert verdicts(sheet, "v", "2.01", "2.03") == "iw"


def test_a_sigmoid_may_be_found_as_one_minus_its_mirror_image():
    """σ(−2) is 0.1192. To three figures, 1 + e^−2 is 1.14, and 1 − 1/1.14 is 0.123."""
    assert verdicts(network([-2], layer([[1]], "sigmoid")), "a.1.1", "0.123", "0.133") == "iw"


LOGITS = from_keys({"kind": "softmax", "logits": [-0.5, 0.5, 3], "class": 3}).build()


def test_the_largest_logit_may_be_subtracted_first():
    pairs = ["exp.1=0.0302", "exp.2=0.0821", "exp.3=1", "sum=1.1123", "p.3=0.899", "loss=0.106"]
    assert {last_mark(LOGITS, *pairs[:count]).verdict for count in range(1, 7)} == {"right"}
    assert "valid to subtract the largest logit" in last_mark(LOGITS, "exp.3=1").message
    assert last_mark(LOGITS, "exp.3=1", "sum=22.341").verdict == "wrong"


def test_the_two_routes_through_a_softmax_cannot_be_mixed():
    mark = last_mark(LOGITS, "exp.1=0.607", "exp.3=1")
    assert (mark.verdict, "earlier values" in mark.message) == ("wrong", True)


def test_a_shifted_exponential_that_a_mistake_gives_too_earns_nothing():
    mark = last_mark(from_keys({"kind": "softmax", "logits": [1, -2]}).build(), "exp.1=1")
    assert (mark.verdict, mark.mistakes) == ("imprecise", ["not-exponentiated"])


def test_a_probability_may_be_one_minus_the_others_unless_it_is_tiny():
    small, tiny = (from_keys({"kind": "softmax", "logits": [0, gap]}).build() for gap in (-5.3, -7.6))
    assert verdicts(small, "p.2", "0.00530") + verdicts(tiny, "p.2", "0.000540") == "iw"  # 0.00497 and 0.000500


def test_a_power_may_be_multiplied_out_unless_it_is_very_high():
    low, high = (one_step(Const(Decimal("1.013")) ** times) for times in (15, 30))
    assert verdicts(low, "v", "1.1800") + verdicts(high, "v", "1.4300") == "iw"  # 1.2138 and 1.4733


def test_the_smallest_logit_may_be_subtracted_too():
    sheet = from_keys({"kind": "softmax", "logits": [1.5, 2.7, 3]}).build()
    assert verdicts(sheet, "sum", "8.802", after=["exp.1=1", "exp.2=3.320", "exp.3=4.482"]) == "r"


def test_a_bipolar_sigmoid_near_0_may_take_its_exponential_from_a_table():
    sheet = from_keys(
        {"kind": "network", "x": [1], "layers": [{"weights": [[-0.044]], "activation": "bipolar-sigmoid"}]}
    ).build()
    assert verdicts(sheet, "a.1.1", "-0.0220", "-0.0196", "-0.0170") == "riw"  # 2/(1 + 1.04) − 1


def test_a_guess_does_not_start_another_route():
    mark = last_mark(LOGITS, "exp.1=0")  # e^−3.5 = 0.03 rounds to it
    assert (mark.verdict, mark.other_route) == ("wrong", None)


def test_an_imprecise_value_does_not_tie_the_learner_to_a_route():
    assert last_mark(LOGITS, "exp.1=0.6", "exp.3=1").verdict == "right"


def test_a_route_through_the_logarithm_of_a_typed_zero_is_left_out():
    """The loss is ln(1 + e⁹) = 9.00012. It can't be found as ln S − ln e^z₁ if e^z₁ was typed as 0."""
    sheet = from_keys({"kind": "softmax", "logits": [-9, 0], "class": 1}).build()
    assert last_mark(sheet, "exp.1=0.000", "p.1=0.000123", "loss=9.002").verdict == "right"
