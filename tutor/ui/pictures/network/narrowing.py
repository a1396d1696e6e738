"""A network cut down to the units in play and the values that feed them."""

from collections.abc import Sequence

from tutor.engine.figures import Cell, Network, Row, Unit
from tutor.ui.pictures.network.units import all_ids, ids
from tutor.ui.pictures.view import View

LEFT_OUT = Cell(label="…")  # stands for the weights that were cut, so that a unit's formula stays true


def narrowed(network: Network, view: View) -> Network:
    places = _in_play(network, view)
    depths = range(min(places), max(places) + 1)
    first = [network.layers[depths[0]].units[index] for index in places[depths[0]]]
    wires = [(sender, wire) for unit in first for sender, wire in unit.wires.items()]
    senders = sorted({sender for sender, wire in wires if any(map(view.matters, ids(wire)))})
    if not senders and len(depths) == 1:  # nothing else competes for the room, so show what feeds the unit
        senders = sorted({sender for sender, _ in wires})
    sent = _sent_to(network, depths[0])
    inputs = tuple(sent[sender] for sender in senders)
    layers = []
    for depth in depths:
        layer = network.layers[depth]
        kept = places.get(depth, list(range(len(layer.units))))
        layers.append(layer._replace(units=tuple(_fed_by(layer.units[index], senders) for index in kept)))
        senders = kept
    return Network(inputs, tuple(layers), network.symbols)


def without_idle_values(network: Network, view: View) -> Network:
    """Each unit keeps its weights, and only those other values that the step asks for or needs."""

    def kept(row: Row) -> Row:
        return tuple(cell for cell in row if view.matters(cell.id) or view.matters(cell.becomes))

    def trimmed(unit: Unit) -> Unit:
        wires = {
            sender: wire if kept((wire.gradient,)) else wire._replace(gradient=Cell())
            for sender, wire in unit.wires.items()
        }
        weights = tuple(cell for cell in unit.weights if cell.tail or view.matters(cell.id))
        if LEFT_OUT in unit.weights or ids(weights) != ids(unit.weights):
            weights += (LEFT_OUT,)
        return unit._replace(wires=wires, weights=weights, gradients=kept(unit.gradients), values=kept(unit.values))

    # The title is cut down to the activation, to save columns.
    layers = (
        layer._replace(title=layer.activation, units=tuple(map(trimmed, layer.units))) for layer in network.layers
    )
    return network._replace(layers=tuple(layers))


def _in_play(network: Network, view: View) -> dict[int, list[int]]:
    """Returns the positions of the units to keep, by layer. A unit that only sends its output on is not kept."""
    places: dict[int, list[int]] = {}
    for depth, layer in enumerate(network.layers):
        for index, unit in enumerate(layer.units):
            if unit.output in view.wanted or any(map(view.matters, all_ids(unit) - {unit.output})):
                places.setdefault(depth, []).append(index)
    last = len(network.layers) - 1
    return places or {last: list(range(len(network.layers[last].units)))}


def _sent_to(network: Network, depth: int) -> Row:
    if not depth:
        return network.inputs
    units = network.layers[depth - 1].units
    return tuple(Cell(unit.output, f"{unit.name} = " if unit.output else unit.name) for unit in units)


def _fed_by(unit: Unit, senders: Sequence[int]) -> Unit:
    """Returns the unit with only the wires from these senders, renumbered in their order."""
    wires = {at: unit.wires[sender] for at, sender in enumerate(senders) if sender in unit.wires}
    cut = ids(*unit.wires.values()) - ids(*wires.values())
    weights = tuple(cell for cell in unit.weights if cell.id not in cut)
    return unit._replace(
        wires=wires,
        weights=(*weights, LEFT_OUT) if cut else weights,
        gradients=tuple(cell for cell in unit.gradients if cell.id not in cut),
    )
