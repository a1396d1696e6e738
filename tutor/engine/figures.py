"""Figures as data. They name givens and steps and hold no values, so they can give nothing away.

Whatever is placed by a formula appears once all that the formula names has been earned.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tutor.engine.formula import Formula, Ref

ACROSS, UP = Ref("plot.across", "x"), Ref("plot.up", "y")  # the variables of a plotted formula


class Cell(NamedTuple):
    """A place for one value, written as label, value, tail. With no id it is only its label."""

    id: str = ""
    label: str = ""
    tail: str = ""
    becomes: str = ""  # for a gradient, the id of the updated value that takes its place


Row = tuple[Cell, ...]


class Wire(NamedTuple):
    """An edge, with its weight as it is written on the edge itself."""

    weight: Cell
    gradient: Cell = Cell()


class Unit(NamedTuple):
    name: str
    output: str  # the id of what it sends on
    wires: Mapping[int, Wire]  # by the sender's position in its layer
    weights: Row  # each beside the name of what it multiplies, and then the bias
    values: Row  # z, the output and δ
    gradients: Row = ()  # each under its weight
    threshold: str = ""  # the id of the last of `weights`, if that is subtracted and is no bias
    gain: str = ""  # the id of what multiplies z before the activation


class Layer(NamedTuple):
    title: str  # such as "hidden · ReLU"
    activation: str  # such as "ReLU"
    units: tuple[Unit, ...]


class Network(NamedTuple):
    inputs: Row
    layers: tuple[Layer, ...]
    symbols: Mapping[str, str]  # each value's full name, for where it is written away from its unit or wire
    notes: Row = ()  # values that belong to no unit, such as the loss


class LayerOutline(NamedTuple):
    """A layer drawn as a whole, with what is counted on the wires into it and on its units."""

    title: str
    units: int | None  # None where that is the question
    size: Cell
    wires: Cell = Cell()
    own: Cell = Cell()


class Outline(NamedTuple):
    layers: Sequence[LayerOutline]
    biased: bool = False  # each unit after the input layer is marked with its bias


class Matrix(NamedTuple):
    name: str
    rows: tuple[tuple[str, ...], ...]


class Matrices(NamedTuple):
    """Matrices side by side, in groups that each start on a new line where there is room."""

    groups: tuple[tuple[Matrix, ...], ...]


class Bar(NamedTuple):
    """A length from 0 to 1."""

    length: Formula


class HeldBack(NamedTuple):
    """An entry that is held back until a step is passed."""

    entry: Formula | Bar
    after: str


class Words(NamedTuple):
    """A text that is styled as a value. A plain string in a table is only a label."""

    text: str


class Tick(NamedTuple):
    """A tick where `error` is 0, and a cross where it is not."""

    error: Formula


Entry = (
    str | Words | Formula | Bar | HeldBack | Tick
)  # a Ref is a value's place; other formulas are worked out for show


class Table(NamedTuple):
    headings: list[str]
    rows: list[list[Entry]]  # a row may stop short

    def add_column(self, heading: str, entries: Sequence[Entry]) -> None:
        self.headings.append(heading)
        for row, entry in zip(self.rows, entries, strict=False):
            row.append(entry)


class Point(NamedTuple):
    across: Formula
    up: Formula
    label: str = ""
    positive: Formula | None = None  # above 0 for the positive class; None where there are no classes
    wrong: Formula | None = None  # above 0 where it is on the wrong side


class Curve(NamedTuple):
    height: Formula  # of ACROSS
    label: str = ""
    faint: bool = False


class Line(NamedTuple):
    """The points where a·across + b·up + c = 0."""

    a: Formula
    b: Formula
    c: Formula
    label: str = ""
    faint: bool = False
    after: str = ""  # a step that must be passed first
    sided_after: str = ""  # a step after which its positive side is marked
    around: Formula | None = None  # for a tangent, where it touches: only the part nearby is drawn


class Trail(NamedTuple):
    """A path that is there from the start, to be compared with another."""

    spots: Sequence[tuple[float, float]]
    label: str


class Plot(NamedTuple):
    axes: tuple[str, str]
    across: tuple[float, float]
    up: tuple[float, float] | None = None  # None to fit the curve
    curve: Formula | None = None  # of ACROSS
    contours: Formula | None = None  # of ACROSS and UP
    points: Sequence[Point] = ()
    lines: Sequence[Line] = ()
    path: bool = False  # the points are steps: join them, and widen the view to hold them
    lattice: bool = False  # a plane, with whole numbers falling on whole cells
    title: str = ""
    named_curves: Sequence[Curve] = ()  # for where there are several
    large: bool = False  # it is what the screen is about: it takes all its room, and its window never moves
    is_a_hint: bool = False  # it helps in a drill, and an exam leaves it out
    trails: Sequence[Trail] = ()  # one or two


class Bars(NamedTuple):
    bars: tuple[tuple[str, str], ...]  # the label of each, and the id of its height
    top: float  # the height that fills the picture


class Node(NamedTuple):
    """One value of a circuit."""

    id: str
    name: str
    value: Cell = Cell()  # with a label only if the value does not go by the node's name
    gradient: Cell = Cell()
    operation: str = ""  # what makes the value, such as "×" or "max"; an input has none
    in_brief: str = ""  # for where a long operation has no room, such as "ReLU(…)"
    note: Cell = Cell()  # under a box


class Link(NamedTuple):
    start: str  # the id of a node
    end: str  # and of a later one
    label: Cell = Cell()


@dataclass(frozen=True, eq=False)
class Circuit:
    """Values that flow from left to right. Each node is listed after those that feed it."""

    nodes: Sequence[Node]
    links: Sequence[Link]
    output: str = ""  # the name of the value that the gradients are of
    boxed: bool = False  # each value is drawn in a box, and no operation is shown

    @cached_property
    def place(self) -> dict[str, int]:
        """The position of a node, by its own id or that of any value that it shows."""
        shown = {
            id: at
            for at, node in enumerate(self.nodes)
            for id in (node.value.id, node.gradient.id, node.gradient.becomes)
        }
        shown.pop("", None)
        return shown | {node.id: at for at, node in enumerate(self.nodes)}

    @cached_property
    def links_into(self) -> dict[str, list[Link]]:
        found: dict[str, list[Link]] = {node.id: [] for node in self.nodes}
        for link in self.links:
            found[link.end].append(link)
        return found

    @cached_property
    def links_from(self) -> dict[str, list[Link]]:
        found: dict[str, list[Link]] = {node.id: [] for node in self.nodes}
        for link in self.links:
            found[link.start].append(link)
        return found


class Beside(NamedTuple):
    figures: Sequence[Plot | Table | Matrices]


Figure = Network | Outline | Matrices | Table | Plot | Bars | Circuit | Beside
