"""Draws a circuit that has been laid out."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import pairwise

from rich.text import Text

from tutor import plain
from tutor.engine.figures import Circuit, Link
from tutor.ui.pictures.canvas import Canvas
from tutor.ui.pictures.circuit.layout import Layout, Point
from tutor.ui.pictures.circuit.lighting import Lit
from tutor.ui.pictures.circuit.nodes import Look
from tutor.ui.pictures.view import View


def paint(circuit: Circuit, layout: Layout, looks: Mapping[str, Look], view: View, lighting: Lit) -> list[Text]:
    canvas = Canvas(layout.width, layout.height)
    lit = lighting.links
    for link, corners in layout.routes.items():
        _draw_wire(canvas, corners, layout.places[link.end], looks[link.end], is_lit=link in lit)
        _draw_label(canvas, corners, view.cell(link.label), layout.places[link.end][0] + looks[link.end].door)
    _draw_crossings(canvas, layout, lit)
    for node in circuit.nodes:
        _draw_node(canvas, layout.places[node.id], looks[node.id], is_lit=node.id in lighting.nodes)
        view.drawn.update(piece.shows for piece in looks[node.id].pieces)
        links = circuit.links_into[node.id]
        if at_the_door := [link for link in links if circuit.boxed or _arrives_level(layout.routes[link])]:
            x, y = layout.places[node.id]
            canvas.write(x + looks[node.id].door, y, "▶", _ink(at_the_door, lit))
        if plain.wanted():
            _round_the_corners(canvas, links, layout, lit)
    return canvas.lines()


def _ink(links: Iterable[Link], lit: Set[Link]) -> str:
    return "faint" if lit.isdisjoint(links) else "accent"


def _draw_node(canvas: Canvas, place: Point, look: Look, *, is_lit: bool) -> None:
    x, y = place
    if look.outline:
        (left, top), (right, bottom) = look.outline
        ring = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        canvas.trace([(x + dx, y + dy) for dx, dy in ring], lit=is_lit)
    for piece in look.pieces:
        canvas.place(x + piece.x, y + piece.y, piece.text)


def _round_the_corners(canvas: Canvas, links: Sequence[Link], layout: Layout, lit: Set[Link]) -> None:
    """In ASCII every corner is a +, so the inputs of one node would seem to join those of the node under it."""
    turning = sorted(links, key=lambda link: layout.routes[link][-2])
    for link, mark, side in zip((*turning[:1], *turning[-1:]), ".'", (-1, 1), strict=False):
        (x, y), (_, row) = layout.routes[link][-2:]
        if (y - row) * side > 0:
            canvas.write(x, y, mark, _ink([link], lit))


def _arrives_level(corners: Sequence[Point]) -> bool:
    return corners[-2] == corners[-1]


def _draw_wire(canvas: Canvas, corners: list[Point], place: Point, look: Look, *, is_lit: bool) -> None:
    door = (place[0] + look.door, place[1])
    if _arrives_level(corners):
        corners = [*corners[:-2], door]
    elif corners[-1][0] < door[0]:  # it joins the others in front of a box
        corners = [*corners, door]
    elif look.outline:
        x, y = corners[-1]
        corners = [*corners[:-1], (x, y + (1 if corners[-2][1] > y else -1))]
    canvas.trace(corners, lit=is_lit)


def _draw_label(canvas: Canvas, corners: Sequence[Point], label: Text, door: int) -> None:
    """Writes the label over the last level stretch of its wire."""
    (start, y), (end, _) = corners[-3:-1]
    x = (start + min(end, door) + 2 - len(label)) // 2
    if corners[3:]:  # it keeps clear of the upright stretch at either end
        x = max(x, start + 1)
    if not _arrives_level(corners):
        x = min(x, end - len(label))
    canvas.place(x, y - 1, label)


def _draw_crossings(canvas: Canvas, layout: Layout, lit: Set[Link]) -> None:
    """The upright wire passes over the other, so that a crossing never looks like a junction."""
    level: dict[Point, set[str]] = defaultdict(set)
    upright: dict[Point, list[Link]] = defaultdict(list)
    for link, corners in layout.routes.items():
        for (x1, y1), (x2, y2) in pairwise(corners[:-1]):  # the last stretch is where a node's inputs do join
            for x in range(x1, x2 + 1):
                level[x, y1].add(link.start)
            for y in range(min(y1, y2) + 1, max(y1, y2)):
                upright[x1, y].append(link)
    for point, links in upright.items():
        if level[point] - {links[0].start}:
            canvas.write(*point, "│" if lit.isdisjoint(links) else "┃", _ink(links, lit))
