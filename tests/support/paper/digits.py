"""How a learner shortens a number and writes it down."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from typing import NamedTuple

WIDE = Context(prec=400)  # enough for any float


def as_decimal(value):
    """Returns the value without the noise in a float's last digits."""
    return Decimal(f"{value + 0.0:.13g}")


def in_full(value):
    return f"{as_decimal(value):f}"


class Precision(NamedTuple):
    digits: int | None  # None keeps them all
    truncates: bool = False
    figures: bool = False  # the digits are significant figures, and not decimals

    def in_figures(self):
        """Returns the precision for a value that is too small for decimals: three significant figures or more."""
        return self._replace(digits=self.digits and max(self.digits, 3), figures=True)

    def cut(self, value):
        return float(self._shortened(value)) + 0.0

    def unit(self, value):
        """Returns one unit in the last place that is kept."""
        return 10.0 ** self._last_place(as_decimal(value)) if self.digits else 0

    def text(self, value, pads=False):
        """Writes a value. One that needed no shortening gets final zeros only with `pads`."""
        short = self._shortened(value)
        if short == as_decimal(value) and not pads:
            return in_full(value)
        if self.figures and short and (short.adjusted() < -4 or short.as_tuple().exponent > 0):
            return f"{short:e}"
        return f"{short or abs(short):f}"

    def _last_place(self, number):
        return number.adjusted() + 1 - self.digits if self.figures else -self.digits

    def _shortened(self, value):
        number = as_decimal(value)
        if self.digits is None:
            return number
        rounding = ROUND_DOWN if self.truncates else ROUND_HALF_UP
        return number.quantize(Decimal(1).scaleb(self._last_place(number)), rounding, WIDE)
