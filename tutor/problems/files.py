"""Reads givens from a problem file, or from the same keys in a saved drill."""

import json
import re
import tomllib
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from tutor.errors import InputError, printable, suggestion
from tutor.problems.givens import Givens, choose

KINDS = ("network", "perceptron", "count", "softmax", "descent", "collapse")  # each a module here
LARGEST_FILE = 256_000  # characters

_TYPE_WORDS = {"int": "a whole number", "float": "a decimal", "str": "text", "array": "a list"} | {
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
        return from_keys(tomllib.loads(text))
    except FileNotFoundError:
        raise NoSuchFileError("there is no such file") from None
    except OSError as error:
        raise InputError(f"can't be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text; save it again as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid TOML: {error}") from None


def from_keys(keys: dict[str, Any]) -> Givens:
    keys = _tidied(keys)
    if "kind" not in keys:
        raise InputError(f'kind is missing: start with a line such as kind = "network" ({", ".join(KINDS)})')
    kind = _kind(choose(str(keys.pop("kind")), dict.fromkeys(KINDS, ()), "kind"))
    try:
        return msgspec.convert(keys, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(_in_plain_words(str(error), kind)) from None


def restore(keys: dict[str, Any]) -> Givens:
    """The inverse of `to_keys`. A skill's own kind is known once the skill has been loaded."""
    try:
        return msgspec.convert(keys, _kind(keys["kind"]))
    except (KeyError, msgspec.ValidationError) as error:
        raise InputError(f"the saved problem can't be read: {error}") from None


def _kind(tag: str) -> type[Givens]:
    if tag in KINDS:
        import_module(f"tutor.problems.{tag}")
    return {kind.__struct_config__.tag: kind for kind in Givens.__subclasses__()}[tag]


def to_keys(givens: Givens) -> dict[str, Any]:
    keys: dict[str, Any] = msgspec.to_builtins(givens)
    return keys


def to_toml(givens: Givens) -> str:
    """With each matrix on one line, which a TOML library would spread over dozens."""

    def value(of: Any) -> str:
        if isinstance(of, dict):
            return "{ " + ", ".join(f"{value(key)} = {value(each)}" for key, each in of.items()) + " }"
        return json.dumps(of, ensure_ascii=False).replace("\x7f", "\\u007f")  # JSON's values are TOML's too

    def lines(table: dict[str, Any]) -> str:
        return "".join(f"{key} = {value(each)}\n" for key, each in table.items() if key != "layers")

    keys = to_keys(givens)
    return lines(keys) + "".join(f"\n[[layers]]\n{lines(layer)}" for layer in keys.get("layers", ()))


def problem_files(folder: Path) -> list[Path]:
    """In natural order: q2 comes before q10."""
    paths = (path for path in folder.glob("[!.]*") if path.suffix.lower() == ".toml")
    return sorted(paths, key=lambda path: re.sub(r"\d+", lambda match: match[0].zfill(9), path.name.lower()))


def _tidied(value: Any) -> Any:
    if isinstance(value, dict):
        names = [re.sub(r"[ -]", "_", key.strip().lower()) for key in value]
        if len(set(names)) < len(names):
            raise InputError(f"{max(names, key=names.count)} is given twice")
        return dict(zip(names, map(_tidied, value.values()), strict=True))
    if isinstance(value, list):
        return list(map(_tidied, value))
    return value.strip() if isinstance(value, str) else value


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
