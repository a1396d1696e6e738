"""How easily an ordinary slip of arithmetic could give some value by chance."""

from decimal import Decimal
from math import log

from tutor.engine.numbers import decimals, unit

# A cause is stated as a fact only where the chance of a match like it is below one of these.
SURE_AT_THE_STEP = 0.03
SURE_OVER_UNTYPED_STEPS = 0.003  # this claim also says which step went wrong, and lets a drill fill others in
WORTH_SAYING = 0.2  # a guess about untyped steps is mentioned only where the chance is below this

# A slip is as likely to be too high as too low, and its size is spread evenly over two powers of ten.
_SPREAD = 2 * log(100)


def chance_of_hitting(typed: Decimal, right: Decimal, window: Decimal = Decimal(0)) -> float:
    """Returns the chance that a slip lands on the typed value, or in a `window` of that width round it.

    Few digits make it large: 4 for 5 has a chance of 11%, and 0.378 for 0.622 has 0.04%.
    """
    share_of_the_error = max(_spacing(typed, right), window) / abs(typed - right)
    return float(min(share_of_the_error, Decimal(_SPREAD))) / _SPREAD


def _spacing(typed: Decimal, right: Decimal) -> Decimal:
    """Returns the gap between the values that a slip could give: 1 among whole numbers, and 0.5 among halves."""
    last_place = unit(max(decimals(typed), min(decimals(right), decimals(typed) + 2)))
    in_fives = all(abs(value) < 1e15 and not value % (5 * last_place) for value in (typed, right))
    return 5 * last_place if in_fives else last_place
