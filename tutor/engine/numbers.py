"""Decimal numbers: comparing, shortening and showing them.

Arithmetic is Python's default decimal context. Its 28 digits keep decimal givens exact and the
cost of a step bounded, and its exponents reach far past e^±1000.
"""

from decimal import ROUND_HALF_UP, Context, Decimal

from tutor.errors import InputError

Value = Decimal | tuple[Decimal, ...]

ZERO, ONE = Decimal(0), Decimal(1)
SHOWN_PLACES = 4

_LARGEST_EXPONENT = 5000
_TRUSTED = Context(prec=20)  # the last digits of 3 × (1/3) are noise
_CALCULATOR_NOISE = Decimal("1e-12")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾")


def in_range(value: Decimal) -> Decimal:
    """Returns the value. Raises InputError if it is so large or small that working with it could overflow."""
    if not value:
        return value if abs(value.adjusted()) <= _LARGEST_EXPONENT else ZERO  # 0e9999999
    if abs(value.adjusted()) > _LARGEST_EXPONENT:
        raise InputError(f"That number is too {'large' if value.adjusted() > 0 else 'small'} to work with.")
    return value


def same(a: Decimal, b: Decimal) -> bool:
    """Whether two values are equal, as far as a calculator or a float could tell."""
    return a == b or abs(a - b) <= _CALCULATOR_NOISE * abs(a)


def decimals(value: Decimal) -> int:
    """Returns how many decimal places it takes to write the value out."""
    return max(0, -int(_TRUSTED.normalize(value).as_tuple().exponent))


def places_written(value: Decimal) -> int:
    """Returns the decimal places that the value was written with, counting final zeros: 3 for 0.620, and −2 for 1e2."""
    return -int(value.as_tuple().exponent)


def endless(value: Decimal) -> bool:
    """Whether the value, like 1/3, has to be shortened to be written as a decimal."""
    return len(_TRUSTED.normalize(value).as_tuple().digits) > 17


def unit(places: int) -> Decimal:
    """Returns 1 in the last of so many decimal places: 0.01 for 2."""
    return ONE.scaleb(-places)


def shorten(value: Decimal, places: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    return value.scaleb(places).to_integral_value(rounding).scaleb(-places)


def places_for(value: Decimal, figures: int) -> int:
    """Returns how many decimal places hold this many significant figures of the value."""
    return figures - 1 - value.adjusted() if value else 0


def show(value: Decimal, places: int = SHOWN_PLACES) -> str:
    """Writes a short value in full, and a long one to `places` decimals and at least three significant figures."""
    value = _TRUSTED.normalize(value)
    if not value:
        return "0"
    if not -7 < value.adjusted() < 15:
        text = f"{value:.{min(SHOWN_PLACES, len(value.as_tuple().digits) - 1)}e}".replace("+", "")
    elif decimals(value) <= places + 1:
        text = f"{value:f}"
    else:
        places = max(places, places_for(value, 3))
        text = f"{shorten(value, places):.{places}f}"
    return text.replace("-", "−")


def read_back(shown: str) -> Decimal:
    """Returns the value of a text that `show` or `fixed` wrote."""
    return Decimal(shown.replace("−", "-"))


def fixed(value: Decimal, places: int) -> str:
    """Writes a value to exactly this many decimals, with any final zeros."""
    return f"{shorten(value, places) + 0:.{places}f}".replace("-", "−")  # adding 0 turns −0 into 0


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def superscript(text: str) -> str:
    return text.translate(_SUPERSCRIPTS)
