"""What a field of the form shows for a value from a problem file."""

from collections.abc import Iterable, Mapping
from typing import Any

from tutor.practice.own.fields import Field, equation_key, layer_key
from tutor.practice.own.layouts import MOST_EQUATION_FIELDS, SEVERAL_CLASSES, SEVERAL_OUTPUTS
from tutor.practice.own.matrices import written
from tutor.practice.own.named_values import written_named
from tutor.problems import activations, losses
from tutor.problems.files import restore
from tutor.problems.givens import choose, number
from tutor.problems.key_names import WEIGHTS_BY
from tutor.problems.optimisers import keys as optimiser_keys
from tutor.problems.perceptron.keys import RULES, PerceptronKeys

_SYNONYMS: dict[str, Mapping[str, Iterable[str]]] = {
    "activation": activations.SYNONYMS,
    "loss": losses.SYNONYMS,
    "rule": RULES,
    "optimiser": optimiser_keys.SYNONYMS,
    "velocity": optimiser_keys.VELOCITIES,
    "weights_by": WEIGHTS_BY,
}


def by_field(keys: dict[str, Any]) -> dict[str, Any]:
    """A file's values, under the keys of the form's fields. What only the form has, such as sizes, is already text."""
    values = dict(keys)
    layers, leak = values.pop("layers", []), values.pop("leak", None)
    if layers:
        by_column = choose(values.get("weights_by", "row"), WEIGHTS_BY, "weights_by") == "column"
        shapes = [(len(layer["weights"]), len(layer["weights"][0])) for layer in layers]
        if by_column:
            shapes = [(columns, rows) for rows, columns in shapes]
        values["sizes"] = [shapes[0][1], *(units for units, _ in shapes)]
    if "sizes" in values:
        values["sizes"] = "-".join(map(str, values["sizes"]))
    for index, layer in enumerate(layers, 1):
        values |= {layer_key(index, key): each for key, each in ({"leak": leak} | layer).items() if each is not None}
    if any(isinstance(row, list) for row in values.get("weights", ())):
        perceptron = restore(keys)
        assert isinstance(perceptron, PerceptronKeys)
        values["classes"] = SEVERAL_OUTPUTS if perceptron.has_several_outputs else SEVERAL_CLASSES
    equations = values.pop("equations", [])
    rows = [*equations[: MOST_EQUATION_FIELDS - 1], "; ".join(equations[MOST_EQUATION_FIELDS - 1 :])]
    return values | {equation_key(index): text for index, text in enumerate(rows, 1) if text}


def text_for(field: Field, value: Any) -> str:
    if field.choices:
        return _label(field, value)
    if isinstance(value, dict):
        return written_named(value)
    return written([value] if field.is_a_list and not isinstance(value, list) else value)


def _label(field: Field, value: Any) -> str:
    """Returns the label of a choice. A file may hold its value in another spelling or order: "Mistake", ["1", -1.0]."""
    key = field.name
    if key in _SYNONYMS:
        value = choose(value, _SYNONYMS[key], key) if value else None
    elif key == "labels":
        value = tuple(sorted(map(number, value)))
    elif key == "tie" and value not in field.choices.values():
        value = number(value)
    return next((label for label, each in field.choices.items() if each == value), "")
