"""A network's layers from afar, with the block that is being counted lit."""

from itertools import pairwise, product

from rich.text import Text

from tutor.engine.figures import Cell, Tiers
from tutor.ui.pictures.braille import Ink
from tutor.ui.pictures.canvas import Canvas
from tutor.ui.pictures.view import View

_WIDEST, _NARROWEST = 22, 14  # from one layer to the next
_WORD_ROWS = 4


def draw_tiers(figure: Tiers, view: View, width: int, height: int) -> list[Text]:
    tiers, pitch = figure.tiers, min(width // len(figure.tiers), _WIDEST)
    rows = min(height - _WORD_ROWS, 9) - 1 | 1
    if pitch < _NARROWEST or rows < 3:
        return []
    canvas = Canvas(pitch * len(tiers), rows + _WORD_ROWS)
    centres = [pitch * index + pitch // 2 for index in range(len(tiers))]
    dots = [_dots(tier.units, rows) for tier in tiers]

    def centre(x: int, y: int, text: Text) -> None:
        canvas.place(x - text.cell_len // 2, y, text)

    def lit(cell: Cell) -> bool:
        return view.in_play(cell.id)

    for tier, (start, end), (senders, receivers) in zip(tiers[1:], pairwise(centres), pairwise(dots), strict=True):
        ink = Ink(canvas.width, rows)
        for (from_y, sender), (to_y, receiver) in product(senders.items(), receivers.items()):
            if "┊" not in (sender, receiver):
                ink.line((start + 1.3, from_y), (end - 1.3, to_y), dashed=not lit(tier.wires))
        ink.lay(canvas, 0, 1, "accent" if lit(tier.wires) else "faint")
        centre((start + end) // 2, rows + 2, view.cell(tier.wires))
    for tier, x, column in zip(tiers, centres, dots, strict=True):
        centre(x, 0, Text(tier.title, "muted"))
        for y, glyph in column.items():
            on = lit(tier.own) or tier.size.id in view.wanted
            canvas.write(x, 1 + y, glyph.replace("○", "●") if on else glyph, "lit" if on else "")
        centre(x, rows + 1, view.cell(tier.size))
        centre(x, rows + 3, view.cell(tier.own))
    return canvas.lines()


def _dots(units: int | None, rows: int) -> dict[int, str]:
    """Each glyph by its row. A wide layer shows only its ends."""
    most = min(rows // 2 + 1, 4)
    if units is None or units > most:
        ends = {0, rows - 1} | ({2, rows - 3} if rows > 5 else set())
        return dict.fromkeys(ends, "○") | {rows // 2: "┊"}
    return {rows // 2 - (units - 1) + 2 * index: "○" for index in range(units)}
