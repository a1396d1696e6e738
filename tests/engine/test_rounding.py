"""How much rounding on the way is allowed for. The expected values were worked separately from the engine."""

from decimal import Decimal

import pytest

from tests.engine.small_sheets import verdicts
from tests.support.sheets import last_mark, layer, network
from tutor.engine.formula import Const
from tutor.engine.worksheet import Step, Worksheet
from tutor.problems.files import from_keys

MAGNIFIED = network([1], layer([[0.5]], "sigmoid"), layer([[40]], "linear"), layer([[3]], "linear"))  # σ = 0.622459…


def test_beyond_one_percent_only_three_figures_excuse_a_value():
    sheet = network([0.3333], layer([[1]], "relu"), layer([[1]], "linear", [-0.26]))  # 0.0733
    assert verdicts(sheet, "z.2.1", "0.072000", "0.075000", "0.069000", "0.078000") == "iiww"


def test_a_value_ten_percent_out_is_wrong_unless_the_typed_digits_give_it():
    sheet = network([1], layer([[0.5]], "sigmoid"), layer([[1]], "linear", [-0.62]))  # 0.0024593
    assert verdicts(sheet, "z.2.1", "0.0026900", "0.0027200", "0.0020000", "0.002", "0.003") == "iwwri"


def test_a_small_number_on_the_way_is_carried_by_its_figures():
    for small, expected in (("0.0281", "w"), ("0.0311", "i")):
        sheet = Worksheet()
        on_the_way = sheet.add(Step("small", "small", "", Const(Decimal(small)) / 3, ""))
        sheet.add(Step("v", "v", "", 7 * on_the_way, ""))
        assert verdicts(sheet, "v", f"{float(small) / 3 * 7 * 0.97:.6f}") == expected


def test_rounding_may_put_a_right_value_out_by_half_a_percent_or_two_in_the_last_place():
    # σ is cut off to 0.622, or e^−0.5 to 0.606, which gives 0.623.
    for bias, typed, expected in ((-19, "5.880", "r"), (-22, "2.880", "i")):
        sheet = network([1], layer([[0.5]], "sigmoid"), layer([[40]], "linear", [bias]))  # 24.8984 + bias
        assert verdicts(sheet, "z.2.1", typed) == expected
    for weight, typed, expected in ((4, "0.088", "r"), (6, "0.132", "i")):
        sheet = network([1], layer([[0.5]], "sigmoid"), layer([[weight]], "linear", [-0.6 * weight]))
        assert verdicts(sheet, "z.2.1", typed) == expected  # for 0.08984 and 0.13476


def test_more_digits_than_were_carried_are_right_if_three_figures_agree():
    assert verdicts(MAGNIFIED, "z.2.1", "24.880000", "24.868000") == "ri"  # 24.898373


def test_a_typed_value_may_be_looked_up_again_to_more_digits():
    assert verdicts(MAGNIFIED, "z.2.1", "24.900", "24.800", after=["a.1.1=0.62"]) == "rr"  # 40 × 0.6225, or × 0.62


def test_working_to_four_decimals_is_right_however_it_is_magnified():
    assert verdicts(MAGNIFIED, "z.3.1", "74.700") == "r"  # 3 × 40 × 0.6225, for 74.695


def test_a_given_may_be_shortened_only_if_it_is_long():
    for weight, expected in ((0.013, "w"), (0.0131, "i")):
        sheet = network([100], layer([[weight]], "linear"))
        assert verdicts(sheet, "z.1.1", "1.2500") == expected


@pytest.mark.parametrize(("typed", "verdict"), [("0.98", "imprecise"), ("0.980", "wrong"), ("0.95", "wrong")])
def test_working_to_two_decimals_excuses_only_an_answer_that_has_two(typed, verdict):
    # 0.159 + 0.259 − 0.155 − 0.255 + 1 = 1.008, and 0.15 + 0.25 − 0.16 − 0.26 + 1 = 0.98
    sheet = network([0.3, 0.7, 0.5, 0.5], layer([[0.53, 0.37, -0.31, -0.51]], "linear", [1]))
    assert last_mark(sheet, f"z.1.1={typed}").verdict == verdict


def test_rounding_that_switches_a_relu_off_is_honest():
    sheet = network([0.02], layer([[0.02]], "relu"), layer([[3]], "linear", [1]), loss="output")  # z = 0.0004
    assert verdicts(sheet, "delta.1.1", "3.000", "0.000") == "ri"


def test_rounding_is_allowed_for_over_as_many_steps_as_anyone_works_by_hand():
    # Each step is cut off to three decimals, which loses 0.0009 of it, so 90 steps end 0.081 short.
    keys = {"kind": "descent", "loss": "-0.0019w", "start": {"w": 0}, "eta": 1}
    short, long = (from_keys(keys | {"steps": steps}).build() for steps in (90, 150))
    assert verdicts(short, "w@90", "0.090") + verdicts(long, "w@150", "0.150") == "iw"


def after_taking_away(number, kept, *, as_given=False):
    """Returns a sheet on which v = number − kept + 1/30, so that rounding the number shows plainly in v."""
    sheet, number = Worksheet(), Decimal(number)
    ref = sheet.given("n", "n", number) if as_given else sheet.add(Step("n", "n", "", Const(number) / 1, ""))
    sheet.add(Step("v", "v", "", ref + Const(1 / Decimal(30) - Decimal(kept)), ""))
    return sheet


def test_a_number_that_is_all_but_short_loses_nothing_in_rounding():
    assert verdicts(after_taking_away("4.9000000001", "4.8"), "v", "0.13900") == "w"  # 0.13333
    assert verdicts(after_taking_away("4.9011", "4.8"), "v", "0.14100") == "i"  # 0.13443


def test_a_given_with_three_decimals_is_used_as_it_stands():
    assert verdicts(after_taking_away("1.234", "1.134", as_given=True), "v", "0.13900") == "w"


def test_a_tiny_or_saturated_value_on_the_way_excuses_no_gross_error():
    softmax = from_keys({"kind": "softmax", "logits": [1, 2, 8], "class": 1}).build()  # p = 0.0009 and L = 7.003
    assert verdicts(softmax, "loss", "-7.00", "14.0", "0.70", "3.04") == "wwww"
    assert verdicts(network([0.002], layer([[0.3]], "tanh")), "a.1.1", "-0.000600", "0.00600") == "ww"


def test_a_small_value_may_be_out_by_three_in_its_last_decimal():
    sheet = network([0.003], layer([[1]], "tanh"), layer([[5]], "linear"))  # 0.015, and e^z to three figures is 1.00
    assert verdicts(sheet, "z.2.1", "0.018", "0.019") == "iw"


def test_large_values_may_be_rounded_to_three_figures():
    sheet = from_keys({"kind": "softmax", "logits": [10.2, -11.7, 2.8]}).build()  # 26903.2 + 0.000008 + 16.4
    assert verdicts(sheet, "sum", "26900", after=["exp.1=26900", "exp.2=0.00000829", "exp.3=16.4"]) == "i"
    sheet = network([1000], layer([[2.3454]], "linear"), loss="half-squared", target=0)
    assert verdicts(sheet, "dw.1.1.1", "2.33e6", after=["delta.1.1=2340"]) == "i"


def test_three_figures_may_leave_a_far_smaller_value_where_terms_cancel():
    sheet = network([1.2, 1.5, 1.6], layer([[-0.07, 0.73, -0.64]], "tanh"))  # −0.084 + 1.095 − 1.024 = −0.013
    assert verdicts(sheet, "z.1.1", "-0.00400", "-0.00300", "-0.0040000") == "iww"  # −0.084 + 1.10 − 1.02


def test_paths_that_cancel_exactly_may_leave_their_rounding():
    sheet = from_keys({"kind": "graph", "equations": ["h = w/w", "L = h*x"], "values": {"x": 1.4, "w": 0.38}}).build()
    # 1.4 × 2.632 − 1.4 × 0.38/0.1444 is 3.685 − 3.684 on paper.
    assert verdicts(sheet, "grad.w", "0", "0.0010000", "0.5", "3.684") == "riww"


def test_paths_that_cancel_exactly_may_leave_the_rounding_of_three_decimals():
    sheet = from_keys({"kind": "graph", "equations": ["h = w/w", "L = h*x"], "values": {"x": 9.4, "w": 13.6}}).build()
    # 1/13.6 is 0.07353, which may be written as 0.074 on one path and 0.073 on the other. 9.4 × 0.001 is left.
    assert verdicts(sheet, "grad.w", "0.009", "0.691") == "iw"


def test_a_gradient_that_rounds_to_0_leaves_an_adaptive_optimiser_where_it_is():
    sheet = from_keys(
        {"kind": "descent", "loss": "0.0002w^2", "start": {"w": 1}, "eta": 0.2, "optimiser": "adagrad"}
    ).build()
    assert verdicts(sheet, "w", "0.800", "1.000", "1.00000") == "riw"
