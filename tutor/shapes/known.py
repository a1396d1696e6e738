"""The values that a figure may show."""

from collections.abc import Callable, Container, Set
from dataclasses import dataclass
from decimal import Decimal

from tutor.engine.formula import Formula


@dataclass
class Known:
    """The values earned so far, and which are in play. By default there are none, as for a figure of constants."""

    shown: Callable[[str], str | None] = lambda _: None
    earned: Callable[[str], Decimal | None] = lambda _: None
    givens: Container[str] = ()  # known from the start, so no room need be kept for them
    wanted: Set[str] = frozenset()
    lit: Set[str] = frozenset()

    def in_play(self, id: str) -> bool:
        return id in self.wanted or id in self.lit

    def number(self, formula: Formula) -> Decimal | None:
        """Returns a formula's value, or None until all that it names is earned."""
        values = {id: value for id in formula.needs if (value := self.earned(id)) is not None}
        try:
            return formula.evaluate(values.__getitem__) if len(values) == len(formula.needs) else None
        except ArithmeticError:
            return None
