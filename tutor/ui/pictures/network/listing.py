"""A network as a formula for each unit. This is its smallest form, and it holds a network of any size."""

from rich.text import Text

from tutor.engine.figures import Cell, Layer, Network, Unit
from tutor.ui.pictures.network.narrowing import LEFT_OUT
from tutor.ui.pictures.network.units import all_ids, ids
from tutor.ui.pictures.rows import flowed
from tutor.ui.pictures.view import View

_INDENT = 3


def draw_listing(network: Network, view: View, width: int, height: int) -> list[Text]:
    lines = _unit_by_unit(network, view, width)
    return lines if len(lines) <= height else _packed(network, view, width, height)


def _unit_by_unit(network: Network, view: View, width: int) -> list[Text]:
    """Lists the inputs, and then each unit's formula with its values under it."""
    lines = flowed((_named(id, network, view) for id in _input_ids(network, view)), width)
    for layer in network.layers:
        for unit in layer.units:
            lines += flowed(_formula(unit, layer.activation, network, view), width, _INDENT, gap=1)
            values = flowed((_named(id, network, view) for id in _value_ids(unit, view)), width - _INDENT)
            lines += [Text.assemble(" " * _INDENT, row) for row in values]
        lines += _softmax_line(layer)
    return lines


def _packed(network: Network, view: View, width: int, height: int) -> list[Text]:
    """Lists the formulas that the step needs, and then all the values together."""
    formulas: list[Text] = []
    value_ids = _input_ids(network, view)
    for layer in network.layers:
        for unit in layer.units:
            own = _value_ids(unit, view)
            if view.bare or not own or any(map(view.matters, ids(unit.weights))):
                formulas += flowed(_formula(unit, layer.activation, network, view), width, _INDENT, gap=1)
            value_ids += own
        formulas += _softmax_line(layer)
    values = flowed((_named(id, network, view) for id in value_ids), width)
    if len(formulas + values) > height:  # the prompt also names what is asked for, so that can go
        values = flowed((_named(id, network, view) for id in value_ids if id not in view.wanted), width)
    return formulas + values


def _softmax_line(layer: Layer) -> list[Text]:
    letter = layer.units[0].name[0]
    argument = "gain·z" if layer.units[0].gain else "z"
    return [Text(f"{letter} = softmax({argument})", "muted")] if layer.activation == "softmax" else []


def _formula(unit: Unit, activation: str, network: Network, view: View) -> list[Text]:
    """Returns a formula such as h₁ = ReLU(1·x₁ + (−1)·x₂ + 0.5), in pieces that each stay on one row."""
    weights = [cell for cell in unit.weights if cell.id or cell is LEFT_OUT]  # a missing wire has no term
    terms = [_term(cell, unit, network, view, is_first=not at) for at, cell in enumerate(weights)] or [Text("0")]
    if activation == "linear":
        name, opening, closing = unit.name, "", ""
    elif activation == "softmax":  # it takes the whole layer, so no unit's output has a formula of its own
        name, opening, closing = f"z({unit.name})", "", ""
    else:
        name, opening, closing = unit.name, f"{activation}(", ")"
    if unit.gain and activation != "softmax":
        opening = f"{opening}{view.shown(unit.gain) or 'gain'}·("
        closing = f"){closing}"
    style = "lit" if view.wanted & all_ids(unit) else "strong"
    signs = ["− " if cell.id and cell.id == unit.threshold else "+ " for cell in weights] or ["+ "]
    pieces = [Text.assemble((name, style), (f" = {opening}{signs[0].removeprefix('+ ')}", "muted"), terms[0])]
    pieces += [Text.assemble((sign, "muted"), term) for sign, term in zip(signs[1:], terms[1:], strict=True)]
    pieces[-1].append(closing, "muted")
    return pieces


def _term(weight: Cell, unit: Unit, network: Network, view: View, *, is_first: bool) -> Text:
    """Returns a weight times its sender, or the bias."""
    if weight is LEFT_OUT:
        return view.cell(weight)
    times_sender = weight.tail.removeprefix(")")
    if weight.id in _lettered(unit):
        return Text.assemble((network.symbols[weight.id] + times_sender, "muted"))
    number = _number(weight.id, view)
    if number.plain.startswith("−") and (not is_first or weight.id == unit.threshold):
        number = Text.assemble(("(", "muted"), number, (")", "muted"))
    return Text.assemble(number, (times_sender, "muted"))


def _lettered(unit: Unit) -> list[str]:
    """Returns the weights that the question calls by letters.

    The formula has the letters, and their values follow it.
    """
    return [wire.weight.id for wire in unit.wires.values() if wire.weight.label]


def _value_ids(unit: Unit, view: View) -> list[str]:
    """Returns the ids that are asked for or needed, beyond the numbers in the formula."""
    found = [id for cell in (*unit.values, *unit.gradients) for id in (cell.id, cell.becomes)]
    return _lettered(unit) + [id for id in found if view.matters(id) and view.reached(id)]


def _input_ids(network: Network, view: View) -> list[str]:
    """A given that is not filled in yet keeps its place."""
    return [cell.id for cell in network.inputs if view.reached(cell.id) or cell.id in view.givens]


def _named(id: str, network: Network, view: View) -> Text:
    return Text.assemble((f"{network.symbols[id]} = ", "muted"), _number(id, view))


def _number(id: str, view: View) -> Text:
    return view.cell(Cell(id, "" if view.reached(id) else "□"))
