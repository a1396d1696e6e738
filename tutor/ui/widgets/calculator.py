"""The exam's calculator: the answer box's own arithmetic, and one memory."""

from decimal import Decimal

from rich.text import Text

from tutor.engine.numbers import ZERO, places_for, shorten, show
from tutor.engine.reading import calculate
from tutor.engine.spelling import LONGEST
from tutor.errors import InputError
from tutor.ui.text import fitted
from tutor.ui.widgets.answer_box import AnswerBox

_PLACES = 7
_FUNCTIONS = "+ - * / ^ ( )  sqrt  exp  ln  log10  log2  tanh  abs"


class Calculator:
    def __init__(self) -> None:
        self.box, self.memory = AnswerBox(), ZERO

    @property
    def recalled(self) -> str:
        """The memory, as an answer."""
        places = max(_PLACES, places_for(self.memory, 3))  # a tiny value must not become 0
        value = shorten(self.memory, places).normalize() + 0
        in_full = f"{value:f}"
        return in_full if len(in_full) <= LONGEST else f"{value:.{_PLACES}e}"

    def keep(self) -> None:
        if isinstance(value := self._value(), Decimal):
            self.memory = value
            self.box.take()

    def draw(self, width: int) -> list[Text]:
        value, memory = self._value(), f"m = {show(self.memory, _PLACES)}"
        if isinstance(value, Decimal):
            below = Text.assemble("= ", (show(value, _PLACES), "strong"), (f"    {memory}", "muted"))
        else:
            below = Text(value if self.box.text else f"{memory}    {_FUNCTIONS}", "muted")
        return [
            Text.assemble(("▸ Calculator  ", "lit"), self.box.draw(width - 14)),
            fitted(Text.assemble("  ", below), width),
        ]

    def _value(self) -> Decimal | str:
        try:
            return calculate(self.box.text, {"m": self.memory})
        except InputError as error:
            return str(error)
