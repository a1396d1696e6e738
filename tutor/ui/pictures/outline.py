"""A network's layers from afar: its units, the bundle of wires between each two layers, and what is being counted."""

from itertools import pairwise

from rich.text import Text

from tutor.engine.figures import Cell, Entry, LayerOutline, Outline, Table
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


def draw_outline(figure: Outline, view: View, width: int, height: int) -> list[Text]:
    return (
        _in_columns(figure, view, width, height)
        or _in_rows(figure, view, width, height)
        or draw_table(_as_table(figure), view, width, height)
    )


def _units(figure: Outline, layer: LayerOutline, view: View, most: int) -> list[Text]:
    """A layer that is too wide, or whose width is the question, shows only its ends."""
    has_bias = figure.biased and layer is not figure.layers[0]
    ring = "lit" if view.in_play(layer.size.id) else ""
    bias_style = "lit" if view.in_play(layer.own.id) else "muted"
    bias = ("b", bias_style) if has_bias else " "
    unit = Text.assemble(("(", ring), bias, (")", ring))
    if layer.units is not None and layer.units <= most:
        return [unit] * layer.units
    places = most if layer.units else min(most, 3)  # any more could be more than the answer
    return [unit] * (places // 2) + [_MORE] + [unit] * ((places - 1) // 2)


def _in_columns(figure: Outline, view: View, width: int, height: int) -> list[Text]:
    layers = figure.layers
    margin = (
        max(max(len(layer.title), view.width(layer.own, 3), view.width(layer.size, 3)) for layer in layers) // 2 + 1
    )
    pitch = min((width - 2 * margin) // (len(layers) - 1), _WIDEST)
    caption = _CAPTION + (_BIAS_CAPTION if figure.biased else "")
    has_caption = height >= 12 and len(caption) <= width and not view.bare
    word_rows = 3 if any(layer.own.id for layer in layers) else 2  # the titles, the sizes, and what the units hold
    if has_caption:
        word_rows += 1
    room = height - word_rows
    if pitch < max(_NARROWEST, 2 * margin - 1) or room < 3:
        return []
    widest = max(layer.units or 3 for layer in layers)
    apart = 2 if room >= min(2 * widest - 1, 13) else 1
    columns = [_units(figure, layer, view, min((room + apart - 1) // apart, _MOST_UNITS)) for layer in layers]
    rows = max((len(column) - 1) * apart + 1 for column in columns)
    canvas = Canvas(width, rows + word_rows)
    first = (width - pitch * (len(layers) - 1)) // 2
    centres = [first + pitch * index for index in range(len(layers))]
    middle = 1 + (rows - 1) // 2

    def centre(x: int, y: int, text: Text) -> None:
        canvas.place(x - text.cell_len // 2, y, text)

    wired_rows = []
    for layer, x, column in zip(layers, centres, columns, strict=True):
        top = middle - (len(column) - 1) * apart // 2
        placed = {top + apart * index: unit for index, unit in enumerate(column)}
        for y, unit in placed.items():
            centre(x, y, unit)
        wired_rows.append([y for y, unit in placed.items() if unit is not _MORE])
        centre(x, 0, Text(layer.title, "muted"))
        centre(x, rows + 1, view.cell(layer.size))
        centre(x, rows + 2, view.cell(layer.own))
    reach = 3 if pitch < 24 else 5
    for layer, (start, end), (senders, receivers) in zip(
        layers[1:], pairwise(centres), pairwise(wired_rows), strict=True
    ):
        lit = view.in_play(layer.wires.id)
        for y in senders:
            canvas.trace([(start + 2, y), (start + reach, y), (start + reach, middle), (end - reach, middle)], lit=lit)
        for y in receivers:
            canvas.trace([(end - reach, middle), (end - reach, y), (end - 2, y)], lit=lit)
        if layer.wires.id:
            centre(
                (start + end + 1) // 2,
                middle - 1,
                view.cell(layer.wires._replace(id="", label=layer.wires.label.strip())),
            )
            if view.reached(layer.wires.id):
                centre((start + end + 1) // 2, middle + 1, view.cell(Cell(layer.wires.id)))
    if has_caption:
        centre(width // 2, canvas.height - 1, Text(caption, "muted"))
    return canvas.lines()


def _in_rows(figure: Outline, view: View, width: int, height: int) -> list[Text]:
    """For a narrow screen, the layers run down the page with the wires between them."""
    if 2 * len(figure.layers) - 1 > height:
        return []
    titles = max(len(layer.title) for layer in figure.layers) + 1
    units_width = 3 * _UNITS_IN_A_ROW
    words = titles + units_width + 1
    needed = words + max(view.width(layer.size, 3) for layer in figure.layers)
    between = (view.width(layer.wires, 3) + 2 + view.width(layer.own, 3) for layer in figure.layers)
    needed = max(needed, titles + 3 + max(between))
    if needed > width:
        return []
    canvas = Canvas(needed, 2 * len(figure.layers) - 1)
    for index, layer in enumerate(figure.layers):
        y = 2 * index
        canvas.write(titles - 1 - len(layer.title), y, layer.title, "muted")
        for at, unit in enumerate(_units(figure, layer, view, _UNITS_IN_A_ROW)):
            canvas.place(titles + 3 * at, y, Text(" … ", "muted") if unit is _MORE else unit)
        canvas.place(words, y, view.cell(layer.size))
        if index:
            lit = view.in_play(layer.wires.id)
            canvas.write(titles + 1, y - 1, "┃" if lit else "│", "accent" if lit else "faint")
            canvas.place(titles + 3, y - 1, view.cell(layer.wires))
            canvas.place(titles + 5 + view.width(layer.wires, 3), y - 1, view.cell(layer.own))
    return canvas.lines()


def _as_table(figure: Outline) -> Table:
    def entry(cell: Cell) -> Entry:
        return Ref(cell.id, cell.label) if cell.id else ""

    layers = figure.layers
    table = Table(
        ["layer", "", "units"], [[layer.title, layer.size.label.strip(" ="), entry(layer.size)] for layer in layers]
    )
    for cells in ([layer.wires for layer in layers], [layer.own for layer in layers]):
        if heading := next((cell.label.strip() for cell in cells if cell.id), ""):
            table.add_column(heading, [entry(cell) for cell in cells])
    return table
