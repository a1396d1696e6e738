"""Reads givens from a problem file, or from the same keys in a saved drill."""

import json
import math
import re
import tomllib
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from tutor.errors import InputError, printable, suggestion
from tutor.problems import KINDS as KINDS
from tutor.problems.givens import Givens, choose
from tutor.problems.key_names import THRESHOLD, tidied, with_theta_placed
from tutor.problems.optimisers import Optimised
from tutor.problems.optimisers.spellings import with_standard_names
from tutor.problems.weight_layouts import with_plain_weights

LARGEST_FILE = 512_000  # characters

_RATES = ("learning_rate", "lr", "rate", "step_size", "η")
_TYPE_WORDS = {
    "int": "a whole number",
    "float": "a decimal",
    "str": "text",
    "array": "a list",
    "bool": "true or false",
    "object": "a table",
}


class NoSuchFileError(InputError):
    pass


def read_file(path: Path) -> Givens:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(LARGEST_FILE + 1)
        if len(text) > LARGEST_FILE:
            raise InputError(f"too large: a problem file can hold {LARGEST_FILE:,} characters")
    except FileNotFoundError:
        raise NoSuchFileError("there is no such file") from None
    except OSError as error:
        raise InputError(f"can't be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text; save it again as UTF-8") from None
    except ValueError as error:  # a name that no file can have
        raise InputError(f"can't be read: {error}") from None
    return from_toml(text)


def from_toml(text: str) -> Givens:
    try:
        return from_keys(tomllib.loads(text, parse_float=_float_or_text))
    except tomllib.TOMLDecodeError as error:
        from tutor.problems.toml_errors import explained

        raise InputError(explained(text, error)) from None
    except RecursionError:
        raise InputError("it has too many brackets inside one another") from None
    except ValueError:  # Python reads a whole number of up to 4,300 digits
        raise InputError("a number in it has too many digits") from None


def _float_or_text(digits: str) -> float | str:
    """Keeps a number as text where a float would lose it: 1e-400 would become 0, and 1e400 infinity."""
    value = float(digits)
    is_lost = (value == 0 or math.isinf(value)) and re.match(r"[^eE]*[1-9]", digits)
    return digits.replace("_", "") if is_lost else value


def from_keys(keys: dict[str, Any]) -> Givens:
    """Checks the keys that come from a file or the form, and returns their givens."""
    keys = tidied(keys)
    if "kind" not in keys:
        raise InputError(f'kind is missing: start with a line such as kind = "network" ({", ".join(KINDS)})')
    tag = choose(str(keys.pop("kind")), dict.fromkeys(KINDS, ()), "kind")
    kind = _kind(tag)
    if issubclass(kind, Optimised):
        keys = with_standard_names(keys)
    if tag == "descent" and "gradients" in keys:  # they take the place of the loss, which is otherwise required
        keys = {"loss": ""} | keys
    try:
        givens = msgspec.convert(with_plain_weights(with_theta_placed(tag, keys)), kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(_in_plain_words(str(error), kind)) from None
    givens.check()
    return givens


def restore(keys: dict[str, Any]) -> Givens:
    """Returns the givens that `to_keys` stored. A skill's own kind is known once the skill has been loaded."""
    try:
        return msgspec.convert(keys, _kind(keys["kind"]))
    except (KeyError, msgspec.ValidationError) as error:
        raise InputError(f"the saved problem can't be read: {error}") from None


def _kind(tag: str) -> type[Givens]:
    if tag in KINDS:
        import_module(f"tutor.problems.{tag}")
    return {kind.__struct_config__.tag: kind for kind in _subclasses(Givens)}[tag]


def _subclasses(base: type[Givens]) -> list[type[Givens]]:
    return [kind for child in base.__subclasses__() for kind in (child, *_subclasses(child))]


def to_keys(givens: Givens) -> dict[str, Any]:
    keys: dict[str, Any] = msgspec.to_builtins(givens)
    return keys


def to_toml(givens: Givens) -> str:
    """Returns a problem file with each matrix on one line. A TOML library would spread it over dozens."""

    def lines(table: dict[str, Any]) -> str:
        return "".join(f"{key} = {toml_value(each)}\n" for key, each in table.items() if key != "layers")

    keys = to_keys(givens)
    return lines(keys) + "".join(f"\n[[layers]]\n{lines(layer)}" for layer in keys.get("layers", ()))


def toml_value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_toml_key(key)} = {toml_value(each)}" for key, each in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")  # JSON's values are TOML's too


def _toml_key(key: str) -> str:
    return key if re.fullmatch(r"\w+", key, re.ASCII) else toml_value(key)


def problem_files(folder: Path) -> list[Path]:
    """Returns the folder's problem files in natural order: q2 comes before q10."""
    paths = (path for path in folder.glob("[!.]*") if path.suffix.lower() == ".toml")
    return sorted(paths, key=lambda path: re.sub(r"\d+", lambda match: match[0].zfill(9), path.name.lower()))


def _in_plain_words(message: str, kind: type[Givens]) -> str:
    """Rewrites msgspec's "Expected `array`, got `int` - at `$.layers[0].weights`"."""
    from tutor.problems.layers import Layer

    fault, _, path = message.partition(" - at `$.")
    path = re.sub(r"layers\[(\d+)\]\.?", lambda match: f"layer {int(match[1]) + 1} ", path.rstrip("`"))
    path = re.sub(r"\[(\d+)\]", lambda match: f", entry {int(match[1]) + 1}", path).strip()
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", fault, re.DOTALL):
        fault = f"{printable(unknown[1])} is not a key here."
        if path and unknown[1] in kind.__struct_fields__:
            fault += " Move it above the first [[layers]]."
        elif "layers" in kind.__struct_fields__ and unknown[1] in (*Layer.__struct_fields__, *THRESHOLD):
            fault += " Move it into the [[layers]] table that it belongs to."
        elif unknown[1] in _RATES and "eta" in kind.__struct_fields__:
            fault += " The learning rate is eta."
        elif unknown[1] in THRESHOLD:
            fault += " Only a perceptron or a layer has a threshold."
        else:
            fault += suggestion(unknown[1], (Layer if path else kind).__struct_fields__)
    elif missing := re.fullmatch(r"Object missing required field `(.*)`", fault):
        fault = f"{missing[1]} is missing"
    else:
        fault = re.sub(r"`([a-z |]+)`", _type_in_words, fault[0].lower() + fault[1:])
    return f"{path}: {fault}" if path else fault


def _type_in_words(match: re.Match[str]) -> str:
    names = match[1].replace("int | float | str", "a number").removesuffix(" | null").split(" | ")
    return " or ".join(_TYPE_WORDS.get(name, name) for name in names)
