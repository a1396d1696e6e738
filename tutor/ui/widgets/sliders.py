"""Rows of sliders: ↑ and ↓ choose one, ← and → move it, and a click puts it in a place."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from tutor.ui.text import pickable

_LONGEST_TRACK = 31
_PER_ROW = 10_000  # a click's target is its row times this, plus its position


class SliderRow(NamedTuple):
    symbol: str
    value: str
    position: int
    positions: int


def slider_lines(rows: Sequence[SliderRow], chosen: int, width: int, value_width: int) -> list[Text]:
    symbol_width = max(len(row.symbol) for row in rows)
    track = min(width - symbol_width - value_width - 6, _LONGEST_TRACK)
    lines = []
    for index, row in enumerate(rows):
        words, rail = ("lit", "accent") if index == chosen else ("", "faint")
        label = f"{'▸' if index == chosen else ' '} {row.symbol:{symbol_width}} {row.value:>{value_width}}  "
        line = pickable(Text(label, words), index * _PER_ROW + row.position)
        knob = round(row.position / (row.positions - 1) * (track - 1))
        cells = [Text("●" if cell == knob else "─", rail) for cell in range(track)]
        for cell, text in enumerate(cells):
            pickable(text, index * _PER_ROW + round(cell / (track - 1) * (row.positions - 1)))
        lines.append(Text.assemble(line, *cells))
    return lines


def clicked(target: int) -> tuple[int, int]:
    """Returns the row and the position that a click on the sliders means."""
    return divmod(target, _PER_ROW)
