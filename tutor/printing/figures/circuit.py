"""A computation graph: its values flow from left to right, through a box for each operation."""

from collections.abc import Iterator

from tutor.engine.figures import Circuit, Node
from tutor.printing.document import Area, Label, Mark, Path, Picture, Plate, Point, Table
from tutor.printing.figures.givens import Givens
from tutor.printing.figures.sizes import PAGE_WIDTH, text_width
from tutor.printing.figures.tables import banded
from tutor.printing.prose import prose
from tutor.shapes.columns import Columns, Slot
from tutor.shapes.levels import Size, rows_of

_ROW, _MOST_ROWS = 11, 55  # the points in a row of the layout, and the rows that fit on a page
_CHANNEL, _PLATE_HEIGHT, _ARROW = 34, 18, 5
_MOST_NODES, _LONGEST_OPERATION = 60, 170
_BENDS = 10  # straight pieces in a curve


def draw_circuit(circuit: Circuit, givens: Givens) -> list[Picture | Table]:
    """A long one goes on in another row, where each wire is named again. A huge one is a table of its operations."""
    is_too_long = any(text_width(node.operation + node.name) > _LONGEST_OPERATION for node in circuit.nodes)
    if len(circuit.nodes) > _MOST_NODES or is_too_long:
        return [*_as_a_table(circuit)]
    columns = Columns(circuit)
    if 3 * max(map(len, columns.slots)) + 1 > _MOST_ROWS:
        return [*_as_a_table(circuit)]
    return [*_Drawing(circuit, columns, givens).rows()]


def _as_a_table(circuit: Circuit) -> Iterator[Table]:
    names = {node.id: node.name for node in circuit.nodes}
    rows = [
        [node.name, _equation(node.operation, [names[link.start] for link in circuit.links_into[node.id]])]
        for node in circuit.nodes
        if node.operation
    ]
    return banded(["value", "equals"], rows)


def _equation(operation: str, inputs: list[str]) -> str:
    """An operation is a sign, a function's name or the whole formula."""
    if operation in ("+", "×"):
        return f" {operation} ".join(inputs)
    is_a_function = operation.isalpha() and operation not in inputs
    return f"{operation}({', '.join(inputs)})" if is_a_function else operation


class _Drawing:
    def __init__(self, circuit: Circuit, columns: Columns, givens: Givens) -> None:
        self._columns, self._nodes = columns, {node.id: node for node in circuit.nodes}
        self._names = {node.id: _name(node, givens) for node in circuit.nodes}
        slots = [slot for column in columns.slots for slot in column]
        sizes = {slot: Size(above=1, below=1) if columns.is_node(slot) else Size() for slot in slots}
        self._levels = rows_of(columns, sizes, gap=0, height=_MOST_ROWS, symmetric=True)
        self._widths = [max(map(self._width, column)) for column in columns.slots]

    def rows(self) -> Iterator[Picture]:
        start = 0
        while True:
            end = start + 1
            while end + 1 < len(self._widths) and self._lefts(start, end + 1)[-1] + self._widths[end + 1] <= PAGE_WIDTH:
                end += 1
            yield self._row(start, min(end, len(self._widths) - 1))
            if end >= len(self._widths) - 1:
                return
            start = end

    def _plate_width(self, slot: Slot) -> float:
        operation = self._nodes[slot.id].operation
        return max(text_width(operation) + 10, _PLATE_HEIGHT) if operation and self._columns.is_node(slot) else 0

    def _width(self, slot: Slot) -> float:
        """Of its box, if it has one, and of its name."""
        name = self._names[slot.id] if self._columns.is_node(slot) else self._nodes[slot.id].name
        return self._plate_width(slot) + text_width(name) + 8

    def _lefts(self, start: int, end: int) -> list[float]:
        """In a row's first column there are only names."""
        lefts = [0.0, max(text_width(self._names[slot.id]) for slot in self._columns.slots[start]) + 8 + _CHANNEL]
        for width in self._widths[start + 1 : end]:
            lefts.append(lefts[-1] + width + _CHANNEL)
        return lefts

    def _row(self, start: int, end: int) -> Picture:
        columns, lefts = self._columns, self._lefts(start, end)
        slots = [slot for column in columns.slots[start : end + 1] for slot in column]
        top = min(self._levels[slot] for slot in slots)
        heights = {slot: _ROW * (self._levels[slot] - top) + _PLATE_HEIGHT * 0.7 for slot in slots}
        wires: list[list[Point]] = []
        marks: list[Mark] = []
        for slot in slots:
            at, y, name = slot.column - start, heights[slot], self._names[slot.id]
            left, plate = lefts[at], self._plate_width(slot) if at else 0
            right = lefts[at + 1] - _CHANNEL if slot.column < end else left + self._widths[slot.column]
            if plate:
                marks.append(Plate((left + plate / 2, y), plate, _PLATE_HEIGHT))
                marks.append(Label((left + plate / 2, y), prose(self._nodes[slot.id].operation)))
                marks.append(Label((left + plate + 4, y - 7), prose(name), "left"))
            elif columns.is_node(slot) or not at:
                marks.append(Label((right - 4, y), prose(name), "right"))
                left = right
            elif slot.column == end:  # a wire that goes on in the next row
                right = left + 4
                marks.append(Label((right + 3, y), prose(self._nodes[slot.id].name), "left"))
            wires.append([(left + plate, y), (right, y)])
            feeders = sorted(columns.before[slot], key=heights.__getitem__) if at else []
            for number, feeder in enumerate(feeders):
                inlet = y + (number - (len(feeders) - 1) / 2) * min(7, 14 / len(feeders))
                tip = left - _ARROW * bool(plate)
                wires.append(_curve((lefts[at] - _CHANNEL, heights[feeder]), (tip, inlet)))
                marks += [Area([(left, inlet), (tip, inlet - 1.8), (tip, inlet + 1.8)], "black")] if plate else []
        height = max(heights.values()) + _PLATE_HEIGHT * 0.6
        return Picture(lefts[-1] + self._widths[end], height, [Path(wires), *marks])


def _name(node: Node, givens: Givens) -> str:
    value = givens.text(node.value.id)
    return f"{node.value.label or node.name} = {value}" if value else node.name


def _curve(start: Point, end: Point) -> list[Point]:
    """It leaves and arrives level."""
    shares = (step / _BENDS for step in range(_BENDS + 1))
    across, down = end[0] - start[0], end[1] - start[1]
    return [(start[0] + across * share, start[1] + down * share**2 * (3 - 2 * share)) for share in shares]
