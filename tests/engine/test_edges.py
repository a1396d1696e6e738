"""The edges of reading and of writing formulas. The expected values were worked by hand."""

import pytest

from tests.support.sheets import case, last_mark
from tutor.engine.answers import Choice
from tutor.engine.calculus import derivative
from tutor.engine.formula import Const, Ref
from tutor.engine.notation import in_symbols
from tutor.engine.reading import read_formula, read_number
from tutor.engine.several import split_values
from tutor.engine.worksheet import Step, Worksheet
from tutor.errors import InputError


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


@pytest.mark.parametrize("typed", [".", "()", ", and"])
def test_punctuation_alone_picks_no_option(typed):
    with pytest.raises(InputError, match="not an option"):
        Choice(("yes", "no")).read(typed)
