"""Which cells belong to which part of a unit."""

from tutor.engine.figures import Network, Row, Unit

_LEAST_LAYER = 7  # columns, for a box and its wire


def is_too_deep(network: Network, width: int) -> bool:
    """Whether the layers can't possibly fit. This quick test saves trying every layout on a thousand layers."""
    return len(network.layers) * _LEAST_LAYER > width


def ids(*rows: Row) -> set[str]:
    return {id for row in rows for cell in row for id in (cell.id, cell.becomes) if id}


def all_ids(unit: Unit) -> set[str]:
    return ids(unit.weights, unit.gradients, unit.values)


def off_the_wires(unit: Unit, row: Row) -> Row:
    """Returns the cells of a row that belong to the unit itself, such as its bias."""
    on_wires = ids(*unit.wires.values())
    return tuple(cell for cell in row if cell.id and cell.id not in on_wires)
