"""The marking rule, case by case. The expected values were worked separately from the engine."""

import re
from decimal import Decimal

import pytest

from tests.engine.small_sheets import a_value, an_update, one_step, verdicts
from tests.support.sheets import SKILLS, case, last_mark, layer, network
from tutor.engine.answers import Number
from tutor.engine.formula import Const
from tutor.engine.marking import Marker
from tutor.engine.worksheet import Step, Worksheet
from tutor.problems.files import from_keys


@pytest.mark.parametrize(
    ("problem", "pairs", "verdict"),
    [
        # σ(0.5) = 0.622459…
        *(("forward-sigmoid", [f"a.1.1={typed}"], "right") for typed in ("0.62", "0.623", "0.6224", "62.2%")),
        ("forward-sigmoid", ["a.1.1=0.6224593312018546"], "right"),
        ("forward-sigmoid", ["a.1.1=1/(1+0.607)"], "right"),
        ("forward-sigmoid", ["a.1.1=1/(1+e^-0.5)"], "right"),
        ("forward-sigmoid", ["a.1.1=1/(1+0.6)"], "imprecise"),
        ("forward-sigmoid", ["a.1.1=0.621"], "imprecise"),  # e^-0.5 taken as 0.61
        ("forward-sigmoid", ["a.1.1=622/1000"], "right"),
        ("forward-sigmoid", ["a.1.1=0.32*2"], "imprecise"),
        ("forward-sigmoid", ["a.1.1=0.7"], "wrong"),
        ("forward-sigmoid", ["a.1.1=0.632"], "wrong"),
        ("forward-sigmoid", ["a.1.1=six"], "unreadable"),
        # Short, exact numbers must be equal.
        ("forward-relu", ["a.2.1=3.500"], "right"),
        ("forward-relu", ["a.2.1=7/2"], "right"),
        *(("forward-relu", [f"a.2.1={typed}"], "wrong") for typed in ("3.501", "3.49", "4", "3")),
        # Follow-through, from a rounded value and from a wrong one.
        ("forward-sigmoid", ["a.1.1=0.62", "a.1.2=0.73", "z.2.1=0.35"], "right"),
        ("forward-sigmoid", ["a.1.1=0.62", "a.1.2=0.73", "z.2.1=0.3535"], "right"),
        ("forward-sigmoid", ["a.1.1=0.378", "a.2.1=0.527"], "carried"),
        ("forward-sigmoid", ["a.1.1=0.378", "a.2.1=0.587"], "right"),
        ("forward-sigmoid", ["a.1.1=0.378", "a.2.1=0.9"], "wrong"),
        ("forward-sigmoid", ["a.1.1=what", "a.2.1=0.587"], "right"),
        ("forward-relu", ["z.1.1=-1", "a.1.1=0"], "right"),
        # Mazur: ∂L/∂w = 0.000438…, δ = 0.1384…, and a weight goes from 0.15 to 0.14978.
        ("mazur", ["dw.1.1.1=0"], "imprecise"),
        ("mazur", ["dw.1.1.1=0.000"], "imprecise"),
        ("mazur", ["dw.1.1.1=4.39e-4"], "right"),
        ("mazur", ["dw.2.1.1=0.08"], "imprecise"),
        ("mazur", ["w.1.1.1=0.150"], "imprecise"),
        ("mazur", ["w.1.1.1=0.1498"], "right"),
        ("mazur", ["w.1.1.1=0.14971"], "wrong"),  # the change is 32% out
        ("mazur", ["w.1.1.1=0.149783"], "imprecise"),
    ],
)
def test_verdict(problem, pairs, verdict):
    assert last_mark(case(problem), *pairs).verdict == verdict


def test_an_imprecise_value_says_which_earlier_one_needs_more_and_the_rework_is_accepted():
    sheet = network([1], layer([[7.8]], "sigmoid"), loss="binary-cross-entropy", target=1)  # y = 0.99959
    mark = last_mark(sheet, "a.1.1=1.000", "delta.1.1=0.000")
    assert mark.verdict == "imprecise"
    assert "5 decimals" in mark.message
    assert "more digits of y too: use 0.999590" in mark.message
    assert last_mark(sheet, "a.1.1=1.000", "delta.1.1=-0.00041").verdict == "right"


def test_digits_that_a_mistake_gives_too_earn_nothing_unless_they_are_the_plain_rounding():
    sheet = network([1], layer([[1.2336]], "linear", [0.0003]))  # 1.2339, or 1.2336 with no bias
    assert last_mark(sheet, "a.1.1=1.234").verdict == "right"
    sheet = network([1], layer([[1.2331]], "linear", [0.0008]))
    mark = last_mark(sheet, "a.1.1=1.233")
    assert (mark.verdict, mark.mistakes) == ("imprecise", ["bias-dropped"])


def test_arithmetic_that_spells_out_a_mistake_is_wrong_however_close_it_comes():
    sheet = network([1], layer([[-0.4]], "tanh"), loss="half-squared", target=-0.68)
    mark = last_mark(sheet, "a.1.1=-0.38", "delta.1.1=(-0.38+0.68)*(1-(-0.4)^2)")  # 0.252, for 0.257
    assert (mark.verdict, mark.mistakes[0]) == ("wrong", "slope-of-z")


def test_the_neighbour_of_a_short_exact_value_earns_nothing():
    sheet = network([1], layer([["ln 3"]], "sigmoid"))
    assert [last_mark(sheet, f"a.1.1={typed}").verdict for typed in ("0.75", "0.76")] == ["right", "imprecise"]


def test_a_value_that_is_tiny_by_design_goes_by_significant_figures():
    sheet = Worksheet()
    sheet.add(Step("g", "g", "", (Const(1) / 4) ** 10, "", answer=Number(tiny=True)))  # 9.5367e-7
    verdicts = {typed: last_mark(sheet, f"g={typed}").verdict for typed in ("9.5e-7", "0.25^10", "1e-6", "0", "3.8e-6")}
    assert list(verdicts.values()) == ["right", "right", "imprecise", "imprecise", "wrong"]


def test_a_value_within_one_percent_is_never_wrong():
    assert verdicts(a_value("0.77777777"), "v", "0.77010", "0.78550", "0.76990", "0.78570") == "iiww"


def test_an_updated_weight_is_judged_by_its_change():
    sheet = an_update(5, 0.001, 0.77777777)  # 4.99922222
    assert verdicts(sheet, "w", "4.999222", "4.999216", "4.999200", "4.999", "5.000") == "riwri"


def test_a_change_that_the_decimals_hide_is_sent_back_on_both_sides():
    assert verdicts(an_update(5, 0.001, 0.27777777), "w", "5.000", "4.999", "4.9997") == "iir"  # 4.99972


def test_a_weight_that_has_settled_is_judged_by_its_change_since_the_start():
    keys = {"kind": "descent", "loss": "(w - 1/3)^2", "start": {"w": 2}, "eta": 0.3, "steps": 12}  # 0.333361
    assert verdicts(from_keys(keys).build(), "w@12", "0.333", "0.3330", "0.3450", "0.3600") == "rriw"


def test_a_tiny_value_is_judged_by_its_figures():
    sheet = network([1], layer([[-12]], "sigmoid"))  # 6.1442e-6
    assert verdicts(sheet, "a.1.1", "6.14e-6", "6.1e-6", "6e-6", "0.000", "6.80e-6", "6.14e-5") == "rriiww"


@pytest.mark.parametrize(
    ("value", "too_short", "enough"),
    [
        ("1234.567", "1235", "1234.6"),
        ("12345.678", "1.2e4", "12346"),
        ("2.3456", "2.3", "2.35"),
        ("23.456", "23", "23.5"),
        ("0.06123", "0.06", "0.061"),
        ("0.61234", "0.6", "0.61"),
        ("0.006123", "0.01", "0.006"),
        ("0.0004123", "0.000", "0.0004"),
        ("0.00006123", "0.00006", "0.000061"),
        ("123456789.1", "1.2e8", "1.23e8"),
    ],
)
def test_an_answer_needs_enough_figures(value, too_short, enough):
    assert verdicts(a_value(value), "v", too_short, enough)[1] == "r"
    assert verdicts(a_value(value), "v", too_short) != "r"


def test_zero_is_right_only_for_a_value_too_small_to_matter():
    assert verdicts(a_value("5e-16"), "v", "0") + verdicts(a_value("2e-15"), "v", "0") == "ri"


def test_exact_arithmetic_may_be_rounded_to_three_figures_and_no_further():
    sheet = network([4.5], layer([[2.9]], "linear"))  # 13.05
    assert verdicts(sheet, "z.1.1", "13.05", "13.1", "13", "13.06", "13.2", "14") == "rriwww"


def test_a_mistake_within_one_percent_is_wrong_unless_rounding_could_give_its_digits():
    # 0.1505 + 0.1525 + 0.1305 + 0.10695 = 0.54045 without the bias.
    for bias, typed, expected in ((0.002, "0.540", "i"), (0.002, "0.5405", "i"), (0.002, "0.54045", "w")):
        sheet = network([0.35, 0.25, 0.45, 0.15], layer([[0.43, 0.61, 0.29, 0.713]], "linear", [bias]))
        mark = last_mark(sheet, f"z.1.1={typed}")
        assert (mark.verdict[0], mark.mistakes[0]) == (expected, "bias-dropped")
    assert verdicts(network([1], layer([[1.237]], "linear", [0.008])), "z.1.1", "1.237", "1.238") == "wi"


@pytest.mark.parametrize(
    ("skill", "id", "places"),
    [("forward.sigmoid", "a.1.1", 2), ("softmax.probabilities", "p.1", 3), ("forward.sigmoid", "a.1.1", 4)],
)
def test_a_closer_value_is_never_judged_worse(skill, id, places):
    sheet = SKILLS[skill].draw(22)[1]
    for side in (1, -1):
        values = (
            f"{round(float(sheet.exact[id]), places) + side * step / 10**places:.{places}f}" for step in range(40)
        )
        marks = [last_mark(sheet, f"{id}={value}") for value in values]
        ranks = ["riw".index(mark.verdict[0]) for mark in marks if not (mark.mistakes or mark.other_route)]
        assert ranks == sorted(ranks)


def test_a_slowly_changing_weight_over_two_epochs():
    x, unit = [[1, 2], [2, 1], [-1, -2]], layer([[0.1, -0.2]], "sigmoid", [0])
    sheet = network(x, unit, loss="squared", target=[1, 0, 0], eta=0.1, epochs=2)  # −0.01672
    assert verdicts(sheet, "b.1.1@2", "-0.0167", "-0.0172", "-0.0214") == "riw"


@pytest.mark.parametrize("typed", ["0.4579001", "0.45600", "0.459"])
def test_the_advice_never_asks_for_fewer_digits_than_were_typed(typed):
    mark = last_mark(SKILLS["backprop.neuron"].draw(187971)[1], f"w.1.1.1={typed}")  # 0.45296
    asked_for = [int(places) for places in re.findall(r"(\d+) decimals", mark.message)]
    assert mark.verdict == "imprecise"
    assert all(places > len(typed) - 2 for places in asked_for)


def test_arithmetic_that_gives_the_value_is_right_whatever_numbers_it_uses():
    sheet = network([1], layer([[0.6224593312]], "linear"))
    assert verdicts(sheet, "z.1.1", "1/(1+e^-0.5)", "1/(1+e^-0.7)") == "rw"


@pytest.mark.parametrize("typed", ["2.03*10^1", "2.03 × 10¹", "2.03x10^(1)", "203*10^-1"])
def test_a_power_of_ten_is_marked_alike_however_it_is_written(typed):
    sheet = SKILLS["losses.penalty"].draw(3)[1]
    written, plain = (last_mark(sheet, f"objective={each}") for each in (typed, "2.03e1"))
    assert (written.verdict, written.message) == (plain.verdict, plain.message)


def test_five_figures_of_a_mistake_are_not_rounding():
    sheet = network(["1/3"], layer([[1.7]], "linear", [0.001]))  # 0.567667, or 0.566667 without the bias
    assert verdicts(sheet, "z.1.1", "0.5667", "0.56667") == "iw"


@pytest.mark.parametrize(
    ("skill", "seed", "id", "arithmetic", "value"),
    [("descent.function", 47, "x@2", "-0.8+0.158", "-0.642"), ("losses.penalty", 174, "objective", "20.3+3.6", "23.9")],
)
def test_honest_arithmetic_is_marked_no_more_harshly_than_its_value(skill, seed, id, arithmetic, value):
    assert "w" not in verdicts(SKILLS[skill].draw(seed)[1], id, arithmetic, value)


def test_a_mistake_is_named_where_only_a_negligible_epsilon_keeps_its_result_from_being_short():
    sheet = from_keys(
        {"kind": "descent", "loss": "(3w + 1.2)^2", "start": {"w": -1.5}, "eta": 0.1, "optimiser": "adagrad"}
    ).build()
    mark = Marker(sheet).mark(sheet.find("w"), "-1.6")  # the first step is η long, and this one goes uphill
    assert "ascent" in mark.mistakes


@pytest.mark.parametrize(("typed", "verdict"), [("(0.62)", "right"), ("(0.6)", "imprecise"), ("(0.7)", "wrong")])
def test_brackets_round_a_number_do_not_loosen_its_marking(typed, verdict):
    assert last_mark(case("forward-sigmoid"), f"a.1.1={typed}").verdict == verdict  # σ(0.5) = 0.622459…


def test_a_bare_whole_number_for_a_long_value_is_a_guess():
    assert [last_mark(a_value("0.62246"), f"v={typed}").is_guess for typed in ("1", "0.6")] == [True, False]


def test_zero_is_never_right_for_a_value_that_is_tiny_by_design():
    assert verdicts(one_step(Const(Decimal("5e-16")), answer=Number(tiny=True)), "v", "0") == "i"


def test_a_negligible_given_excuses_only_its_own_effect():
    sheet = Worksheet()
    epsilon = sheet.given("epsilon", "ε", Decimal("1e-8"))
    sheet.negligible.add(epsilon.id)
    sheet.add(Step("v", "v", "", Const(Decimal("3.5")) + epsilon, ""))
    assert verdicts(sheet, "v", "3.5", "3.503") == "ri"


def test_typed_arithmetic_must_reach_an_exact_value_exactly():
    assert verdicts(a_value("7.5"), "v", "7.4+0.1", "7.4+0.105") == "ri"


def test_a_short_decimal_in_typed_arithmetic_excuses_no_large_error():
    assert verdicts(a_value("0.62246"), "v", "2.1/3.1") == "w"  # 0.677


def test_one_decimal_may_be_rounded_but_not_cut_off():
    assert verdicts(a_value("0.68123"), "v", "0.7", "0.6") == "iw"
