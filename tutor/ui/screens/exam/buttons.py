"""The buttons under a question, named as on the real exam's console."""

from rich.style import Style
from rich.text import Text

from tutor.ui.text import width_of

# The key, the name, a shorter name, and the action of the screen.
_BUTTONS = [
    ("enter", "Save & Next", "Save & Next", "save_and_next"),
    ("^y", "Mark for Review & Next", "Mark for Review", "mark_and_next"),
    ("^u", "Clear Response", "Clear", "clear_response"),
]


def buttons(width: int) -> list[Text]:
    """One row, in the fullest form that fits."""
    in_full = [Text("  ").join(_button(f" {key}", name, action) for key, name, _, action in _BUTTONS)]
    if width_of(in_full) <= width:
        return in_full
    return [Text(" ").join(_button("", short, action) for _, _, short, action in _BUTTONS)]


def _button(key: str, name: str, action: str) -> Text:
    """A click runs the action itself, as its key may mean something else while the calculator is in use."""
    button = Text.assemble((key, "accent"), f" {name} ", style="bar")
    button.stylize(Style(meta={"@click": f"screen.{action}"}))
    return button
