"""A network as columns of cards, which hold the weights where the edges have no room for them."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import product

from rich.text import Text

from tutor.engine.figures import Layer, Network, Unit
from tutor.ui.pictures.canvas import Canvas
from tutor.ui.pictures.network.card_column import Box, Column, Spacing
from tutor.ui.pictures.network.units import ids, is_too_deep
from tutor.ui.pictures.view import View

_MOST_WEIGHTS = 7  # on a card
_ROWS_TO_SPARE = 7  # before cards are set apart
_SPACINGS = [
    Spacing(reserve=7, gap=3, wire=11, aligned=True),
    Spacing(reserve=6, gap=2, wire=5, aligned=True),
    Spacing(reserve=5, gap=2, wire=5, aligned=True),
    Spacing(reserve=5, gap=2, wire=3, aligned=True),
    Spacing(reserve=4, gap=2, wire=3, aligned=False),
    Spacing(reserve=0, gap=2, wire=3, aligned=False),
    Spacing(reserve=0, gap=1, wire=3, aligned=False),
]


def draw_cards(network: Network, view: View, width: int, height: int) -> list[Text]:
    """Gives no lines if the network does not fit."""
    if max(len(network.inputs), *(len(layer.units) for layer in network.layers)) >= height:
        return []
    if is_too_deep(network, width):
        return []
    inputs_width = max(view.width(cell, 0) for cell in network.inputs) + 1
    if max(len(unit.weights) for layer in network.layers for unit in layer.units) > _MOST_WEIGHTS:
        return []
    for (layers, apart), spacing in product(_arrangements(network, view), _SPACINGS):
        if any(sum(box.height for box in boxes) >= height for boxes in layers):
            continue
        columns = [
            Column(layer.title, boxes, view, spacing, apart)
            for layer, boxes in zip(network.layers, layers, strict=True)
        ]
        needed = max(len(network.inputs), *(column.height for column in columns)) + 1
        spare = width - inputs_width - sum(column.width + spacing.wire for column in columns)
        if spare >= 0 and needed + apart * _ROWS_TO_SPARE <= height:
            canvas = Canvas(width, needed)
            _paint(canvas, network, view, columns, spare // 2, inputs_width, spacing.wire)
            return canvas.lines()
    return []


class _Fullness(IntEnum):
    UNITS_IN_PLAY = 1  # only the unit in play and those whose weights are needed are cards
    CARDS = 2  # all are, with gradients only where one is in play
    EVERYTHING = 3


def _arrangements(network: Network, view: View) -> Iterator[tuple[list[list[Box]], int]]:
    """Yields each layer's boxes and the number of rows between them, fullest first."""

    def box(unit: Unit, layer: Layer, fullness: _Fullness) -> Box:
        if fullness is _Fullness.EVERYTHING:  # cards in a layer match
            has_gradients = any(each.gradients for each in layer.units)
            return Box(unit, [unit.weights, unit.gradients] if has_gradients else [unit.weights])
        if any(map(view.matters, ids(unit.gradients))):
            return Box(unit, [unit.weights, unit.gradients])
        needed = view.bare or any(map(view.matters, ids(unit.weights)))
        is_card = fullness is _Fullness.CARDS or needed or view.wanted & ids(unit.weights, unit.values)
        return Box(unit, [unit.weights] if is_card else [])

    for fullness, apart in [(_Fullness.EVERYTHING, 1), *((fullness, 0) for fullness in reversed(_Fullness))]:
        yield [[box(unit, layer, fullness) for unit in layer.units] for layer in network.layers], apart


def _paint(
    canvas: Canvas, network: Network, view: View, columns: list[Column], margin: int, inputs_width: int, wire: int
) -> None:
    tops = _tops(columns, canvas.height)
    ports = [
        [top + offset + box.port for box, offset in zip(column.boxes, column.offsets, strict=False)]
        for column, top in zip(columns, tops, strict=True)
    ]
    senders = _input_rows(len(network.inputs), ports[0], canvas.height)
    if inputs_width + wire > len("input "):
        canvas.write(margin, 0, "input", "muted")
    for cell, y in zip(network.inputs, senders, strict=True):
        canvas.place(margin, y, view.cell(cell))
    start = margin + inputs_width
    left = start + wire
    for column, top, receivers in zip(columns, tops, ports, strict=True):
        column.draw(canvas, left, top)
        bus = left - wire // 2 - 1
        for box, to_y in zip(column.boxes, receivers, strict=True):
            for sender, wire_in in box.unit.wires.items():
                y = senders[sender]
                lit = any(map(view.in_play, ids(wire_in)))
                canvas.trace([(start, y), (bus, y), (bus, to_y), (left, to_y)], lit=lit)
        senders = receivers
        start = left + column.width - 1
        left = left + column.width + wire


def _tops(columns: list[Column], height: int) -> list[int]:
    """Returns each column's top row. Shorter columns hang so that their wires centre on the tallest one's."""

    def middle(column: Column) -> int:
        return (column.boxes[0].port + column.offsets[-2] + column.boxes[-1].port) // 2

    centre = 1 + middle(max(columns, key=lambda column: column.height))
    return [min(max(centre - middle(column), 1), height - column.height) for column in columns]


def _input_rows(count: int, receivers: list[int], height: int) -> list[int]:
    if count == len(receivers):
        return receivers
    pitch = 2 if 2 * count <= height else 1
    span = pitch * (count - 1)
    first = min(max((receivers[0] + receivers[-1] - span) // 2, 1), height - 1 - span)
    return list(range(first, first + span + 1, pitch))
