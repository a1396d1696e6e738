"""Which wires and nodes of a circuit are lit."""

from collections.abc import Set
from typing import NamedTuple

from tutor.engine.figures import Circuit, Link
from tutor.ui.pictures.view import View


class Lit(NamedTuple):
    links: Set[Link]
    nodes: Set[str]  # their ids


def lit_in(circuit: Circuit, view: View) -> Lit:
    """An operation is lit when the step goes through it, either forward or back."""
    if circuit.boxed:
        return Lit({link for link in circuit.links if link.start in view.lit and link.end in view.lit}, view.lit)
    if view.hops:
        links = {link for link in circuit.links if (link.start, link.end) in view.hops}
        return Lit(links, {link.end for link in links})
    if any(view.in_play(node.gradient.id) for node in circuit.nodes):
        links = _going_back(circuit, view)
    else:
        ends = view.wanted or view.lit
        links = {link for link in circuit.links if view.in_play(link.start) and link.end in ends}
    return Lit(links, {*view.wanted, *(link.end for link in links)})


def _going_back(circuit: Circuit, view: View) -> set[Link]:
    """Returns the wires along which the asked gradient comes back or, once it is found, came back."""
    if view.wanted:
        return {
            link for node in circuit.nodes if node.gradient.id in view.wanted for link in circuit.links_from[node.id]
        }
    found = {node.id for node in circuit.nodes if node.gradient.id in view.lit or node.name == circuit.output}
    return {link for link in circuit.links if link.start in found and link.end in found}
