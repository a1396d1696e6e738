"""Values that flow from left to right, with a factor on each link."""

from typing import NamedTuple

from rich.text import Text

from tutor.engine.figures import Circuit, Link, Node
from tutor.ui.pictures.canvas import Canvas, Point
from tutor.ui.pictures.view import View

_LEAST_VALUE = 6  # columns that are kept for a value, so that its box stays still while it changes
_LEAST_LINK, _LONGEST_LINK = 9, 22  # columns between two boxes


class _Layout(NamedTuple):
    centres: dict[str, Point]
    width: int
    height: int
    middle: int  # the row of a node that stands alone in its column
    box: int  # the columns on each side of a node's centre; 0 where there is no room for boxes


def draw_circuit(circuit: Circuit, view: View, width: int, height: int) -> list[Text]:
    layout = _laid_out(circuit, view, width, height)
    canvas = Canvas(layout.width, layout.height)
    for link in circuit.links:
        _draw_link(canvas, link, layout, view)
    for column in circuit.columns:
        for node in column:
            _draw_node(canvas, node, layout, view)
    return canvas.lines()


def _laid_out(circuit: Circuit, view: View, width: int, height: int) -> _Layout:
    nodes, gaps = [node for column in circuit.columns for node in column], len(circuit.columns) - 1
    widest = max(_LEAST_VALUE, *(max(len(node.name), view.width(node.value, 0)) for node in nodes))
    half = max(widest, *(view.width(node.note, 0) for node in nodes)) // 2
    box = widest // 2 + 1
    pitch = min((width - 1 - 2 * max(box, half)) // max(gaps, 1), 2 * box + _LONGEST_LINK)
    if pitch < 2 * box + _LEAST_LINK:
        box, pitch = 0, (width - 1 - 2 * half) // max(gaps, 1)
    margin = max(box, half)
    lane = 3 + any(node.note.id or node.note.label for node in nodes)  # rows
    has_two_lanes = any(column[1:] for column in circuit.columns)
    half_apart = min(max((height - lane) // 2, 2), 4) if has_two_lanes else 0
    centres: dict[str, Point] = {}
    for index, column in enumerate(circuit.columns):
        rows = (1, 1 + 2 * half_apart) if column[1:] else (1 + half_apart,)
        centres |= {node.name: (margin + index * pitch, y) for node, y in zip(column, rows, strict=True)}
    return _Layout(centres, 2 * margin + gaps * pitch + 1, lane + 2 * half_apart, 1 + half_apart, box)


def _draw_link(canvas: Canvas, link: Link, layout: _Layout, view: View) -> None:
    """It bends beside the node that stands alone in its column, and its label lies over the long part."""
    (x1, y1), (x2, y2) = layout.centres[link.start], layout.centres[link.end]
    left = x1 + (layout.box + 1 if layout.box else len(link.start) - len(link.start) // 2 + 1)
    right = x2 - (layout.box + 1 if layout.box else len(link.end) // 2 + 2)
    is_lit, spreads = link.start in view.lit and link.end in view.lit, y1 == layout.middle
    reach = 1 if layout.box else 2
    bend = left + reach if spreads else right - reach
    canvas.trace([(left, y1), (bend, y1), (bend, y2), (right, y2)], lit=is_lit)
    canvas.write(right, y2, "▶", "accent" if is_lit else "faint")
    label = view.cell(link.label)
    start, end = (left, right) if y1 == y2 else (bend + 1, right) if spreads else (left, bend - 1)
    x = (start + end + 1 - len(label)) // 2
    if y1 != y2:  # clear of the upright part
        x = max(x, start) if spreads else min(x, end + 1 - len(label))
    canvas.place(x, (y2 if spreads else y1) - 1, label)


def _draw_node(canvas: Canvas, node: Node, layout: _Layout, view: View) -> None:
    (x, y), box, is_lit = layout.centres[node.name], layout.box, node.name in view.lit
    name, value = Text(node.name, "lit" if is_lit else "strong"), view.cell(node.value)
    if box:
        corners = [(x - box, y - 1), (x + box, y - 1), (x + box, y + 1), (x - box, y + 1), (x - box, y - 1)]
        canvas.trace(corners, lit=is_lit)
        name.pad(1)
    top = y - 1 if box else y
    for row, text in ((top, name), (top + 1, value), (y + 2, view.cell(node.note))):
        canvas.place(x - len(text) // 2, row, text)
