"""Rewrites a line that is nearly TOML, for an error message to offer. No repair is ever used without the user."""

import re
import tomllib
from contextlib import suppress

from tutor.engine.lists import Rows, readings
from tutor.engine.reading import read_number
from tutor.engine.spelling import NARROW
from tutor.errors import InputError

_LOOK_ALIKES = NARROW | str.maketrans(
    dict.fromkeys("“”„«»″", '"')
    | dict.fromkeys("‘’`", "'")
    | dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("\xa0\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\ufeff", "")
)
_KEYS = {"η": "eta", "θ": "theta", "λ": "l2", "α": "leak"}
_TEXT_KEYS = ("kind", "title", "loss", "activation", "rule", "then", "batch", "ask")
_SINGLE_KEYS = ("eta", "epochs", "steps", "l2", "leak", "tie", "class")
_TRUTHS = {"true": "true", "yes": "true", "false": "false", "no": "false"}
_QUOTED = r"\"(?:[^\"\\]|\\.)*\"|'[^']*'"


def without_comment(line: str) -> str:
    code = re.match(rf"(?:{_QUOTED}|[^#])*", line)
    assert code
    return code[0]


def repaired(code: str, *, is_inside_a_list: bool = False) -> list[str]:
    """Returns each line that could have been meant. Raises InputError where a number itself is not clear."""

    def is_valid(line: str) -> bool:
        return _is_toml(_closed(f"list = [{'[' * max(-_depth(line), 0)}{line}" if is_inside_a_list else line))

    if is_valid(code):  # then the fault is in how it stands to other lines
        return []
    plain = code.translate(_LOOK_ALIKES).strip()
    if is_valid(plain):
        return [plain]
    if plain.startswith(("//", "%", ";")):
        return ["# " + plain.lstrip("/%; ")]
    if is_inside_a_list:
        return list(filter(is_valid, [_each_value_repaired(plain)]))
    statement = re.fullmatch(r"([^\W\d][\w -]*?)\s*(?::=|==|=|:)\s*(.+)", plain)
    if not statement:
        return []
    key = _KEYS.get(statement[1], statement[1].replace(" ", "_"))
    value = statement[2] if _depth(statement[2]) > 0 else statement[2].rstrip(";, ")
    return list(filter(is_valid, [f"{key} = {each}" for each in _values(key.lower(), value)]))


def _values(key: str, value: str) -> list[str]:
    if _is_toml(f"key = {value}"):
        return [value]
    if re.search(r"\s(//|%|;)\s*[^\W\d]{3}", value) and key != "title":
        raise InputError("Start a comment with #.")
    if value.count("{") > value.count("}"):
        raise InputError("Close the { on the same line, as in start = { x = 0, y = 1 }.")
    if re.search(r"\s[\w-]+\s*=", value) and not re.search("[{(]", value) and key not in ("title", "start"):
        raise InputError("Put each key on a line of its own.")
    if key in _TEXT_KEYS and not value.startswith("["):
        text = value.strip("\"'").replace("\\", "\\\\").replace('"', '\\"')
        return [f'"{text}"']
    if key == "start" and "=" in value and not value.startswith("{"):
        value = f"{{ {value} }}"
    if key in ("start", "ask") or "{" in value or re.search(_QUOTED, value) or _depth(value) > 0:
        return [_each_value_repaired(value)]
    if key in _SINGLE_KEYS or value.lower() in _TRUTHS:
        return [_number(value)]
    if key == "sizes":
        value = re.sub(r" ?(->|-|→) ?", ", ", value)
    return _lists(value)


def _lists(value: str) -> list[str]:
    def written(rows: Rows) -> str:
        lists = [f"[{', '.join(map(_number, row))}]" for row in rows]
        if len(rows) != 1 or re.search(r"\[\s*\[", value):
            return f"[{', '.join(lists)}]"
        return lists[0] if len(rows[0]) > 1 or "[" in value else _number(rows[0][0])

    return list(dict.fromkeys(map(written, readings(value))))


def _each_value_repaired(text: str) -> str:
    """Keeps the brackets, commas and names, and repairs what stands between them."""

    def repair(match: re.Match[str]) -> str:
        if name := match["name"]:
            return f"{_KEYS.get(name, name)} = "
        if _is_toml(f"key = {match[0]}"):
            return match[0]
        with suppress(InputError):
            return _number(match[0])
        return f'"{match[0]}"' if re.fullmatch(r"[^\W\d][\w.@-]*", match[0]) else match[0]

    text = re.sub(r"[\"'](\w+)[\"']\s*:", r"\1 =", text)  # a Python dictionary
    return re.sub(rf"(?P<name>\w+)\s*[=:]\s*|{_QUOTED}|[^][{{}},\s]([^][{{}},]*[^][{{}},\s])?", repair, text)


def _number(text: str) -> str:
    """Raises InputError if it is not a number."""
    if text.lower() in _TRUTHS:
        return _TRUTHS[text.lower()]
    reading = read_number(text)
    return str(reading.value) if reading.plain else f'"{text}"'


def _is_toml(text: str) -> bool:
    with suppress(ValueError, RecursionError):
        tomllib.loads(text)
        return True
    return False


def _depth(line: str) -> int:
    code = re.sub(_QUOTED, "", line)
    return code.count("[") - code.count("]")


def _closed(line: str) -> str:
    """Returns the line with its open brackets closed, because a list may go on in the next line."""
    return line + "]" * _depth(line) if "=" in line else line
