"""Small screens that lie over another: a question to confirm, and the notice that the window is too small."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen

from tutor.ui.text import pressable, wrap
from tutor.ui.widgets.lines import Lines

Result = TypeVar("Result")

LEAST_WIDTH, LEAST_HEIGHT = 44, 20


def buttons(*keys: tuple[str, str, str]) -> Text:
    """Returns a dialog's keys as clickable text. Each is given as its name, how it is shown, and what it does."""
    return Text("   ").join(
        pressable(Text.assemble((f" {shown} ", "accent"), f"{does} ", style="bar"), key) for key, shown, does in keys
    )


class Dialog(ModalScreen[Result]):
    def dismiss(self, result: Result | None = None) -> AwaitComplete:
        """Closes the dialog, unless an exam's bell has done so. Textual would then close whichever screen is on top."""
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()


class Confirm(Dialog[bool]):
    """Only `y` agrees, so that an Enter that was typed ahead can't."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y,Y", "dismiss(True)"),
        Binding("escape,n,N,enter", "dismiss(False)"),
    ]

    def __init__(self, question: str, does: str, details: Sequence[Text] = ()) -> None:
        super().__init__()
        self._question, self._does, self._details = question, does, details

    def compose(self) -> ComposeResult:
        yield Lines(self._draw, classes="dialog")

    def _draw(self, width: int) -> list[Text]:
        keys = buttons(("y", "y", self._does), ("escape", "esc", "cancel"))
        details = [*self._details, Text()] if self._details else []
        return [*wrap(self._question, width, "strong"), Text(), *details, keys]


class TooSmall(ModalScreen[None]):
    """While it is open, keys do nothing and an exam's clock waits."""

    def compose(self) -> ComposeResult:
        said = f"nn-tutor needs {LEAST_WIDTH}×{LEAST_HEIGHT} or more. Make the window larger, or the text smaller."
        yield Lines(lambda width: wrap(said, width))
