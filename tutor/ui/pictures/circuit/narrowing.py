"""A circuit cut down to the node in play and those near it. The work depends on the part, and not on the whole."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from itertools import chain, islice

from tutor.engine.figures import Circuit, Link, Node
from tutor.ui.pictures.view import View

LEFT_OUT = "…"  # the name of a node that stands for those that were cut


def nearest(circuit: Circuit, view: View, most: int) -> tuple[list[int], int]:
    """Returns the positions of the nodes to keep, best first, and how many are the step's own or next to its node.

    The first is the node in play, and each of the others is joined to an earlier one.
    """
    wanted = _places(circuit, view.wanted)
    needed = _places(circuit, {*view.lit, *view.needed})
    gradients = [at for at in wanted if circuit.nodes[at].gradient.id in view.wanted]  # "Why?" also wants their paths
    found = (gradients or wanted or needed or [len(circuit.nodes) - 1])[:1]
    matters = {*wanted, *needed}
    if gradients:  # it comes back from all that the node feeds
        matters.update(circuit.place[link.end] for link in circuit.links_from[circuit.nodes[found[0]].id][:most])

    def add(places: Iterable[int]) -> None:
        found.extend(islice((at for at in places if at not in found), most - len(found)))

    for at in found:
        add(filter(matters.__contains__, _neighbours(circuit, at)))
    add(_neighbours(circuit, found[0]))
    close = len(found)
    for at in found:
        add(_neighbours(circuit, at))
    return found, close


def _places(circuit: Circuit, ids: Set[str]) -> list[int]:
    return sorted({circuit.place[id] for id in ids if id in circuit.place})


def _neighbours(circuit: Circuit, at: int) -> Iterator[int]:
    id = circuit.nodes[at].id
    feeders = (link.start for link in circuit.links_into[id])
    fed = (link.end for link in circuit.links_from[id])
    return (circuit.place[each] for each in chain(feeders, fed))


def part(circuit: Circuit, places: Sequence[int]) -> Circuit:
    """Keeps only the nodes at these places.

    "…" stands for what was cut from a node's inputs, from the first node's uses, or after a loose end.
    """
    ids = {circuit.nodes[at].id for at in places}
    links = [link for at in sorted(places) for link in circuit.links_into[circuit.nodes[at].id] if link.start in ids]
    nodes: list[Node] = []
    for at in sorted(places):
        node = circuit.nodes[at]
        inputs = sum(link.end == node.id for link in links)
        uses = sum(link.start == node.id for link in links)
        if inputs == len(circuit.links_into[node.id]):
            nodes.append(node)
        elif inputs or at == places[0]:
            nodes += [Node(f"before {node.id}", LEFT_OUT), node]
            links.append(Link(nodes[-2].id, node.id))
        else:
            nodes.append(node._replace(operation=LEFT_OUT))
        if uses < len(circuit.links_from[node.id]) and (not uses or at == places[0]):
            nodes.append(Node(f"after {node.id}", LEFT_OUT))
            links.append(Link(node.id, nodes[-1].id))
    return replace(circuit, nodes=nodes, links=links)
