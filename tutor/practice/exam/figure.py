"""A question's figure: cut down to what the question needs, in its notation, and written out for a script."""

from collections.abc import Callable, Mapping, Set

from tutor.engine.figures import Beside, Cell, Figure, LayerOutline, Matrices, Network, Outline, Plot, Table, Unit
from tutor.engine.formula import Ref

Respell = Callable[[str], str]


def trimmed(figure: Figure | None, needed: Set[str], stated: Set[str], givens: Set[str]) -> Figure | None:
    """Returns the figure without what the question does not need. A matrix stays whole or goes whole."""
    idle = givens - needed
    match figure:
        case Network():
            return _trimmed_network(figure, idle)
        case Outline() if any(layer.size.id in idle for layer in figure.layers):
            return None
        case Outline():
            return figure._replace(
                layers=[layer if layer.size.id in givens else _asked(layer) for layer in figure.layers]
            )
        case Matrices():
            left = needed - stated
            groups = (tuple(each for each in group if left & set().union(*each.rows)) for group in figure.groups)
            return Matrices(kept) if (kept := tuple(filter(None, groups))) else None
        case Table():
            rows = [["" if _id(entry) in idle | stated else entry for entry in row] for row in figure.rows]
            is_numbered = list(figure.headings[:1]) == [""] and any(row[0] == "1" for row in rows)
            headings = ["sample", *figure.headings[1:]] if is_numbered else figure.headings
            return figure._replace(headings=headings, rows=rows)
        case Plot() if givens:
            points = [point for point in figure.points if not idle & {*point.across.needs, *point.up.needs}]
            return figure._replace(points=points) if points and not givens <= stated | idle else None
        case Beside():
            parts = (trimmed(part, needed, stated, givens) for part in figure.figures)
            return Beside([part for part in parts if isinstance(part, Plot | Table | Matrices)])
    return figure


def _asked(layer: LayerOutline) -> LayerOutline:
    return layer._replace(size=Cell(label=f"{layer.size.label}?"))


def _id(entry: object) -> str:
    return entry.id if isinstance(entry, Ref) else ""


def _trimmed_network(network: Network, idle: Set[str]) -> Network:
    """Drops the outputs that are not needed. Every other unit is on the way to each output, so it stays."""
    *hidden, last = network.layers
    outputs = tuple(unit for unit in last.units if not {cell.id for cell in unit.weights if cell.id} <= idle)
    return network._replace(layers=(*hidden, last._replace(units=outputs or last.units)), notes=())


def respelt(figure: Figure | None, respell: Respell) -> Figure | None:
    def cells(row: tuple[Cell, ...]) -> tuple[Cell, ...]:
        return tuple(cell._replace(label=respell(cell.label), tail=respell(cell.tail)) for cell in row)

    def unit(old: Unit) -> Unit:
        return old._replace(name=respell(old.name), weights=cells(old.weights))

    match figure:
        case Network():
            layers = tuple(layer._replace(units=tuple(map(unit, layer.units))) for layer in figure.layers)
            return figure._replace(layers=layers, symbols={id: respell(each) for id, each in figure.symbols.items()})
        case Table():
            return figure._replace(headings=list(map(respell, figure.headings)))
        case Beside():
            parts = (respelt(part, respell) for part in figure.figures)
            return Beside([part for part in parts if isinstance(part, Plot | Table | Matrices)])
    return figure


def written_out(figure: Figure | None, values: Mapping[str, str]) -> dict[str, set[str]]:
    """Clauses that say what the figure shows of these values, each with the ids that it holds."""
    match figure:
        case Network():
            inputs = {cell.label + values[cell.id]: {cell.id} for cell in figure.inputs if cell.id in values}
            units = ((layer.activation, unit) for layer in figure.layers for unit in layer.units)
            return inputs | {_equation(*each, values): {cell.id for cell in each[1].weights} for each in units}
        case Matrices():
            matrices = [each for group in figure.groups for each in group if each.rows[0][0] in values]
            return {f"{each.name} = {_matrix(each.rows, values)}": set().union(*each.rows) for each in matrices}
        case Table() if figure.headings:
            rows = {}
            for row in figure.rows:
                named = {_id(entry): name for name, entry in zip(figure.headings, row, strict=False)}
                if held := [id for id in named if id in values]:
                    rows[_row_label(row[0]) + ", ".join(f"{named[id]} = {values[id]}" for id in held)] = set(held)
            return rows
        case Beside():
            return {clause: ids for part in figure.figures for clause, ids in written_out(part, values).items()}
    return {}


def _equation(activation: str, unit: Unit, values: Mapping[str, str]) -> str:
    """Writes a unit as h₁ = ReLU(2·x₁ + (−1)·x₂ + 0.5). A weight that has a letter keeps it: (a=2)·x₁."""
    on_wires = {wire.weight.id for wire in unit.wires.values()}
    terms = []
    for cell in (cell for cell in unit.weights if cell.id in values):
        value = values[cell.id]
        if cell.id in on_wires and cell.label:
            terms.append(cell.label + value + cell.tail)
        else:
            terms.append((f"({value})" if value.startswith("−") else value) + cell.tail)
    net = " + ".join(terms) or "0"
    if activation == "softmax":
        return f"the logit of {unit.name} = {net}"
    if activation == "linear":
        return f"{unit.name} = {net}"
    return f"{unit.name} = {activation}({net})"


def _row_label(first_entry: object) -> str:
    if not isinstance(first_entry, str):
        return ""
    return f"sample {first_entry}: " if first_entry.isdecimal() else f"{first_entry}: "


def _matrix(rows: tuple[tuple[str, ...], ...], values: Mapping[str, str]) -> str:
    return "[" + ", ".join(f"[{', '.join(values[id] for id in row)}]" for row in rows) + "]"
