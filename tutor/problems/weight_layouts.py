"""The other ways in which a file may lay out a layer's weights: as one plain list, or with the biases among them."""

from typing import Any

from tutor.errors import InputError
from tutor.problems.givens import choose
from tutor.problems.key_names import WEIGHTS_BY

_PLACES = {"first": 0, "last": -1}


def with_plain_weights(keys: dict[str, Any]) -> dict[str, Any]:
    """Returns a file's keys with each layer's weights as a matrix that has no biases in it."""
    if not isinstance(keys.get("layers"), list):
        return keys
    by_column = choose(str(keys.get("weights_by", "row")), WEIGHTS_BY, "weights_by") == "column"
    layers = [
        _with_biases_apart(_as_a_matrix(layer, by_column=by_column), number, by_column=by_column)
        if isinstance(layer, dict)
        else layer
        for number, layer in enumerate(keys["layers"], 1)
    ]
    return keys | {"layers": layers}


def _as_a_matrix(layer: dict[str, Any], *, by_column: bool) -> dict[str, Any]:
    """Returns the layer with its weights as a matrix. A plain list holds the weights of a single unit."""
    weights = layer.get("weights")
    if not isinstance(weights, list) or not weights or any(isinstance(each, list) for each in weights):
        return layer
    return layer | {"weights": [[each] for each in weights] if by_column else [weights]}


def _with_biases_apart(layer: dict[str, Any], number: int, *, by_column: bool) -> dict[str, Any]:
    """Takes the biases out of the weights.

    With bias = "first" or "last", that weight of each unit is for an extra input that is always 1.
    """
    place, weights = _PLACES.get(str(layer.get("bias")).lower()), layer.get("weights")
    if place is None or not isinstance(weights, list):
        return layer
    if not all(isinstance(row, list) and row for row in weights) or not weights:
        raise InputError(f"layer {number} weights: expected a list of rows, with the biases among them")
    rows = [list(row) for row in weights]
    biases = rows.pop(place) if by_column else [row.pop(place) for row in rows]
    return layer | {"weights": rows, "bias": biases}
