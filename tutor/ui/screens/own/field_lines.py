"""How the form's fields are drawn: each on a line, and the advice about the one in hand."""

from collections.abc import Sequence

from rich.text import Text

from tutor.errors import printable
from tutor.practice.own.fields import Field
from tutor.ui.ascii import as_shown
from tutor.ui.screens.own.rows import Row
from tutor.ui.text import alert, fitted, indented, pickable, pressable, wrap

_LABEL = 16  # columns
_LEAST_ERROR = 50  # columns; with less room, an error starts under the label


def field_row(field: Field, text: str, error: str, width: int, *, in_hand: bool) -> Row:
    label = as_shown(field.label).ljust(_LABEL - 2)
    if in_hand:
        line = Text.assemble((f"▸ {label}", "lit"), _chooser(text) if field.choices else "", style="bar")
    else:
        value = Text(printable(text[:width])) if text else _placeholder(field, width - _LABEL)
        line = Text.assemble((f"  {label}", "muted"), value)
    indent = _LABEL - 2 if width - _LABEL >= _LEAST_ERROR else 2
    below = indented(alert(printable(error), width - indent), indent)
    return Row(fitted(line, width, pad=in_hand), range(_LABEL, width), below=below)


def advice(field: Field, text: str, width: int) -> list[Text]:
    """Says what to type in the field, or else lists its choices. A click picks a choice by its position."""
    note = wrap(field.notes.get(text if field.choices else "", ""), width)
    if not field.choices:
        return wrap(field.hint, width, "muted", Text(f"{field.label}  ", "accent")) + note
    lines = [Text()]
    for index, label in enumerate(field.choices):
        if lines[-1].cell_len + len(label) > width:
            lines.append(Text())
        lines[-1] += pickable(Text(label, "lit" if label == text else "muted"), index) + "   "
    return lines + note


def about_more(extra: Sequence[Field], width: int) -> list[Text]:
    return wrap(", ".join(field.label for field in extra), width, "muted", Text("→ shows  ", "accent"))


def _chooser(label: str) -> Text:
    earlier = Text("‹ ", "accent")
    later = Text.assemble((label, "strong"), (" › ", "accent"))
    return pressable(earlier, "left") + pressable(later, "right")


def _placeholder(field: Field, room: int) -> Text:
    """An empty field shows its hint, if that fits whole."""
    return Text(field.hint if len(field.hint) <= room else "", "hint")
