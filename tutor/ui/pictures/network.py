"""A network as columns of cards joined by wires, as fully as the room allows."""

from collections.abc import Iterator
from itertools import product

from rich.text import Text

from tutor.engine.figures import Network, Unit
from tutor.ui.pictures.canvas import Canvas
from tutor.ui.pictures.cards import Box, Column, Spacing, ids
from tutor.ui.pictures.view import View

_SPACINGS = [
    Spacing(reserve=7, gap=3, wire=11, aligned=True),
    Spacing(reserve=6, gap=2, wire=5, aligned=True),
    Spacing(reserve=5, gap=2, wire=5, aligned=True),
    Spacing(reserve=5, gap=2, wire=3, aligned=True),
    Spacing(reserve=4, gap=2, wire=3, aligned=False),
    Spacing(reserve=0, gap=2, wire=3, aligned=False),
    Spacing(reserve=0, gap=1, wire=3, aligned=False),
]


def draw_network(network: Network, view: View, width: int, height: int) -> list[Text]:
    if max(len(network.inputs), *(len(layer.units) for layer in network.layers)) >= height:
        return []
    inputs_width = max(view.width(cell, 0) for cell in network.inputs) + 1
    for layers, spacing in product(_arrangements(network, view), _SPACINGS):
        needed = max(len(network.inputs), *(sum(box.height for box in boxes) for boxes in layers)) + 1
        if needed > height:
            continue
        columns = [
            Column(layer.title, boxes, view, spacing)
            for layer, boxes in zip(network.layers, layers, strict=True)
        ]
        spare = width - inputs_width - sum(column.width + spacing.wire for column in columns)
        if spare >= 0:
            canvas = Canvas(width, needed)
            _paint(canvas, network, view, columns, spare // 2, inputs_width, spacing.wire)
            return canvas.lines()
    return []


def _arrangements(network: Network, view: View) -> Iterator[list[list[Box]]]:
    """Fullest first: everything; details only for the unit in play; then cards only for the units in play."""

    def box(unit: Unit, fullness: int) -> Box:
        detailed = fullness == 3 or view.wanted & ids(*unit.details)
        if (
            detailed
            or fullness == 2
            or view.wanted & ids(unit.values)
            or (fullness and view.lit & ids(unit.weights))
        ):
            return Box(unit, [unit.weights, *(unit.details if detailed else ())])
        return Box(unit, [])

    for fullness in (3, 2, 1, 0):
        yield [[box(unit, fullness) for unit in layer.units] for layer in network.layers]


def _paint(
    canvas: Canvas,
    network: Network,
    view: View,
    columns: list[Column],
    margin: int,
    inputs_width: int,
    wire: int,
) -> None:
    tops = _tops(columns, canvas.height)
    ports = [
        [top + offset + box.port for box, offset in zip(column.boxes, column.offsets, strict=False)]
        for column, top in zip(columns, tops, strict=True)
    ]
    senders = _input_rows(len(network.inputs), ports[0], canvas.height)
    canvas.write(margin, 0, "input", "muted")
    for cell, y in zip(network.inputs, senders, strict=True):
        canvas.place(margin, y, view.cell(cell))
    start = margin + inputs_width
    left = start + wire
    for column, top, receivers in zip(columns, tops, ports, strict=True):
        column.draw(canvas, left, top)
        bus = left - wire // 2 - 1
        for box, to_y in zip(column.boxes, receivers, strict=True):
            for sender, on_edge in box.unit.wires.items():
                y = senders[sender]
                canvas.trace(
                    [(start, y), (bus, y), (bus, to_y), (left, to_y)], lit=any(map(view.in_play, on_edge))
                )
        senders, start, left = receivers, left + column.width - 1, left + column.width + wire


def _tops(columns: list[Column], height: int) -> list[int]:
    """Shorter columns hang so that their wires centre on the tallest one's."""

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
