"""Numbers and arithmetic are read as people type them."""

import math
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.engine.numbers import show
from tutor.engine.reading import read_number
from tutor.engine.several import read_several
from tutor.errors import InputError

FORMS = {
    ".5": 0.5, "2.": 2, "+0.5": 0.5, "−0.25": -0.25, "- 0.25": -0.25, "(-0.25)": -0.25, "-1/4": -0.25,
    "1e-3": 0.001, "1E-3": 0.001, "0,5": 0.5, "0,622": 0.622, "z = 3": 3, "δ(h₁) ≈ -0.5": -0.5, "05": 5,
    "2*1+1*2-1": 3, "2×3": 6, "2x3": 6, "2(3)": 6, "(2)(3)": 6, "6÷4": 1.5, "1+2=3": 3, "50%": 0.5,
    "1/(1+e^-0.5)": 1 / (1 + math.exp(-0.5)), "1/(1+exp(-.5))": 1 / (1 + math.exp(-0.5)), "2e^-1": 2 / math.e,
    "-ln(0.6)": -math.log(0.6), "ln 3": math.log(3), "LN3": math.log(3), "ln 3 + 1": math.log(3) + 1,
    "ln(3)^2": math.log(3) ** 2, "log10(1000)": 3, "log2 8": 3, "sqrt(2)": 2**0.5, "√2": 2**0.5,
    "√2/2": 2**-0.5, "tanh(-0.3)": math.tanh(-0.3), "|1-3|": 2, "-2^2": -4, "2^3^2": 512, "2**3": 8,
    "½×(2.5 − 1)²": 1.125, "9.5×10⁻⁷": 9.5e-7, "2*-3": -6, "1--1": 2, "[1+1]*2": 4,
    "1,234,567": 1234567, "१.५": 1.5, "1/√e": math.e**-0.5, "0.622...": 0.622, "ln e^3": 3,
    "（-0.25）": -0.25, "０．８": 0.8, "2ˆ3": 8, "－１／４": -0.25, "２＊３＝６": 6, "0。5": 0.5,
    "2✕3": 6, "０，５": 0.5, "2х10⁺¹": 20,
    "2.03*10^1": 20.3, "1.38 x 10^(-1)": 0.138, "2*10^3+1": 2001, "2*e-1": 2 * math.e - 1, "2 e^-1": 2 / math.e,
    "e^2/11.107": math.e**2 / 11.107,
}  # fmt: skip


@pytest.mark.parametrize(("typed", "value"), FORMS.items())
def test_reads_what_people_type(typed, value):
    assert float(read_number(typed).value) == pytest.approx(value, rel=1e-12)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("1 1/2", ["1.5", "0.5"]),
        ("1½", ["1.5", "0.5"]),
        ("-ln 3/4", ["ln(3/4)", "ln(3)/4"]),
        ("1/(1+e^-1/2)", ["e^(-1/2)", "e^(-1)/2"]),
        ("log 2", ["ln", "log10"]),
        ("1.38 e-1", ["1.38e-1", "1.38*e-1"]),
        ("1.38e -1", ["1.38e-1", "1.38*e-1"]),
        ("1.38 E 2", ["1.38e2", "1.38*e*2"]),
        ("20·3", ["20.3", "20×3"]),
        ("1,234", ["1.234", "1234"]),
        ("1/2(3)", ["(a/b)×c", "a/(b×c)"]),
        ("sigmoid(0.5)", ["1/(1+e^-z)"]),
        ("σ(0.5)", ["1/(1+e^-z)"]),
        ("ReLU(2)", ["calculator"]),
        ("softmax(1,2)", ["calculator"]),
        ("0.5, 0.6", ["more than one"]),
        ("2 3", ["more than one"]),
        ("1.2.3", ["more than one decimal point"]),
        ("(1+2", ["not closed"]),
        ("1+", ["not finished"]),
        ("abc", ["abc"]),
        ("nan", ["nan"]),
        ("1/0", ["no value"]),
        ("ln 0", ["no value"]),
        ("9^9^9", ["no value"]),
        ("(" * 10_000, ["too long"]),
        (" ", ["Type a value"]),
    ],
)
def test_says_what_is_in_the_way(typed, said):
    with pytest.raises(InputError) as error:
        read_number(typed)
    assert all(part in str(error.value) for part in said)


@pytest.mark.parametrize(
    ("typed", "places"), [("0.620", 3), ("2.", 0), ("62.2%", 3), ("1.5e-3", 4), ("1.50×10⁻³", 5), ("1/(1+0.607)", 3)]
)
def test_keeps_how_precisely_it_was_typed(typed, places):
    assert read_number(typed).places == places


@pytest.mark.parametrize("typed", ["101,770", "1,01,770", "101770"])
def test_commas_group_the_digits_of_a_count(typed):
    assert read_number(typed, whole=True).value == 101770


@pytest.mark.parametrize(
    "typed",
    [
        "0.665, 0.245, 0.09",
        "[0.665,0.245,0.09]",
        "(0.665 0.245 0.09)",
        "0,665; 0,245; 9/100",
        "［０.665，0.245，0.09］",
    ],
)
def test_reads_several_values(typed):
    assert [float(reading.value) for reading in read_several(typed)] == [0.665, 0.245, 0.09]


@given(st.text("0123456789.,+-*/^()e%|² xln√=½", max_size=14) | st.text(max_size=8))
def test_any_text_gives_a_finite_value_or_a_clear_error(typed):
    with suppress(InputError):
        assert read_number(typed).value.is_finite()


@given(st.floats(-1e30, 1e30))
def test_a_shown_value_reads_back_to_three_figures(value):
    text = show(Decimal(value))
    assert text != "−0"
    assert float(read_number(text).value) == pytest.approx(value, rel=0.006, abs=0)


@pytest.mark.parametrize("typed", ["log10 2/3", "log2 8/2"])
def test_a_log_of_a_bare_fraction_could_mean_two_things_in_any_base(typed):
    with pytest.raises(InputError, match=rf"could mean {typed.split()[0]}\("):
        read_number(typed)
