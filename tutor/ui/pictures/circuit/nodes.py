"""How one node looks in cells, in each of the forms that a circuit can take."""

from dataclasses import replace
from typing import NamedTuple

from rich.text import Text

from tutor.engine.figures import Cell, Circuit, Node
from tutor.shapes.levels import Size, port_offsets
from tutor.ui.ascii import as_shown
from tutor.ui.pictures.circuit.layout import Point, Spacing
from tutor.ui.pictures.circuit.narrowing import LEFT_OUT
from tutor.ui.pictures.view import View

_LONGEST_VALUE = 26  # a longer one, such as a formula, is left to the rule under the picture
_SHORT_OPERATION = 4  # characters; its value always has room beside it
_LEAST_BOX = 6  # columns that are kept for a value, so that its box stays still while it changes


class Form(NamedTuple):
    outlined: bool  # an operation has a box, and not just brackets
    equals: str  # between a name and its value
    gradient: str  # its label
    reserve: int  # columns that are kept for a value still to come
    longest: int  # a longer name or operation is shortened
    spacing: Spacing
    stacked: bool = False  # a long operation has its value and gradient over and under its box, and not beside it


IN_FULL = "∂{output}/∂{name} = "
BY_NAME = "∂{name} = "
GATE_FORMS = (  # the roomiest first
    Form(True, " = ", IN_FULL, 5, 30, Spacing(5, 12)),
    Form(True, " = ", IN_FULL, 4, 24, Spacing(2, 8), stacked=True),
    Form(True, " = ", BY_NAME, 4, 20, Spacing(3, 8)),
    Form(True, " = ", BY_NAME, 4, 20, Spacing(2, 8), stacked=True),
    Form(False, " = ", IN_FULL, 4, 24, Spacing(3, 8)),
    Form(False, " = ", BY_NAME, 4, 16, Spacing(3, 6)),
    Form(False, " ", "∂ ", 3, 14, Spacing(2, 4)),
    Form(False, " ", "∂ ", 3, 8, Spacing(2, 4)),
)
TIGHT_FORMS = 2  # the last ones, which have no room for "="
BOX_FORMS = (Form(True, "", "", 0, 24, Spacing(4, 16)), Form(False, "", "", 0, 24, Spacing(4, 8)))


class Piece(NamedTuple):
    """Text at a place, which is counted from the node's own."""

    x: int
    y: int
    text: Text
    shows: str = ""  # the id of the value in it


class Look(NamedTuple):
    size: Size
    pieces: list[Piece]
    outline: tuple[Point, Point] | None = None  # the top left and bottom right corners of its box
    door: int = 0  # where a wire on its own row ends, in an arrowhead


class _Labels(NamedTuple):
    value: Piece
    gradient: Piece
    width: int  # to keep for them


def look_of(node: Node, circuit: Circuit, form: Form, view: View, *, is_lit: bool) -> Look:
    view = replace(view, drawn=set())  # nothing is drawn until a form is found that fits
    inputs = len(circuit.links_into[node.id])
    if node.name == LEFT_OUT:
        dots = Text(as_shown(LEFT_OUT), "muted")
        return Look(Size(len(dots) + 1, outlet=len(dots) + 1, inlet=-1), [Piece(0, 0, dots)], door=-1)
    if circuit.boxed:
        return _box(node, inputs, circuit, form, view)
    labels = _labels(node, circuit, form, view)
    return _gate(node, circuit, form, labels, is_lit=is_lit) if inputs else _input(node, labels)


def _input(node: Node, labels: _Labels) -> Look:
    """Draws a value on its own wire, with its gradient under it. It begins with "…" if its inputs were cut off."""
    value, gradient, width = labels
    lead = Text(as_shown(f"{LEFT_OUT} ") if node.operation == LEFT_OUT else "", "muted")
    pieces = [Piece(0, 0, lead), value._replace(x=len(lead)), gradient._replace(x=len(lead), y=1)]
    outlet = len(lead) + value.text.cell_len + 1
    return Look(Size(max(len(lead) + width, outlet), below=1 if gradient.text else 0, outlet=outlet), pieces)


def _labels(node: Node, circuit: Circuit, form: Form, view: View) -> _Labels:
    name = _shortened(node.value.label or node.name, form.longest)
    value = node.value._replace(label=name + form.equals)
    of_gradient = form.gradient.format(output=circuit.output, name=_shortened(node.name, form.longest))
    gradient = node.gradient._replace(label=of_gradient)
    named = _piece(value, view) if view.reached(value.id) else Piece(0, 0, Text(name))
    named.text.stylize("lit" if view.in_play(node.id) else "strong", 0, len(name))
    if not gradient.id:
        under = Piece(0, 0, Text())
    elif view.reached(view.current(gradient).id):
        under = _piece(view.current(gradient), view)
    else:
        under = Piece(0, 0, Text(as_shown(gradient.label.rstrip(" =")), "faint"))
    kept = [
        len(as_shown(cell.label)) + form.reserve for cell in (value, gradient) if cell.id and cell.id not in view.givens
    ]
    return _Labels(named, under, max(named.text.cell_len, under.text.cell_len, *kept))


def _piece(cell: Cell, view: View) -> Piece:
    text, style = view.value(cell.id)
    label = Text(as_shown(cell.label), "muted")
    if len(text) > _LONGEST_VALUE:
        return Piece(0, 0, Text.assemble(label, (as_shown(LEFT_OUT), style)))
    return Piece(0, 0, Text.assemble(label, (as_shown(text), style)), cell.id)


def _gate(node: Node, circuit: Circuit, form: Form, labels: _Labels, *, is_lit: bool) -> Look:
    """Draws an operation, with its value over the wire that leaves it and its gradient under that wire."""
    is_too_long = len(node.operation) > form.longest
    operation = _shortened(node.in_brief if is_too_long and node.in_brief else node.operation, form.longest)
    ink, edge = ("lit", "accent") if is_lit else ("", "muted")
    if form.outlined:
        outlet = len(operation) + 3
        body = Piece(1, 0, Text(f" {operation} ", ink))
        outline = ((0, -1), (outlet, 1))
    else:
        outlet = len(operation) + 2
        opening, closing = ("[", "]") if "(" in operation else ("(", ")")
        body = Piece(0, 0, Text.assemble((opening, edge), (operation, ink), (closing, edge)))
        outline = None
    inputs = len(circuit.links_into[node.id])
    border = 1 if form.outlined else 0
    reach = 1 + border
    if form.outlined and not (form.stacked and len(operation) > _SHORT_OPERATION):
        inlet, x, rise = outlet // 2, outlet + 2, 1
        value_y = -1 if circuit.links_from[node.id] else 0  # the output has no wire to stand on
    else:
        inlet = min((len(operation) + 1) // 2, 2) + border
        x = inlet + 2 if inputs > 1 else 1
        rise, value_y = reach, -reach

    farthest = max(port_offsets(inputs, reach))
    below = max(farthest, rise if labels.gradient.text else border)
    size = Size(max(x + labels.width, outlet + 1), max(farthest, rise), below, outlet, inlet, reach)
    pieces = [body, labels.value._replace(x=x, y=value_y), labels.gradient._replace(x=x, y=rise)]
    return Look(size, pieces, outline, door=-1)


def _box(node: Node, inputs: int, circuit: Circuit, form: Form, view: View) -> Look:
    """Draws a value under its name. Wires join just before it, and all the boxes of a circuit have one width."""
    name = Text(as_shown(node.name), "lit" if node.id in view.lit else "strong")
    value, note = view.cell(node.value), view.cell(node.note)
    widest = max(_LEAST_BOX, *(max(len(each.name), view.width(each.value, 0)) for each in circuit.nodes))
    half = widest // 2 + 1 if form.outlined else len(name) // 2 + 1  # from its middle to where its wires stop
    margin = max(half if form.outlined else widest // 2, len(note) // 2)
    middle = margin + (2 if inputs > 1 else 0)
    if form.outlined:
        name.pad(1)
    top = -1 if form.outlined else 0
    rows = [(top, name, ""), (top + 1, value, node.value.id), (2, note, node.note.id)]
    pieces = [Piece(middle - len(text) // 2, y, text, id) for y, text, id in rows]
    door = middle - half - 1
    farthest = max(port_offsets(inputs, 1), default=0)
    size = Size(
        middle + margin + 1,
        max(farthest, 1),
        max(farthest, 2 if note else 1),
        middle + half + 1,
        0 if inputs > 1 else door,
    )
    return Look(size, pieces, ((middle - half, -1), (middle + half, 1)) if form.outlined else None, door)


def _shortened(text: str, longest: int) -> str:
    """Cuts the middle out of a long text, since names often differ only in their last letters."""
    if len(text) > longest:
        text = f"{text[: longest // 2]}{LEFT_OUT}{text[-(longest // 2 - 1) :]}"
    return as_shown(text)
