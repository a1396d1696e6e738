"""A graph as a circuit."""

from collections.abc import Container, Mapping

from tutor.engine import figures
from tutor.engine.figures import Cell, Circuit, Link
from tutor.engine.formula import Call, Formula, Named, Neg, Product, Quotient, Ref, Sum
from tutor.problems.givens import step_id
from tutor.problems.graph.nodes import Node, Structure
from tutor.problems.graph.operations import operands
from tutor.problems.optimisers.momentum import look_ahead_id

_NAMED_AS_WRITTEN = {"ReLU", "σ", "tanh", "step", "max", "min", "exp", "ln", "abs"}


def circuit(structure: Structure, values: Mapping[str, Ref], steps: Container[str], time: int = 1) -> Circuit:
    """Returns the figure of one pass.

    `values` is empty where the answers are formulas. Only the gradients among `steps` are shown.
    """

    def id_of(name: str) -> str:
        return values[name].id if name in values else name

    def cell_of_gradient(name: str) -> Cell:
        gradient, new = (step_id(f"{kind}.{name}", time=time) for kind in ("grad", "new"))
        return Cell(gradient, becomes=new if new in steps else "") if gradient in steps else Cell()

    def drawn(name: str, operation: str = "", in_brief: str = "") -> figures.Node:
        value = Cell(id_of(name)) if name in values else Cell()
        if value.id == look_ahead_id(name, time):  # Nesterov's look-ahead point is not the weight itself
            value = value._replace(label=f"ahead({structure.symbol(name)})")
        return figures.Node(id_of(name), structure.symbol(name), value, cell_of_gradient(name), operation, in_brief)

    nodes = [drawn(name) for name in structure.inputs]
    nodes += [drawn(node.name, _operation(node), _in_brief(node.formula)) for node in structure.nodes]
    links = [Link(id_of(name), id_of(node.name)) for node in structure.nodes for name in node.formula.needs]
    return Circuit(nodes, links, structure.output.symbol)


def _operation(node: Node) -> str:
    """Returns a node's label.

    That is its sign if the sign says everything, as for a + b. Otherwise it is the formula, so that a − b shows its
    order.
    """
    formula = node.formula
    if _uses_each_name_once(formula):
        match formula:
            case Sum():
                return "+"
            case Product():
                return "×"
            case Named(name=name) | Call(name=name) if name in _NAMED_AS_WRITTEN:
                return name
    return node.written


def _in_brief(formula: Formula) -> str:
    """Returns a short label that shows only the outermost operation."""
    match formula:
        case Sum():
            return "… − …" if isinstance(formula.parts[-1], Neg) else "… + …"
        case Product():
            return "… × …"
        case Quotient():
            return "…/…"
        case Named(name=name) | Call(name=name):
            return f"{name}(…)"
    return "…"


def _uses_each_name_once(formula: Formula) -> bool:
    inside = operands(formula)
    return all(isinstance(each, Ref) for each in inside) and len(inside) == len(formula.needs)
