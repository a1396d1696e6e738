"""Figures as data. They name givens and steps by id and hold no values, so they can give nothing away."""

from collections.abc import Mapping
from typing import NamedTuple


class Cell(NamedTuple):
    """A place for one value, written as label, value, tail. With no id it is only its label."""

    id: str = ""
    label: str = ""
    tail: str = ""
    given: bool = False  # known from the start, so no room need be kept for it
    becomes: str = ""  # the id of the updated value that takes its place


Row = tuple[Cell, ...]


class Unit(NamedTuple):
    name: str
    output: str  # the id of what it sends on
    wires: Mapping[int, tuple[str, ...]]  # for each sender, by position, the ids that belong to that edge
    weights: Row
    values: Row  # z, the output and δ
    gradients: Row = ()  # each under its weight


class Layer(NamedTuple):
    title: str
    units: tuple[Unit, ...]


class Network(NamedTuple):
    inputs: Row
    layers: tuple[Layer, ...]
    notes: Row = ()  # values that belong to no unit, such as the loss


class Matrix(NamedTuple):
    name: str
    rows: tuple[tuple[str, ...], ...]


class Tables(NamedTuple):
    """Matrices side by side, in groups that each start on a new line where there is room."""

    groups: tuple[tuple[Matrix, ...], ...]


Figure = Network | Tables
