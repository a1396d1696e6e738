"""A figure as an exam prints it: what holds the givens, and none of a drill's places for working."""

from collections.abc import Container
from dataclasses import replace
from itertools import zip_longest

from tutor.engine.figures import Beside, Cell, Circuit, Figure, Matrices, Network, Outline, Plot, Table, Unit, Wire
from tutor.engine.formula import Formula


def bare(figure: Figure | None, givens: Container[str]) -> Figure | None:
    match figure:
        case Network():
            layers = (layer._replace(units=tuple(map(_bare_unit, layer.units))) for layer in figure.layers)
            return figure._replace(layers=tuple(layers))
        case Outline():
            return Outline([layer._replace(wires=Cell(), own=Cell()) for layer in figure.layers])
        case Circuit():
            nodes = [
                node._replace(value=node.value if node.value.id in givens else Cell(), gradient=Cell())
                for node in figure.nodes
            ]
            return replace(figure, nodes=nodes)
        case Beside():
            parts = [part for each in figure.figures if isinstance(part := bare(each, givens), Plot | Table | Matrices)]
            return Beside(parts) if parts else None
        case Matrices():
            groups = (tuple(each for each in group if each.rows[0][0] in givens) for group in figure.groups)
            return Matrices(kept) if (kept := tuple(filter(None, groups))) else None
        case Table():
            return _bare_table(figure, givens)
        case Plot(is_a_hint=True):
            return None
        case Plot() if figure.lattice and _has_a_given_point(figure, givens):
            return figure._replace(lines=())
    return None  # the answer could be read off a curve


def _has_a_given_point(plot: Plot, givens: Container[str]) -> bool:
    return any(all(id in givens for id in point.across.needs) for point in plot.points)


def _bare_unit(unit: Unit) -> Unit:
    wires = {sender: Wire(wire.weight) for sender, wire in unit.wires.items()}
    return unit._replace(wires=wires, values=(), gradients=())


def _bare_table(table: Table, givens: Container[str]) -> Table | None:
    def given(entry: object) -> bool:
        return isinstance(entry, Formula) and all(id in givens for id in entry.needs)

    columns = list(zip_longest(*table.rows, fillvalue=""))
    holding = [index for index, column in enumerate(columns) if any(map(given, column))]
    if not holding:
        return None
    has_row_labels = isinstance(columns[0][0], str)
    kept = sorted({0, *holding}) if has_row_labels else holding
    rows = [[row[at] if at < len(row) and (given(row[at]) or at == 0) else "" for at in kept] for row in table.rows]
    headings = [table.headings[at] for at in kept] if table.headings else []
    return Table(headings, [row for row in rows if any(map(given, row))])
