"""A network as columns of cards joined by wires, as fully as the room allows."""

from collections.abc import Iterator
from itertools import accumulate

from rich.text import Text

from tutor.engine.figures import Network, Unit
from tutor.ui.pictures.canvas import Canvas, Point
from tutor.ui.pictures.cards import Card, Chip, Spacing, ids
from tutor.ui.pictures.view import View

_SPACINGS = [Spacing(6, 3, 9), Spacing(6, 2, 5), Spacing(5, 2, 5), Spacing(4, 1, 3), Spacing(0, 1, 3)]

Column = list[Card | Chip]


def draw_network(network: Network, view: View, width: int, height: int) -> list[Text]:
    if max(len(network.inputs), *(len(layer.units) for layer in network.layers)) >= height:
        return []
    tallest = 0
    for columns, spacing in _arrangements(network, view):
        needed = max(len(network.inputs), *(sum(box.height for box in column) for column in columns)) + 1
        tallest = tallest or needed
        widths = [
            max(len(layer.title), *(box.width() for box in column))
            for layer, column in zip(network.layers, columns, strict=True)
        ]
        widths.insert(0, max(view.width(cell, 0) for cell in network.inputs) + 1)
        if needed <= height and sum(widths) + spacing.wire * len(columns) <= width:
            # As tall as its fullest form, whichever is drawn, so that what is below it stays still.
            canvas = Canvas(width, min(tallest, height))
            _paint(canvas, network, view, columns, widths, spacing.wire, (width, min(tallest, height)))
            return canvas.lines()
    return []


def _arrangements(network: Network, view: View) -> Iterator[tuple[list[Column], Spacing]]:
    """Fullest first: everything; details only for the unit in play; then cards only for the units in play."""

    def holds(unit: Unit, these: set[str]) -> bool:
        return bool(these & ids(unit.weights, unit.values, *unit.details))

    def box(unit: Unit, fullness: int, spacing: Spacing) -> Card | Chip:
        if fullness >= 2 or holds(unit, view.wanted) or (fullness == 1 and view.lit & ids(unit.weights)):
            return Card(unit, view, spacing, details=fullness == 3 or bool(view.wanted & ids(*unit.details)))
        return Chip(unit, view)

    for fullness in (3, 2, 1, 0):
        for spacing in _SPACINGS:
            yield (
                [[box(unit, fullness, spacing) for unit in layer.units] for layer in network.layers],
                spacing,
            )


def _paint(
    canvas: Canvas,
    network: Network,
    view: View,
    columns: list[Column],
    widths: list[int],
    wire: int,
    size: Point,
) -> None:
    margin = (size[0] - sum(widths) - wire * len(columns)) // 2
    lefts = list(accumulate((width + wire for width in widths), initial=margin))
    tops = _stack(columns, size[1])
    ports = [
        [top + box.port for box, top in zip(*pair, strict=True)] for pair in zip(columns, tops, strict=True)
    ]
    ports.insert(0, _input_rows(len(network.inputs), ports[0], size[1]))
    if widths[0] >= 5:
        canvas.write(margin, 0, "input", "muted")
    for cell, y in zip(network.inputs, ports[0], strict=True):
        canvas.place(margin, y, view.cell(cell))
    for index, (layer, column) in enumerate(zip(network.layers, columns, strict=True)):
        left, wires, lit = lefts[index + 1], [], []
        canvas.write(left + (widths[index + 1] > len(layer.title)), 0, layer.title, "muted")
        for box, top, to_y in zip(column, tops[index], ports[index + 1], strict=True):
            box.draw(canvas, left, top, widths[index + 1])
            for sender, on_edge in box.unit.wires.items():
                y, bus = ports[index][sender], left - wire // 2 - 1
                wires.append([(left - wire, y), (bus, y), (bus, to_y), (left - 1, to_y)])
                if any(map(view.in_play, on_edge)):
                    lit.append(wires[-1])
        canvas.trace(wires, "faint")
        canvas.trace(lit, "accent", heavy=True)


def _stack(columns: list[Column], height: int) -> list[list[int]]:
    """Each box's top row. Shorter columns hang so that their wires centre on the tallest one's."""
    offsets = [list(accumulate((box.height for box in column), initial=0)) for column in columns]
    middles = [
        (column[0].port + rows[-2] + column[-1].port) // 2
        for column, rows in zip(columns, offsets, strict=True)
    ]
    tallest = max(range(len(columns)), key=lambda index: offsets[index][-1])
    tops = []
    for rows, middle in zip(offsets, middles, strict=True):
        start = min(max(1 + middles[tallest] - middle, 1), height - rows[-1])
        tops.append([start + row for row in rows[:-1]])
    return tops


def _input_rows(count: int, receivers: list[int], height: int) -> list[int]:
    if count == len(receivers):
        return receivers
    pitch = 2 if 2 * count <= height else 1
    span = pitch * (count - 1)
    first = min(max((receivers[0] + receivers[-1] - span) // 2, 1), height - 1 - span)
    return list(range(first, first + span + 1, pitch))
