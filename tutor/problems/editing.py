"""Writes a changed problem into its old file, keeping the comments and the layout."""

import re
from collections import Counter
from collections.abc import MutableMapping, MutableSequence
from contextlib import suppress
from typing import Any

import msgspec

from tutor.errors import InputError
from tutor.problems.files import from_toml, to_keys, to_toml, toml_value
from tutor.problems.givens import Givens
from tutor.problems.key_names import THETA, THRESHOLD, standard

Table = MutableMapping[str, Any]  # as tomlkit holds it
Keys = dict[str, Any]

# Text is matched too, so that a # inside it is not taken for a comment.
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|' + r"'''.*?'{3,5}|" + r'"(?:\\.|[^"\\\n])*"|' + r"'[^'\n]*'|(?P<comment>#[^\n]*)",
    re.DOTALL,
)


def edited_toml(old_text: str, givens: Givens) -> str:
    """Returns the text of a file that loads as `givens`. A comment whose line has gone moves to the end."""
    text = old_text.removeprefix("\ufeff").replace("\r\n", "\n")
    new_text = _edited_in_place(text, givens) or to_toml(givens)
    if lost := list((_comments(text) - _comments(new_text)).elements()):
        new_text = new_text.rstrip("\n") + "\n\n" + "".join(f"{comment}\n" for comment in lost)
    return new_text.replace("\n", "\r\n") if "\r\n" in old_text else new_text


def _edited_in_place(text: str, givens: Givens) -> str | None:
    """Returns the edited text, or None if the file is of another kind or its layout can't hold the change."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    with suppress(InputError, TOMLKitError):
        old = from_toml(text)
        if type(old) is not type(givens):
            return None
        document = tomlkit.parse(text if text.endswith("\n") else text + "\n")
        _edit_table(document, to_keys(old), to_keys(givens), _defaults(givens))
        edited = tomlkit.dumps(document)
        if from_toml(edited) == givens:
            return edited
    return None


def _defaults(givens: Givens) -> Keys:
    """Returns the default values that a file can spell out."""
    fields = msgspec.structs.fields(givens)
    return {field.encode_name: field.default for field in fields if field.default not in (None, msgspec.NODEFAULT)}


def _edit_table(table: Table, old: Keys, new: Keys, defaults: Keys) -> None:
    spellings = {_meaning(key, old): key for key in table}
    if "threshold" in new:  # even bias = 0 may not stand beside it
        defaults = {name: value for name, value in defaults.items() if name != "bias"}
    for name, key in spellings.items():
        if name not in new and name not in defaults:
            if name in old or name == "bias":
                del table[key]
        elif name == "layers":
            _edit_layers(table[key], old[name], new[name])
        elif name == "start" and standard(key) in THETA:
            _edit_theta(table, key, old[name], new[name])
        else:  # a key that goes back to its default stays, with its comment
            _edit_value(table, key, old.get(name, defaults.get(name)), new.get(name, defaults.get(name)))
    for name, value in new.items():
        if name not in spellings and value != defaults.get(name):
            table[name] = _item(value)


def _meaning(key: str, keys: Keys) -> str:
    """Returns the name under which `keys` holds what the file calls `key`."""
    name = standard(key)
    if name in keys or name not in THRESHOLD:
        return name
    return "start" if "start" in keys else "threshold"


def _edit_value(holder: Any, place: str | int, old: Any, new: Any) -> None:
    """Lists and tables are changed an entry at a time, which keeps their line breaks and inner comments."""
    if old == new and not isinstance(new, dict):
        return
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            _edit_value(holder[place], index, *pair)
    elif isinstance(new, dict) and list(old) == list(new):  # the order of the variables is the order of the steps
        _edit_table(holder[place], old, new, {})
    else:
        holder[place] = _item(new)


def _edit_theta(table: Table, key: str, old: Keys, new: Keys) -> None:
    """In a descent, theta = 1 stands for the whole of start."""
    if list(new) == ["theta"]:
        _edit_value(table, key, old["theta"], new["theta"])
    else:
        del table[key]
        table["start"] = _item(new)


def _edit_layers(tables: MutableSequence[Any], old: list[Keys], new: list[Keys]) -> None:
    """Layers are added or removed just before those at the end that are unchanged."""
    from tomlkit.items import AoT

    removed, added = max(len(old) - len(new), 0), max(len(new) - len(old), 0)
    place = min(len(old), len(new))
    while place and old[place - 1 + removed] == new[place - 1 + added]:
        place -= 1
    for index in range(place):
        _edit_table(tables[index], old[index], new[index], {})
    for _ in range(removed):
        del tables[place]
    for index in range(place, place + added):
        tables.insert(index, _new_layer(new[index], inline=not isinstance(tables, AoT)))


def _new_layer(keys: Keys, *, inline: bool) -> Any:
    import tomlkit

    if inline:
        return _item(keys)
    table = tomlkit.table()
    table.update({name: _item(value) for name, value in keys.items()})
    return table


def _item(value: Any) -> Any:
    """Returns the value as `to_toml` writes it, because tomllib can't read some of tomlkit's own escapes."""
    import tomlkit

    return tomlkit.value(toml_value(value))


def _comments(text: str) -> Counter[str]:
    comments = (match["comment"] for match in _TEXT_OR_COMMENT.finditer(text))
    # The old file may not be valid, and TOML allows no control character in a comment.
    return Counter(re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", "?", comment).rstrip() for comment in comments if comment)
