"""A network as circles and weighted edges. Where the weights have no clear place on the edges, tables hold them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tutor.engine.figures import Layer, Network, Unit
from tutor.printing.document import Disc, Label, Mark, Path, Picture, Point, Table
from tutor.printing.figures.givens import Givens
from tutor.printing.figures.outline import Column, draw_columns
from tutor.printing.figures.sizes import LABEL_HEIGHT, PAGE_WIDTH, Box, along, text_width
from tutor.printing.figures.tables import banded
from tutor.printing.prose import prose

_RADIUS, _INPUT_RADIUS = 11, 3
_TITLE_ROOM, _BIAS_DROP = 20, 19  # points above the top unit, and from a unit's centre down to its bias
_PITCHES = (115, 150, 190, 250, 330)  # from one layer to the next, in the order in which they are tried
_ROW_GAPS = (46, 58, 72, 88)
_BETWEEN_INPUTS = 28  # is enough where no bias stands between two circles
_TALLEST = 330
_MOST_EDGES, _MOST_LAYERS, _LAYERS_IN_A_ROW = 25, 30, 3
_SHARES = sorted((step / 40 for step in range(5, 36)), key=lambda share: abs(share - 0.5))  # along an edge


class _Edge(NamedTuple):
    sender: int
    receiver: int
    label_width: float


class _Gap(NamedTuple):
    """What lies between two layers. It holds no values, so networks of one shape share their layout."""

    senders: int
    receivers: int
    edges: tuple[_Edge, ...]
    sender_bias_width: float
    receiver_bias_width: float


def draw_network(network: Network, givens: Givens) -> list[Picture | Table]:
    """A deep one goes on in another row, which begins with the last layer of the row before."""
    if len(network.layers) <= _MOST_LAYERS:
        for in_a_row in (_LAYERS_IN_A_ROW, 2, 1):
            rows = [_labelled(network, start, in_a_row, givens) for start in range(0, len(network.layers), in_a_row)]
            if all(rows):
                return list(filter(None, rows))
    return _with_tables(network, givens)


def _labelled(network: Network, start: int, count: int, givens: Givens) -> Picture | None:
    layers = network.layers[start : start + count]
    first = _senders(network, start) if start else [givens.cell(cell) for cell in network.inputs]
    gaps, senders, bias_width = [], len(first), 0.0
    for layer in layers:
        edges = tuple(
            _Edge(sender, receiver, _roughly(text_width(givens.cell(wire.weight))))
            for receiver, unit in enumerate(layer.units)
            for sender, wire in unit.wires.items()
        )
        own_width = _roughly(max(text_width(_bias(unit, givens)) for unit in layer.units))
        gaps.append(_Gap(senders, len(layer.units), edges, bias_width, own_width))
        senders, bias_width = len(layer.units), own_width
    if any(len(gap.edges) > _MOST_EDGES for gap in gaps):
        return None
    left = max(map(text_width, first)) + 10
    right = max(text_width(layers[-1].title), bias_width) / 2 + 4
    tallest = max(len(first), *(gap.receivers for gap in gaps))
    has_single_units = all(gap.receivers == 1 for gap in gaps)
    row_gaps = (_BETWEEN_INPUTS, *_ROW_GAPS) if has_single_units else _ROW_GAPS
    for row_gap in (each for each in row_gaps if each * (tallest - 1) <= _TALLEST):
        pitches = [next((pitch for pitch in _PITCHES if _places(gap, pitch, row_gap) is not None), 0) for gap in gaps]
        if all(pitches) and left + sum(pitches) + right <= PAGE_WIDTH:
            middle = _TITLE_ROOM + _RADIUS + row_gap * (tallest - 1) / 2
            marks = _inputs(first, (left, middle), row_gap)
            for at, (layer, gap) in enumerate(zip(layers, gaps, strict=True)):
                marks[:0] = _edges(layer, gap, (left + sum(pitches[:at]), middle), pitches[at], row_gap, givens)
                marks += _units(layer, (left + sum(pitches[: at + 1]), middle), row_gap, givens)
            return Picture(left + sum(pitches) + right, 2 * middle - _TITLE_ROOM + LABEL_HEIGHT + 4, marks)
    return None


def _roughly(width: float) -> float:
    """Rounded up, so that more networks share a layout."""
    return -(-width // 4) * 4


def _senders(network: Network, layer: int) -> list[str]:
    if layer:
        return [unit.name for unit in network.layers[layer - 1].units]
    return [cell.label.rstrip(" =") for cell in network.inputs]


def _bias(unit: Unit, givens: Givens) -> str:
    on_wires = {wire.weight.id for wire in unit.wires.values()}
    own = (cell for cell in unit.weights if cell.id in givens.texts and cell.id not in on_wires)
    return ", ".join(f"{cell.label.strip(' =')} = {givens.text(cell.id)}" for cell in own)


def _column(count: int, centre: Point, row_gap: float) -> list[Point]:
    return [(centre[0], centre[1] + row_gap * (index - (count - 1) / 2)) for index in range(count)]


@lru_cache(maxsize=1024)
def _places(gap: _Gap, pitch: float, row_gap: float) -> list[float] | None:
    """How far along each edge its weight stands. None unless every one is clear of all other edges and labels."""
    senders, receivers = _column(gap.senders, (0, 0), row_gap), _column(gap.receivers, (pitch, 0), row_gap)
    lines = [(senders[edge.sender], receivers[edge.receiver]) for edge in gap.edges]
    ends = ((senders, gap.sender_bias_width), (receivers, gap.receiver_bias_width))
    biases = [Box(x, y + _BIAS_DROP, width, LABEL_HEIGHT - 2) for spots, width in ends if width for x, y in spots]
    if any(bias.is_crossed_by(*line) for bias in biases for line in lines):
        return None
    taken = biases + [Box(x, y, 2 * _RADIUS + 6, 2 * _RADIUS + 6) for x, y in (*senders, *receivers)]
    shares = []
    for edge, line in zip(gap.edges, lines, strict=True):
        for share in _SHARES:
            box = Box(*along(*line, share), edge.label_width + 5, LABEL_HEIGHT + 2)
            margin = box._replace(width=box.width + 8, height=box.height + 3)  # or it could be the other edge's
            is_crossed = any(margin.is_crossed_by(*other) for other in lines if other != line)
            if not is_crossed and not any(map(box.overlaps, taken)):
                taken.append(box)
                shares.append(share)
                break
        else:
            return None
    return shares


def _inputs(names: Sequence[str], centre: Point, row_gap: float) -> list[Mark]:
    marks: list[Mark] = []
    for name, (x, y) in zip(names, _column(len(names), centre, row_gap), strict=True):
        marks += [Disc((x, y), _INPUT_RADIUS, "black"), Label((x - 8, y), prose(name), "right")]
    return marks


def _edges(layer: Layer, gap: _Gap, centre: Point, pitch: float, row_gap: float, givens: Givens) -> list[Mark]:
    senders = _column(gap.senders, centre, row_gap)
    receivers = _column(gap.receivers, (centre[0] + pitch, centre[1]), row_gap)
    lines = [[senders[edge.sender], receivers[edge.receiver]] for edge in gap.edges]
    marks: list[Mark] = [Path(lines)]
    for edge, (start, end), share in zip(gap.edges, lines, _places(gap, pitch, row_gap) or (), strict=True):
        weight = givens.cell(layer.units[edge.receiver].wires[edge.sender].weight)
        marks += [Label(along(start, end, share), prose(weight), covers=True)] if weight else []
    return marks


def _units(layer: Layer, centre: Point, row_gap: float, givens: Givens) -> list[Mark]:
    marks: list[Mark] = [Label((centre[0], LABEL_HEIGHT / 2), (layer.title,))]
    for unit, (x, y) in zip(layer.units, _column(len(layer.units), centre, row_gap), strict=True):
        marks += [Disc((x, y), _RADIUS), Label((x, y), prose(unit.name))]
        if bias := _bias(unit, givens):
            marks.append(Label((x, y + _BIAS_DROP), prose(bias)))
    return marks


def _with_tables(network: Network, givens: Givens) -> list[Picture | Table]:
    """The picture shows only its shape. The inputs are left for the question to list."""
    givens.drawn -= {cell.id for cell in network.inputs}
    columns = [Column("input", len(network.inputs), names=_senders(network, 0))]
    for layer in network.layers:
        columns.append(Column(layer.title, len(layer.units), names=[unit.name for unit in layer.units]))
    pictures = draw_columns(columns) if len(network.layers) <= _MOST_LAYERS else []
    return [*pictures, *(table for at in range(len(network.layers)) for table in _weights(network, at, givens))]


def _weights(network: Network, at: int, givens: Givens) -> Iterator[Table]:
    layer, senders = network.layers[at], _senders(network, at)
    rows = []
    for unit in layer.units:
        wires = (unit.wires.get(sender) for sender in range(len(senders)))
        weights = [givens.cell(wire.weight) if wire else "no edge" for wire in wires]
        rows.append([f"to {unit.name}", *weights, *filter(None, [_bias(unit, givens)])])
    return banded([layer.title, *(f"from {sender}" for sender in senders)], rows)
