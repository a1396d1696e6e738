"""The edges of marking, reading and diagnosis. The expected values were worked by hand."""

import math
from decimal import Decimal

import pytest

from tests.support.sheets import case, last_mark, layer, network
from tutor.engine.answers import Choice
from tutor.engine.calculus import derivative
from tutor.engine.drift import drift
from tutor.engine.formula import Call, Const, Ref
from tutor.engine.notation import in_symbols
from tutor.engine.reading import read_formula, read_number
from tutor.engine.rework import Habit, Rework
from tutor.engine.several import split_values
from tutor.engine.worksheet import Step, Worksheet
from tutor.errors import InputError


@pytest.mark.parametrize(("typed", "verdict"), [("0.98", "imprecise"), ("0.980", "wrong"), ("0.95", "wrong")])
def test_working_to_two_decimals_excuses_only_an_answer_that_has_two(typed, verdict):
    # 0.159 + 0.259 − 0.155 − 0.255 + 1 = 1.008, and 0.15 + 0.25 − 0.16 − 0.26 + 1 = 0.98
    sheet = network([0.3, 0.7, 0.5, 0.5], layer([[0.53, 0.37, -0.31, -0.51]], "linear", [1]))
    assert last_mark(sheet, f"z.1.1={typed}").verdict == verdict


@pytest.mark.parametrize(
    ("bias", "typed", "verdict", "mistakes"),
    [
        (0.004, "0.540", "wrong", ["bias-dropped"]),
        (0.004, "0.549", "imprecise", []),  # as far out, but no mistake gives it
        (0.003, "0.540", "imprecise", ["bias-dropped"]),
    ],
)
def test_a_mistake_to_three_figures_is_wrong_only_beyond_likely_rounding(bias, typed, verdict, mistakes):
    # 0.1505 + 0.1525 + 0.1305 + 0.10695 = 0.54045, and shortening the four could move it by 0.004 at worst.
    sheet = network([0.35, 0.25, 0.45, 0.15], layer([[0.43, 0.61, 0.29, 0.713]], "linear", [bias]))
    mark = last_mark(sheet, f"z.1.1={typed}")
    assert (mark.verdict, mark.mistakes) == (verdict, mistakes)


@pytest.mark.parametrize(
    ("function", "worst"), [("ln", math.log(0.018 / 0.008)), ("exp", math.exp(0.028) - math.exp(0.018))]
)
def test_rounding_is_allowed_for_on_whichever_side_it_does_more_harm(function, worst):
    sheet = Worksheet()
    p = sheet.add(Step("p", "p", "", Const(Decimal("0.018")), ""))
    sheet.add(Step("f", "f", "", Call(function, p), ""))
    assert float(drift(Rework(sheet, {}), sheet.find("f"), Habit(2), {})) == pytest.approx(worst)


@pytest.mark.parametrize("typed", ["20", "6"])  # 2 × 10, or 2 × 3
def test_a_second_mistake_is_named_on_the_wrong_value_or_on_the_right_one(typed):
    sheet = network([1], layer([[3]], "relu"), layer([[2]], "linear", [1]))
    mark = last_mark(sheet, "a.1.1=10", f"a.2.1={typed}")
    assert (mark.verdict, mark.mistakes[:1]) == ("wrong", ["bias-dropped"])


def test_a_mistake_made_across_one_layer_and_no_other_is_found():
    sheet = network([1], layer([[1], [2]], "linear", [3, 5]), layer([[1, 1]], "linear", [17]))
    finding = last_mark(sheet, "a.2.1=20").findings[0]  # 1 + 2 + 17
    assert finding.mistake.id == "bias-dropped"
    assert sorted(step.id for step, _ in finding.suspect.made) == ["z.1.1", "z.1.2"]


@pytest.mark.parametrize(("typed", "verdict"), [("(0.62)", "right"), ("(0.6)", "imprecise"), ("(0.7)", "wrong")])
def test_brackets_round_a_number_do_not_loosen_its_marking(typed, verdict):
    assert last_mark(case("forward-sigmoid"), f"a.1.1={typed}").verdict == verdict  # σ(0.5) = 0.622459…


@pytest.mark.parametrize("typed", ["log10 2/3", "log2 8/2"])
def test_a_log_of_a_bare_fraction_could_mean_two_things_in_any_base(typed):
    with pytest.raises(InputError, match=rf"could mean {typed.split()[0]}\("):
        read_number(typed)


def test_a_row_of_three_is_not_taken_for_a_decimal_comma():
    assert split_values("1,2,3; 4,5,6", 7) == ["1", "2", "3", "4", "5", "6"]


@pytest.mark.parametrize(("typed", "verdict"), [("a", "right"), ("b", "wrong"), ("curve", "wrong")])
def test_a_letter_means_its_own_option_though_another_has_it_as_a_word(typed, verdict):
    sheet = Worksheet()
    sheet.add(Step("edge", "edge", "", Const(1), "", answer=Choice(("straight", "a curve", "none"))))
    assert last_mark(sheet, f"edge={typed}").verdict == verdict


@pytest.mark.parametrize(("loss", "written"), [("0.5w^2", "w"), ("-0.5w^2", "−w"), ("-w", "−1")])
def test_a_derivative_shows_a_1_only_where_it_stands_alone(loss, written):
    assert in_symbols(derivative(read_formula(loss, ["w"]), "w"), {}.__getitem__) == written


@pytest.mark.parametrize(("symbol", "squared"), [("x₁", "x₁²"), ("x₁⁽¹⁾", "(x₁⁽¹⁾)²"), ("R²", "(R²)²")])
def test_a_power_does_not_run_into_another_superscript(symbol, squared):
    assert in_symbols(Ref("x", symbol) ** 2, {}.__getitem__) == squared


MAGNIFIED = network([1], layer([[0.5]], "sigmoid"), layer([[40]], "linear"), layer([[3]], "linear"))  # σ = 0.622459…


def test_a_typed_value_may_be_looked_up_again_to_more_digits():
    assert last_mark(MAGNIFIED, "a.1.1=0.62", "z.2.1=24.900").verdict == "right"  # 40 × 0.6225


def test_working_to_four_decimals_is_right_however_it_is_magnified():
    assert last_mark(MAGNIFIED, "z.3.1=74.700").verdict == "right"  # 3 × 40 × 0.6225, for 74.695


def test_a_decimal_in_arithmetic_is_trusted_to_its_last_place_and_no_further():
    verdicts = [last_mark(MAGNIFIED, f"a.1.1=1/(1+{power})").verdict for power in ("0.607", "0.606", "0.608")]
    assert [verdict == "right" for verdict in verdicts] == [True, True, False]  # e^−0.5 = 0.60653…


def test_a_given_is_exact_however_many_decimals_it_has():
    assert last_mark(network([100], layer([[0.12345]], "linear")), "z.1.1=12.360").verdict == "wrong"


@pytest.mark.parametrize("typed", [".", "()", ", and"])
def test_punctuation_alone_picks_no_option(typed):
    with pytest.raises(InputError, match="not an option"):
        Choice(("yes", "no")).read(typed)
