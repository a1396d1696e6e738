"""The exam's calculator: the answer box's own arithmetic, and one memory."""

from decimal import Decimal

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalGroup

from tutor.engine.numbers import ZERO, places_for, shorten, show
from tutor.engine.reading import calculate
from tutor.engine.spelling import LONGEST
from tutor.errors import InputError
from tutor.ui.text import definitions, unbroken, wrap
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.entry import Entry
from tutor.ui.widgets.lines import Lines

_PLACES = 7
_SIGNS, _FUNCTIONS = "+ - * / ^ ( )", "sqrt exp ln log10 log2 tanh abs"
_HOW_TO_USE = [
    ("^k", "Start or stop calculating. Or click here."),
    ("enter", "Keep the result as m."),
    ("esc", "Go back to your answer."),
    ("m", "In an empty answer, type that result."),
]
_SUMS_LISTED = 20


class _SumBox(AnswerBox):
    """Straight after a result, a slash divides that result, where in any other empty box it opens the menu."""

    follows_a_result = False

    @property
    def takes_a_slash(self) -> bool:
        return (self.follows_a_result and not self.value) or super().takes_a_slash


class Calculator(VerticalGroup):
    def __init__(self) -> None:
        super().__init__()
        self.box = _SumBox()
        self._memory = ZERO
        self._kept: list[tuple[str, Decimal]] = []  # each sum and its value, the latest first
        self._result = Lines(self._draw_result)
        self._history = Lines(self._draw_history, classes="wide-only fill")
        self._entry = Entry(self.box)
        self._way_out = Lines(self._draw_way_out, classes="unless-wide")
        self._can_answer = False

    def compose(self) -> ComposeResult:
        yield from (self._entry, self._result, self._way_out, self._history)

    def show_state(self, *, is_open: bool, can_answer: bool) -> None:
        """`can_answer` says that the key m would type the memory as the answer, once this is closed."""
        self.set_class(is_open, "active")
        self._entry.ask("▸ Calculate  " if is_open else "  Calculate  ")
        self._can_answer = can_answer
        if is_open:
            self._way_out.redraw()
        else:
            self.box.follows_a_result = False

    @property
    def recalled(self) -> str:
        """The memory, as an answer."""
        places = max(_PLACES, places_for(self._memory, 3))  # a tiny value must not become 0
        value = shorten(self._memory, places).normalize() + 0
        in_full = f"{value:f}"
        return in_full if len(in_full) <= LONGEST else f"{value:.{_PLACES}e}"

    def keep(self) -> None:
        """Put the result in the memory, if there is a result."""
        if isinstance(value := self._value_or_objection(), Decimal):
            self._memory = value
            self._kept = [(self._sum, value), *self._kept][:_SUMS_LISTED]
            self.box.clear()
            self.box.follows_a_result = True
            self._history.redraw()

    def on_click(self) -> None:
        self.screen.set_focus(self.box, scroll_visible=False)

    def on_input_changed(self, event: AnswerBox.Changed) -> None:
        event.stop()
        self._result.redraw()
        self._way_out.redraw()
        self.screen.refresh_bindings()  # the footer says whether the menu takes one slash or two

    @property
    def _sum(self) -> str:
        """The sum that is typed. One that starts with /, * or ^ goes on from the memory."""
        typed = self.box.value.strip()
        return f"m{typed}" if self._kept and typed.startswith(("/", "*", "^")) else typed

    def _value_or_objection(self) -> Decimal | str:
        try:
            return calculate(self._sum, {"m": self._memory})
        except InputError as error:
            return str(error)

    def _draw_result(self, width: int) -> list[Text]:
        value, indent = self._value_or_objection(), Text("  ")
        if isinstance(value, Decimal):
            return [Text(f"  = {show(value, _PLACES)}", "strong")]
        if self._sum == "m/":
            return wrap("Type a number to divide m by, or / again for the menu.", width, "muted", indent)
        if self.box.value:
            return wrap(value, width, "muted", indent)
        return wrap(
            f"m = {show(self._memory, _PLACES)}    {unbroken(_SIGNS)} {unbroken(_FUNCTIONS)}", width, "muted", indent
        )

    def _draw_way_out(self, width: int) -> list[Text]:
        """Says how to close the calculator, since a narrow footer has no room for these keys."""
        if self.box.value:
            said = "Enter keeps the result. Esc closes this."
        elif self._kept and self._can_answer:
            said = "Esc closes this. Then m types the value."
        else:
            said = "Esc closes the calculator."
        return wrap(said, width, "muted", Text("  "))

    def _draw_history(self, width: int) -> list[Text]:
        sums = [line for typed, value in self._kept for line in wrap(f"{typed} = {show(value, _PLACES)}", width)]
        return [Text(), *(sums or definitions(_HOW_TO_USE, width))]
