"""A network or a graph as far as it has been typed, for the diagram that follows the form."""

from contextlib import suppress
from itertools import pairwise

from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError
from tutor.practice.own import matrices
from tutor.practice.own.entries import AS_A_THRESHOLD, Entries
from tutor.practice.own.fields import layer_key, split_key
from tutor.practice.own.form import Form
from tutor.practice.own.layouts import FUNCTIONS
from tutor.practice.own.matrices import read_matrix, read_vector
from tutor.problems import files
from tutor.problems.givens import Num


def sketch(entries: Entries) -> tuple[Worksheet, set[str]] | None:
    """Returns a sheet to draw, and the ids of its values that only stand in for what is not typed yet."""
    if entries.kind == "graph":
        return _before_its_update(entries)
    if entries.kind not in FUNCTIONS or not (sizes := entries.sizes):
        return None
    texts, blanks = entries.texts, set[str]()

    def filled(key: str, shape: tuple[int, int], id: str) -> list[list[Num]]:
        cells: dict[tuple[int, int], Num] = {}
        with suppress(InputError):
            cells = _so_far(entries, key, shape)
        places = [[(j, i) for i in range(shape[1])] for j in range(shape[0])]
        blanks.update(id.format(j=j + 1, i=i + 1) for row in places for j, i in row if (j, i) not in cells)
        return [[cells.get(place, 1) for place in row] for row in places]

    layers = []
    for number, (senders, units) in enumerate(pairwise(sizes), 1):
        activation = texts.get(layer_key(number, "activation")) or FUNCTIONS[entries.kind][0]
        layer: dict[str, object] = {"activation": activation}
        if activation == "leaky-relu":
            layer["leak"] = 0
        layer["weights"] = filled(layer_key(number, "weights"), (units, senders), f"w.{number}.{{j}}.{{i}}@0")
        if bias := texts.get(layer_key(number, "bias")):
            key, letter = ("threshold", "theta") if AS_A_THRESHOLD.match(bias) else ("bias", "b")
            layer[key] = filled(layer_key(number, "bias"), (1, units), f"{letter}.{number}.{{i}}@0")[0]
        layers.append(layer)
    try:
        x = filled("x", (1, sizes[0]), "x.{i}#1")[0]
        return files.from_keys({"kind": "network", "x": x, "layers": layers}).build(), blanks
    except InputError:
        return None


def _before_its_update(entries: Entries) -> tuple[Worksheet, set[str]] | None:
    """A graph stays in view while its update still lacks a learning rate."""
    if not entries.texts.get("train") or entries.texts.get("eta"):
        return None
    form = Form(entries.kind)
    form.texts = {**entries.texts, "train": ""}
    sheet = form.outcome().sheet
    return (sheet, set()) if sheet else None


def _so_far(entries: Entries, key: str, shape: tuple[int, int]) -> dict[tuple[int, int], Num]:
    """The values of a list that may be only partly typed, by row and column. For weights, a row is a unit."""
    text = entries.texts.get(key, "")
    text += "]" * (text.count("[") - text.count("]"))
    _, name = split_key(key)
    is_flipped = entries.by_column and name == "weights"
    if name == "x":
        rows = read_matrix(text, matrices.in_rows_of(shape[1]))
    elif name == "bias":
        rows = [read_vector(text, matrices.one_each_or_one_for_all(shape[1]))]
    else:
        rows = read_matrix(text, matrices.in_shape(*(shape[::-1] if is_flipped else shape)))
    return {(i, j) if is_flipped else (j, i): value for j, row in enumerate(rows) for i, value in enumerate(row)}
