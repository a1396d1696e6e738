"""A network as a line for each unit. This is its smallest form, and it holds a network of any size."""

from rich.text import Text

from tutor.engine.figures import Network, Unit
from tutor.ui.pictures.network.units import all_ids
from tutor.ui.pictures.rows import flowed
from tutor.ui.pictures.view import View


def draw_listing(network: Network, view: View, width: int) -> list[Text]:
    lines = flowed((view.cell(cell) for cell in network.inputs if cell.id), width)
    for layer in network.layers:
        for unit in layer.units:
            style = "lit" if view.wanted & all_ids(unit) else "strong"
            name = Text.assemble((unit.name, style), (f" {layer.activation}:", "muted"))
            lines += flowed([name, *_entries(unit, view)], width, indent=3)
    return lines


def _entries(unit: Unit, view: View) -> list[Text]:
    """A wire's gradient is kept beside its weight, which says whose it is."""
    gradients = {wire.weight.id: wire.gradient for wire in unit.wires.values() if wire.gradient.id}
    entries = []
    for weight in unit.weights:
        cells = [weight, gradients[weight.id]] if weight.id in gradients else [weight]
        entries.append(Text(" ").join(map(view.cell, cells)))
    others = [cell for cell in (*unit.gradients, *unit.values) if cell not in gradients.values()]
    return entries + [view.cell(cell) for cell in others]
