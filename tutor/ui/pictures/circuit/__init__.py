"""A circuit, as fully as the room allows: whole if it can be, and otherwise the part around the node in play."""

from collections.abc import Sequence
from functools import cache

from rich.text import Text

from tutor.engine.figures import Circuit
from tutor.shapes.columns import Columns
from tutor.ui.ascii import as_shown
from tutor.ui.pictures.circuit.layout import Layout, lay_out
from tutor.ui.pictures.circuit.lighting import lit_in
from tutor.ui.pictures.circuit.narrowing import nearest, part
from tutor.ui.pictures.circuit.nodes import BOX_FORMS, BY_NAME, GATE_FORMS, IN_FULL, TIGHT_FORMS, Form, Look, look_of
from tutor.ui.pictures.circuit.painter import paint
from tutor.ui.pictures.view import View
from tutor.ui.text import centred, width_of

_MOST_NODES = 40  # in one picture; more are too many to follow
_PART_SIZES = (24, 18, 14, 11, 9, 7, 6, 5, 4, 3, 2, 1)
_OVERFLOW = 8  # rows that a lesson's picture may take beyond its room
_OVERHANG = 2  # of a link's label, over nodes that have no box


def draw_circuit(circuit: Circuit, view: View, width: int, height: int) -> list[Text]:
    """With no room even for one node it gives no lines, and the board lists the numbers that the step needs."""
    if circuit.boxed:
        heights = range(height, height + _OVERFLOW)
        return next(filter(None, (_drawn(circuit, BOX_FORMS, view, width, rows) for rows in heights)), [])
    if len(circuit.nodes) <= _MOST_NODES and (whole := _drawn(circuit, GATE_FORMS, view, width, height)):
        return whole
    if view.bare:  # a part would mislead, and the question has the equations
        return []
    kept, close = nearest(circuit, view, _PART_SIZES[0])
    for count in sorted({*_PART_SIZES, close}, reverse=True):
        if count > len(kept) or count == len(circuit.nodes):
            continue
        forms = GATE_FORMS if count <= close else GATE_FORMS[:-TIGHT_FORMS]  # far nodes are not worth a squeeze
        if lines := _drawn(part(circuit, kept[:count]), forms, view, width, height - 1):
            return _captioned(lines, f"Part of the graph: {count} of its {len(circuit.nodes):,} nodes", width)
    return []


def _drawn(circuit: Circuit, forms: Sequence[Form], view: View, width: int, height: int) -> list[Text]:
    """Draws the circuit in the first of the forms that fits, or gives no lines."""
    columns, lit = Columns(circuit), lit_in(circuit, view)

    @cache
    def laid_out(form: Form) -> tuple[Layout, dict[str, Look]] | None:
        margin = 1 if form.outlined else -_OVERHANG
        labels = {link: length + margin for link in circuit.links if (length := view.width(link.label, 0))}
        looks = {node.id: look_of(node, circuit, form, view, is_lit=node.id in lit.nodes) for node in circuit.nodes}
        sizes = {id: look.size for id, look in looks.items()}
        layout = lay_out(circuit, columns, sizes, labels, form.spacing, (width, height))
        return (layout, looks) if layout else None

    if not laid_out(forms[-1]):  # if the smallest has no room, the others need no trial
        return []
    for form in forms:
        if found := laid_out(form):
            lines = paint(circuit, *found, view, lit)
            return _captioned(lines, _legend(circuit, form), width) if len(lines) < height else lines
    return []


def _legend(circuit: Circuit, form: Form) -> str:
    example = next((node.name for node in circuit.nodes if node.gradient.id), "")
    if not example or form.gradient == IN_FULL:
        return ""
    if form.gradient == BY_NAME:
        return f"∂{example} is short for ∂{circuit.output}/∂{example}"
    return "∂ marks each value's gradient"


def _captioned(lines: list[Text], words: str, width: int) -> list[Text]:
    caption = Text(as_shown(words), "muted")
    if not 0 < len(caption) <= width:
        return lines
    return [*centred(lines, len(caption)), *centred([caption], width_of(lines))]
