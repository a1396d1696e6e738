"""The other ways in which a problem file may spell its keys."""

import re
from typing import Any

from tutor.errors import InputError, printable

THETA = ("theta", "θ")
THRESHOLD = ("threshold", "thresholds", *THETA)
WEIGHTS_BY = {"row": ("rows",), "column": ("columns", "col")}
_TABLES_OF_NAMES = ("values", "state")  # their keys are a graph's own names, in which W is not w


def standard(key: str) -> str:
    return re.sub(r"[ -]", "_", key.strip().lower())


def tidied(value: Any) -> Any:
    """Returns the value with each key in its standard spelling, and with no spaces round any text."""
    if isinstance(value, dict):
        names = list(map(standard, value))
        if len(set(names)) < len(names):
            raise InputError(f"{printable(max(names, key=names.count))} is given twice")
        pairs = zip(names, value.values(), strict=True)
        return {name: each if name in _TABLES_OF_NAMES else tidied(each) for name, each in pairs}
    if isinstance(value, list):
        return list(map(tidied, value))
    return value.strip() if isinstance(value, str) else value


def with_theta_placed(kind: str, keys: dict[str, Any]) -> dict[str, Any]:
    """Returns the keys with θ under the key that it means.

    Books write θ for a unit's threshold, and also for the variable of a descent.
    """
    if kind == "descent":
        return _with_theta_as_the_start(keys)
    if kind == "perceptron":
        return _with_theta_as_the_threshold(keys, "")
    if not isinstance(keys.get("layers"), list):
        return keys
    layers = [
        _with_theta_as_the_threshold(layer, f"layer {number}: ") if isinstance(layer, dict) else layer
        for number, layer in enumerate(keys["layers"], 1)
    ]
    return keys | {"layers": layers}


def _with_theta_as_the_threshold(keys: dict[str, Any], place: str) -> dict[str, Any]:
    given = [key for key in ("bias", *THRESHOLD) if key in keys]
    if len(given) > 1:
        both = f"{place}{given[0]} and {given[1]} are both given."
        zone = "" if place else " If the output is 0 between −θ and θ, keep the bias and write θ as dead_zone."
        raise InputError(f"{both} A threshold θ is the bias −θ, so keep only one of them.{zone}")
    return {"threshold" if key in THRESHOLD else key: value for key, value in keys.items()}


def _with_theta_as_the_start(keys: dict[str, Any]) -> dict[str, Any]:
    name = next((key for key in THETA if key in keys), None)
    if name is None:
        return keys
    if "start" in keys:  # then θ could as well be a constant
        raise InputError(
            f"{name} and start are both given. If θ is a variable, give its value inside start, as in "
            "start = { w = 0, theta = 1 }. If it is a constant, write its value in the loss."
        )
    others = {key: value for key, value in keys.items() if key != name}
    return others | {"start": {"theta": keys[name]}}
