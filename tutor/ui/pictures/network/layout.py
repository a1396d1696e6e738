"""Where the boxes and wires of a network go, when its weights are written on its edges."""

from collections.abc import Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from tutor.engine.figures import Cell, Layer, Network, Row, Unit, Wire
from tutor.ui.ascii import as_shown
from tutor.ui.pictures.network.routing import Route, Sender, routed
from tutor.ui.pictures.network.units import off_the_wires
from tutor.ui.pictures.view import View

_MOST_STRETCH = 16  # columns added to each layer's wires
_MOST_APART = 4  # rows between boxes
_TITLE_GAP = 2
TRACK_PITCH = 2


class Spacing(NamedTuple):
    wire_pitch: int  # rows for each wire into a box; with 1, a gradient is beside its weight and not under it
    across: int  # values to a row of a box
    reserve: int  # columns kept for a value to come
    padding: int = 0  # blank rows above and below a box's values
    flush: bool = False  # wires may meet a box at its corners, which saves rows


class Box(NamedTuple):
    unit: Unit
    rows: list[Row]
    top: int
    height: int
    ports: dict[int, int]  # the row of each sender's wire


class Column(NamedTuple):
    """A layer, and the wires that come into it."""

    title: str
    boxes: list[Box]
    routes: tuple[Route, ...]
    start: int  # where the wires leave the layer before
    first_track: int
    labels: int  # where the weights are written
    left: int
    right: int
    stops: list[int]  # where each value in a row of a box starts


class Layout(NamedTuple):
    columns: list[Column]
    width: int
    height: int


def laid_out(network: Network, view: View, spacing: Spacing, width: int, height: int) -> Layout | None:
    """Returns None if the network does not fit.

    The top row is for the layers' titles, and spare room lengthens the wires.
    """
    layers = [[_box(unit, spacing) for unit in layer.units] for layer in network.layers]
    spare_rows = [(height - 1 - sum(box.height for box in boxes)) // len(boxes) for boxes in layers]
    if min(spare_rows) < 0 or len(network.inputs) >= height:
        return None
    apart = min(*spare_rows, _MOST_APART)
    rows = max(len(network.inputs), *(sum(box.height + apart for box in boxes) - apart for boxes in layers))
    top = 2 if height - rows > 2 else 1
    layers = [_stacked(boxes, apart, top, rows) for boxes in layers]

    routes = []
    exits = _input_exits(len(network.inputs), layers[0], range(top, top + rows))
    for boxes in layers:
        senders = (
            Sender(each, tuple(box.ports[at] for box in boxes if at in box.ports)) for at, each in enumerate(exits)
        )
        if (plan := routed(tuple(senders))) is None:
            return None
        routes.append(plan)
        border = 0 if spacing.flush else 1
        exits = [_middle_first(range(box.top + border, box.top + box.height - border)) for box in boxes]

    def stretched(stretch: int) -> Layout:
        start = max((view.width(cell, 0) + 1 for cell in network.inputs), default=0)
        columns = []
        for layer, boxes, plan in zip(network.layers, layers, routes, strict=True):
            columns.append(_column(layer, boxes, plan, view, spacing, start, stretch))
            start = columns[-1].right
        return Layout(columns, start + 1, top + rows)

    spare = width - stretched(0).width
    return stretched(min(spare // len(layers), _MOST_STRETCH)) if spare >= 0 else None


def _box(unit: Unit, spacing: Spacing) -> Box:
    """Returns the unit's box, which stands at the top of the picture until it is stacked."""
    cells = [*off_the_wires(unit, unit.weights), *off_the_wires(unit, unit.gradients), *unit.values]
    if spacing.across == 1:  # the values line up under one another
        longest = max((len(as_shown(cell.label)) for cell in cells), default=0)
        cells = [cell._replace(label=as_shown(cell.label).ljust(longest)) for cell in cells]
    rows = [tuple(cells[at : at + spacing.across]) for at in range(0, len(cells), spacing.across)]
    wire_rows = max(len(unit.wires) - 1, 0) * spacing.wire_pitch + 1
    if spacing.flush and unit.wires:
        height = max(len(unit.wires), len(rows) + 2, 3)
        corners = (
            [at * (height - 1) // (len(unit.wires) - 1) for at in range(len(unit.wires))] if wire_rows > 1 else [1]
        )
        return Box(unit, rows, 0, height, dict(zip(unit.wires, corners, strict=True)))
    inside = max(len(rows) + 2 * spacing.padding, wire_rows)
    first = 1 + (inside - wire_rows) // 2
    ports = {sender: first + at * spacing.wire_pitch for at, sender in enumerate(unit.wires)}
    return Box(unit, rows, 0, inside + 2, ports)


def _stacked(boxes: Sequence[Box], apart: int, top: int, rows: int) -> list[Box]:
    """Places the boxes one under another, in the middle of `rows`."""
    top += (rows - sum(box.height + apart for box in boxes) + apart) // 2
    stacked = []
    for box in boxes:
        stacked.append(box._replace(top=top, ports={sender: top + row for sender, row in box.ports.items()}))
        top += box.height + apart
    return stacked


def _input_exits(count: int, boxes: Sequence[Box], rows: range) -> list[tuple[int, ...]]:
    """Each input is level with one of its own wires, and they spread from the first box to the last."""
    exits: list[tuple[int, ...]] = []
    for at in range(count):
        box = boxes[round(at * (len(boxes) - 1) / (count - 1))] if count > 1 else boxes[0]
        if at not in box.ports:  # some wires are missing, so each input takes an equal share of the rows
            shares = (rows[len(rows) * each // count : len(rows) * (each + 1) // count] for each in range(count))
            return [_middle_first(share) for share in shares]
        exits.append((box.ports[at],))
    return exits


def _middle_first(rows: range) -> tuple[int, ...]:
    return tuple(sorted(rows, key=lambda row: abs(2 * row - rows[0] - rows[-1])))


def _column(
    layer: Layer, boxes: list[Box], routes: tuple[Route, ...], view: View, spacing: Spacing, start: int, stretch: int
) -> Column:
    wires = [wire for unit in layer.units for wire in unit.wires.values()]
    if wires:
        bends = any(row != route.exit for route in routes for row in route.ports)
        first_track = start + 2 + stretch // 3
        labels = first_track + stretch // 3 + (TRACK_PITCH * len(routes) if bends else 0)
        left = labels + max(_label_width(wire, view, spacing) for wire in wires) + stretch // 3 + 1
    else:
        first_track = labels = left = start + 2 if routes else start
    cells = zip_longest(*(row for box in boxes for row in box.rows), fillvalue=Cell())
    widths = [max(view.width(cell, spacing.reserve) for cell in column) + 2 for column in cells]
    margin = 2 + spacing.padding
    inside = max(sum(widths) + 2 * margin - 2, *(len(unit.name) + 6 for unit in layer.units))
    stops = list(accumulate(widths, initial=left + margin))
    # A long title overhangs the wires, but it stops short of the title before it.
    right = max(left + inside - 1, start + _TITLE_GAP + len(layer.title))
    return Column(layer.title, boxes, routes, start, first_track, labels, left, right, stops)


def _label_width(wire: Wire, view: View, spacing: Spacing) -> int:
    """Returns the columns for a wire's label, with a space at either end."""
    weight = max(view.width(wire.weight, spacing.reserve), len(wire.weight.label) + 1)
    gradient = view.width(wire.gradient, spacing.reserve)
    if spacing.wire_pitch > 1 or not gradient:
        return max(weight, gradient) + 2
    return weight + gradient + 4
