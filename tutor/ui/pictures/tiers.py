"""A network's layers from afar: its units, the bundle of wires between each two layers, and what is being counted."""

from itertools import pairwise

from rich.text import Text

from tutor.engine.figures import Cell, Entry, Table, Tier, Tiers
from tutor.engine.formula import Ref
from tutor.ui.pictures.canvas import Canvas
from tutor.ui.pictures.table import draw_table
from tutor.ui.pictures.view import View

_WIDEST, _NARROWEST = 30, 15  # from one layer to the next
_MOST_UNITS = 12  # in a column
_UNITS_IN_A_ROW = 4
_MORE = Text(" ┊ ", "muted")  # stands for the units that are left out
_CAPTION = "Each unit is joined to every unit of the next layer."
_BIAS_CAPTION = " b is a bias."


def draw_tiers(figure: Tiers, view: View, width: int, height: int) -> list[Text]:
    return (
        _in_columns(figure, view, width, height)
        or _in_rows(figure, view, width, height)
        or draw_table(_as_table(figure), view, width, height)
    )


def _units(figure: Tiers, tier: Tier, view: View, most: int) -> list[Text]:
    """A layer that is too wide, or whose width is the question, shows only its ends."""
    has_bias = figure.biased and tier is not figure.tiers[0]
    ring = "lit" if view.in_play(tier.size.id) else ""
    bias_style = "lit" if view.in_play(tier.own.id) else "muted"
    bias = ("b", bias_style) if has_bias else " "
    unit = Text.assemble(("(", ring), bias, (")", ring))
    if tier.units is not None and tier.units <= most:
        return [unit] * tier.units
    places = most if tier.units else min(most, 3)  # any more could be more than the answer
    return [unit] * (places // 2) + [_MORE] + [unit] * ((places - 1) // 2)


def _in_columns(figure: Tiers, view: View, width: int, height: int) -> list[Text]:
    tiers = figure.tiers
    margin = max(max(len(tier.title), view.width(tier.own, 3), view.width(tier.size, 3)) for tier in tiers) // 2 + 1
    pitch = min((width - 2 * margin) // (len(tiers) - 1), _WIDEST)
    caption = _CAPTION + (_BIAS_CAPTION if figure.biased else "")
    has_caption = height >= 12 and len(caption) <= width and not view.bare
    word_rows = 3 if any(tier.own.id for tier in tiers) else 2  # the titles, the sizes, and what the units hold
    if has_caption:
        word_rows += 1
    room = height - word_rows
    if pitch < max(_NARROWEST, 2 * margin - 1) or room < 3:
        return []
    widest = max(tier.units or 3 for tier in tiers)
    apart = 2 if room >= min(2 * widest - 1, 13) else 1
    columns = [_units(figure, tier, view, min((room + apart - 1) // apart, _MOST_UNITS)) for tier in tiers]
    rows = max((len(column) - 1) * apart + 1 for column in columns)
    canvas = Canvas(width, rows + word_rows)
    first = (width - pitch * (len(tiers) - 1)) // 2
    centres = [first + pitch * index for index in range(len(tiers))]
    middle = 1 + (rows - 1) // 2

    def centre(x: int, y: int, text: Text) -> None:
        canvas.place(x - text.cell_len // 2, y, text)

    wired_rows = []
    for tier, x, column in zip(tiers, centres, columns, strict=True):
        top = middle - (len(column) - 1) * apart // 2
        placed = {top + apart * index: unit for index, unit in enumerate(column)}
        for y, unit in placed.items():
            centre(x, y, unit)
        wired_rows.append([y for y, unit in placed.items() if unit is not _MORE])
        centre(x, 0, Text(tier.title, "muted"))
        centre(x, rows + 1, view.cell(tier.size))
        centre(x, rows + 2, view.cell(tier.own))
    reach = 3 if pitch < 24 else 5
    for tier, (start, end), (senders, receivers) in zip(
        tiers[1:], pairwise(centres), pairwise(wired_rows), strict=True
    ):
        lit = view.in_play(tier.wires.id)
        for y in senders:
            canvas.trace([(start + 2, y), (start + reach, y), (start + reach, middle), (end - reach, middle)], lit=lit)
        for y in receivers:
            canvas.trace([(end - reach, middle), (end - reach, y), (end - 2, y)], lit=lit)
        if tier.wires.id:
            centre(
                (start + end + 1) // 2,
                middle - 1,
                view.cell(tier.wires._replace(id="", label=tier.wires.label.strip())),
            )
            if view.reached(tier.wires.id):
                centre((start + end + 1) // 2, middle + 1, view.cell(Cell(tier.wires.id)))
    if has_caption:
        centre(width // 2, canvas.height - 1, Text(caption, "muted"))
    return canvas.lines()


def _in_rows(figure: Tiers, view: View, width: int, height: int) -> list[Text]:
    """For a narrow screen, the layers run down the page with the wires between them."""
    if 2 * len(figure.tiers) - 1 > height:
        return []
    titles = max(len(tier.title) for tier in figure.tiers) + 1
    units_width = 3 * _UNITS_IN_A_ROW
    words = titles + units_width + 1
    needed = words + max(view.width(tier.size, 3) for tier in figure.tiers)
    between = (view.width(tier.wires, 3) + 2 + view.width(tier.own, 3) for tier in figure.tiers)
    needed = max(needed, titles + 3 + max(between))
    if needed > width:
        return []
    canvas = Canvas(needed, 2 * len(figure.tiers) - 1)
    for index, tier in enumerate(figure.tiers):
        y = 2 * index
        canvas.write(titles - 1 - len(tier.title), y, tier.title, "muted")
        for at, unit in enumerate(_units(figure, tier, view, _UNITS_IN_A_ROW)):
            canvas.place(titles + 3 * at, y, Text(" … ", "muted") if unit is _MORE else unit)
        canvas.place(words, y, view.cell(tier.size))
        if index:
            lit = view.in_play(tier.wires.id)
            canvas.write(titles + 1, y - 1, "┃" if lit else "│", "accent" if lit else "faint")
            canvas.place(titles + 3, y - 1, view.cell(tier.wires))
            canvas.place(titles + 5 + view.width(tier.wires, 3), y - 1, view.cell(tier.own))
    return canvas.lines()


def _as_table(figure: Tiers) -> Table:
    def entry(cell: Cell) -> Entry:
        return Ref(cell.id, cell.label) if cell.id else ""

    tiers = figure.tiers
    table = Table(
        ["layer", "", "units"], [[tier.title, tier.size.label.strip(" ="), entry(tier.size)] for tier in tiers]
    )
    for cells in ([tier.wires for tier in tiers], [tier.own for tier in tiers]):
        if heading := next((cell.label.strip() for cell in cells if cell.id), ""):
            table.add_column(heading, [entry(cell) for cell in cells])
    return table
