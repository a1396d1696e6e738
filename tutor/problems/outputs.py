"""An output beside its target, as a loss sees it."""

from decimal import Decimal
from typing import NamedTuple

from tutor.engine.formula import BySign, Const, Formula

_NEARLY_ONE = Const(1 - Decimal("1e-12"))


class Output(NamedTuple):
    y: Formula
    t: Formula
    label: Decimal  # the value of t, which decides the terms of a cross-entropy worth writing
    exact_complement: Formula | None = None  # 1 − y without subtracting

    @property
    def complement(self) -> Formula:
        """1 − y, found another way where y is too near 1 for the subtraction to leave any digits."""
        if self.exact_complement is None:
            return 1 - self.y
        return BySign(self.y - _NEARLY_ONE, 1 - self.y, 1 - self.y, self.exact_complement)
