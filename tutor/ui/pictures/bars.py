"""Upright bars, each with its value on top."""

from math import ceil

from rich.text import Text

from tutor.engine.figures import Bars, Cell
from tutor.ui.pictures.canvas import Canvas
from tutor.ui.pictures.view import View
from tutor.ui.text import EIGHTHS

_WIDEST_PLACE, _MOST_ROWS, _LEAST_ROWS = 16, 24, 3
_AROUND = 3  # rows: a value above the bars, and the base line and the labels below


def draw_bars(figure: Bars, view: View, width: int, height: int) -> list[Text]:
    """Gives no lines if the bars do not fit. A bar shows a value's size, and its label shows the sign."""
    place = min(width // len(figure.bars), _WIDEST_PLACE)
    rows = min(height - _AROUND, _MOST_ROWS)
    if rows < _LEAST_ROWS:
        return []
    canvas = Canvas(place * len(figure.bars), rows + _AROUND)
    thickness = max(place * 3 // 5, 1)
    base = rows + 1
    canvas.trace([(0, base), (canvas.width - 1, base)], lit=False)
    for index, (label, id) in enumerate(figure.bars):
        left, size = index * place, abs(float(view.earned(id) or 0))
        eighths = round(min(size / figure.top, 1) * rows * 8)
        filled = ceil(eighths / 8)
        for row in range(filled):
            block = EIGHTHS[min(eighths - 8 * row, 8)] * thickness
            canvas.write(left + (place - thickness) // 2, base - 1 - row, block, "warn" if id in view.lit else "accent")
        value = view.cell(Cell(id))
        canvas.place(left + (place - len(value)) // 2, base - 1 - filled, value)
        canvas.write(left + (place - len(label)) // 2, base + 1, label, "muted")
    return canvas.lines()
