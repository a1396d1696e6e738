"""A network too large to draw, narrowed to the unit in play and the numbers that reach it."""

from collections.abc import Iterator

from rich.text import Text

from tutor.engine.figures import Cell, Network, Unit
from tutor.ui.pictures.canvas import Canvas
from tutor.ui.pictures.cards import ids
from tutor.ui.pictures.view import View
from tutor.ui.text import centred, fitted


def draw_focus(network: Network, view: View, width: int, height: int) -> list[Text]:
    places = (
        (depth, index)
        for depth, layer in enumerate(network.layers)
        for index, unit in enumerate(layer.units)
        if view.wanted & ids(unit.weights, unit.gradients, unit.values)
    )
    place = next(places, None)
    strip = [fitted(_strip(network, place), width)]
    if place is None or height < 1:
        return strip[:height]
    view.drawn.clear()
    unit = network.layers[place[0]].units[place[1]]
    entries = list(_entries(network, *place, view))
    pitch = max((entry.cell_len for entry in entries), default=0) + 2
    across = max((width - 2) // pitch, 1)
    rows = -(-len(entries) // across)
    if rows + 4 > height or pitch > width - 2:
        view.drawn.clear()
        return strip
    canvas = Canvas(width, rows + 3)
    canvas.trace([(0, 0), (width - 1, 0), (width - 1, rows + 2), (0, rows + 2), (0, 0)], lit=True)
    canvas.write(2, 0, f" {unit.name} ", "lit")
    for index, entry in enumerate(entries):
        canvas.place(2 + index % across * pitch, 1 + index // across, entry)
    canvas.place(2, rows + 1, fitted(Text("    ").join(map(view.cell, unit.values)), width - 4))
    return centred(strip, width) + canvas.lines()


def _strip(network: Network, place: tuple[int, int] | None) -> Text:
    """The layers in a line, from two before the one in play."""
    parts = [Text(f"{len(network.inputs)} inputs", "muted")]
    for depth, layer in enumerate(network.layers):
        function = layer.title.rpartition(" · ")[2]
        here = place and place[0] == depth
        size = f"{layer.units[place[1]].name} of {len(layer.units)}" if place and here else str(len(layer.units))
        parts.append(Text(f"{size} {function}", "lit" if here else "muted"))
    first = max(place[0] - 1, 0) if place and len(parts) > 5 else 0
    return Text.assemble((" ── ", "faint")).join(([Text("…", "muted")] if first else []) + parts[first:])


def _entries(network: Network, depth: int, index: int, view: View) -> Iterator[Text]:
    unit = network.layers[depth].units[index]
    before = network.layers[depth - 1].units if depth else None
    sent = [cell.id for cell in network.inputs] if before is None else [each.output for each in before]
    for at, weight in enumerate(unit.weights):
        gradient = unit.gradients[at] if unit.gradients else Cell()
        if any(map(view.in_play, (weight.id, gradient.id, gradient.becomes))):
            value = [view.cell(Cell(sent[at], "(", ")"))] if at < len(sent) and sent[at] in view.lit else []
            yield Text.assemble(
                view.cell(weight),
                *value,
                *[" ", view.cell(gradient)] if view.in_play(view.current(gradient).id) else (),
            )
    for receiver in network.layers[depth + 1].units if depth + 1 < len(network.layers) else ():
        if receiver.weights[index].id in view.lit:
            yield _way_back(receiver, index, view)


def _way_back(receiver: Unit, index: int, view: View) -> Text:
    delta = (view.cell(cell) for cell in receiver.values if cell.id in view.lit)
    return Text(" ").join([view.cell(Cell(receiver.weights[index].id, f"to {receiver.name} ")), *delta])
