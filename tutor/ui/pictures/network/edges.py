"""A network with each weight written on its edge, as books and exam papers draw it."""

from rich.text import Text

from tutor.engine.figures import Cell, Network, Wire
from tutor.ui.pictures.canvas import Canvas, Point
from tutor.ui.pictures.network.layout import TRACK_PITCH, Box, Column, Layout, Spacing, laid_out
from tutor.ui.pictures.network.routing import crossings
from tutor.ui.pictures.network.units import all_ids, ids, is_too_deep
from tutor.ui.pictures.view import View

_MOST_SENDERS = 8
_SPACINGS = [
    Spacing(wire_pitch=4, across=1, reserve=8, padding=2),
    Spacing(wire_pitch=3, across=1, reserve=8, padding=1),
    *(
        Spacing(wire_pitch, across, reserve)
        for reserve in (7, 5, 0)
        for wire_pitch, across in ((2, 1), (1, 1), (2, 2), (1, 2), (1, 3))
    ),
]
_FLUSH = Spacing(wire_pitch=1, across=1, reserve=0, flush=True)  # for a printed question, which has no working in it


def draw_edges(network: Network, view: View, width: int, height: int) -> list[Text]:
    """Gives no lines if the network does not fit."""
    if max(len(network.inputs), *(len(layer.units) for layer in network.layers)) > _MOST_SENDERS:
        return []
    if is_too_deep(network, width):
        return []
    for spacing in [*_SPACINGS, _FLUSH] if view.bare else _SPACINGS:
        if layout := laid_out(network, view, spacing, width, height):
            return _paint(network, layout, view, spacing)
    return []


def _paint(network: Network, layout: Layout, view: View, spacing: Spacing) -> list[Text]:
    canvas = Canvas(layout.width, layout.height)
    first = layout.columns[0]
    for cell, route in zip(network.inputs, first.routes, strict=True):
        canvas.place(first.start - 1 - view.width(cell, 0), route.exit, view.cell(cell))
    for column in layout.columns:
        canvas.write(min(column.left + 1, column.right + 1 - len(column.title)), 0, column.title, "muted")
        _paint_wires(canvas, column, view)
        for box in column.boxes:
            _paint_box(canvas, column, box, view)
            for sender, row in box.ports.items():
                _paint_labels(canvas, column.labels, row, box.unit.wires[sender], view, spacing)
    return canvas.lines()


def _paint_wires(canvas: Canvas, column: Column, view: View) -> None:
    lit_uprights: set[Point] = set()
    lit_levels: set[Point] = set()
    for box in column.boxes:
        for sender, row in box.ports.items():
            route = column.routes[sender]
            x = column.start if row == route.exit else column.first_track + TRACK_PITCH * route.track
            lit = any(map(view.in_play, ids(box.unit.wires[sender])))
            canvas.trace([(column.start, route.exit), (x, route.exit), (x, row), (column.left, row)], lit=lit)
            if lit:
                lit_uprights |= {(route.track, y) for y in range(min(row, route.exit), max(row, route.exit))}
                lit_levels |= {
                    (track, route.exit if track < route.track else row) for track in range(len(column.routes))
                }
    _mark_meetings(canvas, column, lit_uprights, lit_levels)


def _mark_meetings(canvas: Canvas, column: Column, lit_uprights: set[Point], lit_levels: set[Point]) -> None:
    """Marks crossings and junctions.

    Each set holds the track and row of the places that a lit wire passes in that direction.
    """
    # Where wires cross, one is broken so that they can't be taken for a junction. A lit wire is left whole.
    for crossing in crossings(column.routes):
        x = column.first_track + TRACK_PITCH * crossing.track
        if crossing in lit_uprights:
            canvas.write(x, crossing.row, "┃", "accent")
        elif crossing in lit_levels:
            canvas.write(x, crossing.row, "━", "accent")
        else:
            canvas.write(x, crossing.row, "│", "faint")
    # A junction with four arms has a dot, so that it can't be taken for a crossing.
    for route in column.routes:
        if route.exit in route.ports[1:-1]:
            lit = (route.track, route.exit) in lit_levels | lit_uprights
            canvas.write(column.first_track + TRACK_PITCH * route.track, route.exit, "●", "accent" if lit else "faint")


def _paint_box(canvas: Canvas, column: Column, box: Box, view: View) -> None:
    left = column.left
    right = column.right
    top = box.top
    bottom = box.top + box.height - 1
    in_play = bool(view.wanted & all_ids(box.unit))
    canvas.trace([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], lit=in_play)
    name_row = top if box.rows else (top + bottom) // 2
    canvas.write(left + 2, name_row, f" {box.unit.name} ", "lit" if in_play else "strong")
    gradients = ids(box.unit.gradients)
    for y, row in enumerate(box.rows, top + (box.height - len(box.rows)) // 2):
        for cell, x in zip(row, column.stops, strict=False):
            if cell.id not in gradients or cell.tail or _is_reached(cell, view):
                canvas.place(x, y, view.cell(cell))


def _paint_labels(canvas: Canvas, x: int, y: int, wire: Wire, view: View, spacing: Spacing) -> None:
    blank = "" if view.reached(wire.weight.id) else "□"  # in a form that is still being filled in
    label = Text.assemble(" ", view.cell(wire.weight), (blank, "faint"), " ")
    if _is_reached(wire.gradient, view):
        if spacing.wire_pitch > 1:
            canvas.place(x + 1, y + 1, view.cell(wire.gradient))
        else:
            label = Text.assemble(label, " ", view.cell(wire.gradient), " ")
    canvas.place(x, y, label)


def _is_reached(gradient: Cell, view: View) -> bool:
    return view.reached(view.current(gradient).id)
